"""Checks the code under `Example:` in a docstring against the real engine, and runs it.

An example may use the public names without importing them, and also `self`, `canvas`, `game` and `harness`.
Any other name that it does not define stands for a part of the reader's own game. Such an example cannot be run.
"""

import ast
import builtins
import inspect
import re
import symtable

import numpy as np

import engine
from engine import Engine, GameObject, State, testing
from engine.testing import Harness

PUBLIC = {name: getattr(module, name) for module in (engine, testing) for name in module.__all__} | {"np": np}
_GIVEN = {"self", "canvas", "game", "harness"}
_FILE_NAME = re.compile(r".+\.(png|json|xml|tm[jx]|wav|ogg|mp3|ttf|glsl)")
_UNKNOWN = object()


def wrong_uses(source):
    """Sentences about each attribute that does not exist, and each call whose arguments do not fit."""
    compile(source, "example", "exec")
    with Harness(State()) as harness:
        thing = harness.state.world.spawn(GameObject())
        known = PUBLIC | {"game": harness.game, "canvas": harness.game.canvas, "harness": harness}
        found = []

        def value_of(node):
            match node:
                case ast.Name(name):
                    return known.get(name, _UNKNOWN)
                case ast.Attribute(ast.Name("self"), name):  # A state or an object may have attributes of its own.
                    return getattr(harness.state, name, getattr(thing, name, _UNKNOWN))
                case ast.Attribute(owner, name) if (value := value_of(owner)) not in (_UNKNOWN, None, harness.state):
                    if not hasattr(value, name):
                        found.append(f"{ast.unparse(node)} does not exist.")
                    return getattr(value, name, _UNKNOWN)
            return _UNKNOWN

        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Call) and (problem := _call_problem(node, value_of(node.func))):
                found.append(problem)
            value_of(node)
    return list(dict.fromkeys(found))


def _call_problem(call, function):
    is_ours = callable(function) and (getattr(function, "__module__", None) or "").startswith("engine.")
    has_stars = any(isinstance(value, ast.Starred) for value in call.args) or not all(k.arg for k in call.keywords)
    if not is_ours or has_stars:
        return None
    try:
        signature = inspect.signature(function.__init__ if isinstance(function, type) else function)
        own = [None] if isinstance(function, type) else []
        signature.bind(*own, *call.args, **{keyword.arg: None for keyword in call.keywords})
    except TypeError as error:
        return f"{ast.unparse(call)}: {error}."
    return None


def missing_parts(source, assets):
    """The names and files that the example leaves to the reader's game."""
    nodes = list(ast.walk(ast.parse(source)))
    own = [node for node in nodes if isinstance(node, ast.Attribute) and ast.unparse(node.value) == "self"]
    defined = {node.attr for node in own if isinstance(node.ctx, ast.Store)}
    defined |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    defined |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    attributes = {node.attr for node in own} - defined - {*dir(State), *dir(GameObject())}
    texts = [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    files = {text for text in texts if _FILE_NAME.fullmatch(text) and not (assets / text).exists()}
    names = _free_names(source) - PUBLIC.keys() - _GIVEN - vars(builtins).keys()
    return sorted(names | files | {f"self.{name}" for name in attributes})


def _free_names(source):
    top = symtable.symtable(source, "example", "exec")
    tables = [top]
    for table in tables:
        tables += table.get_children()
    used = {symbol.get_name() for table in tables for symbol in table.get_symbols() if symbol.is_global()}
    return used - {symbol.get_name() for symbol in top.get_symbols() if symbol.is_assigned() or symbol.is_imported()}


def run(source, assets):
    """Run the example where a game would have it. Then run each state and object that it defines."""
    free, names = _free_names(source), PUBLIC | {"__name__": "example"}
    if free & {"Engine", "Harness"}:
        exec(source, names)
    else:
        _run_in_a_state(source, names, assets, in_draw="canvas" in free)
    for kind in names.values():
        if isinstance(kind, type) and kind.__module__ == "example" and "__init__" not in vars(kind):
            with Harness(kind() if issubclass(kind, State) else State(), assets=assets) as harness:
                if issubclass(kind, GameObject):
                    harness.state.world.spawn(kind())
                harness.run(ticks=10)


def _run_in_a_state(source, names, assets, in_draw):
    needs_an_object = set(re.findall(r"\bself\.(\w+)", source)) & {*dir(GameObject())} - {*dir(State)}
    state = State()
    with Harness(state, assets=assets) as harness:
        owner = state.world.spawn(GameObject()) if needs_an_object else state
        names |= {"self": owner, "game": harness.game, "harness": harness}
        if in_draw:
            state.draw = lambda canvas: exec(source, names | {"canvas": canvas})
        else:
            exec(source, names)
        harness.run(ticks=10)


def keep_engines_brief(monkeypatch):
    """Make an example's own `Engine` run a few frames, with no window and no waiting."""
    open_engine, update_screen = Engine.__init__, Engine.update_screen

    def open_briefly(game, title, **options):
        open_engine(game, title, **{"headless": True, "clock": testing.FakeClock(), **options})

    def quit_soon(game):
        update_screen(game)
        if game.frames >= 200:
            game.quit()

    monkeypatch.setattr(Engine, "__init__", open_briefly)
    monkeypatch.setattr(Engine, "update_screen", quit_soon)
