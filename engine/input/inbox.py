"""Events that wait for the next tick."""

from engine.input import events as ev

_PRESSES = (ev.KeyDown, ev.MouseDown, ev.PadDown, ev.MouseWheel, ev.TextTyped)


class Inbox:
    """Keeps events until the next tick. A frame may have no tick, so an event can wait for several frames."""

    def __init__(self) -> None:
        self.focused = True
        """It is true until the window loses focus. So a window that never had focus does not pause the game."""
        self._events: list[ev.Event] = []

    def add(self, event: ev.Event, paused: bool) -> None:
        if isinstance(event, ev.FocusLost | ev.FocusGained | ev.MouseDown):
            self.focused = not isinstance(event, ev.FocusLost)
        if paused and isinstance(event, _PRESSES):
            return  # The click that ends the pause must not also act in the game.
        if paused and isinstance(event, ev.PadAxis | ev.MouseMove):
            self._events = [old for old in self._events if not _supersedes(event, old)]
        # A mouse can report a thousand times a second, but a tick needs only its last position.
        elif self._events and isinstance(event, ev.MouseMove) and _supersedes(event, self._events[-1]):
            self._events.pop()
        self._events.append(event)

    def take(self) -> list[ev.Event]:
        events, self._events = self._events, []
        return events


def _supersedes(new: ev.Event, old: ev.Event) -> bool:
    if isinstance(new, ev.PadAxis) and isinstance(old, ev.PadAxis):
        return (new.player, new.axis) == (old.player, old.axis)
    return isinstance(new, ev.MouseMove) and isinstance(old, ev.MouseMove)
