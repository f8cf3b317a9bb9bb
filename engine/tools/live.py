"""The game's side of `--watch`: catch up, hand control back, and swap changed assets in."""

import json
import os
import sys
from dataclasses import replace
from pathlib import Path

from engine.core.errors import EngineError
from engine.game import Engine
from engine.restart import Handover, put_window_back, window_place
from engine.tool import Tool
from engine.tools.hot_swap import swap_in


class Live(Tool):
    def __init__(self, handover: Handover) -> None:
        self._handover = handover
        self._read, self._watcher = 0, os.getppid()
        self._restarting = False

    def attach(self, game: Engine) -> None:
        super().attach(game)
        put_window_back(game, self._handover.window)
        if playback := self.runtime.ticker.playback:
            playback.checked = False  # the code has changed, and so should the game
            self.runtime.driver.ends_with_replay = False
            self.runtime.driver.seek(playback.recording.ticks)

    def before_update(self) -> None:
        runtime, playback = self.runtime, self.runtime.ticker.playback
        if playback and playback.finished:
            runtime.driver.take_over()
            news = f"Back at tick {self.game.ticks:,}. From here on, saves only last until you quit."
            print(f"[watch] {news}", file=sys.stderr, flush=True)
        for message in self._messages():
            if message is None or not all([self._swapped(Path(name)) for name in message]):  # noqa: C419
                self._restarting = True
                self.game.quit()

    def before_close(self) -> None:
        following = replace(self._handover, window=window_place(self.game))
        if self._restarting:
            replace(following, replay=following.record).ask_for_restart()
        elif self.runtime.ticker.playback and not self.runtime.crashed and self.runtime.driver.ended_by_game:
            print("[watch] With this change the same input ends the game, so it starts afresh", file=sys.stderr)
            replace(following, replay=None).ask_for_restart()

    def _swapped(self, path: Path) -> bool:
        """False if only a restart can show the change."""
        try:
            return swap_in(self.runtime, path)
        except EngineError as error:
            print(f"[watch] Kept the old {path.name}: {error}", file=sys.stderr, flush=True)
            return True

    def _messages(self) -> list[list[str] | None]:
        if os.getppid() != self._watcher:  # it was killed, and nobody would restart the game
            return [None]
        with self._handover.mailbox.open("rb") as mailbox:
            mailbox.seek(self._read)
            *lines, _ = mailbox.read().split(b"\n")
        self._read += sum(len(line) + 1 for line in lines)
        return [json.loads(line) for line in lines]
