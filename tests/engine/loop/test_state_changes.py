"""What pushes, pops and changes do at the edges of the stack."""

import numpy as np
import pytest

from engine import EngineError, Sprite, State
from tests.helpers import Counting, Scripted


def test_a_transparent_state_at_the_bottom_is_drawn_too(play):
    bottom, top = Counting(), Counting()
    bottom.transparent = top.transparent = True
    harness = play(bottom, size=(8, 8))
    harness.game.push_state(top)
    harness.run(frames=1)
    assert (bottom.calls, top.calls) == ("d", "ud")


def test_the_top_state_can_be_changed_to_itself_but_not_to_one_below_it(play):
    game = play(size=(8, 8)).game
    game.push_state(middle := State())
    game.push_state(top := State())
    game.change_state(top)
    with pytest.raises(EngineError, match="on the stack already"):
        game.change_state(middle)
    assert game.states[1:] == [middle, top]


def test_the_changes_that_a_failed_enter_asked_for_never_happen(play):
    def enter(state):
        state.game.push_state(State())
        raise ValueError

    harness = play(size=(8, 8))
    with pytest.raises(ValueError):
        harness.game.push_state(Scripted(enter=enter))
    harness.run(ticks=1)
    assert len(harness.game.states) == 1


def test_a_states_sprites_stop_while_it_is_covered_and_go_on_afterwards(play):
    harness = play(size=(8, 8))
    images = [harness.game.assets.image(np.full((1, 1, 3), shade, np.uint8)) for shade in range(10)]
    sprite = Sprite(images, every=1)
    assert sprite.image is images[0]
    for shown in (2, 4):
        harness.run(ticks=2)
        harness.game.push_state(State())
        harness.run(ticks=3)
        harness.game.pop_state()
        assert sprite.image is images[shown]
