"""Turns a call of `canvas.text` into records: one for each line, and more for an outline or a shadow."""

from collections.abc import Sequence
from typing import Any

from engine.core import checks
from engine.core.color import ColorLike
from engine.graphics.draw_queue import DrawQueue
from engine.graphics.render.flags import STYLED, TEXT
from engine.graphics.render.records import pack_style, pack_styled
from engine.graphics.style import Anchor, anchor_point, packed_color
from engine.graphics.text.layout import Block, Pen, Typesetter

_MOST_LABEL_STYLES = 1024

LabelStyle = tuple[int, float, float, bytes]
"""The pen's number, the share of the width that lies left of x, how far the top lies above y, and the style."""


class TextWriter:
    def __init__(self, typesetter: Typesetter, queue: DrawQueue) -> None:
        self.typesetter = typesetter
        self.label_styles: dict[tuple[Any, ...], LabelStyle] = {}
        """What `label_style` has returned, by its arguments."""
        self._queue = queue

    def tidy(self) -> None:
        """Call this between frames, so that the caches stay within their budgets."""
        if self.typesetter.trim():
            self.label_styles.clear()

    def label_style(self, size: Any, font: Any, anchor: Anchor, color: ColorLike, alpha: float) -> LabelStyle:
        """The style of one plain line. Such a line needs no measuring, because the queue anchors it."""
        pen, (across, down) = self.typesetter.pen(font, size, 0), anchor_point(anchor)
        style = pen.number, across, down * pen.line_height, _glyph_style(color, alpha)
        if len(self.label_styles) >= _MOST_LABEL_STYLES:
            self.label_styles.clear()
        try:
            self.label_styles[size, font, anchor, color, alpha] = style
        except TypeError:  # A list or an array cannot be a key.
            return style
        return style

    def write_block(self, block: Block, pen: Pen, x: float, y: float, color: ColorLike, alpha: float) -> None:
        """Queue the block's lines in one colour, with the block's top-left corner at x, y."""
        style = _glyph_style(color, alpha)
        for line, left, top in block.lines:
            self._queue.write(pack_styled(0, x + left, y + top, 0.0, style))
            self._queue.lines.append((line, pen.number, 0.0))

    def write(
        self,
        text: str,
        x: float,
        y: float,
        size: float | None,
        color: ColorLike,
        anchor: Anchor,
        font: Any,
        wrap: float | None,
        align: str,
        outline: int,
        outline_color: ColorLike,
        shadow: Sequence[float] | None,
        shadow_color: ColorLike,
        alpha: float,
    ) -> None:
        """Queue any text. The arguments are those of `canvas.text`."""
        pen, thick_pen = self.typesetter.pen(font, size, 0), self.typesetter.pen(font, size, outline)
        block, (across, down) = self.typesetter.block(text, pen, wrap, align), anchor_point(anchor)
        x, y = x - across * block.width, y - down * block.height
        if shadow is not None:
            right, below = checks.numbers("shadow", shadow)
            self.write_block(block, thick_pen, x + right, y + below, shadow_color, alpha)
        if outline:
            self.write_block(block, thick_pen, x, y, outline_color, alpha)
        self.write_block(block, pen, x, y, color, alpha)


def _glyph_style(color: ColorLike, alpha: float) -> bytes:
    return pack_style(1, 1, 0, 0, packed_color(color, alpha), TEXT | STYLED)
