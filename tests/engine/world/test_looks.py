import copy
from dataclasses import dataclass

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import EngineError, GameObject, Sprite, State
from engine.testing import Harness
from tests.helpers import noise
from tests.maps import object_layer, tile_pixels, write_map
from tests.things import Thing, picture, thing


def test_looks_draw_as_the_canvas_does(studio):
    harness = studio()
    image = harness.game.assets.image(noise(8, 8))
    thing(harness, image, alpha=0.5, scale=(2, 3), tint="orange", flip_y=True)
    expected, canvas = harness.game.assets.blank(64, 64, "black"), harness.game.canvas
    with canvas.into(expected):
        canvas.image(image, 24, 28, scale=(2, 3), anchor="bottom", color="orange", alpha=0.5, flip_y=True)
    assert expected.pixels[..., :3].any()
    assert (picture(harness) == expected.pixels[..., :3]).all()


def test_a_flash_is_white_in_the_sprites_shape_and_ends(studio):
    harness, pixels = studio(), np.zeros((8, 8, 4), np.uint8)
    pixels[:, :4] = (0, 0, 90, 255)
    obj = thing(harness, harness.game.assets.image(pixels), tint="gray")
    before = picture(harness)
    obj.flash("white", 0.1)
    harness.run(5)
    assert (picture(harness) == 255 * before.any(axis=2, keepdims=True)).all()
    harness.run(1)
    assert (picture(harness) == before).all()


def test_a_flash_follows_an_image_that_is_drawn_on(studio):
    harness = studio()
    obj = thing(harness, "transparent")
    obj.flash(seconds=1)
    assert not picture(harness).any()
    with harness.game.canvas.into(obj.sprite):
        harness.game.canvas.clear("blue")
    assert picture(harness)[24, 24].tolist() == [255, 255, 255]


def test_tweens_are_shown_between_ticks(play):
    harness = play()
    obj = thing(harness, "white")
    obj.tween(obj, 1 / 60, tint="#ff00ff", scale=(3, 1))
    faded = thing(harness, "white", y=40)
    faded.tween(faded, 2 / 60, alpha=0)
    harness.run(1)
    half = picture(harness, 0.5)
    assert half[24, 24].tolist() == [255, 128, 255]
    assert half[44, 24, 0] == pytest.approx(191, abs=1)
    assert (obj.scale, obj.tint) == ((3, 1), (255, 0, 255, 255))


def test_own_draw_obeys_visible_and_sees_the_frames_values(play):
    class Own(Thing):
        def draw(self, canvas):
            seen.append(self.alpha)
            super().draw(canvas)

    harness = play()
    seen, obj = [], thing(harness, "white", kind=Own)
    obj.tween(obj, 2 / 60, alpha=0)
    harness.run(1)
    assert picture(harness, 0.5)[24, 24, 0] == pytest.approx(191, abs=1)
    assert (seen[-1], obj.alpha) == (0.75, 0.5)
    seen.clear()
    obj.visible = False
    assert not picture(harness).any()
    assert not seen


def test_looks_can_come_from_the_class_or_from_before_the_spawn(play):
    class Large(Thing):
        scale = 2

    class Later(Thing):
        pass

    harness, early = play(), Thing()
    early.scale = 2
    twin = copy.copy(early)
    twin.scale = 1
    for kind, side in ((Large, 16), (lambda: early, 16), (lambda: twin, 8), (Later, 16)):
        obj = thing(harness, kind=kind)
        if kind is Later:
            Later.scale = 2
            harness.run(1)
        assert picture(harness).any(axis=2).sum() == side * side
        obj.destroy()


