"""Tries a fragment shader with OpenGL's own functions.

When a shader does not compile, moderngl leaves a program behind. Under `--watch`, each broken save would add one.
"""

from ctypes import CFUNCTYPE, byref, c_char_p, c_int, c_uint, c_void_p, create_string_buffer
from typing import Any

from engine.sdl.gl_context import GlContext

_FRAGMENT_SHADER, _COMPILE_STATUS = 0x8B30, 0x8B81
_LONGEST_LOG = 1 << 16


def failure_log(context: GlContext, fragment_source: str) -> str | None:
    """The driver's log if the shader does not compile, or else None. The context must be active."""

    def function(name: str, result: Any, *arguments: Any) -> Any:
        return CFUNCTYPE(result, *arguments)(context.load_opengl_function(name))

    shader = function("glCreateShader", c_uint, c_uint)(_FRAGMENT_SHADER)
    text, has_compiled, log = c_char_p(fragment_source.encode()), c_int(), create_string_buffer(_LONGEST_LOG)
    function("glShaderSource", None, c_uint, c_int, c_void_p, c_void_p)(shader, 1, byref(text), None)
    function("glCompileShader", None, c_uint)(shader)
    function("glGetShaderiv", None, c_uint, c_uint, c_void_p)(shader, _COMPILE_STATUS, byref(has_compiled))
    function("glGetShaderInfoLog", None, c_uint, c_int, c_void_p, c_void_p)(shader, _LONGEST_LOG, None, log)
    function("glDeleteShader", None, c_uint)(shader)
    return None if has_compiled else log.value.decode(errors="replace")
