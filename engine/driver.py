"""Decides how many ticks a frame runs: those that are due, unless the game is paused, stepped or seeking."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.core import checks
from engine.input import events as ev

if TYPE_CHECKING:
    from engine.runtime import Runtime

_SEEKING_TICKS = 200  # between two looks at the window's events


class Driver:
    def __init__(self, runtime: Runtime) -> None:
        settings = runtime.settings
        self.ticks_owed = 0
        self.halted = False
        """Stopped by a tool. Only `steps` ticks then run."""
        self.steps = 0
        self.speed: float = 1
        self.ends_with_replay = True
        self.ended_by_game = False
        self._runtime = runtime
        self._unwatched = settings.headless and settings.replay is not None and not settings.under_test
        self._seek_to = 0

    @property
    def rushing(self) -> bool:
        """Whether frames neither draw, nor sound, nor wait."""
        return self._unwatched or self._runtime.timeline.ticks < self._seek_to

    @property
    def paused(self) -> bool:
        """Whether the game has lost focus and waits for a click."""
        ticker, states = self._runtime.ticker, self._runtime.stack.states
        return not (ticker.inbox.focused or ticker.playback) and bool(states) and states[-1].pause_on_focus_loss

    def run(self, most: float = float("inf")) -> None:
        """Ticks beyond `most` stay owed, and the next call runs them before it looks at the clock."""
        runtime = self._runtime
        self._stop_if_over()
        if not self.ticks_owed:
            self.ticks_owed = self._ticks_due()
        elif self.paused:
            return
        if self.ticks_owed:
            with runtime.streams.ticks:
                while self.ticks_owed and most > 0 and runtime.running:
                    self.ticks_owed, most, runtime.drawn = self.ticks_owed - 1, most - 1, False
                    runtime.call_game("update", self._tick)
        if runtime.running:
            runtime.platform.events.set_text_area(runtime.stack.states[-1].input._text_area)
        else:
            self.ticks_owed = 0

    def freeze(self, seconds: float) -> None:
        if not self.rushing:
            self._runtime.tempo.freeze(seconds)
            self.ticks_owed = 0

    def seek(self, tick: int) -> None:
        """Rush through the replay up to this tick."""
        playback = self._runtime.ticker.playback
        self._seek_to = min(tick, playback.recording.ticks) if playback else 0
        self.set_muting()

    def set_muting(self) -> None:
        self._runtime.audio._set_muted(self.rushing or self._runtime.settings.silent)

    def take_over(self) -> None:
        """Leave the replay here and listen to the player, with all that the recording held down let go."""
        runtime = self._runtime
        runtime.ticker.playback, self._seek_to, self._unwatched = None, 0, False
        self.halted, self.speed = False, 1
        unplugged = [ev.PadDisconnected(player) for player in sorted(runtime.devices.players)]
        plugged = map(ev.PadConnected, runtime.platform.pads.players)
        for event in (ev.FocusLost(), ev.FocusGained(), *unplugged, *plugged, *runtime.ticker.inbox.take()):
            runtime.ticker.inbox.add(event, paused=False)

    def _ticks_due(self) -> int:
        runtime, tempo = self._runtime, self._runtime.tempo
        paused, rushing, playback = self.paused, self.rushing, runtime.ticker.playback
        self.set_muting()
        runtime.audio._set_paused(paused or self.halted)
        if rushing:
            tempo.hold()
            if self._unwatched:  # With --frames, a frame has to stand for one tick.
                return 1 if runtime.measurement.counts_frames else _SEEKING_TICKS
            return min(self._seek_to - runtime.timeline.ticks, _SEEKING_TICKS)
        if paused or self.halted or (playback and playback.finished):
            tempo.hold()
            steps, self.steps = self.steps, 0
            runtime.presenter.advance(steps * tempo.dt)
            return 0 if paused or (playback and playback.finished) else steps

        speed = runtime.stack.states[-1].time_scale if runtime.stack.states else 1
        if speed != 1:
            speed = checks.number("time_scale", speed, 0.01, 100)
        due = tempo.ticks_due(playback.dt if playback else None, speed * self.speed)
        runtime.audio._advance(tempo.frame_seconds)
        runtime.presenter.advance(tempo.frame_seconds)
        return due

    def _tick(self) -> None:
        runtime, playback = self._runtime, self._runtime.ticker.playback
        runtime.ticker.run(runtime.tempo.dt)
        runtime.apply_stack_changes()
        runtime.ticker.check()
        self.ended_by_game = not runtime.running
        if playback and playback.checked and self.ended_by_game and not playback.finished:
            raise playback.diverged("the game ended, but the recording goes on")
        self._stop_if_over()

    def _stop_if_over(self) -> None:
        runtime, playback = self._runtime, self._runtime.ticker.playback
        if playback and playback.finished:
            self.ticks_owed = 0
            runtime.running &= not self.ends_with_replay
        if not runtime.stack.states:
            runtime.running = False
