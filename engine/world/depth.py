"""Sorts the objects of one layer from the back to the front, by where the frame shows their bottom edges."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from engine.core import checks
from engine.core.arrays import Array
from engine.world.poses import raise_for_pose
from engine.world.sprite_drawing import extent

if TYPE_CHECKING:
    from engine.game_object import GameObject
    from engine.world.families import Families


def by_depth(objects: list[GameObject], families: Families, lag: float) -> tuple[list[GameObject], Array]:
    """The objects in drawing order, and the depth of each. Objects of equal depth keep their order."""
    depths = _bottom_edges(objects, lag)
    if families.links:
        order = np.lexsort((_join_families(objects, depths, families, lag), depths))
    else:
        order = depths.argsort()
        if np.count_nonzero(np.diff(depths.take(order))) < len(depths) - 1:
            order = depths.argsort(kind="stable")  # This sort is slower, and only equal depths need it.
    return np.fromiter(objects, object, len(objects)).take(order).tolist(), depths.take(order)


def _bottom_edges(objects: list[GameObject], lag: float) -> Array:
    try:
        edges = [
            (obj.y - (obj.y - old[1]) * lag if lag and (old := obj.__engine__.previous) else obj.y)
            + (obj.size[1] or extent(obj)[1])
            for obj in objects
        ]
        return np.fromiter(edges, float, len(edges))
    except (TypeError, ValueError, IndexError):
        for obj in objects:
            raise_for_pose(obj)
            checks.numbers(f"{type(obj).__name__}.size", obj.size)
        raise


def _join_families(objects: list[GameObject], depths: Array, families: Families, lag: float) -> Array:
    """Give each child the depth of its oldest ancestor. Return ranks that put it right after that ancestor."""
    index_of = dict(zip(map(id, objects), range(len(objects)), strict=True))
    ranks, links = np.arange(len(objects), dtype=float), families.parents_first()
    roots: dict[int, GameObject] = {}
    for number, link in enumerate(links, 1):
        root = roots[id(link.child)] = roots.get(id(link.parent), link.parent)
        if (index := index_of.get(id(link.child))) is not None:
            if (root_index := index_of.get(id(root))) is None:  # The ancestor is in another layer.
                depths[index] = _bottom_edges([root], lag)[0]
            else:
                depths[index], ranks[index] = depths[root_index], root_index + number / (len(links) + 1)
    return ranks
