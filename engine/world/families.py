"""Keeps each child at its offset from its parent.

A child's `x` and `y` are places in the world, as those of every object are, so collisions need not know about
children. The child is moved as soon as its parent's box or flips are assigned.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from engine.core import checks
from engine.core.errors import EngineError
from engine.core.geometry import Vec2
from engine.game_object import GameObject
from engine.world import assignments
from engine.world.look_attributes import own_looks
from engine.world.looks import value_of
from engine.world.poses import raise_for_pose
from engine.world.sprite_drawing import extent

_QUIET_TICKS = 120  # After this many ticks with no child, assignments are no longer noticed.
_MOST_GENERATIONS = 200


class Link:
    """The bond between one child and its parent."""

    def __init__(self, child: GameObject, parent: GameObject, offset: Vec2) -> None:
        self.child, self.parent = child, parent
        self.previous_offset: Vec2 | None = None
        """The offset when the tick began. None after a spawn or a teleport."""
        self.offset = child.offset = offset
        """The child's `offset`, as it was when it was last checked."""
        self._place = (child.x, child.y)  # Where the child was put last.
        self._flip_x = self._flip_y = False  # The parent's flips, as far as the child has taken them over.

    def follow(self) -> None:
        """Put the child in its place. If something else has moved the child, that move changes its offset."""
        child, parent = self.child, self.parent
        x, y = child.x, child.y
        try:
            if child.offset is not self.offset:
                self.offset = child.offset = Vec2(*checks.numbers(f"{type(child).__name__}.offset", child.offset))
            elif (x, y) != self._place:
                right, down = x - self._place[0], y - self._place[1]
                move = (-right if self._flip_x else right, -down if self._flip_y else down)
                self.offset = child.offset = self.offset + move
            flip_y = parent.__engine__.looks and value_of(parent, "flip_y")
            if parent.flip_x or flip_y or self._flip_x or self._flip_y:
                self.flip(bool(parent.flip_x), bool(flip_y))
                right, down = self._mirrored(self.offset.x, self.offset.y)
            else:
                right, down = self.offset.x, self.offset.y
            new_x, new_y = self._place = parent.x + right, parent.y + down
        except TypeError:
            raise_for_pose(parent)
            raise_for_pose(child)
            raise
        if new_x != x:  # Each assignment runs the `__setattr__` of the child's class, so a needless one is left out.
            child.x = new_x
        if new_y != y:
            child.y = new_y

    def flip(self, flip_x: bool, flip_y: bool) -> None:
        """Take over the parent's flips. A child that was flipped on its own stays the other way round."""
        if flip_x == self._flip_x and flip_y == self._flip_y:
            return
        child = self.child
        if flip_x != self._flip_x:
            child.flip_x = not child.flip_x
        if flip_y != self._flip_y:
            child.flip_y = not value_of(child, "flip_y")
        self._flip_x, self._flip_y = flip_x, flip_y
        own_looks(child).is_mirrored = flip_x != flip_y

    def place_in_frame(self, parent_x: float, parent_y: float, lag: float) -> tuple[float, float]:
        """Where a frame shows the child, if it shows the parent at this place."""
        (right, down), (old_right, old_down) = self.offset, self.previous_offset or self.offset
        right, down = self._mirrored(right - (right - old_right) * lag, down - (down - old_down) * lag)
        return parent_x + right, parent_y + down

    def _mirrored(self, right: float, down: float) -> tuple[float, float]:
        if self._flip_x:
            right = extent(self.parent)[0] - right - extent(self.child)[0]
        if self._flip_y:
            down = extent(self.parent)[1] - down - extent(self.child)[1]
        return right, down


