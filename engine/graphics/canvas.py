"""All that a game draws with. Things appear in the order of the calls."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from random import Random
from reprlib import repr as brief
from typing import TYPE_CHECKING, Any

from engine.core import checks
from engine.core.color import Color, ColorLike
from engine.core.errors import EngineError
from engine.core.geometry import Rect, Vec2
from engine.graphics.batch import SpriteBatch
from engine.graphics.camera import Camera
from engine.graphics.draw_context import DrawContext
from engine.graphics.effect_canvas import EffectCanvas
from engine.graphics.image import Image, registry_of
from engine.graphics.light_canvas import LightCanvas
from engine.graphics.render.records import pack_plain, pack_point, pack_styled
from engine.graphics.sprite import Sprite
from engine.graphics.style import CENTERED, NOT_NUMBERS, Anchor, Scale, image_style, not_numbers, packed_color
from engine.graphics.text.glyphs import Font
from engine.graphics.text.layout import MAX_TEXT_LENGTH, checked_wrap, too_long
from engine.graphics.text.rich_layout import rich_lines
from engine.graphics.text.writer import TextWriter
from engine.sdl.screen import MAX_CANVAS_SIDE

if TYPE_CHECKING:
    from engine.world.tilemap.tilemap import TileMap


class Canvas(LightCanvas, EffectCanvas):
    """What a game draws on. `draw` is given it, and things appear in the order of the calls.

    x grows to the right and y grows downwards, in pixels from the top-left corner. A colour is `(r, g, b)` or
    `(r, g, b, a)` from 0 to 255, `"#rrggbb"`, `"#rrggbbaa"`, or a name such as `"red"`.
    Every method raises `EngineError` for a wrong argument.

    Example:
        ```python
        class Hello(State):
            def draw(self, canvas):
                canvas.clear("#211e3d")
                canvas.circle(320, 200, 40, "orange")
                canvas.text("Hello", 320, 280, anchor="center")
        ```
    """

    def __init__(self, context: DrawContext, text: TextWriter, rng: Random) -> None:
        """The engine makes the canvas. A game gets it as the argument of `draw`, or as `game.canvas`."""
        super().__init__(context)
        self.alpha = 1.0
        """How far this frame lies between the last two ticks, from 0 (the earlier one) to 1 (the last one)."""
        self.rng = rng
        """Random numbers that only affect the picture. Using `game.rng` in `draw` would tie the game to the fps."""
        self._registry = context.registry
        self._text = text
        self._lines = context.queue.lines
        self._queued_bytes = context.queue.tell
        self._label_styles = text.label_styles

    @property
    def size(self) -> tuple[int, int]:
        """The canvas's width and height in pixels. Inside `into`, they are the image's."""
        return self.__engine__.size

    @property
    def width(self) -> int:
        """The canvas's width in pixels."""
        return self.size[0]

    @property
    def height(self) -> int:
        """The canvas's height in pixels."""
        return self.size[1]

    def clear(self, color: ColorLike = "black") -> None:
        """Fill the whole canvas, or the area of `clip`, with one colour. It replaces what was there.

        Args:
            color: The colour.
        """
        r, g, b, a = packed_color(color).to_bytes(4, "little")
        self.__engine__.clear(Color(r * a // 255, g * a // 255, b * a // 255, a))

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
        """Draw an image.

        Args:
            image: An image, or a sprite, whose current frame is drawn.
            x: Where the anchor goes, in pixels from the left.
            y: Where the anchor goes, in pixels from the top.
            angle: How far to turn the image clockwise around its anchor, in degrees.
            scale: How much to enlarge the image around its anchor. It is one factor, or a pair for x and y.
            anchor: The point of the image that lies at x, y. It is a name such as "topleft", "top", "center" or
                "bottomright", or shares of the width and the height such as (0.5, 1).
            color: A tint, which multiplies the image's colours.
            alpha: How opaque the image is, from 0 to 1.
            flip_x: Whether to swap left and right. The image stays where it is.
            flip_y: Whether to swap top and bottom.
            blend: How the image mixes with what is under it: "normal", "add", "multiply", "subtract" or "screen".
        """
        # No code in the engine runs more often. So the usual calls pack as little as they can, and call nothing else.
        try:
            record = image.__engine__
            if record.registry is self._registry:
                if color is None and not flip_x and not flip_y and scale == 1 and alpha == 1 and blend == "normal":
                    if anchor == "topleft":
                        self._write(pack_plain(record.entry, x, y, angle))
                        return
                    if anchor == "center":
                        self._write(pack_styled(record.entry, x, y, angle, CENTERED))
                        return
                style = image_style(scale, anchor, color, alpha, flip_x, flip_y, blend)
                self._write(pack_styled(record.entry, x, y, angle, style))
                return
        except (AttributeError, *NOT_NUMBERS):
            pass  # Either an argument is wrong, or it is a list or an array, which no cache can hold.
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
        """Stretch an image over an area without stretching its border. This is how panels and buttons are drawn.

        Args:
            image: The picture of a small panel.
            x: The area's left edge, in pixels.
            y: The area's top edge, in pixels.
            width: The area's width.
            height: The area's height.
            border: How many pixels along each edge of the image keep their size.
            color: A tint, which multiplies the image's colours.
        """
        registry_of(image)
        x, y, width, height = checks.numbers("The area", (x, y, width, height), 4)
        border = checks.whole("border", border, 1, (min(image.size) - 1) // 2)
        for top, tall, to_y, to_height in _thirds(image.height, border, y, height):
            for left, wide, to_x, to_width in _thirds(image.width, border, x, width):
                scale = (to_width / wide, to_height / tall)
                self.image(image.crop(left, top, wide, tall), to_x, to_y, scale=scale, color=color)

    def batch(self, batch: SpriteBatch) -> None:
        """Draw all rows of a batch, in their order.

        Args:
            batch: A `SpriteBatch` or `Particles`.
        """
        if not isinstance(batch, SpriteBatch):
            raise EngineError(f"canvas.batch draws a SpriteBatch or Particles, not {brief(batch)}.")
        if batch.__engine__.registry is not self._registry:
            raise EngineError("This batch belongs to another engine. Make a new one from this engine's images.")
        if len(batch):
            self.__engine__.draw(batch.__engine__.quads(self.alpha))

    def tilemap(self, level: "TileMap", x: float = 0, y: float = 0) -> None:
        """Draw a map's tile layers, image layers and tile objects. Parallax applies only through a camera.

        Tile objects that `world.load_map` has spawned as the game's own classes are left out.

        Args:
            level: A map from `assets.tilemap`.
            x: Where the map's origin goes, in pixels from the left.
            y: Where the map's origin goes, in pixels from the top.
        """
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
        markup: bool | Mapping[str, object] = False,
        reveal: float | None = None,
    ) -> None:
        """Draw text. Lines break at newlines.

        Args:
            text: What to write. Anything that is not a string, such as a score, is turned into one.
            x: Where the anchor goes, in pixels from the left.
            y: Where the anchor goes, in pixels from the top.
            size: The size in pixels, up to 1,024. By default it is the font's own size. The bundled font's is 24.
            color: The colour of the letters.
            anchor: The point of the text's box that lies at x, y, as for `image`.
            font: A font from `assets.font`. By default it is the bundled font, which has all of Hangul.
            wrap: A width in pixels. Longer lines are broken to fit it.
            align: How shorter lines lie beside the longest one: "left", "center" or "right".
            outline: The thickness of a line around the letters, in whole pixels up to 32.
            outline_color: The colour of that line.
            shadow: How far a shadow lies to the right and below, as (x, y) in pixels. By default there is none.
            shadow_color: The colour of the shadow.
            alpha: How opaque the text is, from 0 to 1. The letters, the outline and the shadow fade as one picture.
            markup: With True, `[gold]words[/]` colours the words. A dict turns markup on too, and gives the values
                for names in braces, such as `{hero}`. An image or a sprite is drawn in the line. Any other value is
                shown as text and is never read as markup, so pass a player's name in this way.
            reveal: How many characters to show, for a typewriter. The others are hidden but keep their room.
                By default all are shown.
        """
        # The call only checks its arguments. The glyphs are found later, and only for text that has changed.
        text = str(text)
        if len(text) > MAX_TEXT_LENGTH:
            raise too_long(text)
        if markup is not False or reveal is not None:
            text = self._text.shown(text, markup, reveal, alpha, self._check_drawable)
        arguments = (color, alpha, size, font, anchor, wrap, align, outline, outline_color, shadow, shadow_color)
        try:
            style = self._label_styles[arguments]
        except (KeyError, TypeError):
            style = self._text.style(arguments)
        try:
            self._lines.append((text, style, pack_point(x, y), self._queued_bytes()))
        except NOT_NUMBERS:
            raise not_numbers("text", x=x, y=y) from None

    def measure(
        self,
        text: object,
        size: float | None = None,
        font: Font | None = None,
        wrap: float | None = None,
        markup: bool | Mapping[str, object] = False,
    ) -> Vec2:
        """Find out how much room a text takes, without drawing it.

        Args:
            text: The text.
            size: The size, as for `text`.
            font: The font, as for `text`.
            wrap: The width to break lines at, as for `text`.
            markup: Whether the text is markup, or the values for its names, as for `text`.

        Returns:
            The width and height of the text's box, in pixels. An outline or a shadow reaches beyond the box.
        """
        typesetter = self._text.typesetter
        pen, wrap = typesetter.pen(font, size), checked_wrap(wrap)
        if markup is not False:
            rich = self._text.reader.read(str(text), markup, self._check_drawable)
            lines = rich_lines(rich, pen, pen.line_height, wrap)
            return Vec2(max(line.width for line in lines), len(lines) * pen.line_height)
        block = typesetter.block(str(text), pen, wrap)
        return Vec2(block.width, block.height)

    def through(self, camera: Camera | None) -> AbstractContextManager[None]:
        """Use this in a `with` statement. Inside the block, x and y are places in the camera's world.

        Only the camera's viewport can change.

        Args:
            camera: A state's camera. With None, x and y are the canvas's pixels again, as a HUD needs, and the
                viewport no longer limits the drawing.
        """
        if camera is not None and not isinstance(camera, Camera):
            raise EngineError(f"canvas.through takes a state's camera, or None, not {brief(camera)}.")
        return self.__engine__.viewing(camera.__engine__ if camera else None, self.alpha)

    @contextmanager
    def clip(self, x: float, y: float, width: float, height: float) -> Iterator[None]:
        """Use this in a `with` statement. Inside the block, only one area of the canvas can change.

        Args:
            x: The area's left edge, in the canvas's pixels. A camera does not move the area.
            y: The area's top edge.
            width: The area's width.
            height: The area's height.
        """
        area = Rect(*(math.floor(side + 0.5) for side in checks.numbers("The clip", (x, y, width, height), 4)))
        with self.__engine__.clipping(area):
            yield

    @contextmanager
    def into(self, image: Image) -> Iterator[None]:
        """Use this in a `with` statement. Inside the block, drawing goes onto an image.

        It also works outside `draw`, through `game.canvas`.

        Args:
            image: The image to change. It may be up to 8,192 pixels on a side.
        """
        registry_of(image)
        self._check_drawable(image)
        checks.pixel_size("An image to draw into", image.size, MAX_CANVAS_SIDE)
        with self.__engine__.onto(image):
            yield

    def _check_drawable(self, image: Any) -> None:
        if registry_of(image.image if isinstance(image, Sprite) else image) is not self._registry:
            raise EngineError(f"{image!r} belongs to another engine. Load it through this engine's assets.")


def checked_canvas(canvas: object) -> Canvas:
    if not isinstance(canvas, Canvas):
        raise EngineError(f"draw needs the canvas that the engine handed over, not {brief(canvas)}.")
    return canvas


def _thirds(length: int, border: int, start: float, span: float) -> list[tuple[int, int, float, float]]:
    """The three parts along one side of a nine-slice. Each is a start and a length in the image and on the canvas."""
    edge = min(border, span / 2)
    parts = [
        (0, border, start, edge),
        (border, length - 2 * border, start + edge, span - 2 * edge),
        (length - border, border, start + span - edge, edge),
    ]
    return [part for part in parts if part[3] > 0]
