"""Calls the public API in random order, with fitting and unfitting arguments, after `close` too.

It fails if the interpreter dies, or on any error but an EngineError or numpy's own for an array given as
a flag or a name: python -m tests.soak.api_machine EXAMPLES [--gpu]
"""

import inspect
import os
import sys
import tempfile
import traceback
import warnings
from contextlib import AbstractContextManager, suppress
from functools import partial
from random import Random

import numpy as np
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

import engine
from engine import BUNDLED_ASSETS, EngineError, GameObject, KeyDown, State
from engine.testing import Harness, Network
from tests.arena import Arena

SOUND, MAP = BUNDLED_ASSETS / "sounds" / "move.wav", BUNDLED_ASSETS / "platformer" / "level1.tmj"
FILES = [SOUND, MAP, MAP.with_name("hero.json"), MAP.with_name("hero.png"), BUNDLED_ASSETS / "fonts" / "Galmuri11.ttf"]
FILES += [BUNDLED_ASSETS / "shaders" / "water.glsl"]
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
HOOKS = {"activate", "adjust", "click", "update", "draw_value", "enter", "exit", "draw", "handle_events", "resume"}
HOOKS |= {"fingerprint"}
"""Only the engine calls these methods of its own widgets and states."""
OPTIONS = {"renderer": "gpu", "window_size": (90, 70), "headless": False} if "--gpu" in sys.argv else {}
KINDS = {
    "image": engine.Image,
    "portrait": engine.Image,
    "cursor": engine.Image,
    "batch": engine.SpriteBatch,
    "camera": engine.Camera,
    "level": engine.TileMap,
    "asset": engine.Image | engine.Sheet | engine.Sound | engine.Font | engine.Shader,
    "font": engine.Font,
    "sound": engine.Sound,
    "shader": engine.Shader,
    "shadows": engine.World,
    "parent": GameObject,
    "at": GameObject,
    "target": GameObject,
    "other": GameObject | engine.Slot,
    "owner": GameObject | State,
    "world": engine.World,
    "canvas": engine.Canvas,
    "menu": engine.Menu,
    "widget": engine.Widget,
    "theme": engine.Theme,
}
SETTABLE = {
    GameObject: ("visible", "alpha", "scale", "tint", "flip_x", "flip_y", "parent", "offset"),
    engine.World: ("y_sort",),
    engine.Particles: ("age", "lifetime", "spin"),
    engine.Slot: ("image", "count", "tooltip", "disabled"),
    engine.Widget: ("tooltip", "disabled"),
    engine.Camera: ("viewport", "background"),
}
"""The attributes that a game sets, and that may not be properties."""
WIDGETS = [engine.Slot] * 3 + [engine.Button, engine.Toggle, engine.Slider, engine.TextField, engine.KeyBinding]
ENGINE_FOLDER = os.path.dirname(engine.__file__)
surprises, succeeded = {}, set()


