import random
import zlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import TIMESTEPS, CommandLine, EngineError, GameObject, Recording, ReplayError, State
from engine.testing import Harness
from tests.helpers import Scripted


class Walker(GameObject):
    def update(self, dt):
        self.position += self.input.vector() * 100 * dt + (self.game.rng.random(), self.input.wheel.y)
        if self.input.consume("jump"):
            self.teleport(*self.input.mouse)


class Game(State):
    pause_on_focus_loss = False

    def enter(self):
        self.walker, self.trace = self.world.spawn(Walker()), []
        self.input.start_text()

    def handle_events(self, events):
        self.trace.append((events, self.walker.position))

    def draw(self, canvas):
        canvas.rect(canvas.rng.random(), 0, 1, 1)


def recorded(**options):
    with Harness(game := Game(), actions={"jump": ["space"]}, size=(32, 32), seed=5, **options) as harness:
        dice = random.Random(1)
        for turn in range(80):
            harness.press(dice.choice(["w", "a", "s", "d", "space", "j", "pad:left", "wheel:up", "mouse:left"]))
            harness.release(dice.choice(["w", "a", "s", "d", "space", "j", "pad:left", "mouse:left"]))
            harness.move_mouse(dice.randrange(32), dice.choice([3, 7.25]))
            harness.tilt(dice.uniform(-1, 1), 0.3)
            harness.stall(dice.random() / 20)
            harness.run(frames=dice.randrange(1, 4))
            if turn == 40:
                game.input.bind({"jump": ["j"]})
                harness.type('한\n"')
                harness.focus(False)
                harness.unplug()
    return harness.recording, game.trace


def file_with(*lines, ticks=5):
    """Built from docs/replay-format.md alone."""
    body = zlib.compress("".join(line + "\n" for line in lines).encode())
    crc = zlib.crc32(body + b"%012d" % ticks)
    return b"steadyloop-replay 1 ticks=%012d bytes=%012d crc=%08x\n" % (ticks, len(body), crc) + body


HEADER = '{"seed":1,"tick_rate":60,"size":[32,32],"bindings":{"jump":["space"]},"options":{}}'


@pytest.mark.parametrize("timestep", TIMESTEPS)
@pytest.mark.parametrize("fps", [24, 144])
def test_playback_gives_identical_state_at_any_frame_rate(play, timestep, fps):
    recording, trace = recorded(timestep=timestep, fps=50)
    harness = play(Game(), replay=recording, fps=fps)
    harness.press("d")  # live input is ignored
    harness.run(ticks=10**6)
    assert harness.state.trace == trace


def test_a_file_recorded_by_the_first_release_still_plays(play):
    harness = play(Game(), replay=Path(__file__).with_name("version1.replay"))
    harness.run_to_end()
    assert harness.game.ticks == harness.recording.ticks > 100


@pytest.mark.parametrize("given", [[], ["--hard"]])
def test_a_recorded_flag_comes_back(play, tmp_path, given):
    parser = CommandLine(recorded=["--hard"])
    parser.add_argument("--hard", action="store_true")
    with play(options=parser.parse_args([*given, "--record", str(tmp_path / "r")])) as harness:
        harness.run(ticks=1)
    assert parser.parse_args(["--replay", str(tmp_path / "r")]).hard is bool(given)


def test_a_missing_sound_fails_a_silent_replay_too(play):
    first = play()
    first.run(ticks=2)
    with pytest.raises(EngineError, match="absent"):
        play(replay=first.recording).game.audio.play("absent.wav")


def test_a_file_written_from_the_documentation_plays(play):
    lines = ['[1,"mouse_step",5,6]', '[0,"key_down","space"]', '[2,"dt",0.5]']
    harness = play(Game(), replay=Recording(file_with(HEADER, *lines, ticks=3)))
    harness.run(ticks=2)
    assert harness.state.walker.position == (5, 6)


def test_divergence_names_the_first_tick_known_to_differ_and_the_usual_causes(play):
    recording, _ = recorded()
    harness = play(Game(), replay=recording)
    harness.state.update = lambda dt: harness.game.ticks == 40 and harness.game.rng.random()
    with pytest.raises(ReplayError, match=r"at tick 60.*matched at tick 30.*wall clock"):
        harness.run_to_end()


