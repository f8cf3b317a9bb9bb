"""A list or a grid of widgets, one of which has the focus."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from reprlib import repr as brief

from engine.core import checks
from engine.core.errors import EngineError
from engine.core.geometry import ANCHORS, Rect, Vec2
from engine.game_object import GameObject
from engine.graphics.canvas import Canvas
from engine.ui.menu_control import MenuControl
from engine.ui.menu_drawing import draw_menu, draw_over_menus
from engine.ui.menu_group import MenuGroup
from engine.ui.slot import Slot
from engine.ui.theme import Theme, checked_theme
from engine.ui.widgets import Widget, checked_function
from engine.world.world import World


class Menu(GameObject):
    """A list or a grid of widgets that the player can use with the keyboard, the mouse or a pad.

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
        width: float | None = None,
        *,
        rows: int | None = None,
        columns: int | None = None,
        anchor: str | None = None,
        mouse_only: bool = False,
        theme: Theme | None = None,
        on_cancel: Callable[[], object] | None = None,
        on_move: Callable[[], object] | None = None,
        on_drop: Callable[[Slot, Slot], object] | None = None,
        on_drop_outside: Callable[[Slot, Vec2], object] | None = None,
    ) -> None:
        """Make a menu. The first widget has the focus.

        Args:
            widgets: The widgets, row by row from the top. Only a grid may begin with none.
            width: The width of a full row in pixels. By default it is 360, or 180 with the smaller default theme,
                but a grid of slots has square cells.
            rows: How many rows are shown at once. With more rows than this, the menu scrolls. By default all are shown.
            columns: How many widgets share a row. This makes the menu a grid. By default it is a list.
            anchor: The place on the canvas at which the menu stays, such as "bottom", "topright" or "center". The
                menu's x and y are then its distances from the edges there. By default they are its top-left corner.
            mouse_only: Whether the menu leaves the keyboard and the pads to the game, as a toolbar should.
            theme: The font, sizes and colours. By default it is `Theme()`, or a smaller one on a canvas under 480
                pixels wide.
            on_cancel: A function with no arguments. It is called when the player presses "cancel".
            on_move: A function with no arguments. It is called when the focus moves, so it is a good place to play a
                sound.
            on_drop: Called as `on_drop(slot, target)` when the item of `slot`, from any menu, is dropped on the slot
                `target` of this menu. The item moves only if the function moves it, as `Slot.swap` does.
            on_drop_outside: Called as `on_drop_outside(slot, point)` when an item of this menu is dropped outside all
                menus. `point` is in canvas pixels.

        Raises:
            EngineError: `widgets` is not a list of widgets, a number is too small, the anchor is unknown, or one of
                the four functions does not take the arguments that it will get.
        """
        is_list = isinstance(widgets, list | tuple) and all(isinstance(widget, Widget) for widget in widgets)
        if not is_list or not (widgets or columns):
            raise EngineError(f'A menu needs a list of widgets, as in [Button("Play", start)], not {brief(widgets)}.')
        self.widgets = list(widgets)
        """The widgets, row by row from the top. You can change or replace this list at any time."""
        self.mouse_only = mouse_only
        """Whether the menu ignores the keyboard and the pads. When you make it false, the menu takes the focus."""
        self.theme = checked_theme(theme) or Theme()
        """The font, sizes and colours of the menu."""
        self.on_cancel = checked_function("on_cancel", on_cancel, ())
        """The function that is called when the player presses "cancel", or None."""
        self.on_move = checked_function("on_move", on_move, ())
        """The function that is called when the focus moves, or None."""
        self.on_drop = checked_function("on_drop", on_drop, ("slot", "target"))
        """The function that is called when an item is dropped on a slot of this menu, or None."""
        self.on_drop_outside = checked_function("on_drop_outside", on_drop_outside, ("slot", "point"))
        """The function that is called when an item of this menu is dropped outside all menus, or None."""
        self.focus = 0
        """The index of the widget that has the focus. If you set it, the menu scrolls to that widget."""
        rows = None if rows is None else checks.whole("rows", rows, 1)
        columns = None if columns is None else checks.whole("columns", columns, 1)
        anchor = None if anchor is None else checks.choice("anchor", anchor, ANCHORS)
        if width is not None:
            width = checks.number("width", width, 8 * columns if columns else 4 * self.theme.padding)
        self.__default_theme = None if theme else self.theme
        self.__control = MenuControl(self, width, columns, rows, anchor)

    @property
    def height(self) -> float:
        """The height in pixels of the rows that are shown."""
        return self.canvas_area.height

    @property
    def canvas_area(self) -> Rect:
        """The rectangle that the menu and its scroll bar cover, in canvas pixels."""
        return self.__control.layout().area

    @property
    def has_focus(self) -> bool:
        """Whether the keyboard and the pads work this menu, and not another one."""
        return self.__control.group.has_keys(self.__control)

    def take_focus(self) -> None:
        """Make the keyboard and the pads work this menu, and no other one. Call it after spawning the menus."""
        self.__control.group.give_keys(self.__control, on_request=True)

    @staticmethod
    def has_mouse(world: World) -> bool:
        """Return whether the mouse is over a menu, or is busy with one. If it is, the game should ignore clicks.

        Args:
            world: The world whose menus are asked, usually `self.world`.

        Raises:
            EngineError: `world` is not a world.

        Example:
            if self.input.pressed("mouse:left") and not Menu.has_mouse(self.world):
                print("The click was in the world.")
        """
        if not isinstance(world, World):
            raise EngineError(f"Menu.has_mouse takes a world, such as self.world, not {brief(world)}.")
        state = world.__engine__.state
        # The list still has a menu that this tick's click has closed.
        groups = Menu.__groups_of(world.__engine__.drawable())
        return any(group.has_mouse(state.input.mouse, state.game.ticks) for group in groups)

    def awake(self) -> None:
        """Join the world's other menus, and take the focus. The pointer takes it only after it moves or clicks.

        A menu that would lie partly outside the canvas is moved inside.
        """
        self.__control.fit_canvas(self.theme is self.__default_theme)
        groups = Menu.__groups_of(obj for obj in self.world if obj is not self)
        (groups[0] if groups else MenuGroup()).join(self.__control)

    def on_destroy(self) -> None:
        """End a drag from this menu. Turn text input off, if the player was still using a widget."""
        self.__control.group.leave(self.__control)
        if any(widget.busy for widget in self.widgets):
            self.input.stop_text()

    def value_area(self, widget: Widget) -> Rect:
        """Return where a widget shows its value, in canvas pixels: the right half of its row, or all of a `Slot`.

        Args:
            widget: One of this menu's widgets.

        Raises:
            EngineError: The widget is not in this menu.
        """
        if widget not in self.widgets:
            raise EngineError(f"value_area takes one of this menu's widgets, not {brief(widget)}.")
        return self.__control.layout().value_area(self.widgets.index(widget))

    def update(self, dt: float) -> None:
        """Read the player's input, and move the focus or pass the input to a widget. The world calls this.

        Args:
            dt: The length of the tick in seconds.
        """
        if self.__control not in self.__control.group:  # A subclass has an `awake` that does not call this class's.
            Menu.awake(self)
        self.__control.update(dt)

    def draw(self, canvas: Canvas) -> None:
        """Draw the widgets, and a scroll bar if some rows are hidden. The world calls this.

        Args:
            canvas: The canvas to draw on.
        """
        control, context = self.__control, canvas.__engine__
        if context.light_blocks and context.draw_last(control, lambda: self.draw(canvas)):
            return
        with canvas.through(None):
            draw_menu(canvas, control)
            if control.group.open_menus()[-1:] == [control]:
                draw_top = partial(draw_over_menus, canvas, control.group)
                if not context.draw_last(control.group, draw_top):
                    draw_top()

    @staticmethod
    def __groups_of(objects: Iterable[GameObject]) -> list[MenuGroup]:
        controls = (Menu.__control_of(obj) for obj in objects if isinstance(obj, Menu))
        return [control.group for control in controls if control in control.group]

    def __control_of(self) -> MenuControl:
        return self.__control
