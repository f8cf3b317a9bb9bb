import io
import unicodedata

import numpy as np
import pytest
from PIL import Image as Picture

from engine.devtools.bundle import program_name
from engine.devtools.windows_icon import windows_icon
from engine.loop.icon import read_icon


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("용사의 검: Part 2", "용사의 검 Part 2"),
        (unicodedata.normalize("NFD", "한글"), "한글"),
        ("Kim's <A/B>\\*|\"?\n", "Kims A B"),
        ("../..", "folder"),
        ("???", "folder"),
        ("To be continued...", "To be continued"),
        ("NUL", "game NUL"),
        ("con.v2", "game con.v2"),
        ("Licenses", "game Licenses"),
        ("Contra", "Contra"),
        ("가" * 200, "가" * 50),
    ],
    ids=ascii,
)
def test_a_title_becomes_a_name_that_every_system_allows(title, name):
    assert program_name(title, "folder") == name


def test_another_program_reads_the_icon_upright_with_hard_edges(tmp_path):
    pixels = np.random.default_rng(0).integers(0, 256, (8, 16, 4), np.uint8)
    pixels[..., 3] = 255
    Picture.fromarray(pixels).save(tmp_path / "wide.png")
    square = np.pad(pixels, ((4, 4), (0, 0), (0, 0)))
    icon = Picture.open(io.BytesIO(windows_icon(read_icon(tmp_path / "wide.png"))))
    for scale in (1, 2, 4, 16):
        shown = np.array(icon.ico.getimage((16 * scale, 16 * scale)))
        assert np.array_equal(shown, square.repeat(scale, 0).repeat(scale, 1))
