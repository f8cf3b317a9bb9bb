"""Decides which of a world's menus gets the keys, and which gets the mouse."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.core.geometry import Vec2
from engine.input.events import FocusLost, MouseDown
from engine.ui.drag import Drag, left_button_point
from engine.ui.slot import Slot

if TYPE_CHECKING:
    from engine.ui.menu import Menu
    from engine.ui.menu_control import MenuControl

_MENU_ACTIONS = ("left", "right", "up", "down", "confirm")


class MenuGroup:
    """All menus of one world share a group.

    The group decides once in each tick, before any menu reacts. So one press never reaches two menus, even if it
    passes the focus from one to the other.
    """

    def __init__(self) -> None:
        self.drag: Drag | None = None
        self.point = Vec2()
        """Where the mouse pointer is in this tick, or where its button went down."""
        self.pointed: MenuControl | None = None
        """The top menu that was at `point` when the tick began."""
        self.follows_mouse = False
        """Whether the player has used the mouse more recently than the keys."""
        self._members: list[MenuControl] = []  # These are in the order of spawning.
        self._key_order: list[MenuControl] = []  # The last of these has had the keys most recently.
        self._keyed: list[MenuControl] = []
        self._cancelled: list[MenuControl] = []
        self._blocked: list[MenuControl] = []
        self._was_asked_for_focus = False
        self._holds_press = False
        self._mouse = Vec2()
        self._tick = self._tick_with_mouse = -1

    def __contains__(self, control: MenuControl) -> bool:
        return control in self._members

    def join(self, control: MenuControl) -> None:
        control.group.leave(control)
        control.group, control.mouse = self, control.menu.input.mouse
        if not self._members:
            self._mouse = control.mouse
        self._members.append(control)
        if control.takes_keys:
            self._key_order.append(control)

    def leave(self, control: MenuControl) -> None:
        for controls in (self._members, self._key_order):
            if control in controls:
                controls.remove(control)
        if self.drag and self.drag.source is control:
            self.drag.end()

    @property
    def takes_turns(self) -> bool:
        """Plain lists know nothing of each other, so a game that switches between them itself is not disturbed."""
        return self._was_asked_for_focus or not all(control.is_plain_list for control in self.open_menus())

    def open_menus(self) -> list[MenuControl]:
        """The menus that can be seen, in the order of drawing."""
        return sorted((control for control in self._members if control.is_open), key=lambda each: each.menu.layer)

    def menu_at(self, point: Vec2) -> MenuControl | None:
        return next((each for each in reversed(self.open_menus()) if each.layout().area.contains(point)), None)

    def has_mouse(self, point: Vec2, tick: int) -> bool:
        return self._holds_press or bool(self.drag) or self._tick_with_mouse == tick or bool(self.menu_at(point))

    def has_keys(self, control: MenuControl) -> bool:
        if not self.takes_turns:
            return not control.menu.mouse_only
        return control is next((each for each in self._rivals(control) if each.menu.widgets), None)

    def give_keys(self, control: MenuControl, on_request: bool = False) -> bool:
        """Return whether the keys have come from another menu."""
        had_keys = self.has_keys(control)
        self._was_asked_for_focus |= on_request
        if not control.takes_keys:
            return False
        self._key_order = [*(each for each in self._key_order if each is not control), control]
        return not had_keys

    def may_react(self, control: MenuControl) -> bool:
        return control not in self._blocked

    def gets_keys(self, control: MenuControl) -> bool:
        return control in self._keyed

    def gets_cancel(self, control: MenuControl) -> bool:
        return control in self._cancelled

    def gets_mouse(self, control: MenuControl) -> bool:
        return self.pointed is control or not self.takes_turns

    def begin_tick(self, menu: Menu, dt: float) -> None:
        """Every menu calls this before it reacts. Only the first call of a tick does anything."""
        keys, tick = menu.state.input, menu.game.ticks
        if tick == self._tick:
            return
        was_away = tick != self._tick + 1 or FocusLost() in keys.__engine__.events
        self._tick = tick
        for control in [each for each in self._members if not each.menu.alive]:
            self.leave(control)
        self._share_keys()

        mouse_moved, self._mouse = keys.mouse != self._mouse, keys.mouse
        self.point = left_button_point(keys, MouseDown) if self.takes_turns else keys.mouse
        self.pointed = self.menu_at(self.point)
        if mouse_moved or keys.pressed("mouse:left"):
            self.follows_mouse = True
        elif keys.__engine__.pressed and self._keyed and any(map(keys.pressed, _MENU_ACTIONS)):
            self.follows_mouse = False
        if self.pointed or self.drag or self._holds_press:
            self._tick_with_mouse = tick
            is_down = keys.held("mouse:left") and not keys.released("mouse:left")
            self._holds_press = is_down and (self._holds_press or keys.pressed("mouse:left"))

        users = [each for each in self._members if each.is_busy and self.takes_turns]
        users += [self.drag.source] if self.drag else []
        self._blocked = [each for each in self._members if any(each.menu.input is user.menu.input for user in users)]
        if self.drag:
            self.drag.update(dt, mouse_moved, was_away)

    def pick_up(self, source: MenuControl, slot: Slot, press_point: Vec2 | None) -> None:
        if self.drag is None:
            self.drag = Drag(self, source, slot, press_point)
            self._blocked = list(self._members)
            if press_point is not None:
                self._tick_with_mouse = self._tick
            self.drag.begin()

    def holder_of_keys(self, control: MenuControl) -> MenuControl | None:
        """The menu that has the keys of the player who uses this menu."""
        return next(filter(self.has_keys, self._rivals(control)), None)

    def neighbour(self, control: MenuControl, across: int, down: int) -> tuple[MenuControl, int] | None:
        """The nearest cell among the menus that lie wholly beyond this menu's edge in a direction."""
        if not self.takes_turns:
            return None
        own = control.layout()
        start, middle = own.cell(own.focus).center, own.area.center
        edge = (abs(across) * own.area.width + abs(down) * own.area.height) / 2
        found: list[tuple[float, MenuControl, int]] = []
        for other in self._rivals(control):
            layout = other.layout()
            centers = {index: layout.cell(index).center for index in layout.shown()}
            ahead = {index: (x - middle.x) * across + (y - middle.y) * down - edge for index, (x, y) in centers.items()}
            if all(distance > 0 for distance in ahead.values()):
                for index, (x, y) in centers.items():
                    aside = abs((x - start.x) * down + (y - start.y) * across)
                    found.append((ahead[index] + 2 * aside, other, index))
        return min(found, key=lambda entry: entry[0])[1:] if found else None

    def _rivals(self, control: MenuControl) -> list[MenuControl]:
        """The menus that read the same keys as this one, with the most recently used first."""
        return [each for each in reversed(self._key_order) if each.takes_keys and each.menu.input is control.menu.input]

    def _share_keys(self) -> None:
        """A menu that has just been shown takes the focus. It does not get the press that showed it."""
        ready = [each for each in self._key_order if each.takes_keys]
        self._key_order = ready + [each for each in self._members if each.takes_keys and each not in ready]
        self._keyed = [each for each in ready if self.has_keys(each)]
        self._cancelled = [
            control
            for control in ready
            if not self.takes_turns or control is next((e for e in self._rivals(control) if e.menu.on_cancel), None)
        ]
