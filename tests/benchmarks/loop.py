"""What the loop itself costs, and the speed and size of replays."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from .measure import ROOT, isolated, median_ms, table


def overhead():
    from engine import Engine, State
    from engine.testing import FakeClock

    # One pixel, so that SDL's own clear and present cost next to nothing.
    clock = FakeClock()
    with Engine("ticks", size=(1, 1), fps=1, tick_rate=3000, headless=True, clock=clock) as game:
        game.push_state(State())
        tick_us = median_ms(lambda: (game.update(), game.regulate_fps())) * 1000 / 3000
    with Engine("frames", size=(1, 1), pacing="off", timestep="lockstep", headless=True) as game:
        game.push_state(State())

        def frames():
            for _ in range(300):
                game.handle_events()
                game.update()
                game.draw()
                game.regulate_fps()
                game.update_screen()

        return tick_us, median_ms(frames) * 1000 / 300


def record(path, minutes, rate, devices):
    """Four key events a second; a mouse or a stick, if asked for, moves half of the time."""
    from engine import KeyDown, KeyUp, MouseMove, PadAxis, Vec2
    from engine.testing import Harness
    from states.play import Play

    random, held, aim, drift = Random(1), set(), Vec2(), Vec2()
    with Harness(Play(), fps=rate, timestep="lockstep", record=path) as harness:
        game = harness.game
        for tick in range(minutes * 60 * rate):
            if random.random() < 4 / rate:
                key = random.choice(["left", "right", "a", "d", "z", "x"])
                game.post(KeyUp(key) if key in held else KeyDown(key))
                held ^= {key}
            if tick // rate % 2:
                drift = drift * 0.9 + (random.gauss(0, 0.004), random.gauss(0, 0.004))
                aim = aim * 0.99 + drift
                aim = aim.normalized() if aim.length > 1 else aim
                if "mouse" in devices:
                    game.post(MouseMove(round(320 + 320 * aim.x), round(240 + 240 * aim.y)))
                if "stick" in devices:
                    game.post(PadAxis(1, "right_x", round(aim.x, 2)))
                    game.post(PadAxis(1, "right_y", round(aim.y, 2)))
            game.update()
            game.regulate_fps()
    return Path(path).stat().st_size


def run():
    tick_us, frame_us = isolated("loop.overhead")
    rows = [["An empty tick", f"{tick_us:.1f} µs"], ["An idle frame's five calls, with one tick", f"{frame_us:.1f} µs"]]
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "play.replay"))
        isolated("loop.record", path, 10, 30, "keys")
        start = time.perf_counter()
        command = [sys.executable, "main.py", "--state", "play", "--replay", path, "--headless"]
        subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
        speed = 600 / (time.perf_counter() - start)
        rows.append(["Ten minutes of Play, replayed headless, start-up included", f"{speed:,.0f}x real time"])
        for devices in ("keys", "keys and mouse", "keys and stick"):
            size = isolated("loop.record", path, 60, 60, devices)
            rows.append([f"An hour's replay at 60 ticks a second: {devices}", f"{size / 1000:,.0f} kB"])
    yield table("The loop and replays", ["What", "Measured"], rows)
