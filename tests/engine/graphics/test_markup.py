import gc
import unicodedata
import weakref
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import EngineError, Sprite
from engine.graphics.text import rich_runs
from tests.helpers import ink_box, painted

WORDS = "AV, 안녕하세요 (용사님)!\n\nThe end is near."
STYLES = [
    {},
    {"wrap": 90, "align": "center", "anchor": "center"},
    {"wrap": 120, "align": "right", "anchor": "bottomright", "outline": 1, "outline_color": "red"},
    {"wrap": 90, "outline": 2, "outline_color": "red", "shadow": (2, 3), "shadow_color": "blue", "alpha": 0.5},
    {"alpha": 0.5, "color": "cyan"},
]


def text(harness, words, x=130, y=100, **options):
    return painted(harness, lambda canvas: canvas.text(words, x, y, 12, **options))


def where(picture, color):
    return ink_box((picture == color).all(axis=2, keepdims=True))


@pytest.mark.parametrize("style", STYLES)
def test_markup_and_a_finished_typewriter_look_like_plain_text(studio, style):
    harness = studio(size=(300, 200))
    plain = text(harness, WORDS, **style)
    assert plain.any()
    assert np.array_equal(text(harness, WORDS, reveal=999, **style), plain)
    color = style.get("color", "white")
    marked = WORDS.replace("V, 안녕", f"[{color}]V, {{hello}}[/]")
    assert np.array_equal(text(harness, marked, markup={"hello": "안녕"}, **style), plain)


@pytest.mark.parametrize("style", STYLES)
def test_sharp_markup_looks_like_sharp_plain_text(gpu, style):
    harness = gpu(size=(300, 200), window_size=(750, 500))

    def real_pixels(**options):
        text(harness, WORDS, **style, **options)
        picture = harness.game.__engine__.graphics.backend.screen.picture
        return np.frombuffer(picture.framebuffer.read(), np.uint8).reshape(500, 750, 3).astype(int)

    plain = real_pixels()
    assert plain.any()
    assert abs(real_pixels(markup=True) - plain).max() <= 1


def test_colours_nest_and_fade(studio):
    harness = studio(size=(300, 200))
    picture = text(harness, "[red]가[#00ff00]가[/]가[/red]가", markup=True, color="blue")
    assert [where(picture, color)[0] for color in [(255, 0, 0), (0, 255, 0), (0, 0, 255)]] == [130, 142, 166]
    assert where(picture, (255, 0, 0))[2] > 24
    assert abs(text(harness, "[red]가[/]", markup=True, alpha=0.5).max(axis=(0, 1)) - (128, 0, 0)).max() <= 1


def test_an_image_lies_in_the_line_wraps_and_fades(studio):
    harness = studio(size=(300, 200))
    assets, canvas = harness.game.assets, harness.game.canvas
    values = {"coin": assets.blank(8, 8, "lime"), "door": Sprite(assets.blank(32, 64, "red"))}
    picture = text(harness, "가{coin}가 {door}", markup=values, wrap=36, color="blue", outline=1)
    assert where(picture, (0, 255, 0)) == (142, 104, 8, 8)
    assert where(picture, (255, 0, 0)) == (130, 116, 8, 16)
    assert canvas.measure("가{coin}가 {door}", 12, wrap=36, markup=values) == (32, 32)
    faded = text(harness, "{coin}.", markup=values, outline=1, alpha=0.5)
    assert abs(faded[108, 133] - (0, 128, 0)).max() <= 1


def test_no_cache_keeps_an_image_and_a_released_one_is_refused(play):
    harness = play()
    values = {"coin": harness.game.assets.blank(8, 8, "lime")}
    text(harness, "{coin}", markup=values)
    kept = weakref.ref(values["coin"])
    values["coin"] = harness.game.assets.blank(8, 8, "red")
    gc.collect()
    assert kept() is None
    assert where(text(harness, "{coin}", markup=values), (255, 0, 0))
    harness.game.assets.release(values["coin"])
    with pytest.raises(EngineError, match="released"):
        text(harness, "{coin}", markup=values)


