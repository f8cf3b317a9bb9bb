"""From starting Python to the first frame on the screen."""

import os
import statistics
import subprocess
import sys
import time

from .measure import ROOT, Outcome, table

FONT = "assets/fonts/Galmuri11.ttf"
IMAGE = "assets/art/bunny.png"
PROGRAMS = {
    "steadyloop": f"""
from engine import Engine, State
class First(State):
    def draw(self, canvas):
        canvas.image(self.assets.image("{IMAGE}"), 0, 0)
        canvas.text("Hello", 0, 20)
game = Engine("first")
game.push_state(First())
game.step()
""",
    "pygame-ce": f"""
import pygame
pygame.display.init(), pygame.font.init()
screen = pygame.display.set_mode((640, 480))
screen.blit(pygame.image.load("{IMAGE}"), (0, 0))
screen.blit(pygame.font.Font("{FONT}", 24).render("Hello", True, "white"), (0, 20))
pygame.display.flip()
""",
    "Arcade": f"""
import arcade
window = arcade.Window(640, 480)
arcade.draw_sprite(arcade.Sprite("{IMAGE}"))
arcade.Text("Hello", 0, 20).draw()
window.flip()
""",
    "pyglet": f"""
import pyglet
window = pyglet.window.Window(640, 480)
pyglet.sprite.Sprite(pyglet.image.load("{IMAGE}")).draw()
pyglet.text.Label("Hello", 0, 20).draw()
window.flip()
""",
}


def first_frame_ms(program):
    environment = os.environ | {"SDL_FRAMEBUFFER_ACCELERATION": "0"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    start = time.perf_counter()
    command = [sys.executable, "-c", program + "import os\nos._exit(0)"]
    subprocess.run(command, cwd=ROOT, env=environment, check=True, capture_output=True)
    return 1000 * (time.perf_counter() - start)


def run():
    ours, *theirs = (statistics.median(first_frame_ms(program) for _ in range(9)) for program in PROGRAMS.values())
    rows = [Outcome(ours, {name: ms}).cells() for name, ms in zip(list(PROGRAMS)[1:], theirs, strict=True)]
    yield table("Time to the first frame, with an image and a line of text", ["steadyloop ms", "Peer", "Ratio"], rows)
