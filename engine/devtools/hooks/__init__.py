"""Tells PyInstaller what the engine needs. It finds this folder through the `pyinstaller40` entry point."""

from pathlib import Path, PurePath


def hook_folders() -> list[str]:
    return [str(Path(__file__).parent)]


def is_gme(path: PurePath) -> bool:
    """Return whether this file belongs to gme, which SDL_mixer uses to play the music of old game consoles.

    Its licence (LGPL) would put conditions on a game, so bundles leave it out.
    """
    return path.name.startswith("libgme.") or "gme.framework" in path.parts
