"""`state.assets`: loads each file once, from the game's folder."""

import sys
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
from engine.formats.files import FileName, as_path, find_file, read_bytes
from engine.formats.image_header import MAX_IMAGE_SIDE, check_image_size
from engine.formats.sheets.reader import SHEET_SUFFIXES, read_sheet
from engine.formats.tiled.reader import read_map
from engine.graphics.image import Image, ImageRegistry, checked_pixels
from engine.graphics.sheet import Sheet, grid_frames, unpacked_frame
from engine.graphics.style import packed_color
from engine.graphics.text.glyphs import DEFAULT_FONT_SIZE, MAX_FONT_SIZE, Font
from engine.sdl.fonts import FaceKey, Fonts
from engine.sdl.mixer import Mixer
from engine.sdl.surfaces import decode_image
from engine.world.tilemap.tilemap import TileMap

T = TypeVar("T")

_PACKAGE = Path(__file__).resolve().parent
BUNDLED_ASSETS = _PACKAGE / "_assets" if (_PACKAGE / "_assets").is_dir() else _PACKAGE.parent / "assets"
"""The engine's own font and the demo's art: inside the package when installed, beside it in a checkout."""


def bundled_font() -> Font:
    return Font("Galmuri11", DEFAULT_FONT_SIZE, read_bytes(BUNDLED_ASSETS / "fonts" / "Galmuri11.ttf"))


