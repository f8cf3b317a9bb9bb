"""What a `canvas.lights` block hands to a backend. All places and lengths are in the target's units.

A backend fills a light map with the ambient colour, adds each light to it, and multiplies the target by the map.
`portable/lighting.py` and `gpu/shaders/lights.frag` hold the same formulas for how much of a light reaches a pixel.
"""

from struct import Struct
from typing import NamedTuple

LIGHT = Struct("3f4s4f4f3f")
"""The record of one light. Its fields are those of `Light`, in order."""
pack_plain_light = Struct("3f4s44x").pack
"""Takes x, y, the radius and the colour of a light that has no cone, no clip and no shadows."""
WIDE_RADIUS = 128
"""From this radius on, in real pixels, a plain light changes so slowly that a small light map is enough for it."""


class Light(NamedTuple):
    x: float
    y: float
    radius: float
    color: bytes
    """The four RGBA bytes. Alpha is the light's strength."""
    cone_x: float = 0
    """With `cone_y`, the unit vector along the middle of the cone."""
    cone_y: float = 0
    cone_cosine: float = 0
    """The cosine of the angle between the cone's middle and its edge."""
    cone_sharpness: float = 0
    """How fast the light grows as the cosine rises above `cone_cosine`. With 0, there is no cone."""
    left: float = 0
    """The four edges of the light's own clip. If `right` is 0, it has none."""
    top: float = 0
    right: float = 0
    bottom: float = 0
    shadow_x: float = 0
    """With `shadow_y`, the point at which the rays of the shadow map start."""
    shadow_y: float = 0
    shadow_map: float = 0
    """Which of the shadow maps is this light's, counted from 1. With 0, it casts no shadows."""


class Lights(NamedTuple):
    ambient: tuple[float, float, float]
    """Red, green and blue, from 0 to 1."""
    wide: bytes
    """The records of the plain lights that reach `WIDE_RADIUS`."""
    detailed: bytes
    """The records of all other lights."""
    shadow_maps: bytes
    """What `shadow_maps.cast_rays` gave for each light with shadows, one after the other."""
