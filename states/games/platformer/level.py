"""One level, from the start to its lantern."""

from engine import Canvas, GameObject, Script, State

from ... import theme
from ..shell import FADE, SOUNDS, PauseMenu, save, saved
from . import style
from .ending import Ending
from .hero import Hero
from .things import THINGS, Flag, Lantern


class Level(State):
    actions = style.ACTIONS

    def __init__(self, number: int) -> None:
        self.number = number
        self.sparks = self.falls = 0

    def enter(self) -> None:
        world = self.world
        self.level = world.load_map(style.FILES / f"level{self.number}.tmj", solid="ground", spawn=THINGS)
        self.all_sparks = len(world.group("spark"))
        self.glitter, self.dust = style.glitter(self), style.dust(self)
        self.checkpoint = self.level.point("start")
        self.hero = world.spawn(Hero(self.dust), *self.checkpoint)
        self.camera.follow(self.hero, smoothing=0.12, dead_zone=(16, 48), bounds=self.level.bounds)

        world.on_overlap("hero", "spark", enter=self.collect)
        world.on_overlap("hero", "enemy", enter=self.meet_enemy)
        world.on_overlap("hero", "hazard", enter=lambda hero, spikes: self.hurt())
        world.on_overlap("hero", "flag", enter=self.raise_flag)
        world.on_overlap("hero", "lantern", enter=lambda hero, lantern: self.script(self.finish(lantern)))
        self.banner = 3.0  # This is the banner's alpha. The banner starts to fade when this has fallen to 1.
        self.tween(self, 2.4, banner=0)

    def update(self, dt: float) -> None:
        hero, bounds = self.hero, self.level.bounds
        hero.x = min(max(hero.x, bounds.x), bounds.right - hero.size[0])
        if hero.y > bounds.bottom - 12:
            self.hurt()
        self.glitter.update(dt)
        self.dust.update(dt)
        if self.input.pressed("menu"):
            self.game.push_state(PauseMenu(style.LOOK, style.REBIND))

    def resume(self, result: object) -> None:
        if result == "quit":
            self.game.pop_state(transition=FADE)

    def collect(self, hero: Hero, spark: GameObject) -> None:
        self.sparks += 1
        self.celebrate(spark, "spark.wav", 8)
        spark.destroy()

    def meet_enemy(self, hero: Hero, enemy: GameObject) -> None:
        if hero.vy > 0 and hero.box.bottom < enemy.box.bottom:
            hero.bounce()
            enemy.destroy()
            self.celebrate(enemy, "stomp.wav", 16)
            self.hit_stop(0.06)
        else:
            self.hurt()

    def raise_flag(self, hero: Hero, flag: Flag) -> None:
        if not flag.reached:
            flag.reach()
            self.checkpoint = flag.position - (0, -10)
            self.celebrate(flag, "flag.wav", 12)

    def hurt(self) -> None:
        if self.hero.alive and self.hero.in_control:
            self.falls += 1
            self.celebrate(self.hero, "hurt.wav", 40)
            self.camera.shake(4, 0.3)
            self.hero.destroy()
            self.after(0.7, self.respawn)

    def respawn(self) -> None:
        self.hero = self.world.spawn(Hero(self.dust), *self.checkpoint)
        self.camera.follow(self.hero, smoothing=0.12, dead_zone=(16, 48))

    def finish(self, lantern: Lantern) -> Script:
        if lantern.reached:
            return
        lantern.reach()
        self.hero.in_control = False
        progress = saved(self, style.SLOT, {"level": 1, "sparks": {}})
        best = max(self.sparks, progress["sparks"].get(str(self.number), [0])[0])
        progress["sparks"][str(self.number)] = [best, self.all_sparks]
        progress["level"] = self.number % style.LEVELS + 1
        save(self, style.SLOT, progress)
        self.audio.play(SOUNDS / "win.wav", priority=1)
        for _ in range(6):
            self.glitter.burst(24, lantern.box.center.x, lantern.y + 8)
            yield 0.25
        following = Level(self.number + 1) if self.number < style.LEVELS else Ending(progress["sparks"])
        self.game.change_state(following, transition=FADE)

    def celebrate(self, where: GameObject, sound: str, count: int) -> None:
        self.audio.play(SOUNDS / sound, pan=min(max(self.camera.to_screen(*where.position).x / 320 - 0.5, -1), 1))
        self.glitter.burst(count, *where.box.center)

    def fingerprint(self) -> object:
        return self.sparks, self.falls

    def draw(self, canvas: Canvas) -> None:
        with canvas.through(self.camera):
            self.world.draw(canvas)
            canvas.batch(self.dust)
            canvas.batch(self.glitter)
        canvas.image(self.assets.sheet(style.FILES / "spark.png")[0], 6, 6)
        style.caption(canvas, f"{self.sparks} / {self.all_sparks}", 20, 2, "topleft")
        if self.banner:
            style.caption(canvas, self.level.properties["title"], 160, 26, size=24, color=theme.GOLD, alpha=self.banner)
            if self.number == 1:
                keys = "{} {} run    {} jump".format(*map(self.input.label, ("left", "right", "jump")))
                style.caption(canvas, keys, 160, 62, alpha=self.banner)
