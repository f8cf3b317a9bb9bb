"""`state.assets`: loads each file once, from the game's folder."""

from collections.abc import Callable
from pathlib import Path
from reprlib import repr as brief
from typing import Any, TypeVar
from weakref import WeakSet

import numpy as np

from engine.audio import LoadedSound, Sound
from engine.core import checks
from engine.core.arrays import Array, Pixels
from engine.core.color import Color, ColorLike
from engine.core.errors import EngineError
from engine.formats.files import FileName, read_bytes
from engine.formats.game_folders import GameFolders
from engine.formats.image_header import MAX_IMAGE_SIDE, check_image_size
from engine.formats.sheets.reader import SHEET_SUFFIXES, read_sheet
from engine.formats.tiled.model import MapData
from engine.formats.tiled.reader import read_map
from engine.graphics.image import Image, ImageRegistry, checked_pixels
from engine.graphics.shader import Shader, ShaderRecord
from engine.graphics.sheet import Sheet, grid_frames, unpacked_frame
from engine.graphics.style import packed_color
from engine.graphics.text.glyphs import DEFAULT_FONT_SIZE, MAX_FONT_SIZE, Font
from engine.sdl.fonts import FaceKey, Fonts
from engine.sdl.mixer import Mixer
from engine.sdl.surfaces import decode_image
from engine.world.tilemap.map_record import MapRecord
from engine.world.tilemap.tilemap import TileMap

K = TypeVar("K")
T = TypeVar("T")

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

    def __init__(self, cache: "AssetCache") -> None:
        """The engine makes this. Use `self.assets`."""
        self.__engine__ = cache

    def image(self, source: FileName | Array, *, smooth: bool = False) -> Image:
        """Load an image, or make one from an array.

        Args:
            source: The name of an image file, or a uint8 array of height x width x 3 (RGB) or 4 (RGBA).
                An array is copied.
            smooth: Whether pixels are blended when the image is scaled or rotated. By default they keep hard edges.

        Returns:
            The image. An array gives a new image each time.

        Raises:
            EngineError: The file cannot be found or read, the array has another type or shape, or it is too large.
        """
        if isinstance(source, np.ndarray):
            return self.__engine__.make_image(checked_pixels(source), bool(smooth), "an image array")
        return self.__engine__.image(self.find(source), bool(smooth))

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

        Returns:
            The sheet. Take a frame with `sheet[0]`, or animate it with `Sprite(sheet)`.

        Raises:
            EngineError: A file cannot be found or read, or the frames do not fit the image.
        """
        if isinstance(source, np.ndarray | Image):
            whole = source if isinstance(source, Image) else self.image(source, smooth=smooth)
            return Sheet(grid_frames(whole, cell, margin, spacing))
        path = self.find(source)
        if path.suffix.lower() not in SHEET_SUFFIXES:
            return self.__engine__.grid_sheet(path, cell, margin, spacing, bool(smooth))
        if cell is not None:
            raise EngineError(f"{path} says where its frames are. Leave out cell=.")
        return self.__engine__.packed_sheet(path, bool(smooth))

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
            path: The name of a TTF or OTF file. None gives the bundled font.
            size: The size in pixels at which the font is drawn, unless `canvas.text` is given another.

        Returns:
            The font, for the `font` argument of `canvas.text`.

        Raises:
            EngineError: The file cannot be found or read, or the size is out of range.
        """
        size = round(checks.number("size", size, 1, MAX_FONT_SIZE))
        return self.__engine__.font(None if path is None else self.find(path), size)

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


