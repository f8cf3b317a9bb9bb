"""The part of `--watch` that runs inside the game.

It fast-forwards through the old input, gives control back to the player, and reloads the assets that change.
"""

from __future__ import annotations

import json
import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from engine.core.errors import EngineError
from engine.devtools.hot_swap import swap_in
from engine.devtools.restart import Handover, put_window_back, window_place
from engine.loop.plugin import Plugin

if TYPE_CHECKING:
    from engine.game import Engine


class LiveReload(Plugin):
    def __init__(self, handover: Handover) -> None:
        self._handover = handover
        self._read, self._watcher = 0, os.getppid()
        self._restarting = False

    def attach(self, game: Engine) -> None:
        super().attach(game)
        put_window_back(game, self._handover.window)
        if reader := self.parts.replay.reader:
            reader.checked = False  # The code has changed, so the game is expected to differ from the recording.
            self.parts.playback.ends_with_replay = False
            self.parts.playback.seek(reader.file.ticks)

    def before_update(self) -> None:
        parts, reader = self.parts, self.parts.replay.reader
        if reader and reader.finished:
            parts.playback.take_over()
            notice = f"Back at tick {self.parts.game_time.ticks:,}. From here on, saves only last until you quit."
            print(f"[watch] {notice}", file=sys.stderr, flush=True)
        for message in self._messages():
            if message is None or not all([self._swapped(Path(name)) for name in message]):  # noqa: C419
                self._restarting = True
                self.game.quit()

    def before_close(self) -> None:
        following = replace(self._handover, window=window_place(self.game))
        if self._restarting:
            replace(following, replay=following.record).ask_for_restart()
        elif self.parts.replay.reader and not self.parts.lifecycle.crashed and self.parts.replay.ended_by_game:
            print("[watch] With this change the same input ends the game, so it starts afresh", file=sys.stderr)
            replace(following, replay=None).ask_for_restart()

    def _swapped(self, path: Path) -> bool:
        """Reload a changed file. Return False if only a restart can show the change."""
        try:
            return swap_in(self.parts, path)
        except EngineError as error:
            print(f"[watch] Kept the old {path.name}: {error}", file=sys.stderr, flush=True)
            return True

    def _messages(self) -> list[list[str] | None]:
        if os.getppid() != self._watcher:  # The watcher was killed, so the game should stop too.
            return [None]
        with self._handover.message_file.open("rb") as message_file:
            message_file.seek(self._read)
            *lines, _ = message_file.read().split(b"\n")
        self._read += sum(len(line) + 1 for line in lines)
        return [json.loads(line) for line in lines]
