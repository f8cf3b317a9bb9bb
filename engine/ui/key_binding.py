"""A row of a menu in which the player chooses a key or button."""

from __future__ import annotations

from reprlib import repr as brief
from typing import TYPE_CHECKING

from engine.core import checks
from engine.core.color import ColorLike
from engine.core.errors import EngineError
from engine.core.geometry import Rect
from engine.graphics.canvas import Canvas
from engine.input.controls import MAX_PLAYERS
from engine.input.input import Input
from engine.ui.widgets import OnChange, Widget, checked_on_change, set_value

if TYPE_CHECKING:
    from engine.ui.menu import Menu


class KeyBinding(Widget):
    """A row in which the player chooses the key or button of an action.

    After "confirm", the row waits for a press. A key or mouse button replaces the action's first key or mouse button. A
    pad's button replaces the action's first pad button. Escape, or five seconds with no press, changes nothing.

    In an online match, a row changes the keys of the player who chose it. Only its `player`, if it has one, can do so.
    """

    def __init__(self, label: str, action: str, on_change: OnChange = None, *, player: int | None = None) -> None:
        """Make a row for one action.

        Args:
            label: The text on the left of the row.
            action: The name of the action, such as "jump".
            on_change: A function that is called with the action's new list of keys and buttons.
            player: The number of the player whose keys the row changes, from 1 to 8. By default it changes them for all
                players.

        Raises:
            EngineError: `player` is out of its range.
        """
        super().__init__(label, checked_on_change(label, on_change))
        if not isinstance(action, str):
            raise EngineError(f'action must be the name of an action, such as "jump", not {brief(action)}.')
        self.action = action
        """The name of the action that this row changes."""
        self.player = None if player is None else checks.whole("player", player, 1, MAX_PLAYERS)
        """The number of the player whose keys this row changes, or None for all players."""
        self.__began_waiting = 0.0

    def activate(self, menu: Menu) -> None:
        if keys := input_to_rebind(menu.input, self.player):
            checks.choice("action", self.action, keys.bindings)
            self.__keys, self.busy, self.__began_waiting = keys, True, menu.input.__engine__.time

    def update(self, menu: Menu, area: Rect) -> None:
        keys = self.__keys
        # A player may choose a key on either side of a shared keyboard, but not one on another machine.
        control = (keys if menu.input.__engine__.devices.match else menu.input).any_pressed()
        # Every pad button can be bound, so none of them can cancel. A player who has only a pad cancels by waiting.
        self.busy = control is None and menu.input.__engine__.time - self.__began_waiting < 5
        if control not in (None, "escape"):
            assert control
            bound = keys.bindings[self.action]
            same_device = [old for old in bound if old.startswith("pad") == control.startswith("pad")]
            place = bound.index(same_device[0]) if same_device else len(bound)
            bound[place : place + 1] = [control]
            keys.bind({self.action: bound})
            self.value = None
            set_value(self, keys.bindings[self.action])

    def draw_value(self, canvas: Canvas, menu: Menu, area: Rect, color: ColorLike) -> None:
        devices = menu.input.__engine__.devices
        player = self.player or (devices.match.local_player if devices.match else None)
        bound = (menu.input.player(player) if player else menu.input).bindings.get(self.action, [])
        has_pad = player in devices.pads if player else bool(devices.pads)
        keys, buttons = ([name for name in bound if name.startswith("pad") == on_pad] for on_pad in (False, True))
        shown = keys[:1] + buttons[: has_pad or not keys]
        labels = ", ".join(menu.input.label(name if ":" in name else f"key:{name}") for name in shown)
        text = menu.game.words["Press a key"] if self.busy else labels
        menu.theme.write(canvas, text, area.right, area.center.y, color, "right")


def input_to_rebind(everyone: Input, player: int | None) -> Input | None:
    """Return the `Input` whose bindings a row should change, in the tick in which the row is chosen.

    In a match, nobody may change the keys of another machine. The result is then None.
    """
    if not everyone.__engine__.devices.match:
        return everyone.player(player) if player else everyone
    allowed = map(everyone.player, [player] if player else everyone.players)
    return next((keys for keys in allowed if keys.pressed("confirm") or keys.pressed("mouse:left")), None)
