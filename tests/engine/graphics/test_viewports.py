import numpy as np
import pytest

from engine import EngineError, GameObject, State
from tests.helpers import ink_box, painted, solid
from tests.maps import object_layer, tile_layer, tile_pixels, write_map


def block(state, x, y, side=4, color=(255, 0, 0)):
    obj = state.world.spawn(GameObject(), x, y)
    obj.size, obj.sprite = (side, side), state.assets.image(solid(side, side, color))
    return obj


def split(state):
    state.camera.viewport = (0, 0, 32, 64)
    return state.add_camera((32, 0, 32, 64))


def test_each_half_of_a_split_screen_follows_its_own_hero(studio):
    harness = studio(fps=144)
    state, right = harness.state, split(harness.state)
    first, second = block(state, 0, 0), block(state, 500, 0, color=(0, 255, 0))
    state.camera.follow(first)
    right.follow(second)
    right.zoom = 2
    state.update = lambda dt: (setattr(first, "x", first.x - 1.3), setattr(second, "y", second.y + 2.7))
    for _ in range(12):
        harness.run(frames=1)
        picture = harness.screenshot()
        assert (ink_box(picture[..., :1]), ink_box(picture[..., 1:2])) == ((14, 30, 4, 4), (44, 28, 8, 8))


def test_drawing_and_clearing_stay_in_the_viewport_but_a_hud_leaves_it(studio):
    harness = studio()
    camera = harness.state.add_camera((10, 20, 30, 15))

    def draw(canvas):
        with canvas.through(camera):
            canvas.clear((0, 0, 255))
            canvas.rect(2, 3, 999, 999, (255, 0, 0))
            with canvas.through(None):
                canvas.rect(1, 1, 2, 2, (0, 255, 0))

    picture = painted(harness, draw)
    assert [ink_box(picture[..., n : n + 1]) for n in range(3)] == [(12, 23, 28, 12), (1, 1, 2, 2), (10, 20, 30, 15)]


def test_a_viewport_converts_points_and_keeps_within_bounds(play):
    state = play(size=(100, 60)).state
    camera = state.add_camera((60, 10, 40, 20))
    assert (camera.to_screen(0, 0), state.camera.viewport) == ((60, 10), (0, 0, 100, 60))
    camera.zoom = 2
    camera.follow(block(state, 990, 0), bounds=(0, 0, 1000, 1000))
    assert (camera.view, camera.to_world(60, 10)) == ((980, 0, 20, 10), (980, 0))
    camera.viewport = None
    assert camera.view == (950, 0, 50, 30)


def test_what_an_object_draws_on_the_canvas_itself_appears_once(play):
    class Hud(GameObject):
        def draw(self, canvas):
            with canvas.through(None):
                canvas.rect(0, 0, 64, 4, (100, 0, 0), blend="add")

    harness = play(size=(64, 64))
    split(harness.state)
    harness.state.world.spawn(Hud())
    assert (harness.screenshot()[:4, :, 0] == 100).all()


def test_a_minimap_has_its_background_and_can_be_removed(play):
    harness = play(size=(64, 64))
    state = harness.state
    block(state, 0, 0, 64)
    minimap = state.add_camera((40, 0, 24, 24))
    minimap.zoom, minimap.background = 0.25, (0, 0, 255)
    minimap.teleport(32, 32)
    picture = harness.screenshot()
    assert (ink_box(picture[..., 2:3]), ink_box(picture[:24, 40:, :1])) == ((40, 0, 24, 24), (4, 4, 16, 16))
    state.remove_camera(minimap)
    harness.run(frames=1)
    assert (harness.screenshot()[..., :3] == (255, 0, 0)).all()
    for wrong in (minimap, state.camera):
        with pytest.raises(EngineError, match="add_camera"):
            state.remove_camera(wrong)


@pytest.mark.parametrize("viewport", [(0, 0, 0, 5), (0, 0, 5), "left", (0, 0, float("nan"), 5), (1e30, 0, 5, 5)])
def test_a_wrong_viewport_is_refused(play, viewport):
    with pytest.raises(EngineError, match="viewport"):
        play().state.add_camera(viewport)


