"""Says which player a key or button belongs to, when the players share one machine."""

from engine.input.controls import MAX_PLAYERS

EVERYONE = 0
"""Stands in place of a player's number for all players together."""
PLAYERS = range(1, MAX_PLAYERS + 1)

_LEFT_KEYS = frozenset(
    ("grave", "tab", "caps_lock", "left_shift", "left_ctrl", "left_super", "left_alt", "space", *"12345qwertasdfgzxcvb")
)
_SHARED_KEYS = frozenset(("escape", "pause", *(f"f{number}" for number in range(1, 13))))


def belongs_to(player: int, control: str) -> bool:
    """Player 1 has the left side of the keyboard and the mouse, and player 2 has the right side. Each has a pad."""
    device, _, part = control.partition(":")
    if device.startswith("pad"):
        return device in ("pad", f"pad{player}")
    if device != "key" or part in _LEFT_KEYS:
        return player == 1
    return player == 2 or (player == 1 and part in _SHARED_KEYS)


def on_pad(control: str, number: int | str = "") -> str:
    """Move a pad's control to the pad with this number, or to any pad. Other controls stay as they are."""
    return f"pad{number}:{control.partition(':')[2]}" if control.startswith("pad") else control


def own_name(player: int, name: str) -> str:
    """Return the name under which one player's action or key is tracked, such as "2:jump" or "2:key:a"."""
    return f"{player}:{name}" if player else name


def split_owner(name: str) -> tuple[int, str]:
    """Undo `own_name`."""
    owner, _, rest = name.partition(":")
    return (int(owner), rest) if rest and owner.isdecimal() else (EVERYONE, name)
