"""Draws a menu, and what lies over all menus: the tooltip and the item that is being dragged."""

from dataclasses import replace

from engine.core.geometry import Rect
from engine.graphics.canvas import Canvas
from engine.ui.layout import Layout
from engine.ui.menu_control import MenuControl
from engine.ui.menu_group import MenuGroup
from engine.ui.slot import Slot
from engine.ui.theme import Theme, line_width
from engine.ui.tooltip import draw_tooltip
from engine.ui.widgets import overrides


def draw_menu(canvas: Canvas, control: MenuControl) -> None:
    theme, layout, lit = control.menu.theme, control.layout(), _lit_index(control)
    if theme.panel is not None and layout.count:
        area = layout.area if layout.is_grid else layout.cells
        canvas.rect(*area, theme.panel, radius=3 * line_width(theme) * layout.is_grid)
    for index in layout.shown():
        _draw_widget(canvas, control, layout, index, index == lit)
    if layout.scrolls:
        x, y, width, height = layout.bar
        unit, left = height / layout.all_rows, x + width / (4 if layout.is_grid else 2)
        if layout.is_grid:
            canvas.rect(left, y, width / 2, height, theme.cell)
        canvas.rect(left, y + unit * layout.first_row, width / 2, max(unit * layout.rows, 2), theme.dim)


def draw_over_menus(canvas: Canvas, group: MenuGroup) -> None:
    drag, menus = group.drag, group.open_menus()
    if drag and drag.slot.dragged_to is not None and drag.source.can_drag(drag.slot):
        menu, (_, _, width, height) = drag.source.menu, drag.source.layout().cell(0)
        # An item that moves with the focus is raised, so that the slot under it can be seen.
        x, y = drag.slot.dragged_to - (width / 2, height / 2) - (0, height / 3 if drag.point is None else 0)
        area = Rect(x // 1, max(y // 1, 0) if drag.point is None else y // 1, width, height)
        _draw_cell(canvas, menu.theme, area, has_frame=True)
        drag.slot.draw_value(canvas, menu, area, menu.theme.text)
        return
    for control in menus:
        index = _pointed_index(control) if group.follows_mouse else _lit_index(control)
        if index is not None and (text := control.menu.widgets[index].tooltip):
            layout, others = control.layout(), [each.layout().area for each in menus]
            draw_tooltip(canvas, str(text), control.menu.theme, layout.cell(index), layout.area, others)


def _pointed_index(control: MenuControl) -> int | None:
    mouse = control.menu.input.mouse
    return control.layout().index_at(mouse) if control.group.menu_at(mouse) is control else None


def _lit_index(control: MenuControl) -> int | None:
    if control.menu.mouse_only:
        if control.is_busy:
            return control.layout().focus
        return _pointed_index(control) if control.menu.alive and control.group.follows_mouse else None
    return control.layout().focus if control.menu.has_focus else None


def _draw_widget(canvas: Canvas, control: MenuControl, layout: Layout, index: int, is_lit: bool) -> None:
    menu, theme, widget, cell = control.menu, control.menu.theme, control.menu.widgets[index], layout.cell(index)
    color = theme.dim if widget.disabled else theme.text
    if isinstance(widget, Slot):
        _draw_cell(canvas, theme, cell, widget.selected, is_lit)
        if widget.dragged_to is None:
            widget.draw_value(canvas, menu, cell, color)
        return
    radius = 2 * line_width(theme) if layout.is_grid else 0
    if is_lit:
        canvas.rect(*cell, theme.dim if widget.disabled else theme.accent, radius=radius)
        color = theme.on_accent
    elif layout.is_grid:
        canvas.rect(*cell, theme.cell, radius=radius)
    has_value = overrides(widget, "draw_value")
    if layout.is_grid and not has_value:
        _fitted(canvas, theme, widget.label, cell.width).write(canvas, widget.label, *cell.center, color, "center")
    else:
        fitted = _fitted(canvas, theme, widget.label, cell.width - theme.padding)
        fitted.write(canvas, widget.label, cell.x + theme.padding, cell.center.y, color)
    if has_value:
        widget.draw_value(canvas, menu, menu.value_area(widget), color)


def _fitted(canvas: Canvas, theme: Theme, label: str, room: float) -> Theme:
    """The theme, with smaller text if the label would reach out of its cell. The text keeps at least half its size."""
    if len(str(label)) * theme.size <= room or (width := theme.width_of(canvas, label)) <= room:
        return theme
    return replace(theme, size=max(int(theme.size * (room - 2) / width), theme.size // 2, 1))


def _draw_cell(canvas: Canvas, theme: Theme, cell: Rect, has_frame: bool, is_lit: bool = False) -> None:
    line = line_width(theme)
    canvas.rect(*cell, theme.cell, radius=2 * line)
    if is_lit:
        canvas.rect(*cell, theme.text, alpha=0.12, radius=2 * line)
    if has_frame or is_lit:
        canvas.rect(*cell, theme.text if has_frame else theme.accent, outline=line, radius=2 * line)
