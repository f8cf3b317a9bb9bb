import numpy as np

from tests.maps import tile_layer, tile_pixels, write_map


def test_a_map_that_is_loaded_again_keeps_the_images_of_its_tiles(play, tmp_path):
    world, path = play().state.world, write_map(tmp_path, tile_layer([[1, 2]]))
    first = world.load_map(path).tile_image(1)
    assert world.load_map(path).tile_image(1) is first


def test_a_tile_that_was_drawn_on_or_released_is_cut_again(play, tmp_path):
    harness, path = play(), write_map(tmp_path, tile_layer([[1, 2]]))
    level, canvas = harness.state.world.load_map(path), harness.game.canvas
    with canvas.into(level.tile_image(1)):
        canvas.clear("red")
    harness.game.assets.release(level.tile_image(2))
    level = harness.state.world.load_map(path)
    for number in (1, 2):
        assert np.array_equal(level.tile_image(number).pixels[..., :3], tile_pixels(number))
