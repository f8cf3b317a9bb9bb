"""Turns a driver's log of a failed shader into an error that names the game's file and line."""

import re

from engine.core.errors import EngineError
from engine.formats.shader_file import SIGNATURE, ShaderSource
from engine.graphics.render.gpu.shader_files import LINES_BEFORE_EFFECT

_FORMATS = (
    r"\d+:(\d+)\(\d+\): (?:preprocessor )?error: (.*)",  # Mesa
    r"\d*\((\d+)\) : (?:fatal )?error \w+: (.*)",  # NVIDIA
    r"ERROR: \d+:(\d+): (?:error\(#\d+\) )?(.*)",  # AMD, Intel and Apple
)
_MOST_ERRORS = 3  # Later errors usually follow from the first ones.


def compile_error(source: ShaderSource, log: str) -> EngineError:
    matches = (re.match(pattern, line.strip()) for line in log.splitlines() for pattern in _FORMATS)
    problems = [_problem(source, int(found[1]) - LINES_BEFORE_EFFECT, found[2].strip()) for found in matches if found]
    if not problems:
        return EngineError(f"{source.path} cannot be compiled. The graphics driver says:\n{log.strip()}")
    return EngineError("\n".join(list(dict.fromkeys(problems))[:_MOST_ERRORS]))


def _problem(source: ShaderSource, line: int, message: str) -> str:
    lines = source.code.rstrip().split("\n")
    if 1 <= line <= len(lines):
        return f"{source.path}, line {line}: {message}\n    {lines[line - 1].strip()[:200]}"
    # The driver noticed the mistake only in the engine's own lines, which come after the file's.
    return (
        f"{source.path}, line {len(lines)}: {message}\n"
        f"    Check that every bracket is closed, and that the function is {SIGNATURE}."
    )
