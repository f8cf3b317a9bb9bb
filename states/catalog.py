"""Everything that the title screen and `--state` can start."""

from collections.abc import Callable
from typing import NamedTuple

from engine import State

from .bunnymark import Bunnymark
from .compare import Compare
from .games.adventure.title import Adventure
from .games.platformer.title import Platformer
from .games.swarm.title import Swarm
from .lessons.boxes import BoxesLesson
from .lessons.inputs import InputsLesson
from .lessons.jump import JumpLesson
from .lessons.lights import LightsLesson
from .lessons.race import RaceLesson
from .lessons.ship import ShipLesson
from .play import Play


class Entry(NamedTuple):
    name: str
    title: str
    about: str
    make: Callable[[], State]


def catalog(sprite_every: int = 3, games_fps: float | None = None) -> list[Entry]:
    return [
        Entry("play", "Play", "Run, and switch the pacing, timestep and rate as you go.", lambda: Play(sprite_every)),
        Entry("ship", "Lesson 1: Turning ship", "Speeds per second, and a game that waits for a click.", ShipLesson),
        Entry("boxes", "Lesson 2: Bouncing boxes", "The life of a GameObject, from awake to on_destroy.", BoxesLesson),
        Entry("race", "Lesson 3: Frames against seconds", "Why every speed is multiplied by dt.", RaceLesson),
        Entry("inputs", "Lesson 4: Ways to read a key", "Held, pressed, repeated, and two at once.", InputsLesson),
        Entry("jump", "Lesson 5: One jump, two timesteps", "Only fixed steps repeat exactly.", JumpLesson),
        Entry("lights", "Lesson 6: Lights and a shader", "Shadows, and water in ten lines of GLSL.", LightsLesson),
        Entry("compare", "Compare", "Measure naive, busy, lecture and delay on this machine.", Compare),
        Entry("bunnymark", "Bunnymark", "How many sprites hold the frame rate?", Bunnymark),
        Entry("platformer", "Game: Lantern Run", "A platformer of three levels.", lambda: Platformer(games_fps)),
        Entry("swarm", "Game: Swarm", "A bullet-hell with ten thousand bullets.", lambda: Swarm(games_fps)),
        Entry(
            "adventure", "Game: The Stolen Bell", "An adventure in English and 한국어.", lambda: Adventure(games_fps)
        ),
    ]
