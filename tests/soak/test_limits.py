"""Every stated limit, from above and from just below, in a process with 4 GB of memory and 60 s of processor time."""

import pytest

from tests.helpers import linux_only

PRELUDE = """
import base64, json, resource, struct, wave, zlib
resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
from pathlib import Path
import numpy as np
from engine import *
from engine.testing import Harness
from tests.maps import tile_layer, write_map

here = Path.cwd()
harness = Harness(State(), assets=here)
game, world = harness.game, harness.state.world
assets, canvas = game.assets, game.canvas
dot = assets.image(np.full((1, 1, 3), 9, np.uint8))

def sparse(name, megabytes, start=b""):
    with open(name, "wb") as file:
        file.write(start)
        file.truncate(megabytes << 20)
    return name

def drawn(draw):
    harness.state.draw = draw
    harness.run(frames=1)

def empty_map(side):
    data = base64.b64encode(zlib.compress(bytes(4 * min(side, 8192) ** 2), 1)).decode()
    layer = {"width": side, "height": side, "encoding": "base64", "compression": "zlib", "data": data}
    return write_map(here, tile_layer([[0]]) | layer)

def silence(seconds):
    with wave.open(f"{seconds}.wav", "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(bytes(8000 * seconds))
    return f"{seconds}.wav"

def nested(depth):
    return [nested(depth - 1)] if depth > 1 else []

def mover(speed):
    thing = world.spawn(GameObject())
    thing.vx = speed
    thing.move_and_slide(1)
"""
LIMITS = {
    "canvas": ("setattr(game, 'size', (N, 64))", 8192, 8193),
    "image side": ("drawn(lambda c: c.image(assets.blank(N, 2), 0, 0))", 32_768, 32_769),
    "image area": ("drawn(lambda c: c.image(assets.blank(8192, N), 0, 0))", 8192, 8193),
    "file": ("assets.image(sparse(f'{N}.png', N, (BUNDLED_ASSETS / 'art/bunny.png').read_bytes()))", 256, 257),
    "sheet": ("assets.sheet(assets.blank(256, N), cell=(1, 1))", 256, 257),
    "batch": ("SpriteBatch(dot).add(count=N, position=(-9, 0))", 10**7, 10**7 + 1),
    "text": ("drawn(lambda c: c.text('a b' * (N // 3), 0, 0, wrap=500))", 10**6, 10**6 + 5),
    "font size": ("drawn(lambda c: c.text('한', 0, 0, N, outline=32))", 1024, 1025),
    "map cells": ("assets.tilemap(empty_map(N))", 8192, 8193),
    "pairs": ("overlaps(np.ones((N, 4)))", 5000, 10**6),
    "ray": ("world.raycast((0, 0), (N, 0))", 10**6, 10**6 + 1),
    "move": ("mover(N)", 10**6 - 1, 10**6),
    "sound": ("assets.sound(silence(N))", 300, 301),
    "save size": ("game.saves.save('a', 'x' * N)", (16 << 20) - 99, 16 << 20),
    "save depth": ("game.saves.save('a', nested(N))", 100, 101),
    "replay": ("Recording.load(sparse('r', N, harness.recording.__engine__.data))", 256, 257),
}


@linux_only
@pytest.mark.parametrize("name", LIMITS)
def test_a_limit_is_usable_up_to_it_and_refused_beyond(python, tmp_path, name):
    code, allowed, refused = LIMITS[name]
    trial = f"N = {allowed}\n{code}\nprint('fits')\nN = {refused}\n"
    trial += f"try:\n    {code}\nexcept EngineError:\n    print('refused')"
    done = python("-c", PRELUDE + trial, cwd=tmp_path)
    assert (done.stdout, done.stderr) == ("fits\nrefused\n", "")
