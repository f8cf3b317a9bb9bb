"""A trial start, with which `steadyloop bundle` learns whether the program that it built can run."""

import json
from pathlib import Path

from engine.loop.plugin import Plugin

_FRAMES = 3


class Trial(Plugin):
    """Ends the program after a few frames, and reports its title and icon in a file if the game raised no error."""

    def __init__(self, result_file: str) -> None:
        self._result_file = Path(result_file)

    def before_update(self) -> None:
        if self.game.frames >= _FRAMES:
            self.game.quit()

    def after_close(self) -> None:
        if not self.parts.lifecycle.crashed:
            config = self.parts.config
            icon = config.icon and str(self.game.assets.find(config.icon))
            self._result_file.write_text(json.dumps({"title": config.title, "icon": icon}), "ascii")
            raise SystemExit(0)  # The program might otherwise go on to open another engine.
