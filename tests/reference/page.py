"""Turns the docstrings into docs/reference.md."""

import griffe

from tests.reference import api

PAGE = api.ROOT / "docs" / "reference.md"
_INTRODUCTION = """# Reference

This page describes every public name. Your editor shows the same text when you point at a name.
Import each name from `engine`, except `Harness` and `FakeClock`, which are in `engine.testing`.
The [cheat sheet](cheat-sheet.md) has the names alone, on one screen.

The page is made from the docstrings. To change it, edit those and run `python -m tests.reference`.

<!-- fmt:off -->"""  # Without this mark, `ruff format` would rewrite the examples.

SUBJECTS = {
    "The game": "Engine State GameObject Task Script PACINGS TIMESTEPS KOREAN",
    "Input": "Input Event KeyDown KeyUp MouseMove MouseDown MouseUp MouseWheel PadDown PadUp PadAxis PadConnected "
    "PadDisconnected TextTyped TextComposing FocusLost FocusGained PlayerLeft",
    "Files and saves": "Assets BUNDLED_ASSETS Saves",
    "Drawing": "Canvas Image Font Sheet Sprite SpriteBatch Particles Shader Camera Transition Fade Slide",
    "The world and collisions": "World Bump RayHit overlaps circle_overlaps",
    "Tile maps": "TileMap Layer Tile MapObject",
    "Sound": "Audio Sound Voice",
    "Menus": "Menu Widget Button Toggle Slider Choice Slot TextField KeyBinding Theme SettingsState Dialogue",
    "Values": "Vec2 Rect Color",
    "Testing and the command line": "Harness FakeClock Network Recording CommandLine Options",
    "Errors": "EngineError NoDisplayError ReplayError SaveError MatchError",
}


def reference_page():
    subjects = items_by_subject()
    rows = (
        f"| {subject} | {' '.join(f'[`{item.name}`](#{item.name.lower()})' for item in items)} |"
        for subject, items in subjects.items()
    )
    blocks = [_INTRODUCTION, "\n".join(["| Subject | Names |", "|---|---|", *rows])]
    for subject, items in subjects.items():
        blocks.append(f"## Subject: {subject}")  # With the prefix, "Input" and "Sound" do not take a class's link.
        for item in items:
            blocks += [f"### `{item.name}`", *(_class(item) if item.is_class else _value_or_function(item))]
    return "\n\n".join(filter(None, blocks)) + "\n"


def items_by_subject():
    """A class that is not exported comes after the first class that hands it out."""
    placed, subjects = set(api.exported()), {}
    for subject, names in SUBJECTS.items():
        subjects[subject] = items = [api.exported()[name] for name in names.split()]
        for index, item in enumerate(items):
            new = [kind for kind in api.handed_out(item) if kind.name not in placed]
            placed.update(kind.name for kind in new)
            items[index + 1 : index + 1] = new
    return subjects


def _value_or_function(item):
    return [f"`{_signature(item.name, item)}`" if item.is_function else "", *_docstring(item)]


def _class(kind):
    yield from _docstring(kind)
    public_bases = [base for base in kind.mro() if base.name in api.public()]
    if public_bases:
        yield f"It is a kind of [`{public_bases[0].name}`](#{public_bases[0].name.lower()})."
    init = api.constructor(kind)
    if init and not api.is_made_by_the_engine(init):
        yield f"#### `{_signature(kind.name, init)}`"
        yield from _docstring(init)
    members = [member for member in api.members(kind).values() if member.parent not in public_bases]
    if attributes := [member for member in members if not member.is_function]:
        rows = (f"| `{member.name}` | {_cell(api.text_of(member))} |" for member in attributes)
        yield "\n".join(["| Attribute | Meaning |", "|---|---|", *rows])
    for method in (member for member in members if member.is_function):
        yield f"#### `{_signature(f'{kind.name}.{method.name}', method)}`"
        yield from _docstring(method)


def _signature(name, function):
    kinds, shown = griffe.ParameterKind, []
    for argument in api.arguments(function):
        stars = {kinds.var_positional: "*", kinds.var_keyword: "**"}.get(argument.kind, "")
        if argument.kind is kinds.keyword_only and not any(earlier.startswith("*") for earlier in shown):
            shown.append("*")
        default = "" if stars or argument.required else str(argument.default)
        is_private = default.startswith("_")
        shown.append(stars + argument.name + ("=..." if is_private else default and f"={default}"))
    return f"{name}({', '.join(shown)})"


def _docstring(item):
    for section in api.sections(item):
        match section:
            case griffe.DocstringSectionText():
                yield section.value
            case griffe.DocstringSectionParameters():
                yield "\n".join(f"- `{entry.name}`: {_line(entry.description)}" for entry in section.value)
            case griffe.DocstringSectionReturns():
                yield "Returns: " + " ".join(_line(entry.description) for entry in section.value)
            case griffe.DocstringSectionRaises():
                yield from (f"Raises `{entry.annotation}`: {_line(entry.description)}" for entry in section.value)
            case griffe.DocstringSectionAdmonition() if section.value.kind == "example":
                yield f"```py\n{api.code_in(section)}\n```"  # The manual's tests run only blocks marked "python".
            case griffe.DocstringSectionAdmonition():
                yield f"{section.title}: {section.value.contents}"
            case _:
                raise ValueError(f"The page cannot show the {section.kind.value} section of {api.label(item)}.")


def _line(text):
    return " ".join(text.split())


def _cell(text):
    return _line(text).replace("|", "\\|")
