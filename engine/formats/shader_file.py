"""Reads a game's GLSL file, and finds the uniforms that it declares.

No compiler is needed for this, so a wrong uniform is also found in a test that runs without a GPU.
"""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from engine.core.errors import EngineError
from engine.formats.files import read_bytes

MAX_SHADER_BYTES = 1 << 20
MAX_IMAGES = 8
SAMPLER = "sampler2D"
CANVAS_SIZE = "canvas_size"
"""The uniform that the engine sets by itself, in a shader that declares it."""
SIGNATURE = "vec4 effect(sampler2D picture, vec2 uv)"

_SCALARS = {"": "float", "i": "int", "u": "uint", "b": "bool"}
_TYPES: dict[str, tuple[str, tuple[int, ...]]] = {
    **{scalar: (scalar, ()) for scalar in (*_SCALARS.values(), SAMPLER)},
    **{f"{letter}vec{size}": (scalar, (size,)) for letter, scalar in _SCALARS.items() for size in (2, 3, 4)},
    **{f"mat{size}": ("float", (size, size)) for size in (2, 3, 4)},
}
_COMMENT = re.compile(r"//[^\n]*|/\*.*?(\*/|\Z)", re.DOTALL)
_DECLARATION = re.compile(r"\buniform\s+(?:(?:lowp|mediump|highp)\s+)?(\w+)\s*(?:\[([^][;]*)\])?([^;]*)")
_CONSTANT = re.compile(
    r"#[ \t]*define[ \t]+(\w+)[ \t]+(\w+)[ \t]*$|\bconst\s+int\s+(\w+)\s*=\s*(\w+)\s*;", re.MULTILINE
)
_MISTAKES = {
    r"[^ -~\n]": "{!r} is not allowed outside a comment. Remove it, or begin the comment with //.",
    r"# *include\b": "GLSL has no {}. Copy the other file's text into this one.",
    r"\bvoid\s+main\b": f"The engine adds {{}} by itself. Define {SIGNATURE} instead.",
}


class Uniform(NamedTuple):
    type_name: str
    """The type as GLSL spells it, such as "vec3"."""
    scalar: str
    """The type of one of its parts: "float", "int", "uint", "bool" or SAMPLER."""
    shape: tuple[int, ...]
    is_array: bool
    length: int | None
    """An array's length. It is None if only a compiler can work it out."""


class ShaderSource(NamedTuple):
    path: Path
    code: str
    """Plain ASCII, with no comments and no #version line. Every line is where it was in the file."""
    uniforms: dict[str, Uniform]


def read_shader(path: Path) -> ShaderSource:
    code = _plain_code(read_bytes(path, MAX_SHADER_BYTES))
    for pattern, message in _MISTAKES.items():
        if found := re.search(pattern, code):
            raise _error_at(path, found, message.format(found[0]))
    if not re.search(r"\bvec4\s+effect\s*\(", code):
        raise EngineError(f"{path} has no effect function. Define {SIGNATURE} in it.")
    uniforms = dict(_uniforms(path, code))
    if sum(uniform.scalar == SAMPLER for uniform in uniforms.values()) > MAX_IMAGES:
        raise EngineError(f"{path} has more than {MAX_IMAGES} {SAMPLER} uniforms. Join some images into one.")
    return ShaderSource(path, code, uniforms)


def _plain_code(data: bytes) -> str:
    # Only comments may hold other letters than ASCII, so it does no harm that those of CP949 are not understood.
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = re.sub(r"\r+\n?", "\n", data.decode("utf-16" if is_utf16 else "utf-8-sig", "replace"))
    # Some drivers refuse Hangul even in a comment.
    text = _COMMENT.sub(lambda comment: " " + "\n" * comment[0].count("\n"), text)
    text = re.sub(r"[^\S\n]", " ", text)  # Code from a web page often has no-break spaces.
    return re.sub(r"^ *# *version\b.*", "", text, flags=re.MULTILINE)


def _uniforms(path: Path, code: str) -> Iterator[tuple[str, Uniform]]:
    constants = {macro or name: text or value for macro, text, name, value in _CONSTANT.findall(code)}
    for found in _DECLARATION.finditer(code):
        type_name = constants.get(found[1], found[1])
        if type_name not in _TYPES:
            fix = f"Use float, int, uint, bool, their vectors, mat2, mat3, mat4 or {SAMPLER}."
            raise _error_at(path, found, f"A uniform cannot have the type {type_name}. {fix}")
        for name, own_length in _names(found[3]):
            length = found[2] if own_length is None else own_length
            if type_name == SAMPLER and length is not None:
                raise _error_at(path, found, f"{name} is an array of images. Give each image a uniform of its own.")
            if name == CANVAS_SIZE and (type_name, length) != ("vec2", None):
                raise _error_at(path, found, f"The engine sets {name}. Declare it as: uniform vec2 {name};")
            digits = constants.get((length or "").strip(), (length or "").strip())
            known_length = int(digits) if re.fullmatch(r"[1-9]\d{0,8}", digits) else None
            yield name, Uniform(type_name, *_TYPES[type_name], length is not None, known_length)


def _names(declarators: str) -> Iterator[tuple[str, str | None]]:
    """The names in a text such as `a = vec2(0, 1), b[4]`, each with what stands in its square brackets."""
    depth, outside = 0, []
    for piece in re.split(r"([()])", declarators):
        depth += (piece == "(") - (piece == ")")
        outside.append("" if depth else piece)
    for part in "".join(outside).split(","):
        if found := re.match(r"\s*(\w+)\s*(?:\[([^]]*)\])?", part):
            yield found[1], found[2]


def _error_at(path: Path, found: re.Match[str], message: str) -> EngineError:
    line = found.string.count("\n", 0, found.start()) + 1
    return EngineError(f"{path}, line {line}: {message}")
