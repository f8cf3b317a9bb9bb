"""Scripted players. They look at the game, as a person would, and touch nothing but the keys."""

import numpy as np

from engine import Vec2
from states.games.adventure.area import Area
from states.games.adventure.bag import FOOD, Bag
from states.games.adventure.enemies import Boss
from states.games.platformer.level import Level
from states.games.swarm.battle import Battle


class Keys:
    def __init__(self, post):
        self._post, self.held = post, set()

    def hold(self, wanted):
        for key in sorted(self.held ^ wanted):
            self._post(key, key in wanted)
        self.held = wanted


def platformer_keys(state, held):
    """Run right; jump at walls, dangers and gaps; wait for rafts."""
    if not isinstance(state, Level):
        return set() if held else {"enter"}
    hero, world = state.hero, state.world
    front, feet = hero.box.right, hero.box.bottom

    def floor(ahead, above=20):
        return world.raycast((front + ahead, feet - above), (front + ahead, feet + 40))

    if not hero.on_floor:
        below = world.raycast((hero.x + 2, feet), (hero.x + 2, feet + 60))
        settling = hero.vy > 0 and below and not floor(24, 0)
        return (set() if settling else {"right"}) | (held & {"space"} if hero.vy < 0 else set())
    danger = world.within((front, feet - 14, 22, 14), "enemy") + world.within((front, feet - 14, 14, 14), "hazard")
    wall = world.raycast((front - 1, feet - 4), (front + 4, feet - 4))
    if danger or (wall and wall.normal.y == 0):
        too_high = world.raycast((front - 1, feet - 36), (front + 9, feet - 36))
        return set() if too_high or "space" in held else {"right", "space"}
    ahead = floor(5, 6)
    if ahead and ahead.object and ahead.point.y < feet - 0.01:
        return {"right", "space"} - (held & {"space"})
    if ahead and (ahead.object is None or ahead.point.y < feet + 0.01):
        return {"right"}
    landing = floor(44)
    return (
        {"right", "space"}
        if landing and landing.object is None and not floor(5, 100) and "space" not in held
        else set()
    )


MOVES = [(x, y) for x in (0, -1, 1) for y in (0, -1, 1)]


def swarm_keys(state, held):
    """Stay under an enemy, and take the move that keeps clearest of the bullets."""
    if not isinstance(state, Battle):
        return set() if held else {"enter"}
    here, enemies = np.array(state.ship.box.center), state.world.group("enemy")
    goal = (min((enemy.box.center.x for enemy in enemies), key=lambda x: abs(x - here[0]), default=320), 410)
    near = np.flatnonzero(np.abs(state.bullets.position.view(np.complex64)[:, 0] - complex(*here)) < 70)
    places, speeds, times = (
        state.bullets.position[near] @ (1, 1j),
        state.bullets.velocity[near] @ (1, 1j),
        np.linspace(0.02, 0.3, 8)[:, None],
    )

    def cost(move):
        path = complex(*here) + complex(*move) / (abs(complex(*move)) or 1) * 95 * times
        room = np.abs(places + speeds * times - path).min(initial=99)
        return 100 * max(11 - room, 0) + abs(path[2, 0] - complex(*goal)) / 10

    x, y = min(MOVES, key=cost)
    return {"z", "left_shift", *[["", "right", "left"][x], ["", "down", "up"][y]]} - {""}


def _tap(key, held):
    return set() if key in held else {key}


def _towards(way, slack=1):
    pairs = (("left", -way.x), ("right", way.x), ("up", -way.y), ("down", way.y))
    return {key for key, distance in pairs if distance > slack}


def walk_keys(area, goal):
    """The keys that take the adventure's hero round the walls to a point."""
    here = area.hero.box.center
    path = area.world.find_path(here, goal, size=area.hero.size) or [goal]
    return _towards(next((point for point in path if point.distance_to(here) > 2), goal) - here, 0.75)


def adventure_keys(state, held):
    """Follow the goals, fight whatever comes near, step away from the king's club, and eat when hurt."""
    if not isinstance(state, Area | Bag):
        is_reading_title = state is state.game.states[0] and state.game.ticks < 60
        return set() if is_reading_title else _tap("enter", held)
    progress = state.progress
    food = [item for item in FOOD if progress.count(item)] if progress.health <= 4 else []
    if isinstance(state, Bag):
        if not food:
            return _tap("i", held)
        (row, column), (to_row, to_column) = divmod(state.menu.focus, 4), divmod(progress.pockets.index(food[0]), 4)
        return set() if held else _towards(Vec2(to_column - column, to_row - row), 0) or {"enter"}
    if food:
        return _tap("i", held)

    hero = state.hero
    enemies = [enemy for enemy in state.world.group("enemy") if enemy.is_chasing or getattr(enemy, "is_awake", False)]
    if enemy := min(enemies, key=lambda enemy: hero.way_to(enemy).length, default=None):
        way = hero.way_to(enemy)
        if isinstance(enemy, Boss) and enemy.warning:
            return _towards(-way) if way.length < enemy.slam_radius + 4 else set()
        if way.length < (32 if isinstance(enemy, Boss) else 24):
            return _towards(Vec2(way.x, 0) if abs(way.x) > abs(way.y) else Vec2(0, way.y)) | _tap("x", held)
        return walk_keys(state, enemy.box.center)

    name = "child" if progress.goal == "smith" and "child" not in progress.done else progress.goal
    goal = next((thing for thing in state.world if getattr(thing, "name", "") == name), state.world.group("door")[0])
    if hero.nearest_usable() is goal:
        return _tap("enter", held)
    return walk_keys(state, goal.box.center + Vec2(0, 16 if "usable" in goal.groups else 0))


def play_until(harness, choose_keys, is_over, max_ticks=20_000):
    keys = Keys(lambda key, down: harness.press(key) if down else harness.release(key))
    harness.run_until(lambda: is_over() or keys.hold(choose_keys(harness.state, keys.held)), max_ticks)
    keys.hold(set())
