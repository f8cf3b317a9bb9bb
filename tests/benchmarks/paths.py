"""Finding paths in a map of rooms. The times are CPU times."""

import random
import statistics
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from .measure import Outcome, isolated, table, times

HEADER = ["Work", "steadyloop ms", "Fastest peer", "Ratio"]
TILE = 16
BOX = (TILE, TILE)
QUESTIONS = 60


def run():
    ours, large = isolated("paths.with_steadyloop", 128), isolated("paths.with_steadyloop", 512)
    woods = isolated("paths.with_steadyloop", 128, "forest")
    peers = {name: isolated(f"paths.with_{name.lower()}", 128) for name in ("Arcade", "pathfinding")}
    rows = [["A path between two random places, 128 x 128 tiles", *Outcome(ours["path"], peers).cells()]]
    for key, work in (
        ("solid", "The same for a walker that is solid"),
        ("first", "The first path, which prepares the map"),
        ("tile", "A path after a tile has changed"),
        ("wanderer", "A path after a solid object has moved"),
        ("unreachable", "A goal in a closed room, after a tile has changed"),
        ("one", "One chaser of a moving goal, per tick"),
        ("many", "200 chasers of a moving goal, per tick"),
        ("solid crowd", "20 solid chasers of a moving goal, per tick"),
    ):
        rows.append([work, ours[key], "", ""])
    rows.append(["The cost of 200 chasers over that of one", "", "", times(ours["many"] / ours["one"])])
    rows.append(["A path between two random places, 512 x 512 tiles", large["path"], "", ""])
    rows.append(["The first such path", large["first"], "", ""])
    rows.append(["A path through 1,600 trees, 128 x 128 tiles", woods["path"], "", ""])
    rows.append(["The first such path", woods["first"], "", ""])
    yield table("Paths", HEADER, rows)


def rooms(side):
    """Rows of 1 for a wall and 0 for floor. The rooms are 8 to 20 tiles wide, with a door of one tile in each wall."""
    chance = random.Random(1)

    def walls():
        lines = [0]
        while lines[-1] < side - 29:
            lines.append(lines[-1] + chance.randint(9, 21))
        return [*lines, side - 1]

    xs, ys = walls(), walls()
    cells = [[int(x in xs or y in ys) for x in range(side)] for y in range(side)]
    for left, right in pairwise(xs):
        for top, bottom in pairwise(ys):
            if left:
                cells[chance.randrange(top + 1, bottom)][left] = 0
            if top:
                cells[top][chance.randrange(left + 1, right)] = 0
    return cells


def forest(side):
    chance = random.Random(1)
    return [[int(chance.random() < 0.1) for _ in range(side)] for _ in range(side)]


def floor_cells(cells, count, seed):
    floor = [(x, y) for y, row in enumerate(cells) for x, wall in enumerate(row) if not wall]
    return random.Random(seed).sample(floor, count)


def questions(cells):
    return list(zip(floor_cells(cells, QUESTIONS, 2), floor_cells(cells, QUESTIONS, 3), strict=True))


def middle(cell):
    return (cell[0] + 0.5) * TILE, (cell[1] + 0.5) * TILE


def mean_ms(work, cases, rounds=3):
    """The mean over all cases, in the fastest round."""
    means = []
    for _ in range(rounds):
        start = time.process_time()
        for case in cases:
            work(*case)
        means.append(1000 * (time.process_time() - start) / len(cases))
    return min(means)


