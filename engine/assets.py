"""`state.assets`: loads each file once, from the game's folder."""

from pathlib import Path
from reprlib import repr as brief

import numpy as np

from engine.asset_cache import AssetCache, ImageOptions
from engine.audio import Sound
from engine.core import checks
from engine.core.arrays import Array
from engine.core.color import Color, ColorLike
from engine.core.errors import EngineError
from engine.formats.files import FileName, read_bytes
from engine.formats.image_header import MAX_IMAGE_SIDE, check_image_size
from engine.formats.sheets.model import SHEET_SUFFIXES
from engine.graphics.image import Image, checked_pixels
from engine.graphics.shader import Shader
from engine.graphics.sheet import Sheet, grid_frames
from engine.graphics.style import packed_color
from engine.graphics.text.glyphs import DEFAULT_FONT_SIZE, MAX_FONT_SIZE, Font
from engine.world.tilemap.tilemap import TileMap

_PACKAGE = Path(__file__).resolve().parent
BUNDLED_ASSETS = _PACKAGE / "_assets" if (_PACKAGE / "_assets").is_dir() else _PACKAGE.parent / "assets"
"""The folder of the engine's font and the demo's art. It is in the installed package, or beside it in a checkout."""


def bundled_font() -> Font:
    return Font("Galmuri11", DEFAULT_FONT_SIZE, read_bytes(BUNDLED_ASSETS / "fonts" / "Galmuri11.ttf"))


