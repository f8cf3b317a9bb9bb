"""Lets a tool, such as the F3 overlay, take part in the loop. The loop needs no knowledge of the tool."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from engine.game import Engine
    from engine.graphics.canvas import Canvas
    from engine.input.events import Event
    from engine.state import State


class Plugin:
    """Subclass it and override the methods that you need. The loop calls them in the order in which they are listed."""

    draws = False
    """Set this in a plugin that overrides `draw` or `draw_on_window`. Otherwise the loop skips both, to save time."""

    def attach(self, game: Engine) -> None:
        """Join the loop of this engine."""
        self.game, self.parts = game, game.__engine__
        self.parts.plugins.append(self)

    def before_first_state(self) -> None:
        """Called when the engine is open and all plugins are attached."""

    def take_event(self, event: Event) -> bool:
        """Called for each event from the player. Return True if the plugin has used it, so the game does not get it."""
        return False

    def before_update(self) -> None:
        """Called once in each frame, before its ticks."""

    def state_changed(self, top: State) -> None:
        """Called after each push, pop and change."""

    def draw(self, canvas: Canvas) -> None:
        """Draw over the game's finished picture."""

    def draw_on_window(self, canvas: Canvas) -> None:
        """Draw over the enlarged picture, so that text stays small even when the canvas is."""

    def after_frame(self) -> None:
        """Called when the frame has been counted in `game.stats`."""

    def on_crash(self, error: Exception, place: str) -> None:
        """Called for the first error of a game, when it is already in the recording."""

    def before_close(self) -> None:
        """Called when the engine starts to close. The states and the window still exist."""

    def after_close(self) -> None:
        """Called when the engine has freed everything."""
