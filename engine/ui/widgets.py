"""The base class of all widgets, and the simple ones."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from reprlib import repr as brief
from typing import TYPE_CHECKING, Any, TypeVar

from engine.core import checks
from engine.core.color import ColorLike
from engine.core.errors import EngineError
from engine.core.geometry import Rect
from engine.core.numbering import Numbered
from engine.graphics.canvas import Canvas
from engine.ui.theme import line_width
from engine.world.callbacks import check_callback, refuse_script

if TYPE_CHECKING:
    from engine.ui.menu import Menu

OnChange = Callable[[Any], object] | None
T = TypeVar("T")


class Widget(Numbered):
    """One row of a menu, with a label on the left and a value on the right. Subclass it to make your own row.

    Example:
        class Counter(Widget):
            value = 0

            def adjust(self, direction):
                self.value += direction

            def draw_value(self, canvas, menu, area, color):
                menu.theme.write(canvas, str(self.value), area.right, area.center.y, color, "right")

        self.world.spawn(Menu([Counter("Coins")]), 140, 100)
    """

    value: Any = None
    """The value that the row shows. Setting it from your own code does not call `on_change`."""
    tooltip = ""
    """The text that is shown while the widget has the focus, or the mouse pointer is over it."""
    disabled = False
    """Whether the widget is dimmed, and cannot be used. It still takes the focus, so a tooltip can say why."""

    def __init__(self, label: str, on_change: OnChange = None, *, tooltip: str = "", disabled: bool = False) -> None:
        """Make a row.

        Args:
            label: The text on the left of the row.
            on_change: A function that takes the new value. In a widget of your own, call it when the player changes the
                value.
            tooltip: The text that is shown while the widget has the focus, or the mouse pointer is over it.
            disabled: Whether the widget is dimmed, and cannot be used.

        Raises:
            EngineError: `on_change` is not a function.
        """
        self.label = str(label)
        """The text on the left of the row."""
        self.on_change = checked_function(repr(label), on_change)
        """The function that is called with the new value when the player changes it, or None."""
        self.busy = False
        """While this is true, the menu ignores the input and calls this widget's `update` instead."""
        if tooltip:  # Otherwise a value that a subclass has set stays.
            self.tooltip = str(tooltip)
        if disabled:
            self.disabled = True

    def activate(self, menu: Menu) -> None:
        """The menu calls this when the player presses "confirm" on this row.

        Args:
            menu: The menu that holds this widget.
        """

    def adjust(self, direction: int) -> None:
        """The menu calls this when the player presses or holds "left" or "right" on this row.

        Args:
            direction: -1 for left, and 1 for right.
        """

    def click(self, menu: Menu, area: Rect) -> None:
        """The menu calls this when the player clicks on this row. By default it calls `activate`.

        Args:
            menu: The menu that holds this widget.
            area: The right half of the row, where the value is shown.
        """
        self.activate(menu)

    def update(self, menu: Menu, area: Rect) -> None:
        """The menu calls this in every tick while `busy` is true. Read the input from `menu.input`.

        Args:
            menu: The menu that holds this widget.
            area: The right half of the row, where the value is shown.
        """

    def draw_value(self, canvas: Canvas, menu: Menu, area: Rect, color: ColorLike) -> None:
        """The menu calls this to draw the value. The menu draws the label itself.

        Args:
            canvas: The canvas to draw on.
            menu: The menu that holds this widget.
            area: The right half of the row, where the value is shown.
            color: The colour to draw in. It depends on whether the row has the focus.
        """


def checked_function(owner: str, function: T, arguments: tuple[str, ...] | None = None) -> T:
    """Return `function`. It must be None, or a function that accepts the named `arguments` if they are known."""
    if function is not None and not callable(function):
        raise EngineError(f"{owner} needs a function, not {brief(function)}. Leave out the brackets, or use lambda.")
    if arguments is None:
        refuse_script(function)
    elif callable(function):
        check_callback(owner, function, arguments)
    return function


