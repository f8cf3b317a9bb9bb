"""All that a game draws with. Things appear in the order of the calls."""

import cmath
import math
import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random
from reprlib import repr as brief
from typing import TYPE_CHECKING, Any
from unicodedata import is_normalized

import numpy as np

from engine.core import checks
from engine.core.color import Color, ColorLike
from engine.core.errors import EngineError
from engine.core.geometry import Rect, Vec2
from engine.graphics import shapes
from engine.graphics.atlas import FLIP_X, FLIP_Y, SOLID
from engine.graphics.batch import SpriteBatch
from engine.graphics.camera import Camera
from engine.graphics.draw_queue import LINE, QUAD, SHAPE, STYLE
from engine.graphics.glyphs import Font
from engine.graphics.image import Gallery, Image, gallery_of
from engine.graphics.painter import Painter
from engine.graphics.quads import BLEND_SHIFT, FILL, ON_SCREEN, SCREEN, WHITE, Quads
from engine.graphics.scanlines import Contour
from engine.graphics.sprite import Sprite
from engine.graphics.style import Anchor, Scale, anchor_point, blend_flags, packed_color, scale_factors
from engine.graphics.text import Typesetter
from engine.sdl.screen import MAX_CANVAS_SIDE

if TYPE_CHECKING:
    from engine.world.tilemap import TileMap

_pack_quad, _pack_style = QUAD.pack, STYLE.pack
_NOT_NUMBERS = (struct.error, TypeError, ValueError, OverflowError)
_IMMUTABLE = frozenset([tuple, str, int, float, bool, type(None), Color, Vec2])
_LARGEST_DISC, _MAX_DISCS = 96, 512
_WORTH_FILLING = 6000  # pixels; a fill interrupts the batch
_UNSET: Any = object()
_TEXT: Any = object()


