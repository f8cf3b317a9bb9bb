"""`Engine(icon=...)`: reads the icon's file, and gives the picture to the window."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from engine.core.arrays import Pixels
from engine.core.errors import EngineError
from engine.core.resampling import resized
from engine.formats.files import read_bytes
from engine.loop.plugin import Plugin
from engine.sdl.surfaces import decode_image
from engine.state import State

if TYPE_CHECKING:
    from engine.game import Engine

ICON_SIDE = 256


def read_icon(path: Path) -> Pixels:
    """Return the picture in the middle of a large square. A system would stretch it, and blur small pixel art."""
    pixels = decode_image(read_bytes(path), path)
    scale = ICON_SIDE / max(pixels.shape[:2])
    height, width = (max(round(side * scale), 1) for side in pixels.shape[:2])
    top, left = (ICON_SIDE - height) // 2, (ICON_SIDE - width) // 2
    square = np.zeros((ICON_SIDE, ICON_SIDE, 4), np.uint8)
    square[top : top + height, left : left + width] = resized(pixels, width, height)
    return square


class WindowIcon(Plugin):
    def __init__(self, name: Path) -> None:
        self._name = name
        self._is_done = False

    def attach(self, game: Engine) -> None:
        super().attach(game)
        try:
            game.assets.find(self._name)
        except EngineError:
            return  # Under `python -m` or in a test, only the first state tells where the game's folder is.
        self._load_once()

    def state_changed(self, top: State) -> None:
        self._load_once()

    def before_update(self) -> None:
        self._load_once()

    def _load_once(self) -> None:
        if not self._is_done:
            self._is_done = True
            self.parts.platform.window.set_icon(read_icon(self.game.assets.find(self._name)))
