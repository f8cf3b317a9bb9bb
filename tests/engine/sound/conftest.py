import numpy as np
import pytest

from engine.sdl.library import sdl2
from tests.sdl_events import push
from tests.speaker import listening, write_wav


@pytest.fixture
def folder(tmp_path):
    """Steady levels, tones of 750 Hz, and a slope whose level says how far it has played."""
    wave = np.round(8000 * np.sin(np.arange(48_000 * 20) * 2 * np.pi / 64))
    for name, samples in {
        "level.wav": np.full(2400, 8000),
        "low.wav": np.full(2400, 1000),
        "second.wav": np.zeros(48_000),
        "tone.wav": wave[: 64 * 50],
        "long tone.wav": wave,
        "slope.wav": 1 + np.arange(48_000 * 20) // 32,
    }.items():
        write_wav(tmp_path / name, samples)
    return tmp_path


@pytest.fixture
def speaker(play, folder):
    with listening(play(assets=folder, size=(200, 100))) as speaker:
        yield speaker


@pytest.fixture
def late_card(play, folder, monkeypatch):
    """A game with no sound card, and a function that connects one. The disk driver opens once its folder exists."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(folder / "card" / "mix.raw"))
    harness = play(assets=folder, size=(8, 8), fps=10, tick_rate=10)
    with pytest.warns(UserWarning, match="no sound device"):
        harness.game.assets.sound("low.wav")

    def plug_in():
        (folder / "card").mkdir()
        push(sdl2.SDL_AUDIODEVICEADDED)
        harness.run(frames=1)

    return harness, plug_in