def checked_on_change(label: str, function: OnChange) -> OnChange:
    """`Widget` itself does not check the arguments, because a game's own widget may call the function differently."""
    return checked_function(repr(label), function, ("value",))


def overrides(widget: Widget, method: str) -> bool:
    """Return whether the widget has its own version of one of `Widget`'s methods."""
    return getattr(getattr(widget, method), "__func__", None) is not getattr(Widget, method)


def set_value(widget: Widget, value: Any) -> None:
    """Give the widget the value that the player chose, and call its `on_change` if the value is a new one."""
    if value != widget.value:
        widget.value = value
        if widget.on_change:
            widget.on_change(value)


class Button(Widget):
    """A row that calls a function when the player confirms or clicks it."""

    def __init__(
        self, label: str, on_press: Callable[[], object], *, tooltip: str = "", disabled: bool = False
    ) -> None:
        """Make a button.

        Args:
            label: The text of the row.
            on_press: A function with no arguments. Write `self.start`, and not `self.start()`.
            tooltip: The text that is shown while the widget has the focus, or the mouse pointer is over it.
            disabled: Whether the widget is dimmed, and cannot be used.

        Raises:
            EngineError: `on_press` is not a function that takes no arguments.
        """
        super().__init__(label, on_press, tooltip=tooltip, disabled=disabled)  # type: ignore[arg-type]
        if type(self).activate is Button.activate:  # A subclass may call the function in its own way.
            if on_press is None and not disabled:
                raise EngineError(f"{label!r} needs a function, not None. Leave out the brackets, or use lambda.")
            checked_function(repr(label), on_press, ())
        self.on_press = on_press
        """The function that the button calls."""

    def activate(self, menu: Menu) -> None:
        self.on_press()


class Toggle(Widget):
    """A row with a check box. "confirm" or a click switches it, "right" turns it on, and "left" turns it off."""

    def __init__(
        self, label: str, value: bool = False, on_change: OnChange = None, *, tooltip: str = "", disabled: bool = False
    ) -> None:
        """Make a check box.

        Args:
            label: The text on the left of the row.
            value: Whether the box is on at first.
            on_change: A function that is called with True or False when the player switches the box.
            tooltip: The text that is shown while the widget has the focus, or the mouse pointer is over it.
            disabled: Whether the widget is dimmed, and cannot be used.
        """
        super().__init__(label, checked_on_change(label, on_change), tooltip=tooltip, disabled=disabled)
        self.value = bool(value)
        """Whether the box is on."""

    def activate(self, menu: Menu) -> None:
        set_value(self, not self.value)

    def adjust(self, direction: int) -> None:
        set_value(self, direction > 0)

    def draw_value(self, canvas: Canvas, menu: Menu, area: Rect, color: ColorLike) -> None:
        side, line = menu.theme.size * 3 // 4, line_width(menu.theme)
        x, y = area.right - side, area.center.y - side / 2
        canvas.rect(x, y, side, side, color, outline=line)
        if self.value:
            canvas.rect(x + 2 * line, y + 2 * line, side - 4 * line, side - 4 * line, color)


