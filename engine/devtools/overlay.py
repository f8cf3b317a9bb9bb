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
from engine.devtools.tool_canvas import BACKGROUND, LINE, MARGIN, ToolCanvas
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
_FRAMES, _BAR_WIDTH, _TARGET_HEIGHT, _GRAPH_HEIGHT = 76, 3, 20, 34
_PAUSED = "Paused: F5 resumes, F6 steps"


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
        self._counts: list[str] = []
        self._width = 0.0

    def before_update(self) -> None:
        self._ticks = self.parts.game_time.ticks
        if self.shown:
            self._frames.append({})

    def draw(self, canvas: Canvas) -> None:
        if self.shown:
            self._counts = self._count()  # This comes first, so that the overlay's own draw calls are not counted.
            if not (self.parts.playback.ticks_behind or self.parts.online.lobby):  # Those pictures show no world.
                self._draw_boxes(canvas)

    def draw_on_window(self, canvas: Canvas) -> None:
        tools = ToolCanvas(canvas, self.parts.platform.screen)
        if self.shown:
            self._draw_panel(tools)
        if self.parts.playback.halted and not self.parts.replay.reader:
            left, top = tools.width - tools.text_width(_PAUSED) - 2 * MARGIN, tools.height - LINE - 2
            tools.rect(left, top, tools.width - left, LINE + 2, BACKGROUND)
            tools.text(_PAUSED, left + MARGIN, top)

    def show(self, shown: bool) -> None:
        """Show or hide the overlay. While it shows, the engine's five calls are wrapped in order to time them."""
        self.shown = self.parts.window.has_overlay = shown
        self._width = _FRAMES * _BAR_WIDTH + 2 * MARGIN
        self._frames.clear()
        for name in _CALLS:
            vars(self.game).pop(name, None)
            if shown:
                setattr(self.game, name, self._timed(name, getattr(self.game, name)))

    def _timed(self, name: str, call: Callable[[], None]) -> Callable[[], None]:
        def timed() -> None:
            if name == "draw":  # A replay also draws between its ticks, and that is not the game's own cost.
                self._draw_calls = self.parts.graphics.backend.draw_calls
            start = time.perf_counter()
            call()
            if self._frames:
                self._frames[-1][name] = 1000 * (time.perf_counter() - start)

        return timed

    def _count(self) -> list[str]:
        parts, stats, peer = self.parts, self.game.stats, self.parts.online.peer
        speed = f"{stats.fps_mean:.1f} fps   CPU {stats.cpu_percent:.0f}%"
        if parts.playback.ticks_behind:
            return [speed, "This is a kept picture.", f"The game is at tick {parts.game_time.ticks:,}."]
        rows = sum(len(batch) for batch in parts.game_time.interpolated if isinstance(batch, SpriteBatch))
        lines = [
            speed,
            f"ticks {parts.game_time.ticks - self._ticks}   late {stats.late_frames:,}",
            f"draw calls {parts.graphics.backend.draw_calls - self._draw_calls:,}",
            f"objects {len(parts.stack.states[-1].world):,}   rows {rows:,}",
        ]
        if peer:
            lines.append(f"input delay {peer.lockstep.delay}   waited {parts.online.waited_frames:,}")
        return lines

    def _state_names(self) -> str:
        stack, online = self.parts.stack, self.parts.online
        names = [type(state).__name__ for state in stack.states]
        if online.match and stack.in_play:
            names[-len(stack.in_play)] = f"match: {names[-len(stack.in_play)]}"
        return " > ".join([*names, "waiting for players"] if online.lobby else names)

    def _draw_boxes(self, canvas: Canvas) -> None:
        for state in self.parts.stack.visible():
            world = state.world
            canvas.alpha = self.parts.playback.alpha if state is self.parts.stack.top else 1.0
            with world.__engine__.posed(canvas) as poses:
                poses.pose_all()
                cameras = world.__engine__.cameras()
                for camera in (each for each in cameras if each.__engine__.is_in_use(cameras)):
                    with canvas.through(camera):
                        _draw_boxes_in(canvas, world, camera.view)

    def _draw_panel(self, tools: ToolCanvas) -> None:
        whole = list(self._frames)[:-1]
        means = [sum(frame.get(name, 0) for frame in whole) / max(len(whole), 1) for name in _CALLS]
        times = [f"{label} {mean:.1f}" for label, mean in zip(_LABELS, means, strict=True)]
        # The panel only grows, so that it does not shake when a number gains and loses a digit.
        needed = max(map(tools.text_width, self._counts)) + max(map(tools.text_width, times)) + 4 * MARGIN
        self._width = max(self._width, needed)
        states = tools.end_that_fits(self._state_names(), tools.width - 2 * MARGIN)
        floor = LINE * (len(times) + 1) + _GRAPH_HEIGHT + 2
        tools.rect(0, 0, max(self._width, tools.text_width(states) + 2 * MARGIN), floor + 2, BACKGROUND)
        for row, line in enumerate(self._counts):
            tools.text(line, MARGIN, LINE * row)
        for row, (line, (name, color)) in enumerate(zip(times, _CALLS.items(), strict=True)):
            x = self._width - MARGIN - tools.text_width(line)
            tools.text(line, x, LINE * row, "#9a93c7" if name == "regulate_fps" else color)
        tools.text(states, MARGIN, LINE * len(times))
        self._draw_graph(tools, whole, floor)

    def _draw_graph(self, tools: ToolCanvas, frames: list[dict[str, float]], floor: float) -> None:
        pixels_per_ms = _TARGET_HEIGHT * self.game.fps / 1000
        for column, frame in enumerate(frames):
            top = floor
            for name in sorted(frame, key=lambda name: name == "regulate_fps"):  # The wait is drawn on top.
                height = min(frame[name] * pixels_per_ms, top - floor + _GRAPH_HEIGHT)
                top -= height
                tools.rect(MARGIN + column * _BAR_WIDTH, top, _BAR_WIDTH - 1, height, _CALLS[name])
        tools.rect(MARGIN, floor - _TARGET_HEIGHT, _FRAMES * _BAR_WIDTH, 1, "#ffffff80")


def _draw_boxes_in(canvas: Canvas, world: World, view: Rect) -> None:
    for solid in world.__engine__.solids.near(view.x, view.y, view.right, view.bottom):
        canvas.rect(solid.left, solid.top, solid.right - solid.left, solid.bottom - solid.top, "#ff6b6b70", 1)
    for obj in world.within(view):
        canvas.rect(obj.x, obj.y, obj.size[0], obj.size[1], "#6fe3d0", outline=1)
