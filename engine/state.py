"""One screen of a game: the lecture's CGameState."""

from __future__ import annotations

from collections.abc import Sequence
from reprlib import repr as brief
from typing import TYPE_CHECKING, Any, ClassVar

from engine.core import checks
from engine.core.attached import attached
from engine.core.errors import EngineError
from engine.graphics.camera import Camera
from engine.graphics.canvas import Canvas, checked_canvas
from engine.timing.scheduler import JobOwner
from engine.world.timed import Timed

if TYPE_CHECKING:
    from engine.assets import Assets
    from engine.audio import Audio
    from engine.game import Engine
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
        """Called in every frame. By default it draws `world` through `camera`, and then through each added camera.

        It must not change the game, because there can be any number of frames between two ticks.
        While it runs, each object's `x`, `y` and `angle` hold their values for this frame.

        Args:
            canvas: The canvas to draw on.
        """
        context, cameras = checked_canvas(canvas).__engine__, self.world.__engine__.cameras()
        try:
            for camera in cameras:
                if camera.background is not None:
                    with canvas.through(None):
                        canvas.rect(*camera.viewport, camera.background)
                # What objects draw in the canvas's own pixels, such as a menu, appears once and over all viewports.
                context.hides_screen_space = camera is not cameras[-1]
                with canvas.through(camera):
                    self.world.draw(canvas)
        finally:
            context.hides_screen_space = False

    def add_camera(self, viewport: Sequence[float]) -> Camera:
        """Add a camera that shows the world in one area of the canvas, for a split screen or a minimap.

        The default `draw` shows it over the earlier cameras. It lasts until the state exits.

        Args:
            viewport: The area's x, y, width and height, in canvas pixels.

        Returns:
            The new camera. At first, the world's point (0, 0) is in the top-left corner of its viewport.

        Raises:
            EngineError: `viewport` is not four numbers, or its width or height is less than 1.
        """
        camera = Camera(self.camera.__engine__.canvas_size)
        camera.viewport = viewport
        self.world.__engine__.added_cameras.append(camera)
        return camera

    def remove_camera(self, camera: Camera) -> None:
        """Take away a camera that `add_camera` made. The engine no longer moves it or draws through it.

        Args:
            camera: What `add_camera` returned.

        Raises:
            EngineError: It is the state's own `camera`, another state's camera, or one that was removed already.
        """
        added = self.world.__engine__.added_cameras
        if not any(camera is other for other in added):
            raise EngineError(
                f"remove_camera takes a camera that this state's add_camera made, and only once, not {brief(camera)}."
            )
        added.remove(camera)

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
