import pytest

from engine import EngineError, Fade, Slide
from tests.helpers import Scripted


def filled(color):
    return Scripted(draw=lambda state, canvas: canvas.clear(color))


def shown(harness):
    return harness.screenshot()[0, ::7, :3].ravel().tolist()


@pytest.fixture
def harness(studio):
    harness = studio(filled((200, 0, 0)), size=(8, 8), fps=20, tick_rate=20)
    harness.run(frames=1)
    return harness


def test_a_fade_goes_through_its_colour_and_the_new_state_waits_until_it_can_be_seen(harness):
    harness.game.push_state(filled((0, 0, 200)), transition=Fade(0.2))
    pictures, ticks = [], []
    for _ in range(4):
        harness.run(frames=1)
        pictures += shown(harness)[:3]
        ticks.append(harness.game.ticks)
    assert pictures == pytest.approx([100, 0, 0, 0, 0, 0, 0, 0, 100, 0, 0, 200], abs=2)
    assert ticks == [1, 1, 2, 3]


def test_a_slide_uncovers_the_new_state_and_the_result_reaches_resume(harness):
    results = []
    harness.state.resume = results.append
    harness.game.push_state(filled((0, 0, 200)))
    harness.run(frames=1)
    harness.game.pop_state("done", transition=Slide(0.2, "left"))
    harness.run(frames=2)
    assert (shown(harness), results) == ([0, 0, 200, 200, 0, 0], ["done"])


def test_a_wrong_transition_changes_nothing(harness):
    with pytest.raises(EngineError, match=r"Fade\(\)"):
        harness.game.pop_state(transition="fade")
    assert harness.game.running
