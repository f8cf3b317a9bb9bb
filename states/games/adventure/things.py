"""The things in the maps. A class that is spawned from a map has the same name as its objects' class in Tiled."""

from engine import Canvas, Script

from ..shell import SOUNDS
from .actor import Actor
from .style import FILES, icon


class Door(Actor):
    groups = ("door",)
    map = entrance = ""  # Each door gets its own values from Tiled.


class Lamp(Actor):
    def draw(self, canvas: Canvas) -> None:
        canvas.light(self.x + 8, self.y + 2, 48 + canvas.rng.uniform(-1, 1), "#ffb060")


class Crystal(Actor):
    def draw(self, canvas: Canvas) -> None:
        canvas.light(*self.box.center, 48, "#48b8a0")


class Torch(Actor):
    groups = ("glowing",)

    def awake(self) -> None:
        self.wear("torch", "burn")

    def start(self) -> None:
        self.audio.play(SOUNDS / "crackle.ogg", volume=0.15, loop=True, priority=1, at=self)

    def draw(self, canvas: Canvas) -> None:
        flicker = (255, 235, 248, 225)[self.poses.frame]
        canvas.light(*self.box.center, 116, (255, 176, 96, flicker), shadows=self.world)

    def glow(self, canvas: Canvas) -> None:
        super().draw(canvas)


class Chest(Actor):
    size, solid = (16, 12), True
    item = ""

    def awake(self) -> None:
        self.wear("chest", "open" if self.is_done else "closed")
        self.groups = () if self.is_done else ("usable",)

    def use(self) -> Script:
        self.groups = ()
        self.poses.play("open")
        self.mark_done()
        yield from self.area.give(self.item)


class Gate(Actor):
    def awake(self) -> None:
        self.wear("gate", "closed")
        self.groups, self.solid = ("usable",), True
        if self.is_done:
            self.open()

    def use(self) -> Script:
        if not self.area.progress.count("key"):
            yield from self.area.say("locked")
            return
        self.area.progress.remove("key")
        self.mark_done()
        self.sound("door")
        self.open()
        yield 0.4

    def open(self) -> None:
        self.groups, self.solid = (), False
        self.poses.play("open", loop=False)


class BellHouse(Actor):
    groups = ("usable",)

    def use(self) -> Script:
        if self.area.progress.count("bell"):
            self.area.win()
        else:
            yield from self.area.say("no bell")


class Coin(Actor):
    size, groups = (12, 10), ("coin",)

    def awake(self) -> None:
        self.sprite, self.scale = icon(self, "coin"), 0
        self.tween(self, 0.4, ease="out_back", scale=1)


class Bell(Actor):
    """The boss leaves this behind. Only taking it ends his step of the story, so it cannot be lost."""

    size, groups = (12, 10), ("usable",)
    name = "boss"

    def awake(self) -> None:
        self.sprite = self.assets.image(FILES / "bell.png")

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        canvas.light(*self.box.center, 56, "#ffe080")

    def use(self) -> Script:
        self.mark_done()
        self.destroy()
        yield from self.area.give("bell")


class Puff(Actor):
    size, layer = (32, 32), 1

    def awake(self) -> None:
        self.wear("puff", "puff", loop=False)

    def update(self, dt: float) -> None:
        if self.poses.finished:
            self.destroy()
