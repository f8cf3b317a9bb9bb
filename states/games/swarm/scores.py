"""The high-score table. If a score is high enough for the table, the player enters a name, in any language."""

from engine import Button, Canvas, Menu, State, TextField

from ... import theme
from ..shell import FADE, open_menu, save, saved
from . import style

SLOT, PLACES = "swarm-scores", 7


class Scores(State):
    pause_on_focus_loss = False

    def __init__(self, score: int = 0) -> None:
        self.score = score

    def enter(self) -> None:
        self.world.spawn(style.Night())
        self.table = saved(self, SLOT, [])
        self.place = sum(entry["score"] >= self.score for entry in self.table) if self.score else PLACES
        if self.place >= PLACES:
            self.offer_exit()
            return
        self.table = [*self.table[: self.place], {"name": "", "score": self.score}, *self.table[self.place :]][:PLACES]
        self.set_name("")
        field = TextField("Your name", on_change=self.set_name, max_length=8, on_submit=self.submit)
        self.menu = self.world.spawn(Menu([field], 440, on_cancel=self.leave), 100, 410)
        field.activate(self.menu)

    def set_name(self, name: str) -> None:
        self.table[self.place]["name"] = name.strip() or "???"

    def submit(self, name: str) -> None:
        self.menu.destroy()
        self.offer_exit()

    def offer_exit(self) -> None:
        self.menu = open_menu(self, [Button("Back", self.leave)], 410, style.LOOK, self.leave)

    def leave(self) -> None:
        self.game.pop_state(transition=FADE)

    def exit(self) -> None:
        # This is done here, so the score is kept even if the window is closed while the player types.
        if self.place < PLACES:
            save(self, SLOT, self.table)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        canvas.text("High scores", 320, 24, 48, theme.GOLD, "top")
        for place in range(PLACES):
            entry = self.table[place] if place < len(self.table) else None
            y, color = 112 + 40 * place, theme.TEAL if place == self.place else theme.PAPER if entry else theme.LINE
            canvas.text(place + 1, 124, y, 24, color, "topright")
            canvas.text(entry["name"] if entry else "-", 150, y, 24, color)
            canvas.text(f"{entry['score']:,}" if entry else "-", 530, y, 24, color, "topright")
