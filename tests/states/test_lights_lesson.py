import numpy as np

from states.lessons.lights import EFFECTS, WATER_Y, LightsLesson


def test_the_firefly_stops_at_a_stone_which_casts_a_shadow(play):
    harness = play(LightsLesson())
    harness.press("down")
    harness.run(seconds=0.25)
    assert harness.state.firefly.box.bottom == 180
    green = harness.screenshot()[..., 1]
    assert green[130:140, 316:336].mean() > 3 * green[218:228, 316:336].mean()


def test_space_goes_through_the_effects(play):
    harness, pictures = play(LightsLesson()), []
    for _ in EFFECTS:
        harness.tap("space")
        pictures.append(harness.screenshot()[90:230].astype(int))
    assert harness.state.effect == 0
    assert all(np.abs(picture - pictures[-2]).mean() > 1 for picture in [*pictures[:-2], pictures[-1]])


def test_the_shader_has_ten_lines_and_mirrors_the_wall(gpu):
    harness = gpu(LightsLesson(), size=(640, 480))
    harness.run(frames=1)
    red, green, _, _ = harness.screenshot()[WATER_Y + 16 : WATER_Y + 40, 540:590].mean(axis=(0, 1))
    assert len(harness.state.code) == 10
    assert red > green  # Only the red lantern's reflection can make blue water this colour.
