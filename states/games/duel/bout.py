"""The rules: rounds go on until one player has won three."""

from engine import Canvas, Script, State, Vec2

from ... import theme
from ..shell import FADE, SOUNDS, PauseMenu
from . import style
from .scenery import Floe, Sea
from .victory import Victory
from .wrestler import RADIUS, Wrestler

ROUNDS_TO_WIN = 3
CENTER = Vec2(240, 142)
CRACK_SECONDS = 0.25  # This is the time between two cracks at the floe's edge.
HARD_HIT, SMASH = 170, 400  # Each is a speed at which the two animals meet, in pixels per second.


class Bout(State):
    actions = style.ACTIONS

    def enter(self) -> None:
        self.score = {1: 0, 2: 0}
        self.sparks, self.water = style.spray(self, theme.GOLD, 170), style.spray(self, "#8fd0ea", 130, gravity=220)
        self.banner, self.banner_color, self.banner_drop = "", theme.PAPER, 0.0
        self.world.y_sort = True
        self.sea = self.world.spawn(Sea())
        self.script(self.play())

    def play(self) -> Script:
        while max(self.score.values()) < ROUNDS_TO_WIN:
            self.set_the_stage()
            yield from self.count_down()
            cracking = self.every(CRACK_SECONDS, self.floe.crack_the_edge)
            yield lambda: any(wrestler.swimming for wrestler in self.wrestlers)
            cracking.cancel()
            yield from self.end_round()
        self.game.change_state(Victory(self.score, rematch=Bout), transition=FADE)

    def set_the_stage(self) -> None:
        for thing in self.world:
            if thing is not self.sea:
                thing.destroy()
        self.floe = self.world.spawn(Floe(rings=5), *CENTER)
        across = Vec2(1, 0).rotated(self.game.rng.uniform(-25, 25))  # So every round opens a little differently.
        left = self.world.spawn(Wrestler(1, across), *(CENTER - across * 75))
        right = self.world.spawn(Wrestler(2, across * -1), *(CENTER + across * 75))
        left.rival, right.rival = right, left
        self.wrestlers = left, right

    def count_down(self) -> Script:
        last_chance = ROUNDS_TO_WIN - 1 in self.score.values()
        self.announce("Match point" if last_chance else f"Round {sum(self.score.values()) + 1}")
        yield 0.8
        for number in "321":
            self.announce(number)
            self.audio.play(SOUNDS / "count.wav")
            yield 0.45
        self.announce("Go!", theme.GOLD)
        self.audio.play(SOUNDS / "gong.wav", priority=1)
        for wrestler in self.wrestlers:
            wrestler.in_control = True
        yield 0.5
        self.banner = ""

    def end_round(self) -> Script:
        winner = next((wrestler for wrestler in self.wrestlers if not wrestler.swimming), None)
        if winner:
            winner.stop()
            winner.cheering, winner.velocity = True, Vec2(0, 0)
            for plate in self.floe.plates_under(winner.position):
                plate.cracked = False
        self.time_scale = 0.4
        yield 0.3
        self.time_scale = 1
        if winner:
            self.score[winner.player] += 1
            self.announce(f"{style.NAMES[winner.player]} scores!", style.COLORS[winner.player])
            self.audio.play(SOUNDS / "flag.wav", priority=1)
        else:
            self.announce("Both are wet!")
        yield 1.5

    def announce(self, text: str, color: str = theme.PAPER) -> None:
        self.banner, self.banner_color, self.banner_drop = text, color, -14
        self.tween(self, 0.3, ease="out_back", banner_drop=0)

    def update(self, dt: float) -> None:
        if all(wrestler.in_control for wrestler in self.wrestlers):
            self.collide(*self.wrestlers)
            for wrestler in self.wrestlers:
                if not self.floe.plates_under(wrestler.position):
                    self.splash(wrestler)
        self.sparks.update(dt)
        self.water.update(dt)
        if self.input.pressed("menu"):
            self.game.push_state(PauseMenu(style.LOOK, rebind={}))

    def resume(self, result: object) -> None:
        if result == "quit":
            self.game.pop_state(transition=FADE)

    def collide(self, first: Wrestler, second: Wrestler) -> None:
        """Bounce the animals off each other, like two balls of the same weight."""
        between = second.position - first.position
        overlap, normal = 2 * RADIUS - between.length, between.normalized()
        if overlap <= 0:
            return
        first.position -= normal * overlap / 2
        second.position += normal * overlap / 2
        speed = (first.velocity - second.velocity).dot(normal)
        if speed <= 0:
            return
        for wrestler, away in ((first, normal * -1), (second, normal)):
            # An animal that is run over is dazed. One that dashes is not, so a dash is also the best defence.
            dazed = speed > HARD_HIT and not wrestler.dash_left
            wrestler.bounce(away * (0.6 * speed + 25), speed / 1000 if dazed else 0)
        self.show_hit(first.position + between / 2, speed)

    def show_hit(self, place: Vec2, speed: float) -> None:
        self.audio.play(SOUNDS / "bump.wav", volume=min(0.3 + speed / 400, 1), pitch=1.4 - speed / 1200, at=place)
        self.sparks.burst(int(speed / 10), place.x, place.y - 8)
        if speed > HARD_HIT:
            self.hit_stop(speed / 4000)
            self.camera.shake(speed / 90, 0.25)
            self.input.rumble(0.6, 0.15)
        if speed > SMASH:
            for plate in self.floe.plates_under(place):
                self.floe.crack(plate)

    def splash(self, wrestler: Wrestler) -> None:
        shore = min((plate.center for plate in self.floe.plates), key=wrestler.position.distance_to, default=CENTER)
        wrestler.fall((wrestler.position - shore).normalized())
        self.water.burst(90, wrestler.x, wrestler.y - 6)
        self.audio.play(SOUNDS / "splash.wav", priority=1, at=wrestler)
        self.camera.shake(4, 0.3)
        self.input.player(wrestler.player).rumble(1, 0.4)

    def fingerprint(self) -> object:
        return list(self.score.values()), len(self.floe.plates)

    def draw(self, canvas: Canvas) -> None:
        with canvas.through(self.camera):
            self.world.draw(canvas)
            canvas.batch(self.water)
            canvas.batch(self.sparks)
        no_fish, fish = self.assets.sheet(style.FILES / "fish.png", (14, 8))
        for player, x in ((1, 60), (2, 420)):
            style.caption(canvas, style.NAMES[player], x, 18, 24, style.COLORS[player])
            for n in range(ROUNDS_TO_WIN):
                image = fish if n < self.score[player] else no_fish
                canvas.image(image, x + 30 * (n - (ROUNDS_TO_WIN - 1) / 2), 46, scale=2, anchor="center")
        if self.banner:
            y, width = 66 + self.banner_drop, canvas.measure(self.banner, 24).x + 32
            canvas.rect(CENTER.x - width / 2, y - 18, width, 38, theme.INK, radius=10)
            canvas.text(self.banner, CENTER.x, y, 24, self.banner_color, "center")
