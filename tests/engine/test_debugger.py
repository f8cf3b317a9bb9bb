from engine import GameObject
from tests.helpers import Counting


def hit(harness, key):
    harness.press(key)
    harness.release(key)
    harness.run(frames=3)


def test_f3_shows_the_overlay_and_hit_boxes_and_leaves_nothing_behind(play):
    harness = play(debug=True)
    harness.state.world.spawn(GameObject(), 400, 300).size = (20, 10)
    assert not any(plugin.draws for plugin in harness.game.__engine__.plugins)
    hit(harness, "f3")
    picture = harness.screenshot()[..., :3].any(axis=2)
    assert picture[:100, :200].any()
    assert picture[300:, 400:].sum() == 56
    hit(harness, "f3")
    assert not harness.screenshot()[..., :3].any()
    assert "update" not in vars(harness.game)


def test_f5_pauses_and_f6_runs_one_tick(play):
    harness, ticks = play(Counting(), debug=True), []
    for key in ("f5", "f6", "f6", "f5"):
        hit(harness, key)
        ticks.append(harness.game.ticks)
    assert ticks == [0, 1, 2, 5]
    assert set(harness.state.dts) == {1 / 60}


def test_f12_saves_a_screenshot(play, monkeypatch, tmp_path):
    monkeypatch.setattr("engine.devtools.overlay.user_folder", lambda title: tmp_path)
    hit(play(debug=True), "f12")
    assert len(list(tmp_path.rglob("*.png"))) == 1


def test_without_debug_the_keys_are_the_games(play):
    harness = play(debug=False)
    harness.tap("f5")
    assert harness.state.input.pressed("f5")
