"""Swaps saved code into the running program. Read this file before those whose names begin with `swap_`.

First every function of a saved file gets its new code. Then the statements that need it run again, in that file and in
the files that use its names. If any of this raises an error, all of it is undone.
"""

import ast
import gc
import sys
from contextlib import suppress
from dataclasses import dataclass
from importlib import invalidate_caches
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, NamedTuple
from weakref import ref

from engine.devtools.swap_functions import swap_functions
from engine.devtools.swap_log import SwapLog
from engine.devtools.swap_objects import class_defaults, left_behind, refresh_game_objects
from engine.devtools.swap_source import Source, names_set
from engine.devtools.swap_statements import Scope
from engine.devtools.swap_values import FirstValues
from engine.game_object import GameObject
from engine.state import State

_LIBRARY_FOLDERS = (Path(__file__).resolve().parents[1], Path(ast.__file__).resolve().parent)


def is_library(path: Path) -> bool:
    """Whether a file belongs to the engine, to Python or to an installed package."""
    return "site-packages" in path.parts or any(map(path.is_relative_to, _LIBRARY_FOLDERS))


class Swapped(NamedTuple):
    files: list[str]
    """The names of the files whose code has changed."""
    limits: list[str]
    """A sentence for each change that only a restart can show."""


@dataclass
class _Followed:
    path: Path
    source: Source
    """The source that the module is running."""


class CodeSwapper:
    """Follows the modules in some folders. Make it before the game has changed their variables."""

    def __init__(self, folders: set[Path]) -> None:
        self._folders = folders
        self._modules: dict[ModuleType, _Followed] = {}
        self._seen: set[str] = set()
        self._other_files: set[Path] = set()
        self._waiting: set[Path] = set()
        self._first_values = FirstValues()
        self.follow_imports()
        # A window freezes the objects that exist when it opens, and `gc.get_objects` does not list frozen ones.
        was_frozen = gc.get_freeze_count()
        gc.unfreeze()
        objects = gc.get_objects()
        in_game = [each for each in objects if issubclass(type(each), State | GameObject)]
        self._early_objects = [ref(each) for each in (*self._functions_among(objects), *in_game)]
        if was_frozen:
            gc.freeze()

    def follow_imports(self) -> None:
        """Read the source of each module that is new, before anybody can edit it. Call this in every frame."""
        if len(sys.modules) == len(self._seen):
            return
        for name, module in list(sys.modules.items()):
            if name not in self._seen and type(module) is ModuleType and (file := vars(module).get("__file__")):
                self._follow(module, file)
        self._seen = set(sys.modules)

    def note_first_values(self) -> None:
        """Note the variables that have appeared since their module was first seen, as those of main.py can."""
        for module, followed in self._modules.items():
            self._note_values(module, followed.source.tree.body)

    def swap(self, saved: set[Path]) -> Swapped:
        """Swap these files in. After an error nothing has changed, and the next call tries the same files again."""
        self._waiting |= saved
        sources = self._read_waiting()
        log = SwapLog()
        if sources:
            objects, defaults = [*gc.get_objects(), *(each() for each in self._early_objects)], class_defaults()
            try:
                self._apply(sources, list(dict.fromkeys(self._functions_among(objects))), log)
            except BaseException:
                log.undo()
                raise
            for module, source in sources.items():
                self._modules[module].source = source
            for owner, name in log.changed:
                self._first_values.note(owner, name, again=True)
            self.note_first_values()
            refresh_game_objects(objects, defaults, log)
            log.limits += left_behind(objects, log)
        log.limits += [f"{path.name} is not one of the game's own files." for path in self._waiting & self._other_files]
        self._waiting.clear()
        return Swapped(sorted({self._modules[module].path.name for module in sources}), list(dict.fromkeys(log.limits)))

    def _follow(self, module: ModuleType, file: str) -> None:
        path = Path(file).resolve()
        if path.suffix != ".py" or not any(map(path.is_relative_to, self._folders)) or is_library(path):
            self._other_files.add(path)
            return
        try:
            self._modules[module] = _Followed(path, Source.parse(path.read_bytes(), file))
        except (OSError, SyntaxError, ValueError):  # The file has changed already, so its old source is not known.
            self._other_files.add(path)
        else:
            self._note_values(module, self._modules[module].source.tree.body)

    def _note_values(self, owner: Any, body: list[ast.stmt]) -> None:
        for node in body:
            if isinstance(node, ast.ClassDef) and isinstance(kind := vars(owner).get(node.name), type):
                self._note_values(kind, node.body)
            is_star = isinstance(node, ast.ImportFrom) and node.names[0].name == "*"
            for name in [each for each in vars(owner) if not each.startswith("_")] if is_star else names_set(node):
                self._first_values.note(owner, name)

    def _functions_among(self, objects: list[Any]) -> list[FunctionType]:
        namespaces = {id(vars(module)) for module in self._modules}
        return [each for each in objects if type(each) is FunctionType and id(each.__globals__) in namespaces]

    def _read_waiting(self) -> dict[ModuleType, Source]:
        sources = {}
        for module, followed in self._modules.items():
            # While an editor saves, the file can be missing, locked or empty for a moment. Another report follows.
            with suppress(OSError):
                data = followed.path.read_bytes() if followed.path in self._waiting else None
                if data and data != followed.source.data:
                    sources[module] = Source.parse(data, followed.source.code.co_filename)
        return sources

    def _apply(self, sources: dict[ModuleType, Source], functions: list[FunctionType], log: SwapLog) -> None:
        invalidate_caches()  # A new import may name a new file.
        for module, source in sources.items():
            swap_functions(module, functions, self._modules[module].source.code, source.code, log)
        remaining = dict(self._modules)

        def update(module: Any) -> None:
            if followed := remaining.pop(module, None):
                source = sources.get(module, followed.source)
                scope = Scope(module, module, source.code, functions, self._first_values, log, update)
                scope.update(followed.source.tree.body, source.tree.body)

        for module in self._modules:
            update(module)
