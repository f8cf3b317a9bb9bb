"""Turns sound files into SDL_mixer's chunks and music. A file's content decides its format, never its name."""

import os
import struct
from ctypes import POINTER, byref, c_uint8, c_uint32, string_at
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from engine.core.errors import EngineError
from engine.formats.files import MAX_FILE_BYTES, read_bytes
from engine.sdl.library import last_error, sdl2
from engine.sdl.sound_card import RATE

MAX_SOUND_SECONDS = 300
_MAX_ADPCM_MUSIC_SECONDS = 1200
_ADPCM_BLOCK_HEADERS = {0x02: (7, 2), 0x11: (4, 1)}  # For Microsoft's kind and IMA's: bytes and samples per channel.
_WAV_FLOAT, _WAV_MP3, _WAV_EXTENSIBLE = 0x03, 0x55, 0xFFFE
_MOST_WAV_CHUNKS = 1000
_EMPTY_ID3_TAG = b"ID3\3\0\0\0\0\0\0"


@dataclass(frozen=True)
class MusicFile:
    """A track that SDL_mixer can stream. It must be kept for as long as music that was opened from it."""

    path: Path
    data: bytes | None
    """A copy of the file, or None if the file is too large to copy.

    On Windows, an editor could not save over the file while SDL had it open.
    """

    def open(self, mix: Any) -> Any:
        """Open the music, and return a handle that the caller must free."""
        name = os.fsencode(self.path)  # This is UTF-8 on Windows too, which is what SDL takes.
        music = mix.Mix_LoadMUS_RW(sdl2.SDL_RWFromFile(name, b"rb") if self.data is None else _stream(self.data), 1)
        if not music:
            raise _unreadable(self.path)
        return music


def read_music(mix: Any, path: Path) -> MusicFile:
    """Read a music file. Raise an error if it cannot be played."""
    if path.is_file() and path.stat().st_size > MAX_FILE_BYTES:
        file = MusicFile(path, None)
        mix.Mix_FreeMusic(file.open(mix))
        return file
    data = _read(path)
    wav = _wav_header(data)
    if wav and wav.encoding in _ADPCM_BLOCK_HEADERS:  # SDL_mixer's streaming decoder refuses many such files.
        if wav.seconds > _MAX_ADPCM_MUSIC_SECONDS:
            raise EngineError(f"{path} is ADPCM and lasts over {_MAX_ADPCM_MUSIC_SECONDS} seconds. Save it as Ogg.")
        data = _unpacked_wav(path, data)
    return MusicFile(path, _probed(mix, path, data)[0])


