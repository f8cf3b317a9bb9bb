"""What the calls of a frame do, in each of the ways to run a game."""

import asyncio

import pytest
import sdl2

from engine import Engine, EngineError, GameObject, KeyDown, State
from engine.testing import FakeClock
from tests.helpers import Counting, Scripted, ink_box
from tests.sdl_events import push


def engine(**options):
    return Engine("test", **{"headless": True, "clock": FakeClock(), "size": (64, 48), **options})


def by_run(game, state):
    game.run(state)


def by_run_async(game, state):
    asyncio.run(game.run_async(state))


def by_step(game, state):
    game.push_state(state)
    while game.running:
        game.step()


def test_the_defaults_are_those_of_the_manual():
    with Engine("My game", headless=True, clock=FakeClock()) as game:
        assert (game.title, game.size, game.fps, game.tick_rate) == ("My game", (640, 480), 60, 60)
        assert (game.pacing, game.timestep, game.headless) == ("delay", "fixed", True)
        assert (game.fullscreen, game.pixel_perfect, game.show_fps, game.paused) == (False, False, False, False)


@pytest.mark.parametrize("loop", [by_run, by_run_async])
def test_each_frame_updates_draws_and_waits(loop):
    class Short(Counting):
        def update(self, dt):
            super().update(dt)
            if len(self.dts) == 3:
                self.game.quit()

    clock = FakeClock()
    loop(game := engine(clock=clock, fps=50, tick_rate=50), state := Short())
    assert (state.calls, game.frames, clock.now_ns()) == ("ududud", 3, 60_000_000)


@pytest.mark.parametrize("loop", [by_run, by_run_async, by_step])
def test_each_frame_takes_the_systems_events_and_adds_the_fps_label(loop):
    def update(state, dt):
        pressed.append(state.input.any_pressed())
        state.game.quit()

    pressed = []
    with engine(size=(200, 48), show_fps=True) as game:
        push(sdl2.SDL_KEYDOWN, "key", keysym=sdl2.SDL_Keysym(scancode=sdl2.SDL_SCANCODE_X))
        loop(game, Scripted(update=update))
        assert pressed == ["x"]
        assert game.screenshot()[..., :3].any()


def test_the_fps_label_has_a_dark_box_behind_all_of_it(play):
    harness = play(
        Scripted(draw=lambda state, canvas: canvas.rect(0, 0, 200, 48, (0, 200, 0))), size=(200, 48), show_fps=True
    )
    harness.run(frames=3)
    picture = harness.screenshot()[..., :3]
    (box_x, _, box_width, _), (x, _, width, _) = ink_box(picture[..., 1:2] < 100), ink_box(picture[..., :1] > 0)
    assert box_x < x < x + width < box_x + box_width


def test_step_updates_and_then_draws():
    with engine() as game:
        game.push_state(state := Counting())
        game.step()
        assert state.calls == "ud"


@pytest.mark.parametrize("loop", [by_run, by_run_async])
def test_inside_a_with_block_a_game_can_run_again(loop):
    with engine() as game:
        for _ in range(2):
            loop(game, Scripted(update=lambda state, dt: state.game.quit()))
        assert (game.ticks, len(game.states)) == (2, 1)
    with pytest.raises(EngineError, match="closed"):
        loop(game, State())


def test_a_tick_has_the_order_that_the_manual_gives(play):
    class Brief(GameObject):
        def start(self):
            calls.append("start")

        def update(self, dt):
            calls.append("object")
            self.game.push_state(Scripted(enter=lambda state: calls.append("enter")))
            self.destroy()

        def on_destroy(self):
            calls.append("on_destroy")

    calls = []
    state = Scripted(
        handle_events=lambda state, events: calls.append("events"), update=lambda state, dt: calls.append("update")
    )
    harness = play(state, size=(8, 8))
    state.world.spawn(Brief())
    harness.run(ticks=1)
    assert calls == ["events", "start", "update", "object", "on_destroy", "enter"]


def test_no_tick_follows_a_quit_even_in_a_frame_that_has_more_due(play):
    harness = play(Scripted(update=lambda state, dt: state.game.ticks == 4 and state.game.quit()), size=(8, 8), fps=10)
    harness.run(frames=5)
    assert harness.game.ticks == 5


@pytest.mark.parametrize("call", ["handle_events", "update", "draw", "regulate_fps", "update_screen", "step"])
def test_a_state_cannot_make_the_loops_calls(play, call):
    harness = play(Scripted(update=lambda state, dt: getattr(state.game, call)()), size=(8, 8))
    with pytest.raises(EngineError, match="loop's calls"):
        harness.run(ticks=1)


def test_the_canvas_cannot_be_resized_in_draw(play):
    harness = play(Scripted(draw=lambda state, canvas: setattr(state.game, "size", (9, 9))), size=(8, 8))
    with pytest.raises(EngineError, match="resize the canvas in draw"):
        harness.run(frames=1)


def test_pixel_perfect_and_size_can_be_set_one_at_a_time(play):
    game = play(size=(8, 8)).game
    game.pixel_perfect = True
    game.size = (16, 12)
    assert (game.size, game.pixel_perfect) == ((16, 12), True)


@pytest.mark.parametrize("call", [Engine.run, Engine.screenshot, lambda game: game.post(KeyDown("x"))])
def test_the_end_of_a_with_block_closes_the_engine(call):
    with engine() as game:
        pass
    with pytest.raises(EngineError, match="closed"):
        call(game)


def test_a_close_that_update_asks_for_happens_when_update_has_returned(play):
    calls = []
    state = Scripted(
        update=lambda state, dt: state.game.close() or calls.append("update"), exit=lambda state: calls.append("exit")
    )
    play(state, size=(8, 8)).game.update()
    assert calls == ["update", "exit"]


def test_a_screenshot_draws_again_only_if_the_game_has_changed():
    with engine() as game:
        game.push_state(Scripted(draw=lambda state, canvas: canvas.rect(game.ticks, 0, 1, 1)))
        assert ink_box(game.screenshot()[..., :3]) == (0, 0, 1, 1)
        game.update()
        assert ink_box(game.screenshot()[..., :3]) == (1, 0, 1, 1)
        game.size = (9, 9)
        assert ink_box(game.screenshot()[..., :3]) == (1, 0, 1, 1)
        game.change_state(state := Counting())
        game.screenshot()
        game.screenshot()
        assert state.calls == "d"


def test_a_screenshot_does_not_overwrite_a_file_of_another_kind(play, tmp_path):
    notes = tmp_path / "notes.png"
    notes.write_text("These are my notes.")
    with pytest.raises(EngineError, match="PNG"):
        play(size=(8, 8)).screenshot(notes)
    assert notes.read_text() == "These are my notes."


def test_losing_focus_dims_the_whole_picture_and_puts_the_prompt_in_the_middle(play):
    harness = play(Scripted(draw=lambda state, canvas: canvas.rect(0, 0, 200, 100, (0, 200, 0))), size=(200, 100))
    harness.focus(False)
    harness.run(frames=1)
    picture = harness.screenshot()[..., :3]
    assert (picture[0, 0] == picture[-1, -1]).all()
    assert 30 < picture[0, 0, 1] < 100
    x, y, width, height = ink_box(picture > 200)
    assert (x + width / 2, y + height / 2) == pytest.approx((100, 50), abs=2)
