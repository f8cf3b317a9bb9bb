"""The part of `assets` that reads the files, and keeps what was made from them."""

from collections.abc import Callable
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from weakref import WeakSet

import numpy as np

from engine.audio import LoadedSound, Sound
from engine.core.arrays import Pixels
from engine.core.color import Color
from engine.core.errors import EngineError
from engine.formats.files import FileName, read_bytes
from engine.formats.game_folders import GameFolders
from engine.formats.installed_fonts import Face, InstalledFonts, is_family_name
from engine.formats.sheets.model import SHEET_SUFFIXES
from engine.formats.tiled.model import MapData
from engine.graphics.image import Image, ImageRegistry
from engine.graphics.shader import Shader, ShaderRecord
from engine.graphics.sheet import Sheet, grid_frames, unpacked_frame
from engine.graphics.text.glyphs import Font
from engine.sdl.fonts import FaceKey, Fonts
from engine.sdl.mixer import Mixer
from engine.sdl.surfaces import decode_image
from engine.world.tilemap.map_record import MapRecord
from engine.world.tilemap.tilemap import TileMap

K = TypeVar("K")
T = TypeVar("T")


class ImageOptions(NamedTuple):
    """How an image is made from a file. The same file gives a separate image for each set of options."""

    smooth: bool
    color_key: Color | None

    def apply(self, pixels: Pixels) -> Pixels:
        """Return the pixels with those of the colour key transparent. They turn black too, so they leave no fringe."""
        if self.color_key is None:
            return pixels
        return np.where((pixels == self.color_key).all(axis=2, keepdims=True), np.uint8(0), pixels)


class AssetCache:
    """Holds a table for each kind of asset. Each key is a file's path, or a tuple that begins with it."""

    def __init__(
        self, registry: ImageRegistry, fonts: Fonts, mixer: Mixer, default_font: Font, folders: GameFolders
    ) -> None:
        self.folders = folders
        self.images: dict[tuple[Path, ImageOptions], Image] = {}
        self.packed_sheets: dict[tuple[Path, ImageOptions], Sheet] = {}
        self.sounds: dict[Path, Sound] = {}
        self.shaders: dict[Path, Shader] = {}
        self.font_data: dict[Face, bytes] = {}
        self.map_data: dict[Path, MapData] = {}
        self.shared_maps: dict[Path, TileMap] = {}
        self._grid_sheets: dict[tuple[Path, str, ImageOptions], Sheet] = {}
        self._installed_fonts = InstalledFonts()
        self._families: dict[FileName, Face] = {}
        self._made: WeakSet[Image] = WeakSet()
        self._registry, self._fonts, self._mixer, self._default_font = registry, fonts, mixer, default_font

    def image(self, path: Path, options: ImageOptions) -> Image:
        def read() -> Image:
            return Image(self._registry, options.apply(decode_image(read_bytes(path), path)), options.smooth, path.name)

        return _cached(self.images, (path, options), read)

    def make_image(self, pixels: Pixels, smooth: bool, name: str) -> Image:
        self._made.add(image := Image(self._registry, pixels, smooth, name))
        return image

    def has_made_images(self) -> bool:
        """Whether the game holds any image that came from no file."""
        return bool(self._made)

    def grid_sheet(
        self, path: Path, cell: tuple[int, int] | None, margin: int, spacing: int, options: ImageOptions
    ) -> Sheet:
        def cut() -> Sheet:
            return Sheet(grid_frames(self.image(path, options), cell, margin, spacing))

        return _cached(self._grid_sheets, (path, repr((cell, margin, spacing)), options), cut)

    def packed_sheet(self, path: Path, options: ImageOptions) -> Sheet:
        return _cached(self.packed_sheets, (path, options), lambda: self.read_packed_sheet(path, options))

    def read_packed_sheet(self, path: Path, options: ImageOptions) -> Sheet:
        from engine.formats.sheets.reader import read_sheet  # A game with no packed sheet starts faster without it.

        data = read_sheet(path)
        frames = data.frames
        try:
            images = []
            for name, on_page in groupby(frames, attrgetter("image")):
                page = self.image(self.folders.find(name), options)
                images += [unpacked_frame(frame, page) for frame in on_page]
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

    def font(self, name: FileName | None, size: int) -> Font:
        if name is None:
            return Font(self._default_font.name, size, self._default_font.data)
        face = _cached(self._families, name, lambda: self._find_family(name)) if is_family_name(name) else None
        face = face or Face(self.folders.find(name), 0)

        def read() -> bytes:
            data = face.read()
            self._fonts.line_metrics(FaceKey(str(face.path), data, size))  # A bad file should fail here, not in `draw`.
            return data

        return Font(str(face.path), size, _cached(self.font_data, face, read))

    def shader(self, path: Path) -> Shader:
        return _cached(self.shaders, path, lambda: Shader(ShaderRecord(self._registry.backend.effects, path)))

    def shared_map(self, path: Path) -> TileMap:
        return _cached(self.shared_maps, path, lambda: self.new_map(path))

    def new_map(self, name: FileName) -> TileMap:
        """Make a map with cells and properties of its own. The file is still read only once."""
        from engine.formats.tiled.reader import read_map  # A game with no map starts faster without it.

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
        return self.image(self.folders.find(name), ImageOptions(False, color_key))

    def _find_family(self, name: FileName) -> Face:
        """A file of the game comes first, even if its name has no ending."""
        try:
            return Face(self.folders.find(name), 0)
        except EngineError as no_file:
            try:
                return self._installed_fonts.find(str(name))
            except EngineError as no_family:
                raise EngineError(f"{no_family}\nThe game has no such file either. {no_file}") from None


def _cached(table: dict[K, T], key: K, load: Callable[[], T]) -> T:
    if key not in table:
        table[key] = load()
    return table[key]


def _path_in(key: Any) -> Path:
    path: Path = key[0] if isinstance(key, tuple) else key
    return path
