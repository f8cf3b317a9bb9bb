import asyncio
import itertools
import json

import pytest

from engine import CommandLine, Engine, EngineError, State
from engine.testing import FakeClock
from tests.helpers import Counting, Scripted, ink_box, linux_only, painted


def engine(**options):
    return Engine("test", **{"headless": True, "clock": FakeClock(), "size": (64, 48), **options})


def quitting_at(tick, **hooks):
    return Scripted(update=lambda state, dt: state.game.ticks + 1 >= tick and state.game.quit(), **hooks)


def test_run_closes_the_engine_unless_a_with_block_will():
    game = engine()
    game.run(quitting_at(3))
    assert game.ticks == 3
    with pytest.raises(EngineError, match="closed"):
        game.screenshot()
    with engine() as game:
        game.run(quitting_at(3))
        assert game.screenshot().shape == (48, 64, 4)


@pytest.mark.parametrize("error", [KeyboardInterrupt, ValueError])
def test_every_way_out_exits_the_states_and_closes(error):
    def update(state, dt):
        raise error

    exits, game = [], engine()
    with pytest.raises(error):
        game.run(Scripted(update=update, exit=lambda state: exits.append(state)))
    assert len(exits) == 1
    with pytest.raises(EngineError, match="closed"):
        game.push_state(State())


def test_step_never_waits_and_follows_the_hosts_time():
    clock = FakeClock()
    with engine(clock=clock) as game:
        game.push_state(Counting())
        game.step()
        for _ in range(100):
            clock.work_ns(10_000_000)
            game.step()
        assert (clock.now_ns(), game.frames, game.ticks) == (1_000_000_000, 101, 61)


def test_run_async_shares_the_loop_and_a_second_start_is_harmless():
    clock, turns = FakeClock(), []
    game = engine(clock=clock, fps=50, tick_rate=50)

    async def neighbour():
        await game.run_async(State())
        while game.running:
            turns.append(len(game.states))
            await asyncio.sleep(0)

    async def both():
        await asyncio.gather(game.run_async(quitting_at(10)), neighbour())

    asyncio.run(both())
    assert len(turns) >= 9
    assert set(turns) == {1}
    assert (game.ticks, clock.now_ns()) == (10, 200_000_000)


def test_starting_or_stopping_twice_is_harmless():
    def update(state, dt):
        state.game.run(State())
        state.game.quit()
        state.game.quit()

    game = engine()
    game.run(Scripted(update=update))
    game.close()
    game.step()
    assert (game.ticks, game.frames) == (1, 1)


@pytest.mark.parametrize("hook", ["enter", "update", "draw", "exit"])
def test_a_state_may_close_the_engine_from_any_hook(hook):
    def close_and_go_on(state, *arguments):
        state.game.close()
        state.game.canvas.text("still safe", 0, 0)

    game = engine()
    game.run(quitting_at(3, **{hook: close_and_go_on}) if hook != "update" else Scripted(update=close_and_go_on))
    assert game.states == []


def test_losing_focus_pauses_with_a_prompt_and_time_does_not_jump(play):
    harness = play(Counting())
    harness.run(ticks=2)
    harness.focus(False)
    harness.run(frames=30)
    harness.stall(5)
    assert harness.game.paused
    assert harness.game.ticks == 2
    assert (harness.screenshot()[200:280, 200:440, :3] == 255).all(axis=2).any()
    with pytest.raises(EngineError, match="paused"):
        harness.run(ticks=1)
    harness.focus(True)
    harness.run(frames=3)
    assert harness.game.ticks == 5


def test_the_click_that_starts_the_game_is_not_passed_on(play):
    clicks = []
    harness = play(Scripted(update=lambda state, dt: clicks.append(state.input.held("mouse:left"))))
    harness.focus(False)
    harness.click(5, 5)
    assert clicks == [False]


def test_a_state_can_keep_running_without_focus(play):
    harness = play(Scripted(pause_on_focus_loss=False))
    harness.focus(False)
    harness.run(frames=5)
    assert harness.game.ticks == 5


def test_the_canvas_can_be_resized_in_mid_game(play):
    harness = play(size=(64, 48))
    harness.game.size = (100, 20)
    assert painted(harness, lambda canvas: canvas.rect(0, 0, *canvas.size)).min() == 255
    assert harness.screenshot().shape == (20, 100, 4)
    with pytest.raises(EngineError, match="size"):
        harness.game.size = (0, 20)


def test_the_fps_label_is_the_lectures(play):
    labelled, by_hand = play(fps=30, show_fps=True), play()
    labelled.run(frames=3)
    expected = painted(by_hand, lambda canvas: canvas.text("33 ms, 30.0 fps", 627, 9, 12, anchor="topright"))
    assert ink_box(expected)
    assert (labelled.screenshot()[..., :3] == expected).all()


def test_any_game_gets_the_standard_options(tmp_path):
    report, picture = tmp_path / "report.json", tmp_path / "그림.png"
    given = ["--fps", "50", "--frames", "25", "--report", str(report), "--screenshot", str(picture)]
    engine(fps=10, options=CommandLine().parse_args(given)).run(Counting())
    measured = json.loads(report.read_text())
    assert [measured[key] for key in ("frames", "seconds", "fps", "late_frames")] == [25, 0.5, 50, 0]
    assert measured["frame_ms"] == pytest.approx({"p50": 20, "p99": 20, "max": 20}, rel=1e-3)
    assert measured["states"] == ["Counting"]
    assert picture.read_bytes().startswith(b"\x89PNG")


@linux_only
def test_with_no_display_the_engine_says_so_unless_a_driver_was_asked_for(python):
    source = "from engine import Engine; Engine('x').close()"
    assert "NoDisplayError: There is no display" in python("-c", source).stderr
    assert python("-c", source, SDL_VIDEODRIVER="dummy").returncode == 0


def test_closing_in_any_order_and_twice_exits_0(python):
    steps = ["a.close()", "b.close()", "a.close(); a.quit()", "use(a)", "use(b)"]
    source = f"""
import contextlib, gc
import numpy as np
from engine import Engine, EngineError, State

def use(game):
    canvas = game.canvas
    for call in (lambda: canvas.text("한", 0, 0), lambda: canvas.image(image, 0, 0), game.step, game.screenshot):
        with contextlib.suppress(EngineError):
            call()

for order in {list(itertools.permutations(steps))[::4]}:
    a, b = (Engine("x", size=(8, 8), headless=True) for _ in "ab")
    image = a.assets.image(np.zeros((2, 2, 3), np.uint8))
    a.push_state(State())
    use(a)
    for step in order:
        exec(step)
    gc.collect()
use(Engine("never closed", headless=True))
"""
    done = python("-W", "error::UserWarning", "-c", source)
    assert (done.returncode, done.stderr) == (0, "")
