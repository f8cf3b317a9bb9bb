"""Makes the effects and the music of Ice Ssireum. Needs soundfile: python assets/scripts/duel_sounds.py"""

from adventure_sounds import mixed, ringing
from sounds import song, tone, write_sounds

BUBBLES = [(0.12 + 0.07 * n, 0.2 * tone(hz, 2 * hz, 0.06, "triangle")) for n, hz in enumerate((300, 460, 380, 560))]
EFFECTS = {
    "count": tone(523, 523, 0.14, decay=0.7) * 0.35,
    "gong": ringing(196, 1.4, [(1, 1), (1.01, 0.6), (2, 0.6), (2.97, 0.4), (4.2, 0.25)], 0.01) * 0.25,
    "charge": tone(180, 720, 0.6, "triangle", 0.15) * 0.2,
    "dash": tone(9000, 2000, 0.25, "noise") * 0.25 + tone(520, 200, 0.25, "triangle") * 0.2,
    "bump": tone(240, 60, 0.2, "triangle") * 0.6 + tone(3500, 300, 0.2, "noise", 5) * 0.3,
    "crack": mixed(0.2, [(start, 0.2 * tone(10_000, 4000, 0.04, "noise", 3)) for start in (0, 0.03, 0.09, 0.13)]),
    "splash": mixed(0.7, [(0, 0.4 * tone(7000, 900, 0.7, "noise", 2)), *BUBBLES]),
}
SONG = song(
    138,
    "g2,b2,d3 g2,b2,d3 e3,g3,b3 d3,f#3,a3 g2,b2,d3 c3,e3,g3 d3,f#3,a3 g2,b2,d3 "
    "e3,g3,b3 c3,e3,g3 g2,b2,d3 d3,f#3,a3 e3,g3,b3 c3,e3,g3 d3,f#3,a3 d3,f#3,a3",
    "d5 . d5 e5 g5 _ e5 d5  b4 . d5 . g4 _ . .  e5 . e5 g5 b5 _ a5 g5  a5 _ e5 _ d5 _ . . "
    "d5 . d5 e5 g5 _ a5 b5  g5 . e5 . g5 _ e5 d5  a4 b4 d5 . e5 d5 a5 _  g5 _ _ . g4 . . . "
    "b5 _ _ a5 g5 . e5 .  g5 _ _ e5 d5 . e5 .  d5 . b4 d5 g5 . b5 .  a5 _ _ _ . d5 g5 a5 "
    "b5 _ _ d6 b5 . g5 .  e6 _ d6 _ b5 a5 g5 .  a5 . a5 b5 a5 . e5 .  d5 _ _ . a4 . b4 .",
    driving=True,
)

if __name__ == "__main__":
    write_sounds(EFFECTS, {"duel": SONG})
