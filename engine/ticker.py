"""One tick, from its input to its checksum. The same input always gives the same tick."""

import json
import zlib
from array import array
from random import Random
from typing import Any

from engine.core import checks
from engine.core.errors import EngineError
from engine.input.devices import Devices
from engine.input.inbox import Inbox
from engine.input.replay import CHECK_EVERY_TICKS, Playback, Recorder
from engine.stack import StateStack
from engine.timing.timeline import Timeline


class Ticker:
    def __init__(
        self,
        stack: StateStack,
        timeline: Timeline,
        devices: Devices,
        rng: Random,
        recorder: Recorder,
        playback: Playback | None,
    ) -> None:
        self.inbox = Inbox()
        self.recorder = recorder
        self.playback = playback
        self._stack = stack
        self._timeline = timeline
        self._devices = devices
        self._rng = rng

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
            self.playback.verify(self.checksum())
        if self._timeline.ticks % CHECK_EVERY_TICKS == 0:
            self.recorder.commit(self.checksum())

    def checksum(self) -> int:
        crc = zlib.crc32(array("I", self._rng.getstate()[1]))
        for state in self._stack.states:
            crc = zlib.crc32(state.world._motion_bytes() + _encoded(state.fingerprint()), crc)
        return crc


def _encoded(fingerprint: Any) -> bytes:
    try:
        return json.dumps(fingerprint, default=_array_checksum).encode()
    except (TypeError, ValueError, AttributeError) as error:
        raise EngineError(
            f"fingerprint() must return numbers, strings, numpy arrays, or lists and dicts of them ({error})."
        ) from None


def _array_checksum(value: Any) -> int:
    return zlib.crc32(value.tobytes())
