import ctypes
import gc

import numpy as np
import pytest

from engine.sdl.library import sdl2
from engine.sdl.pitch_ring import RING_BUFFERS, PitchRing
from tests.speaker import listening, write_wav


def frequency(samples):
    left = samples[:, 0]
    rises = np.flatnonzero((left[:-1] < 0) & (left[1:] >= 0))
    return 48_000 * (len(rises) - 1) / (rises[-1] - rises[0])


def hear_frames(speaker, buffers, each_frame=lambda: None):
    """Run a frame after each buffer, as a game in real time would."""
    heard = []
    for _ in range(buffers):
        heard.append(speaker.take(1))
        each_frame()
        speaker.harness.run(frames=1)
    return np.concatenate(heard)


def sharpest_bend(samples):
    """A click bends the wave sharply. At a pitch of 2, the tone itself bends by at most 310."""
    return np.abs(np.diff(samples[:, 0], 2)).max()


@pytest.mark.parametrize("pitch", [0.5, 1, 1.26, 4])
@pytest.mark.parametrize(("name", "loop"), [("tone.wav", True), ("long tone.wav", False)])
def test_pitch_multiplies_the_frequency_and_keeps_volume_and_pan(speaker, name, loop, pitch):
    speaker.audio.play(name, volume=0.5, pan=-0.5, loop=loop, pitch=pitch)
    samples = speaker.samples()
    assert frequency(samples) == pytest.approx(750 * pitch, rel=0.002)
    assert samples.max(axis=0) == pytest.approx([4000, 2000], abs=20)


@pytest.mark.parametrize(("name", "loop"), [("tone.wav", True), ("long tone.wav", False)])
def test_a_pitch_that_changes_in_every_frame_does_not_click(speaker, name, loop):
    voice = speaker.audio.play(name, loop=loop, pan=0.25)
    speaker.begin()
    before = hear_frames(speaker, 5)
    rising = hear_frames(speaker, RING_BUFFERS + 20, lambda: setattr(voice, "pitch", min(voice.pitch + 0.013, 2)))
    assert sharpest_bend(np.concatenate([before, rising])) < 400
    assert (frequency(before), frequency(rising[-4000:])) == pytest.approx((750, 1500), rel=0.002)
    assert rising.max(axis=0) == pytest.approx([6000, 8000], abs=20)


def test_a_pitched_sound_waits_while_the_window_has_no_focus(speaker):
    voice = speaker.audio.play("slope.wav", pitch=2)
    speaker.begin()
    heard = [hear_frames(speaker, 3)]
    for focus in (False, True):
        speaker.harness.focus(focus)
        heard.append(hear_frames(speaker, 15))
    voice.pitch = 3
    levels = np.concatenate([*heard, hear_frames(speaker, 15)])[:, 0]
    assert (levels == 0).sum() > 512
    assert set(np.diff(levels[levels > 0])) == {0, 1}


@pytest.mark.parametrize("frames_run", [True, False])
def test_a_pitched_shot_is_heard_once_for_its_new_length(speaker, frames_run):
    speaker.begin()
    speaker.audio.play("level.wav", pitch=0.5)
    samples = hear_frames(speaker, 30) if frames_run else speaker.take(RING_BUFFERS + 30)
    assert (samples[:, 0] == 8000).sum() == 4800 == samples[:, 0].astype(bool).sum()


def test_the_two_sides_of_a_stereo_sound_stay_apart(speaker, folder):
    write_wav(folder / "stereo.wav", np.tile([3000, -700], 7), channels=2)
    speaker.audio.play("stereo.wav", pitch=9.7, loop=True)
    assert np.unique(speaker.samples(), axis=0).tolist() == [[3000, -700]]


def test_random_pitches_leave_no_memory_behind(play, folder):
    harness = play(assets=folder, size=(8, 8))
    audio, luck = harness.game.audio, harness.game.rng
    hum = audio.play("tone.wav", loop=True, priority=1)
    allocations = ctypes.CDLL(sdl2.dll.get_dll_file()).SDL_GetNumAllocations
    before = allocations()
    for _ in range(300):
        hum.pitch = luck.uniform(0.5, 2)
        audio.play("second.wav", pitch=luck.uniform(0.5, 2))
        harness.run(frames=1)
    assert 0 < allocations() - before < 100
    gc.collect()
    assert sum(type(thing) is PitchRing for thing in gc.get_objects()) <= 32


def test_releasing_a_pitched_sound_silences_it(speaker):
    voice = speaker.audio.play("tone.wav", loop=True, pitch=2)
    speaker.harness.game.assets.release(speaker.harness.game.assets.sound("tone.wav"))
    voice.pitch = 3
    speaker.harness.run(frames=1)
    assert not speaker.samples().any()


def test_a_loop_comes_back_on_a_new_device_with_its_latest_settings(late_card):
    harness, plug_in = late_card
    with listening(harness) as speaker:
        voice = speaker.audio.play("tone.wav", loop=True, pitch=0.7)
        voice.pitch, voice.pan = 2, -1
        plug_in()
        speaker.begin()
        samples = hear_frames(speaker, 20)
        assert (frequency(samples), samples[:, 1].any()) == (pytest.approx(1500, rel=0.002), False)
        speaker.begin()
        assert sharpest_bend(hear_frames(speaker, 10, lambda: setattr(voice, "pitch", voice.pitch - 0.03))) < 400


def test_a_program_may_end_while_a_pitched_loop_plays(python, folder):
    source = f"""
from engine import Engine
game = Engine("x", headless=True, assets={str(folder)!r})
print(game.audio.play("tone.wav", loop=True, pitch=1.5).playing)
"""
    done = python("-c", source)
    assert (done.returncode, done.stdout) == (0, "True\n")
