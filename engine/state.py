"""One screen of a game: the lecture's CGameState."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from engine.core import checks
from engine.core.attached import attached
from engine.graphics.canvas import Canvas, checked_canvas
from engine.timing.scheduler import Scheduler, Timed

if TYPE_CHECKING:
    from engine.assets import Assets
    from engine.audio import Audio
    from engine.game import Engine
    from engine.graphics.camera import Camera
    from engine.input.bindings import Actions
    from engine.input.events import Event
    from engine.input.input import Input
    from engine.world.world import World


class State(Timed):
    """Subclass it and override the hooks you need. It needs no `super().__init__()`."""

    transparent = False
    """Whether the states under this one are drawn too, as under a pause menu."""
    pause_on_focus_loss = True
    """Whether the game stops and shows "Click to start" while the player is in another window."""
    time_scale = 1.0
    """Below 1 is slow motion. It changes how many ticks run, never their `dt`."""
    actions: ClassVar[Actions] = {}
    """This state's actions and their default controls. They win over the game's while it is on the stack."""

    game: Engine = attached("enter")
    input: Input = attached("enter")
    assets: Assets = attached("enter")
    audio: Audio = attached("enter")
    world: World = attached("enter")
    camera: Camera = attached("enter")

    def enter(self) -> None:
        """It has come onto the stack. Load things here: the time that takes is not caught up."""

    def exit(self) -> None:
        """It is leaving the stack, or the engine is closing."""

    def pause(self) -> None:
        """Another state is about to cover it."""

    def resume(self, result: Any) -> None:
        """It is on top again. `result` is what the state above gave to `pop_state`."""

    def handle_events(self, events: list[Event]) -> None:
        """Called in every tick, before `update`, with that tick's events in order."""

    def update(self, dt: float) -> None:
        """One tick: move the game on by `dt` seconds."""

    def draw(self, canvas: Canvas) -> None:
        """Draw, and change nothing: there may be any number of draws between two ticks."""
        with checked_canvas(canvas).through(self.camera):
            self.world.draw(canvas)

    def fingerprint(self) -> Any:
        """Plain data, such as the score, that replays should check besides the objects and `game.rng`."""
        return None

    def hit_stop(self, seconds: float) -> None:
        """After this tick, run none for `seconds` of real time, to give a blow its weight."""
        seconds = checks.number("seconds", seconds, 0, 60)
        self.game._runtime.driver.freeze(seconds)
        self.audio._voices.count_hit_stop(seconds)

    def _scheduler(self) -> Scheduler:
        return self.world._scheduler

    def _is_timed(self) -> bool:
        return "world" in vars(self) and not self.world._closed
