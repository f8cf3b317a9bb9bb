"""Mistakes with callbacks and searches give an error that names the fix, on the line that makes them."""

import functools

import pytest

from engine import Button, Choice, EngineError, GameObject, KeyBinding, Menu, Slider, Slot, State, TextField, Toggle


class Creep(GameObject):
    size = (8, 8)
    groups = ("creep",)


class Game(State):
    def wave(self, *_):
        yield 1

    def close(self):
        pass

    def choose(self, slot):
        pass


@pytest.mark.parametrize(
    "mistake",
    [
        lambda game: game.after(1, game.wave),
        lambda game: game.every(1, game.wave),
        lambda game: game.world.on_overlap("creep", "creep", exit=game.wave),
        lambda game: Button("Go", game.wave),
        lambda game: Slot(on_use=game.wave),
    ],
)
def test_a_script_is_refused_as_a_callback(play, mistake):
    with pytest.raises(EngineError, match=r"wave uses yield.*self\.script\(self\.wave\(\)\)"):
        mistake(play(Game()).state)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda game: Button("Go", game.choose), r"no arguments, but choose takes \(slot\).*lambda:"),
        (lambda game: Button("Go", game.close()), "not None. Leave out the brackets"),
        (lambda game: Toggle("Fast", False, game.close), r"with \(value\), but close takes \(\).*lambda value:"),
        (lambda game: Slider("Speed", 0, game.close), r"with \(value\)"),
        (lambda game: Choice("Level", ["easy"], on_change=game.close), r"with \(value\)"),
        (lambda game: KeyBinding("Up", "up", game.close), r"with \(value\)"),
        (lambda game: TextField("Name", on_submit=game.close), r"with \(text\)"),
        (lambda game: Slot(on_use=game.close), r"with \(slot\)"),
        (lambda game: Menu([Slot()], on_drop_outside=game.choose), r"with \(slot, point\)"),
        (lambda game: Menu([Slot()], on_cancel=game.choose), "on_cancel calls its function with no arguments"),
        (lambda game: game.world.on_overlap("creep", "creep", enter=game.choose), r"with \(first, second\)"),
        (lambda game: game.world.group(Creep), "such as 'creep', and not a class"),
        (lambda game: game.world.within(game.world.spawn(Creep())), "give its `box`"),
        (lambda game: game.world.solid_at((3, 4)), r"An area is \(x, y, width, height\)"),
        (lambda game: game.world.at((3, 4), "creep"), r"^x must be a finite number.*put a \* before it"),
    ],
)
def test_the_error_names_the_fix(play, mistake, message):
    with pytest.raises(EngineError, match=message):
        mistake(play(Game()).state)


def test_functions_that_can_take_the_arguments_are_accepted(play):
    calls = []

    def note(value, extra="default"):
        calls.append((value, extra))

    @functools.wraps(note)
    def wrapper():
        note("wrapper")

    harness = play()
    widgets = [Toggle("A", False, note), Button("B", functools.partial(note, 1, 2)), Button("C", wrapper)]
    harness.state.world.spawn(Menu([*widgets, Button("Soon", None, disabled=True)]))
    for key in ["confirm", "down"] * 4:
        harness.tap(key)
    assert calls == [(True, "default"), (1, 2), ("wrapper", "default")]
