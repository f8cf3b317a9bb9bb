"""The hero, and the rules of running and jumping."""

from engine import GameObject, Particles, Sprite

from ..shell import SOUNDS
from .style import FILES

SPEED, GRIP, AIR_GRIP = 110, 1100, 800
GRAVITY, FASTEST_FALL = 900, 320
JUMP_SPEED, SHORT_HOP_SPEED, BOUNCE_SPEED = 305, 130, 230
COYOTE_TIME = 0.1  # A jump still works for this many seconds after the hero has run off an edge.
JUMP_BUFFER = 0.12  # A jump that is pressed this many seconds before landing still works.


class Hero(GameObject):
    size = (10, 14)
    groups = ("hero",)
    layer = 2

    def __init__(self, dust: Particles) -> None:
        self.dust = dust
        self.in_control = True
        self._airborne_for = 0.0
        self._rising_by_jump = False

    def awake(self) -> None:
        self.sprite = self.poses = Sprite(self.assets.sheet(FILES / "hero.json"))

    def update(self, dt: float) -> None:
        steering = self.input.axis("left", "right") if self.in_control else 0
        grip = (GRIP if self.on_floor else AIR_GRIP) * dt
        self.vx += min(max(steering * SPEED - self.vx, -grip), grip)
        self.vy = min(self.vy + GRAVITY * dt, FASTEST_FALL)
        self._jump(dt)

        falling_speed = self.vy
        self.move_and_slide(dt)
        if self.on_floor and falling_speed > 200:
            self._kick_up_dust("land.wav")
        if steering:
            self.flip_x = steering < 0
        self.poses.play(("run" if steering else "idle") if self.on_floor else "jump" if self.vy < 0 else "fall")

    def bounce(self) -> None:
        self.vy, self._rising_by_jump = -(JUMP_SPEED if self.input.held("jump") else BOUNCE_SPEED), False

    def _jump(self, dt: float) -> None:
        self._airborne_for = 0 if self.on_floor else self._airborne_for + dt
        if self.in_control and self._airborne_for <= COYOTE_TIME and self.input.consume("jump", within=JUMP_BUFFER):
            self.vy, self._airborne_for, self._rising_by_jump = -JUMP_SPEED, 2 * COYOTE_TIME, True
            self._kick_up_dust("jump.wav")
        elif self._rising_by_jump and not self.input.held("jump"):  # Releasing the key early makes a lower jump.
            self.vy, self._rising_by_jump = max(self.vy, -SHORT_HOP_SPEED), False

    def _kick_up_dust(self, sound: str) -> None:
        self.audio.play(SOUNDS / sound)
        self.dust.burst(6, self.box.center.x, self.box.bottom)
