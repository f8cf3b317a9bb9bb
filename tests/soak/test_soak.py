import os
from contextlib import ExitStack

import pytest

from tests.helpers import linux_only
from tests.soak.churn import Churn
from tests.soak.growth import growth, too_much
from tests.soak.runs import STATES, monkey


@pytest.fixture(params=["software", "gpu"])
def renderer(request, monkeypatch):
    monkeypatch.setattr(Churn, "different_texts", 8)
    if request.param == "gpu":
        pytest.importorskip("moderngl")
        monkeypatch.setenv("DISPLAY", request.getfixturevalue("display"))
    return request.param


@linux_only
@pytest.mark.filterwarnings("ignore:The shader water.glsl needs the GPU")
@pytest.mark.parametrize(("run", "steps"), [("alone", 400), ("one_match", 24), ("many_matches", 8)])
def test_nothing_grows(renderer, run, steps):
    assert not too_much(growth(run, steps, renderer))


@linux_only
@pytest.mark.filterwarnings("ignore:The shader water.glsl needs the GPU")
def test_each_kind_of_leak_is_noticed(renderer):
    kept = []
    with ExitStack() as files:

        def leak(game):
            backend = game.__engine__.graphics.backend
            kept.append([b"x" * 2**20, files.enter_context(open(os.devnull, "rb")), [[] for _ in range(400)]])
            if renderer == "gpu":
                backend.device.texture((512, 512))
                backend.device.own(backend.device.gl.buffer(reserve=16))
            else:
                backend.renderer.fitted(None, (512, 512))

        noticed = set(too_much(growth("alone", 32, renderer, leak)))
    everywhere = {"megabytes", "objects", "handles", "textures", "texture megabytes"}
    assert noticed == everywhere | ({"buffers"} if renderer == "gpu" else set())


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