def test_a_fingerprint_extends_the_check_up_to_the_very_last_tick(play):
    first = play(Scripted(fingerprint=lambda state: {"score": 1}))
    first.run(ticks=7)
    with pytest.raises(ReplayError, match="at tick 7"):
        play(Scripted(fingerprint=lambda state: {"score": 2}), replay=first.recording).run_to_end()


def test_a_game_that_ends_before_its_replay_has_diverged(play):
    with pytest.raises(ReplayError, match="the game ended"):
        play(Scripted(update=lambda state, dt: state.game.quit()), replay=recorded()[0]).run_to_end()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "truncated"),
        (file_with(HEADER)[:30], "truncated"),
        (file_with(HEADER)[:-5], "truncated"),
        (b"\x89PNG\r\n", "not a steadyloop replay"),
        (b"steadyloop-replay 3 whatever", "newer steadyloop"),
        (file_with(HEADER).replace(b"\n", b"\r\n"), "changed as text"),
        (b"\xef\xbb\xbf" + file_with(HEADER), "changed as text"),
        (file_with(HEADER).replace(b"05 bytes", b"09 bytes"), "checksum"),
        (file_with("[]"), "header"),
        (file_with(HEADER, '[1,"key_down","nokey"]'), "'key_down' record after tick 1"),
        (file_with(HEADER, '[0,"dt",NaN]'), "'dt' record"),
        (file_with(HEADER, '[1,"slots",["../a"]]'), "'slots' record"),
        (file_with(HEADER, '[5,"crash",1]'), "'crash' record"),
        (file_with(HEADER, '[-1,"check",1]'), "not a record"),
        (file_with(HEADER, "[" * 100_000), "cannot be unpacked"),
        (file_with(HEADER, " " * 5_000_000), "over 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_an_error_that_names_it_and_the_cause(play, tmp_path, data, cause):
    (tmp_path / "내 게임.replay").write_bytes(data)
    with pytest.raises(ReplayError, match=f"내 게임.replay.*{cause}"):
        play(Game(), replay=tmp_path / "내 게임.replay").run_to_end()


@given(
    st.lists(st.sampled_from(["1", "-1", "0.5", '"a"', '"left"', "null", "[]", "{}", "1e999", "true"]), max_size=3),
    st.sampled_from(
        ["check", "dt", "bindings", "mouse_step", "mouse_down", "key_up", "pad_axis", "pad_down", "text_typed", "?"]
    ),
)
def test_any_record_either_plays_or_is_a_replay_error(values, kind):
    recording = Recording(file_with(HEADER, "[" + ",".join(["1", f'"{kind}"', *values]) + "]"))
    try:
        with Harness(Game(), replay=recording) as harness:
            harness.run_to_end()
    except ReplayError as error:
        assert "the recording" in str(error)
    else:
        assert harness.game.ticks == 5


def test_recording_over_the_replay_is_refused(play, tmp_path):
    path = tmp_path / "game.replay"
    recorded(record=path)
    with pytest.raises(ReplayError, match="overwrite"):
        play(replay=path, record=path)
    assert Recording.load(path).ticks > 100


def test_a_games_own_options_travel_with_its_replay(play, tmp_path):
    parser, path = CommandLine(recorded=["--level"]), str(tmp_path / "game.replay")
    parser.add_argument("--level", type=int, default=1)
    parser.add_argument("--log")
    play(options=parser.parse_args(["--level", "3", "--log", "x", "--record", path])).close()
    replaying = parser.parse_args(["--replay", path])
    assert (replaying.level, replaying.log) == (3, None)
    assert parser.parse_args(["--replay", path, "--level", "2"]).level == 2


def test_a_game_killed_while_recording_leaves_a_playable_file(python, play, tmp_path):
    source = """
import os, sys
from engine import CommandLine, EngineError, Engine, State

class Dying(State):
    def update(self, dt):
        if self.game.ticks == 100:
            os._exit(9)

Engine("x", headless=True, pacing="off", timestep="lockstep", record=sys.argv[1]).run(Dying())
"""
    assert python(tmp_path / "killed.replay", source=source).returncode == 9
    with (tmp_path / "killed.replay").open("ab") as file:
        file.write(b"half of a write")
    harness = play(replay=tmp_path / "killed.replay")
    harness.run_to_end()
    assert harness.game.ticks == 90
