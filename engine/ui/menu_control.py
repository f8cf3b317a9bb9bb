"""Turns the player's input into moves of one menu's focus, and into calls of its widgets."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.core.geometry import Rect, Vec2
from engine.ui.key_repeat import repeated
from engine.ui.layout import Layout
from engine.ui.menu_group import MenuGroup
from engine.ui.slot import Slot
from engine.ui.theme import Theme, menu_theme_for
from engine.ui.widgets import Widget, overrides

if TYPE_CHECKING:
    from engine.ui.menu import Menu

_LIST_WIDTH = 360


class MenuControl:
    """The part of a menu that the other menus of its world work with. A game never sees it."""

    def __init__(
        self, menu: Menu, width: float | None, columns: int | None, rows: int | None, anchor: str | None
    ) -> None:
        self.menu = menu
        self.group = MenuGroup()
        self.mouse = Vec2()
        """Where the mouse pointer was in the menu's last update."""
        self._has_squares = bool(columns) and all(isinstance(widget, Slot) for widget in menu.widgets)
        self._width, self._columns, self._rows, self._anchor = width, columns, rows, anchor
        self._list_width = _LIST_WIDTH
        self._first_row = 0
        self._holds_bar = False
        self._layout: tuple[object, Layout] | None = None
        self._busy: Widget | None = None

    def layout(self) -> Layout:
        """The layout is worked out again only when something that it depends on has changed."""
        menu = self.menu
        canvas_size = menu.game.size if self._anchor and hasattr(menu, "game") else None
        facts = (menu.x, menu.y, len(menu.widgets), menu.focus, self._first_row, menu.theme, canvas_size)
        if self._layout is None or facts != self._layout[0]:
            squares_width = menu.theme.row_height * (self._columns or 1)
            width = self._width or (squares_width if self._has_squares else self._list_width)
            self._layout = facts, Layout(menu, width, self._columns, self._rows, self._anchor, self._first_row)
        return self._layout[1]

    def fit_canvas(self, has_default_theme: bool) -> None:
        """Call this when the menu is spawned, which is when it learns the canvas's size."""
        menu, canvas = self.menu, Rect(0, 0, *self.menu.game.size)
        if has_default_theme:
            menu.theme = menu_theme_for(canvas.width)
            self._list_width = _LIST_WIDTH * menu.theme.size // Theme.size
        self._list_width, self._layout = min(self._list_width, int(canvas.width)), None
        area = self.layout().area
        # A menu that is wholly outside stays there, because the game means to slide it in.
        if self._anchor is None and area.overlaps(canvas):
            if area.width <= canvas.width:
                menu.x = min(max(menu.x, 0), canvas.width - area.width)
            if area.height <= canvas.height:
                menu.y = min(max(menu.y, 0), canvas.height - area.height)

    @property
    def is_open(self) -> bool:
        return self.menu.alive and self.menu.visible

    @property
    def takes_keys(self) -> bool:
        return self.is_open and not self.menu.mouse_only

    @property
    def drags(self) -> bool:
        return bool(self.menu.on_drop or self.menu.on_drop_outside)

    @property
    def is_plain_list(self) -> bool:
        return self._columns is None and self._anchor is None and not self.menu.mouse_only and not self.drags

    @property
    def focused_widget(self) -> Widget | None:
        widgets = self.menu.widgets
        return widgets[max(min(self.menu.focus, len(widgets) - 1), 0)] if widgets else None

    @property
    def is_busy(self) -> bool:
        widget = self.focused_widget
        return self.is_open and widget is not None and widget.busy and not widget.disabled

    def can_drag(self, widget: Widget) -> bool:
        is_item = isinstance(widget, Slot) and not widget.empty and not widget.disabled
        return is_item and self.drags and self.is_open and widget in self.menu.widgets

    def update(self, dt: float) -> None:
        menu, keys, group = self.menu, self.menu.input, self.group
        layout = self.layout()
        menu.focus, self._first_row = layout.focus, layout.first_row
        mouse_moved, self.mouse = keys.mouse != self.mouse, keys.mouse
        if self._busy and self._busy.busy and not (self.is_busy and self._busy is self.focused_widget):
            self._busy.busy = False  # The game has removed, disabled or hidden a widget that was in use.
            keys.stop_text()
        group.begin_tick(menu, dt)
        self._holds_bar = self._holds_bar and keys.held("mouse:left")
        has_input = mouse_moved or keys.wheel or keys.__engine__.pressed or keys.__engine__.unreleased
        if self.is_busy:
            widget = menu.widgets[menu.focus]
            widget.update(menu, menu.value_area(widget))
        elif has_input and self.is_open and group.may_react(self):
            self._react(mouse_moved)
        self._busy = self.focused_widget if self.is_busy else None

    def move_focus(self, index: int) -> None:
        has_moved = self.group.give_keys(self) or index != self.menu.focus
        self.menu.focus = index
        self._first_row = self.layout().first_row
        if has_moved and self.menu.on_move:
            self.menu.on_move()

    def step(self, across: int, down: int, wraps: bool = True) -> bool:
        """Move the focus by one cell, or to the nearest menu on that side. Return whether it found a place."""
        layout = self.layout()
        if (index := layout.beside(layout.focus, across, down)) is not None:
            self.move_focus(index)
        elif found := self.group.neighbour(self, across, down):
            found[0].move_focus(found[1])
        elif wraps and layout.count:
            self.move_focus(layout.opposite(layout.focus, across, down))
        else:
            return False
        return True

    def scroll(self, rows: int) -> None:
        """Scroll by some rows. A focus that would leave the view moves to the nearest row in it."""
        layout = self.layout()
        if rows and layout.scrolls:
            first = self._first_row = min(max(layout.first_row + rows, 0), layout.all_rows - layout.rows)
            row, column = divmod(layout.focus, layout.columns)
            row = min(max(row, first), first + layout.rows - 1)
            self.move_focus(min(row * layout.columns + column, layout.count - 1))

    def _react(self, mouse_moved: bool) -> None:
        menu, keys, group = self.menu, self.menu.input, self.group
        has_keys, is_pointed, clicked = group.gets_keys(self), group.gets_mouse(self), keys.pressed("mouse:left")
        scrolled = self._scroll_by_mouse(is_pointed, clicked)
        index = None
        if is_pointed and (mouse_moved or clicked or scrolled) and not self._holds_bar:
            index = self.layout().index_at(group.point)
        if index is not None:
            self.move_focus(index)
        elif has_keys and (down := repeated(menu, "down") - repeated(menu, "up")):
            self.step(0, down)
        elif has_keys and keys.wheel.y and self._columns is None and (is_pointed or not group.pointed) and menu.widgets:
            group.follows_mouse = False
            self.move_focus(min(max(menu.focus - round(keys.wheel.y), 0), len(menu.widgets) - 1))

        widget = self.focused_widget
        has_keys = has_keys and group.has_keys(self)
        if index is not None and clicked:
            self._use(widget, group.point)
        elif has_keys and keys.pressed("confirm"):
            self._use(widget, None)
        elif keys.pressed("cancel") and menu.on_cancel and group.gets_cancel(self):
            menu.on_cancel()
        elif has_keys and widget and (across := repeated(menu, "right") - repeated(menu, "left")):
            self._adjust_or_step(widget, across)

    def _scroll_by_mouse(self, is_pointed: bool, clicked: bool) -> bool:
        keys, layout = self.menu.input, self.layout()
        if clicked:
            self._holds_bar = is_pointed and layout.bar.contains(self.group.point)
        if self._holds_bar and layout.scrolls:
            middle_row = (keys.mouse.y - layout.bar.y) / layout.bar.height * layout.all_rows
            self.scroll(round(middle_row - layout.rows / 2) - layout.first_row)
        elif is_pointed and (layout.is_grid or self.menu.mouse_only):
            self.scroll(-round(keys.wheel.y))
        return self._first_row != layout.first_row

    def _use(self, widget: Widget | None, press_point: Vec2 | None) -> None:
        if widget is None or widget.disabled:
            return
        if isinstance(widget, Slot) and self.can_drag(widget):
            self.group.pick_up(self, widget, press_point)
        elif press_point is None:
            widget.activate(self.menu)
        else:
            widget.click(self.menu, self.menu.value_area(widget))

    def _adjust_or_step(self, widget: Widget, across: int) -> None:
        """Among several columns, a widget gets left and right only if "confirm" does not work it."""
        needs_arrows = self.layout().columns == 1 or not overrides(widget, "activate")
        if needs_arrows and overrides(widget, "adjust") and not widget.disabled:
            widget.adjust(across)
        else:
            self.step(across, 0)
