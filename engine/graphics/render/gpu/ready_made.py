"""The ready-made effects on the GPU. Each is a few passes of the shaders in `shaders/effect_*.glsl`.

A wide blur runs on a picture that has been halved a few times, so its cost hardly grows with its radius.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np

from engine.core.color import Color
from engine.core.errors import EngineError, warn
from engine.formats.shader_file import read_shader
from engine.graphics.render.effects import CORE_SHARE, SIGMA_PER_RADIUS, color_shares, grading_matrix, outline_steps
from engine.graphics.render.gpu.device import REPLACE, Device, GpuTarget
from engine.graphics.render.gpu.effect_program import EffectProgram
from engine.graphics.render.gpu.shader_files import EFFECT_PASSES, effect_file

Draw = Callable[[], None]
_WIDEST_SIGMA = 2.5  # In texels. A blur that is wider than this halves the picture first.


class ReadyMade:
    def __init__(self, device: Device) -> None:
        self._device = device
        self._programs: dict[str, EffectProgram] = {}
        self._can_run: dict[str, bool] = {}
        self._borrowed: list[GpuTarget] = []

    def can_run(self, name: str) -> bool:
        """An effect is compiled when it is first used, so a game with no effects starts no slower."""
        if name not in self._can_run:
            self._can_run[name] = False
            try:
                for needed in {"crop", *EFFECT_PASSES[name]} - self._programs.keys():
                    self._programs[needed] = EffectProgram(self._device, read_shader(effect_file(needed)))
                self._can_run[name] = True
            except EngineError as error:
                warn(f"This graphics driver cannot run the {name} effect, so its blocks are drawn plain. {error}")
        return self._can_run[name]

    @contextmanager
    def last_pass(
        self, layer: GpuTarget, area: tuple[int, int, int, int], name: str, settings: dict[str, Any]
    ) -> Iterator[Draw]:
        """Run all passes but the last on an area of the layer. Gives a function that draws the last pass."""
        effects: dict[str, Callable[..., Draw]] = {
            "blur": self._blur,
            "bloom": self._bloom,
            "outline": self._outline,
            "grade": self._grade,
            "crt": self._crt,
        }
        try:
            picture = layer
            if area[2:] != layer.pixel_size:
                shares = np.divide(area, layer.pixel_size * 2)
                picture = self._rendered(self._pass("crop", layer, area=shares), area[2:])
            yield effects[name](picture, layer.pixel_scale, **settings)
        finally:
            while self._borrowed:
                self._device.give_back(self._borrowed.pop())

    def _blur(self, picture: GpuTarget, scale: float, radius: float) -> Draw:
        return self._pass("crop", self._blurred(picture, radius * SIGMA_PER_RADIUS * scale))

    def _bloom(self, picture: GpuTarget, scale: float, radius: float, strength: float, threshold: float) -> Draw:
        width, sigma = picture.pixel_size[0], radius * SIGMA_PER_RADIUS * scale
        bright = self._rendered(self._pass("bright", picture, threshold=threshold), _halved(picture))
        core = self._blurred(bright, sigma * CORE_SHARE * bright.pixel_size[0] / width)
        glow = self._blurred(core, sigma * core.pixel_size[0] / width)
        return self._pass("bloom", picture, {"core": core.texture, "glow": glow.texture}, strength=strength)

    def _outline(self, picture: GpuTarget, scale: float, width: float, color: Color) -> Draw:
        square, diamond = outline_steps(width * scale)
        grown = picture
        for direction in ((1, 0), (0, 1)) if square else ():
            grown = self._rendered(self._pass("grow", grown, direction=direction, reach=square), picture.pixel_size)
        return self._pass("outline", picture, {"grown": grown.texture}, reach=diamond, color=color_shares(color))

    def _grade(self, picture: GpuTarget, scale: float, **settings: Any) -> Draw:
        return self._pass("grade", picture, grading=grading_matrix(**settings))

    def _crt(self, picture: GpuTarget, scale: float, **settings: Any) -> Draw:
        return self._pass("crt", picture, size=np.divide(picture.pixel_size, scale), **settings)

    def _blurred(self, picture: GpuTarget, sigma: float) -> GpuTarget:
        """The result may be smaller than the picture. `sigma` is in the picture's texels."""
        sigmas, original = np.full(2, sigma), picture
        while sigmas.max() > _WIDEST_SIGMA and picture.pixel_size != (1, 1):
            picture = self._rendered(self._pass("crop", picture), _halved(picture))
            sigmas = sigma * np.divide(picture.pixel_size, original.pixel_size)
            sigmas[np.equal(picture.pixel_size, 1)] = 0
        if picture is not original:
            sigmas = np.sqrt(np.maximum(sigmas**2 - 0.25, 0))  # Halving and enlarging again also blur a little.
        for direction, along in zip(((1, 0), (0, 1)), sigmas.tolist(), strict=True):
            if along > 0.2:
                draw = self._pass("blur", picture, direction=direction, sigma=along)
                picture = self._rendered(draw, picture.pixel_size)
        return picture

    def _pass(self, name: str, picture: GpuTarget, textures: dict[str, Any] | None = None, **numbers: Any) -> Draw:
        packed = {key: np.asarray(value, np.float32).tobytes() for key, value in numbers.items()}
        return partial(self._programs[name].draw, picture, packed, textures or {})

    def _rendered(self, draw: Draw, pixel_size: tuple[int, int]) -> GpuTarget:
        self._borrowed.append(target := self._device.take_target(pixel_size))
        self._device.aim(target)
        self._device.set_blend(REPLACE)
        draw()
        return target


def _halved(picture: GpuTarget) -> tuple[int, int]:
    width, height = picture.pixel_size
    return (width + 1) // 2, (height + 1) // 2
