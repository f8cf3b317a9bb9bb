"""Lights with shadows, a shader of ten lines, and the ready-made effects."""

import math
from contextlib import ExitStack
from random import Random
from typing import Any

from engine import BUNDLED_ASSETS, Canvas, GameObject, Image, Rect, Sprite, Vec2

from .. import theme
from ..screen import Screen

SCENE = Rect(16, 84, 608, 212)
QUAY_Y, WATER_Y = 232, 244
SPEED = 150  # pixels per second
SHADER_FILE = BUNDLED_ASSETS / "shaders" / "water.glsl"
LANTERNS = ((76, theme.GOLD), (564, theme.CORAL))
STONES = ((150, 200), (230, 124), (310, 180), (390, 116), (466, 200))
EFFECTS: list[tuple[str, dict[str, Any]]] = [
    ("bloom", {}),
    ("crt", {}),
    ("grade", {"saturation": 0, "tint": "#ffe0b0", "brightness": 1.5}),
    ("blur", {"radius": 6}),
    ("", {}),
]


class Stone(GameObject):
    """It casts a shadow because it is solid."""

    size, solid = (32, 32), True

    def draw(self, canvas: Canvas) -> None:
        canvas.rect(*self.box, theme.INK)
        canvas.rect(self.x, self.y, 30, 30, theme.DIM)
        canvas.rect(self.x + 2, self.y + 2, 28, 28, "#544b8a")
        canvas.rect(self.x + 10, self.y + 10, 12, 12, theme.LINE, outline=2)


class Firefly(GameObject):
    size = (8, 8)

    def update(self, dt: float) -> None:
        self.velocity = self.input.vector("left", "right", "up", "down") * SPEED
        self.move_and_slide(dt, top_down=True)
        self.x = min(max(self.x, SCENE.x), SCENE.right - self.size[0])
        self.y = min(max(self.y, SCENE.y), QUAY_Y - self.size[1])


class LightsLesson(Screen):
    def enter(self) -> None:
        super().enter()
        self.time, self.effect = 0.0, 0
        self.water = self.assets.shader(SHADER_FILE)
        self.code = SHADER_FILE.read_text("utf-8").splitlines()
        self.wall = self.paint_wall()
        lanterns = self.assets.sheet(BUNDLED_ASSETS / "platformer" / "lantern.png", cell=(16, 32))
        self.lantern = Sprite([lanterns[1], lanterns[2]], every=12)
        for place in STONES:
            self.world.spawn(Stone(), *place)
        self.firefly = self.world.spawn(Firefly(), 318, 140)

    def paint_wall(self) -> Image:
        wall, canvas, shades = self.assets.blank(608, 160, "#6a6490"), self.game.canvas, Random(6)
        with canvas.into(wall):
            for row in range(13):
                for left in range(-16 * (row % 2), wall.width, 32):
                    shade = shades.randint(175, 220)
                    canvas.rect(left, 12 * row, 30, 10, (shade, shade - 6, shade + 16))
            canvas.rect(0, QUAY_Y - SCENE.y, wall.width, 12, theme.LINE)
            canvas.rect(0, QUAY_Y - SCENE.y, wall.width, 3, theme.PAPER)
        return wall

    def update(self, dt: float) -> None:
        super().update(dt)
        self.time += dt
        if self.input.pressed("confirm"):
            self.effect = (self.effect + 1) % len(EFFECTS)

    def draw(self, canvas: Canvas) -> None:
        theme.draw_heading(
            canvas,
            "Lights and a shader",
            "canvas.lights darkens the wall, except where a light falls, and solid objects cast shadows. "
            "The water is the shader below, which mirrors whatever its canvas.effect block draws.",
        )
        name, settings = EFFECTS[self.effect]
        canvas.rect(*SCENE, "black")
        with canvas.clip(*SCENE), ExitStack() as effects:
            if name:
                effects.enter_context(canvas.effect(name, **settings))
            if self.water.can_run:  # Without a GPU, the water is plain blue.
                effects.enter_context(canvas.effect(self.water, time=self.time, water_y=WATER_Y))
            self.draw_night(canvas)
        canvas.rect(*SCENE, theme.LINE, outline=1)
        self.draw_code(canvas)
        keys = [("← ↑ ↓ →", "fly"), ("Space", f"effect: {name or 'none'}"), ("P", "pause"), ("Esc", "back")]
        theme.draw_keys(canvas, keys)

    def draw_night(self, canvas: Canvas) -> None:
        canvas.clear("#3058a0")
        canvas.image(self.wall, SCENE.x, SCENE.y)
        firefly = self.firefly.box.center + Vec2(0, 3).rotated(self.time * 200)
        with canvas.lights("#26244a"):
            canvas.light(*firefly, 230, theme.TEAL, shadows=self.world)
            for x, color in LANTERNS:
                canvas.light(x, QUAY_Y - 48, 190 + 5 * math.sin(self.time * 7 + x), color, shadows=self.world)
        # What is drawn after the block keeps its full brightness.
        self.world.draw(canvas)
        for x, _ in LANTERNS:
            canvas.image(self.lantern, x, QUAY_Y, scale=2, anchor="bottom")
        canvas.circle(*firefly, 7, theme.TEAL, blend="add", alpha=0.5)
        canvas.circle(*firefly, 4, "white")

    def draw_code(self, canvas: Canvas) -> None:
        theme.draw_panel(canvas, 16, 302, 608, 146)
        note = "" if self.water.can_run else "\nIt needs a GPU,\nso it is not running."
        canvas.text(self.water.name + note, 614, 305, 12, theme.GOLD, "topright", align="right")
        for row, line in enumerate(self.code):
            canvas.text(row + 1, 40, 303 + 14 * row, 12, theme.DIM, "topright")
            canvas.text(line, 52, 303 + 14 * row, 12, theme.TEAL if line.startswith("uniform") else theme.PAPER)
