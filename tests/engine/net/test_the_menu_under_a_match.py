"""What a player's own menu has done must not change a match, and the match must not take the menu's things."""

from engine import State
from engine.formats.save_file import encode_save
from engine.testing import Harness
from tests.arena import Arena
from tests.conftest import ROOT
from tests.engine.net.test_awkward_moments import saved
from tests.engine.net.test_matches import Title, network, quick_and_repeatable

__all__ = ["network", "quick_and_repeatable"]


def test_sounds_from_before_the_match_do_not_change_which_voices_play(network):
    sound = ROOT / "assets/sounds/win.wav"

    class Noisy(State):
        def enter(self):
            voices = [self.audio.play(sound) for _ in range(100)]
            self.playing = [voice.playing for voice in set(voices)]

    host, guest = (Harness(State(), network=network, draw=False) for _ in range(2))
    hum = host.game.audio.play(sound, loop=True)
    host.game.host(Noisy, code="x")
    guest.game.join(Noisy, "host", "x")
    host.run(seconds=2)
    assert host.state.playing == guest.state.playing
    host.game.pop_state()
    assert hum.playing


def test_the_menu_under_a_match_has_its_own_saves_when_the_window_is_closed(network, tmp_path):
    class Counting(Title):
        def exit(self):
            self.visits = self.game.saves.load("visits") + 1
            self.game.saves.save("visits", self.visits)

    (tmp_path / "visits.json").write_bytes(encode_save(7, 1))
    host, guest = (
        Harness(Title(), network=network, saves={"visits": 100}),
        Harness(Counting(), network=network, save_dir=tmp_path),
    )
    host.tap("h")
    guest.tap("j")
    guest.run_until(lambda: isinstance(guest.state, Arena))
    guest.run(ticks=5)
    guest.close()
    assert saved(tmp_path, "visits") == 8
    with Harness(title := Counting(), replay=guest.recording) as replay:
        replay.run_to_end()
    assert title.visits == 8
