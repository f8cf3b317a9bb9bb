"""The errors that the engine raises on purpose."""

import warnings
from collections.abc import Iterable
from difflib import get_close_matches


class EngineError(Exception):
    """Base of every error that the engine raises on purpose."""


class NoDisplayError(EngineError):
    """A window was asked for on a machine that cannot show one."""


class ReplayError(EngineError):
    """A replay cannot be read or written, or the game no longer follows it."""


class SaveError(EngineError):
    """A save slot cannot be read or written. Nothing that was stored has been lost."""


def warn(message: str) -> None:
    """For players as well as programmers, so it points at no line of source."""
    warnings.warn_explicit(message, UserWarning, "steadyloop", 0)


def missing_extra(feature: str, extra: str, package: str, module: str, error: ImportError) -> EngineError:
    """For an optional package that did not import. It may be installed, and still unable to load."""
    if isinstance(error, ModuleNotFoundError) and error.name == module:
        fix = f'Install the {extra} extra: pip install ".[{extra}]", or pip install {package}.'
        return EngineError(f"{feature} needs {package}. {fix}")
    return EngineError(f"{feature} needs {package}, which is installed but cannot load ({error}). Install it again.")


def suggestion(wrong: object, known: Iterable[str]) -> str:
    """A sentence naming the known word nearest to `wrong`, or "" when none is near."""
    by_lower_case = {word.lower(): word for word in known}
    nearest = get_close_matches(str(wrong)[:100].lower(), by_lower_case, n=1)
    return f" Did you mean {by_lower_case[nearest[0]]!r}?" if nearest else ""
