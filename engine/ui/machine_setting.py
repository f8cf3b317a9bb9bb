"""A row of a menu for a setting that is different on each machine of an online match, such as the volume."""

from collections.abc import Callable
from typing import Any

from engine.core.color import ColorLike
from engine.core.geometry import Rect
from engine.graphics.canvas import Canvas
from engine.input.input import Input
from engine.ui.menu import Menu
from engine.ui.widgets import Widget

_MENU_CONTROLS = ("left", "right", "confirm", "mouse:left")


class MachineSetting(Widget):
    """Wraps a row so that it shows this machine's setting, and only this machine's player can change it.

    The wrapped row is private and `value` stays None, so the menu is the same on every machine as far as `update` sees.
    """

    def __init__(self, row: Widget, read: Callable[[], Any], local: Input | None) -> None:
        """`read` returns the setting, and the row's `on_change` sets it. `local` is this machine's player, if any."""
        super().__init__(row.label)
        self.__row, self.__read, self.__local = row, read, local
        self.__write, row.on_change = row.on_change, self.__change

    def activate(self, menu: Menu) -> None:
        self.__current_row().activate(menu)

    def adjust(self, direction: int) -> None:
        self.__current_row().adjust(direction)

    def click(self, menu: Menu, area: Rect) -> None:
        self.__current_row().click(menu, area)
        self.busy = self.__row.busy

    def update(self, menu: Menu, area: Rect) -> None:
        self.__current_row().update(menu, area)
        self.busy = self.__row.busy

    def draw_value(self, canvas: Canvas, menu: Menu, area: Rect, color: ColorLike) -> None:
        self.__current_row().draw_value(canvas, menu, area, color)

    def __current_row(self) -> Widget:
        self.__row.value = self.__read()
        return self.__row

    def __change(self, value: Any) -> None:
        if self.__write and self.__local and any(map(self.__local.held, _MENU_CONTROLS)):
            self.__write(value)
