"""One tick, from its input to its checksum. The same input always gives the same tick."""

import json
import zlib
from array import array
from random import Random
from typing import Any

from engine.core import checks
from engine.core.errors import EngineError, warn
from engine.input.devices import Devices
from engine.input.inbox import Inbox
from engine.replay.format import VERSION
from engine.replay.playback import Playback
from engine.replay.random_streams import Stream
from engine.replay.recorder import CHECK_EVERY_TICKS, Recorder
from engine.stack import StateStack
from engine.timing.timeline import Timeline


class Ticker:
    def __init__(
        self,
        stack: StateStack,
        timeline: Timeline,
        devices: Devices,
        rng: Random,
        stream: Stream,
        recorder: Recorder,
        playback: Playback | None,
        is_recording_wanted: bool,
    ) -> None:
        self.inbox = Inbox()
        self.recorder = recorder
        self.playback = playback
        self._stack = stack
        self._timeline = timeline
        self._devices = devices
        self._rng = rng
        self._stream = stream
        self._is_recording_wanted = is_recording_wanted
        self._has_warned = False

    def run(self, dt: float) -> None:
        """The top state's tick. Stack changes come after it, and then `check`."""
        events = self.inbox.take()
        if self.playback:
            events, dt = self.playback.next_tick()
        self.recorder.add_tick(events, dt)

        state, timeline = self._stack.states[-1], self._timeline
        world, camera = state.world, state.camera
        events = state.input._begin_tick(self._devices.apply(events), dt)
        world._scheduler.now += dt
        speed = 1 if state.time_scale == 1 else checks.number("time_scale", state.time_scale, 0.01, 100)
        state.audio._voices.begin_tick(dt / speed)
        world._remember()
        camera._remember()
        if timeline.interpolated:
            for batch in list(timeline.interpolated):
                batch._remember()

        state.handle_events(events)
        world._start_new()
        state.update(dt)
        world._update(dt)
        timeline.ticks += 1
        timeline.seconds += dt
        camera._update(dt)
        world._remove_destroyed()

    def check(self) -> None:
        """Compare the game with the replay that it follows, and now and then save its own."""
        if self.playback and self.playback.checked and self.playback.expected_checksum is not None:
            self.playback.verify(self._checksum(self.playback.recording._version))
        if self._timeline.ticks % CHECK_EVERY_TICKS == 0:
            self.commit()

    def commit(self) -> None:
        """Make the recording playable up to this tick, with a checksum of the game as it is now."""
        checksum = None
        try:
            checksum = self._checksum(VERSION)
        except Exception as error:
            if self._is_recording_wanted:
                raise
            if not self._has_warned:  # The recording that is kept in case of a crash must not cause one.
                self._has_warned = True
                warn(f"A replay of this game could not be checked: {error!r}")
        self.recorder.commit(checksum)

    def _checksum(self, format_version: int) -> int:
        crc = zlib.crc32(array("I", self._rng.getstate()[1]))
        for state in self._stack.states:
            crc = zlib.crc32(state.world._motion_bytes() + _encoded(state.fingerprint()), crc)
        return self._stream.checksum(crc) if format_version > 1 else crc


def _encoded(fingerprint: Any) -> bytes:
    try:
        return json.dumps(fingerprint, default=_array_checksum).encode()
    except (TypeError, ValueError, AttributeError) as error:
        raise EngineError(
            f"fingerprint() must return numbers, strings, numpy arrays, or lists and dicts of them ({error})."
        ) from None


def _array_checksum(value: Any) -> int:
    return zlib.crc32(value.tobytes())
