"""One screen of a game: the lecture's CGameState."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from engine.core import checks
from engine.core.attached import attached
from engine.graphics.canvas import Canvas, checked_canvas
from engine.timing.scheduler import JobOwner
from engine.world.timed import Timed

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
    """One screen of a game, such as the title, a level or a pause menu. Only the top state of the stack is updated.

    Subclass it and override the hooks that you need. A subclass needs no `super().__init__()`.
    Names that begin with one underscore are all yours: the engine uses none of them.

    Example:
        class Title(State):
            def update(self, dt):
                if self.input.pressed("confirm"):
                    self.game.change_state(Play())

            def draw(self, canvas):
                canvas.text("Press Enter", 20, 20)
    """

    transparent = False
    """Whether the states under this one are drawn too, as under a pause menu."""
    pause_on_focus_loss = True
    """Whether the game stops and shows "Click to start" while the player is in another window."""
    time_scale = 1.0
    """The game's speed, from 0.01 to 100. Below 1 is slow motion. It changes how many ticks run, never their `dt`."""
    actions: ClassVar[Actions] = {}
    """This state's actions and their default controls. While it is on the stack, they override those of the game."""

    game: Engine = attached("enter")
    """The engine. This and the five attributes below are there from `enter` on."""
    input: Input = attached("enter")
    """The keyboard, mouse and gamepads."""
    assets: Assets = attached("enter")
    """Loads images, sheets, sounds, fonts and maps."""
    audio: Audio = attached("enter")
    """Plays sound effects and music."""
    world: World = attached("enter")
    """This state's objects and map. It is a new, empty world each time that the state enters."""
    camera: Camera = attached("enter")
    """The camera through which the default `draw` shows the world."""

    __engine__ = JobOwner(alive=False)  # This record never changes. A state gets its own when it enters.

    def enter(self) -> None:
        """Called when the state has come onto the stack. Load things here: no extra ticks make up for that time."""

    def exit(self) -> None:
        """Called when the state is leaving the stack, or the engine is closing. Its objects are destroyed next."""

    def pause(self) -> None:
        """Called just before another state is pushed on top of this one."""

    def resume(self, result: Any) -> None:
        """Called when the state is on top again.

        Args:
            result: What the state above gave to `pop_state`, or None.
        """

    def handle_events(self, events: list[Event]) -> None:
        """Called in every tick, before `update`.

        Args:
            events: The events of this tick, in order. The list is often empty.
        """

    def update(self, dt: float) -> None:
        """Called in every tick to advance the game. The objects of `world` are updated after it.

        Args:
            dt: The length of the tick, in seconds.
        """

    def draw(self, canvas: Canvas) -> None:
        """Called in every frame. By default it draws `world` through `camera`.

        It must not change the game, because there can be any number of frames between two ticks.

        Args:
            canvas: The canvas to draw on.
        """
        with checked_canvas(canvas).through(self.camera):
            self.world.draw(canvas)

    def fingerprint(self) -> Any:
        """Override this to have replays check more than the objects' motion and `game.rng`.

        Returns:
            Plain data, such as the score: numbers, strings, numpy arrays, or lists and dicts of them.
        """
        return None

    def hit_stop(self, seconds: float) -> None:
        """Stop the game for a moment after this tick, so that a hit feels strong. Frames are still drawn.

        Args:
            seconds: The real time in which no tick runs, from 0 to 60.

        Raises:
            EngineError: `seconds` is out of that range.
        """
        seconds = checks.number("seconds", seconds, 0, 60)
        self.game.__engine__.playback.freeze(seconds)
        self.audio.__engine__.voices.count_hit_stop(seconds)
