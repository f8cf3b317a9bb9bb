"""Describes the system on which a recording was made. When a replay fails, its error says what is different here."""

import os
import sys
from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.core import checks
from engine.core.version import VERSION

MAX_HASH_SEED = 2**32 - 1
_SYSTEMS = {"win32": "Windows", "darwin": "macOS", "linux": "Linux"}


@dataclass(frozen=True)
class Origin:
    versions: dict[str, str]
    """The system, and the versions of Python, numpy and steadyloop."""
    hash_seed: int | None
    """The value of PYTHONHASHSEED, which decides the order of a set of strings. It is None if that was not set."""

    @classmethod
    def here(cls) -> "Origin":
        # The `platform` module is not used, because it is slow on Windows.
        processor = os.environ.get("PROCESSOR_ARCHITECTURE", "") if sys.platform == "win32" else os.uname().machine
        versions = {
            "system": f"{_SYSTEMS.get(sys.platform, sys.platform)} {processor}",
            "Python": sys.version.split()[0],
            "numpy": np.__version__,
            "steadyloop": VERSION,
        }
        chosen = "" if sys.flags.ignore_environment else os.environ.get("PYTHONHASHSEED", "")
        chosen = chosen if sys.flags.hash_randomization else "0"  # A bundle has the seed 0 built in.
        return cls(versions, int(chosen) if chosen.isdecimal() and int(chosen) <= MAX_HASH_SEED else None)

    @classmethod
    def from_data(cls, data: Any) -> "Origin":
        versions = {printable(name, 40): printable(version, 40) for name, version in data["versions"].items()}
        seed = data["hash_seed"]
        return cls(versions, None if seed is None else checks.whole("hash_seed", seed, 0, MAX_HASH_SEED))

    def differences(self) -> str:
        """Return sentences that say how this process differs from the one that recorded, or "" if it does not."""
        here = Origin.here()
        names = [name for name, version in here.versions.items() if self.versions.get(name, version) != version]
        text = f" It was recorded with {self.describe(names)}, but this is {here.describe(names)}." if names else ""
        if self.hash_seed is None:
            text += " If the game loops over a set of strings, record it with --record, which fixes their order."
        elif self.hash_seed != here.hash_seed:
            text += f" If the game loops over a set of strings, use --replay or set PYTHONHASHSEED={self.hash_seed}."
        return text

    def describe(self, names: list[str]) -> str:
        return " and ".join(f"{name} {self.versions[name]}".removeprefix("system ") for name in names)


FIRST_RELEASE = Origin({"steadyloop": "0.1.0"}, None)
"""What is known about a recording in format 1."""


def printable(text: object, limit: int) -> str:
    """Return text from a file without the characters that are unsafe to show in a terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in str(text)[:limit])
