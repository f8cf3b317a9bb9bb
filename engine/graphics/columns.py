"""A table of numpy columns that grows, and whose unused columns take no room."""

from reprlib import repr as brief
from typing import Any

import numpy as np

from engine.core.arrays import Array
from engine.core.errors import EngineError, suggestion

MAX_ROWS = 10_000_000


class Columns:
    def __init__(self, capacity: int) -> None:
        self.count = 0
        self.defaults: dict[str, Array] = {}
        self._capacity = capacity
        self._storage: dict[str, Array] = {}
        self._views: dict[str, Array] = {}

    def view(self, name: str) -> Array:
        """The rows of a column. The column is made now if it has not been used before."""
        view = self._views.get(name)
        if view is None:
            if name not in self._storage:
                default = self.defaults[self._known(name)]
                self._storage[name] = np.empty((self._capacity, *default.shape), default.dtype)
                self._storage[name][: self.count] = default
            view = self._views[name] = self._storage[name][: self.count]
        return view

    def used(self, name: str) -> Array | None:
        return self.view(name) if name in self._storage else None

    def converted(self, name: str, value: Any) -> Array:
        """Check that `value` is one cell of this column, or many, and return it as an array."""
        default = self.defaults[self._known(name)]
        try:
            array = np.asarray(value)
        except ValueError:
            array = np.asarray(None)
        fits = array.dtype.kind in "biuf" and array.ndim <= default.ndim + 1
        if not fits or (array.ndim and array.shape[array.ndim - default.ndim :] != default.shape):
            found = f"shape {array.shape}" if array.dtype.kind in "biuf" else brief(value)
            wanted = f"numbers of shape {default.shape}" if default.ndim else "one number"
            raise EngineError(f"{name} takes {wanted}, for all rows or for each row, not {found}.")
        if array.dtype.kind == "f" and not np.isfinite(array).all():
            raise EngineError(f"{name} was given NaN or infinity. Look for a division by zero.")
        if default.dtype.kind in "iu" and array.size:
            limits = np.iinfo(default.dtype)
            if array.min() < limits.min or array.max() > limits.max:
                raise EngineError(f"{name} holds {limits.min} to {limits.max}, not {brief(value)}.")
        return array

    def row_count(self, name: str, array: Array) -> int | None:
        """How many cells `array` holds, or None if it is a single cell."""
        return len(array) if array.ndim > self.defaults[name].ndim else None

    def assign(self, name: str, rows: Any, value: Any) -> None:
        array, column = self.converted(name, value), self.view(name)
        given, wanted = self.row_count(name, array), self.count if rows is ... else len(column[rows])
        if given not in (None, wanted):
            raise EngineError(f"{name} was given {given} rows for {wanted}. Give one value, or one for each row.")
        column[rows] = array

    def append(self, count: int, values: dict[str, Array]) -> slice:
        if self.count + count > MAX_ROWS:
            raise EngineError(f"A batch holds at most {MAX_ROWS:,} sprites. Remove or cull those that are done.")
        for name in values:
            self.view(name)
        rows = slice(self.count, self.count + count)
        if rows.stop > self._capacity:
            self._capacity = max(rows.stop, self._capacity * 3 // 2)
            for name, old in self._storage.items():
                self._storage[name] = np.empty((self._capacity, *old.shape[1:]), old.dtype)
                self._storage[name][: self.count] = old[: self.count]
        for name, column in self._storage.items():
            column[rows] = values.get(name, self.defaults[name])
        self._resize(rows.stop)
        return rows

    def keep(self, rows: Array) -> None:
        for column in self._storage.values():
            column[: len(rows)] = column.take(rows, axis=0)
        self._resize(len(rows))

    def _resize(self, count: int) -> None:
        # A view from before no longer lines up with the rows. A write to it must fail, not get lost.
        for view in self._views.values():
            view.flags.writeable = False
        self._views.clear()
        self.count = count

    def _known(self, name: str) -> str:
        if name not in self.defaults:
            public = [known for known in self.defaults if not known.startswith("_")]
            hint = suggestion(name, public) or " Make it with add_column."
            raise NoSuchColumn(f"The batch has no column {name!r}.{hint}")
        return name


class NoSuchColumn(EngineError, AttributeError):
    pass
