"""The subtract and screen modes, for a renderer that refuses custom blend modes, as the software renderer does.

In both modes the order of the quads does not matter. So SDL gathers a whole run of quads on a scratch target, in a
mode that it has, and numpy applies the result to the real target once.
"""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from engine.core.arrays import Array, Pixels
from engine.core.geometry import Rect
from engine.graphics.render.portable.patch import Scratch, draw_patch
from engine.graphics.render.portable.submitter import Submitter
from engine.graphics.render.portable.vertex_builder import Mesh
from engine.graphics.render.quads import shared
from engine.sdl.renderer import ADD, MULTIPLY, OVERWRITE, SCREEN, SUBTRACT, Renderer


class ImitatedBlends:
    def __init__(self, renderer: Renderer, submitter: Submitter) -> None:
        self._renderer = renderer
        self._submitter = submitter
        self._gathered = Scratch(renderer, target=True, opaque=True)
        self._result = Scratch(renderer)

    def submit(self, mesh: Mesh, size: tuple[int, int], clip: Rect | None) -> None:
        """Draw a mesh that may have any blend modes. `clip` is the one that the renderer has now."""
        blend = np.broadcast_to(mesh.blend, len(mesh.corners))
        imitated = np.where((blend == SUBTRACT) | (blend == SCREEN), blend, 0)
        for start, end in pairwise([0, *(np.diff(imitated).nonzero()[0] + 1).tolist(), len(blend)]):
            run = mesh.rows(np.arange(start, end))
            if imitated[start]:
                self._imitate(run, imitated.item(start), size, clip)
            else:
                self._submitter.submit(run, size)

    def drop_textures(self) -> None:
        self._gathered.drop()
        self._result.drop()

    def _imitate(self, run: Mesh, blend: int, target_size: tuple[int, int], clip: Rect | None) -> None:
        renderer, limits = self._renderer, [int(side) for side in clip or (0, 0, *target_size)]
        points = run.corners.view(np.float32).reshape(-1, 2)
        left, top = np.maximum(np.floor(points.min(axis=0)), limits[:2]).tolist()
        right, bottom = np.minimum(np.ceil(points.max(axis=0)), np.add(limits[:2], limits[2:])).tolist()
        if left >= right or top >= bottom:
            return
        corner, size = (int(left), int(top)), (int(right - left), int(bottom - top))
        if renderer.software:
            # SDL cuts fractions off toward zero, so the nudge of a turned quad must keep pointing away from zero.
            fractions, whole = np.modf(points)
            points[:] = whole - corner + np.copysign(fractions, whole - corner)
        else:
            points -= corner
        run.may_be_huge = True  # It is measured against the smaller target now.

        target = renderer.target
        renderer.set_target(self._gathered.at_least(*size))
        try:
            gathered = self._light_taken(run, size) if blend == SUBTRACT else self._darkness_left(run, size)
        finally:
            renderer.set_target(target)
            renderer.set_clip(limits if clip else None)  # A change of target ends the clip.
        pixels = renderer.read_pixels(size, corner)
        if blend == SUBTRACT:
            gathered[..., 3] = 0
            pixels -= np.minimum(pixels, gathered)
        else:
            gathered[..., 3] = 255
            pixels = ~((~pixels * gathered.astype(np.uint16) + 127) // 255).astype(np.uint8)
        draw_patch(renderer, self._result, pixels, corner, OVERWRITE)

    def _light_taken(self, run: Mesh, size: tuple[int, int]) -> Pixels:
        """The sum of src x alpha over the quads."""
        return self._gather(replace(run, blend=ADD), 0xFF000000, size)

    def _darkness_left(self, run: Mesh, size: tuple[int, int]) -> Pixels:
        """The product of 1 - src x alpha over the quads.

        Multiplying by the negative of a picture gives this factor, but only with a grey tint. So each channel
        that is tinted differently takes a pass of its own.
        """
        tints: Array = np.full(len(run.corners), run.color, np.uint32).view(np.uint8).reshape(-1, 4)

        def tinted_like(channel: int) -> Pixels:
            grey = shared(tints[:, channel] * np.uint32(0x01010101))
            return self._gather(replace(run, color=grey, blend=MULTIPLY), 0xFFFFFFFF, size)

        result = tinted_like(0)
        for channel in (1, 2):
            if (tints[:, channel] != tints[:, 0]).any():
                result[..., channel] = tinted_like(channel)[..., channel]
        return result

    def _gather(self, run: Mesh, background: int, size: tuple[int, int]) -> Pixels:
        self._renderer.fill(0, 0, *size, background)
        self._submitter.submit(replace(run, corners=run.corners.copy()), size)  # The submitter may crop the corners.
        return self._renderer.read_pixels(size)
