"""Short-lived sprites that look after themselves."""

from collections.abc import Sequence
from random import Random
from reprlib import repr as brief
from typing import Any

import numpy as np

from engine.core import checks, portable_math
from engine.core.color import Color, ColorLike
from engine.core.errors import EngineError
from engine.graphics.batch import SpriteBatch
from engine.graphics.columns import MAX_ROWS
from engine.graphics.image import Image
from engine.graphics.sheet import Sheet
from engine.timing.game_time import SLACK

Range = float | tuple[float, float]
_STAGES = 256  # of a particle's life, in the tables of colour and size


class Particles(SpriteBatch):
    """A batch whose rows are born in bursts or streams. Call `update(dt)` each tick; draw with `canvas.batch`.

    `lifetime`, `speed`, `direction` and `spin` are a number, or a (low, high) range to pick from.
    `colors`, `sizes` and the frames of a sheet are spread evenly over each particle's life.
    """

    def __init__(
        self,
        frames: Image | Sheet | Sequence[Image],
        *,
        lifetime: Range = 1.0,
        speed: Range = (20, 80),
        direction: Range = (0, 360),
        spin: Range = 0,
        gravity: Sequence[float] = (0, 0),
        colors: Sequence[ColorLike] = ("white", (255, 255, 255, 0)),
        sizes: Sequence[float] = (1,),
        blend: str = "normal",
    ) -> None:
        super().__init__(frames, anchor="center", blend=blend)
        ranges = [
            _range("lifetime", lifetime, low=1e-3),
            *(_range(name, value) for name, value in (("speed", speed), ("direction", direction), ("spin", spin))),
        ]
        self._lowest, self._spread, self._spins = np.array(ranges)[:, :1], np.diff(ranges), any(ranges[3])
        self._gravity = np.complex64(complex(*checks.numbers("gravity", gravity)))
        self._colors = np.rint(_over_life("colors", colors, Color.of)).astype(np.uint8)
        self._sizes = _over_life("sizes", sizes, lambda size: [checks.number("A size", size, 0)])[:, 0]
        self._random = Random(next(self._registry.effect_seeds))  # importing numpy's takes half a frame
        self._owed = 0.0
        self._streams: list[tuple[float, float, float]] = []
        for name in ("age", "lifetime", "spin"):
            self.add_column(name)

    def burst(self, count: int, x: float, y: float) -> None:
        count = checks.whole("count", count, 0, MAX_ROWS)
        position = checks.numbers("The position", (x, y))
        shares = np.frombuffer(self._random.randbytes(16 * count), "<u4").reshape(4, count) / 2**32
        lifetime, speed, direction, spin = self._lowest + shares * self._spread
        values = {"position": np.array(position), "lifetime": lifetime, "color": self._colors[0]}
        values["velocity"] = (speed * portable_math.directions(np.radians(direction))).T
        if self._spins:
            values["spin"] = spin
        if (self._sizes != 1).any():
            values["scale"] = self._sizes[0]
        self._columns.append(count, values)

    def stream(self, rate: float, x: float, y: float) -> None:
        """Emit `rate` particles a second during this tick. Call it in every tick that the stream should flow."""
        self._streams.append((checks.number("rate", rate, 0, MAX_ROWS), x, y))

    def update(self, dt: float) -> None:
        if len(self):
            self.age += dt
            self.remove(self.age >= self.lifetime - SLACK)
            self._advance(np.float32(dt))
        while self._streams:
            rate, x, y = self._streams.pop(0)
            self._owed += rate * dt
            if count := int(self._owed + SLACK):
                self._owed -= count
                self.burst(count, x, y)

    def _advance(self, dt: np.float32) -> None:
        if self._gravity:
            self.velocity.view(np.complex64)[:] += self._gravity * dt
        self.position += self.velocity * dt
        if (spin := self._columns.used("spin")) is not None:
            self.angle += spin * dt
        stage = (self.age / self.lifetime * _STAGES).astype(np.intp)
        self._colors.take(stage, axis=0, out=self.color, mode="clip")
        if (scale := self._columns.used("scale")) is not None:
            scale[:] = self._sizes.take(stage, mode="clip")
        if len(self._sheet) > 1:
            self.frame[:] = stage * len(self._sheet) // _STAGES


def _range(name: str, value: Any, low: float = -np.inf) -> tuple[float, ...]:
    ends = checks.numbers(name, value) if hasattr(value, "__len__") else (value, value)
    return tuple(sorted(checks.number(name, end, low) for end in ends))


def _over_life(name: str, stops: Any, read: Any) -> Any:
    if not isinstance(stops, list | tuple) or not stops:
        raise EngineError(f"{name} must be a list, from birth to death, not {brief(stops)}.")
    values = np.array([read(stop) for stop in stops], float)
    stages, marks = np.linspace(0, 1, _STAGES), np.linspace(0, 1, len(values))
    return np.stack([np.interp(stages, marks, channel) for channel in values.T], axis=1)
