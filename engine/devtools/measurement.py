"""Carries out the options that measure a run: `--frames`, `--seconds`, `--screenshot` and `--report`."""

from __future__ import annotations

import json
import math
from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine.core.errors import EngineError
from engine.formats.output import check_output
from engine.loop.options import Options
from engine.loop.plugin import Plugin
from engine.state import State

if TYPE_CHECKING:
    from engine.game import Engine


class Measurement(Plugin):
    def __init__(self, options: Options) -> None:
        self._screenshot_path, self._report_path = options.screenshot, options.report
        self._frames, self._seconds = options.frames or math.inf, options.seconds or math.inf
        self._states: list[str] = []
        self._counts_frames = bool(options.frames or options.report) and not (options.gif or options.watch)

    def attach(self, game: Engine) -> None:
        super().attach(game)
        if self._counts_frames and game.headless:  # Each frame of a headless replay then stands for one tick.
            self.parts.playback.fast_forward_ticks = 1

    def state_changed(self, top: State) -> None:
        if self._report_path:
            self._states.append(type(top).__name__)

    def after_frame(self) -> None:
        stats = self.game.stats
        if stats.frames >= self._frames or stats.seconds >= self._seconds:
            self.game.quit()

    def before_close(self) -> None:
        if self._report_path:
            self._write_report()
        lifecycle = self.parts.lifecycle
        if self._screenshot_path and (lifecycle.drawn or not lifecycle.crashed):
            self.game.screenshot(self._screenshot_path)

    def _write_report(self) -> None:
        report: dict[str, Any] = {
            **self.game.stats.summary(),
            "ticks": self.parts.game_time.ticks,
            "states": self._states,
        }
        check_output(self._report_path, "report")
        try:
            Path(self._report_path).write_text(json.dumps(report, indent=2) + "\n", encoding="utf-8")
        except OSError as error:
            raise EngineError(f"Cannot write the report {self._report_path}: {error.strerror}.") from None
