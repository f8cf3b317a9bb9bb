import numpy as np
import pytest

from engine import Button, EngineError, GameObject, Menu, Slider, Slot, TextField, Theme, Toggle
from tests.engine.ui.menu_player import Player, middle
from tests.helpers import Scripted, ink_box


def test_the_focus_moves_in_two_dimensions_and_wraps(player):
    menu, visited = player.menu("abcdefgh", columns=3), []
    for key in ["right", "down", "pad:right", "down", "right", "left", "down", "up", "left"]:
        player.taps(key)
        visited.append(menu.focus)
    assert visited == [1, 4, 5, 7, 6, 7, 1, 7, 6]


def test_among_several_columns_only_a_slider_keeps_left_and_right(player):
    toggle, slider = Toggle("A"), Slider("B", 0.5)
    menu = player.menu([toggle, slider], columns=2, width=200)
    player.taps("right right")
    assert (toggle.value, slider.value, menu.focus) == (False, 0.6, 1)


@pytest.mark.parametrize(
    ("anchor", "small", "large"),
    [("topleft", (4, 6), (4, 6)), ("bottomright", (274, 152), (594, 332)), ("top", (143, 6), (303, 6))],
)
def test_an_anchored_menu_follows_the_canvas_without_being_drawn(play, anchor, small, large):
    player = Player(play(size=(320, 180), draw=False))
    menu = player.menu("ab", 4, 6, anchor=anchor)
    assert menu.canvas_area == (*small, 42, 22)
    player.harness.game.size = (640, 360)
    player.point((large[0] + 30, large[1] + 10))
    assert (menu.canvas_area[:2], menu.focus) == (large, 1)


def test_a_big_grid_scrolls_by_keys_wheel_bar_and_code(player):
    menu = player.menu("x" * 400, columns=4, rows=2)

    def corner():
        return next(index for index in range(400) if menu.canvas_area.contains(middle(menu, index)))

    player.taps("down down")
    assert corner() == 4
    player.point((200, 100))
    player.taps("wheel:down")
    assert corner() == 4
    player.point((30, 10))
    player.taps("wheel:down wheel:down")
    assert (corner(), menu.focus) == (12, 13)
    player.drag((menu.canvas_area.right - 3, 5), (300, 170))
    assert corner() == 392
    menu.focus = 201
    assert corner() == 200


def test_a_disabled_widget_takes_the_focus_and_does_nothing(player):
    log = []
    slider = Slider("B", 0.5, log.append, disabled=True)
    menu = player.menu([Button("A", lambda: log.append("A"), disabled=True), slider], width=100)
    player.taps("enter down right")
    player.harness.click(80, 30)
    assert (log, menu.focus) == ([], 1)
    slider.disabled = False
    player.taps("right")
    assert log == [0.6]


def test_the_widgets_can_shrink_to_none_and_grow_again(player):
    log = []
    menu = player.menu("abc", on_cancel=lambda: log.append("back"))
    player.taps("left")
    menu.widgets.clear()
    player.harness.run(ticks=1)
    assert not player.harness.screenshot()[..., :3].any()
    player.taps("left down enter mouse:left wheel:up escape")
    menu.widgets += [Slot(value=letter, on_use=lambda slot: log.append(slot.value)) for letter in "wxyz"]
    player.taps("down enter")
    assert (log, menu.height) == (["back", "z"], 42)


def test_removing_a_text_field_in_use_turns_text_input_off(player):
    field = TextField("Name")
    menu = player.menu([field, Toggle("Other")])
    player.taps("enter")
    menu.widgets.remove(field)
    player.taps("enter")
    assert (field.busy, menu.input.__engine__.text_area, menu.widgets[0].value) == (False, None, True)


def test_one_menu_has_the_keys_and_a_press_moves_the_focus_once(player):
    left, right = player.menu("abcd", columns=2), player.menu("efgh", 100, 0, columns=2)
    assert (left.has_focus, right.has_focus) == (False, True)
    player.taps("down left")
    assert (left.has_focus, left.focus, right.focus) == (True, 3, 2)
    player.taps("up right")
    assert (right.has_focus, left.focus, right.focus) == (True, 1, 0)
    player.point(middle(left, 2))
    assert (left.has_focus, left.focus) == (True, 2)
    right.take_focus()
    player.taps("right")
    assert (left.focus, right.focus) == (2, 1)
    right.destroy()
    player.taps("up")
    assert left.focus == 0


def test_cancel_reaches_one_menu_even_if_the_focused_one_has_no_function(player):
    log = []
    for name in "ab":
        player.menu("x", on_cancel=lambda name=name: log.append(name))
    player.menu("x")
    player.taps("escape")
    assert log == ["b"]


def test_plain_lists_all_react_until_one_is_given_the_focus(player):
    toggles = [Toggle("A"), Toggle("B")]
    first, _ = (player.menu([toggle]) for toggle in toggles)
    player.taps("enter")
    first.take_focus()
    player.taps("enter")
    assert [toggle.value for toggle in toggles] == [False, True]


def test_only_the_top_menu_gets_a_click(player):
    toggles = [Toggle("A"), Toggle("B")]
    top, _ = (player.menu([toggle], columns=1) for toggle in toggles)
    top.layer += 1
    player.harness.click(10, 10)
    assert [toggle.value for toggle in toggles] == [True, False]


