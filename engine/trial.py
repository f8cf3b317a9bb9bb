"""A trial start, with which `steadyloop bundle` learns whether the program that it built can run."""

from pathlib import Path

from engine.tool import Tool

_FRAMES = 3


class Trial(Tool):
    """Ends the program after a few frames, and writes "ok" into a file if the game raised no error."""

    def __init__(self, result_file: str) -> None:
        self._result_file = Path(result_file)

    def before_update(self) -> None:
        if self.game.frames >= _FRAMES:
            self.game.quit()

    def after_close(self) -> None:
        if not self.runtime.crashed:
            self._result_file.write_text("ok", "ascii")
            raise SystemExit(0)  # The program might otherwise go on to open another engine.
