import random

import pytest

from engine import EngineError, GameObject, State
from tests.speaker import play_and_replay


def test_volume_and_pan_can_be_set_and_tweened(speaker):
    voice = speaker.audio.play("level.wav", loop=True)
    voice.volume, voice.pan = 0.5, -1
    assert speaker.level() == [4000, 0]
    speaker.harness.state.tween(voice, 1, volume=0, pan=1)
    speaker.harness.run(ticks=30)
    assert speaker.level() == [2000, 2000]
    speaker.harness.run(ticks=30)
    assert (speaker.level(), voice.playing) == ([0, 0], True)


def test_a_stopped_voice_does_not_change_the_next_sound_on_its_channel(speaker):
    old = speaker.audio.play("level.wav", loop=True, pan=1)
    old.stop()
    speaker.audio.play("low.wav", loop=True)
    old.volume, old.pan, old.pitch = 0.25, -1, 2
    assert (speaker.level(), old.volume, old.pan, old.pitch) == ([1000, 1000], 0.25, -1, 2)


def test_a_tween_may_overshoot_the_range(play, folder):
    harness = play(assets=folder)
    voice, seen = harness.game.audio.play("low.wav", loop=True), []
    harness.state.tween(voice, 0.5, ease="out_back", volume=0, pan=1, pitch=0.1)
    for _ in range(20):
        harness.run(ticks=1)
        seen.append((voice.volume, voice.pan, voice.pitch))
    assert seen[-1] == (0, 1, 0.1) != seen[0]


def test_mistakes_are_explained(play, folder):
    harness = play(assets=folder)
    audio, voice = harness.game.audio, harness.game.audio.play("low.wav")
    for misuse, words in (
        (lambda: setattr(voice, "volum", 0), "Did you mean 'volume'"),
        (lambda: voice.pich, "Did you mean 'pitch'"),
        (lambda: harness.state.tween(voice, 1, pann=0), "Did you mean 'pan'"),
        (lambda: setattr(voice, "x", 0), "It has volume, pan, pitch"),
        (lambda: setattr(voice, "playing", False), r"call voice.stop\(\)"),
        (lambda: setattr(voice, "pitch", float("nan")), "voice.pitch"),
        (lambda: setattr(voice, "volume", "loud"), "voice.volume"),
        (lambda: audio.play("low.wav", pitch=0), "pitch .* from 0.1 to 10"),
        (lambda: audio.play("low.wav", at="hero"), "object with x and y"),
        (lambda: audio.play("low.wav", at=(1, 2, 3)), "at must be 2 numbers"),
    ):
        with pytest.raises(EngineError, match=words):
            misuse()


@pytest.mark.parametrize(("first", "later", "ticks"), [(2, 2, 30), (0.5, 0.5, 120), (1, 2, 40), (2, 0.5, 60)])
def test_playing_counts_the_pitch(play, folder, first, later, ticks):
    harness = play(assets=folder, size=(8, 8))
    voice = harness.game.audio.play("second.wav", pitch=first)
    harness.run(ticks=20)
    voice.pitch = later
    assert 20 + harness.run_until(lambda: not voice.playing) == ticks
    voice.pitch = 0.1
    assert not voice.playing


class Bending(State):
    def enter(self):
        self.voices, self.history, self.bee = [], [], self.world.spawn(GameObject())

    def update(self, dt):
        luck = self.game.rng
        self.bee.x += 9
        self.voices.append(self.audio.play("second.wav", pitch=luck.uniform(1, 4), at=self.bee))
        self.tween(luck.choice(self.voices), 0.1, pitch=luck.uniform(0.5, 4), volume=luck.random())
        self.history.append([(voice.playing, voice.volume, voice.pan, voice.pitch) for voice in set(self.voices)])


@pytest.mark.parametrize("way", ["watched", "seeking", "no sound card"])
@pytest.mark.filterwarnings("ignore:There is no sound device")
def test_all_that_a_game_reads_is_the_same_in_a_replay(play, folder, monkeypatch, way):
    played, replayed = Bending(), Bending()
    play_and_replay(play, monkeypatch, folder, played, replayed, way, ticks=80, seek=60)
    assert replayed.history == played.history
    assert {playing for playing, *_ in played.history[-1]} == {True, False}


def test_playing_sounds_uses_no_object_number_and_no_random_number(play, folder):
    class Peer(State):
        def __init__(self, is_heard):
            self.is_heard, self.seen = is_heard, []

        def update(self, dt):
            if self.is_heard:
                self.voices = {self.audio.play("low.wav", pitch=1.5, at=self.world.spawn(GameObject()), loop=True)}
                self.audio.music("low.wav")
            else:
                self.world.spawn(GameObject())
            self.seen.append((hash(GameObject()), self.game.rng.random(), random.random()))

    def seen(is_heard):
        peer = Peer(is_heard)
        harness = play(peer, assets=folder, size=(8, 8), seed=4)
        harness.run(ticks=40)
        harness.close()
        return peer.seen

    assert seen(True) == seen(False)
