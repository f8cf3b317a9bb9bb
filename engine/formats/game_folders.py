"""Finds a game's files in the game's own folders, whatever the working directory is."""

import sys
from pathlib import Path
from typing import Any

from engine.formats.files import FileName, as_path, find_file


class GameFolders:
    """A game's folders are those of its main script and of the modules that define its states."""

    def __init__(self, assets_folder: FileName | None) -> None:
        """With no `assets_folder`, files are looked for in each game folder and in its `assets` folder."""
        self._assets_folder = None if assets_folder is None else as_path(assets_folder)
        self.game_folders: list[Path] = []
        self._state_types: set[type] = set()
        self._found: dict[Any, Path] = {}
        # With `python -m tool`, the main module is the tool's and not the game's.
        if getattr(sys.modules.get("__main__"), "__spec__", None) is None:
            self._add_folder_of("__main__")

    def find(self, name: FileName) -> Path:
        try:
            return self._found[name]
        except (KeyError, TypeError):
            path = find_file(name, self._folders_to_search()).resolve()
            self._found[name] = path
            return path

    def has_found(self, path: Path) -> bool:
        return path in self._found.values()

    def forget_found(self) -> None:
        """Search for each file again when it is next asked for."""
        self._found.clear()

    def add_folders_of(self, state_type: type) -> None:
        """Add the folders of a state's class and its bases. Under a test runner, only these lead to the game."""
        if state_type not in self._state_types:
            self._state_types.add(state_type)
            for ancestor in state_type.__mro__:
                if ancestor.__module__.partition(".")[0] != "engine":
                    self._add_folder_of(ancestor.__module__)

    def _add_folder_of(self, module_name: str) -> None:
        """Add the folder from which the module, or its outermost package, was imported."""
        file = getattr(sys.modules.get(module_name), "__file__", None)
        if file:
            path = Path(file).resolve()
            depth = module_name.count(".") + (path.stem == "__init__")
            for folder in (path.parents[min(depth, len(path.parents) - 1)], path.parent):
                if folder not in self.game_folders:
                    self.game_folders.append(folder)

    def _folders_to_search(self) -> list[Path]:
        games = self.game_folders or [Path.cwd()]  # Only code at a prompt or in a notebook has no folder.
        if self._assets_folder:
            return [game / self._assets_folder for game in games]
        return [folder for game in games for folder in (game, game / "assets")]
