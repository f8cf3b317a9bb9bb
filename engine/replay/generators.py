"""Reads and sets the two generators that a whole process shares: those of `random` and of `numpy.random`.

Both are the same algorithm, the Mersenne Twister, so one kind of state describes either.
"""

import _random
import random
import sys
from collections.abc import Callable, Collection, Sequence
from ctypes import string_at
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType
from typing import Any, NamedTuple

from engine.core import checks

NAMES = ("random", "numpy.random")
_WORDS = 624
_BYTES_SEARCHED = 1 << 20
# The generator behind `random` lives as long as the process. Its words follow the header that every object has.
_PYTHON_WORDS_ADDRESS = id(random.seed.__self__) + object.__basicsize__  # type: ignore[attr-defined]
_PYTHON_WORDS_BYTES = _random.Random.__basicsize__ - object.__basicsize__


class GeneratorState(NamedTuple):
    """The whole state of one generator."""

    words: tuple[int, ...]
    """The generator's 624 numbers of 32 bits, followed by how many of them have been used."""
    spare_gauss: float | None
    """Normally distributed numbers are made in pairs, and this is the one that is left over."""

    @classmethod
    def seeded(cls, seed: str) -> "GeneratorState":
        return cls(*random.Random(seed).getstate()[1:])

    @classmethod
    def from_data(cls, data: Any) -> "GeneratorState":
        """Read a state from a file's data, and check it. With a wrong position, numpy would read outside its memory."""
        (*words, used), spare_gauss = data
        checks.whole("The length of a generator's state", len(words), _WORDS, _WORDS)
        checks.whole("The sum of a generator's words", sum(words[1:]), 1)  # All zeros would give only zeros.
        words = [checks.whole("A generator's word", word, 0, 2**32 - 1) for word in words]
        used = checks.whole("A generator's position", used, 0, _WORDS)
        return cls((*words, used), None if spare_gauss is None else checks.number("A spare number", spare_gauss))

    def leads_to(self, later: "GeneratorState") -> bool:
        """Whether `later` is further along the same sequence. If it is not, somebody has called `seed`."""
        return self == later or later.next_bytes(16) in self.next_bytes(_BYTES_SEARCHED)

    def next_bytes(self, count: int) -> bytes:
        generator = random.Random(0)
        generator.setstate((3, *self))
        return generator.randbytes(count)


States = dict[str, GeneratorState]
"""The generators' states, by the name of the module. `numpy.random` is missing until it has been imported."""


def states_from_data(data: Any) -> States:
    return {checks.choice("A generator", name, NAMES): GeneratorState.from_data(state) for name, state in data.items()}


def read_states(names: Collection[str] = NAMES) -> States:
    states = {"random": GeneratorState(*random.getstate()[1:])} if "random" in names else {}
    if "numpy.random" in names and (numpy_random := _numpy_random()):
        stored = numpy_random.get_state(legacy=False)
        words = (*stored["state"]["key"].tolist(), stored["state"]["pos"])
        states["numpy.random"] = GeneratorState(words, stored["gauss"] if stored["has_gauss"] else None)
    return states


def write_states(states: States) -> None:
    if "random" in states:
        random.setstate((3, *states["random"]))
    if "numpy.random" in states and (numpy_random := _numpy_random()):
        words, spare = states["numpy.random"]
        numpy_random.set_state(
            {
                "bit_generator": "MT19937",
                "state": {"key": words, "pos": words[_WORDS]},
                "has_gauss": spare is not None,
                "gauss": spare or 0.0,
            }
        )


def memory_of_generators() -> dict[str, bytes]:
    """The bytes that hold each generator's words and position.

    Comparing them shows whether a generator has been used, many times faster than reading its state would.
    """
    memory = {"random": string_at(_PYTHON_WORDS_ADDRESS, _PYTHON_WORDS_BYTES)}
    if numpy_random := _numpy_random():
        memory["numpy.random"] = string_at(numpy_random.get_bit_generator().ctypes.state_address, 4 * (_WORDS + 1))
    return memory


def _numpy_random() -> Any:
    """Return `numpy.random`, or None if it is not imported or the game has replaced its algorithm."""
    module = sys.modules.get("numpy.random")
    is_usable = module and isinstance(module.get_bit_generator(), module.MT19937)
    return module if is_usable else None


def when_numpy_random_is_imported(callback: Callable[[ModuleType], None]) -> None:
    """Call `callback` as soon as `numpy.random` has been imported.

    numpy imports it on first use, which may be in the middle of a tick. The engine does not import it earlier, because
    that takes time and most games never need it.
    """
    if "numpy.random" in sys.modules:
        callback(sys.modules["numpy.random"])
    else:
        sys.meta_path.insert(0, _ImportWatcher(callback))


class _ImportWatcher:
    """Python asks this object about every import. It loads `numpy.random` as usual, and then calls the callback."""

    def __init__(self, callback: Callable[[ModuleType], None]) -> None:
        self._callback = callback
        self._loader: Any = None

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name != "numpy.random":
            return None
        sys.meta_path.remove(self)
        spec: Any = find_spec(name)
        self._loader, spec.loader = spec.loader, self
        return spec  # type: ignore[no-any-return]

    def create_module(self, spec: ModuleSpec) -> None:
        """Returning None asks Python for an ordinary module."""

    def exec_module(self, module: Any) -> None:
        module.__loader__ = module.__spec__.loader = self._loader
        self._loader.exec_module(module)
        self._callback(module)
