import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import EngineError, GameObject, State
from engine.testing import Harness

SIDES = st.sampled_from([1, 7, 32, 127, 128, 129])
PLACES = st.integers(-140, 140)
SPRITES = st.tuples(SIDES, SIDES, st.booleans(), st.booleans(), st.integers(0, 99))


def spawn(harness, image, x=0, y=0):
    obj = harness.state.world.spawn(GameObject(), x, y)
    obj.sprite = image
    return obj


def speckled(harness, x, y, width, height, flip_x, flip_y, seed):
    """An object, and the set of the world's pixels that it covers."""
    pixels = np.zeros((height, width, 4), np.uint8)
    pixels[np.random.default_rng(seed).random((height, width)) < 0.03] = 255
    obj = spawn(harness, harness.game.assets.image(pixels), x, y)
    obj.flip_x, obj.flip_y = flip_x, flip_y
    shown = pixels[:: -1 if flip_y else 1, :: -1 if flip_x else 1, 3]
    return obj, {(x + column, y + row) for row, column in np.argwhere(shown).tolist()}


@given(SPRITES, SPRITES, PLACES, PLACES)
def test_sprites_of_any_size_overlap_only_where_they_share_a_pixel(first, second, x, y):
    with Harness(State()) as harness:
        (a, covered_by_a), (b, covered_by_b) = speckled(harness, 0, 0, *first), speckled(harness, x, y, *second)
        assert a.overlaps_pixels(b) is b.overlaps_pixels(a) is bool(covered_by_a & covered_by_b)


@pytest.mark.parametrize("side", [1, 128, 129])
def test_full_sprites_overlap_up_to_their_edges_and_nowhere_else(play, side):
    harness = play()
    image = harness.game.assets.blank(side, side, "red")
    a, b = spawn(harness, image), spawn(harness, image)
    for y in (-side, 1 - side, -1, 0, 1, side - 1, side):
        for x in range(-300, 300):
            b.position = x, y
            assert a.overlaps_pixels(b) is (abs(x) < side and abs(y) < side)


def test_one_image_can_be_flipped_in_each_way(play):
    harness, pixels = play(), np.zeros((4, 4, 4), np.uint8)
    pixels[0, 0] = 255
    image = harness.game.assets.image(pixels)
    a, b = spawn(harness, image), spawn(harness, image)
    flips = [(False, False), (True, False), (False, True), (True, True)]
    for a.flip_x, a.flip_y in flips:
        for b.flip_x, b.flip_y in flips:
            assert a.overlaps_pixels(b) is ((a.flip_x, a.flip_y) == (b.flip_x, b.flip_y))


def test_an_image_that_changes_or_is_released_is_noticed(play):
    harness = play()
    image = harness.game.assets.blank(4, 4)
    a, b = spawn(harness, image), spawn(harness, image)
    assert not a.overlaps_pixels(b)
    with harness.game.canvas.into(image):
        harness.game.canvas.clear("red")
    assert a.overlaps_pixels(b)
    harness.game.assets.release(image)
    with pytest.raises(EngineError, match="released"):
        a.overlaps_pixels(b)
