"""Checks a function that the engine will call later, so that a mistake is reported on the line that makes it."""

import inspect
from collections.abc import Callable
from typing import Any

from engine.core.errors import EngineError


def refuse_script(function: Any) -> None:
    """Calling a function that uses `yield` runs none of its code, so as a callback it would silently do nothing."""
    code = getattr(function, "__code__", None)
    if code is not None and code.co_flags & inspect.CO_GENERATOR:
        call = f"self.{code.co_name}()" if inspect.ismethod(function) else f"{code.co_name}()"
        raise EngineError(
            f"{code.co_name} uses yield, so calling it would run none of its code. "
            f"Give a function that starts it as a script, with self.script({call})."
        )


def check_callback(owner: str, function: Callable[..., object], arguments: tuple[str, ...]) -> None:
    """`arguments` names the values with which the function will be called."""
    refuse_script(function)
    if inspect.isfunction(function) or inspect.ismethod(function):
        signature = inspect.signature(function, follow_wrapped=False)
        try:
            signature.bind(*arguments)
        except TypeError:
            names = ", ".join(arguments)
            raise EngineError(
                f"{owner} calls its function with {f'({names})' if names else 'no arguments'}, but "
                f"{function.__name__} takes ({', '.join(signature.parameters)}). "
                f"Change its parameters, or write {f'lambda {names}'.strip()}: and then your call."
            ) from None
