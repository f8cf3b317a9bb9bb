"""A game that puts all of the engine's sines, angles and exponentials into its fingerprint."""

from engine import GameObject, Particles, State, Vec2

EASES = [f"{way}_{curve}" for way in ("in", "out", "in_out") for curve in ("sine", "elastic", "bounce", "back")]


class Curves(State):
    def enter(self):
        self.seen = []
        self.movers = [self.world.spawn(GameObject()) for _ in EASES]
        for mover, ease in zip(self.movers, EASES, strict=True):
            self.tween(mover, 4.9, ease=ease, x=1000)
        self.sparks = Particles(self.assets.blank(1, 1), gravity=(3, 9), spin=(1, 50))

    def update(self, dt):
        rng = self.game.rng
        self.camera.angle += 7.3
        self.camera.follow(self.movers[0], smoothing=rng.random(), bounds=(-900, -900, 2000, 2000))
        self.sparks.stream(600, 0, 0)
        self.sparks.update(dt)
        turned = Vec2(3, 4).rotated(rng.uniform(-720, 720))
        self.seen += [turned, turned.angle, self.camera.to_world(5, 6), [mover.x for mover in self.movers]]

    def fingerprint(self):
        return [self.seen, self.sparks.position]
