"""Gets the pictures of some quads onto atlas pages. After this step, drawing the quads only reads the atlas."""

import numpy as np

from engine.graphics.render import alpha
from engine.graphics.render.flags import BLENDS, blend_of
from engine.graphics.render.portable.atlas import PortableAtlas
from engine.graphics.render.quads import Quads, varies

_MULTIPLY = BLENDS.index("multiply")


def placed(quads: Quads, atlas: PortableAtlas) -> Quads:
    """The quad of a very large picture becomes one quad for each of its pieces."""
    while atlas.place(quads.entries_used):
        quads = quads.with_entry_column()
        source, pieces = atlas.in_pieces(quads.entry)
        quads = quads.rows(source)
        quads.entry = pieces
    return quads


def premultiplied(quads: Quads, atlas: PortableAtlas) -> Quads:
    """Give the quads that use the multiply mode the pictures and colours that SDL needs for it."""
    multiplied = blend_of(quads.flags) == _MULTIPLY
    if not (multiplied.any() if varies(multiplied) else multiplied):
        return quads
    multiplied = np.broadcast_to(multiplied, len(quads.position))
    quads = quads.with_entry_column()  # This is a copy, because the caller may draw its own quads again.
    entries, which = np.unique(quads.entry[multiplied], return_inverse=True)
    quads.entry[multiplied] = np.array([atlas.premultiplied(entry) for entry in entries.tolist()])[which]
    quads.color = np.full(len(multiplied), quads.color, np.uint32)
    colors = quads.color.view(np.uint8).reshape(-1, 4)
    colors[multiplied] = alpha.premultiplied(colors[multiplied])
    return quads
