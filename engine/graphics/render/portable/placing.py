"""Gets the pictures of some quads onto atlas pages. After this step, drawing the quads only reads the atlas."""

import numpy as np

from engine.graphics.render import alpha
from engine.graphics.render.flags import blend_of
from engine.graphics.render.portable.atlas import PortableAtlas
from engine.graphics.render.quads import Quads, varies
from engine.sdl.renderer import ADD, MULTIPLY, SCREEN, SUBTRACT


def has_rare_blends(quads: Quads) -> bool:
    """A quick test. If it is False, every quad uses the normal or the add mode."""
    return bool(blend_of(int(np.bitwise_or.reduce(quads.flags)) if varies(quads.flags) else quads.flags) > ADD)


def premultiplied(quads: Quads, atlas: PortableAtlas, imitates_screen: bool) -> Quads:
    """Give the quads that use the multiply or the screen mode the pictures and colours that SDL needs for them."""
    blends = blend_of(quads.flags)
    for blend, negative in ((MULTIPLY, False), (SCREEN, imitates_screen)):
        chosen = blends == blend
        if not (chosen.any() if varies(chosen) else chosen):
            continue
        chosen = np.broadcast_to(chosen, len(quads.position))
        quads = quads.with_entry_column()  # This is a copy, because the caller may draw its own quads again.
        entries, which = np.unique(quads.entry[chosen], return_inverse=True)
        quads.entry[chosen] = np.array([atlas.premultiplied(entry, negative) for entry in entries.tolist()])[which]
        quads.color = np.full(len(chosen), quads.color, np.uint32)
        colors = quads.color.view(np.uint8).reshape(-1, 4)
        colors[chosen] = alpha.premultiplied(colors[chosen])
    return quads


def has_custom_blends(quads: Quads) -> bool:
    """Whether any quad uses the subtract or the screen mode."""
    blends = blend_of(quads.flags)
    found = (blends == SUBTRACT) | (blends == SCREEN)
    return bool(found.any() if varies(found) else found)
