"""Play a game from a test: the real loop, with a fake clock and no window."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Self

from engine.core import checks
from engine.core.arrays import Pixels
from engine.core.errors import EngineError
from engine.formats.files import FileName
from engine.formats.save_file import encode_save, slot_name
from engine.formats.save_store import MemoryStore
from engine.game import Engine
from engine.input import events as ev
from engine.input.controls import PAD_BUTTONS, checked_event
from engine.replay.format import Recording
from engine.state import State
from engine.timing.clock import MILLISECOND_NS, SECOND_NS, FakeClock
from engine.tools.pictures import picture_mismatch

__all__ = ["FakeClock", "Harness"]

_DIRECTIONS = {"left": ("x", -1), "right": ("x", 1), "up": ("y", -1), "down": ("y", 1)}
_FOREVER = float("inf")


class Harness:
    """Takes the options of `Engine`. The seed is 0 unless given. `saves` fills slots before the game starts.

    With `draw=False` it draws only for screenshots, which makes long tests several times quicker.
    """

    def __init__(
        self,
        state: State,
        *,
        replay: FileName | Recording | None = None,
        saves: Mapping[str, Any] | None = None,
        saves_version: int = 1,
        draw: bool = True,
        **engine_options: Any,
    ) -> None:
        options = {"title": "Harness", "headless": True, "seed": 0, "clock": FakeClock(), **engine_options}
        if saves is not None:
            store = options["save_dir"] = MemoryStore()
            for slot, data in saves.items():
                store.write(slot_name(slot), encode_save(data, saves_version))
        self.clock: FakeClock = options["clock"]
        self.game = Engine(replay=replay, **options)
        self._runtime = self.game._runtime
        self._draws = draw
        self._mouse: tuple[float, float] = (0, 0)
        try:
            self.game.push_state(state)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self.game.close()

    @property
    def state(self) -> Any:
        """The top state, or None once the game has ended."""
        return self.game.state

    @property
    def recording(self) -> Recording:
        """Everything played so far, for `Harness(..., replay=)` or to `save`."""
        if not self._runtime.closed:
            self._runtime.commit_recording()
        return self._runtime.ticker.recorder.recording()

    # Time. Each of these stops early if the game ends.

    def run(self, ticks: int | None = None, *, frames: int | None = None, seconds: float | None = None) -> None:
        """Run exactly this many ticks, or frames, or seconds of the fake clock."""
        if [ticks, frames, seconds].count(None) != 2:
            raise EngineError("Harness.run takes one of ticks=, frames= and seconds=.")
        game = self.game
        if ticks is not None:
            last_tick = game.ticks + checks.whole("ticks", ticks, 0)
            while game.running and game.ticks < last_tick:
                self._require_unpaused()
                self._frame(last_tick - game.ticks)
        elif frames is not None:
            last_frame = game.frames + checks.whole("frames", frames, 0)
            while game.running and game.frames < last_frame:
                self._frame(_FOREVER)
        else:
            end_ns = self.clock.now_ns() + round(checks.number("seconds", seconds, 0) * SECOND_NS)
            while game.running and self.clock.now_ns() < end_ns - 1000:
                self._frame(_FOREVER)

    def run_until(self, condition: Callable[[], object], max_ticks: int = 10_000) -> int:
        """Tick until `condition()` is true, and return how many ticks that took. Fails if it never is."""
        first = self.game.ticks
        while not condition():
            if not self.game.running:
                raise _Failure(f"The game ended at tick {self.game.ticks}, before the condition came true.")
            if self.game.ticks - first >= max_ticks:
                raise _Failure(f"The condition was still false after {max_ticks:,} ticks.")
            self.run(ticks=1)
        return self.game.ticks - first

    def run_to_end(self, max_ticks: int = 100_000) -> None:
        """Run until the replay is over or, with no replay, the game quits. Only the last frame is drawn."""
        game = self.game
        last_tick = _FOREVER if self._runtime.ticker.playback else game.ticks + max_ticks
        while game.running:
            if game.ticks >= last_tick:
                raise _Failure(f"The game had not ended after {max_ticks:,} ticks.")
            self._require_unpaused()
            self._frame(_FOREVER, draw=False)

    def stall(self, seconds: float) -> None:
        """Let time pass with no frame, as when the window is dragged."""
        self.clock.work_ns(round(checks.number("seconds", seconds, 0) * SECOND_NS))

    # Input. A name is a key, a button such as "mouse:left" or "pad2:a", or an action (its first control).

    def press(self, name: str) -> None:
        self._send(name, True)

    def release(self, name: str) -> None:
        self._send(name, False)

    def tap(self, name: str) -> None:
        """Press, release, and run one tick."""
        self.press(name)
        self.release(name)
        self.run(ticks=1)

    def move_mouse(self, x: float, y: float) -> None:
        self._post(ev.MouseMove(x, y))
        self._mouse = (x, y)

    def click(self, x: float, y: float, button: str = "left") -> None:
        """Move there, and tap the button."""
        self.move_mouse(x, y)
        self.tap(f"mouse:{button}")

    def tilt(self, x: float, y: float, stick: str = "left", player: int = 1) -> None:
        """Hold a stick at x, y, each from -1 to 1."""
        self._post(ev.PadAxis(player, f"{stick}_x", x))
        self._post(ev.PadAxis(player, f"{stick}_y", y))

    def plug(self, player: int = 1) -> None:
        self._post(ev.PadConnected(player))

    def unplug(self, player: int = 1) -> None:
        self._post(ev.PadDisconnected(player))

    def type(self, text: str) -> None:
        self._post(ev.TextTyped(text))

    def compose(self, text: str) -> None:
        """Show `text` as an input method's unfinished composition."""
        self._post(ev.TextComposing(text))

    def focus(self, focused: bool) -> None:
        self._post(ev.FocusGained() if focused else ev.FocusLost())

    # Pictures.

    def screenshot(self, path: FileName | None = None) -> Pixels:
        return self.game.screenshot(path)

    def assert_screenshot(self, path: FileName, *, tolerance: int = 0, max_pixels: int = 0) -> None:
        """Fail if over `max_pixels` pixels differ from the stored PNG by over `tolerance` in any channel."""
        if problem := picture_mismatch(self.screenshot(), Path(path), tolerance, max_pixels):
            raise _Failure(problem)

    def _frame(self, most_ticks: float, draw: bool = True) -> None:
        """A frame with ticks to spare stops half-way, and the next call finishes it."""
        game = self.game
        game.handle_events()
        for tool in self._runtime.tools:
            tool.before_update()
        self._runtime.driver.run(most_ticks)
        if self._runtime.driver.ticks_owed and not game.paused:
            return
        if (draw and self._draws) or not game.running:
            game.draw()
        else:
            self._runtime.graphics.tidy()
        if game.pacing in ("off", "naive") or (game.pacing == "lecture" and game.fps > 1000):
            self.clock.work_ns(MILLISECOND_NS)  # these never wait, so nothing else would move the clock
        game.regulate_fps()
        game.update_screen()

    def _require_unpaused(self) -> None:
        if self.game.paused or self._runtime.driver.halted:
            raise EngineError("No tick can run: the game lost focus and is paused. Use focus(True) or run(frames=).")

    def _send(self, name: str, down: bool) -> None:
        device, _, part = self._control(name).partition(":")
        player = int(device[3:] or 1) if device.startswith("pad") else 0
        event: ev.Event
        if device == "key":
            event = ev.KeyDown(part) if down else ev.KeyUp(part)
        elif device == "mouse":
            x, y = self._mouse
            event = ev.MouseDown(part, x, y) if down else ev.MouseUp(part, x, y)
        elif device == "wheel":
            if not down:
                return
            axis, sign = _DIRECTIONS[part]
            event = ev.MouseWheel(sign, 0) if axis == "x" else ev.MouseWheel(0, -sign)
        elif part in PAD_BUTTONS:
            event = ev.PadDown(player, part) if down else ev.PadUp(player, part)
        elif part.endswith("trigger"):
            event = ev.PadAxis(player, part, down * 1.0)
        else:
            stick, _, direction = part.split("_")
            axis, sign = _DIRECTIONS[direction]
            event = ev.PadAxis(player, f"{stick}_{axis}", sign * down)
        self._post(event)

    def _post(self, event: ev.Event) -> None:
        """Unlike `game.post`, this stands for the player, so it reaches the debug keys too."""
        self._runtime.require_open("take events")
        self._runtime.receive(checked_event(event))

    def _control(self, name: str) -> str:
        bindings = self._runtime.devices.bindings
        resolved = bindings.resolve(name)
        bound = bindings.controls.get(resolved, (resolved,))
        if not bound:
            raise EngineError(f"The action {name!r} has no key or button bound to it.")
        return bound[0]


class _Failure(EngineError, AssertionError):
    """Test runners report it as a failed assertion."""
