"""What input needs to know about an online match, in which all of a machine's devices are one player's."""

from engine.core.geometry import Vec2
from engine.input import events as ev


class Peer:
    """One player's mouse and pads. To the game, all of those pads are one pad, which has the player's number."""

    def __init__(self, player: int) -> None:
        self.player = player
        self.mouse = Vec2()
        self.pads: set[int] = set()
        """The pads that are plugged in, by the numbers that they have on the player's own machine."""
        self._buttons: dict[tuple[int, str], float] = {}
        self._axes: dict[tuple[int, str], float] = {}

    def translate(self, event: ev.Event) -> list[ev.Event]:
        """Return what the game should get for an event from this player's machine."""
        match event:
            case ev.PadDown(pad, button) | ev.PadUp(pad, button):
                self._buttons[pad, button] = isinstance(event, ev.PadDown)
                return [self._button_event(button)]
            case ev.PadAxis(pad, axis, value):
                self._axes[pad, axis] = value
                return [self._axis_event(axis)]
            case ev.PadConnected(pad):
                is_first = not self.pads
                self.pads.add(pad)
                return [ev.PadConnected(self.player)] if is_first else []
            case ev.PadDisconnected(pad):
                self.pads.discard(pad)
                released = [*map(self._button_event, _forget(self._buttons, pad))]
                released += map(self._axis_event, _forget(self._axes, pad))
                return released if self.pads else [ev.PadDisconnected(self.player)]
        return [event]

    def _button_event(self, button: str) -> ev.Event:
        return (ev.PadDown if _furthest(self._buttons, button) else ev.PadUp)(self.player, button)

    def _axis_event(self, axis: str) -> ev.Event:
        return ev.PadAxis(self.player, axis, _furthest(self._axes, axis))


class Match:
    def __init__(self, count: int, local_player: int | None) -> None:
        self.peers = {player: Peer(player) for player in range(1, count + 1)}
        """The players who are still in the match."""
        self.local_player = local_player
        """The player at this machine. Nothing that `update` can see may depend on it."""


def _furthest(values: dict[tuple[int, str], float], part: str) -> float:
    """The pad that is pushed furthest counts, so a pad that lies on the desk does not disturb the one in use."""
    return max((value for (_, other), value in values.items() if other == part), key=abs, default=0.0)


def _forget(values: dict[tuple[int, str], float], pad: int) -> list[str]:
    """Remove one pad's values, and return the buttons or axes that it was pushing."""
    return [part for owner, part in list(values) if owner == pad and values.pop((owner, part))]
