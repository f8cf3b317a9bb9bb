import tracemalloc
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import EngineError, State
from engine.graphics.text import glyphs, line_setter
from engine.graphics.text.line_setter import LineSetter
from engine.testing import Harness
from tests.helpers import ink_box, painted

KERNED_FONTS = ("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "C:/Windows/Fonts/arial.ttf")
SECOND_FONT = next((path for path in map(Path, KERNED_FONTS) if path.exists()), None)
needs_second_font = pytest.mark.skipif(not SECOND_FONT, reason="needs DejaVu Sans or Arial, which have no Hangul")


def written(harness, text, x=4, y=4, **style):
    return painted(harness, lambda canvas: canvas.text(text, x, y, **style))


def test_hangul_shows_with_no_set_up_however_it_is_composed(studio):
    harness = studio()
    picture = written(harness, "한글", color="red")
    assert set(map(tuple, picture.reshape(-1, 3))) == {(0, 0, 0), (255, 0, 0)}
    assert (picture != written(harness, "글한", color="red")).any()
    assert (picture == written(harness, unicodedata.normalize("NFD", "한글"), color="red")).all()


@given(
    st.text("ab Wg.\n-한글日本、", min_size=1, max_size=60),
    st.integers(30, 200),
    st.sampled_from(["left", "center", "right"]),
)
def test_the_measured_size_is_the_drawn_size(text, wrap, align):
    with Harness(State(), size=(220, 1200)) as harness:
        text = f"田{text}田"  # glyphs that fill their cells, so that ink shows where the box ends
        width, height = harness.game.canvas.measure(text, 12, wrap=wrap)
        x, y, ink_width, ink_height = ink_box(written(harness, text, 0, 0, size=12, wrap=wrap, align=align))
    assert x + ink_width <= width <= wrap
    assert height - 4 <= y + ink_height <= height


def test_anchor_and_alignment(studio):
    harness = studio()
    width, height = harness.game.canvas.measure("ab", 12)
    assert (
        written(harness, "ab", 50, 50, size=12, anchor="bottomright")
        == written(harness, "ab", 50 - width, 50 - height, size=12)
    ).all()
    lefts = [
        ink_box(written(harness, "田田田\n田", size=12, align=align)[24:])[0] for align in ("left", "center", "right")
    ]
    assert lefts == [lefts[0], lefts[0] + 12, lefts[0] + 24]


def test_outline_and_shadow_lie_behind_the_letters(studio):
    harness = studio()
    plain = written(harness, "Hi")
    x, y, width, height = ink_box(plain)
    outlined, shadowed = (
        written(harness, "Hi", outline=2, outline_color="red"),
        written(harness, "Hi", shadow=(3, 1), shadow_color="red"),
    )
    assert ink_box(outlined) == (x - 2, y - 2, width + 4, height + 4)
    assert ink_box(shadowed) == (x, y, width + 3, height + 1)
    assert (outlined[..., 1] == plain[..., 1]).all()


@needs_second_font
def test_another_font_is_kerned_and_falls_back_to_the_bundled_one(play):
    harness = play()
    font, measure = harness.game.assets.font(SECOND_FONT, 48), harness.game.canvas.measure
    assert measure("AV", font=font).x < measure("A", font=font).x + measure("V", font=font).x
    borrowed, own = written(harness, "한", font=font), written(harness, "한", size=48)
    assert ink_box(borrowed)[2:] == ink_box(own)[2:]
    assert borrowed.sum() == own.sum()


def test_a_glyph_that_no_font_has_warns_once(play):
    harness = play()
    with pytest.warns(UserWarning, match="U\\+13000") as caught:
        for size in (12, 24):
            written(harness, "\U00013000", size=size)
    assert len(caught) == 1


@pytest.mark.parametrize("text", ["", " ", "\n", "\0", "\u200b", "\t\r\n"])
def test_text_with_nothing_to_show_shows_nothing(play, text):
    assert not written(play(), text).any()


def test_memory_is_bounded_over_100_000_different_strings(play):
    harness = play(size=(8, 8))
    harness.state.draw = lambda canvas: [canvas.text(f"{harness.game.ticks}:{n}", 99, 0, 12) for n in range(1000)]
    harness.run(frames=80)
    tracemalloc.start()
    harness.run(frames=20)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 3 << 20


def test_ever_changing_sizes_stay_within_the_glyph_budget(play, monkeypatch):
    monkeypatch.setattr(glyphs, "_BUDGET_BYTES", 200_000)
    harness = play()
    expected = written(harness, "abc")
    for size in range(10, 110):
        written(harness, "abc", size=size)
    assert len(harness.game.__engine__.graphics.registry.atlas.entries) < 100
    assert (written(harness, "abc") == expected).all()


@pytest.mark.parametrize(
    "style",
    [{"size": 0}, {"size": 70_000}, {"wrap": 0}, {"align": "middle"}, {"font": "a.ttf"}, {"outline": -1}, {"size": []}],
)
def test_a_bad_text_option_is_named(play, style):
    with pytest.raises(EngineError, match=next(iter(style))):
        written(play(), "a", **style)


def test_a_text_that_is_too_long_is_refused_at_the_call(play):
    with pytest.raises(EngineError, match="1,000,001 characters"):
        play().game.canvas.text("a" * 1_000_001, 0, 0)


@pytest.mark.parametrize("x", ["1", None, [1]])
def test_a_bad_position_is_named(play, x):
    with pytest.raises(EngineError, match="x="):
        play().game.canvas.text("a", x, 0)


def test_text_keeps_its_place_among_other_drawing(play):
    def draw(canvas):
        canvas.text("田", 0, 0, color="red")
        canvas.rect(0, 0, 60, 30, "blue")
        canvas.text("田", 30, 0, color=(0, 255, 0))
        canvas.text("", 0, 0)
        canvas.rect(30, 0, 30, 10, "blue")

    picture = painted(play(), draw)
    assert not picture[..., 0].any()
    assert picture[10:, 30:, 1].any()
    assert not picture[:10, :, 1].any()


LABELS = st.tuples(
    st.sampled_from(["1", "12", "a\nb", ""]),
    st.sampled_from([0, 9.5]),
    st.sampled_from([{}, {"color": "red"}, {"outline": 1, "outline_color": "blue"}, {"shadow": [1, 1], "alpha": 0.5}]),
    st.booleans(),
)


@given(st.lists(LABELS, max_size=4), st.lists(LABELS, max_size=4))
def test_a_frame_does_not_depend_on_the_frame_before(earlier, labels):
    def picture_after(*frames):
        def draw(canvas, frame):
            for text, x, style, has_box in frame:
                canvas.text(text, x, 0, 12, **style)
                if has_box:
                    canvas.rect(0, 4, 30, 2, "green")

        with Harness(State(), size=(32, 32)) as harness:
            return [painted(harness, lambda canvas, frame=frame: draw(canvas, frame)) for frame in frames][-1]

    assert (picture_after(labels + earlier, earlier + labels, labels) == picture_after(labels)).all()


def test_only_the_label_that_changed_is_written_again(play, monkeypatch):
    harness, lines, write = play(), [], LineSetter.write
    harness.state.draw = lambda canvas: [
        canvas.text("Lives", 0, 0),
        canvas.text("one two", harness.game.ticks, 30, wrap=50, outline=1),
        canvas.text(harness.game.ticks, 0, 90),
    ]
    harness.run(frames=1)
    monkeypatch.setattr(LineSetter, "write", lambda self, line: lines.append(line) or write(self, line))
    harness.run(frames=2)
    assert lines == [str(harness.game.ticks - 1), str(harness.game.ticks)]


def test_a_setter_that_forgets_its_steps_still_writes_the_same(play, monkeypatch):
    with Harness(State()) as harness:
        expected = written(harness, "the quick brown fox")
    monkeypatch.setattr(line_setter, "_MOST_STEPS", 5)
    assert (written(play(), "the quick brown fox") == expected).all()
