import gc
import weakref

import pytest

from engine import Engine, EngineError, Fade, GameObject, State
from engine.testing import FakeClock
from tests.helpers import Scripted, painted


class Logged(State):
    def __init__(self, name, log, transparent=False):
        self.transparent = transparent
        for hook in ("enter", "exit", "pause", "update", "draw"):
            setattr(self, hook, lambda *_, hook=hook: log.append(f"{name}.{hook}"))
        self.resume = lambda result: log.append(f"{name}.resume({result})")


def test_push_pauses_pop_resumes_and_change_replaces(play):
    log = []
    game = play(Logged("a", log)).game
    game.push_state(Logged("b", log))
    game.change_state(Logged("c", log))
    game.pop_state(7)
    assert log == ["a.enter", "a.pause", "b.enter", "b.exit", "c.enter", "c.exit", "a.resume(7)"]


def test_changes_wait_for_the_end_of_the_tick_and_apply_in_order(play):
    log = []

    def update(state, dt):
        state.game.push_state(Logged("a", log))
        state.game.push_state(Logged("b", log))
        log.append(f"still on top: {state.game.state is state}")

    harness = play(Scripted(update=update))
    harness.run(ticks=1)
    assert log == ["still on top: True", "a.enter", "a.pause", "b.enter", "b.draw"]


def test_only_the_top_ticks_and_a_transparent_state_shows_those_below(play):
    log = []
    harness = play(Logged("hidden", log))
    harness.game.push_state(Logged("game", log))
    harness.game.push_state(Logged("menu", log, transparent=True))
    log.clear()
    harness.run(frames=1)
    assert log == ["menu.update", "game.draw", "menu.draw"]


def test_a_covered_state_is_drawn_at_alpha_1(play):
    alphas = []
    harness = play(Scripted(draw=lambda state, canvas: alphas.append(canvas.alpha)), fps=144)
    harness.game.push_state(Scripted(transparent=True))
    harness.run(frames=5)
    assert alphas == [1] * 5


def test_an_empty_stack_ends_the_game_and_leaves_the_last_picture(play):
    harness = play(size=(4, 4))
    painted(harness, lambda canvas: canvas.clear("red"))
    harness.state.update = lambda dt: (harness.game.pop_state(), harness.game.pop_state())
    harness.run(ticks=5)
    assert (harness.game.running, harness.game.ticks, harness.state) == (False, 2, None)
    assert (harness.screenshot() == (255, 0, 0, 255)).all()


def test_changing_states_from_draw_is_an_error(play):
    harness = play(Scripted(draw=lambda state, canvas: state.game.pop_state()))
    with pytest.raises(EngineError, match="in draw"):
        harness.run(frames=1)


def test_a_class_or_a_state_that_is_there_already_is_refused(play):
    harness = play()
    with pytest.raises(EngineError, match=r"State\(\)"):
        harness.game.push_state(State)
    with pytest.raises(EngineError, match="already"):
        harness.game.push_state(harness.state)


def test_a_state_that_fails_to_enter_leaves_the_stack_as_it_was(play):
    log = []
    harness = play(Logged("a", log))
    with pytest.raises(ZeroDivisionError):
        harness.game.push_state(Scripted(enter=lambda state: 1 / 0, exit=lambda state: log.append("exit")))
    assert log == ["a.enter", "a.pause", "a.resume(None)"]
    assert len(harness.game.states) == 1


def test_closing_exits_every_state_from_the_top_even_if_one_raises(play):
    log = []
    harness = play(Logged("a", log))
    harness.game.push_state(Scripted(exit=lambda state: 1 / 0))
    with pytest.raises(ZeroDivisionError):
        harness.close()
    assert log[-1] == "a.exit"


def test_using_the_engine_in_init_says_where_to_move_the_code():
    with pytest.raises(EngineError, match=r"from __init__ to enter\(\)"):
        State().assets.image("hero.png")


class Foggy(State):
    def __init__(self, images):
        self.images = images

    def enter(self):
        self.fog = self.world.spawn(GameObject()).sprite = self.assets.blank(8, 8, "navy")
        self.images.append(weakref.ref(self.fog))
        self.retry = lambda: self.game.change_state(Foggy(self.images), transition=Fade(0.05))
        self.after(0.1, self.retry)

    def update(self, dt):
        gc.collect(1)  # It is now among the oldest objects, as a state that has lasted would be.
        assert [image() for image in self.images[:-1]] == [None] * (len(self.images) - 1)
        if len(self.images) == 3:
            self.game.quit()


def test_a_state_that_has_left_frees_its_images_at_once():
    Engine("x", headless=True, clock=FakeClock()).run(Foggy(images := []))
    assert len(images) == 3
