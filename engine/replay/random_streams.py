"""Makes `random` and `numpy.random` repeat in a replay.

Each of those modules has one generator for the whole process. `draw` runs a different number of times in each run. If
it took numbers from that generator, `update` would get different numbers in each run too.

So a game has a `Stream`, which is its own state of both generators. That state is put into the generators while the
game's ticks run, and is taken out afterwards. `_PROCESS` remembers which stream the generators hold now.
"""

import json
import os
import random
import zlib
from array import array
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from engine.core import checks, numbering, portable_math
from engine.replay.generators import (
    NAMES,
    GeneratorState,
    States,
    memory_of_generators,
    read_states,
    states_from_data,
    when_numpy_random_is_imported,
    write_states,
)

PRELUDE_VARIABLE = "STEADYLOOP_PRELUDE"
"""This environment variable holds a `Prelude` as JSON, in a process that a tool started to record or to replay."""


@dataclass(frozen=True)
class Prelude:
    """The random numbers of the code that runs before there is an engine, such as the first lines of main.py."""

    states: States = field(default_factory=dict)
    """The generators as they were when the engine was imported."""
    entropy: int | None = None
    """The seed for any generator that this early code makes without a seed."""

    @classmethod
    def seeded(cls, seed: int) -> "Prelude":
        return cls(_seeded(f"prelude {seed}"), seed)

    @classmethod
    def from_data(cls, data: Any) -> "Prelude":
        entropy = data["entropy"]
        return cls(states_from_data(data["states"]), None if entropy is None else checks.whole("entropy", entropy))


class Stream:
    """Inside `with stream:`, the shared generators hold this stream's state."""

    def __init__(self, states: States, entropy_seed: str | None, *, system_math: bool = False) -> None:
        self.states = states
        """The generators' states. They are up to date only while the generators hold another stream."""
        self.entropy = None if entropy_seed is None else random.Random(entropy_seed)
        """When a generator is made or seeded without a seed, the seed comes from here and not from the system."""
        self.numbers = count()
        self.system_math = system_math
        self._interrupted: list[Stream] = []
        self._last_saved: dict[str, tuple[GeneratorState, bytes]] = {}

    @property
    def is_entered(self) -> bool:
        return bool(self._interrupted)

    def __enter__(self) -> None:
        self._interrupted.append(_PROCESS.current if _PROCESS.current.is_entered else _PROCESS.outside)
        _PROCESS.switch_to(self)

    def __exit__(self, *error: object) -> None:
        _PROCESS.switch_to(self._interrupted.pop())

    def restart(self, seed: int) -> None:
        """Begin again, as the stream of a new game with this seed does. The stream must be entered."""
        self.states, self.entropy, self.numbers = _seeded(f"{seed}"), random.Random(f"entropy {seed}"), count()
        write_states(self.states)
        numbering.count_with(self.numbers)

    def save_states(self) -> None:
        """Take the states out of the generators. This runs in every frame, so an unused generator is not read."""
        for name, memory in memory_of_generators().items():
            known = self.states.get(name)
            # Using up a spare number changes no word, so a state that has one is always read again.
            if known is None or known.spare_gauss is not None or self._last_saved.get(name) != (known, memory):
                self.states |= read_states([name])
                self._last_saved[name] = (self.states[name], memory)

    def checksum(self, crc: int) -> int:
        states = self.states | read_states() if _PROCESS.current is self else self.states
        for name in NAMES:
            crc = zlib.crc32(array("I", states[name].words), crc)
        return crc


@dataclass(frozen=True)
class RandomStart:
    """What a recording needs, besides its seed, in order to give the game the same random numbers."""

    states: States = field(default_factory=dict)
    """The generators' states when the game began. A generator that is missing here starts from the seed."""
    prelude: Prelude = Prelude()

    @classmethod
    def from_data(cls, data: Any) -> "RandomStart":
        return cls(states_from_data(data["states"]), Prelude.from_data(data["prelude"]))

    @classmethod
    def now(cls, has_seed: bool) -> "RandomStart":
        """Describe the generators as they are now, for a game that is starting.

        The engine's seed replaces a generator's state, unless the game has called `seed` on that generator itself.
        """
        _PROCESS.switch_to(_PROCESS.current if _PROCESS.current.is_entered else _PROCESS.outside)
        states, unseeded = read_states(), _PROCESS.unseeded
        used = {name: state for name, state in unseeded.items() if states.get(name) != state}
        if has_seed:
            states = {name: states[name] for name in used if name in states and not used[name].leads_to(states[name])}
        return cls(states, Prelude(used, _PROCESS.prelude.entropy))


