import numpy as np
import pytest

from engine import Dialogue, EngineError, GameObject, Sprite, State, Theme
from engine.graphics.text.glyphs import GlyphCache
from tests.helpers import ink_box

STORY = "옛날 옛적에, 작은 마을에 등불 하나가 있었습니다. It burned day and night, until a bat took it away. " * 4


class Hero(GameObject):
    """Walks, swings its sword and starts the talk, and knows nothing of dialogues."""

    def awake(self):
        self.swings = self.ticks = 0

    def update(self, dt):
        self.ticks += 1
        self.x += self.input.axis("left", "right")
        self.swings += self.input.held("confirm") or self.input.held("mouse:left")
        if self.input.pressed("confirm"):
            self.task = self.script(self.state.talk(self))


class Village(State):
    def __init__(self, *dialogues):
        self.dialogues, self.answers = dialogues, []

    def enter(self):
        self.hero = self.world.spawn(Hero(), 0, 0)

    def talk(self, hero):
        for dialogue in self.dialogues:
            self.answers.append((yield from dialogue.show(hero)))


@pytest.fixture
def talk(play):
    def start(*dialogues, play=play, **options):
        village = Village(*dialogues)
        harness = play(village, **{"size": (320, 180)} | options)
        harness.tap("confirm")
        return harness, village

    return start


def read_all(harness):
    pages = []
    while isinstance(harness.state, Dialogue):
        pages.append(harness.state.text)
        harness.tap("confirm")
        harness.tap("confirm")
    return pages


def test_the_opening_press_skips_nothing_and_later_ones_hurry_and_turn(talk):
    harness, _ = talk(Dialogue(["The first page is here.", "Second"], speed=30))
    harness.run(ticks=10)
    assert harness.state.fingerprint() == (0, 6)
    harness.tap("confirm")
    assert harness.state.fingerprint() == (0, 23)
    harness.click(5, 5)
    assert (harness.state.text, harness.state.fingerprint()) == ("Second", (1, 1))


@pytest.mark.parametrize("control", ["space", "pad:a", "mouse:left"])
def test_the_game_sees_nothing_of_the_talk(talk, control):
    harness, village = talk(Dialogue("Hi"), Dialogue("Bye"))
    harness.press("right")
    for _ in range(2):
        harness.run(ticks=20)
        harness.press(control)
        harness.run(ticks=5)
        harness.release(control)
        harness.run(ticks=1)
    assert (harness.state, village.answers, village.hero.ticks, village.hero.x) == (village, [None, None], 1, 0)
    harness.run(ticks=5)
    assert (harness.state, village.hero.swings, village.hero.x) == (village, 1, 5)


@pytest.mark.parametrize("size", [(320, 180), (640, 480), (360, 640), (1920, 1080)])
def test_pages_hold_every_word_and_the_box_stays_on_the_canvas(talk, size):
    harness, _ = talk(Dialogue(STORY, name="이름" * 90), size=size)
    x, y, width, height = ink_box(harness.screenshot()[..., :3])
    assert (x > 0, y > size[1] / 2, x + width < size[0], y + height < size[1]) == (True,) * 4
    pages = read_all(harness)
    assert len(pages) > 1
    assert " ".join(pages) == STORY.strip()


def test_pages_depend_on_no_window(talk, gpu):
    harness, _ = talk(Dialogue(STORY), play=gpu, window_size=(800, 450))
    harness.run(frames=2)
    pages = read_all(harness)
    harness.close()
    assert read_all(talk(Dialogue(STORY))[0]) == pages


def test_a_wider_font_keeps_the_pages_and_still_fits(talk, monkeypatch):
    theme = Theme(size=16, padding=4, text="red")
    expected, advance = read_all(talk(Dialogue(STORY, theme=theme))[0]), GlyphCache.advance
    monkeypatch.setattr(GlyphCache, "advance", lambda self, face, c: advance(self, face, c) + 4 * face.is_hinted)
    harness, _ = talk(Dialogue(STORY, theme=theme, speed=1e6))
    harness.run(ticks=1)
    picture = harness.screenshot().astype(int)
    _, y, _, height = ink_box((picture[..., 0] - picture[..., 2] > 60)[..., None] & (picture[..., 1:2] < 50))
    assert y + height <= 172
    assert read_all(talk(Dialogue(STORY, theme=theme))[0]) == expected


def test_colours_images_and_names_cross_pages_unharmed(play):
    harness = play(size=(320, 180))
    values = {"coin": harness.game.assets.blank(8, 8, "lime"), "hero": "[/]{coin}[b"}
    harness.game.push_state(Dialogue("[red]a\nb\nc\n\n{hero} {coin}[/]", name="{x}[", markup=values, speed=1e6))
    harness.run(ticks=1)
    harness.tap("confirm")
    harness.run(ticks=1)
    assert harness.state.text == "[/]{coin}[b "
    picture = harness.screenshot()[..., :3]
    assert (picture == (0, 255, 0)).all(axis=2).sum() == 64
    assert (picture == (255, 0, 0)).all(axis=2).any()


@pytest.mark.parametrize("controls", [("down", "enter"), ("pad:down", "pad:a")])
def test_a_choice_by_keyboard_or_pad(talk, controls):
    harness, village = talk(Dialogue("Well?", choices=["Yes", "[red]No[/]"], markup=True))
    for _ in range(10):
        harness.tap("confirm")
    assert not harness.state.choosing
    harness.run_until(lambda: harness.state.choosing)
    for control in controls:
        harness.tap(control)
    harness.run(ticks=2)
    assert (harness.state, village.answers, village.hero.swings) == (village, ["[red]No[/]"], 1)


