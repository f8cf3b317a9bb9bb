"""Calls the public API in random order, with fitting and unfitting arguments, after `close` too.

It fails if the interpreter dies, or on any error but an EngineError or numpy's own for an array given as
a flag or a name: python -m tests.soak.api_machine EXAMPLES [--gpu]
"""

import inspect
import os
import sys
import tempfile
import warnings
from collections import Counter
from contextlib import AbstractContextManager, suppress
from random import Random

import numpy as np
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

import engine
from engine import BUNDLED_ASSETS, EngineError, GameObject, KeyDown, State
from engine.testing import Harness

SOUND, MAP = BUNDLED_ASSETS / "sounds" / "move.wav", BUNDLED_ASSETS / "platformer" / "level1.tmj"
FILES = [SOUND, MAP, MAP.with_name("hero.json"), MAP.with_name("hero.png"), BUNDLED_ASSETS / "fonts" / "Galmuri11.ttf"]
NUMBERS = [0, 1, 2, 7, 40, 0.5, -3, 90, 1e-9, 3000, -1e7, 3e9, 1e25]
ODD = [
    None,
    float("nan"),
    float("inf"),
    10**40,
    "",
    "a",
    "\0",
    "\ud800",
    b"x",
    (),
    [],
    (1, 2),
    [(1, 2)] * 3,
    True,
    print,
    np.zeros(3),
]
ENDLESS = {"run", "run_async", "run_until", "run_to_end"}
OPTIONS = {"renderer": "gpu", "window_size": (90, 70), "headless": False} if "--gpu" in sys.argv else {}
surprises = Counter()


class Machine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.harnesses, self.things, self.blocks = [], [], []
        self.open_another()

    @rule()
    def open_another(self):
        harness = Harness(State(), size=(40, 30), **OPTIONS)
        game, state = harness.game, harness.state
        image = game.assets.image(np.full((8, 16, 4), 200, np.uint8), smooth=len(self.harnesses) % 2)
        sheet, batch = game.assets.sheet(image), engine.SpriteBatch(image)
        batch.add(count=300, position=(9, 9), angle=5)
        self.harnesses.append(harness)
        self.things += [
            game,
            game.canvas,
            game.canvas,
            game.canvas,
            game.assets,
            game.audio,
            game.saves,
            state,
            state.input,
        ]
        self.things += [
            state.world,
            state.camera,
            state.world.spawn(GameObject()),
            image,
            sheet,
            batch,
            engine.Sprite(sheet),
        ]

    @rule(seed=st.integers(0, 2**32))
    def call_several(self, seed):
        dice = Random(seed)
        for _ in range(40):
            thing = dice.choice(self.things)
            name = dice.choice(
                [name for name in dir(type(thing)) if name[0] != "_" and name not in ENDLESS] or ["__repr__"]
            )
            if name != "close" or dice.random() < 0.2:
                self.attempt(f"{type(thing).__name__}.{name}", lambda: self.use(thing, name, dice))  # noqa: B023

    @rule()
    def show_a_frame(self):
        for harness in self.harnesses:
            self.attempt(
                "a frame", lambda harness=harness: (harness.game.__engine__.graphics.flush(), harness.run(frames=1))
            )

    @rule()
    def leave_a_block(self):
        if self.blocks:
            self.attempt("leaving a block", lambda: self.blocks.pop().__exit__(None, None, None))

    def teardown(self):
        while self.blocks:
            self.leave_a_block()
        for harness in self.harnesses:
            with suppress(Exception):
                harness.close()

    def use(self, thing, name, dice):
        member = getattr(thing, name)
        if name == "screenshot":  # it writes to whatever path it is given
            member(dice.choice([None, "shot.png", "no/such.png", 3]))
            return
        if not inspect.ismethod(member):
            if getattr(getattr(type(thing), name), "fset", None):
                setattr(thing, name, self.value_for(name, dice))
            return
        parameters = [
            p for p in inspect.signature(member).parameters.values() if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)
        ]
        wanted = [p for p in parameters if p.default is p.empty or dice.random() < 0.3]
        positional = [self.value_for(p.name, dice) for p in wanted if p.kind is p.POSITIONAL_ONLY]
        result = member(
            *positional, **{p.name: self.value_for(p.name, dice) for p in wanted if p.kind is not p.POSITIONAL_ONLY}
        )
        if isinstance(result, AbstractContextManager):
            result.__enter__()
            self.blocks.append(result)
        elif type(result).__module__.startswith("engine."):
            self.things.append(result)

    def value_for(self, name, dice):
        if dice.random() < 0.1:
            return dice.choice(ODD + self.things[-4:])
        kinds = {"image": engine.Image, "batch": engine.SpriteBatch, "camera": engine.Camera, "level": engine.TileMap}
        kinds |= {
            "asset": engine.Image | engine.Sheet | engine.Sound | engine.Font,
            "font": engine.Font,
            "sound": engine.Sound,
        }
        fitting = {
            "path": FILES,
            "source": FILES,
            "state": [State()],
            "obj": [GameObject()],
            "event": [KeyDown("a")],
            "text": ["a한", "b\nc " * 9],
            "size": [12, 900, (30, 20), (1, 1)],
            "points": [[(dice.choice(NUMBERS), dice.choice(NUMBERS)) for _ in range(4)]],
            "callback": [lambda: None],
            "blend": ["add", "multiply", "subtract", "screen"],
            "anchor": ["center", (9, -2)],
            **dict.fromkeys(["color", "outline_color", "shadow_color"], ("red", (1, 2, 3, 4))),
            **dict.fromkeys(["name", "slot", "a", "b", "negative", "positive"], ("left", "z")),
        }.get(name, [thing for thing in self.things if isinstance(thing, kinds.get(name, ()))] or NUMBERS)
        return dice.choice(fitting)

    def attempt(self, what, call):
        try:
            call()
        except EngineError:
            pass
        except Exception as error:
            surprises[f"{what}: {type(error).__name__}: {str(error)[:60]!a}"] += 1


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        options = {"derandomize": True, "deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
        run_state_machine_as_test(
            Machine, settings=settings(max_examples=int(sys.argv[1]), stateful_step_count=15, **options)
        )
        os.chdir(BUNDLED_ASSETS)
    print(*sorted(surprises), "survived", sep="\n")
    sys.exit(any("The truth value of an array" not in surprise for surprise in surprises))
