"""Makes the effects and the music. Needs soundfile: python assets/scripts/sounds.py"""

from typing import Any

import numpy as np
import soundfile
from pixels import ASSETS

RATE = 22_050
_NOTES = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11}


def tone(start_hz: float, end_hz: float, seconds: float, shape: str = "pulse", decay: float = 1.5) -> Any:
    progress = np.linspace(0, 1, int(seconds * RATE), endpoint=False)
    phase = np.cumsum(start_hz * (end_hz / start_hz) ** progress) / RATE
    if shape == "noise":
        wave = np.random.default_rng(1).uniform(-1, 1, int(phase[-1]) + 1)[phase.astype(int)]
    elif shape == "triangle":
        wave = 4 * np.abs(phase % 1 - 0.5) - 1
    else:  # a few harmonics only, which is softer than a true pulse
        wave = sum(np.sin(n * np.pi / 4) / n * np.sin(n * 2 * np.pi * phase) for n in range(1, 6))
    return wave * (1 - progress) ** decay * np.minimum(progress * seconds / 0.004, 1)


def hertz(note: str) -> float:
    """ "a4" is 440; "b-4" is flat and "g#4" sharp."""
    semitones = _NOTES[note[0]] + ("#" in note) - ("-" in note) + 12 * (int(note[-1]) - 4) - 9
    return float(440 * 2 ** (semitones / 12))


def jingle(notes: str, step: float) -> Any:
    *run, last = map(hertz, notes.split())
    return np.concatenate([*(tone(hz, hz, step, decay=0.4) for hz in run), tone(last, last, 4 * step)])


def song(bpm: int, chords: str, melody: str, driving: bool) -> Any:
    """A bar for each chord, and eight melody steps for each bar. "_" holds a note and "." rests."""
    step, bars, notes = 30 / bpm, [chord.split(",") for chord in chords.split()], melody.split()
    mix = np.zeros(round(len(bars) * 8 * step * RATE))

    def put(at: float, wave: Any, volume: float) -> None:
        mix[(np.arange(len(wave)) + round(at * step * RATE)) % len(mix)] += wave * volume  # tails wrap, so it loops

    for index, note in enumerate(notes):
        chord, beat = bars[index // 8], index % 8
        if note not in "_.":
            length = 1 + next((n for n, later in enumerate(notes[index + 1 :]) if later != "_"), 0)
            for delay, volume in ((0, 0.2), (1.5, 0.06)):
                put(index + delay, tone(hertz(note), hertz(note), (length + 0.3) * step, decay=0.8), volume)
        if driving or beat in (0, 3, 4, 6):
            bass = hertz(chord[0]) / (1 if driving and beat % 2 else 2)
            put(index, tone(bass, bass, step * 1.1, "triangle", 0.5), 0.3)
        for half in (0, 1) if driving else (0,):
            high = 2 * hertz(chord[(index * (1 + driving) + half) % len(chord)])
            put(index + half / 2, tone(high, high, step * 0.9, "triangle", 2), 0.09)
        put(index, tone(9000, 8000, 0.03, "noise"), 0.04)
        if beat % (2 if driving else 4) == 0:
            put(index, tone(140, 40, 0.12, "triangle"), 0.35)
        if beat % 4 == 2:
            put(index, tone(4000, 2500, 0.11, "noise", 2), 0.12)
    return mix


EFFECTS = {
    "move": tone(660, 660, 0.05) * 0.25,
    "jump": tone(260, 620, 0.15) * 0.35,
    "land": tone(900, 300, 0.06, "noise") * 0.15,
    "spark": jingle("b5 e6", 0.05) * 0.3,
    "stomp": tone(420, 90, 0.16) * 0.5,
    "hurt": tone(1800, 200, 0.4, "noise") * 0.3 + tone(330, 70, 0.4) * 0.35,
    "flag": jingle("g4 c5 e5", 0.07) * 0.35,
    "win": jingle("c5 e5 g5 c6 g5 c6 e6", 0.09) * 0.35,
    "shot": tone(1300, 500, 0.06, "triangle") * 0.12,
    "ring": tone(200, 420, 0.18, "triangle") * 0.2,
    "burst": tone(2600, 160, 0.35, "noise", 2) * 0.4,
    "bomb": tone(1500, 50, 1.1, "noise") * 0.4 + tone(110, 30, 1.1, "triangle") * 0.5,
}
SONGS = {
    "lantern": song(
        112,
        "c3,e3,g3 a2,c3,e3 f2,a2,c3 g2,b2,d3 c3,e3,g3 e3,g3,b3 f2,a2,c3 g2,b2,d3 "
        "a2,c3,e3 f2,a2,c3 c3,e3,g3 g2,b2,d3 a2,c3,e3 f2,a2,c3 g2,b2,d3 c3,e3,g3",
        "e5 _ g5 _ e5 d5 c5 _  e5 _ _ c5 a4 _ _ .  a4 c5 f5 _ e5 _ c5 _  d5 _ _ _ g4 _ _ . "
        "e5 _ g5 _ c6 _ g5 _  b5 _ g5 e5 g5 _ _ .  a5 _ f5 _ c5 d5 e5 f5  d5 _ _ _ _ _ . . "
        "c5 b4 c5 _ e5 _ a5 _  a5 g5 f5 _ c5 _ _ .  e5 d5 e5 _ g5 _ c6 _  b5 a5 g5 _ d5 _ _ . "
        "c6 _ b5 a5 e5 _ _ .  a5 _ g5 f5 c5 _ _ .  d5 e5 f5 _ d5 _ b4 _  c5 _ _ _ _ _ . .",
        driving=False,
    ),
    "swarm": song(
        148,
        "d3,f3,a3 d3,f3,a3 b-2,d3,f3 c3,e3,g3 d3,f3,a3 f3,a3,c4 g2,b-2,d3 a2,c#3,e3 "
        "b-2,d3,f3 c3,e3,g3 a2,c3,e3 d3,f3,a3 g2,b-2,d3 b-2,d3,f3 a2,c#3,e3 a2,c#3,e3",
        "d5 _ _ a4 d5 e5 f5 _  e5 d5 _ a5 _ _ . .  f5 _ _ d5 b-4 _ d5 f5  e5 _ c5 _ g5 _ _ . "
        "d5 _ _ a4 d5 e5 f5 _  a5 _ c6 _ a5 g5 f5 _  g5 _ _ f5 d5 _ b-4 _  c#5 _ e5 _ a5 _ _ . "
        "b-5 _ a5 _ f5 _ d5 _  c6 _ g5 _ e5 _ g5 _  a5 _ _ e5 c5 _ e5 _  f5 e5 d5 _ _ _ . . "
        "d5 g5 b-5 _ a5 g5 _ .  f5 b-5 d6 _ c6 b-5 _ .  a5 _ _ _ e5 _ _ _  c#5 _ e5 _ g5 _ e5 c#5",
        driving=True,
    ),
}


def write_sounds(effects: dict[str, Any], songs: dict[str, Any]) -> None:
    """Write each effect as a WAV file. Each song becomes an Ogg file whose loudest sample is at half of full scale."""
    for name, wave in effects.items():
        soundfile.write(ASSETS / "sounds" / f"{name}.wav", wave, RATE, "PCM_16")
    for name, wave in songs.items():
        soundfile.write(ASSETS / "sounds" / f"{name}.ogg", 0.5 * wave / np.abs(wave).max(), RATE)


if __name__ == "__main__":
    write_sounds(EFFECTS, SONGS)
