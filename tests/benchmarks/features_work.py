"""The work of the features benchmark that must be the same in every library."""

import json
from random import Random

from .measure import ROOT
from .scenes import DT, write_sheet

SOUND = str(ROOT / "assets" / "sounds" / "shot.wav")
BULLET_TICKS = 10
"""How many ticks a bullet flies before it is destroyed."""
TIMER_TICKS = 60
"""How many ticks of timers are timed together. pyglet's timers fire in bursts, which a median tick would leave out."""


def timer_periods(n):
    """About a tenth of the timers fire in each tick. With whole numbers of ticks, most ticks would have no work."""
    random = Random(3)
    return [DT * random.uniform(5, 16) for _ in range(n)]


def near_places(n):
    """Corners for sprites of 32 px whose boxes all overlap that of one at (0, 0). Some share a pixel with it."""
    random = Random(5)
    return [(random.randint(-31, 31), random.randint(-31, 31)) for _ in range(n)]


def write_packed_sheet(folder, n):
    """Returns the JSON's path. The PNG lies beside it."""
    return write_sheet(folder, n).with_suffix(".json")


def packed_areas(path):
    """What a game must do itself if its library reads no packed sheets."""
    areas = [frame["frame"] for frame in json.loads(path.read_bytes())["frames"]]
    return [(area["x"], area["y"], area["w"], area["h"]) for area in areas]
