"""The inventory. The engine's `Menu` handles the mouse, the keyboard and the pad."""

from engine import Canvas, Menu, Slot, State, Theme

from ... import theme
from ..shell import SOUNDS
from . import style
from .progress import FULL_HEALTH, Progress

LOOK = Theme(size=12, row_height=38)
FOOD = {"rice_cake": 4, "persimmon": FULL_HEALTH}


class Bag(State):
    transparent = True

    def __init__(self, progress: Progress, texts: style.Texts) -> None:
        self.progress, self.texts = progress, texts

    def enter(self) -> None:
        self.note = self.texts["bag keys"].format(confirm=self.input.label("confirm"))
        self.slots = [Slot(on_use=self.eat) for _ in self.progress.pockets]
        self.fill_slots()
        self.menu = Menu(
            self.slots,
            columns=4,
            anchor="center",
            theme=LOOK,
            on_drop=self.move,
            on_cancel=self.game.pop_state,
            on_move=lambda: self.audio.play(SOUNDS / "move.wav"),
        )
        self.world.spawn(self.menu)

    def update(self, dt: float) -> None:
        if self.input.pressed("bag") and not self.input.pressed("cancel"):
            self.game.pop_state()

    def fill_slots(self) -> None:
        for slot, item in zip(self.slots, self.progress.pockets, strict=True):
            slot.clear()
            if item:
                slot.value, slot.count = item, self.progress.count(item)
                slot.image, slot.tooltip = style.icon(self, item), self.texts[item]

    def move(self, slot: Slot, target: Slot) -> None:
        slot.swap(target)
        self.progress.pockets = [each.value for each in self.slots]

    def eat(self, slot: Slot) -> None:
        if slot.value not in FOOD:
            return
        if self.progress.health == FULL_HEALTH:
            self.note = self.texts["not hungry"]
            return
        self.progress.health = min(self.progress.health + FOOD[slot.value], FULL_HEALTH)
        self.progress.remove(slot.value)
        self.audio.play(SOUNDS / "heal.wav")
        self.fill_slots()

    def draw(self, canvas: Canvas) -> None:
        x, y, width, height = self.menu.canvas_area
        frame = (x - 5, y - 22, width + 10, height + 27)
        canvas.rect(*frame, theme.PANEL, radius=4)
        canvas.rect(*frame, theme.DIM, outline=1, radius=4)
        canvas.text(self.texts["bag"], 160, y - 10, 12, theme.GOLD, "center")
        canvas.rect(0, 162, 320, 18, style.SHADE)
        canvas.text(self.note, 160, 171, 12, theme.PAPER, "center")
        super().draw(canvas)
