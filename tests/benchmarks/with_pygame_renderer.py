"""pygame-ce's `_sdl2` renderer, on OpenGL with batching on."""

import ctypes
import ctypes.util

import pygame
from pygame._sdl2.video import Renderer, Texture

from .measure import median_ms
from .scenes import DT, SIZE, Swarm, pictures
from .with_pygame import bouncers, surface_of


def time_scenes(cases):
    pygame.init()
    renderer = Renderer(pygame.Window("benchmark", SIZE), accelerated=1)
    finish = ctypes.CDLL(ctypes.util.find_library("GL")).glFinish

    def time_scene(scene, arguments):
        frame = scene(renderer, *arguments)
        return median_ms(
            lambda: (pygame.event.pump(), renderer.clear(), frame()), lambda: (renderer.present(), finish())
        )

    return [time_scene(globals()[name], arguments) if name in globals() else None for name, *arguments in cases]


def _atlas(renderer, swarm, side, images):
    """One texture, as changing textures would end SDL's batch."""
    sheet = pygame.Surface((side * images, side), pygame.SRCALPHA)
    for index, pixels in enumerate(pictures(images, side)):
        sheet.blit(surface_of(pixels), (index * side, 0))
    areas = [pygame.Rect(index * side, 0, side, side) if images > 1 else None for index in swarm.image.tolist()]
    return Texture.from_surface(renderer, sheet), areas


def batch(renderer, count, side, images, turn):
    swarm = Swarm(count, images)
    texture, areas = _atlas(renderer, swarm, side, images)

    def frame():
        swarm.move(turn=turn)
        draw, (xs, ys) = texture.draw, swarm.position.T.tolist()
        if turn:
            for area, x, y, angle in zip(areas, xs, ys, swarm.angle.tolist(), strict=True):
                draw(area, (x, y, side, side), angle)
        else:
            for area, x, y in zip(areas, xs, ys, strict=True):
                draw(area, (x, y, side, side))

    return frame


def calls_by_point(renderer, count, side, images, turn):
    """The usual spelling. It is far slower, because pygame first tries to read the point as a rectangle."""
    swarm = Swarm(count, images)
    texture, areas = _atlas(renderer, swarm, side, images)
    rows = list(zip(areas, *swarm.position.T.tolist(), (swarm.angle * turn).tolist(), strict=True))

    def frame():
        for area, x, y, angle in rows:
            texture.draw(area, (x, y), angle)

    return frame


def calls(renderer, count, side, images, turn):
    swarm = Swarm(count, images)
    texture, areas = _atlas(renderer, swarm, side, images)
    rows = list(zip(areas, *swarm.position.T.tolist(), swarm.angle.tolist(), strict=True))

    def frame():
        if turn:
            for area, x, y, angle in rows:
                texture.draw(area, (x, y, side, side), angle)
        else:
            for area, x, y, _ in rows:
                texture.draw(area, (x, y, side, side))

    return frame


def objects(renderer, count):
    group = bouncers(count, Texture.from_surface(renderer, surface_of(pictures(1, 8)[0])))

    def frame():
        group.update(DT)
        for thing in group:  # quicker than Group.draw, which also refuses an FRect
            thing.image.draw(None, thing.rect)

    return frame
