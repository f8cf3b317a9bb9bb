"""The shapes of `shapes.py`, on a pygame-ce Surface."""

import pygame


def rectangles(screen, rows, *unused):
    for x, y, size, color in rows:
        screen.fill(color, (x, y, size, size))


def circles(screen, rows, *unused):
    for x, y, size, color in rows:
        pygame.draw.circle(screen, color, (x, y), size // 2)


def lines(screen, rows, *unused):
    for x, y, size, color in rows:
        pygame.draw.line(screen, color, (x, y), (x + 30, y + size))


def polygons(screen, rows, *unused):
    for x, y, size, color in rows:
        pygame.draw.polygon(screen, color, [(x, y), (x + size, y + 4), (x + 8, y + 8), (x + 4, y + size)])