class AssetCache:
    """Reads the files and keeps what was made from them. Each key is a file's path, or a tuple that begins with it."""

    def __init__(
        self, registry: ImageRegistry, fonts: Fonts, mixer: Mixer, default_font: Font, folders: GameFolders
    ) -> None:
        self.folders = folders
        self.images: dict[tuple[Path, bool, Color | None], Image] = {}
        """The key also holds `smooth`, and the colour that was made transparent."""
        self.packed_sheets: dict[tuple[Path, bool], Sheet] = {}
        """The key also holds `smooth`."""
        self.sounds: dict[Path, Sound] = {}
        self.shaders: dict[Path, Shader] = {}
        self.font_data: dict[Path, bytes] = {}
        self.map_data: dict[Path, MapData] = {}
        self.shared_maps: dict[Path, TileMap] = {}
        self._grid_sheets: dict[tuple[Path, str, bool], Sheet] = {}
        self._made: WeakSet[Image] = WeakSet()
        self._registry, self._fonts, self._mixer, self._default_font = registry, fonts, mixer, default_font

    def image(self, path: Path, smooth: bool) -> Image:
        def read() -> Image:
            return Image(self._registry, decode_image(read_bytes(path), path), smooth, path.name)

        return _cached(self.images, (path, smooth, None), read)

    def make_image(self, pixels: Pixels, smooth: bool, name: str) -> Image:
        self._made.add(image := Image(self._registry, pixels, smooth, name))
        return image

    def has_made_images(self) -> bool:
        """Whether the game holds any image that came from no file."""
        return bool(self._made)

    def grid_sheet(self, path: Path, cell: tuple[int, int] | None, margin: int, spacing: int, smooth: bool) -> Sheet:
        def cut() -> Sheet:
            return Sheet(grid_frames(self.image(path, smooth), cell, margin, spacing))

        return _cached(self._grid_sheets, (path, repr((cell, margin, spacing)), smooth), cut)

    def packed_sheet(self, path: Path, smooth: bool) -> Sheet:
        return _cached(self.packed_sheets, (path, smooth), lambda: self.read_packed_sheet(path, smooth))

    def read_packed_sheet(self, path: Path, smooth: bool) -> Sheet:
        data = read_sheet(path)
        frames = data.frames
        try:
            images = [unpacked_frame(frame, self.image(self.folders.find(frame.image), smooth)) for frame in frames]
        except EngineError as error:
            raise EngineError(f"{path}: {str(error).removesuffix('.')}. Export the sheet again.") from None
        has_durations = any(frame.duration for frame in frames)
        return Sheet(
            images,
            clips=data.clips,
            durations=[frame.duration or 0.1 for frame in frames] if has_durations else None,
            names=[frame.name for frame in frames],
            pivots=[frame.pivot for frame in frames],
            files={file.resolve() for file in {*data.pages, *(frame.image for frame in frames)}},
        )

    def sound(self, path: Path) -> Sound:
        return _cached(self.sounds, path, lambda: self.read_sound(path))

    def read_sound(self, path: Path) -> Sound:
        number, seconds = self._mixer.load_sound(path)
        return Sound(path.name, seconds, LoadedSound(self._mixer, number))

    def font(self, path: Path | None, size: int) -> Font:
        if path is None:
            return Font(self._default_font.name, size, self._default_font.data)
        return Font(str(path), size, _cached(self.font_data, path, lambda: self._read_font(path, size)))

    def shader(self, path: Path) -> Shader:
        return _cached(self.shaders, path, lambda: Shader(ShaderRecord(self._registry.backend.effects, path)))

    def shared_map(self, path: Path) -> TileMap:
        return _cached(self.shared_maps, path, lambda: self.new_map(path))

    def new_map(self, name: FileName) -> TileMap:
        """Make a map with cells and properties of its own. The file is still read only once."""
        path = self.folders.find(name)
        data = _cached(self.map_data, path, lambda: read_map(path))
        return TileMap(MapRecord(data, self._map_image, self._registry))

    def release(self, asset: Image | Sheet | Font | Sound | TileMap | Shader) -> None:
        """Free the asset, and forget everything that was made from its files."""
        paths = self._files_of(asset)
        for table in self._tables():
            for key in [key for key in table if _path_in(key) in paths]:
                del table[key]
        self.folders.forget_found()
        if isinstance(asset, Sound) and asset.__engine__.mixer is self._mixer:
            self._mixer.free_sound(asset.__engine__.number)
        if isinstance(asset, Shader) and paths:
            asset.__engine__.release()
        for image in asset if isinstance(asset, Sheet) else [asset]:
            if isinstance(image, Image):
                self._registry.release(image)

    def close(self) -> None:
        for shader in self.shaders.values():
            shader.__engine__.release()
        for table in self._tables():
            table.clear()

    def _tables(self) -> list[dict[Any, Any]]:
        pictures: list[dict[Any, Any]] = [self.images, self._grid_sheets, self.packed_sheets]
        return [*pictures, self.sounds, self.shaders, self.font_data, self.map_data, self.shared_maps]

    def _files_of(self, asset: Image | Sheet | Font | Sound | TileMap | Shader) -> set[Path]:
        held = asset.data if isinstance(asset, Font) else asset
        paths = {_path_in(key) for table in self._tables() for key, value in table.items() if value is held}
        if isinstance(asset, TileMap):
            paths |= asset.__engine__.tileset_files()
        elif isinstance(asset, Sheet):
            paths |= {file for file in asset.files if file.suffix.lower() not in SHEET_SUFFIXES}
        return paths

    def _map_image(self, name: Path, color_key: Color | None) -> Image:
        path = self.folders.find(name)
        plain = self.image(path, False)
        if color_key is None:
            return plain

        def make() -> Image:
            return Image(self._registry, without_color(plain.__engine__.pixels, color_key), False, path.name)

        return _cached(self.images, (path, False, color_key), make)

    def _read_font(self, path: Path, size: int) -> bytes:
        data = read_bytes(path)
        self._fonts.line_metrics(FaceKey(str(path), data, size))  # A bad file should fail here, and not in `draw`.
        return data


def without_color(pixels: Pixels, color: Color) -> Pixels:
    """A copy in which the pixels of this colour are transparent."""
    return np.where((pixels == color).all(axis=2, keepdims=True), np.uint8(0), pixels)


def _cached(table: dict[K, T], key: K, load: Callable[[], T]) -> T:
    if key not in table:
        table[key] = load()
    return table[key]


def _path_in(key: Any) -> Path:
    path: Path = key[0] if isinstance(key, tuple) else key
    return path