def with_steadyloop(side, kind="rooms"):
    from engine import GameObject, State
    from engine.testing import Harness
    from tests.maps import tile_layer, write_map

    class Wanderer(GameObject):
        solid, size = True, (12, 12)

    cells, state, result = {"rooms": rooms, "forest": forest}[kind](side), State(), {}
    pairs = [(middle(start), middle(goal)) for start, goal in questions(cells)]
    with tempfile.TemporaryDirectory() as folder, Harness(state):
        world, file = state.world, write_map(Path(folder), tile_layer(cells))

        def path(start, goal):
            assert world.find_path(start, goal, size=BOX)

        firsts = []
        for pair in pairs[:9]:
            ground = world.load_map(file, solid="ground").layer("ground")
            firsts.append(mean_ms(path, [pair], rounds=1))
        result["first"], result["path"] = statistics.mean(firsts), mean_ms(path, pairs)
        if side > 128 or kind != "rooms":
            return result

        # The goal is somewhere else in every tick. One chaser's cost is the mean over the same 200 places.
        chasers, goals = ([middle(cell) for cell in floor_cells(cells, 200, seed)] for seed in (4, 7))
        result["one"] = mean_ms(path, list(zip(chasers, goals, strict=True)))
        result["many"] = mean_ms(lambda goal: [path(chaser, goal) for chaser in chasers], [[g] for g in goals[:40]])

        def change_tile(near):
            cell = world.map.cell_at(*near)
            ground[cell] = 1
            ground[cell] = 0

        result["tile"] = mean_ms(lambda start, goal: (change_tile(start), path(start, goal)), pairs)

        wanderer = world.spawn(Wanderer(), side * TILE / 2, side * TILE / 2)
        chance = random.Random(5)

        def after_moving(start, goal):
            wanderer.position = middle(chance.choice(spots))
            world.find_path(start, goal, size=BOX)

        spots = floor_cells(cells, 100, 6)
        result["wanderer"] = mean_ms(after_moving, pairs)

        def as_solid(start, goal):
            wanderer.position = start
            path(start, goal)

        result["solid"] = mean_ms(as_solid, pairs)
        wanderer.destroy()

        def chase(goal):
            for chaser in crowd:
                if way := world.find_path(chaser.box.center, goal, size=chaser.size):
                    chaser.position += (way[0] - chaser.box.center).normalized() / 2

        crowd = [world.spawn(Wanderer(), x - 6, y - 6) for x, y in chasers[:20]]
        result["solid crowd"] = mean_ms(chase, [[goal] for goal in goals[:10]])
        for chaser in crowd:
            chaser.destroy()

        def unreachable(start, _):
            change_tile(start)
            assert world.find_path(start, middle((1, 1)), size=BOX) is None

        for step in range(6):
            ground[step, 5] = ground[5, step] = 1
        result["unreachable"] = mean_ms(unreachable, [pair for pair in pairs if max(pair[0]) > 6 * TILE])
    return result


def with_pathfinding(side):
    """The grid is built once. The faster of the package's two kinds of A* counts, with or without diagonal steps."""
    from pathfinding.core.diagonal_movement import DiagonalMovement
    from pathfinding.core.grid import Grid
    from pathfinding.finder.a_star import AStarFinder
    from pathfinding.finder.bi_a_star import BiAStarFinder

    cells, results = rooms(side), []
    grid = Grid(matrix=cells, inverse=True)
    for kind in (AStarFinder, BiAStarFinder):
        for diagonal in (DiagonalMovement.never, DiagonalMovement.only_when_no_obstacle):
            finder = kind(diagonal_movement=diagonal)

            def path(start, goal, finder=finder):
                assert finder.find_path(grid.node(*start), grid.node(*goal), grid)[0]  # It cleans the grid itself.

            results.append(mean_ms(path, questions(cells), rounds=2))
    return min(results)


def with_arcade(side):
    """The barrier list is built once. The faster of the two ways counts, with or without diagonal steps."""
    import pyglet

    pyglet.options.shadow_window = False
    import arcade

    cells, walls = rooms(side), arcade.SpriteList(use_spatial_hash=True, lazy=True)
    for y, row in enumerate(cells):
        walls.extend([arcade.SpriteSolidColor(TILE, TILE, x * TILE, y * TILE) for x, wall in enumerate(row) if wall])
    walker = arcade.SpriteSolidColor(TILE - 2, TILE - 2)
    barriers = arcade.AStarBarrierList(walker, walls, TILE, 0, side * TILE, 0, side * TILE)
    pairs = [[(x * TILE, y * TILE) for x, y in pair] for pair in questions(cells)]
    # Arcade gives up on a long search and answers None. Those calls count too, which is in its favour.
    return min(
        mean_ms(arcade.astar_calculate_path, [(*pair, barriers, diagonal) for pair in pairs], rounds=2)
        for diagonal in (False, True)
    )
