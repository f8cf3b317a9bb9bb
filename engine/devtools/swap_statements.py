"""Brings the names in a module or a class up to date, by running only the statements that need it.

A statement runs if it is new or edited, or if it uses a name that has changed. Only imports, definitions and plain
assignments ever run. Any other statement could do anything, such as start the game again.
"""

from __future__ import annotations
import __future__

import ast
import sys
from collections import ChainMap
from collections.abc import Callable
from dataclasses import dataclass, is_dataclass, replace
from enum import Enum
from importlib.util import resolve_name
from inspect import unwrap
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from engine.devtools.swap_functions import codes_in
from engine.devtools.swap_log import SwapLog
from engine.devtools.swap_source import (
    Definition,
    identity,
    is_plain_assignment,
    names_set,
    parts_run_at_once,
    statements,
)
from engine.devtools.swap_values import FirstValues, summary
from engine.game_object import GameObject
from engine.loop.options import Options
from engine.loop.parts import Parts
from engine.state import State

_STARTS_A_GAME = frozenset(("Engine", "CommandLine", "parse_args"))
_CLASS_BOOKKEEPING = ("__module__", "__qualname__", "__firstlineno__", "__static_attributes__", "__annotations__")


@dataclass(frozen=True)
class Scope:
    """A module, or one of its classes."""

    owner: Any
    module: ModuleType
    code: CodeType
    """The new code of the whole module."""
    functions: list[FunctionType]
    first_values: FirstValues
    log: SwapLog
    update_module: Callable[[ModuleType | None], None]
    """Brings another module up to date, before this one takes names from it."""

    def update(self, old_body: list[ast.stmt], new_body: list[ast.stmt]) -> None:
        new = list(statements(new_body))
        is_edited = old_body is not new_body
        old = {identity(node): node for node in statements(old_body)} if is_edited else {}
        earlier = [old.get(identity(node)) for node in new] if is_edited else new
        gone = [node for node in old.values() if node not in earlier]
        # When one of several statements that set a name runs again, the others must run too.
        stale = set[str]().union(*map(names_set, gone))
        known = set[str]().union(*map(names_set, old.values() if is_edited else new))
        for node in gone:
            if isinstance(node, ast.ClassDef) and isinstance(kind := vars(self.owner).get(node.name), type):
                self.log.removed_classes.append(kind)
        for node, before in zip(new, earlier, strict=True):
            if isinstance(node, ast.ClassDef) and isinstance(before, ast.ClassDef):
                self._update_class(before, node)
            elif self._is_due(node, before, stale, known) and self._may_run(node, known):
                self._run(node)
                stale |= names_set(node)
            elif isinstance(node, Definition) and isinstance(before, Definition):
                self._update_function(before, node)
        self._remove(gone, set[str]().union(*map(names_set, new)))

    def _is_due(self, node: ast.stmt, before: ast.stmt | None, stale: set[str], known: set[str]) -> bool:
        if isinstance(node, ast.Import | ast.ImportFrom):
            return self._import_is_due(node, before is None, known)
        if before is None:
            return True
        if isinstance(node, Definition):
            return node.name in stale or any(map(self._uses_a_change, node.decorator_list))
        if not is_plain_assignment(node):
            return self._uses_a_change(node)
        names = names_set(node)
        return bool(names & stale or self._uses_a_change(node)) and not any(map(self._is_progress, names))

    def _import_is_due(self, node: ast.Import | ast.ImportFrom, is_new: bool, own: set[str]) -> bool:
        name = node.names[0].name
        if isinstance(node, ast.Import):
            self.update_module(sys.modules.get(name))
            return is_new
        origin_name = resolve_name("." * node.level + (node.module or ""), self.module.__package__)
        origin = sys.modules.get(origin_name)
        self.update_module(origin)
        self.update_module(sys.modules.get(f"{origin_name}.{name}"))
        if name == "*" and origin:
            exported = vars(origin).get("__all__", [each for each in vars(origin) if not each.startswith("_")])
            for each in set(exported) - own:
                if self._follows(each, origin, each):
                    self._bind(each, getattr(origin, each))
        return is_new or any(self._follows(each, origin, name) for each in names_set(node))

    def _follows(self, name: str, origin: ModuleType | None, name_there: str) -> bool:
        """Whether an imported name should take a new value. Two modules that share a list must go on sharing one."""
        if (origin, name_there) not in self.log.changed:
            return False
        return vars(self.owner).get(name) is self.log.changed[origin, name_there] or not self._is_progress(name)

    def _is_progress(self, name: str) -> bool:
        return (self.owner, name) not in self.log.changed and self.first_values.has_changed(self.owner, name)

    def _may_run(self, node: ast.stmt, known: set[str]) -> bool:
        """If the statement must not run, note that in the log. `known` has the names that the old source set."""
        if isinstance(node, ast.Import | ast.ImportFrom | ast.ClassDef | Definition):
            return True
        names = {self._stored_name(name) for name in names_set(node)}
        if self._has_fixed_fields(node, names):
            self.log.limits.append(f"The fields of {self.owner.__name__} have changed.")
            return False
        if isinstance(node, ast.AnnAssign) and node.value is None:
            return False
        parts = list(parts_run_at_once(node))
        used = {part.id for part in parts if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Load)}
        used_attributes = {part.attr for part in parts if isinstance(part, ast.Attribute)}
        if (
            not is_plain_assignment(node)
            or (used | used_attributes) & _STARTS_A_GAME
            or (used & names and self.owner is self.module)
            or (names & known) - set(vars(self.owner))  # The line has not ended yet, so it is running the game.
            or any(_is_part_of_the_game(vars(self.owner).get(name)) for name in names)
        ):
            self.log.limits.append(f"Line {node.lineno} of {Path(self.code.co_filename).name} runs only at the start.")
            return False
        return True

    def _has_fixed_fields(self, node: ast.stmt, names: set[str]) -> bool:
        """Python builds these kinds of classes from their fields, and only once."""
        if not isinstance(self.owner, type):
            return False
        is_record = is_dataclass(self.owner) or issubclass(self.owner, tuple)
        return issubclass(self.owner, Enum) or "__slots__" in names or (is_record and isinstance(node, ast.AnnAssign))

    def _update_class(self, before: ast.ClassDef, node: ast.ClassDef) -> None:
        old_head, head = ([*each.bases, *each.keywords, *each.decorator_list] for each in (before, node))
        if list(map(ast.dump, old_head)) != list(map(ast.dump, head)) or any(map(self._is_changed_name, node.bases)):
            self.log.limits.append(f"The bases or decorators of {node.name} have changed.")
        kind = vars(self.owner).get(node.name)
        if isinstance(kind, type) and kind.__module__ == self.module.__name__:
            replace(self, owner=kind).update(before.body, node.body)

    def _update_function(self, before: Definition, node: Definition) -> None:
        """The function has its new code already. Its default arguments and its cached results remain."""
        value = vars(self.owner).get(self._stored_name(node.name))
        if hasattr(value, "cache_clear") and self._gives_other_results(value, set()):
            value.cache_clear()
        arguments = node.args
        if (before is node or ast.dump(before.args) == ast.dump(arguments)) and not self._uses_a_change(arguments):
            return
        defaults = tuple(map(self._evaluate, arguments.defaults))
        by_keyword = zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
        keyword_defaults = {argument.arg: self._evaluate(default) for argument, default in by_keyword if default}
        place = (self.code.co_filename, node.name, min(each.lineno for each in (node, *node.decorator_list)))
        for function in self.functions:
            code = function.__code__
            if (code.co_filename, code.co_name, code.co_firstlineno) == place:
                self.log.assign(function, "__defaults__", defaults or None)
                self.log.assign(function, "__kwdefaults__", keyword_defaults or None)

    def _remove(self, gone: list[ast.stmt], remaining: set[str]) -> None:
        for node in gone:
            if isinstance(node, Definition) or is_plain_assignment(node):
                names = {self._stored_name(name) for name in names_set(node) - remaining}
                if names and not isinstance(node, Definition) and self._has_fixed_fields(node, names):
                    self.log.limits.append(f"The fields of {self.owner.__name__} have changed.")
                    continue
                for name in names:
                    self.log.bind(self.owner, name)

    # Running a statement.

    def _run(self, node: ast.stmt) -> None:
        classes = [] if self.owner is self.module else self.owner.__qualname__.split(".")
        for name in reversed(classes):  # Inside a class statement, `super()` and private names compile as they should.
            wrapper: Any = ast.parse(f"class {name}: pass").body[0]
            wrapper.body = [node]
            node = wrapper
        flags = self.code.co_flags & __future__.annotations.compiler_flag
        code = compile(ast.Module([node], []), self.code.co_filename, "exec", flags, dont_inherit=True)
        made: dict[str, Any] = {}
        if classes:
            code = next(each for each in codes_in(code) if each.co_qualname == self.owner.__qualname__)
        exec(code, vars(self.module), ChainMap(made, vars(self.owner)))
        if "__classcell__" in made:
            made["__classcell__"].cell_contents = self.owner
        for name, value in made.items():
            if name not in _CLASS_BOOKKEEPING and not name.startswith(("__class", "__annotat", "__conditional")):
                self._bind(name, value)

    def _bind(self, name: str, value: Any) -> None:
        if name not in vars(self.owner) or summary(vars(self.owner)[name]) != summary(value):
            self.log.bind(self.owner, name, value)
            if isinstance(self.owner, type) and hasattr(type(value), "__set_name__"):
                value.__set_name__(self.owner, name)

    def _evaluate(self, node: ast.expr) -> Any:
        code = compile(ast.Expression(node), self.code.co_filename, "eval", dont_inherit=True)
        return eval(code, vars(self.module), vars(self.owner))

    def _stored_name(self, name: str) -> str:
        is_private = isinstance(self.owner, type) and name.startswith("__") and not name.endswith("__")
        return f"_{self.owner.__name__.lstrip('_')}{name}" if is_private else name

    # Finding out whether a statement depends on what has changed.

    def _uses_a_change(self, node: ast.AST) -> bool:
        return any(
            self._gives_other_results(self._find(part.func), set())
            if isinstance(part, ast.Call)
            else self._is_changed_name(part)
            for part in parts_run_at_once(node)
        )

    def _is_changed_name(self, node: ast.AST) -> bool:
        return self._holder(node) in self.log.changed

    def _holder(self, node: ast.AST) -> tuple[Any, str] | None:
        """For `SPEED`, `settings.SPEED` or `Hero.size`, return the module or class that has the name, and the name."""
        match node:
            case ast.Name(name, ast.Load()):
                return self.owner if name in vars(self.owner) else self.module, name
            case ast.Attribute(base, name) if isinstance(owner := self._find(base), ModuleType | type):
                return next((each for each in getattr(owner, "__mro__", ()) if name in vars(each)), owner), name
        return None

    def _find(self, node: ast.AST) -> Any:
        holder = self._holder(node)
        return vars(holder[0]).get(holder[1]) if holder else None

    def _gives_other_results(self, function: Any, seen: set[FunctionType]) -> bool:
        """Whether a function was edited or uses a change, either itself or in the functions that it calls."""
        function = unwrap(function) if callable(function) and not isinstance(function, type) else None
        if not isinstance(function, FunctionType) or function in seen or function not in self.functions:
            return False
        seen.add(function)
        return is_affected(function.__code__, function.__globals__, self.log) or any(
            self._gives_other_results(function.__globals__.get(name), seen) for name in function.__code__.co_names
        )


def is_affected(code: CodeType, namespace: dict[str, Any], log: SwapLog) -> bool:
    """Whether a function's code was edited, or mentions a constant of a module that has changed."""
    modules = [sys.modules.get(namespace.get("__name__", "")), *map(namespace.get, code.co_names)]
    return code in log.edited or any(
        (module, name) in log.changed for module in modules if isinstance(module, ModuleType) for name in code.co_names
    )


def _is_part_of_the_game(value: Any) -> bool:
    """The running game holds such a value, and would not get a new one."""
    return isinstance(value, State | GameObject | Options) or isinstance(getattr(value, "__engine__", None), Parts)
