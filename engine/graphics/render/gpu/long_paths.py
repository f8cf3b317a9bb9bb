"""Cuts a polygon or a polyline with many points into cells.

The fragment shader looks at every edge of a path for every pixel. A cell lists only the edges that matter to its own
pixels, so a long path costs the GPU about as much as a short one.
"""

import numpy as np

from engine.core.arrays import Array, counting
from engine.graphics.render.flags import PATH
from engine.graphics.render.gpu.shader_files import PATH_CELL
from engine.graphics.render.records import PATH_LAYOUT, POINT_BYTES, Records, copied_rows, layout
from engine.graphics.render.view import View

LONG_PATH = 48
_CELL_LAYOUT = layout(first_point="f4", point_count="f4", outline="f4", top_left="c8", bottom_right="c8")
_SMALLEST_CELL = 16
_MOST_LISTINGS, _MOST_POINTS = 1 << 18, 6_000_000


def may_be_long(records: Records) -> bool:
    return len(records.points) > LONG_PATH * POINT_BYTES


def with_cells(records: Records, view: View, pixel_size: tuple[int, int]) -> Records:
    """Replace each long path by its cells. `view` leads to the target's pixels."""
    paths = records.rows.view(PATH_LAYOUT)
    long = ((paths["flags"] & PATH != 0) & (paths["point_count"] > LONG_PATH)).nonzero()[0].tolist()
    if not long:
        return records
    points = np.frombuffer(records.points, np.complex64)
    rows, more_points, done, point_count = [], [], 0, len(points)
    for number in long:
        cells, edges = _cells(paths[number : number + 1], points, view, pixel_size)
        if point_count + len(edges) <= _MOST_POINTS:  # Beyond this, the texture of points would be too large.
            cells["first_point"] += point_count
            rows += [records.rows[done:number].tobytes(), cells.tobytes()]
            more_points.append(edges.tobytes())
            done, point_count = number + 1, point_count + len(edges)
    rows.append(records.rows[done:].tobytes())
    return Records(np.frombuffer(b"".join(rows), records.rows.dtype), b"".join([records.points, *more_points]))


def _cells(path: Array, points: Array, view: View, pixel_size: tuple[int, int]) -> tuple[Array, Array]:
    """The records of one path's cells, and a pair of points for each edge that they list."""
    _, first, count, outline, is_closed, _, _ = path.item(0)
    corners = points[int(first) : int(first + count)]
    edges = np.stack([corners, np.roll(corners, -1)], axis=1)[: None if is_closed else -1]
    in_pixels, reach = edges.astype(complex) * view.turn + view.shift, outline * abs(view.turn) / 2 + 1
    low = np.array([in_pixels.real.min(axis=1), in_pixels.imag.min(axis=1)]) - reach
    high = np.array([in_pixels.real.max(axis=1), in_pixels.imag.max(axis=1)]) + reach
    limit = np.array(pixel_size)[:, None]
    low, high = np.floor(low.clip(0, limit)).astype(np.intp), np.ceil(high.clip(0, limit)).astype(np.intp)
    left, right = low[0].min(), high[0].max()
    if not outline:
        # Whether a pixel is inside depends on all edges in its row, so the cells of a fill are whole rows.
        low[0], high[0] = left, right
    seen = (high > low).all(axis=0).nonzero()[0]
    origin = np.array([[left], [0]])
    low, high = low[:, seen] - origin, high[:, seen] - origin

    side = _SMALLEST_CELL
    while True:
        cell_size = np.array([[side if outline else max(right - left, 1)], [side]])
        start = low // cell_size
        across, down = (high - 1) // cell_size - start + 1
        if (across * down).sum() <= max(_MOST_LISTINGS, len(seen)):
            break
        side *= 2

    edge, step = np.arange(len(seen)).repeat(across * down), counting(across * down)
    cell = (start[1].take(edge) + step // across.take(edge)) << 16 | start[0].take(edge) + step % across.take(edge)
    order = cell.argsort(kind="stable")
    cell = cell.take(order)
    firsts = np.flatnonzero(np.diff(cell, prepend=-1))
    cells = copied_rows(path, np.zeros(len(firsts), np.intp)).view(_CELL_LAYOUT)
    cells["first_point"], cells["point_count"] = 2 * firsts, 2 * np.diff(firsts, append=len(cell))
    width, height = cell_size.ravel().tolist()
    cells["top_left"] = left + (cell.take(firsts) & 0xFFFF) * width + (cell.take(firsts) >> 16) * height * 1j
    cells["bottom_right"] = cells["top_left"] + complex(width, height)
    cells["flags"] |= PATH_CELL
    return cells, edges[seen.take(edge.take(order))].ravel()
