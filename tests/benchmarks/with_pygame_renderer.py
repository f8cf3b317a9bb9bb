"""pygame-ce's `_sdl2` renderer, on OpenGL with batching on."""

import ctypes
import ctypes.util
from itertools import repeat

import pygame
from pygame._sdl2.video import Renderer, Texture

from .measure import median_ms
from .scenes import DT, SIZE, Sparks, Swarm, pictures
from .with_pygame import FONT, bouncers, surface_of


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


def empty(renderer):
    return lambda: None


def batch(renderer, count, side, images, turn, tint=False):
    swarm = Swarm(count, images)
    texture, areas = _atlas(renderer, swarm, side, images)

    def frame():
        swarm.move(turn=turn)
        draw, (xs, ys) = texture.draw, swarm.position.T.tolist()
        if tint:
            angles = swarm.angle.tolist() if turn else repeat(0)
            for area, x, y, angle, color in zip(areas, xs, ys, angles, swarm.colors, strict=False):
                texture.color = color
                draw(area, (x, y, side, side), angle)
        elif turn:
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


def _moving(draw_rows):
    def scene(renderer, count):
        moved, disc = Swarm(count).moving_rows(), pictures(1, 64)[0]
        disc[..., :3] = 255
        texture = Texture.from_surface(renderer, surface_of(disc))
        return lambda: draw_rows(renderer, moved(), texture)

    return scene


@_moving
def rectangles(renderer, rows, disc):
    for x, y, size, color in rows:
        renderer.draw_color = color
        renderer.fill_rect((x, y, size, size))


@_moving
def circles(renderer, rows, disc):
    """It has no circles. One white disc, scaled and tinted, is the quickest way to get them."""
    for x, y, size, color in rows:
        disc.color = color
        disc.draw(None, (x, y, size, size))


@_moving
def lines(renderer, rows, disc):
    for x, y, size, color in rows:
        renderer.draw_color = color
        renderer.draw_line((x, y), (x + 30, y + size))


@_moving
def polygons(renderer, rows, disc):
    for x, y, size, color in rows:
        renderer.draw_color = color
        renderer.fill_quad((x, y), (x + size, y + 4), (x + 8, y + 8), (x + 4, y + size))


def labels(renderer, count, size, word):
    swarm, render = Swarm(count), pygame.font.Font(FONT, size).render

    def frame():
        swarm.move()
        for label, (x, y) in zip(swarm.labels(word), swarm.position.tolist(), strict=True):
            texture = Texture.from_surface(renderer, render(label, True, "white"))
            texture.draw(None, (x, y, texture.width, texture.height))

    return frame


def static_text(renderer, count):
    render = pygame.font.Font(FONT, 12).render
    ready = {size: Texture.from_surface(renderer, render(f"Level {size}", True, "white")) for size in range(30)}
    rows = [(ready[size], (x, y, ready[size].width, ready[size].height)) for x, y, size, _ in Swarm(count).rows()]

    def frame():
        for texture, area in rows:
            texture.draw(None, area)

    return frame


def particles(renderer, count):
    sparks, texture = Sparks(count), Texture.from_surface(renderer, surface_of(pictures(1, 4)[0]))

    def frame():
        for x, y, age in zip(*sparks.move(), strict=True):
            texture.alpha = 255 - 4 * age
            texture.draw(None, (x, y, 4, 4))

    return frame


def objects(renderer, count):
    group = bouncers(count, Texture.from_surface(renderer, surface_of(pictures(1, 8)[0])))

    def frame():
        group.update(DT)
        for thing in group:  # quicker than Group.draw, which also refuses an FRect
            thing.image.draw(None, thing.rect)

    return frame
