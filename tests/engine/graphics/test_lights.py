import math

import numpy as np
import pytest

from engine import EngineError, GameObject, State
from engine.graphics import light_block
from tests.helpers import Scripted, noise, painted
from tests.maps import object_layer, tile_layer, write_map

SIZE = (128, 128)


def lit(harness, add_lights, ambient="black"):
    """The light that falls on a white canvas."""

    def draw(canvas):
        canvas.clear("white")
        with canvas.through(harness.state.camera), canvas.lights(ambient):
            add_lights(canvas)

    return painted(harness, draw)


def shadowed(harness, x, y, radius=400):
    """For each pixel, the share of one light that its shadows let through."""
    world = harness.state.world
    with_shadows, without = (lit(harness, lambda c, w=w: c.light(x, y, radius, "white", w)) for w in (world, None))
    return with_shadows[..., 0] / np.maximum(without[..., 0], 1)


@pytest.fixture
def cave(studio, tmp_path):
    def start(cells, *more_layers, start=studio, **options):
        harness = start(**{"size": SIZE} | options)
        layers = [tile_layer(cells), *more_layers]
        harness.state.world.load_map(write_map(tmp_path, *layers), solid=[layer["name"] for layer in layers])
        return harness

    return start


class Crate(GameObject):
    solid, size = True, (16, 16)

    def update(self, dt):
        self.y += self.vy * dt


WALL = "....#... " * 8


@pytest.mark.parametrize(
    ("ambient", "expected"), [("white", (200, 100, 50)), ((255, 0, 128), (200, 0, 25)), ((0, 0, 0, 128), (100, 50, 25))]
)
def test_the_ambient_light_multiplies_the_picture(studio, ambient, expected):
    def draw(canvas):
        canvas.clear((200, 100, 50))
        with canvas.lights(ambient):
            pass

    assert np.abs(painted(studio(), draw) - expected).max() <= 1


