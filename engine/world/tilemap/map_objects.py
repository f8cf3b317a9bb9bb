"""Turns the objects of a map into game objects."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from reprlib import repr as brief
from typing import Any

from engine.core.errors import EngineError
from engine.formats.tiled.model import MapObject
from engine.game_object import GameObject
from engine.world.tilemap.layer import Layer
from engine.world.tilemap.tile_picture import TilePicture
from engine.world.tilemap.tilemap import TileMap

Makers = Mapping[str, Callable[[], GameObject]] | Iterable[type[GameObject]]
_NUMBERS = ("vx", "vy", "angle", "layer")
_ENGINES_OWN = (*_NUMBERS, "x", "y", "size", "sprite")
_PLAIN_VALUES = (bool, int, float, str, tuple, list, dict, type(None))


class TileObject(GameObject):
    """A tile object for which the game has no class. It does nothing but draw itself as Tiled shows it."""


class TilePictures:
    """The pictures for one map's tile objects. Objects that look alike share one."""

    def __init__(self, level: TileMap) -> None:
        self._level = level
        self._pictures: dict[tuple[object, ...], TilePicture] = {}

    def of(self, placed: MapObject, layer: Layer, fills_box: bool) -> TilePicture:
        look = (*TilePicture.look_of(layer, placed), fills_box)
        if look not in self._pictures:
            self._pictures[look] = TilePicture(self._level, layer, placed, fills_box)
        return self._pictures[look]


def makers_by_class(spawn: Any) -> dict[str, Callable[[], GameObject]]:
    """Letter case does not matter: Tiled's "coin" finds the class Coin."""
    try:
        pairs = list(spawn.items() if isinstance(spawn, Mapping) else ((kind.__name__, kind) for kind in spawn))
        if all(callable(make) for _, make in pairs):
            return {name.casefold(): make for name, make in pairs}
    except (AttributeError, TypeError):
        pass
    raise EngineError(f'spawn must be a list of classes, or a dict such as {{"coin": Coin}}, not {brief(spawn)}.')


def made_from(
    placed: MapObject, pictures: TilePictures, layer: Layer, make: Callable[[], GameObject] | None
) -> GameObject:
    """Make the game object for an object of the map, and give it the size, sprite and properties from Tiled."""
    obj = make() if make else TileObject()
    if not isinstance(obj, GameObject):
        raise EngineError(f"For class {placed.kind!r}, spawn must make a GameObject, not {brief(obj)}.")
    obj.placed, obj.angle, obj.flip_x = placed, placed.angle, placed.flip_x
    if not any(obj.size):
        obj.size = (placed.width, placed.height)
    if placed.tile and obj.sprite is None:
        obj.sprite = pictures.of(placed, layer, fills_box=not make)
    if not make:
        obj.layer = drawing_order(layer)
    for name, value in placed.properties.items():
        # Only plain attributes that the object already has are set, so that a file cannot replace a method.
        if not name.startswith("_") and name != "placed" and isinstance(_attribute(obj, name), _PLAIN_VALUES):
            if name in _ENGINES_OWN and not (name in _NUMBERS and isinstance(value, int | float)):
                continue  # The game may mean something else by this name. It can read `placed.properties`.
            setattr(obj, name, value)
    return obj


def drawing_order(layer: Layer) -> float:
    """A map's layers lie behind all objects, unless they are sorted by y or have a number property called "layer"."""
    value = layer.properties.get("layer")
    if isinstance(value, int | float):
        return value
    return 0 if is_y_sorted(layer) else layer.__engine__.order - 1e9


def is_y_sorted(layer: Layer) -> bool:
    return layer.kind != "image" and bool(layer.properties.get("y_sort"))


def _attribute(obj: GameObject, name: str) -> object:
    return vars(obj).get(name, getattr(type(obj), name, ...))
