import numpy as np
import pytest

from engine.graphics.text import merging, runs
from tests.helpers import painted

BACKGROUND = (40, 200, 120)


def shown(harness, text="HIT 99\n한글", **style):
    def draw(canvas):
        canvas.clear(BACKGROUND)
        canvas.text(text, 64, 40, 20, anchor="center", align="center", **style)

    return painted(harness, draw)


@pytest.mark.parametrize(
    "style",
    [
        {"outline": 4},
        {"shadow": (2, -3), "shadow_color": "red"},
        {"outline": 2, "shadow": (3, 3), "color": "yellow", "outline_color": "blue", "wrap": 40},
        {
            "outline": 3,
            "shadow": (4, 2),
            "color": "#ff000080",
            "outline_color": "#0000ff60",
            "shadow_color": "#00000090",
        },
    ],
)
@pytest.mark.parametrize("alpha", [0, 0.3, 0.9])
def test_text_fades_as_one_picture(studio, style, alpha):
    harness = studio(size=(128, 80))
    full, faded = shown(harness, **style), shown(harness, alpha=alpha, **style)
    assert (full != BACKGROUND).any()
    assert np.abs(faded - (full * alpha + np.multiply(BACKGROUND, 1 - alpha))).max() <= 4


def test_a_damage_number_is_merged_once_while_it_rises_and_fades(play, monkeypatch):
    harness, merges = play(), []
    monkeypatch.setattr(runs, "merged", lambda *arguments: merges.append(1) or merging.merged(*arguments))
    for age in range(30):
        painted(harness, lambda canvas, age=age: canvas.text(99, 9, 50 - age / 3, outline=2, alpha=1 - age / 30))
    assert len(merges) == 1


def test_ever_changing_faded_text_stays_within_its_budget(play, monkeypatch):
    monkeypatch.setattr(runs, "_MERGED_BUDGET_BYTES", 100_000)
    harness = play(size=(128, 80))
    expected = shown(harness, 0, outline=2, alpha=0.5)
    for number in range(200):
        shown(harness, number, outline=2, alpha=0.5)
    assert len(harness.game.__engine__.graphics.registry.atlas.entries) < 60
    assert (shown(harness, 0, outline=2, alpha=0.5) == expected).all()


def test_text_that_is_too_large_to_merge_fades_layer_by_layer(play):
    harness = play(size=(128, 80))
    assert (shown(harness, shadow=(1e6, 1e6), alpha=0.5) == shown(harness, alpha=0.5)).all()


@pytest.mark.parametrize("text", ["", " ", "\n", "\u200b"])
def test_faded_text_with_no_ink_shows_nothing(play, text):
    assert (shown(play(), text, outline=1, alpha=0.5) == BACKGROUND).all()
