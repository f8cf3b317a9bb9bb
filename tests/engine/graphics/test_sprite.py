import pytest

from engine import EngineError, Sprite, State
from tests.helpers import noise, painted


def frames_over(harness, sprite, ticks):
    return "".join(str(harness.run(ticks=1) or sprite.frame) for _ in range(ticks))


@pytest.fixture
def harness(play):
    return play(size=(8, 8))


@pytest.fixture
def sheet(harness):
    return harness.game.assets.sheet(noise(64, 8))


def test_a_sprite_advances_every_third_tick_and_wraps(harness, sheet):
    assert frames_over(harness, Sprite(sheet), 25) == "0011122233344455566677700"


def test_each_sprite_has_its_own_counter(harness, sheet):
    first, others = Sprite(sheet), [Sprite(sheet) for _ in range(2)]
    harness.run(ticks=1)
    late = Sprite(sheet, every=2)
    harness.run(ticks=5)
    assert [sprite.frame for sprite in (first, *others, late)] == [2, 2, 2, 2]
    harness.run(ticks=1)
    assert (first.frame, late.frame) == (2, 3)


def test_changing_the_pace_keeps_the_frame(harness, sheet):
    sprite = Sprite(sheet)
    harness.run(ticks=7)
    sprite.every = 1
    assert (sprite.frame, frames_over(harness, sprite, 3)) == (2, "345")


def test_a_sprite_rests_while_its_state_is_covered(harness, sheet):
    sprite = Sprite(sheet, every=1)
    harness.game.push_state(State())
    harness.run(ticks=5)
    harness.game.pop_state()
    assert frames_over(harness, sprite, 2) == "12"


def test_a_sprite_handed_to_the_next_state_keeps_running(harness, sheet):
    sprite = Sprite(sheet, every=1)
    harness.game.change_state(State())
    assert frames_over(harness, sprite, 2) == "12"


def test_a_clip_played_once_holds_its_last_frame_and_says_so(harness, sheet):
    sprite, seen = Sprite(sheet, every=2), []
    for _ in range(6):
        sprite.play([5, 3], loop=False)
        seen.append((sprite.frame, sprite.finished))
        harness.run(ticks=1)
    assert seen == [(5, False), (5, False), (3, False), (3, False), (3, True), (3, True)]


def test_the_canvas_draws_a_sprites_current_frame(harness, sheet):
    sprite = Sprite(sheet, every=1)
    assert (painted(harness, lambda canvas: canvas.image(sprite, 0, 0)) == noise(64, 8)[:, 8:16]).all()


@pytest.mark.parametrize(
    "make",
    [
        lambda sheet: Sprite([]),
        lambda sheet: Sprite(sheet, every=0),
        lambda sheet: Sprite(sheet).play("run"),
        lambda sheet: sheet[8],
    ],
)
def test_misuse_is_an_engine_error(sheet, make):
    with pytest.raises(EngineError):
        make(sheet)


@pytest.mark.parametrize("ticks_before", [0, 3, 15])
def test_loop_applies_to_the_clip_that_is_playing(play, ticks_before):
    harness = play()
    sprite = Sprite([harness.game.assets.blank(1, 1)] * 3, every=2)
    harness.run(ticks_before)
    frame = sprite.frame
    sprite.play(None, loop=False)
    assert (sprite.frame, sprite.finished) == (frame, False)
    for _ in range(6):
        sprite.play(None, loop=False)
        sprite.play(None)
        harness.run(1)
    assert (sprite.frame, sprite.finished) == (2, True)
    sprite.play(None, loop=True)
    harness.run(2)
    assert (sprite.frame, sprite.finished) == (0, False)