class Machine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.harnesses, self.things, self.blocks = [], [], []
        self.networks = [Network(latency=0.02)]
        self.open_another()

    @rule()
    def open_another(self):
        harness = Harness(State(), size=(40, 30), network=self.networks[0], **OPTIONS)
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
        wall, hero = state.world.spawn(GameObject(), 9, 9), state.world.spawn(GameObject(), 20, 9)
        wall.solid, wall.size, hero.sprite = True, (5, 5), engine.Sprite(sheet)
        child = state.world.spawn(GameObject(), 2, 2, parent=hero)
        particles, slots = engine.Particles(image), [engine.Slot(image), engine.Slot()]
        particles.burst(3, 5, 5)
        self.things += [*slots, state.world.spawn(engine.Menu(slots, columns=2))]
        shader, voice = game.assets.shader(FILES[-1]), game.audio.play(SOUND, loop=True)
        self.things += [
            hero,
            child,
            state.add_camera((0, 0, 20, 15)),
            shader,
            voice,
            particles,
            state.input.player(2),
        ]

    @rule(seed=st.integers(0, 2**32))
    def make_something(self, seed):
        dice = Random(seed)
        game = dice.choice(self.harnesses).game
        for kind in (engine.Dialogue, engine.SettingsState):
            self.attempt(kind.__name__, lambda kind=kind: self.show(game, self.call(kind, dice), dice))
        widgets = []
        for kind in dice.sample(WIDGETS, 4):
            self.attempt(kind.__name__, lambda kind=kind: widgets.append(self.call(kind, dice)))
        self.things += widgets
        self.attempt("Menu", lambda: self.show(game, self.call(engine.Menu, dice, widgets=widgets), dice))
        self.attempt("Network", lambda: self.call(Network, dice))
        name = dice.choice(["id", "icon", "words", "window_size"])
        options = {name: self.value_for(name, dice)}
        self.attempt(f"Engine({name})", lambda: Harness(State(), size=(40, 30), **options).close())

    @rule(seed=st.integers(0, 2**32))
    def start_a_match(self, seed):
        def start():
            self.networks.append(network := Network())
            peers = self.call(Harness.match, Random(seed), network=network, size=(40, 30))
            self.things += [peers[0].game, peers[-1].state.input, peers[-1].game.saves]
            self.harnesses += peers

        if len(self.networks) < 2:
            self.attempt("Harness.match", start)

    @rule(seed=st.integers(0, 2**32))
    def find_a_path(self, seed):
        dice = Random(seed)
        world = dice.choice([thing for thing in self.things if isinstance(thing, engine.World)])
        for given in ({}, {"start": (2, 2)}, {"start": (2, 2), "goal": (30, 20)}):
            self.attempt("World.find_path", partial(self.call, world.find_path, dice, **given))

    def show(self, game, thing, dice):
        self.things.append(thing)
        if isinstance(thing, GameObject) and game.state:
            game.state.world.spawn(thing)
        elif isinstance(thing, State) and dice.random() < 0.3:
            game.push_state(thing)

    @rule(seed=st.integers(0, 2**32))
    def play(self, seed):
        dice = Random(seed)
        harness = dice.choice(self.harnesses)
        for _ in range(6):
            control = dice.choice(["confirm", "cancel", "down", "right", "mouse:left", "mouse:right", "wheel:down"])
            self.attempt("input", partial(harness.move_mouse, dice.randrange(60), dice.randrange(60)))
            self.attempt("input", partial(dice.choice([harness.press, harness.release]), control))
            self.attempt("a frame", partial(harness.run, frames=1))

    @rule(seed=st.integers(0, 2**32))
    def shine_lights(self, seed):
        dice = Random(seed)
        canvas = dice.choice(self.harnesses).game.canvas

        def shine():
            with self.call(canvas.lights, dice), self.call(canvas.effect, dice):
                self.call(canvas.light, dice)

        self.attempt("Canvas.light", shine)

    @rule(seed=st.integers(0, 2**32))
    def call_several(self, seed):
        dice = Random(seed)
        for _ in range(200):
            thing = dice.choice(self.things)
            name = dice.choice(members_of(thing))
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
        for network in self.networks:
            network.__exit__()

    def use(self, thing, name, dice):
        member = getattr(thing, name, None)
        if name == "draw" and isinstance(thing, GameObject):
            member(thing.game.canvas)
        elif name == "screenshot":  # It writes to whatever path it is given.
            member(dice.choice([None, "shot.png", "no/such.png", 3]))
        elif inspect.ismethod(member) or inspect.isfunction(member):
            self.keep(self.call(member, dice))
        elif getattr(getattr(type(thing), name, None), "fset", None) or name in SETTABLE.get(kind_of(thing), ()):
            setattr(thing, name, self.value_for(name, dice))

    def call(self, function, dice, **given):
        parameters = inspect.signature(function).parameters.values()
        named = [p for p in parameters if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL) and p.name not in given]
        wanted = [p for p in named if p.default is p.empty or dice.random() < 0.3]
        positional = [self.value_for(p.name, dice) for p in wanted if p.kind is p.POSITIONAL_ONLY]
        keywords = [p.name for p in wanted if p.kind is not p.POSITIONAL_ONLY]
        if any(p.name == "uniforms" for p in parameters):
            keywords += dice.sample(["radius", "width", "color", "time", "saturation"], dice.randrange(2))
        return function(*positional, **given, **{name: self.value_for(name, dice) for name in keywords})

    def keep(self, result):
        if isinstance(result, AbstractContextManager):
            result.__enter__()
            self.blocks.append(result)
        elif type(result).__module__.startswith("engine."):
            self.things.append(result)

    def value_for(self, name, dice):
        if dice.random() < 0.1:
            return dice.choice(ODD + self.things[-4:])
        known = [thing for thing in self.things if isinstance(thing, KINDS.get(name, ()))]
        return dice.choice(known + fitting_values(name, dice) or NUMBERS)

    def attempt(self, what, call):
        try:
            call()
        except EngineError:
            pass
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)
            last = next((frame for frame in reversed(place) if ENGINE_FOLDER in frame.filename), place[-1])
            where = f"{os.path.basename(last.filename)}:{last.lineno}"
            surprises.setdefault(f"{what}: {type(error).__name__} at {where}", ascii(str(error)[:90]))
        else:
            succeeded.add(what)


