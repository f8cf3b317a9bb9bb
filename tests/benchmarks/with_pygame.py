"""pygame-ce on Surfaces. It rasterises as it goes, so only the whole frame can be compared."""

from itertools import repeat

import pygame

from .measure import ROOT, median_ms
from .scenes import SIZE, Swarm, pictures

FONT = ROOT / "assets" / "fonts" / "Galmuri11.ttf"


def time_scenes(cases):
    pygame.init()
    screen = pygame.display.set_mode(SIZE)

    def time_scene(scene, arguments):
        frame = scene(screen, *arguments)
        return None, median_ms(lambda: (pygame.event.pump(), screen.fill(0), frame(), pygame.display.flip()))

    return [time_scene(globals()[name], arguments) if name in globals() else None for name, *arguments in cases]


def surface_of(pixels):
    return pygame.image.frombytes(pixels.tobytes(), pixels.shape[1::-1], "RGBA")


def batch(screen, count, side, images, turn):
    swarm, surfaces = Swarm(count, images), [surface_of(pixels).convert_alpha() for pixels in pictures(images, side)]
    chosen = [surfaces[index] for index in swarm.image]

    def frame():
        swarm.move(turn=turn)
        sources = map(pygame.transform.rotate, chosen, swarm.angle.tolist()) if turn else chosen
        # Two flat lists zip into pairs faster than a list of lists can be built.
        places = zip(*swarm.position.T.tolist(), strict=True)
        screen.fblits(zip(sources if turn or images > 1 else repeat(surfaces[0]), places, strict=False))

    return frame


def labels(screen, count, size, word):
    swarm, render = Swarm(count), pygame.font.Font(FONT, size).render

    def frame():
        swarm.move()
        screen.fblits(
            zip([render(label, True, "white") for label in swarm.labels(word)], swarm.position.tolist(), strict=True)
        )

    return frame