class GameStreams:
    """The streams of one engine. `ticks` is active from the start, so the first state's `__init__` uses it too."""

    def __init__(self, start: RandomStart, seed: int, has_seed: bool, system_math: bool) -> None:
        self.ticks = Stream(_seeded(f"{seed}") | start.states, f"entropy {seed}", system_math=system_math)
        self.drawing = Stream(_seeded(f"drawing {seed}"), f"drawing {seed}") if has_seed else _PROCESS.outside
        """The stream for `draw`. A game with a seed has its own, so that a test's screenshots repeat too."""
        self._borrowed = [] if has_seed else list(start.states)
        _PROCESS.begin_game()
        if not _PROCESS.current.is_entered:
            _PROCESS.switch_to(self.ticks)

    def close(self) -> None:
        if _PROCESS.current is self.ticks and not self.ticks.is_entered:
            _PROCESS.switch_to(_PROCESS.outside)
        if _PROCESS.current is _PROCESS.outside:
            # The generators continue from where the game stopped. Otherwise the next game would get the same numbers.
            returned = {name: self.ticks.states[name] for name in self._borrowed}
            write_states(returned)
            _PROCESS.unseeded |= returned
            _PROCESS.restart_numbering()


def _seeded(seed: str) -> States:
    return {name: GeneratorState.seeded(f"{name} {seed}") for name in NAMES}


class _Process:
    def __init__(self) -> None:
        given = os.environ.pop(PRELUDE_VARIABLE, None)  # The game's own child processes must not take it.
        self.was_prepared = given is not None
        self.prelude = Prelude.from_data(json.loads(given)) if given else Prelude()
        entropy = self.prelude.entropy
        self.outside = self.current = Stream(dict(self.prelude.states), None if entropy is None else f"{entropy}")
        """The stream of all code that is not a game's tick."""
        write_states(self.prelude.states)
        self.unseeded = read_states()
        """The generators before the game's code could seed them."""
        self._replace_python_entropy()

    def switch_to(self, stream: Stream) -> None:
        if stream is not self.current:
            self.current.save_states()
            self.current = stream
            write_states(stream.states)
            numbering.count_with(stream.numbers)
            portable_math.use_system_library(stream.system_math)

    def begin_game(self) -> None:
        self.outside.entropy = None  # The prelude is over.
        self.restart_numbering()

    def restart_numbering(self) -> None:
        """Number new objects from 0 again.

        A test makes its state before the engine, and needs the same numbers each time.
        """
        self.outside.numbers = count()
        numbering.count_with(self.current.numbers)

    def add_numpy_random(self, numpy_random: Any) -> None:
        self.outside.states = read_states() | self.outside.states
        self.unseeded["numpy.random"] = self.outside.states["numpy.random"]
        write_states({"numpy.random": self.current.states["numpy.random"]})
        system_bits = numpy_random.bit_generator.randbits

        def randbits(bits: int) -> Any:
            return self.current.entropy.getrandbits(bits) if self.current.entropy else system_bits(bits)

        numpy_random.bit_generator.randbits = randbits  # `default_rng()` and `seed()` ask this function.

    def _replace_python_entropy(self) -> None:
        """Make `random.Random()` and `random.seed()` take their seed from the stream.

        The system's seeds never repeat.
        """
        seed_generator = random.Random.seed

        def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            entropy = self.current.entropy
            seed_generator(generator, entropy.getrandbits(128) if a is None and entropy else a, version)

        seed.__doc__ = seed_generator.__doc__
        random.Random.seed = seed  # type: ignore[method-assign, assignment]
        random.seed = random.seed.__self__.seed  # type: ignore[attr-defined]


_PROCESS = _Process()
when_numpy_random_is_imported(_PROCESS.add_numpy_random)


def process_was_prepared() -> bool:
    """Whether a tool started this process, with a hash seed and a prelude of its choice."""
    return _PROCESS.was_prepared
