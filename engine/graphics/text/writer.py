"""Checks the arguments of `canvas.text`, and remembers the style that they stand for."""

from typing import Any

from engine.core import checks
from engine.graphics.draw_queue import DrawQueue
from engine.graphics.style import anchor_point, packed_color
from engine.graphics.text.form import Form, Layer, Shown, Style
from engine.graphics.text.layout import Typesetter, checked_wrap
from engine.graphics.text.markup import CheckImage
from engine.graphics.text.rich import RichReader

MAX_OUTLINE = 32
_ALIGNMENTS = {"left": 0.0, "center": 0.5, "right": 1.0}
_MOST_REMEMBERED = 1024


class TextWriter:
    def __init__(self, typesetter: Typesetter, queue: DrawQueue) -> None:
        self.typesetter = typesetter
        self.label_styles: dict[tuple[Any, ...], Style] = {}
        """What `style` has returned, by its arguments."""
        self.reader = RichReader()
        self._label_builder = queue.label_builder
        self._forms_by_arguments: dict[tuple[Any, ...], Form] = {}
        self._forms: dict[tuple[Any, ...], Form] = {}

    def tidy(self) -> None:
        """Call this between frames, so that the caches stay within their budgets."""
        were_pens_dropped = self.typesetter.end_frame()
        self._label_builder.end_frame(were_pens_dropped)
        self.reader.end_frame()
        if were_pens_dropped:
            self.label_styles.clear()
            self._forms_by_arguments.clear()
            self._forms.clear()

    def shown(self, text: str, markup: Any, reveal: Any, alpha: float, check_image: CheckImage) -> Shown:
        rich = self.reader.read(text, markup, check_image)
        end = len(rich.text) if reveal is None else rich.end_of(int(checks.number("reveal", reveal)))
        return Shown(rich, end, packed_color("white", alpha) >> 24)

    def style(self, arguments: tuple[Any, ...]) -> Style:
        """`arguments` holds the colour, the alpha, and then what `_form` takes after `merged_color`."""
        color, alpha, _, _, _, _, _, outline, _, shadow, _ = arguments
        fade = packed_color("white", alpha)
        if fade >> 24 < 255 and (shadow is not None or checks.whole("outline", outline, 0, MAX_OUTLINE)):
            key, tint = (packed_color(color), *arguments[2:]), fade
        else:
            key, tint = (None, *arguments[2:]), packed_color(color, alpha)
        try:
            form = self._forms_by_arguments[key]
        except (KeyError, TypeError):
            form = self._form(*key)
            _remember(self._forms_by_arguments, key, form)
        _remember(self.label_styles, arguments, (form, tint))
        return form, tint

    def _form(
        self,
        merged_color: int | None,
        size: Any,
        font: Any,
        anchor: Any,
        wrap: Any,
        align: Any,
        outline: Any,
        outline_color: Any,
        shadow: Any,
        shadow_color: Any,
    ) -> Form:
        """`merged_color` is the colour of the letters if the layers must be merged, and otherwise None."""
        pen, thickness, layers = self.typesetter.pen(font, size), checks.whole("outline", outline, 0, MAX_OUTLINE), []
        if shadow is not None:
            layers.append(Layer(thickness, complex(*checks.numbers("shadow", shadow)), packed_color(shadow_color)))
        if thickness:
            layers.append(Layer(thickness, 0j, packed_color(outline_color)))
        fields = (
            complex(*anchor_point(anchor)),
            checked_wrap(wrap),
            _ALIGNMENTS[checks.choice("align", align, _ALIGNMENTS)],
            (*layers, Layer(0, 0j, merged_color)),
            merged_color is not None,
        )
        # Arguments that mean the same, such as the sizes 24.1 and 24.2, share a form and so its glyphs' records.
        form = self._forms.get((pen.face, fields)) or Form(pen, *fields)
        _remember(self._forms, (pen.face, fields), form)
        return form


def _remember(cache: dict[tuple[Any, ...], Any], key: tuple[Any, ...], value: object) -> None:
    if len(cache) >= _MOST_REMEMBERED:
        cache.clear()
    try:
        cache[key] = value
    except TypeError:  # A list or an array cannot be a key.
        return