def test_parallax_in_a_viewport_looks_as_on_a_canvas_of_that_size(play, tmp_path):
    path = write_map(tmp_path, tile_layer([[1, 2, 3, 4] * 3] * 6, parallaxx=0.5, parallaxy=0.25))
    pictures = []
    for size, viewport in (((32, 24), None), ((64, 64), (20, 30, 32, 24))):
        harness = play(size=size)
        harness.state.world.load_map(path)
        camera = harness.state.camera
        camera.viewport = viewport
        camera.teleport(90, 70)
        x, y, width, height = camera.viewport
        pictures.append(harness.screenshot()[y : y + height, x : x + width, :3])
        harness.game.close()
    assert pictures[0].all()
    assert (pictures[0] == pictures[1]).all()


def test_the_overlay_draws_boxes_in_each_viewport(play):
    harness = play(size=(64, 200), debug=True)
    state = harness.state
    state.world.spawn(GameObject(), 5, 166).size = (8, 8)
    state.camera.viewport = (0, 0, 32, 200)
    state.add_camera((32, 0, 32, 200))
    harness.press("f3")
    harness.run(frames=2)
    assert ink_box(harness.screenshot()[160:, :, :3]) == (5, 6, 40, 8)


@pytest.mark.parametrize("zoom", [1, 1.3])
@pytest.mark.parametrize("room", [0, 500])
def test_a_shake_stays_within_bounds_and_is_felt_there(studio, zoom, room):
    harness = studio()
    state, bounds, places = harness.state, (0, 0, 64 / zoom + room, 64 / zoom + room), set()
    state.camera.zoom = zoom
    state.camera.follow(state.world.spawn(GameObject(), 1, 1), bounds=bounds)
    state.camera.shake(6, 0.3)

    def draw(canvas):
        with canvas.through(state.camera):
            canvas.rect(*bounds, (255, 0, 0))
            canvas.rect(20, 20, 4, 4, "white")

    for _ in range(16):
        picture = painted(harness, draw)
        assert picture[..., 0].all()
        places.add(ink_box(picture[..., 1:2])[:2])
    assert np.ptp(list(places), axis=0).min() >= 3


def test_canvas_tilemap_draws_tile_objects_as_a_world_does(studio, tmp_path):
    tile = {"gid": 2, "x": 10, "y": 30, "width": 16, "height": 16}
    things = object_layer(
        {"id": 1, **tile},
        {"id": 2, **tile, "gid": 3 | 1 << 31, "x": 20, "y": 25, "width": 32, "opacity": 0.5},
        {"id": 3, **tile, "x": 40, "y": 40, "rotation": 90},
        {"id": 4, **tile, "y": 60, "visible": False},
    )
    path, harness = write_map(tmp_path, tile_layer("##"), things, tile_layer(".. .#", "roof")), studio()
    level = harness.game.assets.tilemap(path)
    picture = painted(harness, lambda canvas: canvas.tilemap(level))
    assert (picture[16:30, 10:16] == tile_pixels(2)[2:, :6]).all()
    assert (painted(harness, lambda canvas: canvas.tilemap(level, 3, 2))[2:, 3:] == picture[:-2, :-3]).all()
    harness.state.world.load_map(path)
    assert (painted(harness, lambda canvas: State.draw(harness.state, canvas)) == picture).all()


def test_canvas_tilemap_leaves_out_what_the_game_has_spawned(play, tmp_path):
    coin = {"id": 1, "gid": 2, "x": 0, "y": 16, "width": 16, "height": 16, "type": "coin"}
    harness, path = play(size=(64, 64)), write_map(tmp_path, object_layer(coin, coin | {"id": 2, "x": 32, "type": ""}))
    level = harness.state.world.load_map(path, spawn={"coin": GameObject})
    assert ink_box(painted(harness, lambda canvas: canvas.tilemap(level))) == (32, 0, 16, 16)


def test_scrolling_on_the_gpu_reuses_the_quads_and_shows_the_right_tiles(gpu, tmp_path):
    cells, harness, built = np.random.default_rng(0).integers(1, 5, (4, 40)), gpu(), []
    level = harness.state.world.load_map(write_map(tmp_path, tile_layer(cells.tolist())))
    whole = np.vstack([np.hstack([tile_pixels(number) for number in row]) for row in cells])
    for left in range(0, 320, 10):
        harness.state.camera.teleport(left + 32, 32)
        harness.run(frames=1)
        assert (harness.screenshot()[..., :3] == whole[:, left : left + 64]).all()
        built.append(level.__engine__.views[0]._blocks[None])
    assert len(set(map(id, built))) <= 4
