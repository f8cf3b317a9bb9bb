"""What the screens of the demo have in common."""

from engine import State

from .pause import Pause

RATES = (10, 15, 24, 30, 59.94, 60, 120, 144, 240)
_SETTINGS = ("fps", "tick_rate", "pacing", "timestep", "size", "pixel_perfect", "show_fps", "title", "cursor", "words")


class Screen(State):
    """Esc goes back and P pauses. If a screen changes the frame rate or the like, that is restored when it exits."""

    pause_on_focus_loss = False  # The demo keeps running, so you can watch a task manager beside it.

    def enter(self) -> None:
        self._settings = {name: getattr(self.game, name) for name in _SETTINGS}

    def exit(self) -> None:
        for name, value in self._settings.items():
            setattr(self.game, name, value)

    def update(self, dt: float) -> None:
        if self.input.pressed("cancel"):
            self.game.pop_state()
        elif self.input.pressed("p"):
            self.game.push_state(Pause())

    def steer_fps(self) -> None:
        """Up and down step through the usual frame rates."""
        fps = self.game.fps
        if self.input.pressed("up"):
            self.game.fps = min((rate for rate in RATES if rate > fps), default=fps)
        if self.input.pressed("down"):
            self.game.fps = max((rate for rate in RATES if rate < fps), default=fps)
