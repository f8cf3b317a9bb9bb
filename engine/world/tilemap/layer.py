"""One layer of a loaded map."""

from copy import deepcopy
from dataclasses import replace

from engine.world.tilemap.layer_cells import LayerCells


class Layer:
    """One layer of a map. Get one from `level.layer(name)` or `level.layers`.

    `layer[column, row]` reads or changes the number of the tile in a cell. The number 0 means no tile.

    Example:
        ground = level.layer("ground")
        ground[level.cell_at(x, y)] = 0
    """

    def __init__(self, cells: LayerCells) -> None:
        """The engine makes this. Use `level.layer(name)`."""
        self.__engine__ = cells
        # Properties are copied, because every later load of the map uses the same data.
        data = cells.data
        self.name = data.name
        """The layer's name in Tiled."""
        self.kind = data.kind
        """What the layer holds: "tiles", "objects" or "image"."""
        self.properties = deepcopy(data.properties)
        """The layer's custom properties from Tiled, by name."""
        self.objects = tuple(
            replace(o, properties=deepcopy(o.properties) if o.properties else {}) for o in data.objects
        )
        """The `MapObject`s of an object layer. For other layers it is empty."""
        self.visible = data.visible
        """Whether the layer is drawn. You can change it. A hidden layer can still be solid."""
        self.opacity = data.opacity
        """From 0 (invisible) to 1 (opaque). You can change it."""
        self.offset = data.offset
        """The pixels by which the layer's tiles or image are moved right and down. You can change it."""
        self.parallax = data.parallax
        """How fast the layer scrolls in x and y: 1 is with the world, and 0 is not at all. You can change it."""

    def __repr__(self) -> str:
        return f"<Layer {self.name!r} of {self.kind}>"

    def __getitem__(self, cell: tuple[int, int]) -> int:
        """Read a cell.

        Args:
            cell: The column and the row.

        Returns:
            The tile's number, without its flips. It is 0 for an empty cell, and outside the layer.

        Raises:
            EngineError: `cell` is not two whole numbers.
        """
        return self.__engine__.get(cell)

    def __setitem__(self, cell: tuple[int, int], number: int) -> None:
        """Change a cell. Drawing and collisions follow at once.

        Args:
            cell: The column and the row.
            number: The tile's number, or 0 to empty the cell.

        Raises:
            EngineError: The cell is outside the layer, or the tile is in none of the map's tilesets.
        """
        self.__engine__.set(cell, number)

    def find(self, number: int) -> list[tuple[int, int]]:
        """Find the cells that hold a tile, flipped or not.

        Args:
            number: The tile's number.

        Returns:
            The column and row of each such cell, row by row from the top.
        """
        return self.__engine__.find(number)
