"""Thousands of sprites as numpy columns, with no Python code for each sprite."""

from collections.abc import Sequence
from reprlib import repr as brief
from typing import Any

import numpy as np

from engine.core import checks
from engine.core.arrays import Array
from engine.core.color import Color
from engine.core.errors import EngineError
from engine.graphics.batch_rows import BatchRows
from engine.graphics.columns import MAX_ROWS
from engine.graphics.image import Image
from engine.graphics.sheet import DEFAULT_EVERY, Sheet, as_sheet
from engine.graphics.style import Anchor, anchor_point, blend_flags


def _column(name: str) -> Any:
    """`__getattr__` would find the column too, but only after a failed search that takes several times as long."""
    return property(lambda batch: batch.__engine__.view(name))


class SpriteBatch:
    """Many sprites in a table, with one row for each. Draw it with `canvas.batch`.

    Each column is a numpy array that a game may change. Rows keep their order, which is the drawing order.
    Take a column again after `add` or `remove`, because the old array then becomes read-only.

    Example:
        ```python
        class Rain(State):
            def enter(self):
                self.drops = SpriteBatch(self.assets.blank(2, 6, "blue"))
                self.drops.add(position=[(10, 0), (50, 0)], velocity=(0, 90))

            def update(self, dt):
                self.drops.position += self.drops.velocity * dt

            def draw(self, canvas):
                canvas.batch(self.drops)
        ```
    """

    position: Array = _column("position")
    """Each row's x and y in pixels, as float32."""
    velocity: Array = _column("velocity")
    """Each row's speed along x and y, as float32. It is for the game to use: nothing moves by itself."""
    angle: Array = _column("angle")
    """How far each row is turned clockwise, in degrees, as float32."""
    scale: Array = _column("scale")
    """How much each row is enlarged, as float32."""
    color: Array = _column("color")
    """Each row's tint, as red, green, blue and alpha from 0 to 255."""
    frame: Array = _column("frame")
    """Which frame each row shows, as an index into the batch's frames."""

    def __init__(
        self,
        frames: Image | Sheet | Sequence[Image],
        capacity: int = 256,
        *,
        anchor: Anchor = "topleft",
        blend: str = "normal",
    ) -> None:
        """Make a batch with no rows.

        Args:
            frames: The picture of every row, or a sheet or a list of images from which the `frame` column chooses.
            capacity: How many rows to make room for at first. The batch grows by itself, up to ten million rows.
            anchor: The point of a picture that lies at its `position`, as for `canvas.image`.
            blend: How the pictures mix with what is under them, as for `canvas.image`.
        """
        capacity, point = checks.whole("capacity", capacity, 0, MAX_ROWS), complex(*anchor_point(anchor))
        self.__engine__ = BatchRows(*as_sheet(frames), capacity, point, blend_flags(blend))

    def __len__(self) -> int:
        return self.__engine__.count

    def __getattr__(self, name: str) -> Array:
        if name.startswith("_"):
            raise AttributeError(name)
        return self.__engine__.view(name)

    def __setattr__(self, name: str, value: Any) -> None:
        rows = self.__dict__.get("__engine__")
        # A subclass may have attributes of its own. On a plain batch, a new name can only be a mistake.
        if rows is None or name[0] == "_" or not (name in rows.defaults or type(self) is SpriteBatch):
            super().__setattr__(name, value)
        elif value is not rows.view(name):  # After `+=`, the value is the column itself.
            rows.assign(name, ..., _as_numbers(name, value))

    def add_column(self, name: str, default: Any = 0.0) -> None:
        """Add a column of your own, which is then an attribute of the batch.

        Args:
            name: The column's name. It must be a plain Python name that the batch does not have yet.
            default: The value of each new row. It also sets the type and the shape: 0.0, 0, False or (0.0, 0.0).
        """
        usable = isinstance(name, str) and name.isidentifier() and not name.startswith("_") and name != "count"
        if not usable or name in self.__engine__.defaults or hasattr(type(self), name):
            raise EngineError(f"{brief(name)} cannot name a new column: it is taken, or not a plain name.")
        cell = np.array(default)
        if cell.dtype.kind not in "biuf":
            raise EngineError(f"A column holds numbers or booleans, so its default cannot be {brief(default)}.")
        self.__engine__.defaults[name] = cell

    def add(self, count: int | None = None, **columns: Any) -> slice:
        """Add rows at the end.

        Args:
            count: How many rows to add. By default it is as many as `columns` have values for, or else one.
            **columns: For each column that you name, one value for all new rows, or one value for each.

        Returns:
            Where the new rows are, for indexing a column.

        Raises:
            EngineError: A value is NaN or has the wrong shape, or the numbers of rows differ.
        """
        table = self.__engine__
        values = {name: table.converted(name, _as_numbers(name, value)) for name, value in columns.items()}
        counts = {name: rows for name, array in values.items() if (rows := table.row_count(name, array)) is not None}
        if count is not None:
            counts["count"] = checks.whole("count", count, 0, MAX_ROWS)
        if len(set(counts.values())) > 1:
            raise EngineError(f"add was given different numbers of rows: {counts}. Make them equal.")
        return table.append(next(iter(counts.values()), 1), values)

    def remove(self, mask: Any) -> None:
        """Remove some rows. The others keep their order.

        Args:
            mask: One boolean for each row, which is true for those to remove. Row numbers or a slice work too.
        """
        self.__engine__.remove(mask)

    def cull(self, area: Sequence[float]) -> None:
        """Remove the rows that lie wholly outside an area.

        Args:
            area: The area's x, y, width and height, in pixels.
        """
        x, y, width, height = checks.numbers("area", area, 4)
        left, top, box_width, box_height = self.boxes.T
        self.remove((left + box_width < x) | (left > x + width) | (top + box_height < y) | (top > y + height))

    @property
    def boxes(self) -> Array:
        """Each row's x, y, width and height. The anchor and the scale count, but the angle does not."""
        return self.__engine__.boxes()

    def teleport(self, mask: Any, position: Any) -> None:
        """Move some rows at once, so that no frame shows them on their way.

        Args:
            mask: The rows to move, given as for `remove`.
            position: One (x, y) for all of those rows, or one for each.
        """
        self.__engine__.teleport(mask, position)

    def animate(self, every: int = DEFAULT_EVERY, clip: str | Sequence[int] | None = None) -> None:
        """Move the `frame` column on. Call this once in each tick.

        Args:
            every: A row shows its next frame after this many calls, counted from when the row was added.
            clip: The name of one of the sheet's clips, or a list of frame numbers. By default all frames play.
        """
        self.__engine__.animate(checks.whole("every", every, 1), clip)


def _as_numbers(name: str, value: Any) -> Any:
    """A colour may be given by name, or without its alpha."""
    if name != "color":
        return value
    if isinstance(value, str):
        return Color.of(value)
    if isinstance(value, list | tuple):
        is_one = bool(value) and np.isscalar(value[0]) and not isinstance(value[0], str)
        return Color.of(value) if is_one else np.array([Color.of(color) for color in value]).reshape(-1, 4)
    if isinstance(value, np.ndarray) and value.shape[-1:] == (3,):
        return np.concatenate([value, np.full((*value.shape[:-1], 1), 255)], axis=-1)
    return value
