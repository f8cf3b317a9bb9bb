"""Finds the public names and their docstrings. griffe reads them from the source, as an editor does."""

import ast
import textwrap
from functools import cache
from pathlib import Path

import griffe

import engine
from engine import testing

ROOT = Path(__file__).resolve().parents[2]


@cache
def package():
    return griffe.load("engine", search_paths=[ROOT], allow_inspection=False)


@cache
def exported():
    """What `engine` and `engine.testing` offer, by name."""
    found = {name: package()[name] for name in engine.__all__}
    found |= {name: package()["testing"][name] for name in testing.__all__}
    return {name: item.final_target if item.is_alias else item for name, item in found.items()}


@cache
def public():
    """The exported names, and the classes that a game gets from them, such as that of `game.stats`."""
    items = list(exported().values())
    for item in items:  # The list grows as it is read.
        items += [kind for kind in handed_out(item) if kind not in items]
    return {item.name: item for item in items}


def handed_out(item):
    """The engine's classes that the item's methods return or its attributes hold."""
    parts = members(item).values() if item.is_class else [item]
    return list(dict.fromkeys(kind for part in parts for kind in classes_in(getattr(part, "annotation", None))))


def classes_in(annotation):
    for name in annotation.iterate(flat=True) if isinstance(annotation, griffe.Expr) else ():
        if isinstance(name, griffe.ExprName) and name.canonical_path.startswith("engine."):
            found = package().modules_collection[name.canonical_path]
            if found.is_class:
                yield found.final_target if found.is_alias else found


def members(kind):
    """The public members of a class, also the inherited ones. An override with no docstring uses its base's."""
    found = {}
    for owner in [kind, *kind.mro()]:
        for name, member in owner.members.items():
            if not name.startswith("_") and not (name in found and found[name].docstring):
                found[name] = member
    return found


def constructor(kind):
    """The `__init__` that is written in the class or a base. A dataclass has none: its fields describe it."""
    written = (owner.members.get("__init__") for owner in [kind, *kind.mro()])
    return next((init for init in written if init and init.lineno), None)


def is_made_by_the_engine(init):
    """A game does not call a constructor that says so, or that needs one of the engine's inner objects."""
    needed = (kind for argument in arguments(init) if argument.required for kind in classes_in(argument.annotation))
    return text_of(init).startswith("The engine makes") or any(kind not in public().values() for kind in needed)


def arguments(function):
    return [argument for argument in function.parameters if argument.name not in ("self", "cls")]


def text_of(item):
    """The docstring. For a property that a function makes, only Python itself knows the docstring."""
    if item.docstring:
        return item.docstring.value
    live = getattr(getattr(engine, item.parent.name, None), item.name, None)
    return (live.__doc__ or "") if isinstance(live, property) else ""


def sections(item):
    return griffe.Docstring(text_of(item), parent=item).parse("google", warnings=False, returns_multiple_items=False)


def examples(item):
    """The source code under each `Example:` of the docstring."""
    notes = (section for section in sections(item) if isinstance(section, griffe.DocstringSectionAdmonition))
    return [code_in(note) for note in notes if note.value.kind == "example"]


def code_in(example):
    """An example may be written with or without Markdown's code fence around it."""
    return example.value.contents.removeprefix("```python\n").removesuffix("\n```")


def documented_parts(item):
    """The item itself and, for a class, its constructor and public members."""
    return [item, *filter(None, [constructor(item)]), *members(item).values()] if item.is_class else [item]


def label(part):
    return f"{part.parent.name}.{part.name}" if part.parent.is_class else part.name


def problems(item):
    """Sentences that say what the docstrings of a public name lack."""
    for part in documented_parts(item):
        if not text_of(part):
            yield f"{label(part)} has no docstring."
        elif part.is_function and not (part.name == "__init__" and is_made_by_the_engine(part)):
            yield from _argument_problems(part)
    if item.is_class:
        for name in sorted(assigned_names(item) - members(item).keys()):
            if not name.startswith("_"):
                yield f"{item.name}.{name} has no docstring. Assign or declare it on a line of its own, and add one."


def assigned_names(kind):
    """Each `self.name` that the class assigns. griffe sees only simple assignments in `__init__`."""
    return {
        node.attr
        for node in ast.walk(ast.parse(textwrap.dedent(kind.source)))
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) and ast.unparse(node.value) == "self"
    }


def _argument_problems(function):
    listed = (section.value for section in sections(function) if isinstance(section, griffe.DocstringSectionParameters))
    described = {entry.name.lstrip("*") for entries in listed for entry in entries if entry.description.strip()}
    real = {argument.name for argument in arguments(function)}
    for name in sorted(real - described):
        yield f"{label(function)} does not describe its argument {name} under Args:."
    if not any(argument.kind is griffe.ParameterKind.var_keyword for argument in arguments(function)):
        for name in sorted(described - real):
            yield f"{label(function)} describes {name}, which is not one of its arguments."
