"""Gets the pictures of some quads onto atlas pages. After this, drawing them only reads the atlas."""

from dataclasses import replace

import numpy as np

from engine.core.arrays import counting, distinct
from engine.graphics.render.atlas import ANY_PAGE, IN_PIECES, UNPLACED, VARIANTS, Atlas, premultiply
from engine.graphics.render.quads import FLIPS, Quads, View, blend_of, differs, looked_up, varies
from engine.sdl.renderer import BLENDS

_MULTIPLY = BLENDS.index("multiply")
_FEWEST_TRIANGLES = 2000
_MOST_EXTRA_PIXELS = 4 * 1920 * 1080


def placed(quads: Quads, atlas: Atlas) -> Quads:
    """The quad of an oversized picture becomes a quad for each piece."""
    while True:
        entries = quads.entry if quads.among is None else quads.among
        pages = looked_up(atlas.page, entries * VARIANTS)
        worst = pages.min() if varies(pages) else pages
        if worst >= ANY_PAGE:
            return quads
        if worst == UNPLACED:
            atlas.place(distinct(np.extract(pages == UNPLACED, entries)))
        elif worst == IN_PIECES:
            quads = quads.spelled_out()
            wholes, which = np.unique(quads.entry, return_inverse=True)
            pieces = [(entry and atlas.entries[entry].pieces) or [entry] for entry in wholes.tolist()]
            lengths = np.array([len(some) for some in pieces])
            quads = quads.rows(np.repeat(np.arange(len(which)), lengths[which]))
            firsts = (np.cumsum(lengths) - lengths)[which]
            quads.entry = np.concatenate(pieces)[counting(lengths[which], firsts)]


def premultiplied(quads: Quads, atlas: Atlas) -> Quads:
    """With the pictures and colours that the multiply mode needs, where it is used."""
    multiplied = blend_of(quads.flags) == _MULTIPLY
    if not (multiplied.any() if varies(multiplied) else multiplied):
        return quads
    multiplied = np.broadcast_to(multiplied, len(quads.position))
    quads = quads.spelled_out()  # the caller may draw its own again
    entries, which = np.unique(quads.entry[multiplied], return_inverse=True)
    quads.entry[multiplied] = np.array([atlas.premultiplied(entry) for entry in entries.tolist()])[which]
    quads.color = np.full(len(multiplied), quads.color, np.uint32)
    colors = quads.color.view(np.uint8).reshape(-1, 4)
    colors[multiplied] = premultiply(colors[multiplied])
    return quads


def as_triangles(quads: Quads, atlas: Atlas, view: View) -> Quads | None:
    """The same quads with padded pictures, if a GPU had better draw each as one triangle.

    SDL copies every vertex, which is most of what a sprite costs the CPU, and a triangle has half as many.
    In return the GPU covers twice the pixels, the extra ones clear, so this is for crowds of small sprites.
    """
    count = len(quads.position)
    # A scaled quad is rounded to whole pixels at its own corners, which a triangle lacks.
    if count < _FEWEST_TRIANGLES or view.turn != 1 or differs(quads.scale, 1 + 1j) or differs(quads.flags & FLIPS, 0):
        return None
    twins = atlas.padded(quads.entry if quads.among is None else quads.among)
    if twins is None:
        return None
    sample = np.atleast_1d(twins)[:: np.size(twins) // 8 + 1].tolist()
    frames = [atlas.entries[twin].frame for twin in sample]
    if count * sum(frame.real * frame.imag for frame in frames) / len(frames) > _MOST_EXTRA_PIXELS:
        return None
    return replace(quads, entry=twins) if quads.among is None else replace(quads, among=twins)
