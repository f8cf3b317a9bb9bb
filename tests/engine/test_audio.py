import numpy as np
import pytest

from engine import BUNDLED_ASSETS, EngineError, State
from engine.sdl.mixer import CHANNELS
from tests.conftest import ROOT
from tests.helpers import Scripted
from tests.speaker import listening, play_and_replay, write_wav


@pytest.fixture
def folder(tmp_path):
    """Steady levels, so that any mix of them is plain to read."""
    for name, level, seconds in (("소리.wav", 8000, 0.05), ("low.wav", 1000, 0.05), ("long.wav", 2000, 30)):
        write_wav(tmp_path / name, np.full(int(48_000 * seconds), level))
    write_wav(tmp_path / "second.wav", np.zeros(48_000))
    return tmp_path


@pytest.fixture
def speaker(play, folder):
    with listening(play(assets=folder, size=(8, 8))) as speaker:
        yield speaker


def test_effects_mix_with_volume_and_pan_and_neither_carries_over(speaker):
    voice = speaker.audio.play("소리.wav", volume=0.5, pan=-1, loop=True)
    assert speaker.level() == [4000, 0]
    voice.stop()
    speaker.audio.play("소리.wav", loop=True)
    speaker.audio.play("low.wav", pan=0.5, loop=True)
    assert speaker.level() == pytest.approx([8500, 9000], abs=5)


def test_a_pan_that_is_set_after_the_sound_has_ended_does_not_carry_over(speaker):
    voice = speaker.audio.play("소리.wav")
    speaker.level()  # The sound ends during this wait, and no frame notices that.
    voice.pan = -1
    voice.stop()
    speaker.audio.play("소리.wav", loop=True)
    assert speaker.level() == [8000, 8000]


def test_a_second_engine_leaves_the_channels_of_the_first_alone(speaker, play, folder):
    speaker.audio.play("소리.wav", loop=True)
    play(assets=folder, size=(8, 8)).game.audio.play("low.wav", loop=True)
    assert speaker.level() == [9000, 9000]


def test_the_three_volumes_apply_to_what_is_playing(speaker):
    audio = speaker.audio
    audio.play("low.wav", loop=True)
    audio.music("소리.wav")
    assert speaker.level() == [9000, 9000]
    audio.master_volume, audio.music_volume, audio.effects_volume = 0.5, 0.5, 0.25
    assert speaker.level() == [2125, 2125]


def test_music_fades_frame_by_frame_and_a_change_in_mid_fade_does_not_wait(speaker):
    audio, levels = speaker.audio, []
    audio.music("소리.wav", fade=1)
    for step in (
        None,
        lambda: audio.music("소리.wav"),
        lambda: audio.stop_music(fade=60),
        lambda: audio.music("low.wav", fade=0.5),
        None,
    ):
        if step:
            step()
        speaker.harness.run(seconds=0.5)
        levels.append(speaker.level()[0])
    assert levels == pytest.approx([4000, 8000, 7933, 0, 1000], abs=70)


def test_losing_focus_silences_and_a_loop_ends_with_its_state(speaker):
    harness = speaker.harness
    harness.game.push_state(State())
    speaker.audio.play("low.wav", loop=True)
    for step, level in (
        (lambda: harness.focus(False), 0),
        (lambda: harness.focus(True), 1000),
        (harness.game.pop_state, 0),
    ):
        step()
        harness.run(frames=1)
        assert speaker.level() == [level, level]


@pytest.mark.parametrize("path", [BUNDLED_ASSETS / "sounds" / "swarm.ogg", ROOT / "tests" / "samples" / "tone.mp3"])
@pytest.mark.parametrize("how", ["music", "play"])
def test_ogg_and_mp3_are_heard(speaker, path, how):
    getattr(speaker.audio, how)(path, loop=True)
    assert speaker.samples().std() > 100


def test_with_too_many_sounds_the_more_important_wins_and_nothing_raises(play, folder):
    audio = play(assets=folder).game.audio
    crowd = [audio.play("low.wav", priority=1 + (index != 5), loop=True) for index in range(CHANNELS)]
    assert not audio.play("low.wav", priority=0).playing
    assert audio.play("low.wav", priority=2, loop=True).playing
    assert audio.play("low.wav", priority=2, loop=True).playing
    assert [index for index, voice in enumerate(crowd) if not voice.playing] == [0, 5]


