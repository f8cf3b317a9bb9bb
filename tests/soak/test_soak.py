import ast

import pytest

from tests.helpers import linux_only
from tests.soak.runs import STATES, monkey

MEASURE = """
import os, sys
from tests.soak.churn import Churn
from tests.soak.growth import growth, too_much

Churn.different_texts, kept = 8, []

def leak(game):
    backend = game.__engine__.graphics.backend
    kept.append([b"x" * 2**20, open(os.devnull, "rb"), [[] for _ in range(400)]])
    if game.renderer == "gpu":
        backend.device.texture((512, 512))
        backend.device.own(backend.device.gl.buffer(reserve=16))
    else:
        backend.renderer.fitted(None, (512, 512))

run, steps, renderer, leaks = sys.argv[1:]
print(too_much(growth(run, int(steps), renderer, leak if leaks else None)))
"""


@pytest.fixture(params=["software", "gpu"])
def grown(request, python):
    """Each run has a process of its own. Memory that other tests have freed would hide a leak."""
    environment = {}
    if request.param == "gpu":
        pytest.importorskip("moderngl")
        environment["DISPLAY"] = request.getfixturevalue("display")

    def measure(run, steps, leaks=""):
        done = python(run, steps, request.param, leaks, source=MEASURE, **environment)
        assert done.returncode == 0, done.stderr
        return ast.literal_eval(done.stdout)

    measure.renderer = request.param
    return measure


@linux_only
@pytest.mark.parametrize(("run", "steps"), [("alone", 400), ("one_match", 24), ("many_matches", 8)])
def test_nothing_grows(grown, run, steps):
    assert grown(run, steps) == {}


@linux_only
def test_each_kind_of_leak_is_noticed(grown):
    everywhere = {"megabytes", "objects", "handles", "textures", "texture megabytes"}
    assert set(grown("alone", 32, "leak")) == everywhere | ({"buffers"} if grown.renderer == "gpu" else set())


@pytest.mark.parametrize("name", STATES)
def test_random_input_raises_nothing_and_replays_identically(name):
    played, replayed = monkey(name, 1500)
    assert played == replayed


def test_no_order_of_public_calls_kills_the_interpreter(python):
    done = python("-X", "faulthandler", "-m", "tests.soak.api_machine", 15)
    assert (done.returncode, done.stdout.splitlines()[-1:]) == (0, ["survived"]), done.stderr


def test_no_order_of_public_calls_kills_the_interpreter_on_the_gpu_backend(python, display):
    pytest.importorskip("moderngl")
    done = python("-X", "faulthandler", "-m", "tests.soak.api_machine", 6, "--gpu", DISPLAY=display)
    assert (done.returncode, done.stdout.splitlines()[-1:]) == (0, ["survived"]), done.stdout + done.stderr
