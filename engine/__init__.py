"""steadyloop: a 2D game engine with exact frame pacing, fast sprites and replayable games.

A game imports all that it needs from here. docs/reference.md describes each name.

To read the source, begin with `game.py`, `state.py` and `game_object.py`. Each folder is one subject, and its
`__init__.py` says which file to read first.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from engine.core import process_tuning

with process_tuning.no_garbage_collections(), process_tuning.sleeping_blas_threads():
    from engine.assets import BUNDLED_ASSETS, Assets
    from engine.audio import Audio, Sound
    from engine.core.color import Color
    from engine.core.errors import EngineError, MatchError, NoDisplayError, ReplayError, SaveError
    from engine.core.geometry import Rect, Vec2
    from engine.core.words import KOREAN
    from engine.formats.tiled.model import MapObject, Tile
    from engine.game import Engine
    from engine.game_object import GameObject
    from engine.graphics.batch import SpriteBatch
    from engine.graphics.camera import Camera
    from engine.graphics.canvas import Canvas
    from engine.graphics.image import Image
    from engine.graphics.particles import Particles
    from engine.graphics.shader import Shader
    from engine.graphics.sheet import Sheet
    from engine.graphics.sprite import Sprite
    from engine.graphics.text.glyphs import Font
    from engine.graphics.transitions import Fade, Slide, Transition
    from engine.input.events import (
        Event,
        FocusGained,
        FocusLost,
        KeyDown,
        KeyUp,
        MouseDown,
        MouseMove,
        MouseUp,
        MouseWheel,
        PadAxis,
        PadConnected,
        PadDisconnected,
        PadDown,
        PadUp,
        PlayerLeft,
        TextComposing,
        TextTyped,
    )
    from engine.input.input import Input
    from engine.loop.options import Options
    from engine.replay.recording import Recording
    from engine.saves import Saves
    from engine.sound.voice import Voice
    from engine.state import State
    from engine.timing.pacers import PACINGS
    from engine.timing.tasks import Script, Task
    from engine.timing.timesteps import TIMESTEPS
    from engine.world.collision.movement import Bump
    from engine.world.collision.overlap import circle_overlaps, overlaps
    from engine.world.collision.rays import RayHit
    from engine.world.tilemap.layer import Layer
    from engine.world.tilemap.tilemap import TileMap
    from engine.world.world import World

# These names are imported when a game first asks for them, so a game that uses none of them starts faster.
_IMPORTED_LATER = {
    "Button": "engine.ui.widgets",
    "Choice": "engine.ui.widgets",
    "CommandLine": "engine.devtools.command_line",
    "Dialogue": "engine.ui.dialogue",
    "KeyBinding": "engine.ui.key_binding",
    "Menu": "engine.ui.menu",
    "SettingsState": "engine.ui.settings_state",
    "Slider": "engine.ui.widgets",
    "Slot": "engine.ui.slot",
    "TextField": "engine.ui.text_field",
    "Theme": "engine.ui.theme",
    "Toggle": "engine.ui.widgets",
    "Widget": "engine.ui.widgets",
}

if TYPE_CHECKING:  # Editors, mypy and PyInstaller read these lines, and Python skips them.
    from engine.devtools.command_line import CommandLine
    from engine.ui.dialogue import Dialogue
    from engine.ui.key_binding import KeyBinding
    from engine.ui.menu import Menu
    from engine.ui.settings_state import SettingsState
    from engine.ui.slot import Slot
    from engine.ui.text_field import TextField
    from engine.ui.theme import Theme
    from engine.ui.widgets import Button, Choice, Slider, Toggle, Widget
else:

    def __getattr__(name: str) -> object:
        """Python calls this for a name that the module does not have yet."""
        if name not in _IMPORTED_LATER:
            raise AttributeError(f"module 'engine' has no attribute {name!r}")
        globals()[name] = value = getattr(import_module(_IMPORTED_LATER[name]), name)
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *_IMPORTED_LATER})


__all__ = [
    "BUNDLED_ASSETS",
    "KOREAN",
    "PACINGS",
    "TIMESTEPS",
    "Assets",
    "Audio",
    "Bump",
    "Button",
    "Camera",
    "Canvas",
    "Choice",
    "Color",
    "CommandLine",
    "Dialogue",
    "Engine",
    "EngineError",
    "Event",
    "Fade",
    "FocusGained",
    "FocusLost",
    "Font",
    "GameObject",
    "Image",
    "Input",
    "KeyBinding",
    "KeyDown",
    "KeyUp",
    "Layer",
    "MapObject",
    "MatchError",
    "Menu",
    "MouseDown",
    "MouseMove",
    "MouseUp",
    "MouseWheel",
    "NoDisplayError",
    "Options",
    "PadAxis",
    "PadConnected",
    "PadDisconnected",
    "PadDown",
    "PadUp",
    "Particles",
    "PlayerLeft",
    "RayHit",
    "Recording",
    "Rect",
    "ReplayError",
    "SaveError",
    "Saves",
    "Script",
    "SettingsState",
    "Shader",
    "Sheet",
    "Slide",
    "Slider",
    "Slot",
    "Sound",
    "Sprite",
    "SpriteBatch",
    "State",
    "Task",
    "TextComposing",
    "TextField",
    "TextTyped",
    "Theme",
    "Tile",
    "TileMap",
    "Toggle",
    "Transition",
    "Vec2",
    "Voice",
    "Widget",
    "World",
    "circle_overlaps",
    "overlaps",
]
