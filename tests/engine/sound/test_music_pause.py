import numpy as np
import pytest

from tests.speaker import listening


def test_paused_music_is_silent_and_continues_from_the_same_sample(speaker):
    speaker.audio.music("slope.wav")
    speaker.begin()
    heard = []
    for step in (speaker.audio.resume_music, speaker.audio.pause_music, speaker.audio.resume_music):
        step()
        speaker.harness.run(frames=5)
        heard.append(speaker.take(speaker.buffers.qsize() + 6)[:, 0])
    levels = np.concatenate(heard)
    assert [part[-1] > 0 for part in heard] == [True, False, True]
    assert set(np.diff(levels[levels > 0])) == {0, 1}


def test_music_needs_both_the_focus_and_the_end_of_its_pause_and_effects_only_the_focus(speaker):
    audio, harness = speaker.audio, speaker.harness
    audio.music("level.wav")
    audio.play("low.wav", loop=True)
    for step, level in (
        (audio.pause_music, 1000),
        (lambda: harness.focus(False), 0),
        (lambda: harness.focus(True), 1000),
        (lambda: setattr(audio, "music_volume", 0.5), 1000),
        (lambda: harness.focus(False), 0),
        (audio.resume_music, 0),
        (lambda: harness.focus(True), 5000),
    ):
        step()
        harness.run(frames=1)
        assert speaker.level() == [level, level]


def test_a_change_of_track_waits_during_a_pause(speaker):
    audio, harness = speaker.audio, speaker.harness
    audio.music("level.wav")
    audio.music("low.wav", fade=1)
    harness.run(seconds=0.5)
    audio.pause_music()
    harness.run(seconds=3)
    assert speaker.level() == [0, 0]
    audio.resume_music()
    assert speaker.level()[0] == pytest.approx(4000, abs=140)
    harness.run(seconds=2)
    assert speaker.level() == [1000, 1000]


@pytest.mark.parametrize(
    ("step", "level"),
    [
        (lambda audio: audio.music("level.wav", fade=9), 8000),
        (lambda audio: audio.music("low.wav"), 1000),
        (lambda audio: audio.music("low.wav", fade=9), 0),
        (lambda audio: (audio.stop_music(fade=9), audio.resume_music()), 0),
    ],
)
def test_asking_for_music_ends_a_pause_and_an_unwanted_track_does_not_come_back(speaker, step, level):
    speaker.audio.music("level.wav")
    speaker.audio.pause_music()
    step(speaker.audio)
    assert speaker.level() == [level, level]


def test_a_pause_with_no_music_does_not_hold_the_next_track(speaker):
    speaker.audio.pause_music()
    speaker.audio.music("low.wav")
    assert speaker.level() == [1000, 1000]


def test_paused_music_stays_paused_when_its_file_is_reloaded(speaker):
    speaker.audio.music("low.wav")
    speaker.audio.pause_music()
    assert speaker.audio.__engine__.music.reload(speaker.harness.game.assets.find("low.wav"))
    assert speaker.level() == [0, 0]


def test_paused_music_stays_paused_on_a_new_device_and_has_missed_no_time(late_card):
    harness, plug_in = late_card
    with listening(harness) as speaker:
        speaker.audio.music("slope.wav")
        harness.run(seconds=4)
        speaker.audio.pause_music()
        harness.run(seconds=10)
        plug_in()
        assert speaker.level() == [0, 0]
        speaker.begin()
        speaker.audio.resume_music()
        levels = speaker.take(speaker.buffers.qsize() + 4)[:, 0]
        assert levels[levels > 0][0] == pytest.approx(4 * 48_000 / 32, abs=200)