def test_a_choice_by_mouse(talk):
    harness, village = talk(Dialogue("", choices=["Yes", "No"]))
    harness.run(ticks=30)
    harness.click(20, 20)
    assert harness.state.choosing
    harness.click(290, 98)
    harness.run(ticks=1)
    assert village.answers == ["No"]


def test_many_choices_scroll(talk):
    harness, village = talk(Dialogue("?", choices=[f"Answer {number}" for number in range(30)]))
    harness.run(ticks=30)
    assert ink_box(harness.screenshot()[..., :3])[1] > 0
    harness.tap("up")
    harness.tap("confirm")
    harness.run(ticks=1)
    assert village.answers == ["Answer 29"]


@pytest.mark.parametrize("end", [lambda hero: hero.destroy(), lambda hero: hero.task.cancel()])
def test_the_box_closes_with_its_script_even_under_another_state(talk, end):
    harness, village = talk(Dialogue(STORY), Dialogue("Never"))
    cover = State()
    harness.game.push_state(cover)
    end(village.hero)
    harness.run(ticks=2)
    assert harness.state is cover
    harness.game.pop_state()
    harness.run(ticks=2)
    assert (harness.state, village.answers) == (village, [])


def test_a_script_that_ends_itself_holds_up_no_other_script(play):
    harness, log = play(Village()), []
    village = harness.state

    def vanish():
        village.hero.destroy()
        yield from Dialogue("Gone").show(village.hero)

    def other():
        yield
        log.append("other")

    village.hero.script(vanish())
    village.script(other())
    harness.run(ticks=4)
    assert (harness.state, log) == (village, ["other"])


def test_a_script_goes_on_if_other_code_removes_the_box(talk):
    harness, village = talk(Dialogue(STORY), Dialogue("Next"))
    harness.game.pop_state()
    harness.run(ticks=1)
    assert (village.answers, harness.state.text) == ([None], "Next")


def test_after_the_box_the_script_acts_in_its_own_state(play):
    class Door(State):
        def enter(self):
            self.script(self.ask())

        def ask(self):
            yield from Dialogue("a").show(self)
            self.top, self.flame = self.game.state, Sprite([self.assets.blank(1, 1)] * 9, every=1)
            self.game.change_state(cave)

    door, cave = Door(), State()
    harness = play(door)
    harness.run(ticks=2)
    harness.tap("confirm")
    assert (door.top, harness.game.states) == (door, [cave])


def test_objects_of_a_new_state_are_drawn_under_the_box(play):
    class King(GameObject):
        def start(self):
            self.color = "red"

        def draw(self, canvas):
            canvas.rect(0, 0, 5, 5, self.color)

    class Intro(State):
        def enter(self):
            Dialogue("Long ago").show(self)
            self.world.spawn(King(), 0, 0)

    harness = play(Intro())
    harness.run(ticks=3)
    assert harness.state.text == "Long ago"
    assert tuple(harness.screenshot()[2, 2, :3]) == (255, 0, 0)


def test_neither_lights_nor_the_camera_change_the_box(talk, studio):
    def draw_in_the_dark(canvas):
        with canvas.lights("black"):
            pass

    harness, village = talk(Dialogue("Hello", name="Kim"), play=studio)
    before = harness.screenshot()
    village.camera.zoom, village.draw = 3, draw_in_the_dark
    harness.game.draw()
    assert before[..., :3].any()
    assert np.array_equal(harness.screenshot(), before)


def test_each_letter_but_no_space_has_a_sound(play, monkeypatch):
    harness, played = play(), []
    monkeypatch.setattr(harness.game.audio, "play", lambda sound, **_: played.append(sound.name))
    monkeypatch.setattr(harness.game.assets, "sound", lambda name: type("Blip", (), {"name": name}))
    harness.game.push_state(Dialogue("가 나 ab", sound="blip.wav"))
    harness.run(ticks=60)
    assert played == ["blip.wav"] * 4


def test_a_talk_replays(talk, play):
    def dialogues():
        return Dialogue(STORY, choices=["a", "b"]), Dialogue("Bye")

    harness, village = talk(*dialogues())
    while not harness.state.choosing:
        harness.tap("confirm")
    for control in ("down", "confirm", "x"):
        harness.tap(control)
    again = Village(*dialogues())
    play(again, size=(320, 180), replay=harness.recording).run(ticks=harness.game.ticks)
    assert again.answers == village.answers == ["b"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"text": 5}, "text must be a string or a list"),
        ({"choices": "Yes"}, "choices must be a list"),
        ({"choices": ["[oops]"], "markup": True}, "Wrong markup"),
        ({"portrait": "face.png"}, "not an Image"),
        ({"speed": 0}, "speed"),
        ({"theme": "dark"}, "must be a Theme"),
        ({"area": (0, 0, 300, 20)}, "no room"),
        ({"sound": "missing.wav"}, "missing.wav"),
    ],
)
def test_wrong_arguments_are_explained(play, options, message):
    with pytest.raises(EngineError, match=message):
        play().game.push_state(Dialogue(**{"text": "Hi"} | options))


def test_of_two_boxes_only_the_later_one_is_drawn_until_it_closes(talk):
    harness, village = talk(Dialogue("First", name="Kim"))
    Dialogue("Second", area=(10, 10, 200, 40)).show(village)
    _, y, _, height = ink_box(harness.screenshot()[..., :3])
    assert y + height < 60
    assert read_all(harness) == ["Second", "First"]
    assert village.answers == [None]
