"""Puts a changed file into the images, sheets, maps and sounds that a running game already holds."""

from pathlib import Path
from typing import Any

from engine.core.arrays import Pixels
from engine.formats.files import read_bytes
from engine.formats.tiled.reader import read_map
from engine.graphics.image import Image
from engine.runtime import Runtime
from engine.sdl.surfaces import decode_image
from engine.world.tilemap import TileMap


def swap_in(runtime: Runtime, path: Path) -> bool:
    """Returns False if it takes a restart: a size or a map's objects changed, or the game reads the file itself."""
    assets, cache = runtime.assets, runtime.assets._cache
    kinds = {key[0] for key in cache if key[1] == path}
    maps = [key[1] for key, data in cache.items() if key[0] == "map data" and path in (key[1], *data.sources)]
    sheets = [key for key, sheet in cache.items() if key[0] == "packed sheet" and path in sheet.files]
    is_music = runtime.audio._playing is not None and runtime.audio._playing.path == path
    if "font" in kinds or not (kinds or maps or sheets or is_music):
        return path not in assets._found.values()
    if is_music:
        runtime.platform.mixer.play_music(path, runtime.audio._playing.loop)  # type: ignore[union-attr]
    if "sound" in kinds:
        sound, old = cache["sound", path], cache["sound", path]._number
        vars(sound).update(vars(assets._sound(path)))
        runtime.platform.mixer.free_sound(old)
    return (
        ("image" not in kinds or _swap_image(runtime, path))
        and all(_swap_sheet(runtime, key) for key in sheets)
        and all(_swap_map(runtime, map_path) for map_path in maps)
    )


def _swap_image(runtime: Runtime, path: Path) -> bool:
    pixels, cache = decode_image(read_bytes(path), path), runtime.assets._cache
    for key, image in list(cache.items()):
        if key[1] == path and key[0] in ("image", "keyed image"):
            if image.size != pixels.shape[1::-1]:
                return False
            _repaint(runtime, image, pixels if key[0] == "image" else runtime.assets._without(pixels, key[2]))
    for level in _live_maps(runtime):
        level._tiles.cut_again()
    return True


def _repaint(runtime: Runtime, image: Image, pixels: Pixels) -> None:
    gallery = runtime.graphics.gallery
    gallery.repaint(image, pixels)
    for part in gallery.live_images():
        if part._cut_from and part._cut_from[0]() is image:
            x, y = part._cut_from[1:]
            gallery.repaint(part, pixels[y : y + part.height, x : x + part.width])


def _swap_sheet(runtime: Runtime, key: tuple[Any, ...]) -> bool:
    sheet, (_, path, smooth) = runtime.assets._cache[key], key
    fresh = runtime.assets._packed_sheet(path, smooth)
    if (fresh.names, fresh.clips, fresh.durations) != (sheet.names, sheet.clips, sheet.durations):
        return False  # sprites have worked out their timing from these
    sheet.pivots, sheet.files = fresh.pivots, fresh.files
    for frame, new in zip(sheet, fresh, strict=True):
        _repaint(runtime, frame, new._pixels)
    return True


def _swap_map(runtime: Runtime, path: Path) -> bool:
    old, new = runtime.assets._cache["map data", path], read_map(path)
    before, after = ([data.grid, data.cell_range, *((x.name, x.objects) for x in data.layers)] for data in (old, new))
    if before != after:
        return False
    for level in _live_maps(runtime):
        if level._data.file == path:
            level._reload(new)
    runtime.assets._cache["map data", path] = new
    for state in runtime.stack.states:
        state.world._solids.forget_tiles()
    return True


def _live_maps(runtime: Runtime) -> list[TileMap]:
    shared = [asset for asset in runtime.assets._cache.values() if isinstance(asset, TileMap)]
    return shared + [state.world.map for state in runtime.stack.states if state.world.map]
