import pytest

from engine import EngineError


def test_the_canvas_cannot_be_resized_under_a_clip(play):
    game = play(size=(40, 30)).game
    with game.canvas.clip(20, 20, 10, 5), game.canvas.lights("gray"), pytest.raises(EngineError, match="inside a clip"):
        game.size = (1, 30)
    game.size = (1, 30)
    assert game.size == (1, 30)
