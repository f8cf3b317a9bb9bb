"""SDL's disk driver stands for a sound card: it opens only while the folder for its file exists."""

import numpy as np
import pytest

from engine.sdl import sound_card
from engine.sdl.library import sdl2
from tests.sdl_events import push
from tests.speaker import listening, write_wav


@pytest.fixture
def card(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "card" / "mix.raw"))
    write_wav(tmp_path / "low.wav", np.full(2400, 1000))
    write_wav(tmp_path / "long.wav", np.full(48_000 * 20, 50))
    write_wav(tmp_path / "steps.wav", np.repeat([2000, 4000, 6000], 48_000 * 10))
    return tmp_path / "card"


@pytest.fixture
def openings(monkeypatch):
    """The driver that was running at each attempt to open a device."""
    from sdl2 import sdlmixer

    drivers, real = [], sdlmixer.Mix_OpenAudioDevice

    def noted(*arguments):
        drivers.append(sdl2.SDL_GetCurrentAudioDriver())
        return real(*arguments)

    monkeypatch.setattr(sdlmixer, "Mix_OpenAudioDevice", noted)
    return drivers


@pytest.fixture
def harness(play, card, openings):
    return play(assets=card.parent, size=(8, 8), fps=10, tick_rate=10)


@pytest.fixture
def without_device(harness):
    with pytest.warns(UserWarning, match="no sound device"):
        harness.game.assets.sound("low.wav")
    with listening(harness) as speaker:
        yield speaker


def plug_in(harness, card):
    card.mkdir(exist_ok=True)
    push(sdl2.SDL_AUDIODEVICEADDED)
    harness.run(frames=1)


def unplug(harness):
    push(sdl2.SDL_AUDIODEVICEREMOVED, "adevice", which=2)
    harness.run(frames=1)


@pytest.mark.parametrize(("seconds", "loop", "level"), [(15, True, 2000), (51, True, 3000), (31, False, 0)])
def test_a_late_device_plays_the_loops_and_the_music_from_where_it_should_be(
    harness, card, without_device, seconds, loop, level
):
    audio = harness.game.audio
    audio.music("steps.wav", loop=loop)
    audio.play("low.wav", loop=True, pan=-1)
    audio.play("low.wav", loop=True).stop()
    audio.play("long.wav")
    audio.master_volume = 0.5
    harness.run(seconds=seconds)
    plug_in(harness, card)
    assert without_device.level() == [level + 500, level]


def test_a_device_that_is_lost_and_comes_back_plays_on_and_loaded_sounds_stay_valid(harness, card, openings):
    card.mkdir()
    audio, sound = harness.game.audio, harness.game.assets.sound("low.wav")
    with listening(harness) as speaker:
        audio.music("steps.wav")
        voice = audio.play(sound, loop=True)
        unplug(harness)
        harness.run(seconds=10)
        plug_in(harness, card)
        assert (len(openings), speaker.level()) == (2, [5000, 5000])
        voice.stop()
        audio.play(sound, volume=0.5, loop=True)
        assert speaker.level() == [4500, 4500]


def test_a_paused_game_stays_silent_on_its_new_device(harness, card, without_device):
    harness.game.audio.music("steps.wav")
    harness.game.audio.play("low.wav", loop=True)
    harness.focus(False)
    harness.run(frames=1)
    plug_in(harness, card)
    assert without_device.level() == [0, 0]
    harness.focus(True)
    harness.run(frames=1)
    assert without_device.level() == [3000, 3000]


def test_a_device_is_tried_only_when_one_is_announced(harness, without_device, openings):
    push(sdl2.SDL_AUDIODEVICEADDED, "adevice", iscapture=1)
    harness.run(frames=100)
    assert openings == [b"disk", b"dummy"]
    push(sdl2.SDL_AUDIODEVICEADDED)
    harness.run(frames=100)
    assert openings == [b"disk", b"dummy"] * 2
    assert sdl2.SDL_GetCurrentAudioDriver() == b"disk"


def test_another_device_takes_over_from_a_lost_one_unless_it_fails_at_once(harness, card, openings, monkeypatch):
    card.mkdir()
    monkeypatch.setattr(sound_card, "_SHORTEST_LIFE_SECONDS", -1)
    harness.game.assets.sound("low.wav")
    push(sdl2.SDL_AUDIODEVICEREMOVED)  # one that was not in use
    plug_in(harness, card)
    assert len(openings) == 1
    unplug(harness)
    assert len(openings) == 2
    monkeypatch.setattr(sound_card, "_SHORTEST_LIFE_SECONDS", 1000)
    unplug(harness)
    assert len(openings) == 2


def test_windows_is_not_asked_to_open_a_default_device_before_it_has_one(harness, card, openings, monkeypatch):
    card.mkdir()
    real, windows = sdl2.SDL_GetCurrentAudioDriver, {"devices": 0, "default": -1}
    monkeypatch.setattr(sdl2, "SDL_GetCurrentAudioDriver", lambda: real().replace(b"disk", b"wasapi"))
    monkeypatch.setattr(sdl2, "SDL_GetNumAudioDevices", lambda capture: windows["devices"])
    monkeypatch.setattr(sdl2, "SDL_GetDefaultAudioInfo", lambda *_: sdl2.SDL_SetError(b"none") and windows["default"])
    with pytest.warns(UserWarning, match="none is plugged in"):
        harness.game.assets.sound("low.wav")
    windows["devices"] = 1
    plug_in(harness, card)
    assert openings == [b"dummy"]
    windows["default"] = 0
    harness.run(frames=1)
    assert openings == [b"dummy", b"wasapi"]


def test_a_driver_that_cannot_start_leaves_nothing_of_sdl_running(harness, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no such card")
    with pytest.warns(UserWarning, match="no such card"):
        harness.game.audio.play("low.wav")
    harness.close()
    assert sdl2.SDL_WasInit(0) == 0


def test_a_second_engine_shares_the_device_without_interrupting_the_first(harness, card, play):
    card.mkdir()
    with listening(harness) as speaker:
        harness.game.audio.play("low.wav", loop=True)
        other = play(assets=card.parent).game
        other.assets.sound("long.wav")
        other.close()
        assert speaker.level() == [1000, 1000]
