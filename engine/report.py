"""A measured run: `--frames`, `--seconds`, `--screenshot` and `--report`."""

import json
from pathlib import Path
from typing import Any

from engine.core.errors import EngineError
from engine.formats.output import check_output
from engine.options import Options
from engine.state import State
from engine.timing.stats import FrameStats


class Measurement:
    def __init__(self, options: Options | None, stats: FrameStats) -> None:
        self.screenshot_path = options and options.screenshot
        self._report_path = options and options.report
        self._frames = (options and options.frames) or float("inf")
        self._seconds = (options and options.seconds) or float("inf")
        self._stats = stats
        self._states: list[str] = []

    @property
    def is_over(self) -> bool:
        return self._stats.frames >= self._frames or self._stats.seconds >= self._seconds

    @property
    def counts_frames(self) -> bool:
        return bool(self._report_path) or self._frames < float("inf")

    def note_state(self, state: State) -> None:
        if self._report_path:
            self._states.append(type(state).__name__)

    def write_report(self, ticks: int) -> None:
        if not self._report_path:
            return
        report: dict[str, Any] = {**self._stats.summary(), "ticks": ticks, "states": self._states}
        try:
            check_output(self._report_path, "report")
            Path(self._report_path).write_text(json.dumps(report, indent=2) + "\n", encoding="utf-8")
        except OSError as error:
            raise EngineError(f"Cannot write the report {self._report_path}: {error.strerror}.") from None
