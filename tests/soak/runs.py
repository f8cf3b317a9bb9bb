"""Churn and random input."""

import gc
import os
from random import Random

import numpy as np

from engine import BUNDLED_ASSETS, Fade, GameObject, Particles, Sprite, State
from engine.testing import Harness
from states.catalog import catalog
from states.intro import Intro

STATES = {"intro": Intro} | {entry.name: entry.make for entry in catalog()}
CONTROLS = [
    *("left", "right", "up", "down", "space", "enter", "escape", "backspace", "left_shift", *"zxpqet123456"),
    *("mouse:left", "wheel:up", "wheel:down", "pad:a", "pad:b", "pad:start", "pad2:left_stick_up"),
]


class Spark(GameObject):
    size, groups = (4, 4), ("churned",)

    def awake(self):
        self.sprite = Sprite(self.assets.sheet(BUNDLED_ASSETS / "platformer" / "spark.png"))
        self.after(self.game.rng.random() / 4, self.destroy)
        self.tween(self, 9, x=60)


class Churn(State):
    def enter(self):
        self.picture = self.assets.image(np.full((1 + self.game.ticks % 40, 9, 4), 200, np.uint8))
        self.sparks = Particles(self.picture.crop(0, 0, 1, 1))
        self.sparks.burst(9, 5, 5)
        self.world.on_overlap("churned", "churned", exit=lambda a, b: None)
        self.audio.play(BUNDLED_ASSETS / "sounds" / "move.wav", loop=True)

    def update(self, dt):
        game, luck = self.game, self.game.rng.random()
        self.sparks.update(dt)
        if luck < 0.2:
            self.world.spawn(Spark(), 1000 * luck, 0)
        elif luck < 0.22:
            self.audio.play(BUNDLED_ASSETS / "sounds" / "shot.wav", pan=luck)
        elif luck < 0.23:
            game.push_state(Churn()) if len(game.states) < 4 else game.pop_state(transition=Fade(0.05))
        elif luck < 0.24:
            game.change_state(Churn())

    def draw(self, canvas):
        super().draw(canvas)
        canvas.image(self.picture, 0, 0)
        canvas.text(f"{self.game.ticks} {chr(0xAC00 + self.game.ticks // 8 % 500)}", 0, 0, 12, wrap=60)


def usage():
    """Megabytes in memory, and open files and threads."""
    gc.collect()
    with open("/proc/self/statm") as memory:
        resident = int(memory.read().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20
    return resident, len(os.listdir("/proc/self/fd")) + len(os.listdir("/proc/self/task"))


def churn(warm_up, frames):
    """Returns the growth in megabytes, and in handles, after the warm-up."""
    with Harness(Churn(), size=(64, 32)) as harness:
        harness.run(frames=warm_up)
        memory, handles = usage()
        harness.run(frames=frames)
        memory_after, handles_after = usage()
        textures = len(harness.game.__engine__.graphics.backend.renderer._textures)
    return memory_after - memory, handles_after - handles + max(textures - 4, 0)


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
