"""Tells PyInstaller what the engine needs. It finds this folder through the `pyinstaller40` entry point."""

from pathlib import Path, PurePath


def hook_folders() -> list[str]:
    return [str(Path(__file__).parent)]


def is_gme(path: PurePath) -> bool:
    """Whether this file belongs to gme, SDL_mixer's decoder of console music. Its licence (LGPL) would bind a game."""
    return path.name.startswith("libgme.") or "gme.framework" in path.parts
