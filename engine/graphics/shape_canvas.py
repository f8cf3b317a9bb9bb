"""The part of the canvas that draws rectangles, lines, circles, arcs, polygons and polylines."""

from collections.abc import Sequence
from itertools import starmap
from reprlib import repr as brief

from engine.core import checks
from engine.core.color import ColorLike
from engine.core.errors import EngineError
from engine.graphics.draw_context import DrawContext
from engine.graphics.render.flags import ARC, DISC, PATH, ROUNDED, SEGMENT
from engine.graphics.render.records import (
    POINT_BYTES,
    pack_arc,
    pack_disc,
    pack_path,
    pack_point,
    pack_rectangle,
    pack_rounded,
    pack_segment,
)
from engine.graphics.style import NOT_NUMBERS, PlainPaints, any_paint, not_numbers

_SEGMENT, _DISC, _ARC, _PATH, _ROUNDED = (kind >> 8 for kind in (SEGMENT, DISC, ARC, PATH, ROUNDED))
MAX_POINTS = 2_000_000


class ShapeCanvas:
    """Games call these methods thousands of times in a frame, so each does its usual case with no further call."""

    def __init__(self, context: DrawContext) -> None:
        self.__engine__ = context
        self._write = context.queue.write
        self._points = context.queue.points
        self._paints = PlainPaints()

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
        radius: float = 0,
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
            radius: The radius of the corners in pixels. With 0 they are square.
        """
        try:
            paint = self._paints[color] if alpha == 1 and blend == "normal" else any_paint(color, alpha, blend)
        except TypeError:
            paint = any_paint(color, alpha, blend)
        try:
            if width < 0 or height < 0:
                x, y, width, height = x + min(width, 0), y + min(height, 0), abs(width), abs(height)
            if radius:
                radius = min(checks.number("radius", radius, 0), width / 2, height / 2)
                self._write(pack_rounded(x, y, width, height, radius, _thickness(outline), paint, _ROUNDED))
                return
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
            paint = self._paints[color] if alpha == 1 and blend == "normal" else any_paint(color, alpha, blend)
        except TypeError:
            paint = any_paint(color, alpha, blend)
        try:
            if width < 0:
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
            paint = self._paints[color] if alpha == 1 and blend == "normal" else any_paint(color, alpha, blend)
        except TypeError:
            paint = any_paint(color, alpha, blend)
        try:
            if outline or radius < 0:
                radius, outline = checks.number("radius", radius, 0, 1e30), _thickness(outline)
            self._write(pack_disc(x, y, radius, outline, paint, _DISC))
        except NOT_NUMBERS:
            raise not_numbers("circle", x=x, y=y, radius=radius) from None

    def arc(
        self,
        x: float,
        y: float,
        radius: float,
        start: float,
        end: float,
        color: ColorLike = "white",
        outline: float = 0,
        blend: str = "normal",
        alpha: float = 1,
    ) -> None:
        """Draw the part of a circle between two angles, such as a timer that runs out.

        Args:
            x: The x of the centre, in pixels.
            y: The y of the centre.
            radius: The radius in pixels.
            start: Where the arc begins, in degrees clockwise from the right. The top is -90.
            end: Where the arc ends. If this is less than `start`, the arc runs anticlockwise.
            color: The colour.
            outline: With 0 a filled slice is drawn. Otherwise it is a band this thick, along the inside.
            blend: How the colour mixes with what is under it, as for `image`.
            alpha: How opaque it is, from 0 to 1.
        """
        start, end = sorted((checks.number("start", start), checks.number("end", end)))
        if end - start >= 360:
            self.circle(x, y, radius, color, outline, blend, alpha)
        elif end > start:
            ring, paint = (
                (checks.number("radius", radius, 0, 1e30), _thickness(outline)),
                any_paint(color, alpha, blend),
            )
            try:
                self._write(pack_arc(x, y, *ring, start % 360, end - start, paint, _ARC))
            except NOT_NUMBERS:
                raise not_numbers("arc", x=x, y=y) from None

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
            paint = self._paints[color] if alpha == 1 and blend == "normal" else any_paint(color, alpha, blend)
        except TypeError:
            paint = any_paint(color, alpha, blend)
        if not self._path(points, _thickness(outline) if outline else 0.0, 1.0, paint):
            raise EngineError(f"A polygon needs three or more (x, y) points, not {brief(points)}.")

    def polyline(
        self,
        points: Sequence[Sequence[float]],
        color: ColorLike = "white",
        width: float = 1,
        blend: str = "normal",
        alpha: float = 1,
    ) -> None:
        """Draw one line through several points. Its joints and its ends are round.

        Args:
            points: Two or more points, each as (x, y) in pixels.
            color: The colour.
            width: How thick the line is, in pixels.
            blend: How the colour mixes with what is under it, as for `image`.
            alpha: How opaque it is, from 0 to 1. The line is no darker where it crosses itself.
        """
        width = checks.number("width", width, 0, 1e30)
        if width > 1e-6 and not self._path(points, width, 0.0, any_paint(color, alpha, blend)):
            raise EngineError(f"A polyline needs two or more (x, y) points, not {brief(points)}.")

    def _path(self, points: Sequence[Sequence[float]], outline: float, is_closed: float, paint: bytes) -> bool:
        """Returns whether there were enough points, and all were pairs of numbers."""
        try:
            corners = b"".join(starmap(pack_point, points))
        except NOT_NUMBERS:
            return False
        first, count = len(self._points) // POINT_BYTES, len(corners) // POINT_BYTES
        if count < (3 if is_closed else 2):
            return False
        if first + count > MAX_POINTS:
            raise EngineError(f"Polygons and polylines may have {MAX_POINTS:,} points in one frame. Draw fewer.")
        self._write(pack_path(first, count, outline, is_closed, paint, _PATH))
        self._points += corners
        return True


def _thickness(outline: float) -> float:
    return checks.number("outline", outline, 0, 1e30)
