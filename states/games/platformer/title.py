"""The platformer's title screen."""

from engine import Button, Canvas, Widget

from ... import theme
from ..shell import FADE, TitleScreen, open_menu, saved, settings_button
from . import style
from .level import Level
from .things import THINGS


class Platformer(TitleScreen):
    actions = style.ACTIONS
    size, music = style.SIZE, "lantern.ogg"
    sounds = ("move", "jump", "land", "spark", "stomp", "hurt", "flag", "win")

    def enter(self) -> None:
        super().enter()
        self.world.load_map(style.FILES / "level1.tmj", spawn=THINGS)
        self.camera.teleport(160, 102)
        self.tween(self.camera, 60, ease="in_out_sine", x=1280)
        self._open_menu()

    def resume(self, result: object) -> None:
        self.menu.destroy()
        self._open_menu()

    def draw(self, canvas: Canvas) -> None:
        with canvas.through(self.camera):
            self.world.draw(canvas)
        style.caption(canvas, "Lantern Run", 160, 12, size=36, color=theme.GOLD)

    def _open_menu(self) -> None:
        reached = saved(self, style.SLOT, {"level": 1})["level"]
        widgets: list[Widget] = [
            Button("New game", lambda: self.game.push_state(Level(1), transition=FADE)),
            settings_button(self, style.LOOK, style.REBIND),
            Button("Quit", self.leave),
        ]
        if reached > 1:
            resume = Button(f"Continue: level {reached}", lambda: self.game.push_state(Level(reached), transition=FADE))
            widgets.insert(0, resume)
        self.menu = open_menu(self, widgets, 76, style.LOOK, self.leave)
