"""What the games share: their sounds, their menus, pausing, and setting up the window."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from engine import BUNDLED_ASSETS, Button, Canvas, Fade, Menu, SaveError, SettingsState, Slide, State, Theme, Widget

from .. import theme as colors
from ..screen import Screen

SOUNDS = BUNDLED_ASSETS / "sounds"
FADE = Fade(0.5, colors.INK)


def open_menu(
    state: State,
    widgets: Sequence[Widget],
    y: float,
    look: Theme,
    on_cancel: Callable[[], object] | None = None,
    width: int | None = None,
) -> Menu:
    width, click = width or 11 * look.size, SOUNDS / "move.wav"
    menu = Menu(widgets, width, theme=look, on_cancel=on_cancel, on_move=lambda: state.audio.play(click))
    return state.world.spawn(menu, (state.game.size[0] - width) // 2, y)


def saved(state: State, slot: str, default: Any) -> Any:
    try:
        return state.game.saves.load(slot, default, version=1)
    except SaveError as error:
        print(error)
        return default


def save(state: State, slot: str, data: Any) -> None:
    """Save a slot if that is possible. A school's PC may not allow writing, and that should not end the game."""
    try:
        state.game.saves.save(slot, data)
    except SaveError as error:
        print(error)


class TitleScreen(Screen):
    """The bottom state of a game. It is a `Screen`, so whatever it changed in the engine is restored when it exits."""

    size: tuple[int, int]
    music: str
    sounds: Sequence[str]

    def __init__(self, fps: float | None = None) -> None:
        self._fps = fps

    def enter(self) -> None:
        super().enter()
        game = self.game
        game.size, game.timestep, game.tick_rate, game.show_fps = self.size, "fixed", 60, False
        game.fps = self._fps or game.fps
        for name in self.sounds:
            self.assets.sound(SOUNDS / f"{name}.wav")
        self.audio.music(SOUNDS / self.music, fade=0.6)

    def update(self, dt: float) -> None:
        """Do nothing. The menu handles Esc, and a title screen has nothing to pause."""

    def exit(self) -> None:
        self.audio.stop_music(fade=0.4)
        super().exit()

    def leave(self) -> None:
        self.game.pop_state(transition=FADE)


class PauseMenu(State):
    """The menu of a paused game. If the player gives up, it pops with the result "quit"."""

    transparent = True
    pause_on_focus_loss = False

    def __init__(self, look: Theme, rebind: Mapping[str, str], texts: Mapping[str, str] | None = None) -> None:
        """`texts` maps the menu's English texts to those of another language."""
        self._look, self._rebind = look, rebind
        self._texts = texts or {text: text for text in ("Paused", "Resume", "Quit to title")}

    def enter(self) -> None:
        game = self.game
        widgets = [
            Button(self._texts["Resume"], game.pop_state),
            settings_button(self, self._look, self._rebind),
            Button(self._texts["Quit to title"], lambda: game.pop_state("quit")),
        ]
        self.menu = open_menu(self, widgets, game.size[1] * 0.45, self._look, game.pop_state)

    def update(self, dt: float) -> None:
        if self.input.pressed("menu") and not self.input.pressed("cancel"):
            self.game.pop_state()

    def draw(self, canvas: Canvas) -> None:
        canvas.rect(0, 0, *canvas.size, (22, 20, 43, 200))
        heading = self._texts["Paused"]
        canvas.text(heading, canvas.width / 2, self.menu.y - 6, 2 * self._look.size, colors.GOLD, "bottom")
        super().draw(canvas)


def settings_button(state: State, look: Theme, rebind: Mapping[str, str]) -> Button:
    game = state.game
    return Button(game.words["Settings"], lambda: game.push_state(SettingsState(rebind, look), transition=Slide(0.25)))
