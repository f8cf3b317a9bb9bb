"""python -m tests.pictures: draws the pictures in the docs. Those that show timings run in real time."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from engine.sdl.clock import SystemClock
from engine.sdl.surfaces import save_png
from engine.testing import Harness
from states.games.adventure.title import Adventure
from states.games.duel.title import Duel
from states.games.platformer.title import Platformer
from states.games.swarm.title import Swarm
from states.lessons.lights import LightsLesson
from states.play import Play
from tests.conftest import ROOT
from tests.duel_player import play_duel
from tests.manual import blocks, make_game_folder
from tests.players import adventure_keys, platformer_keys, play_until, swarm_keys

FOLDER = ROOT / "docs" / "pictures"


def save_doubled(harness, name):
    save_png(np.kron(harness.screenshot(), np.ones((2, 2, 1), np.uint8)), FOLDER / name)


with tempfile.TemporaryDirectory() as game_folder:
    make_game_folder(Path(game_folder))
    for page, name in (("drawing.md", "Sampler"), ("menus.md", "Options")):
        names = {}
        exec(blocks(ROOT / "docs" / page, "python")[0], names)
        with Harness(names[name](), size=(640, 200), assets=Path(game_folder, "assets")) as harness:
            harness.screenshot(FOLDER / f"{name.lower()}.png")

    exec("\n".join(blocks(ROOT / "docs" / "menus.md", "python")), names)
    with Harness(names["Inventory"](), assets=Path(game_folder, "assets")) as harness:
        for key in ("right", "confirm", "left", "left", "confirm", "right"):
            harness.tap(key)
        save_doubled(harness, "inventory.png")
    with Harness(names["Table"](), assets=Path(game_folder, "assets")) as harness:
        for start, end in (((116, 150), (90, 60)), ((94, 150), (140, 80)), ((116, 150), (230, 62))):
            harness.release("mouse:left")
            harness.run(ticks=1)
            harness.move_mouse(*start)
            harness.press("mouse:left")
            harness.move_mouse(*end)
            harness.run(ticks=1)
        save_doubled(harness, "table.png")

with Harness(Play(), fps=30, timestep="lockstep", show_fps=True, clock=SystemClock()) as harness:
    harness.run(seconds=3)
    harness.screenshot(FOLDER / "play.png")

with Harness(Platformer(), debug=True, clock=SystemClock()) as harness:
    play_until(harness, platformer_keys, lambda: harness.game.ticks == 300)
    save_doubled(harness, "platformer.png")
    harness.game.__engine__.platform.window.resize((640, 360))
    harness.press("f3")
    harness.run(frames=70)
    save_png(harness.game.__engine__.graphics.backend.renderer.read_pixels((640, 360)), FOLDER / "overlay.png")

with Harness(Swarm(), draw=False) as harness:
    play_until(harness, swarm_keys, lambda: len(getattr(harness.state, "bullets", ())) > 12_000)
    harness.screenshot(FOLDER / "swarm.png")

with Harness(Adventure(), draw=False, saves={"stolen-bell-language": "ko"}) as harness:
    play_until(harness, adventure_keys, lambda: getattr(harness.state, "choosing", False))
    village = harness.screenshot()
    play_until(harness, adventure_keys, lambda: any(getattr(each, "warning", 0) > 0.5 for each in harness.state.world))
    # The two pictures keep the canvas's size, because soft light makes a large file.
    save_png(np.hstack([village, harness.screenshot()]), FOLDER / "adventure.png")

with Harness(Duel(), draw=False) as harness:
    play_duel({1: harness, 2: harness}, lambda state: state.game.ticks > 1200 and len(state.sparks) > 20)
    harness.run(ticks=8)
    harness.screenshot(FOLDER / "duel.png")

with Harness(LightsLesson(), renderer="gpu") as harness:
    harness.run(seconds=1)
    harness.screenshot(FOLDER / "lights.png")

with Harness(Adventure(), draw=False) as harness, tempfile.TemporaryDirectory() as scratch:
    play_until(harness, adventure_keys, lambda: any(getattr(each, "warning", 0) > 0.5 for each in harness.state.world))
    first_tick = harness.game.ticks - 130
    play_until(harness, adventure_keys, lambda: harness.game.ticks > first_tick + 400)
    harness.recording.save(replay := Path(scratch, "adventure.replay"))
    options = ["--state", "adventure", "--replay", replay, "--seek", str(first_tick), "--seconds", "4"]
    subprocess.run([sys.executable, "main.py", *options, "--gif", FOLDER / "adventure.gif"], cwd=ROOT, check=True)
