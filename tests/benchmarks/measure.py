"""Running a measurement in a process of its own, and printing tables."""

import importlib
import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
_MARK = "result: "


def isolated(target, *arguments, **environment):
    """Call "module.function" of this package in a new process. The libraries each bring an SDL or a GL context."""
    command = [sys.executable, "-m", __spec__.name, target, json.dumps(arguments)]
    quiet = {"PYGAME_HIDE_SUPPORT_PROMPT": "1", "SDL_AUDIODRIVER": "dummy"}
    done = subprocess.run(command, cwd=ROOT, env=os.environ | quiet | environment, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{target}{arguments} failed:\n{done.stderr}")
    return json.loads(done.stdout.rpartition(_MARK)[2])


def median_ms(*steps, seconds=0.4, warm_up=2, least=5):
    """Repeat the steps in turn. For each, the median time from the start of the first to its own end.

    With AVERAGE=mean in the environment it is the mean, for work that is heavy only in some frames.
    """
    average = getattr(statistics, os.environ.get("AVERAGE", "median"))
    samples, end = [], time.perf_counter() + seconds
    while len(samples) < warm_up + least or time.perf_counter() < end:
        start, row = time.perf_counter(), []
        for step in steps:
            step()
            row.append(1000 * (time.perf_counter() - start))
        samples.append(row)
    medians = [average(column) for column in zip(*samples[warm_up:], strict=True)]
    return medians if len(steps) > 1 else medians[0]


class Outcome(NamedTuple):
    """Times of the same work; `peers` is by library."""

    ours: float
    peers: dict

    @property
    def ratio(self):
        return min(self.peers.values()) / self.ours

    def cells(self):
        """Our time, the fastest peer's, and how many times faster we are."""
        fastest = min(self.peers, key=self.peers.get)
        return [self.ours, f"{figure(self.peers[fastest])} ({fastest})", times(self.ratio)]


def times(ratio):
    return f"**{ratio:,.0f}x**" if ratio >= 10 else f"**{ratio:.2f}x**"


def figure(value):
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
    return "" if value is None else f"{value:,}" if isinstance(value, int) else str(value)


def table(title, header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return f"### {title}\n\n" + "".join(f"| {' | '.join(map(figure, line))} |\n" for line in lines)


if __name__ == "__main__":
    module, _, function = sys.argv[1].rpartition(".")
    result = getattr(importlib.import_module(f"{__package__}.{module}"), function)(*json.loads(sys.argv[2]))
    print(_MARK + json.dumps(result))
