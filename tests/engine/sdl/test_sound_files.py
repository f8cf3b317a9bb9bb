import struct

import numpy as np
import pytest

from engine import BUNDLED_ASSETS, EngineError
from engine.sdl import sound_files
from tests.conftest import ROOT
from tests.speaker import listening

MP3 = (ROOT / "tests" / "samples" / "tone.mp3").read_bytes()
OGG = (BUNDLED_ASSETS / "sounds" / "swarm.ogg").read_bytes()
ID3_TAG = b"ID3\3\0\0\0\0\1\2" + bytes(130)


def wav(encoding, block_bytes, bits, samples, extra=b"", rate=48_000):
    layout = struct.pack("<HHIIHHH", encoding, 1, rate, 1, block_bytes, bits, len(extra)) + extra
    chunks = ((b"fmt ", layout), (b"note", b"odd"), (b"data", samples))
    body = b"WAVE" + b"".join(name + struct.pack("<I", len(x)) + x + bytes(len(x) % 2) for name, x in chunks)
    return b"RIFF" + struct.pack("<I", len(body)) + body


def ima_adpcm(blocks, rate=48_000):
    """Each block has 505 samples at a level of 3000."""
    return wav(0x11, 256, 4, (struct.pack("<hH", 3000, 0) + bytes(252)) * blocks, struct.pack("<H", 505), rate)


def microsoft_adpcm(blocks, rate=48_000):
    """Each block has 500 samples at a level of 3000."""
    weights = (256, 0, 512, -256, 0, 0, 192, 64, 240, 0, 460, -208, 392, -232)  # fixed by the format
    block = struct.pack("<Bhhh", 0, 16, 3000, 3000) + bytes(249)
    return wav(0x02, 256, 4, block * blocks, struct.pack("<HH14h", 500, 7, *weights), rate)


PLAIN = wav(1, 2, 16, np.full(9600, 3000, "<i2").tobytes())
STEADY = {
    "plain": (PLAIN, 9600),
    "tagged": (ID3_TAG + PLAIN, 9600),
    "IMA ADPCM": (ima_adpcm(20), 10_100),
    "Microsoft ADPCM": (microsoft_adpcm(20), 10_000),
    "64-bit": (wav(3, 8, 64, np.full(9600, 3000 / 32767, "<f8").tobytes()), 9600),
}
COMPRESSED = {
    "Ogg": (OGG, OGG),
    "tagged Ogg": (ID3_TAG + OGG, OGG),
    "MP3": (MP3, MP3),
    "padded MP3": (bytes(300) + MP3, MP3),
    "MP3 inside WAV": (wav(0x55, 1, 0, MP3), MP3),
}


@pytest.fixture
def speaker(play, tmp_path):
    with listening(play(assets=tmp_path, size=(8, 8))) as speaker:
        yield speaker


@pytest.mark.parametrize("kind", STEADY)
def test_each_kind_of_wav_has_the_right_length_and_level_under_any_name(speaker, tmp_path, kind):
    data, samples = STEADY[kind]
    (tmp_path / "소리.mp3").write_bytes(data)
    assert speaker.harness.game.assets.sound("소리.mp3").seconds == samples / 48_000
    speaker.audio.play("소리.mp3", loop=True, pan=-1)
    speaker.audio.music("소리.mp3")
    assert speaker.level() == pytest.approx([6000, 3000], abs=3)


@pytest.mark.parametrize("kind", COMPRESSED)
def test_ogg_and_mp3_are_known_by_their_content(speaker, tmp_path, kind):
    for name, data in zip(("a.wav", "plain"), COMPRESSED[kind], strict=True):
        (tmp_path / name).write_bytes(data)
    assets = speaker.harness.game.assets
    assert assets.sound("a.wav").seconds == pytest.approx(assets.sound("plain").seconds, abs=0.1)
    speaker.audio.music("a.wav")
    assert speaker.samples().std() > 100


@pytest.mark.parametrize(("make", "block_samples"), [(ima_adpcm, 505), (microsoft_adpcm, 500)])
def test_the_limit_on_an_effect_is_exact_and_is_checked_before_unpacking(
    play, tmp_path, monkeypatch, make, block_samples
):
    game = play(assets=tmp_path).game
    monkeypatch.setattr(sound_files, "MAX_SOUND_SECONDS", 3)
    for blocks in (30, 31):
        (tmp_path / f"{blocks}.wav").write_bytes(make(blocks, rate=10 * block_samples))
    (tmp_path / "song.wav").write_bytes(OGG)
    assert game.assets.sound("30.wav").seconds == pytest.approx(3, abs=0.001)
    monkeypatch.delattr(game._runtime.platform.mixer.open(), "Mix_LoadWAV_RW")
    for name in ("31.wav", "song.wav"):
        with pytest.raises(EngineError, match=f"{name} lasts over 3 seconds"):
            game.assets.sound(name)


def test_adpcm_music_has_a_limit_since_it_is_unpacked(play, tmp_path):
    (tmp_path / "a.wav").write_bytes(microsoft_adpcm(1201, rate=500))
    with pytest.raises(EngineError, match="ADPCM and lasts over 1200 seconds"):
        play(assets=tmp_path).game.audio.music("a.wav")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "it is empty"),
        (wav(1, 2, 16, b""), "no samples"),
        (wav(1, 2, 16, b"ab", rate=96_000), "no samples"),
        (b"<html>Not found</html>" * 100, "no known format"),
    ],
    ids=["empty", "header only", "under one sample", "web page"],
)
def test_a_file_with_no_sound_in_it_is_refused_with_the_cause(play, tmp_path, data, cause):
    (tmp_path / "a.wav").write_bytes(data)
    with pytest.raises(EngineError, match=f"a.wav: .*{cause}"):
        play(assets=tmp_path).game.assets.sound("a.wav")


def test_a_track_can_be_saved_over_and_deleted_while_it_plays(speaker, tmp_path):
    path = tmp_path / "a.wav"
    path.write_bytes(PLAIN)
    speaker.audio.music(path)
    path.write_bytes(bytes(len(PLAIN)))
    path.unlink()
    assert [speaker.level() for _ in range(3)] == [[3000, 3000]] * 3


def test_a_track_too_large_to_copy_is_streamed_from_its_file(speaker, tmp_path, monkeypatch):
    monkeypatch.setattr(sound_files, "MAX_FILE_BYTES", 100)
    monkeypatch.delattr(sound_files, "read_bytes")
    (tmp_path / "소리.ogg").write_bytes(PLAIN)
    speaker.audio.music("소리.ogg")
    assert speaker.level() == [3000, 3000]
