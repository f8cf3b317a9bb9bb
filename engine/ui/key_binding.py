"""A row of a menu in which the player chooses a key or button."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.core import checks
from engine.core.color import ColorLike
from engine.core.geometry import Rect
from engine.graphics.canvas import Canvas
from engine.ui.widgets import OnChange, Widget, set_value

if TYPE_CHECKING:
    from engine.ui.menu import Menu


class KeyBinding(Widget):
    """A row in which the player chooses the key or button of an action.

    After "confirm", the row waits for a press. A key or mouse button replaces the action's first key or mouse button. A
    pad's button replaces the action's first pad button. Escape, or five seconds with no press, changes nothing.
    """

    def __init__(self, label: str, action: str, on_change: OnChange = None) -> None:
        """Make a row for one action.

        Args:
            label: The text on the left of the row.
            action: The name of the action, such as "jump".
            on_change: A function that is called with the action's new list of keys and buttons.
        """
        super().__init__(label, on_change)
        self.action = action
        """The name of the action that this row changes."""
        self.__began_waiting = 0.0

    def activate(self, menu: Menu) -> None:
        checks.choice("action", self.action, menu.input.bindings)
        self.busy, self.__began_waiting = True, menu.input.__engine__.time

    def update(self, menu: Menu, area: Rect) -> None:
        control = menu.input.any_pressed()
        # Every pad button can be bound, so none of them can cancel. A player who has only a pad cancels by waiting.
        self.busy = control is None and menu.input.__engine__.time - self.__began_waiting < 5
        if control not in (None, "escape"):
            assert control
            bound = menu.input.bindings[self.action]
            same_device = [old for old in bound if old.startswith("pad") == control.startswith("pad")]
            place = bound.index(same_device[0]) if same_device else len(bound)
            bound[place : place + 1] = [control]
            menu.input.bind({self.action: bound})
            self.value = None
            set_value(self, menu.input.bindings[self.action])

    def draw_value(self, canvas: Canvas, menu: Menu, area: Rect, color: ColorLike) -> None:
        bound = menu.input.bindings.get(self.action, [])
        keys, buttons = ([name for name in bound if name.startswith("pad") == on_pad] for on_pad in (False, True))
        shown = keys[:1] + buttons[: bool(menu.input.players) or not keys]
        labels = ", ".join(menu.input.label(name if ":" in name else f"key:{name}") for name in shown)
        menu.theme.write(canvas, "Press a key" if self.busy else labels, area.right, area.center.y, color, "right")
