"""The hero and the sword."""

from engine import Canvas, GameObject, Script, Vec2

from .actor import Actor

SPEED, KNOCKBACK = 84, 150
REACH = 10  # The hero can use things that are this many pixels away.


class Hero(Actor):
    size, groups = (12, 10), ("hero",)

    def awake(self) -> None:
        self.facing = "down"
        self.in_control, self.is_safe = True, False
        self.sword: Sword | None = None
        self.push = Vec2()
        self.wear("hero", "idle_down")

    def update(self, dt: float) -> None:
        steering = Vec2()
        if self.in_control and not (self.sword and self.sword.alive):
            steering = self.input.vector()
            self._turn(steering)
            self.poses.play(f"{'walk' if steering.length else 'idle'}_{self.facing}")
            if self.area.progress.count("sword") and self.input.consume("attack", within=0.15):
                self.poses.play(f"attack_{self.facing}", loop=False)
                self.sword = self.world.spawn(Sword(self.facing), -18, -22, parent=self)
        self.velocity = steering * SPEED + self.push
        self.move_and_slide(dt, top_down=True, slip=6)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if not self.area.outdoors:
            canvas.light(*self.box.center, 90, "#ffd9a0", shadows=self.world)

    def nearest_usable(self) -> Actor | None:
        x, y, width, height = self.box
        near = self.world.within((x - REACH, y - REACH, width + 2 * REACH, height + 2 * REACH), "usable")
        return min(near, key=lambda thing: self.way_to(thing).length, default=None)

    def hurt(self, attacker: Actor, damage: int) -> None:
        if self.is_safe or not self.in_control:
            return
        progress = self.area.progress
        progress.health = max(progress.health - damage, 0)
        self.sound("hurt")
        self.flash("#ff6b6b", 0.15)
        self.area.camera.shake(3, 0.2)
        self.area.hit_stop(0.06)
        self.push = attacker.way_to(self).normalized() * KNOCKBACK
        self.tween(self, 0.25, push=Vec2())
        self.script(self._blink() if progress.health else self._faint())

    def _turn(self, steering: Vec2) -> None:
        if abs(steering.x) > abs(steering.y):
            self.facing, self.flip_x = "side", steering.x < 0
        elif steering.y:
            self.facing, self.flip_x = "down" if steering.y > 0 else "up", False

    def _blink(self) -> Script:
        self.is_safe = True
        for alpha in (1, 0.3) * 5:
            self.alpha = alpha
            yield 0.1
        self.alpha, self.is_safe = 1, False

    def _faint(self) -> Script:
        self.in_control = False
        self.poses.play("idle_down")
        yield self.tween(self, 0.6, ease="out_bounce", angle=90, tint="#9a93c7")
        self.area.lose()


class Sword(Actor):
    """One swing. It is the hero's child, so it moves and flips with the hero."""

    size = (48, 48)

    def __init__(self, facing: str) -> None:
        self.facing = facing
        self.struck: list[GameObject] = []

    def awake(self) -> None:
        self.wear("slash", self.facing, loop=False)
        self.sound("swing")

    def update(self, dt: float) -> None:
        for enemy in self.world.group("enemy"):
            if enemy not in self.struck and self.overlaps_pixels(enemy):
                self.struck.append(enemy)
                enemy.hit()
        if self.poses.finished:
            self.destroy()
