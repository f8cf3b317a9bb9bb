import enum
import errno
import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Engine, EngineError, SaveError, SettingsState, State, Vec2
from engine.core.folders import games_folder
from engine.testing import Harness
from tests.helpers import Scripted, linux_only

plain = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=12,
)


@pytest.fixture
def saves(play, tmp_path):
    return play(save_dir=tmp_path).game.saves


@given(plain)
def test_what_is_saved_comes_back_unchanged(data):
    with Harness(State(), size=(1, 1)) as harness:
        harness.game.saves.save("a", data)
        assert repr(harness.game.saves.load("a", "missing")) == repr(data)


def test_slots_last_across_runs_and_can_be_listed_and_deleted(play, saves, tmp_path):
    saves.save("저장 1", {"이름": "길동"})
    saves.save("Other", 1)
    again = play(save_dir=tmp_path).game.saves
    assert (again.slots(), again.load("저장 1"), again.load("OTHER")) == (["other", "저장 1"], {"이름": "길동"}, 1)
    again.delete("other")
    assert again.load("other", "none") == "none"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_of_the_first_release_opens_however_an_editor_saved_it(saves, tmp_path, encoding):
    (tmp_path / "a.json").write_bytes('{"steadyloop_save": 1,\r\n"version": 1, "data": ["한"]}\r\n'.encode(encoding))
    assert saves.load("a") == ["한"]


def circular():
    data = []
    data.append(data)
    return data


@pytest.mark.parametrize(
    "wrong",
    [(1, 2), Vec2(), {1: 2}, {1}, float("nan"), np.int64(1), b"x", enum.IntEnum("E", "a").a, "\ud800", circular()],
    ids=repr,
)
def test_what_json_would_change_raises_and_the_old_save_stays(saves, wrong):
    saves.save("a", "old")
    with pytest.raises(SaveError):
        saves.save("a", {"hero": [wrong]})
    assert saves.load("a") == "old"


@pytest.mark.parametrize(
    "slot", ["../a", "a/b", "a\\b", "/a", "C:a", "..", "", "a.", "nul", "COM1.x", "a\0", "a" * 99, 1]
)
def test_a_slot_name_cannot_leave_the_folder(saves, slot):
    with pytest.raises(SaveError, match="cannot name"):
        saves.save(slot, 1)


