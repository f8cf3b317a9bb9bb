"""Repeats a held key in a menu at the same real speed, also in fast-forward and in slow motion."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from engine.ui.menu import Menu

_DELAY, _INTERVAL = 0.4, 0.1  # These are real seconds, but `Input` counts game time.


def repeated(menu: Menu, name: str) -> bool:
    scale = menu.state.time_scale
    return menu.input.repeated(name, _DELAY * scale, _INTERVAL * scale)
