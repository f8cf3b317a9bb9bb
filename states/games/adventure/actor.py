"""What the adventure's objects have in common."""

from typing import TYPE_CHECKING, cast

from engine import Canvas, GameObject, Script, Sprite, Vec2

from ..shell import SOUNDS
from .style import FILES

if TYPE_CHECKING:
    from .area import Area


class Actor(GameObject):
    @property
    def area(self) -> "Area":
        return cast("Area", self.state)

    @property
    def name(self) -> str:
        """The object's name in Tiled."""
        return self.placed.name if self.placed else ""

    @property
    def is_done(self) -> bool:
        return self.name in self.area.progress.done

    def mark_done(self) -> None:
        self.area.progress.done.append(self.name)

    def wear(self, sheet: str, clip: str, loop: bool = True) -> None:
        self.sprite = self.poses = Sprite(self.assets.sheet(FILES / f"{sheet}.json"))
        self.poses.play(clip, loop=loop)

    def sound(self, name: str) -> None:
        self.audio.play(SOUNDS / f"{name}.wav", at=self)

    def way_to(self, other: GameObject) -> Vec2:
        return other.box.center - self.box.center

    def use(self) -> Script:
        """Runs when the hero confirms next to an object of the group "usable"."""
        yield from ()

    def glow(self, canvas: Canvas) -> None:
        """Draws what the darkness must not cover. It is called for the objects of the group "glowing"."""
