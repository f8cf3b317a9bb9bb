"""The part of the canvas that draws rectangles, lines, circles and polygons."""

from collections.abc import Sequence
from reprlib import repr as brief

import numpy as np

from engine.core import checks
from engine.core.color import ColorLike
from engine.core.errors import EngineError
from engine.graphics import shapes
from engine.graphics.draw_context import DrawContext
from engine.graphics.image import Image, ImageRegistry
from engine.graphics.render.atlas import SOLID
from engine.graphics.render.portable.scanlines import Contour
from engine.graphics.render.quads import BLEND_SHIFT, FILL, ON_SCREEN
from engine.graphics.render.records import SEGMENT, SHAPE, STYLED, pack_shape
from engine.graphics.style import NOT_NUMBERS, blend_flags, not_numbers, packed_color
from engine.sdl.renderer import BLENDS

_LARGEST_DISC, _MAX_DISCS = 96, 512
_WORTH_FILLING = 6000  # pixels; a fill interrupts the batch


class ShapeCanvas:
    def __init__(self, context: DrawContext, registry: ImageRegistry) -> None:
        self.__engine__ = self._context = context
        self._registry = registry
        self._write = context.queue.write
        self._white = Image(registry, np.full((1, 1, 4), 255, np.uint8), False, "a shape")
        # The entry of a plain colour, by flags. The software renderer fills SOLID in the normal mode whatever is asked.
        self._solids = {STYLED | blend_flags(blend): self._white.__engine__.entry for blend in BLENDS} | {STYLED: SOLID}
        self._discs: dict[tuple[int, int], Image] = {}

    def rect(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        color: ColorLike = "white",
        outline: float = 0,
        blend: str = "normal",
        alpha: float = 1,
    ) -> None:
        """Filled, or with `outline` just a frame of that thickness along the inside."""
        packed, flags = packed_color(color, alpha), STYLED | blend_flags(blend)
        try:
            if width < 0 or height < 0:
                x, y, width, height = x + min(width, 0), y + min(height, 0), abs(width), abs(height)
            if not outline or 2 * checks.number("outline", outline, 0) >= min(width, height):
                self._solid(x, y, width, height, packed, flags)
                return
            for top in (y, y + height - outline):
                self._solid(x, top, width, outline, packed, flags)
            for left in (x, x + width - outline):
                self._solid(left, y + outline, outline, height - 2 * outline, packed, flags)
        except NOT_NUMBERS:
            raise not_numbers("rect", x=x, y=y, width=width, height=height) from None

    def line(
        self,
        x1: float,
        y1: float,
        x2: float,
        y2: float,
        color: ColorLike = "white",
        width: float = 1,
        blend: str = "normal",
        alpha: float = 1,
    ) -> None:
        packed, flags = packed_color(color, alpha), STYLED | blend_flags(blend)
        try:
            if width != 1:
                width = checks.number("width", width, 0)
            if y1 == y2:
                self._solid(min(x1, x2), y1 - width / 2, abs(x2 - x1), width, packed, flags)
            elif x1 == x2:
                self._solid(x1 - width / 2, min(y1, y2), width, abs(y2 - y1), packed, flags)
            else:
                self._write(pack_shape(self._solids[flags], x1, y1, width, x2, y2, packed, flags | SEGMENT))
        except NOT_NUMBERS:
            raise not_numbers("line", x1=x1, y1=y1, x2=x2, y2=y2) from None

    def circle(
        self,
        x: float,
        y: float,
        radius: float,
        color: ColorLike = "white",
        outline: float = 0,
        blend: str = "normal",
        alpha: float = 1,
    ) -> None:
        """Around the centre x, y. Filled, or with `outline` just a ring of that thickness along the inside."""
        packed, flags = packed_color(color, alpha), STYLED | blend_flags(blend)
        try:
            if outline or self._context.view.turn != 1 or not 1 <= 2 * radius <= _LARGEST_DISC:
                self._any_circle(complex(x, y), radius, outline, packed, flags)
                return
            diameter = round(2 * radius)
            disc, half = self._discs.get((diameter, 0)) or self._new_disc(diameter, 0), diameter / 2
            self._write(pack_shape(disc.__engine__.entry, x - half, y - half, 0.0, 1.0, 1.0, packed, flags))
        except NOT_NUMBERS:
            raise not_numbers("circle", x=x, y=y, radius=radius) from None

    def polygon(
        self,
        points: Sequence[Sequence[float]],
        color: ColorLike = "white",
        outline: float = 0,
        blend: str = "normal",
        alpha: float = 1,
    ) -> None:
        """Filled, concave or not. With `outline`, just a closed line of that width through the points."""
        turn, shift = self._context.view
        try:
            corners = [complex(x, y) * turn + shift for x, y in points]
        except NOT_NUMBERS:
            corners = []
        if len(corners) < 3:
            raise EngineError(f"A polygon needs three or more (x, y) points, not {brief(points)}.")
        width = checks.number("outline", outline, 0) * abs(turn) if outline else 0
        contours = shapes.stroke_contours(corners, width) if width else [corners]
        self._shape(contours, packed_color(color, alpha), STYLED | blend_flags(blend))

    def _solid(self, x: float, y: float, width: float, height: float, color: int, flags: int) -> None:
        entry = self._solids[flags]
        if width * height > _WORTH_FILLING and color >> 24 == 255 and entry == SOLID:
            turn = self._context.view.turn
            if self._context.software and not turn.imag and turn.real > 0:
                flags |= FILL << BLEND_SHIFT
        self._write(pack_shape(entry, x, y, 0.0, width, height, color, flags))

    def _any_circle(self, center: complex, radius: float, outline: float, color: int, flags: int) -> None:
        turn, shift = self._context.view
        center, outer = center * turn + shift, checks.number("radius", radius, 0) * abs(turn)
        inner = max(outer - checks.number("outline", outline, 0) * abs(turn), 0) if outline else 0
        diameter, hole = round(2 * outer), round(2 * inner)
        if diameter > _LARGEST_DISC:
            holes = [shapes.circle_contour(center, inner)[::-1]] if inner else []
            self._shape([shapes.circle_contour(center, outer), *holes], color, flags)
        elif diameter:
            disc = self._discs.get((diameter, hole)) or self._new_disc(diameter, hole)
            corner = center - diameter * (0.5 + 0.5j)
            self._write(pack_shape(disc.__engine__.entry, corner.real, corner.imag, 0, 1, 1, color, flags | ON_SCREEN))

    def _shape(self, contours: list[Contour], color: int, flags: int) -> None:
        self._write(pack_shape(self._solids[flags], 0.0, 0.0, 0.0, 1.0, 1.0, color, flags | SHAPE))
        self._context.queue.shapes.append(contours)

    def _new_disc(self, diameter: int, hole: int) -> Image:
        """A small circle is one quad of a ready-made picture, not a quad for each row."""
        if len(self._discs) >= _MAX_DISCS:
            self._discs.clear()
        disc = self._discs[diameter, hole] = Image(
            self._registry, shapes.disc_pixels(diameter, hole), False, "a circle"
        )
        return disc
