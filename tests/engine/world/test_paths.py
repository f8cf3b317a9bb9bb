import math
import random
import zlib
from itertools import pairwise

import numpy as np
import pytest

from engine import EngineError, GameObject, State, Vec2
from engine.world.navigation import mesh, navigator
from tests.maps import LEGEND, object_layer, tile_layer, write_map

DT = 1 / 60
BOX = (16, 16)
TWO_ROOMS = """
#########
#...#...#
#.......#
#...#...#
#########
"""


class Thing(GameObject):
    def __init__(self, size=BOX, solid=True):
        self.size, self.solid = size, solid


@pytest.fixture
def small_chunks(monkeypatch):
    """A small map then has many chunks, and starts that count as far from the goal."""
    monkeypatch.setattr(navigator, "_CHUNK_TILES", 5)
    monkeypatch.setattr(mesh, "_FEW_CELLS", 100)


@pytest.fixture
def world(play):
    state = State()
    play(state)
    return state.world


@pytest.fixture
def load(world, tmp_path):
    def load(*layers, **fields):
        file = write_map(tmp_path, *layers, **fields)
        return world.load_map(file, solid=[layer["name"] for layer in layers]).layers[0]

    return load


def step_towards(walker, point, speed=600):
    way = point - walker.box.center
    walker.velocity = way.normalized() * min(speed, way.length / DT)
    walker.move_and_slide(DT, top_down=True)


def length(start, path):
    return sum(math.dist(*leg) for leg in pairwise([start, *path]))


def walker_at(world, start, size):
    return world.spawn(Thing(size, solid=False), start[0] - size[0] / 2, start[1] - size[1] / 2)


def assert_can_be_followed(world, start, path, size):
    """Each point must be reached in the time that a straight line takes."""
    walker = walker_at(world, start, size)
    for point in path:
        for _ in range(math.ceil(point.distance_to(walker.box.center) / 10)):
            step_towards(walker, point)
        assert point.distance_to(walker.box.center) < 1e-4, (start, path, size)
    walker.destroy()


def scatter(world, load, chance):
    """A world of 35 x 22 tiles with walls, slopes, shapes and objects."""
    density = chance.choice([0.02, 0.1, 0.25])
    letters = chance.choice(["#", "###/\\!"])
    rows = [[LEGEND[chance.choice(letters)] * (chance.random() < density) for _ in range(35)] for _ in range(22)]
    shapes = [
        {
            "id": number + 1,
            "x": chance.uniform(0, 560),
            "y": chance.uniform(0, 350),
            chance.choice(["polygon", "polyline"]): [
                {"x": chance.uniform(-70, 70), "y": chance.uniform(-70, 70)} for _ in range(3)
            ],
        }
        for number in range(chance.choice([0, 4]))
    ]
    ground = load(tile_layer(rows), object_layer(*shapes))
    for obj in world:
        obj.destroy()
    for _ in range(chance.choice([0, 8])):
        world.spawn(Thing((chance.randint(4, 60), chance.randint(4, 60))), chance.randrange(560), chance.randrange(350))
    return ground


def fits(world, point, size):
    x, y = point[0] - size[0] / 2, point[1] - size[1] / 2
    return 0 <= x <= 560 - size[0] and 0 <= y <= 352 - size[1] and not world.solid_at((x, y, *size))


def free_point(world, chance, size):
    while True:
        point = chance.choice(
            [(chance.uniform(0, 560), chance.uniform(0, 352)), (8 * chance.randrange(70), 8 * chance.randrange(44))]
        )
        if fits(world, point, size):
            return point


def random_size(chance):
    return chance.choice([BOX, BOX, (10, 14), (32, 16), (chance.uniform(2, 24), chance.uniform(2, 24))])


@pytest.mark.parametrize("seed", range(20))
def test_a_walker_that_follows_the_points_arrives(world, load, seed, small_chunks):
    chance, found = random.Random(seed), 0
    scatter(world, load, chance)
    while found < 8:
        size = random_size(chance)
        start, goal = free_point(world, chance, size), free_point(world, chance, size)
        if path := world.find_path(start, goal, size=size):
            found += 1
            assert path[-1] == goal
            assert_can_be_followed(world, start, path, size)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("solid", [False, True])
