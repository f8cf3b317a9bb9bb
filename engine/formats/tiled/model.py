"""What a Tiled map holds. It is the same for a map that was saved as JSON and one that was saved as XML."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from engine.core.arrays import Array
from engine.core.color import Color
from engine.core.geometry import Rect, Vec2
from engine.formats.tiled.grid import Grid

Properties = dict[str, Any]


@dataclass(frozen=True)
class MapObject:
    """An object that was placed in an object layer in Tiled. All its positions and sizes are in the map's pixels."""

    id: int
    """The object's ID in Tiled."""
    name: str
    """The object's name in Tiled, or "" if it has none."""
    kind: str
    """The object's class in Tiled. A tile object that has no class takes the class of its tile."""
    shape: str
    """The shape: "rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "text" or "tile"."""
    x: float
    """The x of the left edge of the object's box, before the object is rotated."""
    y: float
    """The y of the top edge of the object's box, before the object is rotated."""
    width: float
    """The width of the object's box."""
    height: float
    """The height of the object's box."""
    angle: float
    """The rotation around the middle of the box, in degrees clockwise."""
    points: tuple[Vec2, ...]
    """The corners of the object's outline on the map, after the rotation. A round shape has 16 points."""
    tile: int
    """The number of the tile that a tile object shows. It is 0 for any other object."""
    flip_x: bool
    """Whether a tile object is mirrored from left to right."""
    flip_y: bool
    """Whether a tile object is mirrored from top to bottom."""
    text: str
    """The text of a text object. It is "" for any other object."""
    visible: bool
    """Whether the object is set to be visible in Tiled."""
    opacity: float
    """The object's opacity, from 0 (invisible) to 1 (opaque)."""
    layer: str
    """The name of the object's layer."""
    properties: Properties
    """The object's custom properties by name. A tile object also has those of its tile."""

    @property
    def box(self) -> Rect:
        """The object's `x`, `y`, `width` and `height` as a `Rect`."""
        return Rect(self.x, self.y, self.width, self.height)


@dataclass(frozen=True)
class Tile:
    """What a tileset says about one of its tiles. Get one from `TileMap.tile`."""

    kind: str = ""
    """The tile's class in Tiled, or "" if it has none."""
    properties: Properties = field(default_factory=dict)
    """The tile's custom properties by name."""
    shapes: tuple[MapObject, ...] = ()
    """The shapes from Tiled's collision editor. Their positions count from the top-left of the tile's image."""
    animation: tuple[tuple[int, float], ...] = ()
    """The frames of the tile's animation. Each is a tile's ID within the tileset, and a duration in seconds."""
    image: Path | None = None
    """The tile's own image file, if the tileset is a collection of images. Otherwise it is None."""
    area: tuple[int, int, int, int] | None = None
    """The part of its own image that the tile uses, as x, y, width and height in pixels. None means the whole image."""
    image_size: tuple[int, int] = (0, 0)
    """The width and height in pixels of the tile's own image. It is (0, 0) if the tileset does not give them."""


class Tileset(NamedTuple):
    name: str
    file: Path
    tile_size: tuple[int, int]
    image: Path | None
    color_key: Color | None
    margin: int
    spacing: int
    offset: Vec2
    object_anchor: Vec2 | None
    fit_to_grid: bool
    keep_aspect: bool
    tiles: dict[int, Tile]


@dataclass(frozen=True)
class LayerData:
    """One layer. A group is not kept as a layer: its values have been combined into each layer inside it."""

    name: str
    kind: str
    """It is "tiles", "image" or "objects"."""
    groups: tuple[str, ...]
    visible: bool
    opacity: float
    tint: tuple[float, ...]
    offset: Vec2
    parallax: Vec2
    blend: str
    properties: Properties
    cells: Array | None = None
    first_cell: tuple[int, int] = (0, 0)
    image: Path | None = None
    color_key: Color | None = None
    repeat: tuple[bool, bool] = (False, False)
    objects: tuple[MapObject, ...] = ()
    lowest_on_top: bool = True
    """Whether the objects are drawn in the order of their y. Otherwise they are drawn in the order of the file."""


class MapData(NamedTuple):
    file: Path
    grid: Grid
    cell_range: tuple[int, int, int, int]
    """The first column, the first row, the number of columns and the number of rows."""
    render_order: str
    background: Color | None
    parallax_origin: Vec2
    properties: Properties
    tilesets: list[tuple[int, Tileset]]
    """Each tileset with the number of its first tile, sorted by that number."""
    layers: list[LayerData]
    sources: list[Path]
    """The tileset and template files that the map was read from."""
