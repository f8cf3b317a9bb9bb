"""A ready screen for volumes, fullscreen and bindings."""

from collections.abc import Mapping
from functools import partial

from engine.core import checks
from engine.core.classes import subclasses
from engine.graphics.canvas import Canvas
from engine.state import State
from engine.ui.menu import Menu
from engine.ui.player_settings import VOLUMES, save_player_settings
from engine.ui.theme import Theme
from engine.ui.widgets import Button, KeyBinding, Slider, Toggle, Widget


class SettingsState(State):
    """Push it. What the player sets is saved as it exits, and applied whenever the game starts.

    `rebind` maps the actions that may be rebound to their labels: `{"jump": "Jump"}`.
    """

    pause_on_focus_loss = False

    def __init__(self, rebind: Mapping[str, str] | None = None, theme: Theme | None = None) -> None:
        self.__rebind, self.__theme = dict(rebind or {}), theme

    def enter(self) -> None:
        game, (width, height) = self.game, self.game.size
        theme = self.__theme or (Theme() if width >= 480 else Theme(size=12, row_height=16, padding=5))
        self.__fullscreen = Toggle("Fullscreen", game.fullscreen, partial(setattr, game, "fullscreen"))
        widgets: list[Widget] = [
            Slider(label, getattr(self.audio, name), partial(setattr, self.audio, name))
            for label, name in zip(("Volume", "Music", "Effects"), VOLUMES, strict=True)
        ]
        widgets.append(self.__fullscreen)
        # The action may be one of a state that has not been entered yet.
        unmet = self.__rebind.keys() - self.input.bindings.keys()
        declared = ({a: c for a, c in kind.actions.items() if a in unmet} for kind in subclasses(State))
        self.input.__engine__.devices.bindings.follow([*declared, *(state.actions for state in game.states)])
        for action, label in self.__rebind.items():
            widgets.append(KeyBinding(label, checks.choice("An action to rebind", action, self.input.bindings)))
        if self.__rebind:
            widgets.append(Button("Default keys", self.input.reset_bindings))
        widgets.append(Button("Back", game.pop_state))

        rows, menu_width = (
            max(height // theme.row_height - 2, 1),
            max(min(width - 16, 20 * theme.size), 4 * theme.padding),
        )
        self.menu = Menu(widgets, menu_width, rows=rows, theme=theme, on_cancel=game.pop_state)
        self.world.spawn(
            self.menu, (width - menu_width) // 2, (height - self.menu.height + 1.5 * theme.row_height) // 2
        )

    def update(self, dt: float) -> None:
        self.__fullscreen.value = self.game.fullscreen  # F11 works here too

    def exit(self) -> None:
        save_player_settings(self.game.saves, self.audio, self.input.__engine__.devices.bindings, self.game.fullscreen)

    def draw(self, canvas: Canvas) -> None:
        theme = self.menu.theme
        canvas.clear(theme.background)
        theme.write(canvas, "Settings", canvas.width / 2, self.menu.y - 0.75 * theme.row_height, theme.accent, "center")
        super().draw(canvas)
