"""Puts a changed file into the images, sheets, maps, sounds and shaders that a running game already holds."""

from pathlib import Path

from engine.asset_cache import ImageOptions
from engine.core.arrays import Pixels
from engine.formats.files import read_bytes
from engine.formats.tiled.reader import read_map
from engine.graphics.image import Image
from engine.loop.parts import Parts
from engine.sdl.surfaces import decode_image
from engine.world.tilemap.tilemap import TileMap, reload_map


def swap_in(parts: Parts, path: Path) -> bool:
    """Reload a file. Return False if the game must restart instead.

    A restart is needed if a size or a map's objects changed, if the file is a font, or if the game reads it itself.
    """
    cache = parts.assets.__engine__
    if shader := cache.shaders.get(path):
        shader.__engine__.reload()
        return True
    is_image = any(file == path for file, _ in cache.images)
    is_font = any(face.path == path for face in cache.font_data)
    maps = [file for file, data in cache.map_data.items() if path in (file, *data.sources)]
    sheets = [key for key, sheet in cache.packed_sheets.items() if path in (key[0], *sheet.files)]
    is_music = parts.sound.music.reload(path)
    if is_font or not (is_image or maps or sheets or is_music or path in cache.sounds):
        return not cache.folders.has_found(path)
    if sound := cache.sounds.get(path):
        old_number = sound.__engine__.number
        vars(sound).update(vars(cache.read_sound(path)))
        parts.platform.mixer.free_sound(old_number)
    is_swapped = (
        (not is_image or _swap_image(parts, path))
        and all(_swap_sheet(parts, *key) for key in sheets)
        and all(_swap_map(parts, map_path) for map_path in maps)
    )
    parts.window.cursor.refresh()
    return is_swapped


def _swap_image(parts: Parts, path: Path) -> bool:
    pixels = decode_image(read_bytes(path), path)
    for (file, options), image in list(parts.assets.__engine__.images.items()):
        if file == path:
            if image.size != pixels.shape[1::-1]:
                return False
            _repaint(parts, image, options.apply(pixels))
    for level in _live_maps(parts):
        level.__engine__.tiles.cut_again()
    return True


def _repaint(parts: Parts, image: Image, pixels: Pixels) -> None:
    registry = parts.graphics.registry
    registry.repaint(image, pixels)
    for part in registry.live_images():
        if part.__engine__.cut_from and part.__engine__.cut_from[0]() is image:
            x, y = part.__engine__.cut_from[1:]
            registry.repaint(part, pixels[y : y + part.height, x : x + part.width])


def _swap_sheet(parts: Parts, path: Path, options: ImageOptions) -> bool:
    cache = parts.assets.__engine__
    sheet, fresh = cache.packed_sheets[path, options], cache.read_packed_sheet(path, options)
    if (fresh.names, fresh.clips, fresh.durations) != (sheet.names, sheet.clips, sheet.durations):
        return False  # Running sprites have computed their timing from these.
    sheet.pivots, sheet.files = fresh.pivots, fresh.files
    for frame, new in zip(sheet, fresh, strict=True):
        _repaint(parts, frame, new.__engine__.pixels)
    return True


def _swap_map(parts: Parts, path: Path) -> bool:
    old, new = parts.assets.__engine__.map_data[path], read_map(path)
    before, after = ([data.grid, data.cell_range, *((x.name, x.objects) for x in data.layers)] for data in (old, new))
    if before != after:
        return False
    for level in _live_maps(parts):
        if level.__engine__.data.file == path:
            reload_map(level, new)
    parts.assets.__engine__.map_data[path] = new
    for state in parts.stack.states:
        state.world.__engine__.solids.forget_tiles()
    return True


def _live_maps(parts: Parts) -> list[TileMap]:
    shared = list(parts.assets.__engine__.shared_maps.values())
    return shared + [state.world.map for state in parts.stack.states if state.world.map]
