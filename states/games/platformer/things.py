"""The things in a level. Each class has the same name as the class of its objects in Tiled."""

from engine import GameObject, Script, Sprite

from .style import FILES


class Spark(GameObject):
    size, groups = (11, 11), ("spark",)

    def awake(self) -> None:
        self.sprite = Sprite(self.assets.sheet(FILES / "spark.png"), every=8)


class Spikes(GameObject):
    size, groups = (10, 5), ("hazard",)

    def awake(self) -> None:
        self.sprite = self.assets.image(FILES / "spikes.png")


class Slime(GameObject):
    size, groups = (12, 9), ("enemy",)
    reach = 24

    def awake(self) -> None:
        self.sprite = Sprite(self.assets.sheet(FILES / "slime.png", cell=(16, 12)), every=10)
        self.script(self.patrol(self.x))

    def patrol(self, home: float) -> Script:
        while True:
            self.flip_x = not self.flip_x
            yield self.tween(self, 2, x=home + (-self.reach if self.flip_x else self.reach))
            yield 0.4


class Bat(GameObject):
    size, groups = (12, 8), ("enemy",)
    dive = 28

    def awake(self) -> None:
        self.sprite = Sprite(self.assets.sheet(FILES / "bat.png", cell=(16, 12)), every=5)
        self.script(self.swoop(self.y))

    def swoop(self, roost: float) -> Script:
        while True:
            yield self.tween(self, 1.1, ease="in_out_sine", y=roost + self.dive)
            yield self.tween(self, 1.1, ease="in_out_sine", y=roost)


class Raft(GameObject):
    solid = one_way = True
    across = up = 0  # Each raft gets its own values from Tiled.

    def awake(self) -> None:
        self.sprite = self.assets.image(FILES / "raft.png")
        self.script(self.ferry())

    def ferry(self) -> Script:
        home, seconds = self.position, (self.across + self.up) / 50
        while True:
            for stop in (home - (-self.across, self.up), home):
                yield 0.7
                yield self.tween(self, seconds, ease="in_out_sine", position=stop)


class Flag(GameObject):
    size, groups = (16, 24), ("flag",)
    pictures, frame_size = "flag.png", (16, 24)

    def awake(self) -> None:
        self.sprite = self.poses = Sprite(self.assets.sheet(FILES / self.pictures, self.frame_size), every=12)
        self.poses.play([0])
        self.reached = False

    def reach(self) -> None:
        self.reached = True
        self.poses.play([1, 2])


class Lantern(Flag):
    size, groups = (16, 32), ("lantern",)
    pictures, frame_size = "lantern.png", (16, 32)


THINGS = [Spark, Spikes, Slime, Bat, Raft, Flag, Lantern]
