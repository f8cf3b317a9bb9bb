import numpy as np
import pytest

from engine import EngineError, FocusLost, State
from engine.core.words import ENGLISH, KOREAN, Words, control_label
from engine.input.controls import _CONTROLS


def test_korean_is_a_valid_replacement_and_the_bundled_font_can_draw_it(play):
    game = play(words=KOREAN).game
    assert dict(game.words) == dict(KOREAN)
    assert game.canvas.measure(" ".join(KOREAN.values()), 12).x > 0  # A missing character would warn.


def test_each_setting_replaces_the_last_and_the_rest_is_english(play):
    game = play(words=KOREAN | {"Click to start": "준비!"}).game
    assert (game.words["Click to start"], game.words["Back"]) == ("준비!", "뒤로")
    game.words |= {"Music": "노래"}
    assert (game.words["Music"], game.words["Back"]) == ("노래", "뒤로")
    game.words = {"Music": "Musik"}
    assert (game.words["Music"], game.words["Back"]) == ("Musik", "Back")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ({"Click to Start": "x"}, "Did you mean 'Click to start'"),
        ({7: "x"}, "keys of KOREAN"),
        ({"Back": 3}, "must be a string"),
        ({"Back": "{0}"}, "no fields"),
        ({"Back": "{"}, "no fields"),
        ({"Mouse {button}": "마우스"}, "exactly the fields {button}"),
        ({"Mouse {button}": "{buton}"}, "exactly the fields {button}"),
        ({"Mouse {button}": "{button:d}"}, "exactly the fields {button}"),
        ({"Mouse {button}": "{button.x}"}, "exactly the fields {button}"),
        ("korean", "must be KOREAN"),
    ],
)
def test_wrong_words_are_refused_and_the_old_ones_stay(play, words, message):
    with pytest.raises(EngineError, match=message):
        play(words=words)
    game = play(words=KOREAN).game
    with pytest.raises(EngineError, match=message):
        game.words = words
    assert game.words["Back"] == "뒤로"


def test_fields_may_come_in_another_order():
    words = Words({"Pad{number} {button}": "{button} ({number}P)", "Left Stick": "LS"})
    assert control_label(words, "pad2", "Left Stick") == "LS (2P)"


def test_every_named_key_and_button_is_in_the_table_and_keeps_its_english_label(play):
    harness = play()
    for control in _CONTROLS:
        device, _, part = control.partition(":")
        label = harness.state.input.label(control)
        name = label if device == "key" else part.replace("_", " ").title()
        assert control_label(ENGLISH, device, name) == label
        assert name in KOREAN or len(name) == 1 or name.rstrip("0123456789") in ("F", "Scancode")


class Blank(State):
    text = None

    def draw(self, canvas):
        if self.text:
            canvas.rect(0, 0, *canvas.size, (10, 10, 20, 170))
            canvas.text(self.text, 100, 50, 12, anchor="center", outline=1)


@pytest.mark.parametrize(("words", "text"), [(None, "Click to start"), (KOREAN, "클릭하면 시작합니다")])
def test_the_pause_shows_the_games_words(play, words, text):
    harness = play(Blank(), size=(200, 100), words=words)
    harness.state.text = text
    expected = harness.game.screenshot()
    harness.state.text = None
    harness.game.post(FocusLost())
    harness.run(frames=2)
    assert np.array_equal(harness.game.screenshot(), expected)


def test_the_note_after_a_crash_is_in_the_games_words(python):
    source = """
from engine import Engine, State
from engine.core.words import KOREAN

class Broken(State):
    def update(self, dt):
        raise ValueError

Engine("Broken", headless=True, words=KOREAN).run(Broken())
"""
    printed = python(source=source).stderr
    assert "리플레이가 저장된 곳" in printed
    assert "저장 데이터는 들어 있지 않습니다." in printed
    assert "다시 보려면" in printed
