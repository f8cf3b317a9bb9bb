import re
import textwrap
from dataclasses import asdict

import pytest

from engine import Dialogue, SettingsState
from states.catalog import catalog
from states.games.adventure import english, korean
from states.games.adventure.area import Area
from states.games.adventure.bag import Bag
from states.games.adventure.endings import Defeat, Ending
from states.games.adventure.progress import FULL_HEALTH, SLOT, Progress
from states.games.adventure.title import LANGUAGE_SLOT, Adventure
from states.intro import Intro
from tests.conftest import ROOT
from tests.manual import blocks
from tests.players import adventure_keys, play_until, walk_keys

IN_THE_CAVE = {"map": "cave", "entrance": "from_village", "done": ["elder", "smith"]}


@pytest.fixture
def resume(play):
    """Continues a saved game that has these items and fields."""

    def start(*items, **fields):
        progress = Progress(**fields)
        for item in items:
            progress.add(item)
        harness = play(Adventure(), saves={SLOT: asdict(progress)}, draw=False)
        harness.tap("enter")
        harness.run(ticks=2)
        return harness

    return start


def play_to(harness, kind, keys=adventure_keys):
    play_until(harness, keys, lambda: isinstance(harness.state, kind), max_ticks=6000)


def walk_to(harness, name):
    area = harness.state
    goal = area.level.object(name).box.center
    thing = next(each for each in area.world if getattr(each, "name", "") == name)
    play_until(
        harness,
        lambda state, held: walk_keys(area, (goal.x, goal.y + 16 * thing.solid)),
        lambda: area.hero.nearest_usable() is thing or harness.state is not area,
    )


def read(harness):
    """Confirms until the dialogue is over, and returns its pages."""
    pages = []
    while isinstance(harness.state, Dialogue):
        pages.append(harness.state.text)
        harness.tap("enter")
    return list(dict.fromkeys(pages))


def test_a_bot_finishes_the_game_and_its_recording_replays(play):
    harness = play(Adventure(), draw=False)
    harness.tap("enter")
    progress = harness.state.progress
    play_to(harness, Ending)
    assert progress.done == ["elder", "child", "smith", "key_chest", "gate", "boss"]

    again = play(Adventure(), replay=harness.recording, fps=4)
    again.run(ticks=harness.game.ticks)
    assert isinstance(again.state, Ending)

    harness.run(seconds=6)
    harness.screenshot()
    harness.tap("enter")
    assert isinstance(harness.state, Adventure)
    assert harness.state.menu.widgets[0].disabled


def test_a_new_engine_continues_the_saved_game(play, tmp_path):
    first = play(Adventure(), save_dir=tmp_path, draw=False)
    first.tap("enter")
    progress = first.state.progress
    play_until(first, adventure_keys, lambda: progress.goal == "boss" and first.state.hero.in_control)
    first.close()

    second = play(Adventure(), save_dir=tmp_path, draw=False)
    second.tap("enter")
    area = second.state
    assert area.progress == progress
    assert area.hero.position == area.level.point("from_village")
    assert [thing.name for thing in area.world.group("usable")] == ["pool_chest"]
    play_to(second, Ending)


@pytest.mark.parametrize(("keys", "state"), [(["enter"], Adventure), (["down", "enter"], Area)])
def test_a_new_game_asks_before_it_replaces_a_saved_one(play, keys, state):
    harness = play(Adventure(), saves={SLOT: asdict(Progress(**IN_THE_CAVE))})
    harness.tap("down")
    harness.tap("enter")
    harness.run_until(lambda: harness.state.choosing)
    for key in keys:
        harness.tap(key)
    harness.run(ticks=2)
    assert type(harness.state) is state
    assert getattr(harness.state, "progress", Progress()) == Progress()


def test_the_bell_is_not_lost_by_leaving_it_on_the_floor(resume):
    harness = resume("sword", **IN_THE_CAVE | {"done": ["elder", "smith", "key_chest", "gate"]})
    area = harness.state
    boss = next(enemy for enemy in area.world.group("enemy") if enemy.name == "boss")
    play_until(harness, adventure_keys, lambda: not boss.alive)
    for key in ("escape", "up", "enter", "enter"):
        harness.tap(key)
    assert harness.state is not area
    play_to(harness, Ending)


def test_both_languages_have_the_same_texts_and_values():
    def values(texts):
        return {key: sorted(re.findall(r"{\w+}", text)) for key, text in texts.items()}

    assert values(english.TEXTS) == values(korean.TEXTS)


@pytest.mark.parametrize("texts", [english.TEXTS, korean.TEXTS], ids=["English", "Korean"])
def test_each_line_of_dialogue_fills_one_page(resume, texts):
    harness = resume()
    area = harness.state
    area.texts = texts
    spoken = [key for key in texts if re.match(r"(elder|smith|child|boss|got|no|too) |locked", key)]
    assert len(spoken) > 15
    for key in spoken:
        area.say(key, "elder")
        assert len(read(harness)) == len(texts[key].splitlines()), key