def kind_of(thing):
    return next((kind for kind in SETTABLE if isinstance(thing, kind)), None)


def members_of(thing):
    names = {name for name in dir(type(thing)) if name[0] != "_"} | set(SETTABLE.get(kind_of(thing), ()))
    if isinstance(thing, engine.Widget | engine.Dialogue | engine.SettingsState):
        names -= HOOKS
    return sorted(names - ENDLESS) or ["__repr__"]


def fitting_values(name, dice):
    """Values of the right type for a parameter or an attribute of this name."""
    pairs = [(dice.choice(NUMBERS), dice.choice(NUMBERS)) for _ in range(4)]
    by_names = {
        "path source icon": FILES,
        "sound": [SOUND],
        "state": [State()],
        "first_state": [State, Arena],
        "obj": [GameObject()],
        "event": [KeyDown("a"), engine.PlayerLeft(2)],
        "text label tooltip title id code": ["a한", "b\nc " * 9, "[red]{a}[/] {b}", "[", "{"],
        "choices options": [["예", "[red]b"], []],
        "markup": [True, {"a": 1, "b": "["}],
        "size window_size": [12, 900, (30, 20), (1, 1)],
        "points": [pairs],
        "start goal end at offset position": [*pairs, (5, 5), (300, 90), *NUMBERS],
        "area viewport bounds": [(*pairs[0], *pairs[1]), (0, 0, 20, 30), (2, 2, 400, 300)],
        "callback on_press on_use on_change on_drop on_drop_outside on_cancel": [lambda *arguments: None],
        "blend": ["add", "multiply", "subtract", "screen"],
        "anchor": ["center", (9, -2)],
        "shader": ["blur", "bloom", "outline", "grade", "crt"],
        "cursor": ["arrow", None],
        "words": [engine.KOREAN, {"Back": "{"}],
        "address": [47600, "host:47600"],  # A Harness has a simulated network, so no socket is opened.
        "player players number columns rows pitch": [1, 2, 3],
        "color outline_color shadow_color tint ambient background color_key": ["red", (1, 2, 3, 4)],
        "name slot a b negative positive action": ["left", "z"],
    }
    return next((values for names, values in by_names.items() if name in names.split()), [])


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        options = {"derandomize": True, "deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
        run_state_machine_as_test(
            Machine, settings=settings(max_examples=int(sys.argv[1]), stateful_step_count=15, **options)
        )
        os.chdir(BUNDLED_ASSETS)
    failures = sorted(f"{what} {text}" for what, text in surprises.items() if "The truth value of an" not in text)
    print("These worked at least once:", *sorted(succeeded))
    print(*failures, "survived", sep="\n")
    sys.exit(bool(failures))
