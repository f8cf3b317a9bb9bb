"""What a Tiled map holds, whichever syntax it was saved in."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from engine.core.arrays import Array
from engine.core.color import Color
from engine.core.geometry import Rect, Vec2
from engine.formats.tiled.grid import Grid
from engine.formats.tiled.properties import Properties


@dataclass(frozen=True)
class MapObject:
    """An object of an object layer, in the map's pixels. x and y are the top-left of its box before it is turned."""

    id: int
    name: str
    kind: str
    """Its class in Tiled, or its tile's."""
    shape: str
    """rectangle, ellipse, capsule, point, polygon, polyline, text or tile."""
    x: float
    y: float
    width: float
    height: float
    angle: float
    """Around the middle of the box."""
    points: tuple[Vec2, ...]
    """Its outline where it lies on the map, turned. For an ellipse, an approximation."""
    tile: int
    """0 if it is no tile object."""
    flip_x: bool
    flip_y: bool
    text: str
    visible: bool
    opacity: float
    layer: str
    properties: Properties

    @property
    def box(self) -> Rect:
        return Rect(self.x, self.y, self.width, self.height)


@dataclass(frozen=True)
class Tile:
    """What a tileset says about one of its tiles."""

    kind: str = ""
    properties: Properties = field(default_factory=dict)
    shapes: tuple[MapObject, ...] = ()
    """From Tiled's collision editor, from the top-left of the tile's image."""
    animation: tuple[tuple[int, float], ...] = ()
    """Each frame's tile, within the tileset, and its seconds."""
    image: Path | None = None
    """In a collection of images."""
    area: tuple[int, int, int, int] | None = None
    image_size: tuple[int, int] = (0, 0)


@dataclass(frozen=True)
class Tileset:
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
    """Groups are dissolved: what a group sets is already part of each layer's values."""

    name: str
    kind: str
    """tiles, image or objects."""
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
    """Whether its objects are drawn in order of y, and not of the file."""


@dataclass(frozen=True)
class MapData:
    file: Path
    grid: Grid
    cell_range: tuple[int, int, int, int]
    """First column and row, and how many of each."""
    render_order: str
    background: Color | None
    parallax_origin: Vec2
    properties: Properties
    tilesets: list[tuple[int, Tileset]]
    """Each with the number of its first tile, in that order."""
    layers: list[LayerData]
    sources: list[Path]
    """The tileset and template files that it was read from."""
