"""A game that has an online menu of its own, and a view for each player."""

import pytest

from engine import State
from engine.sound.placement import Placement
from engine.testing import Harness, Network


class Race(State):
    def enter(self):
        self.views = [self.camera, self.add_camera((0, 0, *self.game.size))]
        self.views[1].teleport(5000, 0)

    def draw(self, canvas):
        with canvas.through(self.views[self.game.local_player - 1]):
            self.world.draw(canvas)


class Title(State):
    def update(self, dt):
        if self.input.pressed("h"):
            self.game.host(Race)
        if self.input.pressed("j"):
            self.game.join(Race, "", "")


@pytest.mark.parametrize("key", ["h", "j"])
def test_the_online_menu_starts_the_game_when_the_command_line_has_made_the_match(key):
    with Network(latency=0.02) as network:
        host, guest = Harness.match(Title, network)
        guest.tap(key)
        host.run(seconds=0.5)
        assert [[type(state) for state in each.game.states] for each in (host, guest)] == [[Title, Race]] * 2
        with Harness(Title(), replay=guest.recording) as again:
            again.run(guest.game.ticks - 1)
            assert type(again.state) is Race


def test_each_player_hears_only_through_the_camera_that_is_drawn():
    with Network() as network:
        games = Harness.match(Race, network)
        games[0].run(5)
        sounds = [Placement((5000, 0), each.state) for each in games]
        for sound in sounds:
            sound.update()
        assert [sound.gain for sound in sounds] == [0, 1]
