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
    """A column of widgets that the player can use with the keyboard, the mouse or a pad.

    Spawn it like any other object. Its x and y are in canvas pixels, so the camera does not move it. It reacts to the
    actions "up", "down", "left", "right", "confirm" and "cancel".

    Example:
        menu = Menu([Toggle("Hints", True), Button("Quit", self.game.quit)], on_cancel=self.game.pop_state)
        self.world.spawn(menu, 140, 100)
    """

    layer = 1_000_000
    """A menu has a very high layer, so it is drawn over the other objects."""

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
        """Make a menu. The first widget has the focus.

        Args:
            widgets: The rows, from the top down. There must be at least one.
            width: The menu's width in pixels.
            rows: How many rows are shown at once. With more widgets than this, the menu scrolls. By default all are
                shown.
            theme: The font, sizes and colours. By default it is `Theme()`.
            on_cancel: A function with no arguments. It is called when the player presses "cancel".
            on_move: A function with no arguments. It is called when the focus moves, so it is a good place to play a
                sound.

        Raises:
            EngineError: `widgets` is not a list of widgets, or a number is too small.
        """
        if not isinstance(widgets, list | tuple) or not widgets or not all(isinstance(w, Widget) for w in widgets):
            raise EngineError(f'A menu needs a list of widgets, as in [Button("Play", start)], not {brief(widgets)}.')
        self.widgets = list(widgets)
        """The widgets, from the top down."""
        self.theme = theme or Theme()
        """The font, sizes and colours of the menu."""
        self.on_cancel = on_cancel
        """The function that is called when the player presses "cancel", or None."""
        self.on_move = on_move
        """The function that is called when the focus moves, or None."""
        self.focus = 0
        """The index of the widget that has the focus."""
        self.__width = checks.number("width", width, 4 * self.theme.padding)
        self.__rows = len(widgets) if rows is None else min(checks.whole("rows", rows, 1), len(widgets))
        self.__first = 0

    @property
    def height(self) -> float:
        """The height in pixels of the rows that are shown."""
        return self.__rows * self.theme.row_height

    def awake(self) -> None:
        """Note where the mouse pointer is. The pointer takes the focus only after it moves or clicks."""
        self.__mouse = self.input.mouse

    def on_destroy(self) -> None:
        """Turn text input off, if the player was still using a widget."""
        if any(widget.busy for widget in self.widgets):
            self.input.stop_text()

    def value_area(self, widget: Widget) -> Rect:
        """Return the right half of a widget's row, in canvas pixels. The widget shows its value there.

        Args:
            widget: One of this menu's widgets.
        """
        row, padding = self.__row(self.widgets.index(widget)), self.theme.padding
        return Rect(row.center.x, row.y, row.width / 2 - padding, row.height)

    def update(self, dt: float) -> None:
        """Read the player's input, and move the focus or pass the input to a widget. The world calls this.

        Args:
            dt: The length of the tick in seconds.
        """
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
        """Draw the rows, and a scroll bar if some rows are hidden. The world calls this.

        Args:
            canvas: The canvas to draw on.
        """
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
