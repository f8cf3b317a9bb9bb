"""The part of `--watch` that runs inside the game.

It swaps in the code and assets that change, and shows errors. After a restart, it fast-forwards through the old input.
"""

from __future__ import annotations

import json
import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from engine.core.errors import EngineError
from engine.devtools.code_swap import CodeSwapper
from engine.devtools.error_pause import ErrorPause
from engine.devtools.hot_swap import swap_in
from engine.devtools.live_panel import draw_error, draw_notice
from engine.devtools.restart import Handover, put_window_back, window_place
from engine.devtools.watch import say, unread_marker, watched_folders
from engine.input.events import Event, KeyDown
from engine.loop.plugin import Plugin

if TYPE_CHECKING:
    from engine.game import Engine
    from engine.graphics.canvas import Canvas

_RESTART_KEY = KeyDown("f9")
_RESTART_ADVICE = "F9 restarts and replays."
_NOTICE_SECONDS = 10  # These are seconds of play, so a notice waits while the window has no focus.


class LiveReload(Plugin):
    draws = True

    def __init__(self, handover: Handover, record: str | None) -> None:
        """`record` is the file that --record names."""
        self._handover, self._record = handover, record
        self._folders = watched_folders()
        self._read, self._watcher = 0, os.getppid()
        self._restarting = False
        self._notice, self._notice_ends = "", 0.0

    def attach(self, game: Engine) -> None:
        super().attach(game)
        put_window_back(game, self._handover.window)
        self._swapper, self._pause = CodeSwapper(self._folders), ErrorPause(self.parts)
        self.parts.lifecycle.rescue = self._pause.rescue
        # If code was saved during the start, nobody knows which version of it Python has read.
        self._restarting = any(path.suffix == ".py" for path in self._saved_files()) or self._restarting
        if reader := self.parts.replay.reader:
            reader.checked = False  # The code has changed, so the game is expected to differ from the recording.
            self.parts.playback.ends_with_replay = False

    def take_event(self, event: Event) -> bool:
        if event == _RESTART_KEY:
            self._restarting = True
        return event == _RESTART_KEY

    def before_update(self) -> None:
        if self.game.frames == 0:
            self._swapper.note_first_values()
        self._swapper.follow_imports()
        if saved := self._saved_files():
            self._take_in(saved)
        parts, reader = self.parts, self.parts.replay.reader
        if self._restarting:
            self.game.quit()
        elif self._pause.lines:
            self._pause.hold()
        elif reader and reader.finished:
            parts.playback.take_over()
            say(f"Back at tick {parts.game_time.ticks:,}. From here on, saves only last until you quit.")
        elif reader:
            parts.playback.seek(reader.file.ticks)

    def draw_on_window(self, canvas: Canvas) -> None:
        if self._pause.lines:
            place, source, message = self._pause.lines
            draw_error(canvas, place, source, message, f"Mend it and save to carry on. {_RESTART_ADVICE}")
        if self.parts.game_time.ticks < self._notice_ends:
            draw_notice(canvas, self._notice)

    def before_close(self) -> None:
        following = replace(self._handover, window=window_place(self.game))
        if self._restarting:
            replace(following, replay=following.record).ask_for_restart()
        elif self.parts.replay.reader and not self.parts.lifecycle.crashed and self.parts.replay.ended_by_game:
            say("With this change the same input ends the game, so it starts afresh")
            replace(following, replay=None).ask_for_restart()

    def after_close(self) -> None:
        if self._record and not self.parts.replay.reader:  # A run that is still replaying has only part of the input.
            self.parts.replay.recorder.recording().save(self._record)

    def _take_in(self, saved: set[Path]) -> None:
        code = {path for path in saved if path.suffix == ".py"}
        limits = []
        for path in sorted(saved - code):
            try:
                if not swap_in(self.parts, path):
                    limits.append(f"The running game cannot take this change of {path.name}.")
            except EngineError as error:
                limits.append(f"Kept the old {path.name}: {error}")
        if code or self._pause.may_need_a_file:
            limits += self._swap_code(code)
        for limit in limits:
            say(limit)
        if limits:
            more = f" ({len(limits) - 1} more in the terminal.)" if limits[1:] else ""
            self._notice = f"{limits[0].splitlines()[0]}{more} {_RESTART_ADVICE}"
            self._notice_ends = self.parts.game_time.ticks + _NOTICE_SECONDS * self.game.tick_rate

    def _swap_code(self, saved: set[Path]) -> list[str]:
        """Return a sentence for each change that only a restart can show."""
        parts = self.parts
        try:
            with parts.timer.not_counted():
                files, limits = self._swapper.swap(saved)
            if files:
                parts.replay.recorder.add_code_change(files)
                say(f"Swapped in {', '.join(files)} at tick {parts.game_time.ticks:,}.")
            parts.devices.bindings.follow(state.actions for state in parts.stack.in_play)
        except (Exception, SystemExit) as error:
            self._pause.show(error)
            return []
        return limits + self._pause.carry_on()

    def _saved_files(self) -> set[Path]:
        """Read the watcher's new messages. One of them can also ask the game to stop."""
        with self._handover.message_file.open("rb") as message_file:
            message_file.seek(self._read)
            *lines, _ = message_file.read().split(b"\n")
        self._read += sum(len(line) + 1 for line in lines)
        if lines:
            unread_marker(self._handover).unlink(missing_ok=True)
        messages = [json.loads(line) for line in lines]
        if None in messages or os.getppid() != self._watcher:  # If the watcher was killed, the game should stop too.
            self._restarting = True
        return {Path(name) for message in messages for name in message or ()}