def test_korean_is_chosen_on_the_title_screen_and_remembered(play):
    harness = play(Adventure())
    harness.tap("down")
    harness.tap("enter")
    assert (harness.game.title, harness.game.saves.load(LANGUAGE_SLOT)) == ("도둑맞은 종", "ko")
    harness.tap("down")
    harness.tap("enter")
    assert isinstance(harness.state, SettingsState)
    assert {"공격", harness.game.words["Back"]} <= {row.label for row in harness.state.menu.widgets} - {"Back"}

    later = play(Adventure(), saves={LANGUAGE_SLOT: "ko"}, draw=False)
    play_to(later, Dialogue)
    assert later.state.text == "간밤에 도깨비들이 마을의 종을 훔쳐 갔단다."
    play_to(later, Ending)


def test_the_demo_gets_its_title_cursor_and_words_back(play):
    harness = play(Intro(), saves={LANGUAGE_SLOT: "ko"})
    game = harness.game
    before = game.title, game.cursor, game.words["Back"]
    game.push_state(Adventure())
    harness.tap("enter")
    assert all(old != new for old, new in zip(before, (game.title, game.cursor, game.words["Back"]), strict=True))
    for key in ("escape", "up", "enter", "escape"):
        harness.tap(key)
    assert (type(harness.state), game.title, game.cursor, game.words["Back"]) == (Intro, *before)


def test_the_demos_menu_has_room_for_thirteen_entries(play):
    menu = play(Intro((2 * catalog())[:13])).state.menu
    assert menu.height == 13 * menu.theme.row_height
    assert menu.canvas_area.bottom <= 480


@pytest.mark.parametrize(("keys", "state"), [(["enter"], Area), (["down", "enter"], Adventure)])
def test_a_hero_who_does_not_fight_faints_and_keeps_the_bag(resume, keys, state):
    harness = resume("sword", health=2, **IN_THE_CAVE)
    area = harness.state
    play_to(harness, Defeat, lambda state, held: walk_keys(area, area.world.group("enemy")[-2].box.center))
    harness.run(seconds=1)
    harness.screenshot()
    for key in keys:
        harness.tap(key)
    assert type(harness.state) is state
    if state is Adventure:
        harness.tap("enter")
    assert (harness.state.progress.health, harness.state.progress.count("sword")) == (FULL_HEALTH, 1)
    assert harness.state.hero.position == area.level.point("from_village")


def test_a_goblin_chases_round_a_wall(resume):
    harness = resume("sword", **IN_THE_CAVE)
    area = harness.state
    goblin = area.world.group("enemy")[-1]
    area.hero.teleport(50, 322)
    goblin.teleport(146, 322)
    goblin.is_chasing = True
    assert area.world.raycast(goblin.box.center, area.hero.box.center)
    harness.run_until(lambda: area.hero.way_to(goblin).length < 20, max_ticks=400)


def test_the_cave_needs_a_sword_and_the_gate_needs_the_key(resume):
    harness = resume(entrance="from_cave")
    for _ in range(2):
        walk_to(harness, "to_cave")
        assert "without a sword" in read(harness)[0]
        harness.run(seconds=0.5)
    assert harness.state.progress.map == "village"

    harness = resume("sword", **IN_THE_CAVE)
    harness.state.hero.teleport(354, 196)
    harness.tap("enter")
    assert "locked" in read(harness)[0]
    assert harness.state.world.solid_at((354, 178, 4, 4))


@pytest.mark.parametrize(("coins", "cakes", "left"), [(2, 0, 2), (3, 1, 0)])
def test_the_smith_sells_rice_cakes(resume, coins, cakes, left):
    harness = resume("sword", *["coin"] * coins, done=["elder", "smith"])
    walk_to(harness, "smith")
    harness.tap("enter")
    read(harness)
    assert (harness.state.progress.count("rice_cake"), harness.state.progress.count("coin")) == (cakes, left)


@pytest.mark.parametrize("device", ["mouse", "keyboard", "pad"])
def test_an_item_is_moved_and_eaten(resume, device):
    harness = resume("rice_cake", "rice_cake", "sword", health=3)
    progress = harness.state.progress
    harness.plug()
    harness.tap("pad:y" if device == "pad" else "i")
    bag = harness.state
    assert isinstance(bag, Bag)
    confirm, right = ("pad:a", "pad:right") if device == "pad" else ("enter", "right")
    if device == "mouse":
        first, second = (bag.menu.value_area(slot).center for slot in bag.slots[:2])
        harness.move_mouse(*first)
        harness.press("mouse:left")
        harness.move_mouse(*second)
        harness.run(ticks=1)
        harness.release("mouse:left")
        harness.run(ticks=1)
        harness.click(*second)
    else:
        for key in (confirm, right, confirm, confirm, confirm):
            harness.tap(key)
    assert (progress.pockets[:2], progress.count("rice_cake"), progress.health) == (["sword", "rice_cake"], 1, 7)
    assert bag.slots[1].tooltip.startswith("Rice cake")


def test_the_manuals_excerpts_are_the_games_own_code():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "states" / "games" / "adventure").glob("*.py"))
    excerpts = blocks(ROOT / "docs" / "adventure.md", "py")
    assert excerpts
    for excerpt in excerpts:
        assert any(textwrap.indent(excerpt, "    " * depth) in source for depth in range(4)), excerpt