class Assets:
    """Loads a game's files. Each state and object has it as `self.assets`.

    A file is read once, and asking for it again gives the same asset. File names are relative to the game's folder
    or its `assets` folder, never to the working directory.

    Example:
        self.logo = self.assets.image("logo.png")
        self.hero = Sprite(self.assets.sheet("hero.png", cell=(16, 16)))
    """

    def __init__(self, cache: AssetCache) -> None:
        """The engine makes this. Use `self.assets`."""
        self.__engine__ = cache

    def image(self, source: FileName | Array, *, smooth: bool = False, color_key: ColorLike | None = None) -> Image:
        """Load an image, or make one from an array.

        Args:
            source: The name of an image file, or a uint8 array of height x width x 3 (RGB) or 4 (RGBA).
                An array is copied.
            smooth: Whether pixels are blended when the image is scaled or rotated. By default they keep hard edges.
            color_key: A colour, such as "magenta". The pixels of exactly this colour become transparent.

        Returns:
            The image. An array gives a new image each time.

        Raises:
            EngineError: The file cannot be found or read, the array has another type or shape, or it is too large.
        """
        options = _image_options(smooth, color_key)
        if isinstance(source, np.ndarray):
            return self.__engine__.make_image(options.apply(checked_pixels(source)), options.smooth, "an image array")
        return self.__engine__.image(self.find(source), options)

    def blank(self, width: int, height: int, color: ColorLike = "transparent", *, smooth: bool = False) -> Image:
        """Make an image of one colour, to draw on with `canvas.into` or to use as it is.

        Args:
            width: The width in pixels, 1 or more.
            height: The height in pixels, 1 or more.
            color: The colour of every pixel.
            smooth: Whether pixels are blended when the image is scaled or rotated.

        Returns:
            A new image.

        Raises:
            EngineError: A side is not a whole number, the image would be too large, or the colour is unknown.
        """
        width, height = checks.pixel_size("a blank image", (width, height), MAX_IMAGE_SIDE)
        check_image_size(width, height, "The blank image")
        pixels = np.full((height, width), packed_color(color), np.uint32).view(np.uint8).reshape(height, width, 4)
        return self.__engine__.make_image(pixels, bool(smooth), "a blank image")

    def sheet(
        self,
        source: FileName | Array | Image,
        cell: tuple[int, int] | None = None,
        *,
        margin: int = 0,
        spacing: int = 0,
        smooth: bool = False,
        color_key: ColorLike | None = None,
    ) -> Sheet:
        """Load a sprite sheet, or cut an image into frames row by row.

        Args:
            source: The name of a JSON or XML sheet from Aseprite, TexturePacker, Kenney or Starling.
                It can also be the name of an image file, an array as for `image`, or an image.
            cell: The width and height of a frame, in pixels. With None, an image is taken as one row or column of
                squares. Leave it out for a JSON or XML sheet.
            margin: The pixels between the image's edge and the first frame.
            spacing: The pixels between two frames.
            smooth: Whether pixels are blended when a frame is scaled or rotated. An `Image` keeps its own setting.
            color_key: A colour, such as "magenta". The pixels of exactly this colour become transparent.

        Returns:
            The sheet. Take a frame with `sheet[0]`, or animate it with `Sprite(sheet)`.

        Raises:
            EngineError: A file cannot be found or read, or the frames do not fit the image.
        """
        options = _image_options(smooth, color_key)
        if isinstance(source, Image) and options.color_key is not None:
            source = self.__engine__.make_image(options.apply(source.pixels), source.smooth, source.name)
        if isinstance(source, np.ndarray | Image):
            whole = source if isinstance(source, Image) else self.image(source, smooth=smooth, color_key=color_key)
            return Sheet(grid_frames(whole, cell, margin, spacing))
        path = self.find(source)
        if path.suffix.lower() not in SHEET_SUFFIXES:
            return self.__engine__.grid_sheet(path, cell, margin, spacing, options)
        if cell is not None:
            raise EngineError(f"{path} says where its frames are. Leave out cell=.")
        return self.__engine__.packed_sheet(path, options)

    def sound(self, path: FileName) -> Sound:
        """Load a sound effect. If you load it in `enter`, its first `audio.play` does not have to wait for the file.

        Args:
            path: The name of a WAV, Ogg or MP3 file.

        Returns:
            The sound, for `audio.play`.

        Raises:
            EngineError: The file cannot be found or read.
        """
        return self.__engine__.sound(self.find(path))

    def tilemap(self, path: FileName) -> TileMap:
        """Load a Tiled map, to draw with `canvas.tilemap`. For collisions and objects, use `world.load_map`.

        Args:
            path: The name of the map's file, in Tiled's XML or JSON format.

        Returns:
            The map. Every call returns the same map, with any changes, whereas `world.load_map` makes a new one.

        Raises:
            EngineError: The map, a tileset or an image cannot be found or read.
        """
        return self.__engine__.shared_map(self.find(path))

    def font(self, path: FileName | None = None, size: float = DEFAULT_FONT_SIZE) -> Font:
        """Load a font. Characters that it lacks are drawn in the bundled font.

        Args:
            path: The name of a TTF or OTF file, or the family name of a font that is installed on this computer, such
                as "Malgun Gothic" or "맑은 고딕". A family name needs the `fonts` extra. None gives the bundled font.
            size: The size in pixels at which the font is drawn, unless `canvas.text` is given another.

        Returns:
            The font, for the `font` argument of `canvas.text`.

        Raises:
            EngineError: The file cannot be found or read, the family is not installed, or the size is out of range.
        """
        size = round(checks.number("size", size, 1, MAX_FONT_SIZE))
        return self.__engine__.font(path, size)

    def shader(self, path: FileName) -> Shader:
        """Load a fragment shader, for `canvas.effect`.

        Args:
            path: The name of a GLSL file of up to 1 MB. It defines `vec4 effect(sampler2D picture, vec2 uv)`,
                and any uniforms.

        Returns:
            The shader.

        Raises:
            EngineError: The file cannot be found or read, or it has an error. The message names the line.
                Only the GPU backend compiles the file, so the portable backend finds fewer errors.
        """
        return self.__engine__.shader(self.find(path))

    def find(self, name: FileName) -> Path:
        """Find a file of the game, in order to read data of your own.

        Args:
            name: The file's name, relative to the game's folder or its `assets` folder.

        Returns:
            The file's absolute path.

        Raises:
            EngineError: There is no such file.
        """
        return self.__engine__.folders.find(name)

    def release(self, asset: Image | Sheet | Font | Sound | TileMap | Shader) -> None:
        """Free an asset now. Its file is read again when you next ask for it.

        An image that came from no file needs no release. It is freed when nothing refers to it any more.

        Args:
            asset: An image, sheet, font, sound, map or shader that these methods returned. Do not use it afterwards.

        Raises:
            EngineError: `asset` is none of those.
        """
        if not isinstance(asset, Image | Sheet | Font | Sound | TileMap | Shader):
            raise EngineError(f"assets.release takes what assets gave out, not {brief(asset)}.")
        self.__engine__.release(asset)


def _image_options(smooth: bool, color_key: ColorLike | None) -> ImageOptions:
    return ImageOptions(bool(smooth), None if color_key is None else Color.of(color_key))
