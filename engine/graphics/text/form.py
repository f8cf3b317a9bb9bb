"""What a call of `canvas.text` asks for, once its arguments have been checked."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.graphics.text.layout import Pen
from engine.graphics.text.rich import RichText


class Layer(NamedTuple):
    """A shadow, an outline or the letters."""

    outline: int
    shift: complex
    color: int | None
    """With None, the layer takes the label's colour."""


@dataclass(slots=True, eq=False)
class Form:
    """Everything that decides which glyphs a text has, and where they lie from its x and y."""

    pen: Pen
    anchor: complex
    """The shares of the width and the height that lie before x and y."""
    wrap: float | None
    align: float
    """The share of a line's spare room that lies to its left."""
    layers: tuple[Layer, ...]
    """The lowest layer comes first, and it has the thickest outline."""
    is_merged: bool
    """Whether the layers become one picture, which the label's colour fades."""


class Shown(NamedTuple):
    """How much of a rich text a call shows."""

    rich: RichText
    end: int
    """The index in the text of the first character that is hidden."""
    opacity: int
    """The call's `alpha`, from 0 to 255."""


Style = tuple[Form, int]
"""A form and a packed colour."""

Label = tuple[str | Shown, Style, bytes, int]
"""A text, its style, its packed x and y, and how many bytes of other records were queued before it."""
