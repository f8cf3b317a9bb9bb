"""Puts a changed file into the images, sheets, maps and sounds that a running game already holds."""

from pathlib import Path
from typing import Any

from engine.core.arrays import Pixels
from engine.formats.files import read_bytes
from engine.formats.tiled.reader import read_map
from engine.graphics.image import Image
from engine.loop.parts import Parts
from engine.sdl.surfaces import decode_image
from engine.world.tilemap.tilemap import TileMap


def swap_in(parts: Parts, path: Path) -> bool:
    """Returns False if it takes a restart: a size or a map's objects changed, or the game reads the file itself."""
    assets, cache = parts.assets, parts.assets._cache
    kinds = {key[0] for key in cache if key[1] == path}
    maps = [key[1] for key, data in cache.items() if key[0] == "map data" and path in (key[1], *data.sources)]
    sheets = [key for key, sheet in cache.items() if key[0] == "packed sheet" and path in sheet.files]
    is_music = parts.sound.music.reload(path)
    if "font" in kinds or not (kinds or maps or sheets or is_music):
        return path not in assets._found.values()
    if "sound" in kinds:
        sound, old = cache["sound", path], cache["sound", path].__engine__.number
        vars(sound).update(vars(assets._sound(path)))
        parts.platform.mixer.free_sound(old)
    return (
        ("image" not in kinds or _swap_image(parts, path))
        and all(_swap_sheet(parts, key) for key in sheets)
        and all(_swap_map(parts, map_path) for map_path in maps)
    )


def _swap_image(parts: Parts, path: Path) -> bool:
    pixels, cache = decode_image(read_bytes(path), path), parts.assets._cache
    for key, image in list(cache.items()):
        if key[1] == path and key[0] in ("image", "keyed image"):
            if image.size != pixels.shape[1::-1]:
                return False
            _repaint(parts, image, pixels if key[0] == "image" else parts.assets._without(pixels, key[2]))
    for level in _live_maps(parts):
        level._tiles.cut_again()
    return True


def _repaint(parts: Parts, image: Image, pixels: Pixels) -> None:
    registry = parts.graphics.registry
    registry.repaint(image, pixels)
    for part in registry.live_images():
        if part.__engine__.cut_from and part.__engine__.cut_from[0]() is image:
            x, y = part.__engine__.cut_from[1:]
            registry.repaint(part, pixels[y : y + part.height, x : x + part.width])


def _swap_sheet(parts: Parts, key: tuple[Any, ...]) -> bool:
    sheet, (_, path, smooth) = parts.assets._cache[key], key
    fresh = parts.assets._packed_sheet(path, smooth)
    if (fresh.names, fresh.clips, fresh.durations) != (sheet.names, sheet.clips, sheet.durations):
        return False  # sprites have worked out their timing from these
    sheet.pivots, sheet.files = fresh.pivots, fresh.files
    for frame, new in zip(sheet, fresh, strict=True):
        _repaint(parts, frame, new.__engine__.pixels)
    return True


def _swap_map(parts: Parts, path: Path) -> bool:
    old, new = parts.assets._cache["map data", path], read_map(path)
    before, after = ([data.grid, data.cell_range, *((x.name, x.objects) for x in data.layers)] for data in (old, new))
    if before != after:
        return False
    for level in _live_maps(parts):
        if level._data.file == path:
            level._reload(new)
    parts.assets._cache["map data", path] = new
    for state in parts.stack.states:
        state.world._solids.forget_tiles()
    return True


def _live_maps(parts: Parts) -> list[TileMap]:
    shared = [asset for asset in parts.assets._cache.values() if isinstance(asset, TileMap)]
    return shared + [state.world.map for state in parts.stack.states if state.world.map]
