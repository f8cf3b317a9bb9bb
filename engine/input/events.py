"""The events that a state gets in `handle_events`. They are plain values that cannot be changed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Event:
    """The base class of every event. `State.handle_events` gets the events of each tick in a list.

    Example:
        class Paint(State):
            def handle_events(self, events):
                for event in events:
                    if isinstance(event, MouseDown):
                        print(event.button, event.x, event.y)
                    elif event == KeyDown("escape"):
                        self.game.quit()
    """


@dataclass(frozen=True, slots=True)
class KeyDown(Event):
    """A key was pressed. The event is not repeated while the key is held."""

    key: str
    """The key's name, such as "a" or "space". It is the name of that position on a US keyboard."""


@dataclass(frozen=True, slots=True)
class KeyUp(Event):
    """A key was released."""

    key: str
    """The key's name, such as "a" or "space". It is the name of that position on a US keyboard."""


@dataclass(frozen=True, slots=True)
class MouseMove(Event):
    """The mouse pointer moved. Of several moves in a row within one tick, a state gets only the last."""

    x: float
    """The pointer's distance from the canvas's left edge, in canvas pixels."""
    y: float
    """The pointer's distance from the canvas's top edge, in canvas pixels."""


@dataclass(frozen=True, slots=True)
class MouseDown(Event):
    """A mouse button was pressed."""

    button: str
    """The button: "left", "middle", "right", "back" or "forward"."""
    x: float
    """The pointer's distance from the canvas's left edge, in canvas pixels."""
    y: float
    """The pointer's distance from the canvas's top edge, in canvas pixels."""


@dataclass(frozen=True, slots=True)
class MouseUp(Event):
    """A mouse button was released."""

    button: str
    """The button: "left", "middle", "right", "back" or "forward"."""
    x: float
    """The pointer's distance from the canvas's left edge, in canvas pixels."""
    y: float
    """The pointer's distance from the canvas's top edge, in canvas pixels."""


@dataclass(frozen=True, slots=True)
class MouseWheel(Event):
    """The mouse wheel was turned."""

    x: float
    """The steps that the wheel moved sideways. Positive is to the right."""
    y: float
    """The steps that the wheel turned. Positive is away from the player."""


@dataclass(frozen=True, slots=True)
class PadDown(Event):
    """A button of a gamepad was pressed."""

    player: int
    """The number of the pad's player, from 1 to 8."""
    button: str
    """The button's name, such as "a", "start" or "left_shoulder"."""


@dataclass(frozen=True, slots=True)
class PadUp(Event):
    """A button of a gamepad was released."""

    player: int
    """The number of the pad's player, from 1 to 8."""
    button: str
    """The button's name, such as "a", "start" or "left_shoulder"."""


@dataclass(frozen=True, slots=True)
class PadAxis(Event):
    """A stick or a trigger of a gamepad moved."""

    player: int
    """The number of the pad's player, from 1 to 8."""
    axis: str
    """The axis: "left_x", "left_y", "right_x", "right_y", "left_trigger" or "right_trigger"."""
    value: float
    """The new position: from -1 to 1 for a stick, and from 0 to 1 for a trigger. No dead zone has been applied."""


@dataclass(frozen=True, slots=True)
class PadConnected(Event):
    """A gamepad was plugged in. This is also sent for each pad that is there when the game starts."""

    player: int
    """The number of the pad's player, from 1 to 8."""


@dataclass(frozen=True, slots=True)
class PadDisconnected(Event):
    """A gamepad was unplugged."""

    player: int
    """The number of the pad's player, from 1 to 8."""


@dataclass(frozen=True, slots=True)
class TextTyped(Event):
    """The player typed some text. A state gets this only between `input.start_text` and `input.stop_text`."""

    text: str
    """The finished text, which is usually one character."""


@dataclass(frozen=True, slots=True)
class TextComposing(Event):
    """The input method (IME) changed its unfinished text, such as half a Hangul syllable."""

    text: str
    """All of the unfinished text. It replaces the text of the previous `TextComposing`."""


@dataclass(frozen=True, slots=True)
class FocusLost(Event):
    """The player switched to another window. All keys and mouse buttons are released."""


@dataclass(frozen=True, slots=True)
class FocusGained(Event):
    """The player came back to the game's window."""


@dataclass(frozen=True, slots=True)
class PlayerLeft(Event):
    """A player left the online match, or the connection was lost. All of that player's keys are released."""

    player: int
    """The number of the player who left."""


@dataclass(frozen=True, slots=True)
class FromPlayer(Event):
    """In a match, an event and the player from whose machine it came. A state gets only the event inside."""

    player: int
    event: Event


@dataclass(frozen=True, slots=True)
class Rebound(Event):
    """Inside a `FromPlayer`, the bindings that the player has chosen. It acts like `input.player(n).bind`."""

    actions: Mapping[str, Sequence[str]]


@dataclass(frozen=True, slots=True)
class WindowEvent(Event):
    """The base class of the events that the engine handles itself. No state gets them, and they are not recorded."""


# These have no fields, so they need no `dataclass` of their own, which takes time at the start.
class Quit(WindowEvent):
    pass


class Minimized(WindowEvent):
    pass


class Restored(WindowEvent):
    pass


class Resized(WindowEvent):
    pass


class GraphicsReset(WindowEvent):
    """The graphics device lost its textures, or what was drawn on them."""
