"""The part of the canvas that sends a block's drawing through a shader or a ready-made effect."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from reprlib import repr as brief
from typing import Any

from engine.core import checks
from engine.core.color import Color
from engine.core.errors import EngineError, suggestion
from engine.graphics.draw_context import DrawContext
from engine.graphics.image import ImageRegistry, registry_of
from engine.graphics.render.backend import Destination, Target
from engine.graphics.render.effects import READY_MADE, Range, SampledImage
from engine.graphics.shader import Shader
from engine.graphics.uniforms import require_known, split_uniforms
from engine.sdl.screen import MAX_CANVAS_SIDE


class EffectCanvas:
    __engine__: DrawContext

    @contextmanager
    def effect(self, shader: Shader | str, /, **uniforms: Any) -> Iterator[None]:
        """Use this in a `with` statement. What the block draws goes through a shader or a ready-made effect.

        The block draws on a clear picture, with the same camera and clip. The effect's result is then drawn over the
        canvas. Blocks can be nested. Without the GPU backend, a game's own shader leaves the block plain, and gives
        one warning. The ready-made effects run everywhere. Their settings and defaults are:

        - "blur": `radius=4`
        - "bloom": `radius=24`, `strength=1`, `threshold=0.7`
        - "outline": `width=1`, `color="white"`
        - "grade": `brightness=1`, `contrast=1`, `saturation=1`, `tint="white"`
        - "crt": `curvature=0.4`, `scanlines=0.4`, `line_height=3`, `vignette=0.4`

        Args:
            shader: A shader from `assets.shader`, or the name of a ready-made effect.
            **uniforms: Values for the shader's uniforms, or the effect's settings. Lengths are in the canvas's
                pixels. A uniform takes a number, a bool, a tuple, a colour, a list of those, or an image.
                One that you leave out has its default.

        Example:
            ```python
            with canvas.effect("bloom", radius=32):
                canvas.text("NEON", 320, 240, 72, "cyan", anchor="center")
            ```
        """
        if isinstance(shader, Shader):
            block = _shader_block(self.__engine__, shader, uniforms)
        else:
            block = _ready_made_block(self.__engine__, shader, uniforms)
        with block:
            yield


def _shader_block(context: DrawContext, shader: Shader, uniforms: dict[str, Any]) -> AbstractContextManager[None]:
    record, effects = shader.__engine__, context.backend.effects
    record.require_owner(effects)
    numbers, images = split_uniforms(record.source, uniforms)

    def sampled_images() -> dict[str, SampledImage]:
        return {name: _sampled(context.registry, shader, name, image) for name, image in images.items()}

    def finish(layer: Target, where: Destination) -> None:
        # The block may have released the shader or an image, so both are checked again.
        record.require_owner(effects)
        assert record.program
        record.program.apply(layer, where, numbers, sampled_images())

    sampled_images()
    if record.program:
        return _on_layer(context, finish)
    record.warn_once_that_it_cannot_run()
    return nullcontext()


def _ready_made_block(context: DrawContext, name: Any, given: dict[str, Any]) -> AbstractContextManager[None]:
    if not isinstance(name, str) or name not in READY_MADE:
        raise EngineError(
            f"canvas.effect takes a shader from assets.shader, or one of {', '.join(READY_MADE)}, "
            f"not {brief(name)}.{suggestion(name, READY_MADE)}"
        )
    require_known(f"The {name} effect", "setting", given, READY_MADE[name])
    settings: dict[str, Any] = {}
    for key, kind in READY_MADE[name].items():
        if isinstance(kind, Range):
            settings[key] = checks.number(f"The {name} effect's {key}", given.get(key, kind.default), *kind[1:])
        else:
            settings[key] = Color.of(given.get(key, kind))
    effects = context.backend.effects
    if not (context.can_draw() and effects.can_run(name)):
        return nullcontext()
    return _on_layer(context, lambda layer, where: effects.apply(layer, where, name, settings))


@contextmanager
def _on_layer(context: DrawContext, finish: Callable[[Target, Destination], None]) -> Iterator[None]:
    """The block draws on a clear layer. Unless the block raises, `finish` then draws that layer on the target."""
    context.flush()
    if not context.can_draw():
        yield
        return
    where, effects = context.where, context.backend.effects
    layer = effects.open_layer(where)
    try:
        with context.drawing_to(where._replace(target=layer), context.has_camera):
            yield
        if context.can_draw():  # This raises if the block has closed the engine.
            finish(layer, where)
    finally:
        effects.drop_layer(layer)


def _sampled(registry: ImageRegistry, shader: Shader, name: str, image: Any) -> SampledImage:
    try:
        if registry_of(image) is not registry:
            raise EngineError(f"{image!r} belongs to another engine. Load it through this engine's assets.")
        checks.pixel_size("the image", image.size, MAX_CANVAS_SIDE)
    except EngineError as error:
        raise EngineError(f"The uniform {name} of {shader.name} takes an image. {error}") from None
    return SampledImage(image.__engine__.entry, image.size, image.smooth)
