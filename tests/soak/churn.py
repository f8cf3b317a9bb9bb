"""A game that makes and drops everything that the engine has, all the time."""

import numpy as np

from engine import BUNDLED_ASSETS, Button, Dialogue, Fade, GameObject, Menu, Particles, Slot, Sprite, State

SPARK, SOUNDS = BUNDLED_ASSETS / "platformer" / "spark.png", BUNDLED_ASSETS / "sounds"
EFFECTS = ("blur", "bloom", "outline", "grade", "crt")
SIZE, WINDOW_SIZE = (128, 96), (160, 120)


class Spark(GameObject):
    size, groups = (4, 4), ("churned",)

    def awake(self):
        luck = self.game.rng.random()
        self.sprite = Sprite(self.assets.sheet(SPARK))
        self.tint, self.scale, self.flip_y = (255, int(255 * luck), 0), 1 + luck, luck < 0.5
        self.flash("white", luck / 8)
        self.after(luck / 4, self.destroy)
        self.tween(self, 9, x=60, alpha=0)


class Wall(GameObject):
    size, solid = (8, 8), True

    def awake(self):
        self.after(self.game.rng.random(), self.destroy)


class Talk(Dialogue):
    """It closes by itself, half way through its text or at its choices."""

    def enter(self):
        super().enter()
        self.after(self.game.rng.random() / 4, self.game.pop_state)


class Churn(State):
    different_texts = 10**9
    """The caches of text fill for about 7,000 frames before they are emptied, so a short run must lower this."""

    def enter(self):
        self.picture = self.assets.image(np.full((1 + self.game.ticks % 40, 9, 4), 200, np.uint8))
        self.sketch = self.assets.blank(8 + self.game.ticks % 9, 8)
        self.sparks = Particles(self.picture.crop(0, 0, 1, 1))
        self.sparks.burst(9, 5, 5)
        self.water = self.assets.shader(BUNDLED_ASSETS / "shaders" / "water.glsl")
        self.hum = self.audio.play(SOUNDS / "move.wav", loop=True, pitch=1.5)
        self.game.cursor = self.picture
        self.world.y_sort = True
        self.world.on_overlap("churned", "churned", exit=lambda a, b: None)
        slots = [Slot(self.picture, 1 + self.game.ticks % 99, tooltip="칼") for _ in range(3)]
        self.menu = self.world.spawn(Menu([*slots, Button("가", lambda: None)], 100, columns=2), 4, 4)

    def update(self, dt):
        game, luck = self.game, self.game.rng.random()
        self.sparks.update(dt)
        if luck < 0.2:
            parent = self.world.spawn(Spark(), 500 * luck, 20)
            parent.overlaps_pixels(self.world.spawn(Spark(), 2, 2, parent=parent))
        elif luck < 0.22:
            self.audio.play(SOUNDS / "shot.wav", pitch=0.5 + game.rng.random(), at=(1000 * luck, 0))
            self.hum.pitch = 0.5 + game.rng.random()
        elif luck < 0.23:
            game.push_state(Churn()) if len(game.states) < 4 else game.pop_state(transition=Fade(0.05))
        elif luck < 0.24:
            game.change_state(Churn())
        elif luck < 0.26:
            self.world.spawn(Wall(), game.rng.uniform(10, 110), game.rng.uniform(10, 80))
            self.world.find_path((0, 0), (125, 95), size=(game.rng.uniform(1, 6), 4))
        elif luck < 0.265:
            camera = self.add_camera((64, 0, 64, 48))
            self.after(0.1, lambda: self.remove_camera(camera))
        elif luck < 0.27:
            self.menu.widgets[0].swap(self.menu.widgets[1])
            self.script(self.talk())

    def talk(self):
        values = {"n": self.game.ticks % self.different_texts, "icon": self.picture}
        yield from Talk("[gold]{n}[/] {icon}", choices=["예", "No"], markup=values, area=(0, 0, 300, 200)).show(self)

    def draw(self, canvas):
        ticks, number = self.game.ticks, self.game.ticks % self.different_texts
        with canvas.into(self.sketch):
            canvas.arc(4, 4, 4, 0, ticks % 360, "red")
        with canvas.lights("#404060"):
            super().draw(canvas)
            canvas.light(ticks % 128, 40, 20 + ticks % 50, "#ffb060", shadows=self.world, spread=30 + ticks % 331)
        with canvas.clip(0, 0, 20 + ticks % 30, 30), canvas.effect(EFFECTS[ticks % 5]):
            canvas.image(self.picture, 0, 0)
        with canvas.effect(self.water):
            canvas.image(self.sketch, 9, 9)
        values = {"n": number, "letter": chr(0xAC00 + number // 8 % 500), "icon": self.picture}
        canvas.text("[red]{n}[/] {letter} {icon}", 0, 0, 12, wrap=60, markup=values, reveal=ticks % 12)


class ShortMatch(Churn):
    """A match that ends by itself. It never leaves the stack by another way."""

    def update(self, dt):
        self.world.spawn(Spark(), *self.input.player(2).mouse)
        if self.game.ticks >= 20:
            self.game.pop_state("over")


class Title(State):
    matches, pause_on_focus_loss = 0, False  # Only one of two real windows can have the focus.

    def resume(self, result):
        self.matches += result == "over"
