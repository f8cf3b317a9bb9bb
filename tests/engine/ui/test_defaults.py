"""What a menu does when the game leaves a size or a place to it."""

import pytest

from engine import Button, Menu, Slot, State, Theme


def buttons(count=2):
    return [Button(str(number), print) for number in range(count)]


@pytest.mark.parametrize(
    ("place", "shown_at"),
    [
        ((600, 460), (520, 408)),
        ((-20, -30), (0, 0)),
        ((100, 100), (100, 100)),
        ((-120, 50), (-120, 50)),
        ((50, 480), (50, 480)),
    ],
)
def test_only_a_menu_that_is_partly_outside_the_canvas_is_moved_inside(play, place, shown_at):
    menu = play().state.world.spawn(Menu(buttons(), 120), *place)
    assert menu.canvas_area == (*shown_at, 120, 72)


def test_a_moved_menu_is_drawn_in_its_new_place_from_the_first_frame(play):
    harness = play(fps=144)
    harness.state.after(0.1, lambda: harness.state.world.spawn(Menu(buttons(), 120), 600, 460))
    while not harness.screenshot()[..., :3].any():
        harness.run(frames=1)
    assert harness.screenshot()[409, 521, :3].any()


def test_a_menu_that_is_taller_than_the_canvas_keeps_its_top(play):
    assert play().state.world.spawn(Menu(buttons(20), 120), 600, 10).position == (520, 10)


@pytest.mark.parametrize(
    ("size", "wanted"), [((320, 180), (180, 32)), ((160, 144), (160, 32)), ((640, 480), (360, 72))]
)
def test_a_menu_with_no_theme_suits_the_canvas(play, size, wanted):
    assert play(size=size).state.world.spawn(Menu(buttons())).canvas_area[2:] == wanted


def test_a_theme_that_the_game_gave_is_kept_on_a_small_canvas(play):
    world, assigned = play(size=(320, 180)).state.world, Menu(buttons(), 200)
    assigned.theme = Theme()
    for menu in (assigned, Menu(buttons(), 200, theme=Theme())):
        assert world.spawn(menu).height == 72


@pytest.mark.parametrize("count", [1, 7])
def test_a_slot_of_the_default_size_shows_both_its_picture_and_its_label(play, count):
    harness = play()
    slot = Slot(harness.game.assets.blank(32, 32, (255, 0, 0)), count, label="10")
    harness.state.world.spawn(Menu([slot], columns=1))
    pixels = harness.screenshot()[:40, :40, :3]
    assert (pixels == (255, 0, 0)).all(axis=2).sum() > 400
    assert (pixels[20:] == (255, 244, 224)).all(axis=2).sum() > 20


@pytest.mark.parametrize("time_scale", [0.5, 1, 4])
def test_a_held_key_repeats_at_the_same_real_speed_at_any_time_scale(play, time_scale):
    harness = play()
    harness.state.time_scale = time_scale
    menu = harness.state.world.spawn(Menu(buttons(12)))
    harness.press("down")
    harness.run(frames=15)
    assert menu.focus == 1
    harness.run(frames=19)
    assert menu.focus == 3


@pytest.mark.parametrize("columns", [None, 1])
def test_a_long_label_stays_inside_its_row(play, columns):
    harness = play()
    harness.state.world.spawn(Menu([Button("", print), Button("Upgrade (20)", print)], 120, columns=columns), 100, 0)
    bright = (harness.screenshot()[40:, :, 0] > 128).any(axis=0).nonzero()[0]
    assert 100 <= bright.min() < 125 and 195 < bright.max() < 220


@pytest.mark.parametrize("has_toolbar", [False, True])
def test_the_click_that_opens_a_menu_under_the_pointer_presses_nothing(play, has_toolbar):
    pressed = []

    class Game(State):
        def update(self, dt):
            if self.input.pressed("mouse:left") and not Menu.has_mouse(self.world):
                self.world.spawn(Menu([Button("Sell", lambda: pressed.append("Sell"))], 120), *self.input.mouse)

    harness = play(Game())
    if has_toolbar:
        harness.state.world.spawn(Menu(buttons(), mouse_only=True))
    harness.click(630, 470)
    harness.run(ticks=2)
    assert pressed == []
    harness.click(630, 470)
    assert pressed == ["Sell"]
