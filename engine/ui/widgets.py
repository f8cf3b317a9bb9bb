"""The rows of a menu."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from reprlib import repr as brief
from typing import TYPE_CHECKING, Any

from engine.core import checks
from engine.core.color import ColorLike
from engine.core.errors import EngineError
from engine.core.geometry import Rect
from engine.core.numbering import Numbered
from engine.graphics.canvas import Canvas

if TYPE_CHECKING:
    from engine.ui.menu import Menu

OnChange = Callable[[Any], object] | None


class Widget(Numbered):
    """A label, and on its right a value. Subclass it for a row of your own."""

    value: Any = None

    def __init__(self, label: str, on_change: OnChange = None) -> None:
        if on_change is not None and not callable(on_change):
            raise EngineError(
                f"{label!r} needs a function, not {brief(on_change)}. Leave out the brackets, or use lambda."
            )
        self.label = str(label)
        self.on_change = on_change
        self.busy = False
        """While true, it has all of the menu's input, through `update`."""

    def activate(self, menu: Menu) -> None:
        """Confirm was pressed."""

    def adjust(self, direction: int) -> None:
        """Left (-1) or right (1) was pressed."""

    def click(self, menu: Menu, area: Rect) -> None:
        """`area` is the right half of the row, where the value is."""
        self.activate(menu)

    def update(self, menu: Menu, area: Rect) -> None:
        """Called in every tick while `busy`."""

    def draw_value(self, canvas: Canvas, menu: Menu, area: Rect, color: ColorLike) -> None:
        pass

    def _change(self, value: Any) -> None:
        if value != self.value:
            self.value = value
            if self.on_change:
                self.on_change(value)


class Button(Widget):
    def __init__(self, label: str, on_press: Callable[[], object]) -> None:
        super().__init__(label, on_press)  # type: ignore[arg-type]
        self.on_press = on_press

    def activate(self, menu: Menu) -> None:
        self.on_press()


class Toggle(Widget):
    def __init__(self, label: str, value: bool = False, on_change: OnChange = None) -> None:
        super().__init__(label, on_change)
        self.value = bool(value)

    def activate(self, menu: Menu) -> None:
        self._change(not self.value)

    def adjust(self, direction: int) -> None:
        self._change(direction > 0)

    def draw_value(self, canvas: Canvas, menu: Menu, area: Rect, color: ColorLike) -> None:
        side, line = menu.theme.size * 3 // 4, max(menu.theme.size // 12, 1)
        x, y = area.right - side, area.center.y - side / 2
        canvas.rect(x, y, side, side, color, outline=line)
        if self.value:
            canvas.rect(x + 2 * line, y + 2 * line, side - 4 * line, side - 4 * line, color)


class Slider(Widget):
    def __init__(
        self,
        label: str,
        value: float = 0,
        on_change: OnChange = None,
        *,
        low: float = 0,
        high: float = 1,
        step: float = 0.1,
    ) -> None:
        super().__init__(label, on_change)
        self.step = checks.number("step", step, 1e-9)
        self.low, self.high = checks.number("low", low), checks.number("high", high, low + self.step)
        self.value = value
        checks.number(f"The value of {label!r}", value, low, high)
        self._is_whole = all(isinstance(number, int) for number in (low, high, step))

    def adjust(self, direction: int) -> None:
        self._move_to(self.value + direction * self.step)

    def click(self, menu: Menu, area: Rect) -> None:
        self.busy = menu.input.mouse.x >= area.x - menu.theme.padding
        if self.busy:
            self.update(menu, area)

    def update(self, menu: Menu, area: Rect) -> None:
        self._move_to(self.low + (self.high - self.low) * (menu.input.mouse.x - area.x) / area.width)
        self.busy = menu.input.held("mouse:left") and not menu.input.released("mouse:left")

    def draw_value(self, canvas: Canvas, menu: Menu, area: Rect, color: ColorLike) -> None:
        line, length = max(menu.theme.size // 12, 1), area.width * (self.value - self.low) / (self.high - self.low)
        canvas.rect(area.x, area.center.y, area.width, line, color)
        canvas.rect(area.x, area.center.y - line, length, 3 * line, color)
        canvas.rect(area.x + length - line, area.center.y - 4 * line, 2 * line, 9 * line, color)

    def _move_to(self, value: float) -> None:
        value = min(max(round(self.low + round((value - self.low) / self.step) * self.step, 9), self.low), self.high)
        self._change(int(value) if self._is_whole else value)


class Choice(Widget):
    def __init__(self, label: str, options: Sequence[Any], value: Any = None, on_change: OnChange = None) -> None:
        super().__init__(label, on_change)
        self.options = list(options)
        if not self.options or not (value is None or value in self.options):
            raise EngineError(
                f"{label!r} needs options, and a value among them; it got {brief(options)} and {value!r}."
            )
        self.value = self.options[0] if value is None else value

    def activate(self, menu: Menu) -> None:
        self.adjust(1)

    def adjust(self, direction: int) -> None:
        self._change(self.options[(self.options.index(self.value) + direction) % len(self.options)])

    def click(self, menu: Menu, area: Rect) -> None:
        self.adjust(-1 if area.x - menu.theme.padding <= menu.input.mouse.x < area.center.x else 1)

    def draw_value(self, canvas: Canvas, menu: Menu, area: Rect, color: ColorLike) -> None:
        for text, x, anchor in (
            ("<", area.x, "left"),
            (str(self.value), area.center.x, "center"),
            (">", area.right, "right"),
        ):
            menu.theme.write(canvas, text, x, area.center.y, color, anchor)


class KeyBinding(Widget):
    """Waits for a key or button, and binds it to `action` in place of the first one of that device."""

    def __init__(self, label: str, action: str, on_change: OnChange = None) -> None:
        super().__init__(label, on_change)
        self.action = action
        self._waited = 0.0

    def activate(self, menu: Menu) -> None:
        checks.choice("action", self.action, menu.input.bindings)
        self.busy, self._waited = True, menu.input._time

    def update(self, menu: Menu, area: Rect) -> None:
        control = menu.input.any_pressed()
        # Every pad button can be bound, so a player with only a pad backs out by waiting.
        self.busy = control is None and menu.input._time - self._waited < 5
        if control not in (None, "escape"):
            assert control
            bound = menu.input.bindings[self.action]
            same_device = [old for old in bound if old.startswith("pad") == control.startswith("pad")]
            place = bound.index(same_device[0]) if same_device else len(bound)
            bound[place : place + 1] = [control]
            menu.input.bind({self.action: bound})
            self.value = None
            self._change(menu.input.bindings[self.action])

    def draw_value(self, canvas: Canvas, menu: Menu, area: Rect, color: ColorLike) -> None:
        bound = menu.input.bindings.get(self.action, [])
        keys, buttons = ([name for name in bound if name.startswith("pad") == on_pad] for on_pad in (False, True))
        shown = keys[:1] + buttons[: bool(menu.input.players) or not keys]
        labels = ", ".join(menu.input.label(name if ":" in name else f"key:{name}") for name in shown)
        menu.theme.write(canvas, "Press a key" if self.busy else labels, area.right, area.center.y, color, "right")
