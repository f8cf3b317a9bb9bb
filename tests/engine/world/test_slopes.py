"""What `move_and_slide` does on floors, slopes and roofs."""

import pytest

from engine import GameObject
from tests.maps import object_layer, write_map


class Box(GameObject):
    size = (10, 10)


class Wall(Box):
    solid = True


@pytest.fixture
def among(play, tmp_path):
    """`among(polygons, x, y)` gives a box at that place, in a world where those polygons are solid."""

    def start(polygons, x, y):
        shapes = [{"x": 0, "y": 0, "polygon": [{"x": px, "y": py} for px, py in points]} for points in polygons]
        world = play(size=(8, 8)).state.world
        world.load_map(write_map(tmp_path, object_layer(*shapes)), solid="things")
        return world.spawn(Box(), x, y)

    return start


def block(x, y, width, height):
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def move(box, vx, vy, **options):
    """Move for one second. Returns the place and the velocity afterwards."""
    box.velocity = (vx, vy)
    box.move_and_slide(1, **options)
    return pytest.approx((*box.position, *box.velocity), abs=1e-4)


def touching(box):
    return [name for name in ("floor", "wall", "ceiling") if getattr(box, f"on_{name}")]


def test_keeping_to_a_ramp_on_the_way_down_leaves_no_falling_speed(among):
    box = among([[(0, 0), (100, 100), (0, 100)]], 20, 10)
    assert move(box, 0, 1) == (20, 10, 0, 0)
    assert move(box, 10, 3) == (30, 20, 10, 0)
    assert touching(box) == ["floor"]


@pytest.mark.parametrize(("rise", "is_floor"), [(119, True), (121, False)])
def test_a_slope_is_floor_up_to_50_degrees(among, rise, is_floor):
    box = among([[(0, 0), (100, rise), (0, rise)]], 20, 0)
    box.vy = 30
    box.move_and_slide(1)
    assert (box.x == 20, touching(box)) == (is_floor, ["floor" if is_floor else "wall"])


@pytest.mark.parametrize("speed", [5, 60, 700])
def test_it_keeps_to_the_steepest_floor_on_the_way_down_and_up(among, speed):
    box = among([[(0, 0), (1000, 1190), (0, 1190)]], 100, 109)
    move(box, 0, 1)
    assert move(box, speed, 0) == (100 + speed, 109 + 1.19 * speed, speed, 0)
    assert touching(box) == ["floor"]
    assert move(box, -speed, 0) == (100, 109, -speed, 0)
    assert touching(box) == ["floor"]


def test_a_jump_leaves_a_ramp_and_keeps_its_speed_when_it_brushes_one(among):
    box = among([[(0, 100), (100, 0), (100, 100)]], 20, 60)
    move(box, 0, 1)
    assert move(box, 10, -2) == (30, 50, 10, -2)
    assert move(box, 10, -12) == (40, 38, 10, -12)
    assert touching(box) == []


@pytest.mark.parametrize("below", [block(0, 30, 200, 10), [(50, 12), (70, 52), (50, 52)]], ids=["far", "steep"])
def test_walking_off_a_ledge_is_a_fall_unless_a_floor_is_close_below(among, below):
    box = among([block(0, 10, 50, 10), below], 45, 0)
    move(box, 0, 1)
    assert move(box, 6, 0) == (51, 0, 6, 0)
    assert touching(box) == []


@pytest.mark.parametrize("way", [1, -1])
def test_a_very_long_walk_follows_the_floor_over_its_edge_and_down_a_ramp(among, way):
    level = [(-9000 * way, 10), (1000 * way, 10), (1000 * way, 20), (-9000 * way, 20)]
    ramp = [(1000 * way, 10), (9000 * way, 810), (1000 * way, 810)]
    box = among([level, ramp], -5, 0)
    move(box, 0, 1)
    assert move(box, 4005 * way, 0) == (4005 * way - 5, 300, 4005 * way, 0)
    assert touching(box) == ["floor"]


@pytest.mark.parametrize("way", [1, -1])
def test_a_very_long_walk_over_a_ledge_ends_in_the_air(among, way):
    box = among([block(-1000, 10, 2000, 10)], 0, 0)
    move(box, 0, 1)
    assert move(box, 4000 * way, 0) == (4000 * way, 0, 4000 * way, 0)
    assert touching(box) == []


