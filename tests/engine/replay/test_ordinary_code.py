"""Code as students write it must replay."""

import random

import numpy as np
import pytest

from engine import Engine, GameObject, KeyDown, ReplayError, Sprite, State
from engine.testing import Harness
from tests.helpers import Scripted

SOURCES = {
    "random": random.random,
    "gauss": lambda: random.gauss(0, 1),
    "numpy": lambda: np.random.rand(),
    "numpy's normal": lambda: np.random.randn(),
    "a new Random": lambda: random.Random().random(),
    "default_rng": lambda: np.random.default_rng().random(),
    "seeded with nothing": lambda: (random.seed(), np.random.seed(), random.random() + np.random.rand())[2],
}


def taking_from(source, **hooks):
    return Scripted(
        seen=[],
        update=lambda state, dt: state.seen.append(source()),
        **{"draw": lambda state, canvas: source(), **hooks},
    )


@pytest.mark.parametrize("seed", [None, 3])
@pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)
def test_random_numbers_replay_whatever_draw_and_the_test_take(source, seed):
    with Harness(first := taking_from(source), seed=seed, fps=144, size=(8, 8)) as harness:
        for _ in range(35):
            harness.run(ticks=1)
            source()
    with Harness(again := taking_from(source), replay=harness.recording, fps=24) as harness:
        harness.run_to_end()
    assert again.seen == first.seen
    assert len(set(first.seen)) == 35


def run(source, ticks=5, **options):
    hooks = options.pop("hooks", {})
    with Harness(state := taking_from(source, **hooks), size=(8, 8), **options) as harness:
        harness.run(ticks=ticks)
    return state.seen


@pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)
def test_the_engines_seed_decides_the_numbers_and_with_none_each_game_differs(source):
    run(source, seed=None)  # Whatever an earlier test seeded is now in the past.
    first = run(source, seed=1)
    random.random(), np.random.rand(1000)
    assert run(source, seed=1) == first != run(source, seed=2)
    assert run(source, seed=None) != run(source, seed=None)


@pytest.mark.parametrize("seed", [None, 3])
@pytest.mark.parametrize("where", ["before", "enter"])
def test_a_games_own_seed_keeps_its_meaning(where, seed):
    def seed_both(state=None):
        random.seed(42)
        np.random.seed(42)

    def both():
        return random.gauss(0, 1), np.random.randn()

    seed_both()
    expected = [both() for _ in range(5)]
    if where == "before":
        seed_both()
    assert run(both, seed=seed, hooks={"enter": seed_both} if where == "enter" else {}) == expected


def test_random_numbers_in_draw_change_from_frame_to_frame_and_repeat_under_a_seed():
    def drawn():
        numbers = []
        run(lambda: None, hooks={"draw": lambda state, canvas: numbers.append(random.random())})
        return numbers

    assert drawn() == drawn()
    assert len(set(drawn())) == 5


def test_two_open_games_do_not_share_their_numbers(play):
    alone = run(random.random)
    first, second = play(taking_from(random.random)), play(taking_from(random.random))
    for _ in range(5):
        first.run(ticks=1)
        second.run(ticks=1)
    assert first.state.seen == second.state.seen == alone


@pytest.mark.parametrize("source", ["random", "numpy"])
def test_taking_other_random_numbers_is_a_divergence(play, source):
    first = play()
    first.run(ticks=3)
    with pytest.raises(ReplayError, match="random numbers are not as recorded"):
        play(taking_from(SOURCES[source]), replay=first.recording).run_to_end()


class Hoarder(State):
    def __init__(self):
        self.things = {GameObject(): f"early {number}" for number in range(20)}
        self.seen = []

    def update(self, dt):
        for make in (GameObject, State, lambda: Sprite([self.assets.blank(1, 1)]), lambda: self.after(1, int)):
            self.things[make()] = len(self.things)
        self.seen.append([self.things[thing] for thing in set(self.things)])

    def draw(self, canvas):
        self.litter = {GameObject() for _ in range(7)}


def test_a_set_of_objects_has_the_same_order_in_a_replay():
    with Harness(State()):
        pass
    with Harness(first := Hoarder(), fps=144) as harness:
        harness.run(ticks=20)
    with Harness(again := Hoarder(), replay=harness.recording) as harness:
        harness.run_to_end()
    assert again.seen == first.seen


STUDENTS_GAME = """
import os, random, time
os.chdir(os.path.dirname(os.path.abspath(__file__)))
import numpy
from engine import *

{top}

class Play(State):
    def __init__(self):
        self.seen = [EARLY, random.random()]

    def update(self, dt):
        self.seen += [random.random(), numpy.random.rand(), "".join(set("abcdefghijklmnop"))]

    def draw(self, canvas):
        random.random(), numpy.random.rand()

    def exit(self):
        print(self.seen)

Engine("x", headless=True, options={options}).run(Play())
"""


@pytest.mark.parametrize(
    "top",
    [
        "EARLY = random.random()",  # numpy.random is first imported in the middle of a tick
        "EARLY = numpy.random.rand(), numpy.random.default_rng().random(), random.Random().random()",
        "EARLY = random.seed(time.time())",
    ],
)
def test_a_whole_program_replays_in_another_process(python, tmp_path, top):
    (tmp_path / "game").mkdir()
    script = tmp_path / "game" / "main.py"
    script.write_text(STUDENTS_GAME.format(top=top, options="CommandLine().parse_args()"), "utf-8")
    other, first = (python("game/main.py", "--record", "r", "--frames", 3, cwd=tmp_path) for _ in range(2))
    again = python(script, "--replay", "r")
    assert (first.stderr, again.stderr) == ("", "")
    assert again.stdout == first.stdout + "The game followed the replay for all of its 3 ticks.\n"
    assert other.stdout != first.stdout
    script.write_text(STUDENTS_GAME.format(top=top, options="None"), "utf-8")
    assert python("-m", "engine", "replay", tmp_path / "game" / "r", script).stdout == again.stdout


def test_a_game_that_does_not_use_numpys_generator_does_not_import_it(python):
    source = "import sys, engine; engine.Engine('x', headless=True).run(); print('numpy.random' in sys.modules)"
    assert python("-c", source).stdout == "False\n"


@pytest.mark.parametrize("key", ["escape", "enter", "space", "end", "f5"])
def test_keys_that_the_game_posts_do_not_work_the_tools(key, tmp_path):
    def poster():
        def update(state, dt):
            state.pressed += state.input.pressed(key)
            if state.game.ticks == 3:
                state.game.post(KeyDown(key))

        return Scripted(update=update, pressed=0)

    with Harness(poster(), record=tmp_path / "r", debug=True) as harness:
        harness.run(ticks=10)
    with Engine("x", headless=True, replay=tmp_path / "r") as game:
        game.push_state(state := poster())
        for _ in range(20):
            game.step()
        assert (game.running, game.ticks, state.pressed) == (False, 10, 1)
