import numpy as np
import pytest

from engine import EngineError
from tests.helpers import enlarge_window, painted
from tests.maps import tile_layer, write_map

CELLS = np.random.default_rng(1).choice([0, 0, 1, 2, 3, 4 | 1 << 29, 2 | 1 << 31], (3, 40, 40)).tolist()


def scene(play, tmp_path, **grid):
    layers = [tile_layer(CELLS[0]), tile_layer(CELLS[1], "veil", opacity=0.5, offsetx=3)]
    harness = play(size=(100, 70))
    level = harness.game.assets.tilemap(
        write_map(tmp_path, *layers, tile_layer(CELLS[2], "far", parallaxx=0.5), **grid)
    )
    return harness, level


def both_ways(harness, level, color="navy"):
    """The map as the first thing in a frame, and after something that leaves no mark."""
    pictures, backdrop = [], harness.game.canvas._backdrop
    for is_first in (True, False):

        def draw(canvas, is_first=is_first):
            canvas.clear(color)
            with canvas.through(harness.state.camera):
                if not is_first:
                    canvas.rect(0, 0, 0, 0)
                canvas.tilemap(level, 5, -7)

        harness.state.draw = draw
        harness.game.draw()
        pictures.append(harness.screenshot())
    assert (pictures[0] == pictures[1]).all()
    harness.run(ticks=1)
    return backdrop._area is not None


@pytest.mark.parametrize("window_scale", [1, 2])
@pytest.mark.parametrize("orientation", ["orthogonal", "isometric"])
def test_a_kept_map_scrolls_with_the_pixels_of_a_fresh_one(play, tmp_path, orientation, window_scale):
    (harness, level), random = scene(play, tmp_path, orientation=orientation), np.random.default_rng(2)
    enlarge_window(harness, window_scale)
    place, kept = np.array([300.0, 200.0]), []
    for stride in [0, 0, *[3] * 10, *[40] * 30, *[150] * 10]:
        place = (place + random.uniform(-stride, stride, 2)).clip(-60, 700)
        harness.state.camera.teleport(*place)
        kept.append(both_ways(harness, level))
    assert kept == [False] + [True] * 51


def test_a_kept_map_follows_every_change(play, tmp_path):
    harness, level = scene(play, tmp_path)
    game, veil = harness.game, level.layer("veil")

    def paint_a_tile():
        with game.canvas.into(level._tiles.image(2)):
            game.canvas.clear("red")

    changes = [
        lambda: veil.__setitem__((1, 1), 6),
        lambda: setattr(veil, "opacity", 0.9),
        lambda: setattr(veil, "offset", (8, 1)),
        lambda: setattr(veil, "offset", (8.5, 1)),
        lambda: setattr(veil, "visible", False),
        paint_a_tile,
        lambda: setattr(game, "size", (120, 90)),
    ]
    for change in changes:
        both_ways(harness, level)
        assert both_ways(harness, level)
        change()
    both_ways(harness, level)
    assert not both_ways(harness, level, "green")
    level.layer("ground")[1, 1] = 5  # animated
    assert {both_ways(harness, level) for _ in range(12)} == {True, False}


def test_a_map_far_beyond_reach_is_still_an_engine_error(play, tmp_path):
    harness, level = scene(play, tmp_path)
    with pytest.raises(EngineError, match="absurdly far"):
        painted(harness, lambda canvas: canvas.tilemap(level, 1e20, 0))
