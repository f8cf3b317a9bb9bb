"""A column of widgets, one of which has the focus."""

from collections.abc import Callable, Sequence
from reprlib import repr as brief

from engine.core import checks
from engine.core.errors import EngineError
from engine.core.geometry import Rect
from engine.game_object import GameObject
from engine.graphics.canvas import Canvas
from engine.ui.theme import Theme
from engine.ui.widgets import Widget


class Menu(GameObject):
    """Spawn it like any object: `world.spawn(Menu([...]), x, y)`. x and y are canvas pixels, whatever the camera.

    It follows the actions up, down, left, right, confirm and cancel, and the mouse. With more widgets
    than `rows`, it scrolls. `on_move` is called when the focus moves, and suits a sound.
    """

    layer = 1_000_000

    def __init__(
        self,
        widgets: Sequence[Widget],
        width: float = 360,
        *,
        rows: int | None = None,
        theme: Theme | None = None,
        on_cancel: Callable[[], object] | None = None,
        on_move: Callable[[], object] | None = None,
    ) -> None:
        if not isinstance(widgets, list | tuple) or not widgets or not all(isinstance(w, Widget) for w in widgets):
            raise EngineError(f'A menu needs a list of widgets, as in [Button("Play", start)], not {brief(widgets)}.')
        self.widgets = list(widgets)
        self.theme = theme or Theme()
        self.on_cancel, self.on_move = on_cancel, on_move
        self.focus = 0
        """The index of the widget that has it."""
        self.__width = checks.number("width", width, 4 * self.theme.padding)
        self.__rows = len(widgets) if rows is None else min(checks.whole("rows", rows, 1), len(widgets))
        self.__first = 0

    @property
    def height(self) -> float:
        return self.__rows * self.theme.row_height

    def awake(self) -> None:
        self.__mouse = self.input.mouse

    def on_destroy(self) -> None:
        if any(widget.busy for widget in self.widgets):
            self.input.stop_text()

    def value_area(self, widget: Widget) -> Rect:
        """The right half of a widget's row."""
        row, padding = self.__row(self.widgets.index(widget)), self.theme.padding
        return Rect(row.center.x, row.y, row.width / 2 - padding, row.height)

    def update(self, dt: float) -> None:
        keys, widget = self.input, self.widgets[self.focus]
        mouse_moved, self.__mouse = keys.mouse != self.__mouse, keys.mouse
        if widget.busy:
            widget.update(self, self.value_area(widget))
            return
        pointed = self.__pointed_row() if mouse_moved or keys.pressed("mouse:left") else None
        if pointed is not None:
            self.__move_focus(pointed)
        elif step := keys.repeated("down") - keys.repeated("up"):
            self.__move_focus((self.focus + step) % len(self.widgets))
        elif keys.wheel.y:
            self.__move_focus(min(max(self.focus - round(keys.wheel.y), 0), len(self.widgets) - 1))

        widget = self.widgets[self.focus]
        if pointed is not None and keys.pressed("mouse:left"):
            widget.click(self, self.value_area(widget))
        elif keys.pressed("confirm"):
            widget.activate(self)
        elif keys.pressed("cancel") and self.on_cancel:
            self.on_cancel()
        elif direction := keys.repeated("right") - keys.repeated("left"):
            widget.adjust(direction)

    def draw(self, canvas: Canvas) -> None:
        theme = self.theme
        with canvas.through(None):
            if theme.panel is not None:
                canvas.rect(self.x, self.y, self.__width, self.height, theme.panel)
            for index in self.__shown():
                widget, row, has_focus = self.widgets[index], self.__row(index), index == self.focus
                if has_focus:
                    canvas.rect(*row, theme.accent)
                color = theme.on_accent if has_focus else theme.text
                theme.write(canvas, widget.label, row.x + theme.padding, row.center.y, color)
                if type(widget).draw_value is not Widget.draw_value:
                    widget.draw_value(canvas, self, self.value_area(widget), color)
            if self.__rows < len(self.widgets):
                unit = self.height / len(self.widgets)
                canvas.rect(self.x + self.__width + 2, self.y + unit * self.__first, 2, unit * self.__rows, theme.dim)

    def __shown(self) -> range:
        return range(self.__first, min(self.__first + self.__rows, len(self.widgets)))

    def __row(self, index: int) -> Rect:
        return Rect(
            self.x, self.y + (index - self.__first) * self.theme.row_height, self.__width, self.theme.row_height
        )

    def __pointed_row(self) -> int | None:
        return next((index for index in self.__shown() if self.__row(index).contains(self.__mouse)), None)

    def __move_focus(self, index: int) -> None:
        if index != self.focus:
            self.focus, self.__first = index, min(max(self.__first, index - self.__rows + 1), index)
            if self.on_move:
                self.on_move()
