"""Reads a module's source as a list of statements, and says which names each statement sets and uses."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from types import CodeType

Definition = ast.FunctionDef | ast.AsyncFunctionDef


@dataclass(frozen=True)
class Source:
    data: bytes
    tree: ast.Module
    code: CodeType

    @classmethod
    def parse(cls, data: bytes, filename: str) -> Source:
        """It takes bytes, so that Python itself deals with a BOM, the encoding and the line ends."""
        tree = ast.parse(data, filename)
        return cls(data, tree, compile(tree, filename, "exec", dont_inherit=True))


def statements(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Yield the statements that do something. An import of several names becomes one import for each name."""
    for node in body:
        match node:
            case ast.Import(names):
                yield from (ast.copy_location(ast.Import([name]), node) for name in names)
            case ast.ImportFrom(module, names, level):
                yield from (ast.copy_location(ast.ImportFrom(module, [name], level), node) for name in names)
            case ast.Pass() | ast.Expr(ast.Constant()):
                pass
            case _:
                yield node


def identity(node: ast.stmt) -> str:
    """Return a text that is equal for two versions of a statement, unless the statement has to run again."""
    if isinstance(node, Definition):
        return f"def {node.name} {[ast.dump(each) for each in node.decorator_list]}"
    return f"class {node.name}" if isinstance(node, ast.ClassDef) else ast.dump(node)


def names_set(node: ast.AST) -> set[str]:
    match node:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name) | ast.Name(name, ast.Store()):
            return {name}
        case ast.alias(name, other_name):
            return {other_name or name.partition(".")[0]} - {"*"}
        case ast.comprehension() | ast.Lambda():
            return set()
    return set().union(*map(names_set, ast.iter_child_nodes(node)))


def is_plain_assignment(node: ast.stmt) -> bool:
    """Whether the statement only gives values to names, as `SPEED = 5` does and `SPEED *= 2` does not."""
    if not isinstance(node, ast.Assign | ast.AnnAssign):
        return False
    targets = node.targets if isinstance(node, ast.Assign) else [node.target]
    return not any(isinstance(part, ast.Attribute | ast.Subscript) for target in targets for part in ast.walk(target))


def parts_run_at_once(node: ast.AST) -> Iterator[ast.AST]:
    """Yield a statement's parts, without the bodies of its functions."""
    yield node
    is_function = isinstance(node, Definition | ast.Lambda)
    for child in [node.args] if is_function else ast.iter_child_nodes(node):  # type: ignore[attr-defined]
        if not isinstance(child, ast.arg):
            yield from parts_run_at_once(child)
