"""A finished screen for the player's settings: volumes, fullscreen and bindings."""

from collections.abc import Mapping
from functools import partial
from reprlib import repr as brief

from engine.core import checks
from engine.core.classes import subclasses
from engine.core.errors import EngineError
from engine.graphics.canvas import Canvas
from engine.input.controls import MAX_PLAYERS
from engine.state import State
from engine.ui.key_binding import KeyBinding, input_to_rebind
from engine.ui.machine_setting import MachineSetting
from engine.ui.menu import Menu
from engine.ui.player_settings import VOLUMES, save_player_settings
from engine.ui.theme import Theme, checked_theme, menu_theme_for
from engine.ui.widgets import Button, Slider, Toggle, Widget


class SettingsState(State):
    """A screen on which the player sets the volumes, fullscreen, and the keys of the actions that you name.

    The settings are saved when the state exits. The engine applies them whenever the game starts again.

    In an online match all players share the screen, but each changes only their own settings. The volumes and
    fullscreen are saved on that player's machine, and the keys last until the match ends.

    Example:
        self.game.push_state(SettingsState({"confirm": "OK", "cancel": "Back"}))
    """

    pause_on_focus_loss = False
    """It is false here, so this screen keeps running while the player is in another window."""
    menu: Menu
    """The screen's menu. It is made in `enter`."""

    def __init__(
        self, rebind: Mapping[str, str] | None = None, theme: Theme | None = None, *, player: int | None = None
    ) -> None:
        """Make the screen. Give it to `game.push_state`.

        Args:
            rebind: The actions whose keys the player may change, each with its label, such as `{"jump": "Jump"}`.
            theme: The font, sizes and colours. The default is `Theme()`, or a smaller one on a canvas under 480 pixels
                wide.
            player: The number of the player whose keys the screen changes, from 1 to 8. By default it changes them for
                all players.

        Raises:
            EngineError: `player` is out of its range.
        """
        if rebind is not None and not isinstance(rebind, Mapping):
            raise EngineError(f"rebind must be a dict, not {brief(rebind)}.")
        self.__rebind, self.__theme = dict(rebind or {}), checked_theme(theme)
        self.__player = None if player is None else checks.whole("player", player, 1, MAX_PLAYERS)

    def enter(self) -> None:
        """Build the menu from the current settings.

        Raises:
            EngineError: `rebind` names an action that does not exist.
        """
        game, (width, height) = self.game, self.game.size
        theme = self.__theme or menu_theme_for(width)
        self.__at_first = self.__machine_settings()
        self.__fullscreen = Toggle(game.words["Fullscreen"], game.fullscreen, partial(setattr, game, "fullscreen"))
        widgets: list[Widget] = [
            Slider(game.words[label], getattr(self.audio, name), partial(setattr, self.audio, name))
            for label, name in zip(("Volume", "Music", "Effects"), VOLUMES, strict=True)
        ]
        widgets.append(self.__fullscreen)
        if match := self.input.__engine__.devices.match:
            local = self.input.player(match.local_player) if match.local_player else None
            readers = [partial(getattr, self.audio, name) for name in VOLUMES] + [partial(getattr, game, "fullscreen")]
            widgets = [MachineSetting(row, read, local) for row, read in zip(widgets, readers, strict=True)]
        # An action in `rebind` may belong to a state that has not been entered yet.
        unmet = self.__rebind.keys() - self.input.bindings.keys()
        declared = ({a: c for a, c in kind.actions.items() if a in unmet} for kind in subclasses(State))
        self.input.__engine__.devices.bindings.follow([*declared, *(state.actions for state in game.states)])
        known = (self.input.player(self.__player) if self.__player else self.input).bindings
        for action, label in self.__rebind.items():
            widgets.append(KeyBinding(label, checks.choice("An action to rebind", action, known), player=self.__player))
        if self.__rebind:
            widgets.append(Button(game.words["Default keys"], self.__reset_bindings))
        widgets.append(Button(game.words["Back"], game.pop_state))

        rows, menu_width = (
            max(height // theme.row_height - 2, 1),
            max(min(width - 16, 20 * theme.size), 4 * theme.padding),
        )
        self.menu = Menu(widgets, menu_width, rows=rows, theme=theme, on_cancel=game.pop_state)
        self.world.spawn(
            self.menu, (width - menu_width) // 2, (height - self.menu.height + 1.5 * theme.row_height) // 2
        )

    def update(self, dt: float) -> None:
        """Keep the fullscreen row correct, because the player can also switch fullscreen with F11.

        Args:
            dt: The length of the tick in seconds.
        """
        self.__fullscreen.value = self.game.fullscreen

    def exit(self) -> None:
        """Save the settings. If they cannot be saved, there is a warning and the game goes on."""
        devices, match = self.input.__engine__.devices, self.game.__engine__.online.match
        if not devices.match:
            save_player_settings(self.game.saves, self.audio, devices.bindings, self.game.fullscreen)
        elif match and self.__machine_settings() != self.__at_first:  # Here `game.saves` has the host's slots.
            save_player_settings(match.own_saves, self.audio, devices.bindings, self.game.fullscreen)

    def draw(self, canvas: Canvas) -> None:
        """Draw the background, the heading and the menu.

        Args:
            canvas: The canvas to draw on.
        """
        theme = self.menu.theme
        canvas.clear(theme.background)
        heading = self.game.words["Settings for player {number}" if self.__player else "Settings"]
        heading = heading.format(number=self.__player)
        theme.write(canvas, heading, canvas.width / 2, self.menu.y - 0.75 * theme.row_height, theme.accent, "center")
        super().draw(canvas)

    def __machine_settings(self) -> list[float]:
        return [*(getattr(self.audio, name) for name in VOLUMES), self.game.fullscreen]

    def __reset_bindings(self) -> None:
        if keys := input_to_rebind(self.input, self.__player):
            keys.reset_bindings()
