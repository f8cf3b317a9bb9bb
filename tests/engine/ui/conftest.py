import pytest

from tests.engine.ui.menu_player import Player


@pytest.fixture
def player(play):
    return Player(play(size=(320, 180)))