class Canvas:
    """Handed to `draw`. x and y are the top-left corner unless `anchor` says otherwise."""

    def __init__(self, painter: Painter, gallery: Gallery, typesetter: Typesetter, rng: Random) -> None:
        self.alpha = 1.0
        """How far this frame lies from the tick before the last (0) to the last (1)."""
        self.rng = rng
        """Random numbers for looks alone. Using `game.rng` in `draw` would make the game depend on the fps."""
        self._painter = painter
        self._gallery = gallery
        self._typesetter = typesetter
        self._quads, self._styles, self._lines = painter.queue.quads, painter.queue.styles, painter.queue.lines
        self._white = Image(gallery, np.full((1, 1, 4), 255, np.uint8), False, "a shape")
        self._discs: dict[tuple[int, int], Image] = {}
        # The arguments behind the style now in force. Anything else that writes a style unsets `_blend`.
        self._scale = self._anchor = self._color = self._fade = self._flip_x = self._flip_y = self._blend = _UNSET
        self._font, self._pen, self._rise = _UNSET, 0, 0.0

    @property
    def size(self) -> tuple[int, int]:
        return self._painter.size

    @property
    def width(self) -> int:
        return self.size[0]

    @property
    def height(self) -> int:
        return self.size[1]

    def clear(self, color: ColorLike = "black") -> None:
        """Fill the canvas, or the clip if there is one."""
        r, g, b, a = packed_color(color).to_bytes(4, "little")
        scaled = Color(r * a // 255, g * a // 255, b * a // 255, a)
        if self._painter.clip:
            self._styles += _pack_style(
                len(self._quads), *self.size, 0, 0, packed_color(scaled), FILL << BLEND_SHIFT | ON_SCREEN
            )
            self._quads += _pack_quad(SOLID, 0, 0, 0)
        else:
            self._painter.clear(scaled)
        self._blend = _UNSET

    def image(
        self,
        image: Image | Sprite,
        x: float,
        y: float,
        angle: float = 0.0,
        scale: Scale = 1,
        anchor: Anchor = "topleft",
        color: ColorLike | None = None,
        alpha: float = 1,
        flip_x: bool = False,
        flip_y: bool = False,
        blend: str = "normal",
    ) -> None:
        """Draw with the anchor at x, y, turning and scaling around it. `color` tints; flips mirror in place."""
        # This is the engine's hottest Python. Comparing by identity is what keeps it cheap.
        try:
            if not (
                blend is self._blend
                and scale is self._scale
                and anchor is self._anchor
                and color is self._color
                and alpha is self._fade
                and flip_x is self._flip_x
                and flip_y is self._flip_y
                and image._gallery is self._gallery
            ):
                self._restyle(image, scale, anchor, color, alpha, flip_x, flip_y, blend)
            self._quads += _pack_quad(image._id, x, y, angle)
        except (AttributeError, *_NOT_NUMBERS):
            self._check_drawable(image)
            raise _not_numbers("image", x=x, y=y, angle=angle, alpha=alpha) from None

    def nine_slice(
        self,
        image: Image,
        x: float,
        y: float,
        width: float,
        height: float,
        border: int,
        color: ColorLike | None = None,
    ) -> None:
        """Stretch `image` over an area, keeping a `border` of that many pixels at its size. For panels."""
        gallery_of(image)
        x, y, width, height = checks.numbers("The area", (x, y, width, height), 4)
        border = checks.whole("border", border, 1, (min(image.size) - 1) // 2)
        for top, tall, to_y, to_height in _thirds(image.height, border, y, height):
            for left, wide, to_x, to_width in _thirds(image.width, border, x, width):
                scale = (to_width / wide, to_height / tall)
                self.image(image.crop(left, top, wide, tall), to_x, to_y, scale=scale, color=color)

    def batch(self, batch: SpriteBatch) -> None:
        if not isinstance(batch, SpriteBatch):
            raise EngineError(f"canvas.batch draws a SpriteBatch or Particles, not {brief(batch)}.")
        if batch._gallery is not self._gallery:
            raise EngineError("This batch belongs to another engine. Make a new one from this engine's images.")
        if len(batch):
            self._blend = _UNSET
            self._painter.draw(batch._quads(self.alpha))

    def tilemap(self, level: "TileMap", x: float = 0, y: float = 0) -> None:
        """The map's tile and image layers, with its origin at x, y. Parallax applies only through a camera."""
        if getattr(level, "_gallery", None) is not self._gallery or not hasattr(level, "layers"):
            raise EngineError(f"canvas.tilemap draws what this engine's assets.tilemap gave, not {brief(level)}.")
        level._draw(self, complex(*checks.numbers("The map's position", (x, y))))

    def text(
        self,
        text: object,
        x: float,
        y: float,
        size: float | None = None,
        color: ColorLike = "white",
        anchor: Anchor = "topleft",
        font: Font | None = None,
        wrap: float | None = None,
        align: str = "left",
        outline: int = 0,
        outline_color: ColorLike = "black",
        shadow: Sequence[float] | None = None,
        shadow_color: ColorLike = "black",
        alpha: float = 1,
    ) -> None:
        """`size` is 24, or the font's own. Lines break at newlines, and to fit a `wrap` width if given."""
        text = str(text)
        try:
            # Scores and names change too often to be worth measuring: the queue anchors a plain line itself.
            if (
                wrap is None
                and shadow is None
                and not outline
                and align == "left"
                and 0 < len(text) < 1000
                and text.isprintable()
                and (text.isascii() or is_normalized("NFC", text))
            ):
                if not (
                    self._blend is _TEXT
                    and size is self._scale
                    and font is self._font
                    and anchor is self._anchor
                    and color is self._color
                    and alpha is self._fade
                ):
                    self._restyle_text(size, font, anchor, color, alpha)
                self._quads += _pack_quad(self._pen, x, y - self._rise, 0.0)
                self._lines.append(text)
                return
            pen = self._typesetter.pen(font, size, 0)
            block, (across, down) = self._typesetter.block(text, pen, wrap, align), anchor_point(anchor)
            x, y = x - across * block.width, y - down * block.height
            thick, layers = self._typesetter.pen(font, size, outline), []
            if shadow is not None:
                layers.append((thick, shadow_color, checks.numbers("shadow", shadow)))
            if outline:
                layers.append((thick, outline_color, (0, 0)))
            for layer_pen, layer_color, (right, below) in (*layers, (pen, color, (0, 0))):
                self._blend = _UNSET
                self._styles += _pack_style(len(self._quads), 1, 1, 0, 0, packed_color(layer_color, alpha), LINE)
                for line, left, top in block.lines:
                    self._quads += _pack_quad(layer_pen.number, x + left + right, y + top + below, 0.0)
                    self._lines.append(line)
        except _NOT_NUMBERS:
            raise _not_numbers("text", x=x, y=y) from None

    def measure(
        self, text: object, size: float | None = None, font: Font | None = None, wrap: float | None = None
    ) -> Vec2:
        """The width and height of the box that `text` fills. An outline or a shadow reaches beyond it."""
        block = self._typesetter.block(str(text), self._typesetter.pen(font, size, 0), wrap, "left")
        return Vec2(block.width, block.height)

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
        packed, flags = packed_color(color, alpha), 0 if blend == "normal" else blend_flags(blend)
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
        except _NOT_NUMBERS:
            raise _not_numbers("rect", x=x, y=y, width=width, height=height) from None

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
        packed, flags, width = packed_color(color, alpha), blend_flags(blend), checks.number("width", width, 0)
        try:
            if y1 == y2:
                self._solid(min(x1, x2), y1 - width / 2, abs(x2 - x1), width, packed, flags)
            elif x1 == x2:
                self._solid(x1 - width / 2, min(y1, y2), width, abs(y2 - y1), packed, flags)
            elif self._painter.software:  # whose triangles have whole-pixel corners, too coarse for a line
                turn, shift = self._painter.view
                ends = (complex(x1, y1) * turn + shift, complex(x2, y2) * turn + shift)
                self._shape([shapes.line_contour(*ends, width * abs(turn))], packed, flags)
            else:
                length, radians = cmath.polar(complex(x2 - x1, y2 - y1))
                self._styles += _pack_style(len(self._quads), length, width, 0, 0.5, packed, flags)
                self._quads += _pack_quad(SOLID, x1, y1, math.degrees(radians))
                self._blend = _UNSET
        except _NOT_NUMBERS:
            raise _not_numbers("line", x1=x1, y1=y1, x2=x2, y2=y2) from None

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
        packed, flags, (turn, shift) = packed_color(color, alpha), blend_flags(blend), self._painter.view
        outer = checks.number("radius", radius, 0) * abs(turn)
        inner = max(outer - checks.number("outline", outline, 0) * abs(turn), 0) if outline else 0
        try:
            center, diameter = complex(x, y) * turn + shift, round(2 * outer)
            if diameter > _LARGEST_DISC:
                hole = [shapes.circle_contour(center, inner)[::-1]] if inner else []
                self._shape([shapes.circle_contour(center, outer), *hole], packed, flags)
            elif diameter:
                self._styles += _pack_style(len(self._quads), 1, 1, 0.5, 0.5, packed, flags | ON_SCREEN)
                self._quads += _pack_quad(self._disc(diameter, round(2 * inner))._id, center.real, center.imag, 0)
                self._blend = _UNSET
        except _NOT_NUMBERS:
            raise _not_numbers("circle", x=x, y=y) from None

    def polygon(
        self,
        points: Sequence[Sequence[float]],
        color: ColorLike = "white",
        outline: float = 0,
        blend: str = "normal",
        alpha: float = 1,
    ) -> None:
        """Filled, concave or not. With `outline`, just a closed line of that width through the points."""
        turn, shift = self._painter.view
        try:
            corners = [complex(x, y) * turn + shift for x, y in points]
        except _NOT_NUMBERS:
            corners = []
        if len(corners) < 3:
            raise EngineError(f"A polygon needs three or more (x, y) points, not {brief(points)}.")
        width = checks.number("outline", outline, 0) * abs(turn)
        contours = shapes.stroke_contours(corners, width) if width else [corners]
        self._shape(contours, packed_color(color, alpha), blend_flags(blend))

    @contextmanager
    def through(self, camera: Camera | None) -> Iterator[None]:
        """Within the block, x and y are in the camera's world. With None they are canvas pixels, as for a HUD."""
        if camera is not None and not isinstance(camera, Camera):
            raise EngineError(f"canvas.through takes a state's camera, or None, not {brief(camera)}.")
        with self._afresh(self._painter.viewing(camera._view(self.alpha) if camera else SCREEN, bool(camera))):
            yield

    @contextmanager
    def clip(self, x: float, y: float, width: float, height: float) -> Iterator[None]:
        """Within the block, only this area changes. It is in canvas pixels, whatever the camera."""
        area = Rect(*(math.floor(side + 0.5) for side in checks.numbers("The clip", (x, y, width, height), 4)))
        with self._afresh(self._painter.clipping(area)):
            yield

    @contextmanager
    def into(self, image: Image) -> Iterator[None]:
        """Within the block, draw on `image`. Works outside `draw` too, through `game.canvas`."""
        gallery_of(image)
        self._check_drawable(image)
        with self._afresh(
            self._painter.offscreen(checks.pixel_size("An image to draw into", image.size, MAX_CANVAS_SIDE))
        ):
            self.image(image, 0, 0)
            yield
            pixels = self._painter.read_offscreen()
            gallery_of(image).repaint(image, pixels)

    @contextmanager
    def _afresh(self, block: Any) -> Iterator[None]:
        """Entering and leaving `block` may empty the queue, and the style in force with it."""
        try:
            with block:
                self._blend = _UNSET
                yield
        finally:
            self._blend = _UNSET

    @property
    def _camera_center(self) -> complex | None:
        """The point of the world in the middle of the canvas, while drawing through a camera."""
        turn, shift = self._painter.view
        return (complex(*self.size) / 2 - shift) / turn if self._painter.has_camera else None

    def _visible_area(self) -> Rect:
        return self._painter.view.area_shown(self.size)

    def _draw_quads(self, quads: Quads, shift: complex) -> None:
        self._blend = _UNSET
        self._painter.draw(quads, shift)

    def _plain_queue(self, image: Image) -> bytearray:
        """The queue, with the default style in force."""
        self._restyle(image, 1, "topleft", None, 1, False, False, "normal")
        return self._quads

    def _forget_style(self) -> None:
        self._blend = _UNSET

    def _restyle(self, image: Any, *style: Any) -> None:
        if image._gallery is not self._gallery:
            self._check_drawable(image)
        scale, anchor, color, alpha, flip_x, flip_y, blend = style
        flags = blend_flags(blend) | (FLIP_X if flip_x else 0) | (FLIP_Y if flip_y else 0)
        packed = WHITE if color is None and alpha == 1 else packed_color("white" if color is None else color, alpha)
        across, down = (scale, scale) if type(scale) in (int, float) else scale_factors(scale)
        self._styles += _pack_style(len(self._quads), across, down, *anchor_point(anchor), packed, flags)
        self._scale, self._anchor, self._color, self._fade, self._flip_x, self._flip_y, self._blend = style
        if not {type(scale), type(anchor), type(color)} <= _IMMUTABLE:
            self._blend = _UNSET  # the same list could hold other numbers next time

    def _check_drawable(self, image: Any) -> None:
        if gallery_of(image._images[0] if isinstance(image, Sprite) else image) is not self._gallery:
            raise EngineError(f"{image!r} belongs to another engine. Load it through this engine's assets.")

    def _restyle_text(self, size: Any, font: Any, anchor: Anchor, color: ColorLike, alpha: float) -> None:
        pen, (across, down) = self._typesetter.pen(font, size, 0), anchor_point(anchor)
        self._styles += _pack_style(len(self._quads), 1, 1, across, 0, packed_color(color, alpha), LINE)
        self._pen, self._rise = pen.number, down * pen.line_height
        self._scale, self._font, self._anchor, self._color, self._fade = size, font, anchor, color, alpha
        self._blend = _TEXT if type(anchor) in _IMMUTABLE and type(color) in _IMMUTABLE else _UNSET

    def _solid(self, x: float, y: float, width: float, height: float, color: int, flags: int) -> None:
        entry = self._solid_entry(flags) if flags else SOLID
        if width * height > _WORTH_FILLING and color >> 24 == 255 and entry == SOLID:
            turn = self._painter.view.turn
            if self._painter.software and not turn.imag and turn.real > 0:
                flags |= FILL << BLEND_SHIFT
        self._blend = _UNSET
        self._styles += _pack_style(len(self._quads), width, height, 0.0, 0.0, color, flags)
        self._quads += _pack_quad(entry, x, y, 0.0)

    def _shape(self, contours: list[Contour], color: int, flags: int) -> None:
        self._blend = _UNSET
        self._styles += _pack_style(len(self._quads), 1, 1, 0, 0, color, flags | ON_SCREEN | SHAPE)
        self._quads += _pack_quad(self._solid_entry(flags), 0, 0, 0)
        self._painter.queue.shapes.append(contours)

    def _solid_entry(self, flags: int) -> int:
        # The software renderer fills a plain rectangle in the normal mode whatever is asked for.
        return self._white._id if flags & ~ON_SCREEN else SOLID

    def _disc(self, diameter: int, hole: int) -> Image:
        """A small circle is one quad of a ready-made picture, not a quad for each row."""
        disc = self._discs.get((diameter, hole))
        if disc is None:
            if len(self._discs) >= _MAX_DISCS:
                self._discs.clear()
            disc = Image(self._gallery, shapes.disc_pixels(diameter, hole), False, "a circle")
            self._discs[diameter, hole] = disc
        return disc


def _thirds(length: int, border: int, start: float, span: float) -> list[tuple[int, int, float, float]]:
    """Along one side of a nine-slice: each part's start and length in the image, then on the canvas."""
    edge = min(border, span / 2)
    parts = [
        (0, border, start, edge),
        (border, length - 2 * border, start + edge, span - 2 * edge),
        (length - border, border, start + span - edge, edge),
    ]
    return [part for part in parts if part[3] > 0]


def _not_numbers(call: str, **arguments: Any) -> EngineError:
    given = ", ".join(f"{name}={brief(value)}" for name, value in arguments.items())
    return EngineError(f"canvas.{call} needs plain, finite numbers, but got {given}.")
