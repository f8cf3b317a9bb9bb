"""The same features in pygame-ce, on Surfaces, with whatever can be prepared beforehand prepared."""

import tempfile
from itertools import count, repeat
from pathlib import Path

import pygame

from . import shapes_pygame as shapes
from .measure import median_ms
from .scenes import DT, PARAGRAPH, SIZE, Sparks, Swarm, pictures, write_map, write_sheet
from .with_pygame import FONT, surface_of


def time_frames(cases):
    pygame.init()
    screen = pygame.display.set_mode(SIZE)

    def time_scene(scene, n):
        frame = scene(screen, n)
        return median_ms(lambda: (pygame.event.pump(), screen.fill(0), frame(), pygame.display.flip()))

    return [time_scene(globals()[name], n) if name in globals() else None for name, n in cases]


def time_jobs(cases):
    pygame.display.set_mode(SIZE)
    with tempfile.TemporaryDirectory() as folder:
        return [
            median_ms(globals()[name](n, Path(folder)), seconds=0.2) if name in globals() else None for name, n in cases
        ]


def each(draw_one):
    def scene(screen, n):
        rows, image, font = Swarm(n).rows(), surface_of(pictures(1, 16)[0]).convert_alpha(), pygame.font.Font(FONT, 12)
        labels = {size: font.render(f"Level {size}", True, "white") for size in range(30)}
        return lambda: draw_one(screen, rows, image, labels)

    return scene


rectangles, circles, lines, polygons = map(each, (shapes.rectangles, shapes.circles, shapes.lines, shapes.polygons))


@each
def images(screen, rows, image, labels):
    screen.fblits([(image, (x, y)) for x, y, _, _ in rows])


@each
def static_text(screen, rows, image, labels):
    screen.fblits([(labels[size], (x, y)) for x, y, size, _ in rows])


@each
def interleaved(screen, rows, image, labels):
    for x, y, size, color in rows:
        screen.blit(image, (x, y))
        screen.fill(color, (x, y - 4, size, 3))
        screen.blit(labels[size], (x, y + 16))


def wrapped_text(screen, n):
    text, lengths, font = (PARAGRAPH * n)[:n], count(), pygame.font.Font(FONT, 12)
    return lambda: screen.blit(font.render(f"{text} {next(lengths)}", True, "white", wraplength=780), (0, 0))


def tinted_sprites(screen, n):
    swarm, image = Swarm(n), surface_of(pictures(1, 16)[0]).convert_alpha()
    tinted = [image.copy() for _ in range(n)]
    for copy, color in zip(tinted, swarm.colors, strict=True):
        copy.fill(color, special_flags=pygame.BLEND_RGB_MULT)
    return lambda: (swarm.move(), screen.fblits(zip(tinted, swarm.position.tolist(), strict=True)))


def rotated_sprites(screen, n):
    swarm, image = Swarm(n), surface_of(pictures(1, 16)[0]).convert_alpha()

    def frame():
        swarm.move(turn=True)
        turned = map(pygame.transform.rotate, repeat(image), swarm.angle.tolist())
        screen.fblits(zip(turned, swarm.position.tolist(), strict=True))

    return frame


def particles(screen, n):
    """pygame has none of its own: these are numpy arrays, with a ready picture for each stage of the fade."""
    sparks, stages = Sparks(n), [surface_of(pictures(1, 4)[0]).convert_alpha() for _ in range(60)]
    for stage, picture in enumerate(stages):
        picture.fill((255, 255, 255, 255 - 4 * stage), special_flags=pygame.BLEND_RGBA_MULT)

    def frame():
        xs, ys, ages = sparks.move()
        screen.fblits(zip(map(stages.__getitem__, ages), zip(xs, ys, strict=True), strict=True))

    return frame


def churn(n, folder):
    group = pygame.sprite.Group()

    def work():
        for thing in group:
            thing.kill()
        for _ in range(n):
            pygame.sprite.Sprite(group).rect = pygame.FRect(1, 2, 0, 0)
        group.update(DT)

    return work


def load_map(n, folder):
    import pytmx

    path = write_map(folder, round(n**0.5)).replace(".json", ".tmx")
    return lambda: pytmx.load_pygame(path)


def load_image(n, folder):
    path = write_sheet(folder, n)
    return lambda: pygame.image.load(path).convert_alpha()
