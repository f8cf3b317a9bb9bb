"""The two ways in which a game ends."""

from engine import Button, Canvas, GameObject, Particles, Script, Sprite, State, Vec2

from ... import theme
from ..shell import FADE, SOUNDS, open_menu
from . import style
from .progress import Progress
from .things import Lamp

# For each person in the last picture: the sheet, the clip, and the place, measured from the bell house.
CROWD = [
    ("hero", "cheer", -4, 24),
    ("villagers", "elder", -28, 32),
    ("villagers", "smith", 38, 32),
    ("villagers", "child", 16, 34),
]


class Defeat(State):
    """It pops with the result "try again" or "quit"."""

    transparent = True

    def __init__(self, texts: style.Texts) -> None:
        self.texts = texts
        self.darkness = 0.0

    def enter(self) -> None:
        self.audio.stop_music(fade=1)
        self.tween(self, 0.6, darkness=0.7)
        buttons = [
            Button(self.texts["try again"], lambda: self.game.pop_state("try again")),
            Button(self.texts["Quit to title"], lambda: self.game.pop_state("quit")),
        ]
        # The menu comes late, so that a click which was meant for the sword does not choose anything.
        self.after(0.6, lambda: open_menu(self, buttons, 116, style.LOOK))

    def draw(self, canvas: Canvas) -> None:
        canvas.rect(0, 0, *canvas.size, theme.INK, alpha=self.darkness)
        style.heading(canvas, self.texts["defeat"], 54, theme.CORAL)
        super().draw(canvas)


class Ending(State):
    def __init__(self, texts: style.Texts) -> None:
        self.texts = texts
        self.ambient = "#7868a8"
        self.ring = self.words_alpha = 0.0

    def enter(self) -> None:
        Progress.erase(self)
        house = self.world.load_map(style.FILES / "village.tmj", spawn=[Lamp]).point("bell_house")
        self.camera.teleport(*(house + Vec2(8, 11)))
        self.bell_top = house + Vec2(8, -17)
        self.swing = 0.0
        for sheet, clip, x, y in CROWD:
            person = self.world.spawn(GameObject(), *(house + Vec2(x, y)))
            person.sprite = poses = Sprite(self.assets.sheet(style.FILES / f"{sheet}.json"))
            poses.play(clip)
        dot, colors = self.assets.blank(2, 2, "white"), [theme.PAPER, "#ffb0c8", "#ffb0c800"]
        self.petals = Particles(dot, lifetime=(2, 4), speed=(20, 70), gravity=(0, 12), colors=colors)
        self.audio.stop_music(fade=0.4)
        self.script(self.sunrise())

    def sunrise(self) -> Script:
        self.tween(self, 4, ambient="#fff8e8")
        for swing in (14, -14, 14):
            yield self.tween(self, 0.4, ease="out_sine", swing=swing)
            self.audio.play(SOUNDS / "bell.ogg", at=self.bell_top)
            self.petals.burst(50, *self.bell_top)
            self.ring = 0
            self.tween(self, 0.9, ease="out_quad", ring=1)
            yield self.tween(self, 0.9, ease="in_out_sine", swing=0)
        self.audio.music(SOUNDS / "village.ogg", fade=2)
        self.every(1.5, lambda: self.petals.burst(25, *self.bell_top))
        yield self.tween(self, 0.8, words_alpha=1)
        leave = Button(self.texts["Quit to title"], lambda: self.game.pop_state(transition=FADE))
        open_menu(self, [leave], 161, style.LOOK, width=88)

    def update(self, dt: float) -> None:
        self.petals.update(dt)

    def draw(self, canvas: Canvas) -> None:
        with canvas.through(self.camera):
            with canvas.lights(self.ambient):
                self.world.draw(canvas)
            canvas.image(self.assets.image(style.FILES / "bell.png"), *self.bell_top, angle=self.swing, anchor="top")
            canvas.circle(*(self.bell_top + Vec2(0, 10)), 150 * self.ring, theme.PAPER, outline=1, alpha=1 - self.ring)
            canvas.batch(self.petals)
        style.heading(canvas, self.texts["morning"], 17, alpha=self.words_alpha)
        canvas.rect(0, 142, 320, 38, style.SHADE, alpha=self.words_alpha)
        canvas.text(self.texts["epilogue"], 160, 151, 12, theme.PAPER, "center", alpha=self.words_alpha)
