import struct
import unicodedata

import numpy as np
import pytest

from engine import EngineError
from engine.sdl.surfaces import save_png
from tests.helpers import noise

PIXELS = np.dstack([noise(6, 4), noise(6, 4, seed=1)[..., 0]])


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "내 게임" / "Art").mkdir(parents=True)
    save_png(PIXELS, tmp_path / "내 게임" / "Art" / unicodedata.normalize("NFD", "용사 Hero.PNG"))
    return tmp_path / "내 게임"


@pytest.fixture
def assets(play, folder):
    return play(assets=folder).game.assets


def test_a_path_as_windows_or_macos_would_take_it_finds_the_same_cached_image(assets):
    image = assets.image("art\\용사 hero.png")
    assert (image.pixels == PIXELS).all()
    assert assets.image("Art/../Art/용사 Hero.PNG") is image


def test_assets_load_from_any_working_directory(python, folder, tmp_path):
    (folder / "Art").rename(folder / "assets")
    (folder / "main.py").write_text(
        "from engine import *; print(Engine('x', headless=True).assets.image('용사 Hero.PNG').size)", "utf-8"
    )
    assert python(folder / "main.py", cwd=tmp_path.anchor).stdout == "(6, 4)\n"


def test_under_a_test_runner_assets_are_found_beside_the_states_package(python, folder):
    (folder / "Art").rename(folder / "assets")
    (folder / "screens").mkdir()
    (folder / "screens" / "play.py").write_text("import engine\nclass Play(engine.State): pass")
    source = f"""
import sys
sys.path.append({str(folder)!r})
from engine.testing import Harness
from screens.play import Play
print(Harness(Play()).state.assets.image("용사 Hero.PNG").size)
"""
    assert python(source=source).stdout == "(6, 4)\n"


def test_a_missing_file_names_where_it_was_sought_and_the_nearest_match(assets, folder):
    (folder / "enemy.png").touch()
    with pytest.raises(EngineError, match=r"Looked for .*내 게임.enmy\.png\. Did you mean 'enemy\.png'"):
        assets.image("enmy.png")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"not a picture", "Cannot read"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", 30_000, 30_000), "30,000 x 30,000"),
    ],
)
def test_a_bad_image_is_named(assets, folder, data, cause):
    (folder / "bad.png").write_bytes(data)
    with pytest.raises(EngineError, match=cause) as caught:
        assets.image("bad.png")
    assert "bad.png" in str(caught.value)


def test_a_bad_font_fails_as_it_is_loaded(assets, folder):
    (folder / "bad.ttf").write_bytes(b"junk")
    with pytest.raises(EngineError, match=r"bad\.ttf"):
        assets.font("bad.ttf", 12)


def test_an_array_is_copied_and_must_be_bytes(assets):
    array = PIXELS.copy()
    image = assets.image(array[::-1])
    array[:] = 0
    assert (image.pixels == PIXELS[::-1]).all()
    with pytest.raises(EngineError, match="uint8"):
        assets.image(np.zeros((2, 2, 3)))


def test_a_released_image_is_read_again(assets, folder):
    save_png(PIXELS, folder / "a.png")
    assets.release(assets.image("a.png"))
    save_png(PIXELS[:2], folder / "a.png")
    assert assets.image("a.png").size == (6, 2)


def test_a_grid_with_margin_and_spacing(assets):
    pixels = noise(12, 7)
    sheet = assets.sheet(pixels, cell=(2, 2), margin=1, spacing=1)
    assert len(sheet) == 8
    assert (sheet[5].pixels[..., :3] == pixels[4:6, 4:6]).all()
    with pytest.raises(EngineError, match="does not divide"):
        assets.sheet(pixels, cell=(5, 7))
