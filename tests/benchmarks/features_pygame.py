"""The same features in pygame-ce, on Surfaces, with whatever can be prepared beforehand prepared."""

import tempfile
from itertools import count, repeat
from pathlib import Path

import pygame

from . import shapes_pygame as shapes
from .features_work import BULLET_TICKS, SOUND, near_places, packed_areas, write_packed_sheet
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


class Drifter(pygame.sprite.Sprite):
    def update(self, dt):
        self.rect.x = (self.rect.x + 60 * dt) % 780


def objects_with_looks(screen, n):
    image, group = surface_of(pictures(1, 16)[0]).convert_alpha(), pygame.sprite.Group()
    for x, y, size, color in Swarm(n).rows():
        thing = Drifter(group)
        thing.image = pygame.transform.flip(pygame.transform.scale_by(image, 1.5), size % 2 == 0, False)
        thing.image.fill((*color, 128), special_flags=pygame.BLEND_RGBA_MULT)
        thing.rect = thing.image.get_frect(topleft=(x, y))
    return lambda: (group.update(DT), group.draw(screen))


def churn(n, folder):
    group = pygame.sprite.Group()

    def work():
        for thing in group:
            thing.kill()
        for _ in range(n):
            pygame.sprite.Sprite(group).rect = pygame.FRect(1, 2, 0, 0)
        group.update(DT)

    return work


class Bullet(pygame.sprite.Sprite):
    def __init__(self, image, *groups):
        super().__init__(*groups)
        self.image, self.rect, self.vx, self.ticks = image, pygame.FRect(1, 2, 4, 4), 300.0, BULLET_TICKS

    def update(self, dt):
        self.rect.x += self.vx * dt
        self.ticks -= 1
        if not self.ticks:
            self.kill()


def bullets(n, folder):
    image, everything, shots = pygame.Surface((4, 4)), pygame.sprite.Group(), pygame.sprite.Group()

    def work():
        for _ in range(n // BULLET_TICKS):
            Bullet(image, everything, shots)
        everything.update(DT)

    return work


class Follower(pygame.sprite.Sprite):
    """pygame has no children, so a game copies the parent's place once in each tick."""

    def update(self, dt):
        self.rect = self.parent.rect.move(4, -6)


def children(n, folder):
    group = pygame.sprite.Group()
    for x, y, _, _ in Swarm(n).rows():
        parent = Drifter(group)
        parent.rect, Follower(group).parent = pygame.FRect(x, y, 0, 0), parent
    return lambda: group.update(DT)


def pixel_overlap(n, folder):
    mask = pygame.mask.from_surface(surface_of(pictures(1, 32)[0]).convert_alpha())
    hero, *others = [pygame.Rect(place, (32, 32)) for place in [(0, 0), *near_places(n)]]
    return lambda: [mask.overlap(mask, (other.x - hero.x, other.y - hero.y)) for other in others]


def sounds(n, folder):
    pygame.mixer.init()
    sound = pygame.mixer.Sound(SOUND)

    def work():
        for _ in range(n):
            sound.play().stop()

    return work


def load_sheet(n, folder):
    path = write_sheet(folder, n)

    def work():
        image = pygame.image.load(path).convert_alpha()
        return [image.subsurface(x, y, 32, 32) for y in range(0, image.height, 32) for x in range(0, image.width, 32)]

    return work


def load_packed_sheet(n, folder):
    path = write_packed_sheet(folder, n)

    def work():
        image = pygame.image.load(path.with_suffix(".png")).convert_alpha()
        return [image.subsurface(area) for area in packed_areas(path)]

    return work


def load_map(n, folder):
    import pytmx

    path = write_map(folder, round(n**0.5)).replace(".json", ".tmx")
    return lambda: pytmx.load_pygame(path)


def load_image(n, folder):
    path = write_sheet(folder, n)
    return lambda: pygame.image.load(path).convert_alpha()
