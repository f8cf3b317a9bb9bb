"""Reads the GLSL files in `shaders/`."""

import re
from pathlib import Path

from engine.graphics.render import flags, shadow_maps
from engine.graphics.render.view import ROUNDING

FOLDER = Path(__file__).with_name("shaders")
PROGRAMS = {
    "records": ("records.vert", "records.frag"),
    "columns": ("columns.vert", "columns.frag"),
    "lights": ("lights.vert", "lights.frag"),
    "light_map": ("cover.vert", "light_map.frag"),
    "copy": ("cover.vert", "copy.frag"),
}
"""The vertex shader and the fragment shader of each program that the backend starts with."""
EFFECT_PASSES = {
    "blur": ("blur",),
    "bloom": ("bright", "blur", "bloom"),
    "outline": ("grow", "outline"),
    "grade": ("grade",),
    "crt": ("crt",),
}
"""The files that each ready-made effect needs besides "crop". They are written as a game's own shaders are."""
LINES_BEFORE_EFFECT = 1
"""How many lines `effect_sources` puts before a game's code."""
PATH_CELL = 1 << 16
"""A flag of this backend alone. The record is one cell of a long path; see `long_paths.py`."""

_SHARED_NUMBERS = {name: value for name, value in vars(flags).items() if name.isupper() and type(value) is int} | {
    "ADD": flags.BLENDS.index("add"),
    "PATH_CELL": PATH_CELL,
    "RAYS": shadow_maps.RAYS,
    "SHADOW_MAP_ROWS": shadow_maps.SHADOW_MAP_ROWS,
}


def shader_source(name: str) -> str:
    """A complete shader. It has a version line, the constants of `flags.py`, and the files that it includes."""
    constants = "".join(f"const int {constant} = {value};\n" for constant, value in _SHARED_NUMBERS.items())
    return f"#version 330 core\nconst float ROUNDING = {ROUNDING};\n{constants}{_with_includes(name)}"


def effect_file(name: str) -> Path:
    return FOLDER / f"effect_{name}.glsl"


def effect_sources(code: str) -> tuple[str, str]:
    """The vertex shader and the fragment shader for code that defines `effect`. They have none of our constants."""
    return shader_source("effect.vert"), f"#version 330 core\n{code}\n{_with_includes('call_effect.glsl')}"


def _with_includes(name: str) -> str:
    text = (FOLDER / name).read_text("utf-8")
    return re.sub(r'^#include "(.+)"$', lambda found: _with_includes(found[1]), text, flags=re.MULTILINE)
