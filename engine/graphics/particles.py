"""Short-lived sprites that look after themselves."""

from collections.abc import Sequence
from random import Random
from reprlib import repr as brief
from typing import Any

import numpy as np

from engine.core import checks, portable_math
from engine.core.arrays import Array
from engine.core.color import Color, ColorLike
from engine.core.errors import EngineError
from engine.graphics.batch import SpriteBatch
from engine.graphics.columns import MAX_ROWS
from engine.graphics.image import Image
from engine.graphics.sheet import Sheet
from engine.timing.game_time import SLACK

Range = float | tuple[float, float]
_STAGES = 256  # The tables of colour and size divide a particle's life into this many stages.
_FIXED_SETTINGS = ("speed", "direction", "gravity", "colors", "sizes")


class Particles(SpriteBatch):
    """A batch whose rows are born in bursts or streams, and vanish by themselves.

    Example:
        ```python
        class Fountain(State):
            def enter(self):
                self.water = Particles(self.assets.blank(3, 3, "white"), direction=(250, 290), gravity=(0, 90))

            def update(self, dt):
                self.water.stream(100, 320, 400)
                self.water.update(dt)

            def draw(self, canvas):
                canvas.batch(self.water)
        ```
    """

    age: Array
    """How many seconds each particle has lived."""
    lifetime: Array
    """The age in seconds at which each particle vanishes."""
    spin: Array
    """How fast each particle turns, in degrees per second."""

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
        """Describe the particles. The next four arguments after `frames` are each a number or a (low, high) range.

        Args:
            frames: The picture of a particle. Several frames are spread evenly over its life.
            lifetime: How many seconds a particle lives.
            speed: How fast it starts, in pixels per second.
            direction: Where it flies, in degrees clockwise from the right.
            spin: How fast it turns, in degrees per second.
            gravity: How its velocity changes, as (x, y) in pixels per second for each second.
            colors: The tints that it goes through from birth to death. By default it fades out.
            sizes: The scales that it goes through from birth to death.
            blend: How the particles mix with what is under them, as for `canvas.image`.
        """
        super().__init__(frames, anchor="center", blend=blend)
        ranges = [
            _range("lifetime", lifetime, low=1e-3),
            *(_range(name, value) for name, value in (("speed", speed), ("direction", direction), ("spin", spin))),
        ]
        self.__lowest, self.__spread, self.__spins = np.array(ranges)[:, :1], np.diff(ranges), any(ranges[3])
        self.__gravity = np.complex64(complex(*checks.numbers("gravity", gravity)))
        self.__colors = np.rint(_over_life("colors", colors, Color.of)).astype(np.uint8)
        self.__sizes = _over_life("sizes", sizes, lambda size: [checks.number("A size", size, 0)])[:, 0]
        self.__random = Random(next(self.__engine__.registry.effect_seeds))  # Importing numpy's takes half a frame.
        self.__owed: dict[int, float] = {}  # The part of a particle that each stream of a tick has left over.
        self.__streams: list[tuple[float, float, float]] = []
        for name in ("age", "lifetime", "spin"):
            self.add_column(name)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in _FIXED_SETTINGS and type(self) is Particles and name not in self.__engine__.defaults:
            raise EngineError(
                f"Assigning {name} would not change the particles. Give it when you make them: "
                f"Particles(..., {name}={brief(value)}). To aim a burst, change velocity[-count:] after it."
            )
        super().__setattr__(name, value)

    def burst(self, count: int, x: float, y: float) -> None:
        """Add particles at once.

        Args:
            count: How many.
            x: Where they start, in pixels from the left.
            y: Where they start, in pixels from the top.
        """
        count = checks.whole("count", count, 0, MAX_ROWS)
        position = checks.numbers("The position", (x, y))
        shares = np.frombuffer(self.__random.randbytes(16 * count), "<u4").reshape(4, count) / 2**32
        lifetime, speed, direction, spin = self.__lowest + shares * self.__spread
        values = {"position": np.array(position), "lifetime": lifetime, "color": self.__colors[0]}
        values["velocity"] = (speed * portable_math.directions(np.radians(direction))).T
        if self.__spins:
            values["spin"] = spin
        if (self.__sizes != 1).any():
            values["scale"] = self.__sizes[0]
        self.__engine__.append(count, values)

    def stream(self, rate: float, x: float, y: float) -> None:
        """Add particles steadily during this tick. Call it in every tick in which the stream should flow.

        For several streams, such as one for each car, call it once for each of them.

        Args:
            rate: How many particles a second.
            x: Where they start, in pixels from the left.
            y: Where they start, in pixels from the top.
        """
        self.__streams.append((checks.number("rate", rate, 0, MAX_ROWS), x, y))

    def update(self, dt: float) -> None:
        """Move the particles on, and remove those that are too old. Call this once in each tick.

        Args:
            dt: The tick's length in seconds.
        """
        dt = checks.number("dt", dt)
        if len(self):
            self.age += dt
            self.remove(self.age >= self.lifetime - SLACK)
            self.__advance(np.float32(dt))
        streams = self.__streams[:]
        self.__streams.clear()
        for number, (rate, x, y) in enumerate(streams):
            owed = self.__owed.get(number, 0.0) + rate * dt
            count = int(owed + SLACK)
            self.__owed[number] = owed - count
            if count:
                self.burst(count, x, y)

    def __advance(self, dt: np.float32) -> None:
        if self.__gravity:
            self.velocity.view(np.complex64)[:] += self.__gravity * dt
        self.position += self.velocity * dt
        if (spin := self.__engine__.used("spin")) is not None:
            self.angle += spin * dt
        stage = (self.age / self.lifetime * _STAGES).astype(np.intp)
        self.__colors.take(stage, axis=0, out=self.color, mode="clip")
        if (scale := self.__engine__.used("scale")) is not None:
            scale[:] = self.__sizes.take(stage, mode="clip")
        if len(self.__engine__.sheet) > 1:
            self.frame[:] = stage * len(self.__engine__.sheet) // _STAGES


def _range(name: str, value: Any, low: float = -np.inf) -> tuple[float, ...]:
    ends = checks.numbers(name, value) if hasattr(value, "__len__") else (value, value)
    return tuple(sorted(checks.number(name, end, low) for end in ends))


def _over_life(name: str, stops: Any, read: Any) -> Any:
    if not isinstance(stops, list | tuple) or not stops:
        raise EngineError(f"{name} must be a list, from birth to death, not {brief(stops)}.")
    values = np.array([read(stop) for stop in stops], float)
    stages, marks = np.linspace(0, 1, _STAGES), np.linspace(0, 1, len(values))
    return np.stack([np.interp(stages, marks, channel) for channel in values.T], axis=1)
