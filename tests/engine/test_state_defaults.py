"""A map's background colour, and a game's own method that is named like the hook `pause`."""

import pytest

from engine import EngineError, State


def test_a_pause_method_that_pushes_a_state_is_reported(play):
    class Play(State):
        def pause(self):
            self.game.push_state(State())

    with pytest.raises(EngineError, match=r"Play\.pause pushes a state.*Rename"):
        play(Play()).state.pause()


def test_a_frame_starts_with_the_background_of_the_lowest_visible_map(play):
    class Level(State):
        def enter(self):
            self.world.load_map("platformer/level1.tmj").background = (9, 9, 9) if self.transparent else (10, 20, 30)
            self.camera.teleport(-5000, -5000)
            for layer in self.world.map.layers:
                layer.visible = False

    harness, above = play(Level()), Level()
    assert harness.screenshot()[0, 0, :3].tolist() == [10, 20, 30]
    above.transparent = True
    harness.game.push_state(above)
    assert harness.screenshot()[0, 0, :3].tolist() == [10, 20, 30]
