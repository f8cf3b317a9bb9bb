"""Random input into the demo's states."""

from random import Random

from engine import State
from engine.testing import Harness
from states.catalog import catalog
from states.intro import Intro

STATES = {"intro": Intro} | {entry.name: entry.make for entry in catalog()}
CONTROLS = [
    *("left", "right", "up", "down", "space", "enter", "escape", "backspace", "left_shift", *"zxpqet123456"),
    *("mouse:left", "wheel:up", "wheel:down", "pad:a", "pad:b", "pad:start", "pad2:left_stick_up"),
]


class Restarter(State):
    """Under the state that is tried, so that quitting it starts it again."""

    pause_on_focus_loss = False

    def __init__(self, make):
        self.make, self.starts = make, 0

    def update(self, dt):
        self.starts += 1
        self.game.push_state(self.make())

    def fingerprint(self):
        return self.starts, [type(state).__name__ for state in self.game.states]


def monkey(name, ticks, seed=0):
    """Random input, and then its replay at another frame rate, which raises if it strays. Returns both tick counts."""
    dice, options = Random(seed), {"naive_work": 1, "timestep": "lockstep", "draw": False}
    with Harness(Restarter(STATES[name]), fps=30, seed=seed, **options) as harness:
        while harness.game.ticks < ticks:
            control = dice.choice(CONTROLS)
            if dice.random() < (0.03 if control in ("escape", "pad:b", "p", "pad:start") else 0.5):
                harness.press(control)
            harness.release(dice.choice(CONTROLS))
            harness.release(dice.choice(CONTROLS))
            harness.move_mouse(dice.randrange(-9, 650), dice.randrange(-9, 490))
            if dice.random() < 0.1:
                dice.choice([harness.type, harness.compose])(dice.choice(["가", "a ", "", "\n"]))
                harness.tilt(dice.uniform(-1, 1), dice.uniform(-1, 1))
                harness.stall(dice.random())
            harness.run(ticks=dice.randrange(1, 8))
            if dice.random() < 0.05:
                harness.screenshot()
    with Harness(Restarter(STATES[name]), replay=harness.recording, fps=144, **options) as again:
        again.run_to_end()
    return harness.game.ticks, again.game.ticks
