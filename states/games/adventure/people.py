"""The villagers. Each conversation is a script, so it reads from top to bottom."""

from engine import Script

from .actor import Actor

PRICE = 3


class Villager(Actor):
    size, groups, solid = (12, 10), ("usable",), True

    def awake(self) -> None:
        self.wear("villagers", self.name)

    def use(self) -> Script:
        return {"elder": self.elder, "smith": self.smith, "child": self.child}[self.name]()

    def elder(self) -> Script:
        area = self.area
        if area.progress.count("bell"):
            yield from area.say("elder cheers", "elder")
        elif self.is_done:
            yield from area.say("elder reminds" if area.progress.count("sword") else "elder thanks", "elder")
        elif (yield from area.ask("elder asks", "elder", "accept", "refuse")):
            self.mark_done()
            yield from area.say("elder thanks", "elder")
        else:
            yield from area.say("elder waits", "elder")

    def smith(self) -> Script:
        area = self.area
        if "elder" not in area.progress.done:
            yield from area.say("smith is busy", "smith")
        elif not self.is_done:
            yield from area.say("smith gives", "smith")
            self.mark_done()
            yield from area.give("sword")
        elif (yield from area.ask("smith sells", "smith", "buy", "pass")):
            if area.progress.count("coin") < PRICE:
                yield from area.say("too poor", "smith")
            else:
                area.progress.remove("coin", PRICE)
                yield from area.give("rice_cake")

    def child(self) -> Script:
        if not self.is_done:
            yield from self.area.say("child gives", "child")
            self.mark_done()
            yield from self.area.give("rice_cake")
        yield from self.area.say("child hints", "child")