def test_a_walker_that_asks_again_in_every_tick_arrives(world, load, seed, solid, small_chunks):
    chance, path = random.Random(100 + seed), None
    scatter(world, load, chance)
    while not path:
        size = random_size(chance)
        start, goal = free_point(world, chance, size), free_point(world, chance, size)
        path = world.find_path(start, goal, size=size)
    walker = walker_at(world, start, size)
    walker.solid = solid
    for _ in range(int(length(start, path) / 3) + 2 * len(path) + 5):
        step_towards(walker, world.find_path(walker.box.center, goal, size=size)[0], speed=200)
    assert walker.box.center.distance_to(goal) < 1e-4


def lattice_distances(world, start, size):
    """Walk in steps of 8 pixels. Where all edges are on that lattice, this finds every place that can be reached."""
    distances, waiting = {start: 0}, [start]
    for x, y in waiting:
        for point in ((x + 8, y), (x - 8, y), (x, y + 8), (x, y - 8)):
            if point not in distances and fits(world, point, size):
                distances[point] = distances[x, y] + 8
                waiting.append(point)
    return distances


@pytest.mark.parametrize("seed", range(6))
def test_none_agrees_with_a_brute_force_search(world, load, seed, small_chunks):
    chance, size = random.Random(seed), [BOX, (32, 16)][seed % 2]
    load(tile_layer([[int(chance.random() < (0.4, 0.17)[seed % 2]) for _ in range(35)] for _ in range(22)]))
    for _ in range(10):
        world.spawn(Thing((8, 40)), 8 * chance.randrange(70), 8 * chance.randrange(44))
    points = [(x, y) for x in range(0, 560, 8) for y in range(0, 352, 8) if fits(world, (x, y), size)]
    answers = set()
    for start in chance.sample(points, 4):
        distances = lattice_distances(world, start, size)
        for goal in chance.sample(points, 20):
            path = world.find_path(start, goal, size=size)
            assert (path is not None) == (goal in distances)
            assert path is None or length(start, path) <= distances[goal] + 1e-3
            answers.add(path is None)
    assert answers == {True, False}


