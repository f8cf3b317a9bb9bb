"""Spawns menus, and works them as a player does."""

from engine import Menu, Slot, Theme

CELLS = Theme(size=12, row_height=20, padding=2)


class Player:
    """Works the menus of a 320 x 180 game."""

    def __init__(self, harness):
        self.harness, self.world = harness, harness.state.world

    def menu(self, widgets, x=0, y=0, **options):
        """In a string of widgets, each letter is an item and each dot is an empty slot."""
        if isinstance(widgets, str):
            widgets = [Slot(value=None if letter == "." else letter) for letter in widgets]
            options.setdefault("columns", len(widgets))
        return self.world.spawn(Menu(widgets, **{"theme": CELLS} | options), x, y)

    def taps(self, keys):
        for key in keys.split():
            self.harness.tap(key)

    def point(self, place):
        self.harness.move_mouse(*place)
        self.harness.run(ticks=1)

    def lift(self, start, end):
        self.harness.move_mouse(*start)
        self.harness.press("mouse:left")
        self.harness.run(ticks=1)
        self.point(end)

    def let_go(self):
        self.harness.release("mouse:left")
        self.harness.run(ticks=1)

    def drag(self, start, end):
        self.lift(start, end)
        self.let_go()


def middle(menu, index):
    return menu.value_area(menu.widgets[index]).center


def items(menu):
    return "".join(slot.value or "." for slot in menu.widgets)
