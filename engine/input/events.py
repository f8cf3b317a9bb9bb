"""Events as plain values. Keys are physical positions; the mouse is in canvas pixels."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Event:
    """Base of every event."""


@dataclass(frozen=True, slots=True)
class KeyDown(Event):
    key: str


@dataclass(frozen=True, slots=True)
class KeyUp(Event):
    key: str


@dataclass(frozen=True, slots=True)
class MouseMove(Event):
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class MouseDown(Event):
    button: str
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class MouseUp(Event):
    button: str
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class MouseWheel(Event):
    """Notches turned: `x` to the right, `y` away from the user."""

    x: float
    y: float


@dataclass(frozen=True, slots=True)
class PadDown(Event):
    player: int
    button: str


@dataclass(frozen=True, slots=True)
class PadUp(Event):
    player: int
    button: str


@dataclass(frozen=True, slots=True)
class PadAxis(Event):
    """A stick (-1 to 1) or trigger (0 to 1) moved. No dead zone has been applied."""

    player: int
    axis: str
    value: float


@dataclass(frozen=True, slots=True)
class PadConnected(Event):
    player: int


@dataclass(frozen=True, slots=True)
class PadDisconnected(Event):
    player: int


@dataclass(frozen=True, slots=True)
class TextTyped(Event):
    text: str


@dataclass(frozen=True, slots=True)
class TextComposing(Event):
    """What an input method is still composing, such as half a Hangul syllable."""

    text: str


@dataclass(frozen=True, slots=True)
class FocusLost(Event):
    pass


@dataclass(frozen=True, slots=True)
class FocusGained(Event):
    pass


@dataclass(frozen=True, slots=True)
class WindowEvent(Event):
    """Base of the events that the engine handles itself. They reach no state and no replay."""


@dataclass(frozen=True, slots=True)
class Quit(WindowEvent):
    pass


@dataclass(frozen=True, slots=True)
class Minimized(WindowEvent):
    pass


@dataclass(frozen=True, slots=True)
class Restored(WindowEvent):
    pass


@dataclass(frozen=True, slots=True)
class Resized(WindowEvent):
    pass


@dataclass(frozen=True, slots=True)
class GraphicsReset(WindowEvent):
    """The graphics device lost its textures, or what was drawn on them."""
