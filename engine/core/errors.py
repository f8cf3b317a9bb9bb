"""The errors that the engine raises on purpose."""

import warnings
from collections.abc import Iterable


class EngineError(Exception):
    """The base class of every error that the engine raises on purpose. The message says what to change."""


class NoDisplayError(EngineError):
    """The game needs a window, and this machine cannot show one. `Engine(headless=True)` needs no window."""


class ReplayError(EngineError):
    """A replay cannot be read or written, or the game no longer follows it."""


class MatchError(EngineError):
    """The players' games have become different during an online match, so the match cannot go on."""


class SaveError(EngineError):
    """A save slot cannot be read or written. Nothing that was stored has been lost."""


def warn(message: str) -> None:
    """Show a warning. It names no line of source code, because players read it too."""
    warnings.warn_explicit(message, UserWarning, "steadyloop", 0)


def missing_extra(feature: str, extra: str, package: str, module: str, error: ImportError) -> EngineError:
    """Make the error for an optional package that failed to import. The package is either missing or broken."""
    if isinstance(error, ModuleNotFoundError) and error.name == module:
        fix = f'Install the {extra} extra: pip install ".[{extra}]", or pip install {package}.'
        return EngineError(f"{feature} needs {package}. {fix}")
    return EngineError(f"{feature} needs {package}, which is installed but cannot load ({error}). Install it again.")


def suggestion(wrong: object, known: Iterable[str]) -> str:
    """Return a sentence that names the known word most like `wrong`, or "" if no word is like it."""
    from difflib import get_close_matches  # Only an error needs this, so a correct game starts without it.

    by_lower_case = {word.lower(): word for word in known}
    nearest = get_close_matches(str(wrong)[:100].lower(), by_lower_case, n=1)
    return f" Did you mean {by_lower_case[nearest[0]]!r}?" if nearest else ""
