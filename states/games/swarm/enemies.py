"""Moths, and their queen."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from engine import GameObject, Script, Sprite, Vec2

from ..shell import SOUNDS
from . import patterns
from .style import FILES

if TYPE_CHECKING:
    from .battle import Battle


class Enemy(GameObject):
    groups = ("enemy",)
    state: Battle
    health: float
    points: int

    def aim(self) -> float:
        return (self.state.ship.box.center - self.box.center).angle

    def fire(self, degrees: Any, speed: Any, color: int, sound: bool = False) -> None:
        radians = np.radians(degrees)
        velocity = np.column_stack([speed * np.cos(radians), speed * np.sin(radians)])
        self.state.bullets.add(position=self.box.center, velocity=velocity, frame=color)
        if sound:
            self.audio.play(SOUNDS / "ring.wav", pan=self.state.pan(self), priority=-1)

    def hit(self) -> None:
        self.health -= 1


class Moth(Enemy):
    size = (36, 26)
    health, points = 12, 500

    def __init__(self, post: Vec2, pattern: Callable[[Enemy], Script]) -> None:
        self.post, self.pattern = post, pattern

    def awake(self) -> None:
        self.sprite = Sprite(self.assets.sheet(FILES / "moth.png", cell=(48, 36)), every=4)
        self.script(self.visit())

    def visit(self) -> Script:
        yield self.tween(self, 1.2, ease="out_back", position=self.post - (18, 13))
        firing = self.script(self.pattern(self))
        yield 6.5
        firing.cancel()
        yield self.tween(self, 0.9, ease="in_back", y=-50)
        self.destroy()

    def update(self, dt: float) -> None:
        if self.health <= 0:
            self.state.explode(self, 50)
            self.state.score += self.points
            self.destroy()


class Queen(Enemy):
    size = (110, 84)
    points = 5000
    PHASES = ((patterns.petals, 170), (patterns.crossing_spirals, 170), (patterns.maze, 330))

    def awake(self) -> None:
        self.sprite = Sprite(self.assets.sheet(FILES / "queen.png", cell=(144, 108)), every=7)
        self.health = self.full_health = 1.0
        self.shielded = True

    def fight(self) -> Script:
        for phase, (pattern, health) in enumerate(self.PHASES):
            self.shielded, self.full_health = True, health
            yield self.tween(self, 1.6, ease="in_out_sine", position=(265, 60 + 40 * phase), health=health)
            self.shielded, firing = False, self.script(pattern(self))
            yield lambda: self.health <= 0
            firing.cancel()
            self.state.score += self.points
            self.state.explode(self, 300)
            self.state.clear_bullets()

    def hit(self) -> None:
        self.health -= not self.shielded
