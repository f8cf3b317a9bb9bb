"""The game itself: three waves, and the queen."""

from engine import Canvas, GameObject, Particles, Script, SpriteBatch, State, Vec2, circle_overlaps, overlaps

from ... import theme
from ..shell import FADE, SOUNDS, PauseMenu
from . import patterns, style
from .enemies import Moth, Queen
from .scores import Scores
from .ship import Ship

WAVES = [
    (patterns.aimed_fans, [(140, 110), (260, 80), (380, 80), (500, 110)]),
    (patterns.rings, [(110, 90), (215, 140), (320, 90), (425, 140), (530, 90)]),
    (patterns.spiral, [(160, 120), (320, 80), (480, 120)]),
]


class Battle(State):
    actions = style.ACTIONS

    def enter(self) -> None:
        self.score = self.most_bullets = 0
        self.shields, self.bombs = 5, 3
        self.bullets = SpriteBatch(self.assets.sheet(style.FILES / "bullets.png"), 16_000, anchor="center")
        self.shots = SpriteBatch(self.assets.image(style.FILES / "shot.png"), anchor="center")
        dot = self.assets.blank(3, 3, "white")
        self.sparks = Particles(
            dot, lifetime=(0.2, 0.9), speed=(30, 220), colors=[theme.PAPER, theme.TEAL, theme.TEAL + "00"]
        )
        self.world.spawn(style.Night())
        self.ship = self.world.spawn(Ship(self.shots), 318, 420)
        self.queen: Queen | None = None
        self.banner, self.banner_alpha = "", 0.0
        self._story = self.script(self.story())

    def story(self) -> Script:
        for number, (pattern, posts) in enumerate(WAVES, 1):
            yield from self.announce(f"Wave {number}")
            for x, y in posts:
                self.world.spawn(Moth(Vec2(x, y), pattern), x - 18, -40)
                yield 0.25
            yield lambda: not self.world.group("enemy")
        yield from self.announce("The Moth Queen")
        self.queen = self.world.spawn(Queen(), 265, -120)
        yield from self.queen.fight()
        self.queen.destroy()
        self.score += 2000 * self.shields + 1000 * self.bombs
        yield from self.finish("The night is clear", won=True)

    def announce(self, text: str) -> Script:
        self.banner, self.banner_alpha = text, 3
        yield self.tween(self, 1.5, banner_alpha=0)

    def finish(self, text: str, won: bool) -> Script:
        self.ship.safe_for, self.time_scale = 9, 0.5
        self.audio.play(SOUNDS / ("win.wav" if won else "bomb.wav"), priority=2)
        yield from self.announce(text)
        self.game.change_state(Scores(self.score), transition=FADE)

    def update(self, dt: float) -> None:
        for batch in (self.bullets, self.shots):
            batch.position += batch.velocity * dt
            batch.cull(style.FIELD)
        self.sparks.update(dt)
        self.most_bullets = max(self.most_bullets, len(self.bullets))
        self.land_shots()
        if not self.ship.safe_for and len(circle_overlaps([self.ship], self.bullets)):
            self.lose_shield()
        if self.input.pressed("bomb") and self.bombs and self.ship.alive:
            self.bombs -= 1
            self.clear_bullets()
            self.ship.safe_for = max(self.ship.safe_for, 1.5)
        if self.input.pressed("menu"):
            self.game.push_state(PauseMenu(style.LOOK, style.REBIND))

    def resume(self, result: object) -> None:
        if result == "quit":
            self.game.pop_state(transition=FADE)

    def land_shots(self) -> None:
        enemies = self.world.group("enemy")
        hits = overlaps(self.shots, enemies)
        for shot, enemy in hits.tolist():
            enemies[enemy].hit()
            self.score += 10
            self.sparks.burst(2, *self.shots.position[shot])
        self.shots.remove(hits[:, 0])

    def lose_shield(self) -> None:
        self.shields -= 1
        self.ship.safe_for = 2.5
        self.explode(self.ship, 120)
        self.hit_stop(0.12)
        self.bullets.remove(circle_overlaps([(*self.ship.position, 70)], self.bullets)[:, 1])
        if not self.shields:
            self.ship.destroy()
            self._story.cancel()
            self.script(self.finish("Lost in the swarm", won=False))

    def clear_bullets(self) -> None:
        for x, y in self.bullets.position[:: len(self.bullets) // 60 + 1].tolist():
            self.sparks.burst(8, x, y)
        self.bullets.remove(slice(None))
        self.audio.play(SOUNDS / "bomb.wav", priority=1)
        self.camera.shake(7, 0.6)

    def explode(self, where: GameObject, sparks: int) -> None:
        self.sparks.burst(sparks, *where.box.center)
        self.audio.play(SOUNDS / "burst.wav", pan=self.pan(where))
        self.camera.shake(3, 0.25)

    def pan(self, where: GameObject) -> float:
        return where.box.center.x / style.FIELD.width - 0.5

    def fingerprint(self) -> object:
        return self.score, self.shields, len(self.bullets)

    def draw(self, canvas: Canvas) -> None:
        canvas.clear(theme.INK)
        with canvas.through(self.camera):
            self.world.draw(canvas)
            for batch in (self.shots, self.sparks, self.bullets):
                canvas.batch(batch)
        self.draw_hud(canvas)

    def draw_hud(self, canvas: Canvas) -> None:
        canvas.rect(0, 0, 640, 32, theme.INK)
        canvas.text(f"{self.score:07}", 10, 0, 24, theme.PAPER)
        canvas.text(f"{len(self.bullets):,} bullets", 630, 7, 12, theme.DIM, "topright")
        for x, name, left, color in (
            (150, "Shields", self.shields, theme.TEAL),
            (310, "Bombs", self.bombs, theme.GOLD),
        ):
            canvas.text(name, x, 7, 12, theme.DIM)
            for index in range(left):
                canvas.circle(x + 58 + 16 * index, 16, 6, color)
        if self.queen and self.queen.alive:
            canvas.rect(0, 32, 640, 4, theme.LINE)
            canvas.rect(0, 32, 640 * min(max(self.queen.health / self.queen.full_health, 0), 1), 4, theme.VIOLET)
        if self.banner_alpha:
            canvas.text(
                self.banner,
                320,
                250,
                36,
                theme.GOLD,
                "center",
                outline=2,
                outline_color=theme.INK,
                alpha=self.banner_alpha,
            )
