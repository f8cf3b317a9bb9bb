"""A player's animal: how it skates, charges, dashes and swims."""

from engine import Canvas, GameObject, Input, Vec2, Voice

from ... import theme
from ..shell import SOUNDS
from . import style

RADIUS = 14
ACCELERATION = 330  # This is in pixels per second, each second.
GLIDE, BRAKE = 2.4, 5.0  # Each is how fast an animal loses its speed.
CHARGE_SECONDS = 0.6
WEAKEST_DASH, STRONGEST_DASH = 150, 330  # These are in pixels per second.
DASH_SECONDS, REST_SECONDS = 0.3, 0.35
AIM_HELP = 0.85  # A dash aims itself at a rival who is within about 30 degrees. This is the cosine of that angle.


class Wrestler(GameObject):
    """Its `x` and `y` are the middle of the circle on which it stands."""

    rival: "Wrestler"

    def __init__(self, player: int, facing: Vec2) -> None:
        self.player, self.facing = player, facing
        self.in_control = self.swimming = self.cheering = False
        self.charge = 0.0  # It grows from 0 to 1 while the dash key is held.
        self.dash_left = self.rest_left = self.daze_left = 0.0  # Each counts seconds down.
        self.squash = self.seconds = 0.0
        self.depth = 8.0
        self.whine: Voice | None = None

    def awake(self) -> None:
        self.trail = style.spray(self.state, style.COLORS[self.player], 25)

    @property
    def aim(self) -> Vec2:
        """The direction in which a dash would go."""
        to_rival = (self.rival.position - self.position).normalized()
        return to_rival if to_rival.dot(self.facing) > AIM_HELP else self.facing

    def update(self, dt: float) -> None:
        self.seconds += dt
        self.dash_left, self.rest_left = max(self.dash_left - dt, 0), max(self.rest_left - dt, 0)
        self.daze_left = max(self.daze_left - dt, 0)
        if self.in_control and not self.daze_left:
            self.obey(self.input.player(self.player), dt)
        if self.dash_left:
            self.trail.stream(120, self.x, self.y)
        else:
            # An animal also brakes after its dash, so a dash that misses does not always end in the sea.
            braking = self.charge or (self.rest_left and not self.daze_left) or not self.in_control
            self.velocity *= 1 - (BRAKE if braking else GLIDE) * dt
        self.position += self.velocity * dt
        self.trail.update(dt)

    def obey(self, keys: Input, dt: float) -> None:
        steering = keys.vector()
        if steering.length and not self.dash_left:
            # Turning takes a few ticks. So a diagonal aim survives when two keys are not released together.
            turn = (steering.angle - self.facing.angle + 180) % 360 - 180
            self.facing = self.facing.rotated(turn * 14 * dt)
            self.velocity += steering * ACCELERATION * (0.4 if self.charge else 1) * dt
        if keys.held("dash") and not self.rest_left:
            if not self.charge:
                self.whine = self.audio.play(SOUNDS / "charge.wav", at=self)
            self.charge = min(self.charge + dt / CHARGE_SECONDS, 1)
        elif self.charge:
            self.dash()

    def dash(self) -> None:
        self.facing = self.aim
        self.velocity = self.facing * (WEAKEST_DASH + (STRONGEST_DASH - WEAKEST_DASH) * self.charge)
        self.dash_left, self.rest_left = DASH_SECONDS, DASH_SECONDS + REST_SECONDS
        self.audio.play(SOUNDS / "dash.wav", pitch=1.3 - self.charge / 2, at=self)
        self.drop_charge()
        self.wobble(-0.25)

    def drop_charge(self) -> None:
        self.charge = 0
        if self.whine:
            self.whine.stop()

    def bounce(self, push: Vec2, daze_seconds: float) -> None:
        self.velocity += push
        self.dash_left = 0
        if daze_seconds:
            self.daze_left = daze_seconds
            self.drop_charge()
        self.wobble(min(push.length / 800, 0.35))

    def wobble(self, squash: float) -> None:
        self.squash = squash
        self.tween(self, 0.6, ease="out_elastic", squash=0)

    def stop(self) -> None:
        self.in_control, self.dash_left = False, 0
        self.drop_charge()

    def fall(self, away_from_ice: Vec2) -> None:
        self.stop()
        self.swimming, self.depth = True, 44
        self.velocity = away_from_ice * 70
        self.tween(self, 1.2, ease="out_back", depth=18)

    def draw(self, canvas: Canvas) -> None:
        canvas.batch(self.trail)
        if self.swimming:
            image = style.pose(self.state, self.player, "hurt", 90)
            style.draw_swimmer(canvas, image, self.position, round(self.depth) + int(self.seconds * 3) % 2)
            return
        canvas.image(self.assets.image(style.FILES / "shadow.png"), self.x, self.y + 2, anchor="center")
        if self.charge:
            self.draw_arrow(canvas)
        mood = "hurt" if self.daze_left else "fierce" if self.charge or self.dash_left else "calm"
        image = style.pose(self.state, self.player, *(("happy", 90) if self.cheering else (mood, self.facing.angle)))
        hop = abs(Vec2(9, 0).rotated(self.seconds * 500).y) if self.cheering else 0
        squash = self.squash + 0.15 * self.charge
        canvas.image(image, self.x, self.y + 4 - hop, scale=(1 + squash, 1 - squash), anchor=(0.5, 0.82))

    def draw_arrow(self, canvas: Canvas) -> None:
        """Show the direction and the strength of the dash. The arrow blinks when the charge is full."""
        color = theme.GOLD if self.charge == 1 and int(self.seconds * 12) % 2 else style.COLORS[self.player]
        length, angle = 22 + 26 * self.charge, self.aim.angle
        shape = [(10, -2), (length, -3), (length, -8), (length + 10, 0), (length, 8), (length, 3), (10, 2)]
        points = [self.position + Vec2(*point).rotated(angle) for point in shape]
        canvas.polygon(points, color)
        canvas.polygon(points, theme.INK, outline=1)