def read_effect(mix: Any, path: Path) -> tuple[Any, float]:
    """Return a chunk (SDL_mixer's word for a loaded effect) that the caller must free, and its length in seconds."""
    data = _read(path)
    wav = _wav_header(data)
    data, seconds = (data, wav.seconds) if wav else _probed(mix, path, data)
    if seconds > MAX_SOUND_SECONDS:  # An effect is unpacked whole, so this is checked first.
        raise EngineError(f"{path} lasts over {MAX_SOUND_SECONDS} seconds. Play it with audio.music, which streams.")
    if 0 <= seconds < 1 / RATE:  # SDL_mixer would free its memory twice. A negative length means "unknown".
        raise EngineError(f"Cannot read the sound {path}: it has no samples. Save it again.")
    if wav and (wav.encoding, wav.bits) == (_WAV_FLOAT, 64):  # Scientific libraries write these, and SDL refuses them.
        levels = np.frombuffer(data[wav.samples], "<f8", (wav.samples.stop - wav.samples.start) // 8)
        data = _plain_wav((np.nan_to_num(levels).clip(-1, 1) * 32767).astype("<i2").tobytes(), wav.channels, wav.rate)
    chunk = mix.Mix_LoadWAV_RW(_stream(data), 1)
    if not chunk:
        raise _unreadable(path)
    return chunk, chunk.contents.alen / (4 * RATE)


@dataclass(frozen=True)
class _WavHeader:
    encoding: int
    channels: int
    rate: int
    block_bytes: int
    bits: int
    samples: slice

    @property
    def seconds(self) -> float:
        header_bytes, header_samples = _ADPCM_BLOCK_HEADERS.get(self.encoding, (0, 0))
        block_samples = max(self.block_bytes / self.channels - header_bytes, 0) * 8 / self.bits + header_samples
        blocks: int = (self.samples.stop - self.samples.start) // self.block_bytes
        return blocks * block_samples / self.rate


def _read(path: Path) -> bytes:
    """Return the file's bytes, without any tag or container that would make SDL_mixer mistake the format."""
    data = read_bytes(path)
    if data.startswith(b"ID3"):  # SDL_mixer takes this tag to mean MP3, but tag editors put it on other formats too.
        end = 10 + sum((byte & 0x7F) << shift for byte, shift in zip(data[6:10], (21, 14, 7, 0), strict=False))
        if data.startswith((b"RIFF", b"OggS", b"fLaC"), end):
            data = data[end:]
    wav = _wav_header(data)
    if wav and wav.encoding == _WAV_MP3:
        data = _EMPTY_ID3_TAG + data[wav.samples]
    if not data:
        raise EngineError(f"Cannot read the sound {path}: it is empty. Save it again.")
    return data


def _wav_header(data: bytes) -> _WavHeader | None:
    """Return the header, or None unless this is a WAV file whose header gives its length."""
    if data[:4] != b"RIFF" or data[8:12] != b"WAVE":
        return None
    chunks: dict[bytes, slice] = {}
    at = 12
    for _ in range(_MOST_WAV_CHUNKS):
        if at + 8 > len(data):
            break
        name, size = struct.unpack_from("<4sI", data, at)
        chunks.setdefault(name, slice(at + 8, min(at + 8 + size, len(data))))  # Recorders may leave the size too large.
        at += 8 + size + size % 2
    layout, samples = data[chunks.get(b"fmt ", slice(0))], chunks.get(b"data")
    if len(layout) < 16 or not samples:
        return None
    encoding, channels, rate, _, block_bytes, bits = struct.unpack_from("<HHIIHH", layout)
    if encoding == _WAV_EXTENSIBLE:
        encoding = int.from_bytes(layout[24:26], "little")
    is_usable = encoding == _WAV_MP3 or (channels and rate and block_bytes and bits)
    return _WavHeader(encoding, channels, rate, block_bytes, bits, samples) if is_usable else None


def _probed(mix: Any, path: Path, data: bytes) -> tuple[bytes, float]:
    """Return the data in a form that SDL_mixer accepts, and its length in seconds. The data is not unpacked."""
    try:
        music = MusicFile(path, data).open(mix)
    except EngineError:
        # An MP3 may begin with padding or with half a frame. It is then recognised only if it has a tag.
        data = _EMPTY_ID3_TAG + data
        music = mix.Mix_LoadMUS_RW(_stream(data), 1)
        if not music:
            raise
    seconds = mix.Mix_MusicDuration(music)
    mix.Mix_FreeMusic(music)
    return data, seconds


def _unpacked_wav(path: Path, adpcm: bytes) -> bytes:
    layout, samples, size = sdl2.SDL_AudioSpec(0, 0, 0, 0), POINTER(c_uint8)(), c_uint32()
    if not sdl2.SDL_LoadWAV_RW(_stream(adpcm), 1, byref(layout), byref(samples), byref(size)):
        raise _unreadable(path)
    try:
        return _plain_wav(string_at(samples, size.value), layout.channels, layout.freq)
    finally:
        sdl2.SDL_FreeWAV(samples)


def _plain_wav(samples: bytes, channels: int, rate: int) -> bytes:
    """Return a WAV file that holds these 16-bit samples."""
    layout = struct.pack("<IHHIIHH", 16, 1, channels, rate, rate * channels * 2 % 2**32, channels * 2 % 2**16, 16)
    header = b"WAVEfmt " + layout + b"data" + struct.pack("<I", len(samples))
    return b"RIFF" + struct.pack("<I", len(header) + len(samples)) + header + samples


def _stream(data: bytes) -> Any:
    return sdl2.SDL_RWFromConstMem(data, len(data))


def _unreadable(path: Path) -> EngineError:
    # SDL_mixer gives whatever it does not recognise to XMP, a decoder of tracker music, whose name would only confuse.
    cause = "its content is in no known format" if last_error().startswith("XMP") else last_error().rstrip(".")
    return EngineError(f"Cannot read the sound {path}: {cause}. Use a WAV, Ogg or MP3 file.")
