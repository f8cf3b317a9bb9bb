"""Plays the demo with scripted input, for a machine that has no display."""

from engine import Engine, KeyDown, KeyUp

SECONDS = 3.0
_SCRIPT = [
    (0.6, KeyDown("space")),
    (0.7, KeyUp("space")),
    (0.8, KeyDown("right")),
    (1.6, KeyUp("right")),
    (1.7, KeyDown("p")),
    (1.8, KeyUp("p")),
    (2.3, KeyDown("p")),
    (2.4, KeyUp("p")),
]


class Tour(Engine):
    """Goes from Intro to Play, to Pause, and back to Play."""

    _next_line = 0

    def handle_events(self) -> None:
        super().handle_events()
        if self._next_line < len(_SCRIPT) and self.stats.seconds >= _SCRIPT[self._next_line][0]:
            self.post(_SCRIPT[self._next_line][1])
            self._next_line += 1
