"""Everything that lasts from one map to the next. A save holds exactly this."""

from dataclasses import asdict, dataclass, field

from engine import State

from ..shell import save, saved

SLOT = "stolen-bell"
FULL_HEALTH = 10  # Health counts in half hearts.
POCKETS = 8
# Each step of the story is the name of an object in a map. The player is led to the first one that is not done.
STORY = ("elder", "smith", "key_chest", "gate", "boss", "bell_house")


@dataclass
class Progress:
    map: str = "village"
    entrance: str = "start"
    health: int = FULL_HEALTH
    done: list[str] = field(default_factory=list)
    """The names of the people who have helped, the chests that are open, and so on."""
    pockets: list[str | None] = field(default_factory=lambda: [None] * POCKETS)
    """The item in each slot of the bag."""
    counts: dict[str, int] = field(default_factory=dict)

    @staticmethod
    def load(state: State) -> "Progress | None":
        data = saved(state, SLOT, {})
        return Progress(**data) if data else None

    @staticmethod
    def erase(state: State) -> None:
        save(state, SLOT, {})

    def save(self, state: State) -> None:
        save(state, SLOT, asdict(self))

    @property
    def goal(self) -> str:
        return next(step for step in STORY if step not in self.done)

    def count(self, item: str) -> int:
        return self.counts.get(item, 0)

    def add(self, item: str) -> None:
        if item not in self.pockets:
            self.pockets[self.pockets.index(None)] = item
        self.counts[item] = self.count(item) + 1

    def remove(self, item: str, count: int = 1) -> None:
        self.counts[item] -= count
        if not self.counts[item]:
            self.pockets[self.pockets.index(item)] = None
