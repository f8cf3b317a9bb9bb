"""F3 shows what the loop is doing, F5 pauses, F6 runs one tick, and F12 saves a screenshot."""

from __future__ import annotations

import sys
import time
from collections import deque
from collections.abc import Callable
from datetime import datetime

from engine.core.errors import EngineError
from engine.core.folders import user_folder
from engine.core.geometry import Rect
from engine.graphics.batch import SpriteBatch
from engine.graphics.canvas import Canvas
from engine.input.events import Event, KeyDown
from engine.loop.plugin import Plugin
from engine.world.world import World

_KEYS = ("f3", "f5", "f6", "f12")
_CALLS = {
    "handle_events": "#b18cff",
    "update": "#6fe3d0",
    "draw": "#ffb454",
    "regulate_fps": "#3d3568",
    "update_screen": "#ff6b6b",
}
_LABELS = ("events", "update", "draw", "wait", "show")
_FRAMES, _BAR_WIDTH, _TARGET_HEIGHT, _LINE = 55, 3, 24, 14


class DebugKeys(Plugin):
    """Handles the four keys. The overlay is attached at the first press, so until then it takes no time."""

    def __init__(self) -> None:
        self._overlay: Overlay | None = None

    def take_event(self, event: Event) -> bool:
        if not (isinstance(event, KeyDown) and event.key in _KEYS):
            return False
        if self._overlay is None:
            self._overlay = Overlay()
            self._overlay.attach(self.game)
        playback = self.parts.playback
        match event.key:
            case "f3":
                self._overlay.show(not self._overlay.shown)
            case "f5":
                playback.halted = not playback.halted
            case "f6" if playback.halted:
                playback.step()
            case "f6":
                playback.halted = True
            case "f12":
                self._save_screenshot()
        return True

    def _save_screenshot(self) -> None:
        path = user_folder(self.parts.config.id) / "screenshots" / f"{datetime.now():%Y%m%d-%H%M%S-%f}.png"
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self.game.screenshot(path)
            print(f"Saved {path}", file=sys.stderr)
        except (OSError, EngineError) as error:
            print(f"No screenshot was saved: {error}", file=sys.stderr)


class Overlay(Plugin):
    """Draws the boxes of objects and solids, and a panel with counts and the time that each frame took."""

    draws = True

    def __init__(self) -> None:
        self.shown = False
        self._frames: deque[dict[str, float]] = deque(maxlen=_FRAMES)  # The milliseconds of each of the five calls.
        self._ticks = self._draw_calls = 0
        self._text: list[str] = []

    def before_update(self) -> None:
        self._ticks, self._draw_calls = self.parts.game_time.ticks, self.parts.graphics.backend.draw_calls
        if self.shown:
            self._frames.append({})

    def draw(self, canvas: Canvas) -> None:
        if self.shown:
            self._text = self._lines()  # This comes first, so that the overlay's own draw calls are not counted.
            self._draw_boxes(canvas)

    def draw_on_window(self, canvas: Canvas) -> None:
        if self.shown:
            self._draw_panel(canvas, self._text)
        if self.parts.playback.halted and not self.parts.replay.reader:
            canvas.text(
                "Paused: F5 resumes, F6 steps",
                canvas.width - 4,
                canvas.height - 2,
                12,
                "white",
                "bottomright",
                outline=1,
            )

    def show(self, shown: bool) -> None:
        """Show or hide the overlay. While it shows, the engine's five calls are wrapped in order to time them."""
        self.shown = shown
        self._frames.clear()
        for name in _CALLS:
            vars(self.game).pop(name, None)
            if shown:
                setattr(self.game, name, self._timed(name, getattr(self.game, name)))

    def _timed(self, name: str, call: Callable[[], None]) -> Callable[[], None]:
        def timed() -> None:
            start = time.perf_counter()
            call()
            if self._frames:
                self._frames[-1][name] = 1000 * (time.perf_counter() - start)

        return timed

    def _lines(self) -> list[str]:
        game, parts, stats = self.game, self.parts, self.game.stats
        rows = sum(len(batch) for batch in parts.game_time.interpolated if isinstance(batch, SpriteBatch))
        return [
            f"{stats.fps_mean:.1f} fps   CPU {stats.cpu_percent:.0f}%",
            f"ticks {parts.game_time.ticks - self._ticks}   late {stats.late_frames}",
            f"draw calls {parts.graphics.backend.draw_calls - self._draw_calls}",
            f"objects {len(game.states[-1].world)}   rows {rows:,}",
            " > ".join(type(state).__name__ for state in game.states),
        ]

    def _draw_boxes(self, canvas: Canvas) -> None:
        for state in self.parts.stack.visible():
            world = state.world
            canvas.alpha = self.parts.playback.alpha if state is self.parts.stack.top else 1.0
            with world.__engine__.posed(canvas) as poses:
                poses.pose_all()
                for camera in world.__engine__.cameras():
                    with canvas.through(camera):
                        _draw_boxes_in(canvas, world, camera.view)

    def _draw_panel(self, canvas: Canvas, lines: list[str]) -> None:
        floor = _LINE * len(lines) + 2 * _TARGET_HEIGHT
        canvas.rect(0, 0, max(236, canvas.measure(lines[-1], 12).x + 8), floor + 4, "#16142bd8")
        for row, line in enumerate(lines):
            canvas.text(line, 4, _LINE * row, 12)
        whole, pixels_per_ms = list(self._frames)[:-1], _TARGET_HEIGHT * self.game.fps / 1000
        for row, ((name, color), label) in enumerate(zip(_CALLS.items(), _LABELS, strict=True)):
            mean = sum(frame.get(name, 0) for frame in whole) / max(len(whole), 1)
            canvas.text(
                f"{label} {mean:.1f}", 232, _LINE * (row + 3.4), 12, "#9a93c7" if label == "wait" else color, "topright"
            )
        for column, frame in enumerate(whole):
            top = float(floor)
            for name in sorted(frame, key=lambda name: name == "regulate_fps"):  # The wait is drawn on top.
                height = min(frame[name] * pixels_per_ms, top - floor + 1.7 * _TARGET_HEIGHT)
                top -= height
                canvas.rect(4 + column * _BAR_WIDTH, top, _BAR_WIDTH - 1, height, _CALLS[name])
        canvas.rect(4, floor - _TARGET_HEIGHT, _FRAMES * _BAR_WIDTH, 1, "#ffffff80")


def _draw_boxes_in(canvas: Canvas, world: World, view: Rect) -> None:
    for solid in world.__engine__.solids.near(view.x, view.y, view.right, view.bottom):
        canvas.rect(solid.left, solid.top, solid.right - solid.left, solid.bottom - solid.top, "#ff6b6b70", 1)
    for obj in world.within(view):
        canvas.rect(obj.x, obj.y, obj.size[0], obj.size[1], "#6fe3d0", outline=1)
