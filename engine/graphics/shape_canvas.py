"""The part of the canvas that draws rectangles, lines, circles and polygons."""

from collections.abc import Sequence
from itertools import starmap
from reprlib import repr as brief

from engine.core import checks
from engine.core.color import ColorLike
from engine.core.errors import EngineError
from engine.graphics.draw_context import DrawContext
from engine.graphics.render.flags import DISC, PATH, SEGMENT
from engine.graphics.render.records import pack_disc, pack_path, pack_point, pack_rectangle, pack_segment
from engine.graphics.style import NOT_NUMBERS, any_paint, not_numbers, remembered_paint

_SEGMENT, _DISC, _PATH = (kind >> 8 for kind in (SEGMENT, DISC, PATH))
_POINT_BYTES = 8


class ShapeCanvas:
    """Games call these methods thousands of times in a frame, so each does its usual case with no further call."""

    def __init__(self, context: DrawContext) -> None:
        self.__engine__ = context
        self._write = context.queue.write
        self._points = context.queue.points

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
        """Draw an upright rectangle.

        Args:
            x: The left edge, in pixels.
            y: The top edge, in pixels.
            width: The width in pixels. A negative width reaches to the left of `x`.
            height: The height in pixels. A negative height reaches above `y`.
            color: The colour.
            outline: With 0 the rectangle is filled. Otherwise only a frame this thick is drawn, along the inside.
            blend: How the colour mixes with what is under it, as for `image`.
            alpha: How opaque it is, from 0 to 1.
        """
        try:
            paint = remembered_paint(color, alpha, blend)
        except TypeError:
            paint = any_paint(color, alpha, blend)
        try:
            if width < 0 or height < 0:
                x, y, width, height = x + min(width, 0), y + min(height, 0), abs(width), abs(height)
            if not outline or 2 * checks.number("outline", outline, 0) >= min(width, height):
                self._write(pack_rectangle(x, y, width, height, paint))
                return
            for top in (y, y + height - outline):
                self._write(pack_rectangle(x, top, width, outline, paint))
            for left in (x, x + width - outline):
                self._write(pack_rectangle(left, y + outline, outline, height - 2 * outline, paint))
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
        """Draw a straight line with square ends.

        Args:
            x1: The x of one end, in pixels.
            y1: The y of that end.
            x2: The x of the other end.
            y2: The y of the other end.
            color: The colour.
            width: How thick the line is, in pixels.
            blend: How the colour mixes with what is under it, as for `image`.
            alpha: How opaque it is, from 0 to 1.
        """
        try:
            paint = remembered_paint(color, alpha, blend)
        except TypeError:
            paint = any_paint(color, alpha, blend)
        try:
            if not 0 <= width < 1e30:
                checks.number("width", width, 0, 1e30)
            # A level or upright line is a rectangle, which lands on whole pixels.
            if y1 == y2:
                self._write(pack_rectangle(min(x1, x2), y1 - width / 2, abs(x2 - x1), width, paint))
            elif x1 == x2:
                self._write(pack_rectangle(x1 - width / 2, min(y1, y2), width, abs(y2 - y1), paint))
            else:
                self._write(pack_segment(x1, y1, x2, y2, width, paint, _SEGMENT))
        except NOT_NUMBERS:
            raise not_numbers("line", x1=x1, y1=y1, x2=x2, y2=y2, width=width) from None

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
        """Draw a circle.

        Args:
            x: The x of the centre, in pixels.
            y: The y of the centre.
            radius: The radius in pixels.
            color: The colour.
            outline: With 0 the circle is filled. Otherwise only a ring this thick is drawn, along the inside.
            blend: How the colour mixes with what is under it, as for `image`.
            alpha: How opaque it is, from 0 to 1.
        """
        try:
            paint = remembered_paint(color, alpha, blend)
        except TypeError:
            paint = any_paint(color, alpha, blend)
        try:
            if outline or not 0 <= radius < 1e30:
                radius, outline = checks.number("radius", radius, 0, 1e30), checks.number("outline", outline, 0)
            self._write(pack_disc(x, y, radius, outline, paint, _DISC))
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
        """Draw a closed shape with straight sides. It may be concave, and it may cross itself.

        Args:
            points: Three or more corners, each as (x, y) in pixels.
            color: The colour.
            outline: With 0 the shape is filled. Otherwise only a line this wide is drawn through the corners.
            blend: How the colour mixes with what is under it, as for `image`.
            alpha: How opaque it is, from 0 to 1.
        """
        try:
            corners = b"".join(starmap(pack_point, points))
        except NOT_NUMBERS:
            corners = b""
        if len(corners) < 3 * _POINT_BYTES:
            raise EngineError(f"A polygon needs three or more (x, y) points, not {brief(points)}.")
        width = checks.number("outline", outline, 0, 1e30) if outline else 0
        first, count = len(self._points) // _POINT_BYTES, len(corners) // _POINT_BYTES
        self._write(pack_path(first, count, width, any_paint(color, alpha, blend), _PATH))
        self._points += corners