def test_a_wall_stops_a_quick_move_far_down_in_the_world(among):
    box = among([block(50, 5000, 10, 100)], 0, 5040)
    assert move(box, 100, 0) == (40, 5040, 0, 0)


def test_a_box_in_the_air_is_not_pulled_to_the_floor(among):
    box = among([block(0, 12, 100, 10)], 0, 0)
    assert move(box, 20, 0) == (20, 0, 20, 0)
    assert touching(box) == []


@pytest.mark.parametrize(
    ("velocity", "end", "side"),
    [((40, 8), (80, 58, 0, 8), "wall"), ((8, -50), (58, 10, 8, 0), "ceiling"), ((8, 50), (58, 80, 8, 0), "floor")],
)
@pytest.mark.parametrize("top_down", [False, True])
def test_it_slides_for_the_rest_of_the_move_and_the_next_move_clears_the_flag(among, velocity, end, side, top_down):
    box = among([block(90, 0, 10, 100), block(0, 0, 100, 10), block(0, 90, 100, 10)], 50, 50)
    assert move(box, *velocity, top_down=top_down) == end
    assert touching(box) == ["wall" if top_down else side]
    move(box, -velocity[0] / 4, -velocity[1] / 4, top_down=top_down)
    assert touching(box) == []


def test_a_jump_slides_along_a_slanted_ceiling(among):
    box = among([[(0, 0), (100, 0), (0, 100)]], 50, 60)
    assert move(box, 0, -30) == (60, 40, 15, -15)
    assert touching(box) == ["ceiling"]


def test_in_the_air_a_slanted_ceiling_turns_a_sideways_move_downwards(among):
    box = among([[(0, 0), (100, 0), (0, 100)]], 60, 40)
    assert move(box, -20, 0) == (50, 50, -10, 10)


def test_a_corner_of_a_slanted_ceiling_and_a_steep_slope_is_no_place_to_stand(among):
    box = among([[(0, 0), (100, 0), (0, 100)], [(100, 0), (100, 200), (0, 200)]], 50, 60)
    move(box, 0, -90)
    assert not box.on_floor


def test_a_fall_slides_down_a_steep_slope(among):
    box = among([[(0, 0), (100, 200), (0, 200)]], 20, 30)
    assert move(box, 0, 10) == (24, 38, 4, 8)
    assert touching(box) == ["wall"]


def test_walking_into_a_steep_slope_does_not_climb_it_or_slow_the_fall(among):
    box = among([[(0, 0), (100, 200), (0, 200)]], 20, 30)
    assert move(box, -10, 0) == (20, 30, 0, 0)
    assert move(box, -10, 10) == (24, 38, 4, 8)


@pytest.mark.parametrize("way", [1, -1])
def test_a_roof_that_slants_down_to_the_floor_stops_it_like_a_wall(among, way):
    roof = [(0, 0), (200 * way, 0), (200 * way, 100)]
    box = among([block(-300, 100, 600, 10), roof], 150 * way - 5, 90)
    assert move(box, 40 * way, 5) == (175 * way - 5, 90, 0, 0)
    assert (box.on_floor, box.on_wall) == (True, True)


def test_between_two_steep_slopes_it_stands_still_and_can_jump_out(among):
    box = among([[(0, 0), (50, 100), (0, 100)], [(100, 0), (50, 100), (100, 100)]], 40, 40)
    assert move(box, 1, 90) == (45, 80, 0, 0)
    assert box.on_floor
    assert move(box, 0, -30) == (45, 50, 0, -30)


@pytest.mark.parametrize("top_down", [False, True])
def test_with_no_way_out_of_a_solid_that_appears_on_it_it_cannot_move(among, top_down):
    box = among([block(-10, -10, 30, 10), block(-10, 10, 30, 10), block(-10, 0, 10, 10), block(10, 0, 10, 10)], 0, 0)
    move(box, 0, 0, top_down=top_down)
    box.world.spawn(Wall(), 0, 0)
    assert move(box, 5, 5, top_down=top_down) == (0, 0, 0, 0)
    assert box.on_floor is not top_down
