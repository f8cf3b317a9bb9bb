"""What peers must have in common before a match, and what the host gives them to start with."""

import zlib
from dataclasses import dataclass
from typing import Any

from engine.core import checks
from engine.core.errors import EngineError
from engine.formats.save_file import slot_name
from engine.net.connection import FROM_HOST
from engine.net.messages import BadMessage, from_json, to_json
from engine.net.notice import Notice
from engine.replay.format import MAX_PEERS, MAX_SEED, MatchStart
from engine.replay.origin import printable

MAX_SAVES_BYTES = 32 << 20
_MOST_DIFFERENCES_SHOWN = 5


@dataclass(frozen=True)
class GameDescription:
    """Each entry is a name, such as "--level" or "hero.py", and its value as text."""

    settings: dict[str, str]
    """Peers must have the same entries here."""
    details: dict[str, str]
    """An entry here is compared only if both peers have it. A bundle has no source files, for example."""

    def to_bytes(self) -> bytes:
        return to_json([self.settings, self.details])

    @classmethod
    def from_bytes(cls, body: bytes) -> "GameDescription":
        match from_json(body):
            case [dict(settings), dict(details)] if all(
                type(v) is str for v in (*settings.values(), *details.values())
            ):
                return cls(settings, details)
        raise BadMessage("a description that is not valid")

    def differences(self, other: "GameDescription") -> list[Notice]:
        ours, theirs = self.settings | self.details, other.settings | other.details
        names = [*self.settings | other.settings, *(name for name in self.details if name in other.details)]
        return [
            Notice(
                "{name}: {here} here, {there} there",
                name=printable(name, 60),
                here=printable(ours.get(name, "-"), 40),
                there=printable(theirs.get(name, "-"), 40),
            )
            for name in names
            if ours.get(name) != theirs.get(name)
        ][:_MOST_DIFFERENCES_SHOWN]


@dataclass(frozen=True)
class Start:
    """All that a peer needs for the first tick."""

    players: int
    local_player: int
    seed: int
    saves: dict[str, bytes]
    """The contents of the host's save slots."""

    def to_bytes(self) -> bytes:
        sizes = {slot: len(content) for slot, content in self.saves.items()}
        return b"%b\n%b" % (to_json([self.players, self.local_player, self.seed, sizes]), _packed(self.saves))

    @classmethod
    def from_bytes(cls, body: bytes) -> "Start":
        first_line, _, packed = body.partition(b"\n")
        try:
            players, local_player, seed, sizes = from_json(first_line)
            checked = MatchStart.from_data([players, checks.whole("A guest's player", local_player, 2), seed, False])
            return cls(checked.players, checked.local_player, checked.seed, _unpacked(packed, sizes))
        except (EngineError, TypeError, ValueError, AttributeError, zlib.error) as error:
            raise BadMessage(f"a start that is not valid ({error!r})") from None


def can_be_sent(saves: dict[str, bytes]) -> bool:
    size = sum(map(len, saves.values()))
    return size <= MAX_SAVES_BYTES and len(Start(MAX_PEERS, 1, MAX_SEED, saves).to_bytes()) <= FROM_HOST.message_bytes


def _packed(saves: dict[str, bytes]) -> bytes:
    return zlib.compress(b"".join(saves.values()))


def _unpacked(packed: bytes, sizes: Any) -> dict[str, bytes]:
    joined, saves, at = zlib.decompressobj().decompress(packed, MAX_SAVES_BYTES), {}, 0
    for slot, size in sizes.items():
        end = at + checks.whole("The size of a save", size, 0, len(joined) - at)
        saves[slot_name(slot)], at = joined[at:end], end
    return saves
