"""The demo's games: the work in each frame, their worst frames, and live reload."""

import gc
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from .measure import ROOT, isolated, table
from .scenes import SIZE

STEADY_SECONDS, STEADY_SPRITES = 25, 10_000


def _game(name):
    from states.games.adventure.title import Adventure
    from states.games.duel.title import Duel
    from states.games.platformer.title import Platformer
    from states.games.swarm.title import Swarm
    from tests.players import adventure_keys, platformer_keys, swarm_keys

    return {
        "platformer": (Platformer, platformer_keys),
        "swarm": (Swarm, swarm_keys),
        "adventure": (Adventure, adventure_keys),
        "duel": (Duel, None),
    }[name]


def record(name, minutes, path):
    """A scripted player finishes the game again and again."""
    from engine.testing import Harness
    from tests.duel_player import play_duel
    from tests.players import play_until

    title, player = _game(name)
    with Harness(title(), draw=False, record=path) as harness:
        while name == "duel" and harness.game.ticks < minutes * 3600:
            play_duel({1: harness, 2: harness})
            harness.run(seconds=3)
            harness.tap("confirm")
            harness.run(seconds=2)
        if player:
            play_until(harness, player, lambda: harness.game.ticks >= minutes * 3600, max_ticks=10**6)


def frame_work(name, path):
    """Every frame is drawn in a window, and none waits. A frame that changes state is loading, and counted apart."""
    from engine import Engine
    from engine.testing import FakeClock

    work, loading, collections = [], [], []
    gc.callbacks.append(lambda phase, info: collections.append(time.perf_counter()))
    with Engine(name, replay=path, clock=FakeClock()) as game:
        game.push_state(_game(name)[0]())
        state, collections[:] = None, []
        while game.running:
            start = time.perf_counter()
            game.handle_events()
            game.update()
            game.draw()
            game.regulate_fps()
            game.update_screen()
            (work if game.state is state else loading).append(1000 * (time.perf_counter() - start))
            state = game.state
    longest_collection = 1000 * max(np.diff(collections)[::2], default=0)
    return [*np.percentile(work, (50, 99, 99.9, 100)).tolist(), max(loading[1:]), loading[0], longest_collection]


def steady_ours():
    from engine import Engine

    from .with_steadyloop import Scene, batch

    times = []
    with Engine("steady", size=SIZE) as game:
        game.push_state(Scene(batch, (STEADY_SPRITES, 8, 1, False)))
        while len(times) < 60 * STEADY_SECONDS:
            game.handle_events()
            game.update()
            game.draw()
            game.regulate_fps()
            game.update_screen()
            times.append(time.perf_counter())
    return times


def steady_pygame():
    import pygame

    from .with_pygame import batch

    screen, clock, times = pygame.display.set_mode(SIZE), pygame.time.Clock(), []
    frame = batch(screen, STEADY_SPRITES, 8, 1, False)
    while len(times) < 60 * STEADY_SECONDS:
        pygame.event.pump()
        screen.fill(0)
        frame()
        clock.tick(60)
        pygame.display.flip()
        times.append(time.perf_counter())
    return times


_SHOWN = """
from engine import Engine

EDITION = 0
_show = Engine.update_screen


def _tell(game, told=set()):
    _show(game)
    if EDITION not in told and not game.__engine__.replay.reader:
        told.add(EDITION)
        print("Shown", EDITION, flush=True)


Engine.update_screen = _tell
"""


def reload_seconds(replay, folder):
    """The seconds of a start with the replay, and the worst of five from a save until its frame has been shown."""
    for name in ("main.py", "states"):
        (shutil.copytree if name == "states" else shutil.copy)(ROOT / name, folder / name)
    hero = folder / "states" / "games" / "platformer" / "hero.py"
    source = hero.read_text() + _SHOWN
    hero.write_text(source)
    command = [sys.executable, "main.py", "--state", "platformer", "--watch", "--replay", replay]
    environment = os.environ | {"PYTHONPATH": str(ROOT), "SDL_AUDIODRIVER": "dummy"}
    seconds, start = [], time.perf_counter()
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True) as watcher:
        try:
            for edition in range(1, 7):
                next(line for line in watcher.stdout if line.startswith("Shown"))
                seconds.append(time.perf_counter() - start)
                time.sleep(0.5)
                start = time.perf_counter()
                edited = source.replace("EDITION = 0", f"EDITION = {edition}")
                hero.write_text(edited.replace("SPEED, GRIP, AIR_GRIP = 110", f"SPEED, GRIP, AIR_GRIP = 11{edition}"))
        finally:
            watcher.terminate()
    return max(seconds[1:]), seconds[0]


def run():
    with tempfile.TemporaryDirectory() as name:
        folder, rows = Path(name), []
        for game in ("platformer", "swarm", "adventure", "duel"):
            isolated("games.record", game, 10, str(folder / game))
            rows.append([game, *isolated("games.frame_work", game, str(folder / game))])
        header = [
            "Game",
            "p50",
            "p99",
            "p99.9",
            "Worst",
            "Worst change of state",
            "First frame",
            "Worst garbage collection",
        ]
        yield table("Work in a frame over ten minutes of play, in ms", header, rows)

        rows = []
        for minutes in (1, 10, 60):
            replay, copy = str(folder / f"{minutes}.replay"), folder / f"copy-{minutes}"
            isolated("games.record", "platformer", minutes, replay)
            copy.mkdir()
            rows.append([minutes, *reload_seconds(replay, copy)])
        header = ["Minutes of the platformer", "Seconds from save to picture", "Seconds to start and replay"]
        yield table("Live reload", header, rows)

    rows = []
    for load, code in (("idle", "pass"), ("busy", "while True: pass")):
        with subprocess.Popen([sys.executable, "-c", code]) as neighbour:
            try:
                for library, function in (("steadyloop", "steady_ours"), ("pygame-ce", "steady_pygame")):
                    intervals = 1000 * np.diff(isolated(f"games.{function}", SDL_FRAMEBUFFER_ACCELERATION="0"))[30:]
                    rows.append([load, library, *(f"{ms:.2f}" for ms in np.percentile(intervals, (50, 99, 99.9)))])
            finally:
                neighbour.kill()
    title = f"Time between shown frames with {STEADY_SPRITES:,} sprites at 60 fps (16.67 ms is right)"
    yield table(title, ["The other core", "Library", "p50", "p99", "p99.9"], rows)
