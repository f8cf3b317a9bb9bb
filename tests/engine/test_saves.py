import enum
import errno
import os

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import SaveError, State, Vec2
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
    assert (saves.load("a"), os.listdir(tmp_path)) == ("old", ["a.json"])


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


@linux_only
def test_a_real_game_saves_in_the_users_folder_and_a_harness_does_not(python, play, private_home):
    play(title="내 게임", saves={"a": 1}).game.saves.save("b", 2)
    assert list(private_home.rglob("*")) == []
    python("-c", "from engine import Engine; Engine('내 게임', headless=True).saves.save('a', 1)")
    assert (private_home / "steadyloop" / "내-게임-game" / "saves" / "a.json").is_file()
