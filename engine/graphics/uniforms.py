"""Checks the values that a game gives to a shader's uniforms, and packs them as OpenGL wants them."""

import math
from collections.abc import Collection
from reprlib import repr as brief
from typing import Any

import numpy as np

from engine.core.color import Color
from engine.core.errors import EngineError, suggestion
from engine.formats.shader_file import CANVAS_SIZE, SAMPLER, ShaderSource, Uniform
from engine.graphics.render.effects import color_shares

# For each GLSL type: the numpy type to pack it as, the kinds of numpy array that it accepts, and their description.
_SCALARS = {
    "float": (np.float32, "biuf", "finite number"),
    "int": (np.int32, "biu", "whole number"),
    "uint": (np.uint32, "biu", "whole number"),
    "bool": (np.int32, "b", "bool"),
}
_COLOR_TYPES = ("vec3", "vec4")


def require_known(owner: str, noun: str, names: Collection[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            offer = f"It has {', '.join(known)}." if known else "It has none."
            raise EngineError(f"{owner} has no {noun} called {name!r}. {offer}{suggestion(name, known)}")


def split_uniforms(source: ShaderSource, given: dict[str, Any]) -> tuple[dict[str, bytes], dict[str, Any]]:
    """Returns the packed numbers, and the values that were given to samplers. The caller checks those."""
    if CANVAS_SIZE in given:
        raise EngineError(f"The engine sets {CANVAS_SIZE} by itself. Leave it out of canvas.effect.")
    require_known(source.path.name, "uniform", given, [name for name in source.uniforms if name != CANVAS_SIZE])
    numbers, images = {}, {}
    for name, value in given.items():
        uniform = source.uniforms[name]
        if uniform.scalar == SAMPLER:
            images[name] = value
            continue
        try:
            numbers[name] = _packed(uniform, value)
        except (TypeError, ValueError, EngineError) as error:
            wanted, cause = _wanted(uniform), f" {error}" if isinstance(error, EngineError) else ""
            message = f"The uniform {name} of {source.path.name} takes {wanted}, not {brief(value)}.{cause}"
            raise EngineError(message) from None
    return numbers, images


def _packed(uniform: Uniform, value: Any) -> bytes:
    """It raises ValueError or TypeError if the value does not fit."""
    if uniform.type_name in _COLOR_TYPES and not isinstance(value, np.ndarray):
        size = uniform.shape[0]
        value = [_vector(each, size) for each in value] if uniform.is_array else _vector(value, size)
    array = np.asarray(value)
    packed_type, kinds, _ = _SCALARS[uniform.scalar]
    shape = (uniform.length or len(array), *uniform.shape) if uniform.is_array else uniform.shape
    is_bits = uniform.scalar == "bool" and array.dtype.kind in "iu" and np.isin(array, (0, 1)).all()
    if array.shape != shape or not (array.dtype.kind in kinds or is_bits):
        raise ValueError
    limits = np.finfo(np.float32) if uniform.scalar == "float" else np.iinfo(np.dtype(packed_type).name)
    if not float(limits.min) <= float(array.min()) <= float(array.max()) <= float(limits.max):
        raise ValueError
    return array.astype(packed_type).tobytes()


def _vector(value: Any, size: int) -> Any:
    """A plain tuple stays as it is, because nothing says whether it is a colour or a point."""
    if not isinstance(value, str | Color):
        return value
    color = Color.of(value)
    return color_shares(color) if size == 4 else [part / 255 for part in color[:3]]


def _wanted(uniform: Uniform) -> str:
    noun = _SCALARS[uniform.scalar][2]
    if len(uniform.shape) == 2:
        one = f"{uniform.shape[0]} columns of {uniform.shape[1]} {noun}s"
    else:
        one = f"{math.prod(uniform.shape)} {noun}s in a tuple" if uniform.shape else f"a {noun}"
    one += " or a colour" * (uniform.type_name in _COLOR_TYPES) + f" ({uniform.type_name})"
    return f"a list of {uniform.length or 'several'} values, each {one}" if uniform.is_array else one
