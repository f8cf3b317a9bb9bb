import pytest

from tests.helpers import linux_only
from tests.soak.runs import STATES, churn, monkey


@linux_only
def test_churn_leaves_memory_flat_and_opens_no_more_handles():
    growth_mb, handles = churn(warm_up=5000, frames=5000)
    assert growth_mb < 5
    assert handles <= 0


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
