"""The bullet patterns. Each is a script: it fires, yields the seconds to wait, and then continues from there."""

from __future__ import annotations

import math
from itertools import count
from typing import TYPE_CHECKING, Any

import numpy as np

from engine import Script

from .style import CORAL, GOLD, PINK, VIOLET

if TYPE_CHECKING:
    from .enemies import Enemy

LANES, LANE_DEGREES = 6, 19


def circle(bullets: int) -> Any:
    return np.arange(bullets) * (360 / bullets)


def aimed_fans(enemy: Enemy) -> Script:
    while True:
        yield 1.3
        aim = enemy.aim()
        for speed in (150, 135, 120):
            enemy.fire(aim + np.linspace(-24, 24, 5), speed, CORAL)


def rings(enemy: Enemy) -> Script:
    for turn in count():
        yield 1.2
        enemy.fire(circle(30) + 6 * turn, 85, GOLD, sound=True)


def spiral(enemy: Enemy) -> Script:
    for turn in count():
        yield 0.12
        enemy.fire(circle(3) + 13 * turn, 100, PINK)


def petals(enemy: Enemy) -> Script:
    """The speed depends on the angle, so each burst takes the shape of a flower, with gaps between its petals."""
    angles = circle(540)
    angles = angles[angles % 40 < 21]
    for turn in count():
        enemy.fire(
            angles + 17 * turn, 70 + 30 * np.sin(np.radians(angles % 40 * 180 / 21)), GOLD if turn % 2 else CORAL, True
        )
        yield 0.9


def crossing_spirals(enemy: Enemy) -> Script:
    for turn in count():
        if turn % 14 < 7:
            enemy.fire(circle(7) + 0.9 * turn, 95, VIOLET)
            enemy.fire(circle(7) - 0.9 * turn, 75, PINK)
        yield 0.05


def maze(enemy: Enemy) -> Script:
    """The largest pattern. Over ten thousand bullets form walls, with gaps that move slowly from side to side."""
    angles = circle(1320)
    angles = angles[(angles + LANE_DEGREES / 2) % (360 / LANES) > LANE_DEGREES]
    speeds = 45 + 1.6 * np.sin(np.arange(len(angles)) * 2.4)
    for turn in count():
        enemy.fire(angles + 90 + 13 * math.sin(turn / 3.5), speeds, (VIOLET, PINK, CORAL, GOLD)[turn % 4], sound=True)
        yield 0.45
