"""An object's packed style is kept between frames. No way of changing its looks may leave an old one showing."""

import numpy as np
import pytest

from engine import GameObject
from tests.helpers import noise
from tests.things import picture

WAYS = {
    "assignment": lambda obj: setattr(obj, "alpha", 0.25),
    "deletion": lambda obj: delattr(obj, "tint"),
    "vars": lambda obj: vars(obj).update(scale=2),
    "hiding through vars": lambda obj: vars(obj).update(visible=False),
    "flip_x": lambda obj: setattr(obj, "flip_x", True),
    "flip_y": lambda obj: setattr(obj, "flip_y", True),
    "flash": lambda obj: obj.flash("blue", 9),
    "its class's attribute": lambda obj: setattr(type(obj), "scale", 2),
    "another class": lambda obj: setattr(obj, "__class__", type("Large", (GameObject,), {"scale": 2})),
}


def tinted(harness, **class_attributes):
    obj = harness.state.world.spawn(type("Kind", (GameObject,), class_attributes)(), 20, 20)
    obj.sprite, obj.tint = harness.game.assets.image(noise(8, 8)), "orange"
    return obj


def after_some_frames(harness):
    for _ in range(4):
        harness.run(1)
        shown = picture(harness)
    return shown


@pytest.mark.parametrize("class_attributes", [{}, {"alpha": 0.75}])
@pytest.mark.parametrize("change", WAYS.values(), ids=WAYS)
def test_a_change_shows_after_the_tick_that_made_it(play, change, class_attributes):
    harness = play(size=(64, 64))
    obj = tinted(harness, **class_attributes)
    before = after_some_frames(harness)
    obj.after(0, lambda: change(obj))
    harness.run(1)
    shown = picture(harness)

    obj.destroy()
    change(tinted(harness, **class_attributes))
    assert (shown != before).any()
    assert (shown == after_some_frames(harness)).all()


@pytest.mark.parametrize("kind", [list, np.array])
def test_a_scale_that_changes_in_place_shows(play, kind):
    harness = play(size=(64, 64))
    obj = tinted(harness)
    obj.scale = (1, 2)
    expected = after_some_frames(harness)
    obj.scale = kind([1, 1])
    after_some_frames(harness)
    obj.scale[1] = 2
    assert (after_some_frames(harness) == expected).all()


def test_a_long_flash_ends_on_time(play):
    harness = play(size=(64, 64))
    obj = tinted(harness)
    before = after_some_frames(harness)
    obj.flash("white", 5 / 60)
    assert (after_some_frames(harness) != before).any()
    harness.run(1)
    assert (picture(harness) == before).all()
