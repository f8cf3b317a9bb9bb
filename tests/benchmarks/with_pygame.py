"""pygame-ce on Surfaces. The CPU rasterises as it goes, so that is a part of its time even beside a GPU."""

import time
from itertools import repeat

import pygame

from . import shapes_pygame as shapes
from .measure import ROOT, median_ms
from .scenes import DT, SIZE, Swarm, pictures, scroll

FONT = ROOT / "assets" / "fonts" / "Galmuri11.ttf"


def time_scenes(cases):
    pygame.init()
    screen = pygame.display.set_mode(SIZE)

    def time_scene(scene, arguments):
        frame = scene(screen, *arguments)
        clear = (lambda color: None) if scene is tiles else screen.fill  # a map covers it all
        return frame and median_ms(lambda: (pygame.event.pump(), clear(0), frame()), pygame.display.flip)

    return [time_scene(globals()[name], arguments) if name in globals() else None for name, *arguments in cases]


def surface_of(pixels):
    return pygame.image.frombytes(pixels.tobytes(), pixels.shape[1::-1], "RGBA")


def batch(screen, count, side, images, turn, tint=False):
    if tint:
        return None  # It would need a tinted copy of the picture for every sprite.
    swarm, surfaces = Swarm(count, images), [surface_of(pixels).convert_alpha() for pixels in pictures(images, side)]
    chosen = [surfaces[index] for index in swarm.image]

    def frame():
        swarm.move(turn=turn)
        sources = map(pygame.transform.rotate, chosen, swarm.angle.tolist()) if turn else chosen
        # Two flat lists zip into pairs faster than a list of lists can be built.
        places = zip(*swarm.position.T.tolist(), strict=True)
        screen.fblits(zip(sources if turn or images > 1 else repeat(surfaces[0]), places, strict=False))

    return frame


def _moving(draw_rows):
    def scene(screen, count):
        moved = Swarm(count).moving_rows()
        return lambda: draw_rows(screen, moved())

    return scene


rectangles, circles, lines, polygons = map(_moving, (shapes.rectangles, shapes.circles, shapes.lines, shapes.polygons))


def labels(screen, count, size, word):
    swarm, render = Swarm(count), pygame.font.Font(FONT, size).render

    def frame():
        swarm.move()
        screen.fblits(
            zip([render(label, True, "white") for label in swarm.labels(word)], swarm.position.tolist(), strict=True)
        )

    return frame


class Bouncer(pygame.sprite.Sprite):
    def update(self, dt):
        rect = self.rect
        rect.x += self.vx * dt
        rect.y += self.vy * dt
        if not 0 < rect.x < 790:
            self.vx = -self.vx
        if not 0 < rect.y < 590:
            self.vy = -self.vy


def bouncers(count, image):
    swarm, group = Swarm(count), pygame.sprite.Group()
    for position, velocity in zip(swarm.position.tolist(), swarm.velocity.tolist(), strict=True):
        thing = Bouncer(group)
        thing.image, thing.rect, (thing.vx, thing.vy) = image, pygame.FRect(position, (8, 8)), velocity
    return group


def objects(screen, count):
    group = bouncers(count, surface_of(pictures(1, 8)[0]).convert_alpha())
    return lambda: (group.update(DT), group.draw(screen))


def _scrolling_map(path):
    import pyscroll
    import pytmx

    return pyscroll.BufferedRenderer(pyscroll.TiledMapData(pytmx.load_pygame(path.replace(".json", ".tmx"))), SIZE)


def tiles(screen, path, side):
    level, places = _scrolling_map(path), scroll(side)
    return lambda: (level.center(next(places)), level.draw(screen, screen.get_rect()))


def load_map_ms(path):
    pygame.display.set_mode(SIZE)
    _scrolling_map(path.replace("1024", "64"))  # so that importing is not timed
    start = time.perf_counter()
    _scrolling_map(path)
    return 1000 * (time.perf_counter() - start)


def pairs_ms(*counts):
    rects = [[pygame.FRect(box) for box in Swarm(count).boxes().tolist()] for count in counts]
    if len(rects) == 1:
        return median_ms(lambda: [rect.collidelistall(rects[0][:index]) for index, rect in enumerate(rects[0])])
    return median_ms(lambda: [target.collidelistall(rects[0]) for target in rects[1]])
