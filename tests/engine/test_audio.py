"""The mixed samples are read back through SDL's disk driver."""

import time
import wave

import numpy as np
import pytest

from engine import BUNDLED_ASSETS, EngineError, State
from engine.sdl.mixer import CHANNELS
from tests.conftest import ROOT
from tests.helpers import linux_only


@pytest.fixture
def folder(tmp_path):
    """Steady levels, so that any mix of them is plain to read."""
    for name, level, seconds in (("소리.wav", 8000, 0.05), ("low.wav", 1000, 0.05), ("empty.wav", 0, 0)):
        with wave.open(str(tmp_path / name), "wb") as file:
            file.setparams((1, 2, 48_000, 0, "NONE", ""))
            file.writeframes(np.full(int(48_000 * seconds), level, "<i2").tobytes())
    return tmp_path


class Speaker:
    def __init__(self, harness, path):
        self.harness, self.audio, self.path = harness, harness.game.audio, path

    def samples(self):
        """Left and right, of what is mixed from now on."""
        start, deadline = self.path.stat().st_size // 4 + 4096, time.monotonic() + 20
        while self.path.stat().st_size // 4 < start + 4096:
            assert time.monotonic() < deadline
            time.sleep(0.002)
        return np.fromfile(self.path, "<i2", 2 * 4096, offset=4 * start).reshape(-1, 2).astype(int)

    def level(self):
        return np.median(self.samples(), axis=0).tolist()


@pytest.fixture
def speaker(play, folder, monkeypatch):
    for name, value in (
        ("SDL_AUDIODRIVER", "disk"),
        ("SDL_DISKAUDIOFILE", folder / "mix.raw"),
        ("SDL_DISKAUDIODELAY", 1),
    ):
        monkeypatch.setenv(name, str(value))
    return Speaker(play(assets=folder, size=(8, 8)), folder / "mix.raw")


def test_effects_mix_with_volume_and_pan_and_neither_carries_over(speaker):
    voice = speaker.audio.play("소리.wav", volume=0.5, pan=-1, loop=True)
    assert speaker.level() == [4000, 0]
    voice.stop()
    speaker.audio.play("소리.wav", loop=True)
    speaker.audio.play("low.wav", pan=0.5, loop=True)
    assert speaker.level() == pytest.approx([8500, 9000], abs=5)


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


@linux_only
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
