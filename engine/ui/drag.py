"""Carries one item from its slot to another slot or to the world, with the mouse, the keyboard or a pad."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.core.geometry import Rect, Vec2
from engine.input.events import MouseDown, MouseUp
from engine.input.input import Input
from engine.ui.key_repeat import repeated
from engine.ui.slot import Slot

if TYPE_CHECKING:
    from engine.ui.menu_control import MenuControl
    from engine.ui.menu_group import MenuGroup

_LEAST_MOVE = 4  # A press that moves fewer pixels than this is a click.
_SPEED = 0.7  # Outside the menus, the keys move an item by this many canvas heights in a second.


def left_button_point(keys: Input, kind: type[MouseDown | MouseUp]) -> Vec2:
    """Where the left button went down or came up in this tick, or else where the pointer is.

    A quick hand moves the pointer on before the tick ends.
    """
    for event in keys.__engine__.events:
        if isinstance(event, kind) and event.button == "left":
            return Vec2(event.x, event.y)
    return keys.mouse


class Drag:
    """The item stays in its slot the whole time, so a drag can end at any moment and nothing is lost."""

    def __init__(self, group: MenuGroup, source: MenuControl, slot: Slot, press_point: Vec2 | None) -> None:
        self.source = source
        self.slot = slot
        self.point = press_point
        """Where the item is. It is None while the item moves from cell to cell with the focus."""
        self._group = group
        self._keys = source.menu.input
        self._press_point = press_point
        self._canvas = Rect(0, 0, *source.menu.game.size)

    def begin(self) -> None:
        if self._press_point is None:
            self.slot.dragged_to = self._place()
        else:
            self._follow_held_mouse(self._press_point)

    def update(self, dt: float, mouse_moved: bool, was_away: bool) -> None:
        """`was_away` means that another state or window had the input. A release during that time is not a drop."""
        keys, self._canvas = self._keys, Rect(0, 0, *self.source.menu.game.size)
        if not self.source.can_drag(self.slot) or keys.pressed("cancel") or keys.pressed("mouse:right"):
            self.end()
        elif self._press_point is None:
            self._follow_keys(dt, mouse_moved)
        elif was_away:
            self.end()
        else:
            self._follow_held_mouse(self._press_point)

    def end(self) -> None:
        self._group.drag = self.slot.dragged_to = None

    def _follow_held_mouse(self, press_point: Vec2) -> None:
        keys = self._keys
        point = left_button_point(keys, MouseUp)
        if self.slot.dragged_to is not None or (point - press_point).length >= _LEAST_MOVE:
            self.slot.dragged_to = point
            self._move_to(point)
        if keys.released("mouse:left") or not keys.held("mouse:left"):
            self._put_down(may_use=self.slot.dragged_to is None)

    def _follow_keys(self, dt: float, mouse_moved: bool) -> None:
        keys, holder = self._keys, self._group.holder_of_keys(self.source)
        if holder is None:
            self.end()
            return
        if mouse_moved or keys.pressed("mouse:left") or (keys.wheel.y and self.point is not None):
            self._move_to(left_button_point(keys, MouseDown))
        elif self.point is None:
            self._step(holder)
        elif direction := keys.vector():
            real_seconds = dt / self.source.menu.state.time_scale
            x, y = self.point + direction * _SPEED * self._canvas.height * real_seconds
            point = Vec2(min(max(x, 0), self._canvas.width - 1), min(max(y, 0), self._canvas.height - 1))
            if (control := self._move_to(point)) and control.takes_keys:
                self.point = None
        self.slot.dragged_to = self._place()
        if keys.pressed("confirm") or keys.pressed("mouse:left"):
            self._put_down(may_use=True)

    def _step(self, holder: MenuControl) -> None:
        """Move by one cell. At the edge of the menus, an item that may be dropped outside goes out onto the canvas."""
        menu, layout = self.source.menu, holder.layout()
        down = repeated(menu, "down") - repeated(menu, "up")
        across = 0 if down else repeated(menu, "right") - repeated(menu, "left")
        if not (across or down):
            return
        area, cell = layout.area, layout.cell(layout.focus)
        outside = Vec2(
            area.center.x + across * (area.width + cell.width) / 2 if across else cell.center.x,
            area.center.y + down * (area.height + cell.height) / 2 if down else cell.center.y,
        )
        may_leave = bool(self.source.menu.on_drop_outside) and self._canvas.contains(outside)
        if not holder.step(across, down, wraps=not may_leave):
            self.point = outside

    def _move_to(self, point: Vec2) -> MenuControl | None:
        """Give the focus to the cell at the point. Return the cell's menu, or None if no cell is there."""
        self.point = point
        if control := self._group.menu_at(point):
            control.scroll(-round(self._keys.wheel.y))
            if (index := control.layout().index_at(point)) is not None:
                control.move_focus(index)
                return control
        return None

    def _place(self) -> Vec2:
        if self.point is not None:
            return self.point
        layout = (self._group.holder_of_keys(self.source) or self.source).layout()
        return layout.cell(layout.focus).center

    def _put_down(self, may_use: bool) -> None:
        point, slot, outside = self._place(), self.slot, self.source.menu.on_drop_outside
        control = self._group.holder_of_keys(self.source) if self.point is None else self._group.menu_at(point)
        self.end()
        if control is None:
            if outside and self._canvas.contains(point):
                outside(slot, point)
        elif (index := control.layout().index_at(point)) is not None:
            menu, target = control.menu, control.menu.widgets[index]
            if target is not slot:
                if menu.on_drop and isinstance(target, Slot) and not target.disabled:
                    menu.on_drop(slot, target)
            elif may_use:
                slot.activate(menu)