def test_a_toolbar_leaves_the_keys_alone_until_it_is_asked(player):
    log = []
    slots = [Slot(value=letter, on_use=lambda slot: log.append(slot.value)) for letter in "ab"]
    bar = player.menu(slots, columns=2, mouse_only=True, on_cancel=lambda: log.append("back"))
    player.taps("right enter pad:a escape")
    player.harness.click(*middle(bar, 1))
    assert log == ["b"]
    bar.mouse_only = False
    player.taps("enter left enter")  # The first press is the one with which the game woke the toolbar.
    assert log == ["b", "a"]


def test_a_hidden_menu_takes_no_input(player):
    menu = player.menu([Toggle("A")], columns=1)
    menu.visible = False
    player.taps("enter")
    player.harness.click(10, 10)
    assert (menu.widgets[0].value, Menu.has_mouse(player.world)) == (False, False)


def test_the_game_knows_which_clicks_belong_to_a_menu(play):
    shots = []

    def shoot(who, dt):
        if who.input.held("mouse:left") and not Menu.has_mouse(who.world):
            shots.append(who.input.mouse)

    player = Player(play(Scripted(update=shoot), size=(320, 180)))
    player.menu("ab", 100, 0)
    closing = player.menu([Button("Close", lambda: closing.destroy())], columns=1, width=50)
    player.world.spawn(type("Hero", (GameObject,), {"update": shoot})())
    player.harness.click(10, 10)
    player.drag((110, 10), (200, 100))
    assert shots == []
    player.harness.click(10, 10)
    assert shots == [(10, 10), (10, 10)]


RED_TIPS = Theme(size=12, row_height=20, background="#ff0000")


def tooltip_box(harness):
    return ink_box((harness.screenshot()[..., :3] == (255, 0, 0)).all(axis=2)[..., None])


@pytest.mark.parametrize("anchor", ["topleft", "topright", "bottomleft", "bottomright", "center"])
def test_a_tooltip_is_whole_and_leaves_its_menu_free(player, anchor):
    menu = player.menu([Slot(tooltip="밝게 빛나는 보석 " * 3)], columns=1, anchor=anchor, theme=RED_TIPS)
    size = player.harness.game.canvas.measure(menu.widgets[0].tooltip, 12, wrap=156)
    box = tooltip_box(player.harness)
    assert box[2:] == (size.x + 6, size.y + 2)
    assert not menu.canvas_area.overlaps(box)


def test_a_tooltip_follows_the_device_in_use_and_lies_over_later_menus(player):
    menu = player.menu([Slot(), Slot(tooltip="Hello")], columns=2, theme=RED_TIPS)
    player.menu("x" * 128, 0, 22, columns=16, mouse_only=True)
    player.menu("x" * 14, 42, 0, mouse_only=True)
    shown = []
    for act in (lambda: player.point(middle(menu, 1)), lambda: player.point((300, 100)), lambda: player.taps("up")):
        act()
        shown.append(tooltip_box(player.harness) is not None)
    assert shown == [True, False, True]


def test_cameras_neither_move_nor_repeat_a_grid_and_its_tooltip(studio):
    player = Player(studio(size=(320, 180)))
    faint = Theme(size=12, row_height=20, cell="#ffffff60", background="#ff000060")
    menu = player.menu([Slot(tooltip="Hello"), Slot()], columns=2, anchor="center", theme=faint)
    player.harness.run(ticks=3)  # A real window first reports where the real pointer is.
    player.point(middle(menu, 0))
    alone, state = player.harness.screenshot(), player.harness.state
    state.camera.viewport, state.camera.zoom = (0, 0, 160, 180), 3
    state.add_camera((160, 0, 160, 180)).teleport(500, 500)
    player.harness.run(ticks=1)
    assert alone[..., :3].any()
    assert np.array_equal(player.harness.screenshot(), alone)


def test_lights_do_not_darken_a_menu_and_a_hud_does_not_cover_a_tooltip(studio):
    player = Player(studio(size=(320, 180)))
    harness, state = player.harness, player.harness.state
    menu = player.menu([Slot(tooltip="Hello")], columns=1, anchor="center", theme=RED_TIPS)
    harness.run(ticks=3)  # A real window first reports where the real pointer is.
    player.point(middle(menu, 0))
    plain = harness.screenshot()

    def lit(canvas):
        with canvas.through(state.camera), canvas.lights("black"):
            state.world.draw(canvas)

    def covered(canvas):
        state.world.draw(canvas)
        canvas.rect(0, 0, 320, menu.canvas_area.y, "black")

    assert tooltip_box(harness)[1] < menu.canvas_area.y
    for state.draw in (lit, covered):
        harness.run(frames=1)
        assert np.array_equal(harness.screenshot(), plain)


@pytest.mark.parametrize(
    "make",
    [
        lambda: Menu([Slot()], columns=0),
        lambda: Menu([Slot()], anchor="middle"),
        lambda: Menu([Slot()], on_drop=5),
        lambda: Menu([Slot()]).value_area(Slot()),
        lambda: Menu.has_mouse(None),
        lambda: Slot("gem.png"),
        lambda: Slot(count=-1),
        lambda: Slot().swap(None),
    ],
)
def test_a_wrong_argument_is_refused(make):
    with pytest.raises(EngineError):
        make()