class Families:
    """The parents and children of one world."""

    def __init__(self) -> None:
        self.links: dict[int, Link] = {}
        """Each child's link, by the child's id."""
        self.is_paused = False
        """While this is true, assignments move no child. Drawing sets it, because it assigns x and y for a frame."""
        self._children: dict[int, list[Link]] = {}
        # These two lists of links are worked out when they are needed, and are kept until a child comes or goes.
        self._all_in_order: list[Link] = []
        self._moved_by: dict[int, list[Link]] = {}  # The links that a change of one object affects, by its id.
        self._noticed: dict[type, bool] = {}
        self._unnoticed: dict[int, Link] = {}  # Their parents can move without an assignment that is noticed.
        self._quiet_ticks = 0

    def adopt(self, child: GameObject, parent: GameObject, offset: Vec2) -> None:
        """Link an object that is about to be spawned. The parent need not have been spawned yet."""
        ancestors = [parent, *self.ancestors(parent)]
        if any(each is child for each in ancestors):
            raise EngineError(f"This {type(child).__name__} cannot be its own parent, or the child of its own child.")
        if len(ancestors) > _MOST_GENERATIONS:
            raise EngineError(f"A chain of parents can be {_MOST_GENERATIONS} long. Give several objects one parent.")
        child.parent = parent
        if child.layer == 0 and not hasattr(type(child), "layer"):
            child.layer = parent.layer
        link = self.links[id(child)] = Link(child, parent, offset)
        self._children.setdefault(id(parent), []).append(link)
        self._all_in_order, self._moved_by = [], {}
        self._listen_to(type(child))
        if not self._listen_to(type(parent)):
            self._unnoticed[id(child)] = link

    def ancestors(self, obj: GameObject) -> Iterator[GameObject]:
        while link := self.links.get(id(obj)):
            obj = link.parent
            yield obj

    def children(self, parent: GameObject) -> list[GameObject]:
        return [link.child for link in self._children.get(id(parent), ())]

    def parents_first(self) -> list[Link]:
        """All links. A child's link comes after that of its parent."""
        if not self._all_in_order:
            eldest = (link for link in self.links.values() if id(link.parent) not in self.links)
            self._all_in_order = self._with_descendants(eldest)
        return self._all_in_order

    def settle(self, obj: GameObject) -> None:
        """The object may have changed. Put it in its place if it is a child, and then all that hang from it."""
        if self.is_paused:
            return
        key = id(obj)
        if key in self._moved_by:
            self._follow(self._moved_by[key])
        elif first := [self.links[key]] if key in self.links else self._children.get(key):
            self._moved_by[key] = self._with_descendants(first)
            self._follow(self._moved_by[key])

    def settle_all(self) -> None:
        if self.links:
            self._follow(self.parents_first())

    def settle_unnoticed(self) -> None:
        if self._unnoticed:
            self._follow(self._with_descendants(self._unnoticed.values()))

    def note_teleport(self, obj: GameObject) -> None:
        self.settle(obj)
        if link := self.links.get(id(obj)):
            link.previous_offset = None
        for child in self.children(obj):
            GameObject.teleport(child, child.x, child.y)

    def begin_tick(self) -> None:
        if not (self.links or self._noticed):
            return
        self.settle_all()
        for link in self.links.values():
            link.previous_offset = link.offset
        self._quiet_ticks = 0 if self.links else self._quiet_ticks + 1
        if self._quiet_ticks == _QUIET_TICKS:
            self.close()

    def forget(self, objects: list[GameObject]) -> None:
        """These objects have left the world."""
        if self.links:
            for obj in objects:
                if link := self.links.pop(id(obj), None):
                    self._unnoticed.pop(id(obj), None)
                    self._all_in_order, self._moved_by = [], {}
                    siblings = self._children[id(link.parent)]
                    siblings.remove(link)
                    if not siblings:
                        del self._children[id(link.parent)]
                    link.flip(False, False)  # The object can be spawned again.

    def close(self) -> None:
        """Make assignments to the objects fast again."""
        for kind, is_noticed in self._noticed.items():
            if is_noticed:
                assignments.stop_listening(kind, self.settle)
        self._noticed = {}

    def _with_descendants(self, links: Iterable[Link]) -> list[Link]:
        found = list(links)
        for link in found:  # The list grows during the loop.
            found += self._children.get(id(link.child), ())
        return found

    def _follow(self, links: list[Link]) -> None:
        if self.is_paused:
            return
        self.is_paused = True
        try:
            for link in links:
                link.follow()
        finally:
            self.is_paused = False

    def _listen_to(self, kind: Any) -> bool:
        if kind not in self._noticed:
            # Listening to GameObject itself would slow the assignments of every object in the game.
            self._noticed[kind] = kind is not GameObject and assignments.can_notice(kind)
            if self._noticed[kind]:
                assignments.listen(kind, self.settle)
        return self._noticed[kind]