class Assets:
    """Paths are relative to the game's folder or its `assets` folder, never to the working directory."""

    def __init__(
        self, registry: ImageRegistry, fonts: Fonts, mixer: Mixer, default_font: Font, folder: FileName | None
    ) -> None:
        self._registry = registry
        self._fonts = fonts
        self._mixer = mixer
        self._default_font = default_font
        self._folder = None if folder is None else as_path(folder)
        self._game_folders: list[Path] = []
        self._found: dict[Any, Path] = {}
        self._cache: dict[tuple[Any, ...], Any] = {}
        self._made: WeakSet[Image] = WeakSet()  # The images that came from no file.
        self._state_types: set[type] = set()
        if getattr(sys.modules.get("__main__"), "__spec__", None) is None:  # a script, not `python -m tool`
            self._add_folder_of("__main__")

    def image(self, source: FileName | Array, *, smooth: bool = False) -> Image:
        """From a file, or copied from a uint8 array of height x width x 3 or 4.

        When scaled or turned it keeps hard pixels, unless `smooth`.
        """
        if isinstance(source, np.ndarray):
            return self._make(checked_pixels(source), smooth, "an image array")
        path = self.find(source)
        return self._cached(
            ("image", path, bool(smooth)),
            lambda: Image(self._registry, decode_image(read_bytes(path), path), bool(smooth), path.name),
        )

    def blank(self, width: int, height: int, color: ColorLike = "transparent", *, smooth: bool = False) -> Image:
        """A new image of one colour, to draw on with `canvas.into` or to use as it is."""
        width, height = checks.pixel_size("a blank image", (width, height), MAX_IMAGE_SIDE)
        check_image_size(width, height, "The blank image")
        pixels = np.full((height, width), packed_color(color), np.uint32).view(np.uint8).reshape(height, width, 4)
        return self._make(pixels, smooth, "a blank image")

    def sheet(
        self,
        source: FileName | Array | Image,
        cell: tuple[int, int] | None = None,
        *,
        margin: int = 0,
        spacing: int = 0,
        smooth: bool = False,
    ) -> Sheet:
        """A JSON or XML sheet (Aseprite, TexturePacker, Kenney, Starling), or an image cut into cells row by row.

        An image with no `cell` is taken as a strip of squares.
        """
        if isinstance(source, np.ndarray | Image):
            whole = source if isinstance(source, Image) else self.image(source, smooth=smooth)
            return Sheet(grid_frames(whole, cell, margin, spacing))
        path = self.find(source)
        if path.suffix.lower() in SHEET_SUFFIXES:
            if cell is not None:
                raise EngineError(f"{path} says where its frames are. Leave out cell=.")
            return self._cached(("packed sheet", path, bool(smooth)), lambda: self._packed_sheet(path, smooth))
        return self._cached(
            ("sheet", path, repr((cell, margin, spacing)), bool(smooth)),
            lambda: Sheet(grid_frames(self.image(path, smooth=smooth), cell, margin, spacing)),
        )

    def sound(self, path: FileName) -> Sound:
        """A WAV, Ogg or MP3 effect, for `audio.play`. Loading it in `enter` spares the first play that time."""
        found = self.find(path)
        return self._cached(("sound", found), lambda: self._sound(found))

    def tilemap(self, path: FileName) -> TileMap:
        """A Tiled map, to draw with `canvas.tilemap`. All who ask share it; `world.load_map` makes a fresh one."""
        found = self.find(path)
        return self._cached(("tilemap", found), lambda: self._fresh_map(found))

    def font(self, path: FileName | None = None, size: float = DEFAULT_FONT_SIZE) -> Font:
        """A TTF or OTF file, or with None the bundled font. Characters that it lacks come from the bundled one."""
        size = round(checks.number("size", size, 1, MAX_FONT_SIZE))
        if path is None:
            return Font(self._default_font.name, size, self._default_font.data)
        found = self.find(path)
        data = self._cached(("font", found), lambda: self._font_data(found, size))
        return Font(str(found), size, data)

    def find(self, name: FileName) -> Path:
        """Where a file of the game is, for reading data of your own."""
        try:
            return self._found[name]
        except (KeyError, TypeError):
            path = find_file(name, self._folders()).resolve()
            self._found[name] = path
            return path

    def release(self, asset: Image | Sheet | Font | Sound | TileMap) -> None:
        """Free an asset now, and read its file again when it is next asked for.

        Images that came from no file need no release: they are freed once nothing refers to them.
        """
        if not isinstance(asset, Image | Sheet | Font | Sound | TileMap):
            raise EngineError(f"assets.release takes what assets gave out, not {brief(asset)}.")
        held = asset.data if isinstance(asset, Font) else asset
        paths = {key[1] for key, value in self._cache.items() if value is held}
        if isinstance(asset, TileMap):
            paths |= {
                path
                for _, tileset in asset._data.tilesets
                for path in (tileset.image, *(t.image for t in tileset.tiles.values()))
            }
        elif isinstance(asset, Sheet):
            paths |= {file for file in asset.files if file.suffix.lower() not in SHEET_SUFFIXES}
        self._cache = {key: value for key, value in self._cache.items() if key[1] not in paths}
        self._found.clear()
        if isinstance(asset, Sound) and asset.__engine__.mixer is self._mixer:
            self._mixer.free_sound(asset.__engine__.number)
        for image in asset if isinstance(asset, Sheet) else [asset]:
            if isinstance(image, Image):
                self._registry.release(image)

    def _make(self, pixels: Pixels, smooth: bool, name: str) -> Image:
        self._made.add(image := Image(self._registry, pixels, bool(smooth), name))
        return image

    def _sound(self, path: Path) -> Sound:
        number, seconds = self._mixer.load_sound(path)
        return Sound(path.name, seconds, LoadedSound(self._mixer, number))

    def _packed_sheet(self, path: Path, smooth: bool) -> Sheet:
        data = read_sheet(path)
        frames = data.frames
        try:
            images = [unpacked_frame(frame, self.image(frame.image, smooth=smooth)) for frame in frames]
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

    def _fresh_map(self, name: FileName) -> TileMap:
        path = self.find(name)
        return TileMap(self._cached(("map data", path), lambda: read_map(path)), self._keyed_image, self._registry)

    def _keyed_image(self, path: Path, key: Color | None) -> Image:
        if key is None:
            return self.image(path)
        plain = self.image(path)
        return self._cached(
            ("keyed image", path, key),
            lambda: Image(self._registry, self._without(plain.__engine__.pixels, key), False, path.name),
        )

    @staticmethod
    def _without(pixels: Pixels, key: Color) -> Pixels:
        """With the pixels of that colour made clear."""
        return np.where((pixels == key).all(axis=2, keepdims=True), np.uint8(0), pixels)

    def _font_data(self, path: Path, size: int) -> bytes:
        data = read_bytes(path)
        self._fonts.line_metrics(FaceKey(str(path), data, size))  # a bad file should fail here, not in draw
        return data

    def _cached(self, key: tuple[Any, ...], load: Callable[[], T]) -> T:
        if key not in self._cache:
            self._cache[key] = load()
        asset: T = self._cache[key]
        return asset

    def _folders(self) -> list[Path]:
        games = self._game_folders or [Path.cwd()]  # only a prompt or a notebook has no file
        if self._folder:
            return [game / self._folder for game in games]
        return [folder for game in games for folder in (game, game / "assets")]

    def _adopt(self, state_type: type) -> None:
        """Under a test runner the main script is not the game's, but the states always are."""
        if state_type not in self._state_types:
            self._state_types.add(state_type)
            for ancestor in state_type.__mro__:
                if ancestor.__module__.partition(".")[0] != "engine":
                    self._add_folder_of(ancestor.__module__)

    def _add_folder_of(self, module_name: str) -> None:
        """The folder from which the module, or its outermost package, was imported."""
        file = getattr(sys.modules.get(module_name), "__file__", None)
        if file:
            path = Path(file).resolve()
            depth = module_name.count(".") + (path.stem == "__init__")
            for folder in (path.parents[min(depth, len(path.parents) - 1)], path.parent):
                if folder not in self._game_folders:
                    self._game_folders.append(folder)

    def _close(self) -> None:
        self._cache.clear()