@pytest.mark.parametrize("radius", [50, 140])
def test_a_light_is_round_and_fades_smoothly_to_nothing_at_its_radius(studio, radius):
    picture = lit(studio(size=(300, 300)), lambda canvas: canvas.light(150, 150, radius))[..., 0]
    row = picture[150, 150:]
    assert row[0] >= 253
    assert 80 < row[radius // 2] < 110
    assert not row[radius:].any()
    assert -9 <= np.diff(row).min() <= np.diff(row).max() <= 0
    for mirrored in (picture.T, picture[::-1], picture[:, ::-1]):
        assert np.abs(picture - mirrored).max() <= 3


def test_coloured_lights_add_up_and_stop_at_full_brightness(studio):
    harness = studio()
    lights = [(20, 30, 40, (255, 90, 0)), (40, 30, 40, [0, 255, 60, 128]), (30, 30, 30, "red")]
    alone = sum(lit(harness, lambda canvas, light=light: canvas.light(*light)) for light in lights)
    together = lit(harness, lambda canvas: [canvas.light(*light) for light in lights], (0, 0, 40))
    assert alone.max() > 400
    assert np.abs(together - np.minimum(alone + np.array([0, 0, 40]), 255)).max() <= 3
    assert np.abs(lit(harness, lambda canvas: canvas.light(*lights[1]))[30, 40] - (0, 128, 30)).max() <= 2


def test_drawing_inside_the_block_is_lit_and_drawing_after_it_glows(studio):
    def draw(canvas):
        with canvas.lights((100, 100, 100)):
            canvas.light(8, 8, 12)
            canvas.rect(0, 0, 64, 16, "white")
        canvas.rect(0, 32, 64, 16, "white")

    assert painted(studio(), draw)[[8, 8, 40], [8, 50, 50], 0] == pytest.approx([255, 100, 255], abs=1)


def test_a_cone_points_clockwise_and_has_a_soft_edge(studio):
    harness = studio(size=SIZE)
    cone = lit(harness, lambda canvas: canvas.light(64, 64, 120, direction=90, spread=80))[..., 0]
    share = cone / np.maximum(lit(harness, lambda canvas: canvas.light(64, 64, 120))[..., 0], 1)
    off_middle = np.degrees(np.abs(np.arctan2(np.arange(128) - 63.5, 50.5)))
    assert not cone[:64].any()
    assert not cone[114, off_middle > 40].any()
    assert share[114, off_middle < 20].min() > 0.97
    assert np.count_nonzero((share[114] > 0.1) & (share[114] < 0.9)) > 16


@pytest.mark.parametrize("light", [{"radius": 0}, {"radius": 1e-20}, {"radius": 20, "spread": 0}])
def test_a_light_without_size_shows_nothing(studio, light):
    assert not lit(studio(), lambda canvas: canvas.light(8.5, 8.5, **light)).any()


def test_lights_follow_a_camera_inside_or_outside_the_block(studio):
    harness = studio(size=SIZE)
    camera = harness.state.camera
    camera.x, camera.y, camera.zoom, camera.angle = 500, -300, 2, 90
    harness.run(frames=2)
    point, ahead = camera.to_world(40, 50), camera.to_world(40, 60)

    def add(canvas):
        canvas.light(*point, 30, direction=(ahead - point).angle, spread=100)
        canvas.light(*camera.to_world(100, 20), 10, "red")

    def inside(canvas):
        canvas.clear("white")
        with canvas.lights("black"), canvas.through(camera):
            add(canvas)

    def without_camera(canvas):
        with canvas.through(None):
            canvas.light(40, 50, 60, direction=90, spread=100)
            canvas.light(100, 20, 20, "red")

    expected = lit(harness, without_camera)
    assert expected[60, 40, 1] > 200
    assert np.abs(lit(harness, add) - expected).max() <= 1
    assert np.abs(painted(harness, inside) - expected).max() <= 1


@pytest.mark.parametrize("radius", [40, 200])
def test_a_clip_limits_the_block_around_it_or_the_lights_inside_it(studio, radius):
    harness, area = studio(), np.s_[10:40, 21:51]
    whole = lit(harness, lambda canvas: canvas.light(30, 30, radius), "blue")

    def outside(canvas):
        canvas.clear("white")
        with canvas.clip(21, 10, 30, 30), canvas.lights("blue"):
            canvas.light(30, 30, radius)
        with canvas.clip(70, 0, 9, 9), canvas.lights("black"):
            canvas.light(30, 30, radius)

    def inside(canvas):
        for clip in ((21, 10, 30, 30), (-20, 0, 9, 9)):
            with canvas.clip(*clip):
                canvas.light(30, 30, radius)

    for picture, rest in ((painted(harness, outside), (255, 255, 255)), (lit(harness, inside, "blue"), (0, 0, 255))):
        assert np.abs(picture[area] - whole[area]).max() <= 2
        picture[area] = rest
        assert (picture == rest).all()


def test_an_image_is_lit_and_keeps_its_alpha(studio):
    harness = studio()
    expected = lit(harness, lambda canvas: canvas.light(20, 10, 25, "orange"), "#202020")[:30, :50]
    canvas, image = harness.game.canvas, harness.game.assets.blank(50, 40)
    with canvas.into(image):
        canvas.rect(0, 0, 50, 30, "white")
        with canvas.lights("#202020"):
            canvas.light(20, 10, 25, "orange")
    assert np.abs(image.pixels[:30, :, :3] - expected).max() <= 2
    assert (image.pixels[:30, :, 3] == 255).all()
    assert not image.pixels[30:, :, 3].any()


def test_a_light_belongs_to_the_innermost_block(studio):
    def add(canvas):
        with canvas.lights((128, 0, 128)):
            canvas.light(10, 10, 9)
        canvas.light(10, 10, 9000)

    picture = lit(studio(), add)
    assert np.abs(picture[[10, 50], [10, 50]] - [(255, 252, 255), (128, 0, 128)]).max() <= 3


def test_a_block_that_raises_darkens_nothing_and_is_closed(studio):
    def draw(canvas):
        canvas.clear("white")
        with pytest.raises(ZeroDivisionError), canvas.lights("black"):
            canvas.light(1, 1, 1 / 0)
        with pytest.raises(EngineError, match=r"with canvas\.lights"):
            canvas.light(1, 1, 1)

    assert painted(studio(), draw).min() == 255


@pytest.mark.parametrize(
    ("name", "value"),
    [(name, value) for name in ("x", "y", "radius", "direction", "spread") for value in (math.nan, math.inf, "1", None)]
    + [("radius", -1), ("radius", 1e6), ("x", 10**400), ("x", np.zeros(2)), ("y", 1j), ("spread", 361)]
    + [("shadows", True), ("shadows", State())],
    ids=lambda value: str(value)[:9],
)
@pytest.mark.parametrize("x", [10, -500])
def test_a_wrong_argument_is_named_also_out_of_view(play, x, name, value):
    canvas = play().game.canvas
    with canvas.lights("black"), pytest.raises(EngineError, match=rf"\b{name}\b"):
        canvas.light(**{"x": x, "y": 10, "radius": 30, name: value})


def test_other_mistakes_are_explained(play, monkeypatch):
    harness = play()
    canvas = harness.game.canvas
    with pytest.raises(EngineError, match="nigth"):
        canvas.lights("nigth")
    with canvas.lights("black"):
        with pytest.raises(EngineError, match="reed"):
            canvas.light(0, 0, 9, "reed")
        with canvas.into(harness.game.assets.blank(4, 4)), pytest.raises(EngineError, match=r"inside canvas\.into"):
            canvas.light(0, 0, 9)
        monkeypatch.setattr(light_block, "MOST_SHADOWS", 1)
        canvas.light(0, 0, 9, shadows=harness.state.world)
        with pytest.raises(EngineError, match="lights in view have shadows"):
            canvas.light(0, 0, 9, shadows=harness.state.world)


@pytest.mark.parametrize("y", [64, 48, 41.3])
def test_a_wall_has_a_lit_face_and_no_light_passes_between_its_tiles(cave, y):
    share = shadowed(cave(WALL), 24, y)
    assert share[:, :64].min() > 0.95
    assert share[8:120, 64:66].min() > 0.9
    assert not share[:, 77:].any()


def test_no_light_passes_between_tiles_that_touch_at_a_corner(cave):
    stairs = " ".join("." * (7 - row) + "#" + "." * row for row in range(8))
    share = shadowed(cave(stairs), 32, 32)
    rows, columns = np.indices(SIZE)
    assert share[:40, :40].min() > 0.95
    assert not share[rows // 16 + columns // 16 > 7].any()


def test_no_light_passes_a_wall_that_is_thinner_than_a_lit_face(cave):
    line = {"id": 2, "x": 0, "y": 30, "polyline": [{"x": 0, "y": 0}, {"x": 64, "y": 0}]}
    share = shadowed(cave(".", object_layer({"id": 1, "x": 64, "y": 0, "width": 3, "height": 128}, line)), 40, 64)
    assert share[32:, :64].min() > 0.95
    assert not share[:, 68:].any()
    assert not share[:29, :64].any()


def test_a_slope_casts_the_shadow_of_its_shape_and_a_one_way_platform_casts_none(cave):
    harness = cave("........ " * 3 + "..-./... " + "........ " * 4)
    harness.state.world.spawn(Crate(), 10, 20).one_way = True
    share = shadowed(harness, 0, 124)
    # The ray along the slope's face passes through the empty half of its cell.
    assert share[49, 65] > 0.95
    assert share[:45, :75].min() > 0.95
    assert share[40, 100] == 0


@pytest.mark.parametrize(("x", "lit_side"), [(64, "left"), (67, "left"), (78, "right"), (80, "right")])
def test_a_torch_on_a_wall_lights_its_own_side(cave, x, lit_side):
    share = shadowed(cave(WALL), x, 64)
    left, right = share[:, :64], share[:, 80:]
    bright, dark = (left, right) if lit_side == "left" else (right, left)
    assert bright.min() > 0.95
    assert not dark.any()


def test_a_light_in_the_middle_of_a_wall_shines_down_and_a_buried_one_stays_buried(cave):
    share = shadowed(cave("........ " * 3 + "######## " + "........ " * 4), 72, 56)
    assert share[64:].min() > 0.95
    assert not share[:48].any()
    share = shadowed(cave("######## " * 8), 64, 64)
    assert share[64, 64] > 0.95
    assert 200 < np.count_nonzero(share) < 500


@pytest.mark.parametrize("light", [(48, 48), (40, 40)])
def test_a_solid_that_carries_the_light_casts_no_shadow_but_others_do(cave, light):
    harness = cave(".")
    for x in (40, 90):
        harness.state.world.spawn(Crate(), x, 40)
    share = shadowed(harness, *light)
    assert share[:, :90].min() > 0.95
    assert share[48, 120] == 0


def test_the_shadow_of_a_moving_solid_begins_where_it_is_drawn(cave):
    harness = cave(".", fps=240, tick_rate=60)
    crate, tops = harness.state.world.spawn(Crate(), 60, 20), set()
    crate.vy = 16 * 60
    crate.sprite = harness.game.assets.image(np.full((16, 16, 3), (255, 0, 0), np.uint8))

    def draw(canvas):
        canvas.clear("white")
        with canvas.lights("red"):
            harness.state.world.draw(canvas)
            canvas.light(-1000, 64, 9000, "white", harness.state.world)

    for _ in range(12):
        green = painted(harness, draw)[..., 1]
        top = np.flatnonzero(green[:, 60] == 0)[0]
        tops.add(top)
        # The shadow's edge is as soft as the gap between two rays, so its middle is compared.
        assert np.average(np.arange(128), weights=green[0, 80] - np.minimum(green[:, 80], green[0, 80])) == (
            pytest.approx(top + 7.5, abs=3)
        )
    assert len(tops) > 8


def test_shadows_follow_dug_tiles_moved_layers_and_destroyed_objects(cave):
    harness = cave(WALL)
    ground, crate = harness.state.world.map.layer("ground"), harness.state.world.spawn(Crate(), 30, 48)
    ground[4, 3] = 0
    assert shadowed(harness, 8, 56)[56, 110] == 0
    crate.destroy()
    assert shadowed(harness, 8, 56)[56, 110] > 0.95
    ground.offset = (0, 16)
    assert shadowed(harness, 8, 56)[56, 110] == 0


def test_shadows_turn_and_zoom_with_the_camera(cave):
    harness = cave(WALL)
    camera = harness.state.camera
    camera.zoom, camera.angle = 1.5, 30
    harness.run(frames=2)
    share = shadowed(harness, 40, 64)
    x = np.array([[camera.to_world(column + 0.5, row + 0.5).x for column in range(128)] for row in range(128)])
    assert share[x < 64].min() > 0.95
    assert not share[x > 77].any()


@pytest.mark.parametrize("orientation", ["orthogonal", "isometric", "hexagonal"])
def test_light_reaches_the_places_that_a_raycast_reaches(play, tmp_path, orientation):
    random, harness = np.random.default_rng(3), play(size=SIZE)
    cells = random.choice([0, 1, 2, 4, 2 | 1 << 31], (9, 9), p=[0.8, 0.08, 0.04, 0.04, 0.04]).tolist()
    hexagons = {"staggeraxis": "y", "staggerindex": "odd", "hexsidelength": 8} if orientation == "hexagonal" else {}
    world, outcomes = harness.state.world, []
    world.load_map(write_map(tmp_path, tile_layer(cells), orientation=orientation, **hexagons), solid="ground")
    for light in [(-5, 40), (70, -9), (150, 170)]:
        share = shadowed(harness, *light, 900)
        for x, y in random.integers(0, 128, (150, 2)).tolist():
            hits = [world.raycast(light, (x + 0.5 + dx, y + 0.5 + dy)) for dx in (-1.5, 1.5) for dy in (-1.5, 1.5)]
            if not any(hits):
                outcomes.append((True, share[y, x] > 0.95))
            elif all(hit and hit.normal.dot(hit.point - (x, y)) > 14 for hit in hits):
                outcomes.append((False, share[y, x] > 0))
    assert set(outcomes) == {(True, True), (False, False)}


def test_only_solids_near_the_view_are_looked_at(play, cave, monkeypatch):
    counts, shadow_map = [], light_block.shadow_map
    monkeypatch.setattr(light_block, "shadow_map", lambda s, *rest: counts.append(len(s[0])) or shadow_map(s, *rest))
    for side in (40, 400):
        harness = cave([[1, 0] * (side // 2)] * side, start=play)
        world = harness.state.world
        lit(harness, lambda c, w=world: (c.light(24, 24, 100_000, shadows=w), c.light(500, 500, 99, shadows=w)))
    assert len(counts) == 2
    assert counts[0] == counts[1] < 400


def test_drawing_shadows_does_not_change_what_movement_finds(play, cave):
    def walls_after_changes(with_shadows):
        harness = cave(WALL, start=play)
        world = harness.state.world
        late = world.spawn(Crate(), 20, 0)
        late.solid = False
        lit(harness, lambda canvas: canvas.light(8, 8, 200, shadows=world if with_shadows else None))
        late.solid, world.map.layer("ground").properties["one_way"] = True, True
        return [(hit := world.raycast((0, y), (120, y))) and hit.point for y in (8, 40)]

    assert walls_after_changes(True) == walls_after_changes(False) == [(20, 8), None]


def draw_busy_scene(state, canvas):
    random = np.random.default_rng(1)
    canvas.image(state.assets.image(noise(320, 200)), 0, 0)
    with canvas.through(state.camera), canvas.lights((20, 25, 50)):
        for number in range(12):
            x, y, radius = random.uniform((0, 0, 20), (320, 200, 200))
            cone = {"direction": random.uniform(0, 360), "spread": random.uniform(10, 300)} if number % 3 else {}
            color = tuple(random.integers(0, 200, 3).tolist())
            canvas.light(x, y, radius, color, state.world if number % 2 else None, **cone)
        canvas.light(-200, 0, 900, "#203010")


@pytest.mark.parametrize("angle", [0, 20])
def test_both_backends_draw_the_same_picture(play, gpu, tmp_path, angle):
    """With hard pixels, no channel differs by more than 8 of 255, and on average by less than 1."""
    cells = np.random.default_rng(2).choice([0, 1, 2, 4], (13, 20), p=[0.85, 0.09, 0.03, 0.03]).tolist()
    path, pictures = write_map(tmp_path, tile_layer(cells)), []
    for start in (play, gpu):
        harness = start(Scripted(draw=draw_busy_scene), size=(320, 200), pixel_perfect=True)
        harness.state.world.load_map(path, solid="ground")
        harness.state.camera.angle = angle
        harness.run(frames=2)
        pictures.append(harness.screenshot().astype(int))
        harness.game.close()
    difference = np.abs(pictures[0] - pictures[1])[..., :3]
    assert pictures[0][..., :3].mean() > 30
    assert difference.max() <= 8
    assert difference.mean() < 1


def device_of(harness):
    return harness.game.__engine__.graphics.backend.device


def test_an_enlarged_window_has_the_same_light_with_sharper_shadows(gpu):
    def add(canvas):
        canvas.light(8, 40, 150, "red", harness.state.world)
        canvas.light(50, 10, 45, (0, 255, 0))
        canvas.light(0, 0, 500, (0, 0, 255))

    pictures = []
    for side in (64, 272):
        harness = gpu(window_size=(side, side))
        harness.state.world.spawn(Crate(), 24, 40)
        pictures.append(lit(harness, add))
    assert np.abs(pictures[0] - pictures[1])[..., 1:].max() <= 3
    assert np.abs(pictures[0] - pictures[1])[..., 0].mean() < 1
    target = harness.game.__engine__.graphics.backend.screen.picture
    red = np.frombuffer(target.framebuffer.read(), np.uint8).reshape(272, 272, 3)[:, 250, 0]
    assert red[168] > 150
    assert red[171] == 0


def test_light_maps_and_buffers_do_not_pile_up(gpu):
    harness, counts = gpu(size=(8, 8), window_size=(8, 8)), []
    harness.state.world.spawn(Crate(), 5, 5)

    def draw(canvas):
        with canvas.lights("black"):
            canvas.light(0, 0, 5000)
            for _ in range(600 if harness.game.ticks < 9 else 1):
                canvas.light(2, 2, 3)
            canvas.light(1, 1, 9, shadows=harness.state.world)

    harness.state.draw = draw
    for _ in range(3):
        harness.run(frames=200)
        counts.append(len(device_of(harness)._owned))
    assert counts[0] > counts[1] == counts[2]


def test_lights_in_full_daylight_are_not_drawn(play, monkeypatch):
    class Day(State):
        ambient = "white"

        def draw(self, canvas):
            canvas.clear("gray")
            with canvas.lights(self.ambient):
                canvas.light(20, 20, 50, "red", shadows=self.world)

    harness, drawn = play(Day()), []
    monkeypatch.setattr(harness.game.canvas.__engine__.backend, "draw_lights", lambda *lights: drawn.append(lights))
    harness.run(frames=1)
    assert not drawn
    harness.state.ambient = (255, 254, 255)
    harness.run(frames=1)
    assert drawn
