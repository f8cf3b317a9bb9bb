"""All that a game draws with. Things appear in the order of the calls."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from random import Random
from reprlib import repr as brief
from typing import TYPE_CHECKING, Any
from unicodedata import is_normalized

from engine.core import checks
from engine.core.color import Color, ColorLike
from engine.core.errors import EngineError
from engine.core.geometry import Rect, Vec2
from engine.graphics.batch import SpriteBatch
from engine.graphics.camera import Camera
from engine.graphics.draw_context import DrawContext
from engine.graphics.image import Image, ImageRegistry, registry_of
from engine.graphics.render.quads import SCREEN
from engine.graphics.render.records import LINE, STYLED, pack_plain, pack_style, pack_styled
from engine.graphics.shape_canvas import ShapeCanvas
from engine.graphics.sprite import Sprite
from engine.graphics.style import NOT_NUMBERS, Anchor, Scale, anchor_point, image_style, not_numbers, packed_color
from engine.graphics.text.glyphs import Font
from engine.graphics.text.layout import Typesetter
from engine.sdl.screen import MAX_CANVAS_SIDE

if TYPE_CHECKING:
    from engine.world.tilemap.tilemap import TileMap

_CENTERED = image_style(1, "center", None, 1, False, False, "normal")


class Canvas(ShapeCanvas):
    """Handed to `draw`. x and y are the top-left corner unless `anchor` says otherwise."""

    def __init__(self, context: DrawContext, registry: ImageRegistry, typesetter: Typesetter, rng: Random) -> None:
        super().__init__(context, registry)
        self.alpha = 1.0
        """How far this frame lies from the tick before the last (0) to the last (1)."""
        self.rng = rng
        """Random numbers for looks alone. Using `game.rng` in `draw` would make the game depend on the fps."""
        self._typesetter = typesetter
        self._lines = context.queue.lines
        self._label_style: Any = lru_cache(maxsize=1024)(self._new_label_style)

    @property
    def size(self) -> tuple[int, int]:
        return self._context.size

    @property
    def width(self) -> int:
        return self.size[0]

    @property
    def height(self) -> int:
        return self.size[1]

    def clear(self, color: ColorLike = "black") -> None:
        """Fill the canvas, or the clip if there is one."""
        r, g, b, a = packed_color(color).to_bytes(4, "little")
        self._context.clear(Color(r * a // 255, g * a // 255, b * a // 255, a))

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
        # This is the engine's hottest Python, so the usual calls pack as little as they can and call nothing else.
        try:
            record = image.__engine__
            if record.registry is self._registry:
                if color is None and not flip_x and not flip_y and scale == 1 and alpha == 1 and blend == "normal":
                    if anchor == "topleft":
                        self._write(pack_plain(record.entry, x, y, angle))
                        return
                    if anchor == "center":
                        self._write(pack_styled(record.entry, x, y, angle, _CENTERED))
                        return
                style = image_style(scale, anchor, color, alpha, flip_x, flip_y, blend)
                self._write(pack_styled(record.entry, x, y, angle, style))
                return
        except (AttributeError, *NOT_NUMBERS):
            pass  # a mistake; or a list or an array, which no cache can hold
        self._check_drawable(image)
        try:
            style = image_style.__wrapped__(scale, anchor, color, alpha, flip_x, flip_y, blend)
            self._write(pack_styled(image.__engine__.entry, x, y, angle, style))
        except NOT_NUMBERS:
            raise not_numbers("image", x=x, y=y, angle=angle, alpha=alpha) from None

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
        registry_of(image)
        x, y, width, height = checks.numbers("The area", (x, y, width, height), 4)
        border = checks.whole("border", border, 1, (min(image.size) - 1) // 2)
        for top, tall, to_y, to_height in _thirds(image.height, border, y, height):
            for left, wide, to_x, to_width in _thirds(image.width, border, x, width):
                scale = (to_width / wide, to_height / tall)
                self.image(image.crop(left, top, wide, tall), to_x, to_y, scale=scale, color=color)

    def batch(self, batch: SpriteBatch) -> None:
        if not isinstance(batch, SpriteBatch):
            raise EngineError(f"canvas.batch draws a SpriteBatch or Particles, not {brief(batch)}.")
        if batch._registry is not self._registry:
            raise EngineError("This batch belongs to another engine. Make a new one from this engine's images.")
        if len(batch):
            self._context.draw(batch._quads(self.alpha))

    def tilemap(self, level: "TileMap", x: float = 0, y: float = 0) -> None:
        """The map's tile and image layers, with its origin at x, y. Parallax applies only through a camera."""
        record = getattr(level, "__engine__", None)
        if getattr(record, "registry", None) is not self._registry or not hasattr(level, "layers"):
            raise EngineError(f"canvas.tilemap draws what this engine's assets.tilemap gave, not {brief(level)}.")
        level.__engine__.draw(self, complex(*checks.numbers("The map's position", (x, y))))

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
                try:
                    number, rise, style = self._label_style(size, font, anchor, color, alpha)
                except TypeError:  # a list or an array, which no cache can hold
                    number, rise, style = self._new_label_style(size, font, anchor, color, alpha)
                self._write(pack_styled(number, x, y - rise, 0.0, style))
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
                style = pack_style(1, 1, 0, 0, packed_color(layer_color, alpha), LINE | STYLED)
                for line, left, top in block.lines:
                    self._write(pack_styled(layer_pen.number, x + left + right, y + top + below, 0.0, style))
                    self._lines.append(line)
        except NOT_NUMBERS:
            raise not_numbers("text", x=x, y=y) from None

    def measure(
        self, text: object, size: float | None = None, font: Font | None = None, wrap: float | None = None
    ) -> Vec2:
        """The width and height of the box that `text` fills. An outline or a shadow reaches beyond it."""
        block = self._typesetter.block(str(text), self._typesetter.pen(font, size, 0), wrap, "left")
        return Vec2(block.width, block.height)

    @contextmanager
    def through(self, camera: Camera | None) -> Iterator[None]:
        """Within the block, x and y are in the camera's world. With None they are canvas pixels, as for a HUD."""
        if camera is not None and not isinstance(camera, Camera):
            raise EngineError(f"canvas.through takes a state's camera, or None, not {brief(camera)}.")
        with self._context.viewing(camera.__engine__.view_at(self.alpha) if camera else SCREEN, bool(camera)):
            yield

    @contextmanager
    def clip(self, x: float, y: float, width: float, height: float) -> Iterator[None]:
        """Within the block, only this area changes. It is in canvas pixels, whatever the camera."""
        area = Rect(*(math.floor(side + 0.5) for side in checks.numbers("The clip", (x, y, width, height), 4)))
        with self._context.clipping(area):
            yield

    @contextmanager
    def into(self, image: Image) -> Iterator[None]:
        """Within the block, draw on `image`. Works outside `draw` too, through `game.canvas`."""
        registry_of(image)
        self._check_drawable(image)
        with self._context.offscreen(checks.pixel_size("An image to draw into", image.size, MAX_CANVAS_SIDE)):
            self.image(image, 0, 0)
            yield
            pixels = self._context.read_offscreen()
            registry_of(image).repaint(image, pixels)

    def _check_drawable(self, image: Any) -> None:
        if registry_of(image.image if isinstance(image, Sprite) else image) is not self._registry:
            raise EngineError(f"{image!r} belongs to another engine. Load it through this engine's assets.")

    def _new_label_style(self, size: Any, font: Any, anchor: Anchor, color: ColorLike, alpha: float) -> tuple[Any, ...]:
        """The pen's number, how far the line lies above its anchor, and the style."""
        pen, (across, down) = self._typesetter.pen(font, size, 0), anchor_point(anchor)
        style = pack_style(1, 1, across, 0, packed_color(color, alpha), LINE | STYLED)
        return pen.number, down * pen.line_height, style


def checked_canvas(canvas: object) -> Canvas:
    if not isinstance(canvas, Canvas):
        raise EngineError(f"draw needs the canvas that the engine handed over, not {brief(canvas)}.")
    return canvas


def _thirds(length: int, border: int, start: float, span: float) -> list[tuple[int, int, float, float]]:
    """Along one side of a nine-slice: each part's start and length in the image, then on the canvas."""
    edge = min(border, span / 2)
    parts = [
        (0, border, start, edge),
        (border, length - 2 * border, start + edge, span - 2 * edge),
        (length - border, border, start + span - edge, edge),
    ]
    return [part for part in parts if part[3] > 0]
