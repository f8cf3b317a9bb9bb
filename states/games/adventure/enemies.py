"""The dokkaebi and their king."""

from engine import Canvas, Script, Vec2

from ... import theme
from .actor import Actor
from .things import Bell, Coin, Puff


class Enemy(Actor):
    groups: tuple[str, ...] = ("enemy",)
    health, speed, knockback = 1, 0, 0
    is_chasing = False
    push = Vec2()

    def update(self, dt: float) -> None:
        hero, walk = self.area.hero, Vec2()
        if self.is_chasing and not self.push.length:
            path = self.world.find_path(self.box.center, hero.box.center, size=self.size)
            if path and dt:
                way = path[0] - self.box.center
                walk = way.normalized() * min(self.speed, way.length / dt)  # It stops on the point, not past it.
            self.poses.play("walk" if path else "idle")
        self.velocity = walk + self.push
        if self.velocity.length:
            self.move_and_slide(dt, top_down=True)
        if self.box.overlaps(hero.box):
            hero.hurt(self, 1)
            self.recoil()

    def hit(self) -> None:
        self.health -= 1
        self.sound("hit")
        self.flash("white", 0.12)
        self.area.sparks.burst(10, *(self.box.center - (0, 6)))
        self.area.hit_stop(0.05)
        self.recoil()
        if self.health == 0:
            self.sound("burst")
            self.world.spawn(Puff(), *(self.box.center - (16, 22)))
            self.leave_loot()
            self.destroy()

    def recoil(self) -> None:
        self.push = self.area.hero.way_to(self).normalized() * self.knockback
        self.tween(self, 0.3, push=Vec2())

    def leave_loot(self) -> None:
        self.world.spawn(Coin(), *self.position)


class Goblin(Enemy):
    size = (12, 10)
    health, speed, knockback = 2, 44, 190

    def awake(self) -> None:
        self.wear("goblin", "idle")
        self.every(0.2, self.look_round)

    def look_round(self) -> None:
        """A goblin begins a chase when it sees the hero, or is near enough to hear. Then it follows round any wall."""
        hero = self.area.hero
        distance = self.way_to(hero).length
        if self.is_chasing and distance > 170:
            self.is_chasing = False
            self.poses.play("idle")
        elif not self.is_chasing and distance < (72 if self.world.raycast(self.box.center, hero.box.center) else 110):
            self.is_chasing, self.scale = True, (0.7, 1.4)
            self.tween(self, 0.3, ease="out_back", scale=(1, 1))


class Boss(Enemy):
    size, groups = (26, 14), ("enemy", "glowing")
    full_health, slam_radius = 16, 44
    health, speed, knockback = full_health, 38, 40
    is_awake = False
    warning = 0.0  # This grows to 1 while he holds his club up.

    def awake(self) -> None:
        self.wear("boss", "idle")
        if self.is_done:
            self.destroy()
        else:
            self.script(self.fight())

    def fight(self) -> Script:
        yield  # The hero is spawned after the map's objects.
        hero = self.area.hero
        yield lambda: hero.y < self.y + 64 and self.way_to(hero).length < 140
        self.area.camera.shake(3, 0.4)
        self.sound("bomb")
        yield 0.4
        yield from self.area.say("boss roars", "boss")
        self.is_awake = True
        while True:
            self.is_chasing = True
            yield lambda: self.way_to(hero).length < self.slam_radius
            self.is_chasing = False
            yield from self.slam()

    def slam(self) -> Script:
        is_angry = self.health <= self.full_health / 2
        self.speed, self.tint = (58, "#ffb0b0") if is_angry else (38, "white")
        self.poses.play("raise")
        yield self.tween(self, 0.6 if is_angry else 0.85, warning=1)
        self.warning = 0
        self.poses.play("slam", loop=False)
        self.sound("bomb")
        self.area.camera.shake(5, 0.3)
        for degrees in range(0, 360, 20):
            self.area.sparks.burst(3, *(self.box.center + Vec2(self.slam_radius, 0).rotated(degrees)))
        if self.way_to(self.area.hero).length < self.slam_radius:
            self.area.hero.hurt(self, 3)
        yield 0.4
        self.poses.play("idle")
        yield 0.7

    def leave_loot(self) -> None:
        self.area.camera.shake(6, 0.6)
        self.area.sparks.burst(120, *(self.box.center - (0, 16)))
        self.world.spawn(Bell(), self.x + 7, self.y + 2)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        canvas.light(*(self.box.center - (0, 16)), 64, "#ff9070")

    def glow(self, canvas: Canvas) -> None:
        if self.warning:
            canvas.circle(*self.box.center, self.slam_radius * self.warning, theme.CORAL, alpha=0.2)
            canvas.circle(*self.box.center, self.slam_radius, theme.CORAL, outline=1)
