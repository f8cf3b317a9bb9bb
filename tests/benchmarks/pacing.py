"""How well each library holds a frame rate, and what its waiting costs."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import numpy as np

from .measure import ROOT, isolated, table

SECONDS = 5
PACERS = {
    "steadyloop": "ours",
    "pygame-ce tick": "pygame_tick",
    "pygame-ce tick_busy_loop": "pygame_busy",
    "pyglet": "pyglet_clock",
}


class Probe:
    """Called once a frame, straight after the wait. Notes the time, then does that frame's work."""

    def __init__(self, fps, load):
        self.fps, self.load = fps, load
        self.times, self.cpu, self.random = [], [], Random(1)
        self.warm_up = fps // 4

    @property
    def done(self):
        return len(self.times) > self.warm_up + SECONDS * self.fps

    def frame(self):
        now = time.perf_counter()
        self.times.append(now)
        self.cpu.append(time.process_time())
        end = now + self.random.uniform(0, self.load) / self.fps
        while time.perf_counter() < end:
            pass

    def result(self):
        times, cpu = np.array(self.times[self.warm_up :]), self.cpu[self.warm_up :]
        errors_us = np.abs(np.diff(times) - 1 / self.fps) * 1e6
        seconds = times[-1] - times[0]
        return {
            "rate": 100 * ((len(times) - 1) / seconds / self.fps - 1),
            "p50": float(np.median(errors_us)),
            "p99": float(np.percentile(errors_us, 99)),
            "cpu": 100 * (cpu[-1] - cpu[0]) / seconds,
        }


def ours(fps, load, pacing="delay"):
    from engine import Engine, State

    probe = Probe(fps, load)
    with Engine("pacing", size=(16, 16), fps=fps, pacing=pacing, headless=True) as game:
        game.push_state(State())
        game.update()
        while not probe.done:
            game.regulate_fps()
            probe.frame()
    return probe.result()


def pygame_tick(fps, load, method="tick"):
    import pygame

    probe, wait = Probe(fps, load), getattr(pygame.time.Clock(), method)
    while not probe.done:
        wait(fps)
        probe.frame()
    return probe.result()


def pygame_busy(fps, load):
    return pygame_tick(fps, load, "tick_busy_loop")


def pyglet_clock(fps, load):
    import pyglet

    probe = Probe(fps, load)
    pyglet.clock.schedule_interval(lambda dt: pyglet.app.exit() if probe.done else probe.frame(), 1 / fps)
    pyglet.app.run(None)
    return probe.result()


def demo_report(*options):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "report.json")
        command = [sys.executable, "main.py", "--state", "play", "--seconds", str(SECONDS), "--report", path, *options]
        subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
        return json.loads(path.read_text())


def run():
    rows = []
    for fps in (30, 60, 144, 240):
        for load in (0, 0.7):
            results = [isolated(f"pacing.{function}", fps, load) for function in PACERS.values()]
            cells = [f"{r['rate']:+.3f}% / {r['p50']:.1f} / {r['p99']:.0f}" for r in results]
            lead = min(r["p50"] for r in results[1:]) / results[0]["p50"]
            cpu = " / ".join(f"{r['cpu']:.1f}" for r in results) if not load else ""
            rows.append([fps, f"to {load:.0%}" if load else "none", *cells, f"{lead:,.0f}x", cpu])
    header = ["fps", "work", *PACERS, "median error, best peer ÷ ours", "CPU %, in that order"]
    yield table("Holding a rate: rate error / median interval error in µs / p99 in µs", header, rows)

    rows = []
    for fps, pacing in [
        ("30", "delay"),
        ("30", "naive"),
        *(("60", p) for p in ("delay", "lecture", "busy", "vsync", "off")),
    ]:
        report = demo_report("--fps", fps, "--pacing", pacing)
        times = report["frame_ms"]
        rows.append([pacing, fps, f"{report['fps']:.3f}", times["p50"], times["p99"], report["cpu_percent"]])
    yield table("The demo's Play state in a window", ["pacing", "target", "fps", "p50 ms", "p99 ms", "CPU %"], rows)