@pytest.mark.filterwarnings("ignore:No font has")
def test_any_value_stays_text(play):
    harness = play(size=(300, 200))
    coin = harness.game.assets.blank(8, 8, "lime")

    @given(st.lists(st.sampled_from([*"[]{}/ \n\r\0가e\u0301", "[red]", "[/]", "{coin}", "{name}", "a.png"])))
    def check(pieces):
        name = "".join(pieces)
        values = {"name": name, "coin": coin}
        assert np.array_equal(text(harness, "{name}", markup=values, wrap=60), text(harness, name, wrap=60))
        measure = harness.game.canvas.measure
        assert measure("{name}", wrap=60, markup=values) == measure(name, wrap=60)

    check()
    assert where(text(harness, "{coin}{name}", markup={"name": "\ud800", "coin": coin}), (0, 255, 0))[2] == 8
    assert harness.game.canvas.measure("{name}", markup={"name": "a" * 2_000_000}).x > 0


def test_brackets_are_plain_without_markup_and_can_be_doubled(play):
    harness = play()
    plain = text(harness, "[E] {x}")
    assert np.array_equal(text(harness, "[[E]] {{x}", markup={}), plain)
    assert np.array_equal(text(harness, "[E] {x}", reveal=7), plain)


@pytest.mark.parametrize(
    ("markup", "message"),
    [
        ("Press [E] now", r"character 7, in 'Press -->\[E\] now': 'E' is not a colour"),
        ("a [red]b", r"'a -->\[red\]b': This colour never ends"),
        ("a[/]", "character 2.*No colour has begun"),
        ("[red]a[/blue]", r"The colour to end is \[red\]"),
        ("안녕 {hreo}", "character 4.*no value called 'hreo'. Did you mean 'hero'"),
        ("{hero.__class__}", "no value called"),
        ("a {hero", "character 3.*never closed"),
        ("a [red", "character 3.*never closed"),
    ],
)
def test_wrong_markup_shows_the_place(play, markup, message):
    canvas = play().game.canvas
    for call in (canvas.measure, lambda words, **options: canvas.text(words, 0, 0, **options)):
        with pytest.raises(EngineError, match=message):
            call(markup, markup={"hero": "Kim"})


@pytest.mark.parametrize("options", [{"markup": "yes"}, {"markup": None}, {"reveal": "3"}, {"reveal": float("nan")}])
def test_wrong_arguments_are_named(play, options):
    with pytest.raises(EngineError, match=next(iter(options))):
        play().game.canvas.text("a", 0, 0, **options)


@pytest.mark.parametrize("style", STYLES)
def test_a_typewriter_only_adds_letters_in_their_final_places(play, style):
    harness = play(size=(300, 200))
    whole, inks = text(harness, WORDS, **style), []
    for count in range(len(WORDS) - 1):
        ink = text(harness, WORDS, reveal=count, **style).any(axis=2)
        assert not (ink & ~whole.any(axis=2)).any()
        inks.append(ink.sum())
    grew = [after > before for before, after in pairwise(inks)]
    assert (inks[0], grew) == (0, [letter != " " for letter in WORDS.replace("\n", "")])


@pytest.mark.filterwarnings("ignore:No font has")
@pytest.mark.parametrize(
    "first", [unicodedata.normalize("NFD", "한"), "q\u0301\u0323", "👩\u200d🚀", "🇰🇷", "👍🏽", "{coin}", "[red]a[/]"]
)
def test_reveal_counts_what_a_reader_sees(play, first):
    harness = play()
    values = {"coin": harness.game.assets.blank(8, 8, "lime")}
    assert np.array_equal(text(harness, first * 2, markup=values, reveal=1.9), text(harness, first, markup=values))
    assert not text(harness, first, markup=values, reveal=-1).any()


@pytest.mark.parametrize("style", STYLES)
def test_a_typewriter_sets_its_text_once(play, monkeypatch, style):
    harness = play(size=(300, 200))
    text(harness, WORDS, reveal=1, **style)
    entries = len(harness.game.canvas.__engine__.registry.atlas.entries)
    monkeypatch.setattr(rich_runs, "rich_lines", None)
    for count in range(2, 40):
        assert text(harness, WORDS, reveal=count, **style).any()
    assert len(harness.game.canvas.__engine__.registry.atlas.entries) == entries


def test_changing_values_do_not_fill_the_atlas(play, monkeypatch):
    monkeypatch.setattr(rich_runs, "_BUDGET_BYTES", 50_000)
    harness = play(size=(300, 200))
    for score in range(1000, 1200):
        picture = text(harness, "{score}", markup={"score": score}, **STYLES[3])
    assert len(harness.game.canvas.__engine__.registry.atlas.entries) < 150
    assert np.array_equal(picture, text(harness, "1199", **STYLES[3]))
