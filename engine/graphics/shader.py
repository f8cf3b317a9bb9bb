"""A game's own fragment shader."""

from __future__ import annotations

from pathlib import Path

from engine.core.errors import EngineError, warn
from engine.formats.shader_file import read_shader
from engine.graphics.render.effects import Effects, Program


class ShaderRecord:
    """What the engine knows about a shader."""

    def __init__(self, effects: Effects, path: Path) -> None:
        self.effects: Effects | None = effects
        """It is None once the shader has been released."""
        self.source = read_shader(path)
        self.program: Program | None = effects.compile(self.source)
        """It is None if the backend runs no shaders."""
        self._has_warned = False

    def reload(self) -> None:
        """Read the file again. If it has an error, this raises and the shader stays as it was."""
        if self.effects:
            source = read_shader(self.source.path)
            old, self.program, self.source = self.program, self.effects.compile(source), source
            if old:
                old.free()

    def release(self) -> None:
        if self.program:
            self.program.free()
        self.effects = self.program = None

    def require_owner(self, effects: Effects) -> None:
        if self.effects is not effects:
            cause = "belongs to another engine" if self.effects else "was released, or its engine was closed"
            raise EngineError(f"The shader {self.source.path.name} {cause}. Load it again, with assets.shader.")

    def warn_once_that_it_cannot_run(self) -> None:
        if not self._has_warned:
            self._has_warned = True
            warn(
                f"The shader {self.source.path.name} needs the GPU backend, so its blocks are drawn plain. "
                "A game can look at shader.can_run first."
            )


class Shader:
    """A fragment shader for `canvas.effect`. Get one from `assets.shader`.

    The file is GLSL 3.30. It defines `vec4 effect(sampler2D picture, vec2 uv)`, which returns the colour of one
    pixel, with premultiplied alpha. `uv` is (0, 0) at the canvas's top left, and (1, 1) at its bottom right.
    If the file declares `uniform vec2 canvas_size;`, the engine sets that uniform to the canvas's size in pixels.

    Example:
        ```python
        class Lake(State):
            def enter(self):
                self.waves = self.assets.shader("waves.glsl")

            def draw(self, canvas):
                if self.waves.can_run:
                    with canvas.effect(self.waves, time=self.game.ticks / 60):
                        canvas.text("Under water", 320, 240, anchor="center")
        ```
    """

    __slots__ = ("__engine__",)

    def __init__(self, record: ShaderRecord) -> None:
        """The engine makes shaders. A game calls `assets.shader` instead."""
        if not isinstance(record, ShaderRecord):
            raise EngineError("Shaders are made by `assets.shader(path)`, not by `Shader(...)`.")
        self.__engine__ = record

    @property
    def name(self) -> str:
        """The name of the shader's file."""
        return self.__engine__.source.path.name

    @property
    def can_run(self) -> bool:
        """Whether this machine runs the shader. Only `draw` should depend on this, or replays will go wrong."""
        return self.__engine__.program is not None

    def __repr__(self) -> str:
        return f"<Shader {self.name}>"

    def __deepcopy__(self, memo: object) -> Shader:
        return self  # A program on the GPU cannot be copied.