def test_a_full_disk_leaves_the_old_save_whole(saves, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    saves.save("a", "old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SaveError, match="No space"):
        saves.save("a", "new")
    assert (saves.load("a"), sorted(os.listdir(tmp_path))) == ("old", ["a.backup", "a.json"])


@linux_only
def test_a_kill_in_mid_write_leaves_the_old_save_whole(python, saves, tmp_path):
    source = f"""
import resource, signal
from engine import Engine
saves = Engine("x", headless=True, save_dir={str(tmp_path)!r}).saves
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
saves.save("a", "x" * 5000)
"""
    saves.save("a", "old")
    assert python("-c", source).returncode < 0
    assert (saves.load("a"), saves.slots()) == ("old", ["a"])


@pytest.mark.parametrize("junk", [b"", b'{"steadyloop_save": 1, "ver', b"[1]", b"\xff\x00\xfe"])
def test_a_damaged_file_is_kept_aside_and_reported(saves, tmp_path, junk):
    (tmp_path / "a.json").write_bytes(junk)
    with pytest.raises(SaveError, match=r"a\.json is damaged.*kept in"):
        saves.load("a")
    assert saves.load("a", "fresh") == "fresh"
    (tmp_path / "a.json").write_bytes(junk)
    with pytest.warns(UserWarning, match="damaged"):
        saves.save("a", 1)
    assert [path.read_bytes() for path in tmp_path.glob("*.damaged")] == [junk, junk]


def test_a_game_migrates_its_own_versions_and_never_overwrites_a_newer_one(saves, tmp_path):
    saves.save("a", 10, version=1)
    assert saves.load("a", version=3, migrations={1: lambda old: [old], 2: lambda old: {"all": old}}) == {"all": [10]}
    with pytest.raises(SaveError, match="version 1 into 2"):
        saves.load("a", version=2)
    saves.save("a", 30, version=3)
    (tmp_path / "b.json").write_text('{"steadyloop_save": 2}')
    for call in (
        lambda: saves.load("a", version=2),
        lambda: saves.save("a", 1),
        lambda: saves.load("b"),
        lambda: saves.save("b", 1),
    ):
        with pytest.raises(SaveError, match="newer"):
            call()
    assert saves.load("a") == 30


def test_a_replay_carries_the_saves_it_started_from_and_touches_no_real_ones(play, saves, tmp_path):
    def counting_visits():
        def update(state, dt):
            state.visits = state.game.saves.load("visits", {"n": 0})
            state.game.saves.save("visits", state.visits | {"n": state.visits["n"] + 1})

        return Scripted(update=update)

    saves.save("visits", {"n": 40, "long": "한" * 100_000})
    first = play(counting_visits(), save_dir=tmp_path)
    first.run(ticks=2)
    again = play(counting_visits(), save_dir=tmp_path, replay=first.recording)
    again.run_to_end()
    assert again.state.visits == first.state.visits
    assert (again.state.visits["n"], saves.load("visits")["n"]) == (41, 42)


def real_saves(title, **options):
    with Engine(title, headless=True, size=(1, 1), **options) as game:
        return game.saves


def test_a_real_game_saves_in_the_users_folder_and_a_harness_does_not(play, private_home):
    play(title="내 게임", saves={"a": 1}).game.saves.save("b", 2)
    assert list(private_home.rglob("*")) == []
    real_saves("내 게임").save("a", 1)
    # This name is where players' saves are. It must never change.
    assert (games_folder() / "내-게임-2692f482" / "saves" / "a.json").is_file()
    assert private_home in games_folder().parents


@pytest.mark.parametrize(
    "pair", [("Pong!", "Pong?"), ("C++", "C#"), ("★", "♥"), ("Pong", "pong"), ("a" * 70, "a" * 71), ("", " ")]
)
def test_games_whose_titles_differ_at_all_have_different_saves(pair):
    for title in pair:
        assert real_saves(title).load("a") is None
        real_saves(title).save("a", title)
    assert tuple(real_saves(title).load("a") for title in pair) == pair


def test_an_id_parts_games_of_one_title_and_survives_a_new_title():
    real_saves("my_game", id="kim").save("a", 1)
    assert real_saves("my_game", id="lee").load("a") is None
    assert real_saves("Renamed", id="kim").load("a") == 1


@pytest.mark.parametrize("wrong", ["", " ", 7, b"a"])
def test_an_id_must_be_text(wrong):
    with pytest.raises(EngineError, match="id must be"):
        real_saves("a", id=wrong)


def test_a_game_that_gains_an_id_keeps_its_saves():
    real_saves("Pong").save("a", 1)
    assert real_saves("Pong", id="kim").load("a") == 1


@pytest.mark.parametrize("game_id", [None, "kim"])
def test_saves_of_the_first_release_are_found_and_left_for_a_game_that_shared_them(game_id):
    old = games_folder() / "Pong-game" / "saves"
    old.mkdir(parents=True)
    for slot in "abc":
        (old / f"{slot}.json").write_text('{"steadyloop_save": 1, "version": 1, "data": "old"}')
    saves = real_saves("Pong!", id=game_id)
    assert (saves.slots(), saves.load("a")) == (["a", "b", "c"], "old")
    saves.save("a", "new")
    saves.delete("b")
    again, other = real_saves("Pong!", id=game_id), real_saves("Pong?")
    assert [again.load(slot) for slot in "abc"] == ["new", None, "old"]
    assert [other.load(slot) for slot in "abc"] == ["old"] * 3


@pytest.mark.parametrize("default", [0, None])
def test_a_damaged_slot_gives_the_default_with_a_warning(saves, tmp_path, default):
    (tmp_path / "a.json").write_bytes(b"{")
    with pytest.warns(UserWarning, match=r"a\.json is damaged.*kept in.*empty slot"):
        assert saves.load("a", default) == default
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"{"]


def test_a_damaged_slot_comes_back_from_its_last_good_copy(play, saves, tmp_path):
    saves.save("a", 1)
    saves.save("a", 2)
    (tmp_path / "a.json").write_bytes(bytes(40))
    assert saves.slots() == ["a"]
    with pytest.warns(UserWarning, match="last good copy"):
        assert saves.load("a") == 2
    assert play(save_dir=tmp_path).game.saves.load("a") == 2
    saves.delete("a")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [bytes(40)]


def test_a_damaged_slot_does_not_let_an_older_game_overwrite_its_newer_copy(saves, tmp_path):
    saves.save("a", "newer", version=2)
    (tmp_path / "a.json").write_bytes(b"")
    with pytest.raises(SaveError, match="newer"):
        saves.save("a", "older")


def refuse(*arguments):
    raise PermissionError(errno.EACCES, "Access is denied")


def test_a_damaged_slot_in_a_read_only_folder_does_not_stop_the_game(saves, tmp_path, monkeypatch):
    saves.save("a", 5)
    (tmp_path / "a.json").write_bytes(b"")
    monkeypatch.setattr(Path, "rename", refuse)
    with pytest.warns(UserWarning, match="Cannot rename"):
        assert saves.load("a", 0) == 5


def test_a_folder_that_denies_writing_is_tried_once(saves, monkeypatch):
    tries = []
    monkeypatch.setattr(os, "open", lambda *arguments: refuse(tries.append(1)))
    with pytest.raises(SaveError, match="read-only"):
        saves.save("a", 1)
    assert len(tries) == 1


def test_saving_waits_for_a_program_that_has_the_file_open_and_then_names_that_cause(saves, monkeypatch):
    replace, refusals = os.replace, [refuse] * 3
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    monkeypatch.setattr(os, "replace", lambda *paths: (refusals.pop() if refusals else replace)(*paths))
    saves.save("a", 1)
    refusals += [refuse] * 100
    with pytest.raises(SaveError, match="other program that has it open"):
        saves.save("a", 2)
    assert saves.load("a") == 1


def test_slots_lists_only_what_the_game_saved_and_can_load(play, tmp_path):
    game = play(save_dir=tmp_path).game
    game.saves.save("slot 1", 1)
    game.push_state(SettingsState())
    game.pop_state()
    for name in ("slot 1 (1).json", "slot 1 - Copy.json"):
        shutil.copy(tmp_path / "slot 1.json", tmp_path / name)
    (tmp_path / "level.json").write_text("{}")
    (tmp_path / "future.json").write_text('{"steadyloop_save": 2}')
    (tmp_path / "folder.json").mkdir()
    before = sorted(tmp_path.iterdir())
    assert game.saves.slots() == ["slot 1"]
    assert (tmp_path / "engine-settings.json") in before == sorted(tmp_path.iterdir())


def test_a_replay_sees_the_same_listings_recoveries_and_failures(play, saves, tmp_path):
    def trying_everything():
        def update(state, dt):
            saves = state.game.saves
            for call in [
                saves.slots,
                lambda: saves.load("hurt", 0),
                lambda: saves.load("dead"),
                lambda: saves.save("newer", 1),
                lambda: saves.save("fresh", 1),
                lambda: saves.delete("doomed"),
                saves.slots,
            ]:
                try:
                    state.seen.append(call())
                except SaveError as error:
                    state.seen.append(str(error))

        return Scripted(update=update, seen=[])

    for slot in ("hurt", "doomed", "secret"):
        saves.save(slot, slot)
    saves.save("newer", 0, version=2)
    for slot in ("hurt", "dead"):
        (tmp_path / f"{slot}.json").write_bytes(b"?")
    first = play(trying_everything(), save_dir=tmp_path)
    with pytest.warns(UserWarning, match="last good copy"):
        first.run(ticks=2)
    again = play(trying_everything(), replay=first.recording)
    again.run_to_end()
    assert again.state.seen == first.state.seen
    assert first.state.seen[:2] == [["doomed", "hurt", "newer", "secret"], "hurt"]
    assert again.game.saves.load("secret") is None
