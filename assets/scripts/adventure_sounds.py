"""Makes the adventure's effects and music. Needs soundfile: python assets/scripts/adventure_sounds.py"""

from typing import Any

import numpy as np
from sounds import RATE, hertz, jingle, tone, write_sounds


def mixed(seconds: float, parts: list[tuple[float, Any]]) -> Any:
    """Each part is its start in seconds and its wave. A tail wraps round to the start, so that a loop has no gap."""
    mix = np.zeros(round(seconds * RATE))
    for start, wave in parts:
        mix[(np.arange(len(wave)) + round(start * RATE)) % len(mix)] += wave
    return mix


def ringing(hz: float, seconds: float, partials: list[tuple[float, float]], bend: float = 0) -> Any:
    """Partials are (multiple of `hz`, volume), and the higher ones die sooner. `bend` is a vibrato that grows."""
    time = np.arange(int(seconds * RATE)) / RATE
    phase = 2 * np.pi * hz * np.cumsum(1 + bend * np.minimum(time, 1) * np.sin(2 * np.pi * 5 * time)) / RATE
    wave = sum(volume * np.sin(ratio * phase) * np.exp(-time * ratio * 1.5 / seconds) for ratio, volume in partials)
    return wave * np.minimum(time / 0.003, 1) * (1 - time / seconds)


def pluck(hz: float, seconds: float) -> Any:
    """A silk string, as on a gayageum."""
    return ringing(hz, seconds, [(1, 1), (2, 0.55), (3, 0.35), (4, 0.15), (5, 0.1)], 0.018)


def bell() -> Any:
    """Pairs of close partials beat against each other, which gives a Korean bell its slow pulse."""
    partials = [(0.5, 0.6), (1, 1), (1.012, 0.7), (2.02, 0.5), (2.76, 0.5), (2.78, 0.3), (4.1, 0.3), (5.4, 0.2)]
    return mixed(4.5, [(0, ringing(165, 4.5, partials)), (0, tone(900, 200, 0.08, "noise"))])


def crackle() -> Any:
    random = np.random.default_rng(4)
    spectrum = np.fft.rfft(random.normal(size=3 * RATE))
    hz = np.fft.rfftfreq(3 * RATE, 1 / RATE)
    roar = np.fft.irfft(spectrum * (hz > 50) / (1 + (hz / 220) ** 2))
    pops = [
        (start, tone(pitch, pitch / 2, length, "noise", 3) * volume**3)
        for start, pitch, length, volume in random.uniform((0, 4000, 0.008, 0.3), (3, 11000, 0.03, 1), (46, 4))
    ]
    return mixed(3, [(0, 0.5 * roar), *pops])


def tune(step: float, basses: str, melody: str, drums: str, echo: float) -> Any:
    """A bass note for each bar, and a drum letter for each step of a bar: K is low, t is high and a dot rests."""
    notes, parts = melody.split(), []
    for index, note in enumerate(notes):
        at, beat, bass = index * step, index % len(drums), hertz(basses.split()[index // len(drums)])
        if note not in "_.":
            length = 1 + next((n for n, later in enumerate([*notes[index + 1 :], "."]) if later != "_"))
            wave = pluck(hertz(note), (length + 1.5) * step)
            parts += [(at + 1.5 * step * repeat, 0.3 * wave * echo**repeat) for repeat in range(3)]
        if beat % 3 == 0:
            parts.append((at, 0.2 * pluck(bass * (1, 1.5, 2, 1.5)[beat // 3], 4 * step)))
        if drums[beat] == "K":
            parts.append((at, 0.3 * tone(130, 55, 0.2, "triangle")))
        elif drums[beat] == "t":
            parts.append((at, 0.07 * tone(5000, 3000, 0.05, "noise", 3)))
    return mixed(len(notes) * step, parts)


EFFECTS = {
    "swing": tone(2500, 9000, 0.16, "noise", 1) * np.hanning(int(0.16 * RATE)) * 0.45,
    "hit": tone(3000, 500, 0.13, "noise", 2) * 0.3 + tone(260, 70, 0.13) * 0.4,
    "talk": tone(520, 470, 0.04, "triangle") * 0.25,
    "door": mixed(
        0.45, [(at, tone(700, 150, 0.15, "noise", 2) * 0.2 + tone(120, 60, 0.15) * 0.3) for at in (0, 0.14, 0.3)]
    ),
    "chest": np.concatenate([tone(110, 190, 0.12) * 0.25, jingle("d5 g5 a5 d6", 0.07) * 0.3]),
    "heal": mixed(0.5, [(0.06 * n, pluck(hertz(note), 0.3) * 0.16) for n, note in enumerate(("g5", "a5", "d6", "g6"))]),
}
LONG_SOUNDS = {
    "bell": bell(),
    "crackle": crackle(),
    "village": tune(
        0.27,
        "g2 g2 e2 d2 g2 e2 d2 g2",
        "d4 _ e4 g4 _ _ a4 _ g4 e4 _ d4  g4 _ a4 b4 _ d5 b4 _ _ a4 _ . "
        "b4 _ a4 g4 _ e4 g4 _ a4 g4 e4 d4  e4 _ g4 a4 _ _ _ _ _ . . . "
        "d5 _ _ e5 _ d5 b4 _ d5 b4 a4 g4  b4 _ d5 e5 _ g5 e5 _ _ d5 _ . "
        "d5 _ b4 a4 _ b4 a4 g4 e4 d4 _ e4  g4 _ a4 g4 _ _ _ _ _ . . .",
        "K.tK.tK.t.t.",
        echo=0.2,
    ),
    "cave": tune(
        0.31,
        "a2 a2 g2 e2 d2 e2",
        "e4 _ _ a4 _ _ _ _ _ . . .  c5 _ a4 g4 _ _ a4 _ _ . . .  d5 _ _ _ _ c5 d5 _ e5 _ _ . "
        "g4 _ _ e4 _ _ _ _ _ . . .  a4 _ c5 d5 _ _ c5 _ a4 _ _ .  g4 _ e4 d4 _ _ e4 _ _ . . .",
        "K.K.....t...",
        echo=0.4,
    ),
}

if __name__ == "__main__":
    write_sounds(EFFECTS, LONG_SOUNDS)
