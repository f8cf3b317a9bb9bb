"""Plays a game from a test. It runs the real loop, with a fake clock and no window."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Self

from engine.core import checks
from engine.core.arrays import Pixels
from engine.core.errors import EngineError
from engine.devtools.harness_input import HarnessInput
from engine.devtools.pictures import picture_mismatch
from engine.formats.files import FileName
from engine.formats.save_file import encode_save, slot_name
from engine.formats.save_store import MemoryStore
from engine.game import Engine
from engine.loop.match_request import MatchRequest
from engine.net.address import DEFAULT_PORT
from engine.net.simulated import Network
from engine.replay.format import MAX_PEERS, MIN_PEERS
from engine.replay.recording import Recording
from engine.state import State
from engine.timing.clock import MILLISECOND_NS, SECOND_NS, FakeClock

__all__ = ["FakeClock", "Harness", "Network"]

_FOREVER = float("inf")
_PATIENCE_NS = 60 * SECOND_NS
_KEEP_ALIVE_NS = 20 * MILLISECOND_NS


class Harness(HarnessInput):
    """Runs a game for a test. The test gives the input, and decides how much time passes.

    The game runs in the real loop, but with no window and no sound. Its clock is a `FakeClock`, so nothing waits.

    Example:
        class Counter(State):
            presses = 0

            def update(self, dt):
                self.presses += self.input.pressed("space")

        with Harness(Counter()) as harness:
            harness.tap("space")
            harness.run(seconds=1)
            assert harness.state.presses == 1
    """

    def __init__(
        self,
        state: State | None,
        *,
        replay: FileName | Recording | None = None,
        saves: Mapping[str, Any] | None = None,
        saves_version: int = 1,
        draw: bool = True,
        network: Network | None = None,
        **engine_options: Any,
    ) -> None:
        """Open an engine and enter the first state. No tick runs until you ask for one.

        Args:
            state: The first state, such as `Play()`. With None, the stack is empty at first.
            replay: A recording, or its file, to play in place of the test's input.
            saves: The data that is in the save slots when the game starts, such as `{"best": 100}`.
            saves_version: The version of the data in `saves`.
            draw: If false, the game is drawn only for screenshots. That makes a long test several times faster.
            network: The simulated network on which `game.host` and `game.join` work. By default the game has a network
                to itself, so a test never opens a real socket.
            **engine_options: Any arguments of `Engine`, such as `size` and `actions`. The seed is 0 by default.

        Raises:
            EngineError: An argument is wrong.
        """
        options: dict[str, Any] = {
            "title": "Harness",
            "headless": True,
            "seed": 0,
            "clock": FakeClock(),
            "testing": True,
        }
        options |= engine_options
        if saves is not None:
            store = options["save_dir"] = MemoryStore()
            for slot, data in saves.items():
                store.write(slot_name(slot), encode_save(data, saves_version))
        self.clock: FakeClock = options["clock"]
        """The `FakeClock` that the game runs on."""
        self.game = Engine(replay=replay, **options)
        """The `Engine` that runs the game."""
        self._parts = self.game.__engine__
        self._draws = draw
        record = (network or Network()).__engine__
        self._parts.online.sockets = self._machine = record.add_machine(self.clock, self._frame_beside_others)
        record.closers.callback(self.close)
        try:
            if state is not None:
                self.game.push_state(state)
        except BaseException:
            self.close()
            raise

    @classmethod
    def match(
        cls, first_state: Callable[[], State], network: Network, players: int = 2, **options: Any
    ) -> list[Harness]:
        """Open one game for each player, as --host and --join do, and run them until their match has begun.

        Args:
            first_state: The class of the first state, such as `Duel`, with no brackets. Each game makes its own.
            network: The simulated network between the games. It closes them at the end of its `with` block.
            players: The number of players, from 2 to 4.
            **options: Any other arguments of `Harness`. Every game gets them.

        Returns:
            A `Harness` for each player, in order. The first one is the host. When you run one, the others run too.

        Raises:
            EngineError: An argument is wrong, or the match does not begin.
        """
        peers: list[Harness] = []
        for player in range(1, checks.whole("players", players, MIN_PEERS, MAX_PEERS) + 1):
            peers.append(peer := cls(None, network=network, **options))
            address, wanted = (DEFAULT_PORT, players) if player == 1 else (f"host:{DEFAULT_PORT}", None)
            peer.game.__engine__.online.ask(
                MatchRequest.checked(first_state, address, "test", wanted, is_whole_game=True)
            )
            peer.run(frames=1)
        onlines = [peer.game.__engine__.online for peer in peers]
        cls._wait_until(peers[0], lambda: all(online.match for online in onlines), _FOREVER)
        return sorted(peers, key=lambda peer: peer.game.local_player or 0)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the engine. The end of a `with` block does this for you."""
        self.game.close()

    @property
    def state(self) -> Any:
        """The top state, or None once the game has ended."""
        return self.game.state

    @property
    def recording(self) -> Recording:
        """A recording of all that has been played so far. Give it to another `Harness` as `replay=`, or `save` it."""
        if not self._parts.lifecycle.closed:
            self._parts.replay.commit()
        return self._parts.replay.recorder.recording()

    # Letting time pass. Each of these methods stops early if the game ends.

    def run(self, ticks: int | None = None, *, frames: int | None = None, seconds: float | None = None) -> None:
        """Run the game for some time, or until it ends. Give exactly one of the three arguments.

        Args:
            ticks: How many ticks to run.
            frames: How many frames to run.
            seconds: How many seconds of the fake clock to run.

        Raises:
            EngineError: There is not exactly one argument, or you asked for ticks while the game is paused.
        """
        if [ticks, frames, seconds].count(None) != 2:
            raise EngineError("Harness.run takes one of ticks=, frames= and seconds=.")
        game = self.game
        if ticks is not None:
            last_tick = self._ticks + checks.whole("ticks", ticks, 0)
            while game.running and self._ticks < last_tick:
                self._advance(last_tick - self._ticks)
        elif frames is not None:
            last_frame = game.frames + checks.whole("frames", frames, 0)
            while game.running and game.frames < last_frame:
                self._frame(_FOREVER)
        else:
            end_ns = self.clock.now_ns() + round(checks.number("seconds", seconds, 0) * SECOND_NS)
            while game.running and self.clock.now_ns() < end_ns - 1000:
                self._frame(_FOREVER)

    def run_until(self, condition: Callable[[], object], max_ticks: int = 10_000) -> int:
        """Run one tick at a time until a condition is true.

        Args:
            condition: A function with no arguments, such as `lambda: hero.on_floor`. It is called before each tick.
            max_ticks: The most ticks to run.

        Returns:
            The number of ticks that were run.

        Raises:
            AssertionError: The game ended, or `max_ticks` ticks ran, before the condition was true.
        """
        if not callable(condition):
            raise EngineError(
                f"run_until needs a function, but got a {type(condition).__name__}, which cannot change. "
                "Put `lambda:` before the condition, as in run_until(lambda: hero.on_floor)."
            )
        first = self._ticks
        while not condition():
            if not self.game.running:
                raise _Failure(f"The game ended at tick {self.game.ticks}, before the condition came true.")
            if self._ticks - first >= max_ticks:
                raise _Failure(f"The condition was still false after {max_ticks:,} ticks.")
            self.run(ticks=1)
        return self._ticks - first

    def run_to_end(self, max_ticks: int = 100_000) -> None:
        """Run until the replay is over or the game quits. Only the last frame is drawn.

        Args:
            max_ticks: The most ticks to run. A replay has no such limit.

        Raises:
            AssertionError: The game had not ended after `max_ticks` ticks.
        """
        game = self.game
        last_tick = _FOREVER if self._parts.replay.reader else self._ticks + max_ticks
        while game.running:
            if self._ticks >= last_tick:
                raise _Failure(f"The game had not ended after {max_ticks:,} ticks.")
            self._advance(_FOREVER, draw=False)

    def stall(self, seconds: float) -> None:
        """Let time pass with no frame. This happens in a real game while the player drags the window.

        Args:
            seconds: How much time passes.
        """
        left_ns = round(checks.number("seconds", seconds, 0) * SECOND_NS)
        while left_ns:
            step_ns = min(left_ns, _KEEP_ALIVE_NS) if self._parts.online.is_active() else left_ns
            left_ns -= step_ns
            self.clock.work_ns(step_ns)
            self._machine.network.catch_up(self._machine)
            self._parts.online.keep_alive()

    # Pictures.

    def screenshot(self, path: FileName | None = None) -> Pixels:
        """Return the canvas as a uint8 array of height x width x 4 (red, green, blue and alpha).

        Args:
            path: If this is given, the picture is also saved there as a PNG.
        """
        return self.game.screenshot(path)

    def assert_screenshot(self, path: FileName, *, tolerance: int = 0, max_pixels: int = 0) -> None:
        """Check that the canvas looks like a stored picture.

        On a failure, the screenshot is saved beside the picture as `NAME.actual.png`. If the sizes match,
        `NAME.diff.png` marks the wrong pixels. To accept the new picture, rename it to `NAME.png`.

        Args:
            path: The stored PNG file.
            tolerance: How much a pixel's red, green or blue may differ, from 0 to 255.
            max_pixels: How many pixels may differ by more than `tolerance`.

        Raises:
            AssertionError: The pictures differ, or the file does not exist yet.
        """
        if problem := picture_mismatch(self.screenshot(), Path(path), tolerance, max_pixels):
            raise _Failure(problem)

    @property
    def _ticks(self) -> int:
        """All ticks so far. `game.ticks` counts from 0 again in a match."""
        return self._parts.game_time.ticks

    def _advance(self, most_ticks: float, draw: bool = True) -> None:
        """Run frames until a tick has run, or the game has ended."""
        before = self._ticks
        self._wait_until(lambda: self._ticks > before or not self.game.running, most_ticks, draw)

    def _wait_until(self, condition: Callable[[], object], most_ticks: float, draw: bool = True) -> None:
        online, began_ns = self._parts.online, self.clock.now_ns()
        while not condition():
            if self.game.paused or self._parts.playback.halted:
                raise EngineError(
                    "No tick can run: the game lost focus and is paused. Use focus(True) or run(frames=)."
                )
            if online.is_active() and self.clock.now_ns() - began_ns > _PATIENCE_NS:
                shown = (
                    " ".join(map(str, online.lobby.lines())) if online.lobby else "Another player's game has stopped."
                )
                raise EngineError(f"No tick can run: the game has waited a minute for other players. {shown}")
            self._frame(most_ticks, draw)

    def _frame_beside_others(self) -> None:
        """Another game on the network has run ahead, and this one follows."""
        if self.game.running:
            self._frame(_FOREVER)
        else:
            self.clock.sleep_ns(_KEEP_ALIVE_NS)
            self._parts.online.keep_alive()

    def _frame(self, most_ticks: float, draw: bool = True) -> None:
        """Run one frame. If it has more than `most_ticks` ticks, it stops there, and the next call finishes it."""
        game, playback = self.game, self._parts.playback
        self._machine.network.catch_up(self._machine)
        game.handle_events()
        playback.tick_limit = self._ticks + most_ticks
        try:
            game.update()
        finally:
            playback.tick_limit = _FOREVER
        if playback.owes_ticks and not game.paused:
            return
        if (draw and self._draws) or not game.running:
            game.draw()
        else:
            self._parts.graphics.tidy()
        if game.pacing in ("off", "naive") or (game.pacing == "lecture" and game.fps > 1000):
            self.clock.work_ns(MILLISECOND_NS)  # These pacings never wait, so nothing else would move the clock.
        game.regulate_fps()
        game.update_screen()


class _Failure(EngineError, AssertionError):
    """This is an `AssertionError` too, so test runners report it as a failed assertion."""
