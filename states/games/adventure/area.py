"""The state in which the game is played. It shows one map, and a door replaces it with a new `Area`."""

from collections.abc import Generator
from typing import Any

from engine import Canvas, Dialogue, GameObject, Particles, Script, State

from ... import theme
from ..shell import FADE, SOUNDS, PauseMenu
from . import style
from .actor import Actor
from .bag import Bag
from .endings import Defeat, Ending
from .enemies import Boss, Goblin
from .hero import Hero
from .hud import Hud
from .people import PRICE, Villager
from .progress import FULL_HEALTH, Progress
from .things import BellHouse, Chest, Coin, Crystal, Door, Gate, Lamp, Torch

SPAWN = [Door, Villager, BellHouse, Lamp, Torch, Crystal, Chest, Gate, Goblin, Boss]


class Area(State):
    actions = style.ACTIONS

    def __init__(self, progress: Progress, texts: style.Texts) -> None:
        self.progress, self.texts = progress, texts

    def enter(self) -> None:
        world, name = self.world, self.progress.map
        world.y_sort = True
        self.level = world.load_map(style.FILES / f"{name}.tmj", solid=["solids", "standing"], spawn=SPAWN)
        self.outdoors = self.level.properties["outdoors"]
        self.hero = world.spawn(Hero(), *self.level.point(self.progress.entrance))
        self.camera.follow(self.hero, smoothing=0.1, bounds=self.level.bounds)
        world.on_overlap("hero", "door", enter=lambda hero, door: self.play_scene(self.go_through(door)))
        world.on_overlap("hero", "coin", enter=self.collect)

        colors = [theme.PAPER, theme.GOLD, theme.CORAL + "00"]
        self.sparks = Particles(self.assets.blank(2, 2, "white"), lifetime=(0.2, 0.5), speed=(20, 90), colors=colors)
        self.hud = Hud(self)
        self.audio.music(SOUNDS / f"{name}.ogg", fade=0.6)
        self.game.title = f"{self.texts['title']}: {self.texts[name]}"

    def update(self, dt: float) -> None:
        self.sparks.update(dt)
        if not self.hero.in_control:
            return
        if self.input.pressed("menu"):
            self.game.push_state(PauseMenu(style.LOOK, style.rebind(self.texts), self.texts))
        elif self.input.pressed("bag"):
            self.game.push_state(Bag(self.progress, self.texts))
        elif self.input.pressed("confirm") and (thing := self.hero.nearest_usable()):
            self.play_scene(thing.use())

    def resume(self, result: object) -> None:
        if self.progress.health == 0:
            self.progress.health = FULL_HEALTH
        if result == "try again":
            self.game.change_state(Area(self.progress, self.texts), transition=FADE)
        elif result == "quit":
            self.progress.save(self)
            self.game.pop_state(transition=FADE)

    def fingerprint(self) -> object:
        return vars(self.progress)

    def draw(self, canvas: Canvas) -> None:
        with canvas.through(self.camera):
            with canvas.lights("#d8c4e4" if self.outdoors else "#58547c"):
                self.world.draw(canvas)
            thing: Actor
            for thing in self.world.group("glowing"):
                thing.glow(canvas)
            canvas.batch(self.sparks)
        self.hud.draw(canvas)

    # What can happen.

    def collect(self, hero: Hero, coin: Coin) -> None:
        self.progress.add("coin")
        coin.sound("spark")
        coin.destroy()

    def go_through(self, door: Door) -> Script:
        if not self.progress.count("sword"):
            yield from self.say("no sword")
            self.hero.facing = "down"
            self.hero.poses.play("walk_down")
            yield self.tween(self.hero, 0.3, y=door.box.bottom + 10)
            return
        self.progress.map, self.progress.entrance = door.map, door.entrance
        door.sound("door")
        self.game.change_state(Area(self.progress, self.texts), transition=FADE)

    def lose(self) -> None:
        self.game.push_state(Defeat(self.texts))

    def win(self) -> None:
        self.game.change_state(Ending(self.texts), transition=FADE)

    # The parts of which scenes are made.

    def play_scene(self, scene: Script) -> None:
        """Run a script while the hero stands still, and then save the game."""

        def play() -> Script:
            self.hero.in_control = False
            self.hero.poses.play(f"idle_{self.hero.facing}")
            yield from scene
            self.hero.in_control = True
            self.progress.save(self)

        if self.hero.in_control:
            self.script(play())

    def say(self, key: str, speaker: str = "", *choices: str) -> Generator[Any, None, str | None]:
        portraits = self.assets.sheet(style.FILES / "portraits.json")
        values = {"price": PRICE, "coin": style.icon(self, "coin"), "rice_cake": style.icon(self, "rice_cake")}
        return Dialogue(
            self.texts[key].splitlines(),
            name=self.texts[speaker] if speaker else "",
            portrait=portraits[speaker] if speaker in portraits.names else None,
            choices=choices,
            markup=values | {action: self.input.label(action) for action in style.ACTIONS},
            sound=SOUNDS / "talk.wav" if speaker else None,
            theme=style.BOX_LOOK,
        ).show(self)

    def ask(self, key: str, speaker: str, yes: str, no: str) -> Generator[Any, None, bool]:
        answer = yield from self.say(key, speaker, self.texts[yes], self.texts[no])
        return answer == self.texts[yes]

    def give(self, item: str) -> Script:
        """The hero holds the item up, and puts it into the bag."""
        self.progress.add(item)
        self.hero.flip_x, self.hero.facing = False, "down"
        self.hero.poses.play("cheer")
        self.hero.sound("chest")
        held = self.world.spawn(GameObject(), -2, -30, parent=self.hero)
        held.sprite = style.icon(self, item)
        yield from self.say(f"got {item}")
        held.destroy()
        self.hero.poses.play("idle_down")
