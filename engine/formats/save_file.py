"""Turns a save slot into JSON text and back, and checks what a game puts into a slot."""

import json
import math
import re
import unicodedata
from reprlib import repr as brief
from typing import Any, NamedTuple

from engine.core.errors import SaveError

FORMAT = 1
MAX_SAVE_BYTES = 16 << 20
MAX_DEPTH = 100
_SLOT = re.compile(r"\w([\w .-]{0,58}\w)?")
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?")


class Damaged(Exception):
    """A slot's file cannot be understood. The exception's argument is the cause."""


class Save(NamedTuple):
    content: bytes
    format: int
    version: int
    """The game's own number for the layout of the data."""
    data: Any


def slot_name(slot: Any) -> str:
    """Return a slot's name as it is stored. It is in lower case, because Windows and macOS ignore letter case."""
    name = unicodedata.normalize("NFC", slot).lower() if isinstance(slot, str) else ""
    if not _SLOT.fullmatch(name) or _RESERVED_ON_WINDOWS.fullmatch(name):
        raise SaveError(
            f'{brief(slot)} cannot name a save slot. Use up to 60 letters, digits, spaces, "-", "_" or ".", '
            'as in "slot 1", and not a name that Windows reserves.'
        )
    return name


def encode_save(data: Any, version: int) -> bytes:
    _check(data, "data", 0, [MAX_SAVE_BYTES // 2])
    try:
        text = json.dumps({"steadyloop_save": FORMAT, "version": version, "data": data}, ensure_ascii=False)
        encoded = text.encode() + b"\n"
    except ValueError as error:
        raise SaveError(f"The data cannot be saved: {error}.") from None
    if len(encoded) > MAX_SAVE_BYTES:
        raise _too_large()
    return encoded


def decode_save(encoded: bytes) -> Save:
    try:
        match json.loads(encoded):
            case {"steadyloop_save": int(form)} if form > FORMAT:
                return Save(encoded, form, 0, None)
            case {"steadyloop_save": 1, "version": int(version), "data": data}:
                return Save(encoded, FORMAT, version, data)
    except (ValueError, RecursionError) as error:
        raise Damaged(f"it is not valid JSON: {error}") from None
    raise Damaged("it is not a steadyloop save")


def _check(value: Any, place: str, depth: int, room: list[int]) -> None:
    """Accept only data that comes back from JSON unchanged.

    `room` counts down the size that is left, because a list that is used in many places is written out many times.
    """
    kind = type(value)
    if kind is dict or kind is list:
        room[0] -= len(value)
        if room[0] < 0:
            raise _too_large()
        if depth >= MAX_DEPTH:
            raise SaveError(f"The data nests over {MAX_DEPTH} levels deep, or holds itself. Flatten it.")
        for key, item in value.items() if kind is dict else enumerate(value):
            if kind is dict and type(key) is not str:
                raise SaveError(f"{place} has the key {key!r}, which JSON would turn into text. Use str keys.")
            if type(item) not in (str, int, bool) and not (type(item) is float and math.isfinite(item)):
                _check(item, f"{place}[{key!r}]", depth + 1, room)
    elif not (value is None or kind in (str, int, bool) or (kind is float and math.isfinite(value))):
        raise SaveError(
            f"{place} is {brief(value)}, which would not come back from JSON as it is. "
            "Use dict, list, str, int, finite float, bool and None."
        )


def _too_large() -> SaveError:
    return SaveError(f"The data is over {MAX_SAVE_BYTES >> 20} MB, the limit for a slot. Spread it over several.")
