import random

import numpy as np
import pytest

from engine import Button, Slot, State
from tests.engine.ui.menu_player import Player, items, middle
from tests.helpers import ink_box, solid


@pytest.fixture
def table(player):
    """A bag at the bottom left, and equipment to its right that refuses "b". The log gets everything else."""
    log = player.log = []
    player.gear = player.menu("..", 100, 150, on_drop=lambda slot, target: slot.value == "b" or slot.swap(target))
    player.bag = player.menu(
        "ab.",
        10,
        150,
        on_drop=Slot.swap,
        on_drop_outside=lambda slot, point: log.append((slot.value, point)),
        on_cancel=lambda: log.append("back"),
    )
    for slot in player.bag.widgets:
        slot.on_use = lambda slot: log.append(slot.value)
    return player


def in_one_tick(table):
    harness = table.harness
    harness.move_mouse(*middle(table.bag, 0))
    harness.press("mouse:left")
    harness.move_mouse(*middle(table.gear, 1))
    harness.release("mouse:left")
    table.point((200, 50))


@pytest.mark.parametrize(
    "move",
    [
        lambda table: table.drag(middle(table.bag, 0), middle(table.gear, 1)),
        in_one_tick,
        lambda table: table.taps("enter right right right right enter"),
        lambda table: table.taps("pad:a pad:right pad:right pad:left_stick_right pad:right pad:a"),
        lambda table: (table.taps("enter"), table.harness.click(*middle(table.gear, 1))),
    ],
    ids=["mouse", "quick mouse", "keyboard", "pad", "keyboard and then mouse"],
)
def test_every_device_moves_an_item_to_another_menu(table, move):
    move(table)
    table.harness.run(ticks=2)
    assert (items(table.bag), items(table.gear), table.log) == (".b.", ".a", [])
    assert [slot.dragged_to for slot in table.bag.widgets + table.gear.widgets] == [None] * 5


def test_a_drop_can_be_refused_and_disabled_slots_take_no_part(table):
    table.bag.widgets[2].disabled = True
    table.drag(middle(table.bag, 1), middle(table.gear, 0))
    table.drag(middle(table.bag, 1), middle(table.bag, 2))
    table.bag.widgets[0].disabled = True
    table.drag(middle(table.bag, 0), middle(table.gear, 0))
    assert (items(table.bag), items(table.gear), table.log) == ("ab.", "..", [])


def test_a_click_or_two_confirms_use_an_item_but_a_drag_back_does_not(table):
    start = middle(table.bag, 0)
    table.drag(start, (start.x + 2, start.y + 1))
    table.taps("right enter enter right enter enter")
    table.lift(start, (200, 50))
    table.point(start)
    table.let_go()
    assert table.log == ["a", "b"]


def test_only_a_drop_on_the_free_canvas_reaches_the_world(table):
    table.menu([Button("Go", lambda: table.log.append("go"))], 200, 0, width=50)
    for end in ((210, 10), (-5, 50), (150, 60)):
        table.drag(middle(table.bag, 0), end)
    assert table.log == [("a", (150, 60))]


def test_the_keys_steer_an_item_over_the_world_and_back(table):
    slot = table.bag.widgets[0]
    table.taps("enter up")
    table.harness.press("up")
    table.harness.run(seconds=3)
    table.harness.release("up")
    table.taps("enter")
    assert table.log == [("a", (21, 0))]
    table.taps("enter up")
    table.harness.press("down")
    table.harness.run_until(lambda: slot.dragged_to == middle(table.bag, 0), 30)
    table.harness.release("down")
    table.taps("right enter")
    assert items(table.bag) == "ba."


def cover_and_release(table):
    table.harness.game.push_state(State())
    table.harness.run(ticks=1)
    table.let_go()
    table.harness.game.pop_state()


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda table: table.taps("escape"),
        lambda table: table.taps("mouse:right"),
        lambda table: table.bag.widgets.pop(0),
        lambda table: table.bag.widgets.clear(),
        lambda table: table.bag.widgets[0].clear(),
        lambda table: table.bag.destroy(),
        lambda table: (table.harness.focus(False), table.harness.focus(True)),
        cover_and_release,
    ],
)
def test_an_interrupted_drag_drops_nothing(table, interrupt):
    slot = table.bag.widgets[0]
    table.lift(middle(table.bag, 0), (200, 50))
    assert slot.dragged_to == (200, 50)
    interrupt(table)
    table.harness.state.draw(table.harness.game.canvas)  # A frame can come before the next tick.
    table.let_go()
    table.harness.run(ticks=2)
    assert (table.log, slot.dragged_to) == ([], None)


def test_a_drag_survives_new_widgets_and_scrolling(player):
    bag = player.menu("a" + "." * 19, columns=2, rows=2, on_drop=Slot.swap)
    player.lift(middle(bag, 0), middle(bag, 3))
    bag.widgets.insert(0, Slot(value="n"))
    player.taps("wheel:down wheel:down")
    player.let_go()
    assert items(bag).rstrip(".") == "n......a"


def test_the_dragged_picture_leaves_its_slot_and_lies_over_other_menus(studio):
    player = Player(studio(size=(320, 180)))
    red = player.harness.state.assets.image(solid(8, 8, (255, 0, 0)))
    bag = player.menu([Slot(red)], columns=1, on_drop=Slot.swap)
    player.menu("....", 80, 90)
    player.harness.run(ticks=3)  # A real window first reports where the real pointer is.
    player.lift(middle(bag, 0), (100, 100))
    is_red = (player.harness.screenshot()[..., :3] == (255, 0, 0)).all(axis=2)
    assert ink_box(is_red[..., np.newaxis]) == (92, 92, 16, 16)


def test_random_play_loses_no_item_and_does_not_depend_on_drawing(play):
    def outcome(draw):
        player, rng, history = Player(play(size=(320, 180), draw=draw)), random.Random(1), []
        bag = player.menu("abcdef......", columns=3, rows=2, on_drop=Slot.swap, on_drop_outside=lambda *_: None)
        gear = player.menu("gh.", 70, 0, columns=1, on_drop=Slot.swap)
        keys = ["left", "right", "up", "down", "enter", "enter", "escape", "wheel:up", "wheel:down"]
        for _ in range(1500):
            match rng.randrange(8):
                case 0 | 1:
                    player.point((rng.uniform(-5, 100), rng.uniform(-5, 70)))
                case 2:
                    rng.choice([player.harness.press, player.harness.release])("mouse:left")
                case 3 if rng.random() < 0.2:
                    bag.widgets.reverse()
                    gear.mouse_only = rng.random() < 0.3
                case _:
                    player.taps(rng.choice(keys))
            history.append(items(bag) + items(gear))
        player.harness.close()
        return history

    drawn = outcome(True)
    assert drawn == outcome(False)
    assert {"".join(sorted(entry)) for entry in drawn} == {".......abcdefgh"}
    assert len(set(drawn)) > 20