@pytest.mark.parametrize(
    ("time_scale", "hit_stops", "ticks"), [(1, [], 60), (0.5, [], 30), (2, [], 120), (1, [0.25, 0.5], 30)]
)
def test_a_voice_plays_for_as_many_ticks_as_fit_into_its_real_length(play, folder, time_scale, hit_stops, ticks):
    harness = play(Scripted(time_scale=time_scale), assets=folder, size=(8, 8))
    voice = harness.game.audio.play("second.wav")
    for seconds in hit_stops:
        harness.state.hit_stop(seconds)
    assert harness.run_until(lambda: not voice.playing) == ticks


class Noisy(State):
    """It plays more than there is room for, and notes which of its voices are playing after each tick."""

    def enter(self):
        self.voices, self.history = [], []

    def update(self, dt):
        luck = self.game.rng
        for _ in range(luck.randrange(4)):
            name, loop = luck.choice(["low.wav", "second.wav"]), luck.random() < 0.1
            self.voices.append(self.audio.play(name, priority=luck.randrange(3), loop=loop))
        if self.voices and luck.random() < 0.2:
            luck.choice(self.voices).stop()
        if luck.random() < 0.05:
            self.hit_stop(0.1)
            self.time_scale = luck.choice([0.5, 1, 2])
        self.history.append([index for index, voice in enumerate(self.voices) if voice.playing])


@pytest.mark.parametrize("way", ["watched", "seeking", "no sound card"])
@pytest.mark.filterwarnings("ignore:There is no sound device")
def test_playing_is_the_same_in_a_replay(play, folder, monkeypatch, way):
    played, replayed = Noisy(), Noisy()
    play_and_replay(play, monkeypatch, folder, played, replayed, way, ticks=200, seek=150)
    assert replayed.history == played.history
    assert max(map(len, played.history)) == CHANNELS


def test_a_voice_ends_when_it_is_stopped_or_released_and_a_loop_with_its_state(play, folder):
    game = play(assets=folder).game
    game.push_state(State())
    names = ("second.wav", "low.wav", "second.wav", "second.wav")
    voices = [game.audio.play(name, loop=index == 2) for index, name in enumerate(names)]
    seen = []
    for step in (voices[0].stop, lambda: game.assets.release(game.assets.sound("low.wav")), game.pop_state, game.close):
        step()
        seen.append([voice.playing for voice in voices].count(False))
    assert seen == [1, 2, 3, 4]


def test_stop_silences_a_sound_that_the_ticks_have_outrun_and_no_other(speaker):
    speaker.harness.game.tick_rate = 0.1
    outrun = speaker.audio.play("long.wav")
    speaker.harness.game.fps = 0.1
    speaker.harness.run(ticks=3)
    speaker.audio.play("low.wav", loop=True)
    assert (outrun.playing, speaker.level()) == (False, [3000, 3000])
    for _ in range(2):
        outrun.stop()
        assert speaker.level() == [1000, 1000]


def test_a_new_sound_takes_the_channel_of_one_that_the_ticks_have_outrun(speaker):
    speaker.harness.game.tick_rate = speaker.harness.game.fps = 0.1
    speaker.audio.play("low.wav", loop=True)
    outrun = [speaker.audio.play("long.wav", volume=0, priority=9) for _ in range(CHANNELS - 1)]
    speaker.harness.run(ticks=3)
    speaker.audio.play("소리.wav", loop=True)
    outrun[0].stop()
    assert speaker.level() == [9000, 9000]


def test_bad_files_values_and_released_sounds_are_errors(play, folder):
    game = play(assets=folder).game
    (folder / "junk.ogg").write_bytes(b"junk")
    sound = game.assets.sound("low.wav")
    game.audio.play(sound, loop=True)
    game.assets.release(sound)
    for misuse, cause in (
        (lambda: game.audio.play("junk.ogg"), "junk.ogg"),
        (lambda: game.audio.music("junk.ogg", fade=1), "junk.ogg"),
        (lambda: game.audio.play("low.wav", volume=50), "volume"),
        (lambda: game.audio.play(sound), "released"),
    ):
        with pytest.raises(EngineError, match=cause):
            misuse()


def test_with_no_sound_card_there_is_one_warning_and_the_game_runs(python, folder):
    source = f"""
import sys
from engine import Engine
with Engine("x", headless=True, assets={str(folder)!r}) as game:
    print("sdl2.sdlmixer" in sys.modules)
    for _ in range(3):
        game.audio.play("low.wav")
        game.audio.music("low.wav")
"""
    done = python("-c", source, SDL_AUDIODRIVER="no such card")
    assert (done.returncode, done.stdout, done.stderr.count("runs silently")) == (0, "False\n", 1)
