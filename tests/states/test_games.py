import ast

import pytest

from engine import SettingsState
from states.games.platformer.ending import Ending
from states.games.platformer.level import Level
from states.games.platformer.title import Platformer
from states.games.shell import PauseMenu
from states.games.swarm.battle import Battle
from states.games.swarm.scores import Scores
from states.games.swarm.title import Swarm
from tests.conftest import ROOT
from tests.players import platformer_keys, play_until, swarm_keys

# Drawing in one run shows that it changes nothing; leaving it out of the others keeps the test quick.
RUNS = [{"fps": 30}, {"fps": 60, "draw": False}, {"fps": 144, "draw": False}]


def test_the_platformer_is_played_to_its_end_alike_at_30_60_and_144_fps(play):
    results = []
    for run in RUNS:
        harness = play(Platformer(), **run)
        play_until(harness, platformer_keys, lambda harness=harness: isinstance(harness.state, Ending))
        results.append((harness.game.ticks, harness.state.found, harness.game.saves.load("lantern-run")))
    assert results[0] == results[1] == results[2]
    assert list(results[0][2]["sparks"]) == ["1", "2", "3"]


def test_swarm_is_won_alike_at_30_60_and_144_fps_and_takes_a_hangul_name(play):
    results = []
    for run in RUNS:
        harness = play(Swarm(), **run)
        harness.tap("enter")
        battle = harness.state
        play_until(harness, swarm_keys, lambda harness=harness: isinstance(harness.state, Scores))
        harness.type("홍길동")
        for key in ("enter", "x", "enter"):
            harness.tap(key)
        results.append((harness.game.ticks, battle.shields, harness.game.saves.load("swarm-scores")))
        assert battle.most_bullets >= 10_000
        assert not battle.queen.alive
    assert results[0] == results[1] == results[2]
    assert results[0][2] == [{"name": "홍길동", "score": battle.score}]


def test_standing_still_loses_swarm(play):
    harness = play(Battle(), draw=False)
    battle = harness.state
    harness.run_until(lambda: isinstance(harness.state, Scores), max_ticks=9000)
    assert battle.shields == 0


@pytest.fixture
def level(play):
    harness = play(Level(1), size=(320, 180), draw=False)
    harness.run(ticks=5)
    return harness


def jump_height(harness, held_ticks):
    hero, floor, top = harness.state.hero, harness.state.hero.y, 999
    harness.press("space")
    for tick in range(60):
        if tick == held_ticks:
            harness.release("space")
        harness.run(ticks=1)
        top = min(top, hero.y)
    return floor - top


def test_holding_jump_goes_higher(level):
    assert jump_height(level, 2) < 25 < 45 < jump_height(level, 40)


@pytest.mark.parametrize(("late_ticks", "jumps"), [(4, True), (8, False)])
def test_coyote_time(level, late_ticks, jumps):
    hero = level.state.hero
    level.press("right")
    level.run_until(lambda: not hero.on_floor)
    level.run(ticks=late_ticks)
    level.tap("space")
    assert (hero.vy < 0) == jumps


def test_a_jump_pressed_just_before_landing_counts(level):
    hero = level.state.hero
    hero.teleport(hero.x, hero.y - 30)
    level.run_until(lambda: hero.y > 120)
    level.tap("space")
    assert not hero.on_floor
    assert level.run_until(lambda: hero.vy < 0, max_ticks=7) > 1


def test_progress_is_offered_on_the_title_screen(play):
    harness = play(Platformer(), saves={"lantern-run": {"level": 3, "sparks": {}}})
    harness.tap("enter")
    assert harness.state.number == 3


@pytest.mark.parametrize(("title", "size"), [(Platformer, (320, 180)), (Swarm, (640, 480))])
def test_a_game_sets_its_own_timing_and_has_pause_and_settings(play, title, size):
    harness, seen = play(title(), timestep="lockstep", tick_rate=5), []
    assert (harness.game.size, harness.game.timestep, harness.game.tick_rate) == (size, "fixed", 60)
    for key in ("enter", "escape", "down", "enter", "escape", "down", "enter"):
        harness.tap(key)
        seen.append(type(harness.state))
    assert seen[1:] == [PauseMenu, PauseMenu, SettingsState, PauseMenu, PauseMenu, title]


def test_the_demo_uses_only_the_engines_public_names():
    for path in (ROOT / "states").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                assert not (node.module or "").startswith("engine."), path
            if isinstance(node, ast.Attribute) and node.attr.startswith("_") and not node.attr.endswith("__"):
                assert getattr(node.value, "id", None) == "self", (path, node.attr)