class Slider(Widget):
    """A row for a number in a range. The player changes it with "left" and "right", or drags it with the mouse."""

    def __init__(
        self,
        label: str,
        value: float = 0,
        on_change: OnChange = None,
        *,
        low: float = 0,
        high: float = 1,
        step: float = 0.1,
        tooltip: str = "",
        disabled: bool = False,
    ) -> None:
        """Make a slider. If `low`, `high` and `step` are all ints, each value that the player chooses is an int too.

        Args:
            label: The text on the left of the row.
            value: The number at first, from `low` to `high`.
            on_change: A function that is called with the new number when the player changes it.
            low: The number at the left end.
            high: The number at the right end. It must be at least `low + step`.
            step: The difference between one possible number and the next.
            tooltip: The text that is shown while the widget has the focus, or the mouse pointer is over it.
            disabled: Whether the widget is dimmed, and cannot be used.

        Raises:
            EngineError: A number is out of its range.
        """
        super().__init__(label, checked_on_change(label, on_change), tooltip=tooltip, disabled=disabled)
        self.step = checks.number("step", step, 1e-9)
        """The difference between one possible number and the next."""
        self.low = checks.number("low", low)
        """The number at the left end."""
        self.high = checks.number("high", high, low + self.step)
        """The number at the right end."""
        self.value = value
        """The current number."""
        checks.number(f"The value of {label!r}", value, low, high)
        self.__is_whole = all(isinstance(number, int) for number in (low, high, step))

    def adjust(self, direction: int) -> None:
        self.__move_to(self.value + direction * self.step)

    def click(self, menu: Menu, area: Rect) -> None:
        self.busy = menu.input.mouse.x >= area.x - menu.theme.padding
        if self.busy:
            self.update(menu, area)

    def update(self, menu: Menu, area: Rect) -> None:
        self.__move_to(self.low + (self.high - self.low) * (menu.input.mouse.x - area.x) / area.width)
        self.busy = menu.input.held("mouse:left") and not menu.input.released("mouse:left")

    def draw_value(self, canvas: Canvas, menu: Menu, area: Rect, color: ColorLike) -> None:
        line, length = line_width(menu.theme), area.width * (self.value - self.low) / (self.high - self.low)
        canvas.rect(area.x, area.center.y, area.width, line, color)
        canvas.rect(area.x, area.center.y - line, length, 3 * line, color)
        canvas.rect(area.x + length - line, area.center.y - 4 * line, 2 * line, 9 * line, color)

    def __move_to(self, value: float) -> None:
        value = min(max(round(self.low + round((value - self.low) / self.step) * self.step, 9), self.low), self.high)
        set_value(self, int(value) if self.__is_whole else value)


class Choice(Widget):
    """A row that shows one item of a list. The player changes the item with "left", "right", "confirm" or a click."""

    def __init__(
        self,
        label: str,
        options: Sequence[Any],
        value: Any = None,
        on_change: OnChange = None,
        *,
        tooltip: str = "",
        disabled: bool = False,
    ) -> None:
        """Make a choice.

        Args:
            label: The text on the left of the row.
            options: The items to choose from, such as `["easy", "hard"]`. Each is shown as `str(item)`.
            value: The item that is chosen at first. By default it is the first item.
            on_change: A function that is called with the new item when the player changes it.
            tooltip: The text that is shown while the widget has the focus, or the mouse pointer is over it.
            disabled: Whether the widget is dimmed, and cannot be used.

        Raises:
            EngineError: There are no items, or `value` is not one of them.
        """
        super().__init__(label, checked_on_change(label, on_change), tooltip=tooltip, disabled=disabled)
        self.options = list(options)
        """The items to choose from."""
        if not self.options or not (value is None or value in self.options):
            raise EngineError(
                f"{label!r} needs options, and a value among them; it got {brief(options)} and {value!r}."
            )
        self.value = self.options[0] if value is None else value
        """The item that is chosen."""

    def activate(self, menu: Menu) -> None:
        self.adjust(1)

    def adjust(self, direction: int) -> None:
        set_value(self, self.options[(self.options.index(self.value) + direction) % len(self.options)])

    def click(self, menu: Menu, area: Rect) -> None:
        self.adjust(-1 if area.x - menu.theme.padding <= menu.input.mouse.x < area.center.x else 1)

    def draw_value(self, canvas: Canvas, menu: Menu, area: Rect, color: ColorLike) -> None:
        for text, x, anchor in (
            ("<", area.x, "left"),
            (str(self.value), area.center.x, "center"),
            (">", area.right, "right"),
        ):
            menu.theme.write(canvas, text, x, area.center.y, color, anchor)