@pytest.mark.parametrize("seed", range(4))
def test_a_place_that_small_steps_reach_among_slopes_has_a_path(world, load, seed):
    chance, size = random.Random(seed), (12, 12)
    rows = [[LEGEND[chance.choice("#/\\!")] * (chance.random() < 0.35) for _ in range(35)] for _ in range(22)]
    load(tile_layer(rows))
    start = free_point(world, chance, size)
    reached, waiting = {(0, 0)}, [(0, 0)]
    for x, y in waiting:
        for near in ((x + 6, y), (x - 6, y), (x, y + 6), (x, y - 6)):
            middle = (start[0] + (x + near[0]) / 2, start[1] + (y + near[1]) / 2)
            if near not in reached and fits(world, middle, (12 + abs(near[0] - x), 12 + abs(near[1] - y))):
                reached.add(near)
                waiting.append(near)
    assert all(world.find_path(start, Vec2(*start) + near, size=size) for near in waiting[:: len(waiting) // 20 + 1])


@pytest.mark.parametrize("seed", range(6))
def test_no_answer_depends_on_earlier_questions(world, load, seed, small_chunks):
    chance = random.Random(seed)
    ground = scatter(world, load, chance)
    npc, solids = world.spawn(Thing()), world.__engine__.solids
    goal = free_point(world, chance, BOX)
    for _ in range(4):
        ground[chance.randrange(35), chance.randrange(22)] = chance.choice([0, 1, 2])
        npc.position = chance.uniform(0, 560), chance.uniform(0, 352)
        starts = [(chance.uniform(0, 560), chance.uniform(0, 352)) for _ in range(12)] + [npc.box.center]
        answers, used = [world.find_path(start, goal, size=BOX) for start in starts], solids.navigator
        for start, answer in list(zip(starts, answers, strict=True))[-4:]:
            solids.navigator = None
            assert world.find_path(start, goal, size=BOX) == answer
        solids.navigator = used


def test_paths_have_the_same_bits_on_every_system(world, load):
    """Stored replays depend on these bits too, so a change to the search must keep them."""
    chance, paths = random.Random(3), []
    for _ in range(4):
        scatter(world, load, chance)
        for _ in range(10):
            size = random_size(chance)
            paths.append(world.find_path(free_point(world, chance, size), free_point(world, chance, size), size=size))
    assert sum(len(path or ()) for path in paths) > 100
    assert zlib.crc32(repr(paths).encode()) == 3441596183


def test_a_box_finds_a_door_of_exactly_its_size(world, load):
    load(tile_layer(TWO_ROOMS))
    assert world.find_path((24, 24), (120, 56), size=BOX) == [(56, 40), (88, 40), (120, 56)]
    assert world.find_path((24, 25), (120, 55), size=(16, 16.01)) is None


def test_a_path_across_open_ground_is_one_straight_line(world, load, small_chunks):
    load(tile_layer([[0] * 100] * 100))
    chance = random.Random(1)
    for _ in range(30):
        start, goal = ((chance.uniform(8, 1592), chance.uniform(8, 1592)) for _ in range(2))
        assert world.find_path(start, goal, size=BOX) == [goal]


def test_a_path_follows_doors_tiles_offsets_and_maps_at_once(world, load):
    def is_open():
        return world.find_path((24, 24), (120, 56), size=BOX) is not None

    ground = load(tile_layer(TWO_ROOMS))
    door = world.spawn(Thing(), 64, 32)
    assert not is_open()
    door.solid = False
    assert is_open()
    door.solid = True
    assert not is_open()
    door.y -= 16
    assert is_open()
    ground[4, 2] = 1
    assert not is_open()
    ground[4, 3] = 0
    for _ in range(2000):
        ground[0, 0] = 1
    assert is_open()
    door.destroy()
    ground.offset = (0, 500)
    assert world.find_path((24, 24), (120, 56), size=BOX) == [(120, 56)]
    load(tile_layer(TWO_ROOMS.replace("#.......#", "#...#...#")))
    assert not is_open()


def test_the_walker_and_its_target_can_be_solid_in_a_world_with_no_map(world):
    chaser, hero = world.spawn(Thing(), 0, 0), world.spawn(Thing(), 200, 0)
    assert world.find_path(chaser.box.center, hero.box.center, size=BOX) == [(208, 8)]
    world.spawn(Thing((10, 100)), 100, -20)
    assert world.find_path(chaser.box.center, hero.box.center, size=BOX) == [(92, -28), (118, -28), (208, 8)]
    assert world.find_path((8, 8), (9e6, 8), size=BOX) == [(92, -28), (118, -28), (9e6, 8)]


def test_a_large_box_gets_as_near_as_it_can_to_a_goal_by_a_wall(world, load):
    load(tile_layer(TWO_ROOMS))
    assert world.find_path((48, 48), (20, 20), size=(32, 32)) == [(32, 32), (20, 20)]
    assert world.find_path((48, 48), (84, 20), size=(32, 32)) is None
    assert world.find_path((40, 40), (72, 24), size=BOX) is None


def test_a_start_that_overlaps_a_wall_first_steps_out(world, load):
    load(tile_layer(TWO_ROOMS))
    assert world.find_path((20, 24), (40, 56), size=BOX) == [(24, 24), (40, 56)]
    assert world.find_path((24 - 9e-7, 24), (40, 56), size=BOX) == [(40, 56)]
    assert world.find_path((8, 8), (40, 56), size=BOX) is None


def test_a_path_stays_in_the_map_unless_it_starts_or_ends_outside(world, load):
    load(tile_layer("..#.. ..#.. ..#.."))
    assert world.find_path((8, 16), (72, 16), size=BOX) is None
    assert world.find_path((-8, 16), (72, 16), size=BOX) == [(24, -8), (56, -8), (72, 16)]


@pytest.mark.parametrize("orientation", ["isometric", "staggered", "hexagonal"])
def test_paths_go_round_the_tiles_of_other_grids(world, load, orientation):
    chance, size, turns = random.Random(2), (6, 6), 0
    rows = [[int(chance.random() < 0.15) for _ in range(20)] for _ in range(20)]
    load(tile_layer(rows), orientation=orientation, staggeraxis="y", staggerindex="odd", hexsidelength=8)
    free = [world.map.cell_box(x, y).center for y in range(20) for x in range(20) if not rows[y][x]]
    for _ in range(10):
        start, goal = chance.sample(free, 2)
        if path := world.find_path(start, goal, size=size):
            assert_can_be_followed(world, start, path, size)
            turns += len(path) - 1
    assert turns > 10


def test_only_a_little_of_a_large_map_is_looked_at(world, load, monkeypatch):
    built, chunk = [], mesh.Chunk
    monkeypatch.setattr(mesh, "Chunk", lambda place, *rest: built.append(place) or chunk(place, *rest))
    cells = np.zeros((512, 512), int)
    cells[5, :6] = cells[:6, 5] = 1
    ground = load(tile_layer(cells.tolist()))
    assert world.find_path((24, 24), (8000, 8000), size=BOX) is None
    assert world.find_path((8000, 8000), (24, 24), size=BOX) is None
    assert world.find_path((4000, 4000), (4200, 4100), size=BOX) == [(4200, 4100)]
    assert len(built) < 50
    built.clear()
    ground[264, 264] = 1
    assert world.find_path((4000, 4000), (4200, 4100), size=BOX) == [(4200, 4100)]
    assert built == [(8, 8)]


@pytest.mark.parametrize(("solid", "most"), [(False, 0.4), (True, 0.2)])
def test_a_long_path_in_a_forest_looks_at_few_cells(world, load, monkeypatch, solid, most):
    chance, size, start, goal = random.Random(1), (12, 12), (200, 1000), (1800, 1096)
    ground = load(tile_layer([[int(chance.random() < 0.1) for _ in range(128)] for _ in range(128)]))
    ground[12, 62] = ground[112, 68] = 0
    walker_at(world, start, size).solid = solid
    seen, exits = {}, mesh.Mesh.exits
    monkeypatch.setattr(mesh.Mesh, "exits", lambda self, cell: exits(seen.setdefault(cell, self), cell))
    assert length(start, world.find_path(start, goal, size=size)) < 1.05 * math.dist(start, goal)
    chunks = next(iter(seen.values())).chunks_in((0, 0, 2047, 2047))
    assert len(seen) < most * sum(len(chunk.cells) for chunk in chunks)


@pytest.mark.parametrize(
    "is_in_the_way",
    [
        lambda world: world.solid_at((100, 100, 4, 4)),
        lambda world: world.raycast((50, 108), (150, 108)) is not None,
        lambda world: len(world.find_path((50, 108), (150, 108), size=BOX)) > 1,
    ],
)
def test_a_solid_child_is_found_as_soon_as_its_parent_has_moved(world, is_in_the_way):
    parent = world.spawn(GameObject(), 0, 0)  # The engine does not notice assignments to a plain GameObject.
    world.spawn(Thing(), 0, 0, parent=parent)
    assert not is_in_the_way(world)
    parent.position = 100, 100
    assert is_in_the_way(world)


def test_solid_at_knows_shapes_edges_and_points(world, load):
    load(tile_layer("##/-"))
    crate = world.spawn(Thing(), 100, 0)
    solid = [(16, 8, 0, 0), (0, 0, 0, 0), (44, 12, 2, 2), (50, 0, 4, 4), (90, 0, 11, 4), (-1e9, -1e9, 2e9, 2e9)]
    free = [(0, 16, 16, 16), (-4, 0, 4, 4), (33, 1, 4, 4), (90, 0, 10, 4), (116, 0, 0, 0)]
    assert [area for area in solid + free if world.solid_at(area)] == solid
    crate.destroy()
    assert not world.solid_at(crate.box)


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda world: world.find_path(Thing(), (0, 0), size=BOX), "start"),
        (lambda world: world.find_path((0, 0), (math.nan, 0), size=BOX), "goal"),
        (lambda world: world.find_path((0, 0), (1e20, 0), size=BOX), "goal"),
        (lambda world: world.find_path((0, 0), (0, 0), size=16), "size"),
        (lambda world: world.find_path((0, 0), (0, 0), size=(-1, 4)), "size"),
        (lambda world: world.solid_at((0, 0)), "area"),
        (lambda world: world.solid_at((0, 0, -1, 1)), "0 or more"),
    ],
)
def test_bad_input_is_named(world, ask, words):
    with pytest.raises(EngineError, match=words):
        ask(world)