def test_a_games_own_names_keep_their_meaning(play):
    class Mixin:
        tint = "mine"
        flash = 0.5

    @dataclass(eq=False)
    class Card(GameObject, Mixin):
        alpha: int
        parent: str

        def scale(self):
            return "major"

        def draw(self, canvas):
            seen.append((self.alpha, self.parent, self.scale(), self.tint, self.flash, self.visible, self.flip_y))

    harness, seen = play(), []
    card = harness.state.world.spawn(Card(255, "deck"))
    card.visible = []
    vars(card).update(flip_y="no")
    harness.run(1)
    card.alpha = 100
    picture(harness, 0.5)
    assert seen[-1] == (100, "deck", "major", "mine", 0.5, [], "no")


@pytest.mark.parametrize(("name", "value"), [("alpha", "half"), ("scale", "big"), ("scale", np.nan), ("tint", "redd")])
def test_a_wrong_look_is_named(play, name, value):
    harness = play()
    thing(harness, **{name: value})
    with pytest.raises(EngineError, match=f"Thing.{name}"):
        picture(harness)


def test_a_tile_object_has_looks_too(play, tmp_path):
    harness = play()
    harness.state.world.load_map(write_map(tmp_path, object_layer({"gid": 1, "y": 16, "width": 16, "height": 16})))
    (obj,) = harness.state.world
    obj.flip_y, obj.tint = True, "red"
    assert (picture(harness)[:16, :16] == tile_pixels(1)[::-1] * (1, 0, 0)).all()


POSES = st.fixed_dictionaries(
    {
        "x": st.integers(60, 130).map(lambda x: x / 4),
        "y": st.integers(60, 130).map(lambda y: y / 4),
        "flip_x": st.booleans(),
        "flip_y": st.booleans(),
        "scale": st.sampled_from([1, 1, 2, (3, 1), (-1, 2)]),
    }
)


@given(POSES, POSES)
def test_pixels_overlap_where_they_are_drawn(first, second):
    pixels = np.zeros((8, 8, 4), np.uint8)
    pixels[0, :], pixels[:5, 0] = 255, 255
    with Harness(State()) as harness:
        image, shown = harness.game.assets.image(pixels), []
        a, b = thing(harness, image, **first), thing(harness, image, **second)
        for a.visible, b.visible in ((True, False), (False, True)):
            shown.append(picture(harness).any(axis=2))
        assert a.overlaps_pixels(b) == b.overlaps_pixels(a) == (shown[0] & shown[1]).any()


@pytest.mark.parametrize("angle", [30, 90, -135])
def test_a_turned_sprite_covers_the_pixels_that_the_gpu_draws(gpu, angle):
    harness, pixels = gpu(pixel_perfect=True), np.zeros((8, 8, 4), np.uint8)
    pixels[:2, :], pixels[:5, :3] = 255, 255
    turned = thing(harness, harness.game.assets.image(pixels), 28, 36, angle=angle, scale=(3, 2), flip_x=True)
    drawn = picture(harness).any(axis=2)
    probe, covered = thing(harness, harness.game.assets.blank(1, 1, "white"), size=(1, 1)), np.zeros_like(drawn)
    for y, x in np.ndindex(64, 64):
        probe.position = x, y
        covered[y, x] = probe.overlaps_pixels(turned)
    assert drawn.sum() > 100
    assert (covered != drawn).sum() <= 2


def test_pixel_overlap_follows_the_animation_and_checks_its_argument(play):
    harness = play()
    frames = [harness.game.assets.blank(8, 8, color) for color in ("transparent", "red")]
    a, b = thing(harness, Sprite(frames, every=2)), thing(harness)
    assert not a.overlaps_pixels(b)
    harness.run(2)
    assert a.overlaps_pixels(b)
    assert not a.overlaps_pixels(thing(harness, None))
    with pytest.raises(EngineError, match="another GameObject"):
        a.overlaps_pixels(b.box)
    a.scale = b.scale = 1e6
    with pytest.raises(EngineError, match="too many"):
        a.overlaps_pixels(b)
    a.x = np.nan
    with pytest.raises(EngineError, match="position"):
        a.overlaps_pixels(b)
