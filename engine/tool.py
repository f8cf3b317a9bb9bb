"""A helper that rides along with the loop, such as the F3 overlay. With none in use, the loop pays nothing."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from engine.game import Engine
    from engine.graphics.canvas import Canvas
    from engine.input.events import Event


class Tool:
    def attach(self, game: Engine) -> None:
        self.game, self.runtime = game, game._runtime

    def take(self, event: Event) -> bool:
        """Returns whether it has used the event, which the game then does not get."""
        return False

    def before_update(self) -> None:
        pass

    def draw(self, canvas: Canvas) -> None:
        """Over the finished picture."""

    def draw_on_window(self, canvas: Canvas) -> None:
        """Over the enlarged picture, so that text stays small on a small canvas."""

    def before_close(self) -> None:
        pass

    def after_close(self) -> None:
        pass
