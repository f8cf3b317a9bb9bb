import pytest

from engine import SettingsState, Vec2
from engine.testing import Harness, Network
from states.games.duel.bout import CENTER, Bout
from states.games.duel.title import Duel
from states.games.duel.victory import Victory
from states.games.shell import PauseMenu
from tests.duel_player import play_duel


def replayed_score(play, recording):
    again = play(Duel(), replay=recording, fps=144, draw=False)
    again.run_to_end()
    return again.state.score


def test_bots_play_a_whole_game_and_it_replays(play):
    harness = play(Duel(), fps=10)
    play_duel({1: harness, 2: harness})
    victory = harness.state
    assert victory.score[victory.winner] == 3 > victory.score[victory.loser]
    assert replayed_score(play, harness.recording) == victory.score


def test_bots_play_a_whole_match_over_a_lossy_network_and_both_recordings_replay(play):
    with Network(latency=0.04, jitter=0.02, loss=0.05) as network:
        host, guest = Harness.match(Duel, network, draw=False)
        play_duel({1: host, 2: guest})
        score = host.state.score
        assert (guest.state.winner, guest.state.score) == (host.state.winner, score)
        assert max(score.values()) == 3
    assert replayed_score(play, host.recording) == replayed_score(play, guest.recording) == score


@pytest.fixture
def bout(play):
    harness = play(Bout(), size=(480, 270), draw=False)
    harness.run_until(lambda: harness.state.wrestlers[0].in_control)
    for wrestler, x in zip(harness.state.wrestlers, (0, 80), strict=True):
        wrestler.position = CENTER + Vec2(x, 0)
    return harness


def test_nobody_moves_during_the_countdown(play):
    harness = play(Bout(), draw=False)
    start = harness.state.wrestlers[0].position
    harness.press("right", player=1)
    harness.run_until(lambda: harness.state.banner == "1")
    assert harness.state.wrestlers[0].position == start


@pytest.mark.parametrize(("key", "player"), [("w", 1), ("key:up", 2), ("pad1:up", 1), ("pad2:up", 2)])
def test_a_key_or_a_pad_moves_only_its_own_animal(bout, key, player):
    bout.plug()
    bout.plug()
    bout.press(key)
    bout.run(ticks=20)
    assert [wrestler.player for wrestler in bout.state.wrestlers if wrestler.y < CENTER.y] == [player]


@pytest.mark.parametrize(("held_ticks", "score"), [(1, {1: 0, 2: 0}), (40, {1: 1, 2: 0})])
def test_only_a_charged_dash_pushes_a_still_rival_into_the_sea(bout, held_ticks, score):
    bout.press("dash", player=1)
    bout.run(ticks=held_ticks)
    bout.release("dash", player=1)
    bout.run(seconds=2)
    assert bout.state.wrestlers[1].x > CENTER.x + 80
    assert bout.state.score == score


def test_nobody_scores_when_both_fall_together(bout):
    for wrestler in bout.state.wrestlers:
        wrestler.position += Vec2(0, 200)
    bout.run_until(lambda: bout.state.banner == "Round 1")
    assert bout.state.score == {1: 0, 2: 0}
    assert not any(wrestler.swimming for wrestler in bout.state.wrestlers)


def test_the_floe_shrinks_until_somebody_falls(bout):
    floe = bout.state.floe
    bout.run_until(lambda: any(wrestler.swimming for wrestler in bout.state.wrestlers), max_ticks=30 * 60)
    assert len(floe.plates) < 50


def test_a_late_dash_does_not_start_the_rematch_but_a_later_confirm_does(play):
    harness = play(Victory({1: 1, 2: 3}, rematch=Bout), size=(480, 270))
    harness.tap("enter")
    assert harness.state.winner == 2
    harness.run(seconds=1.5)
    harness.tap("confirm", player=2)
    assert isinstance(harness.state, Bout)


def test_the_game_has_pause_and_settings(play):
    harness, seen = play(Duel()), []
    for key in ("enter", "escape", "down", "enter", "escape", "down", "enter", "down", "enter"):
        harness.tap(key)
        seen.append(type(harness.state))
    assert seen == [Bout, PauseMenu, PauseMenu, SettingsState, PauseMenu, PauseMenu, Duel, Duel, SettingsState]
