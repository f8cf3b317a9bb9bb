import shutil

import numpy as np
import pytest

from engine import EngineError
from engine.sdl.surfaces import save_png
from tests.conftest import ROOT
from tests.helpers import solid
from tests.maps import TILES

SAMPLES = ROOT / "tests" / "samples"
ATLAS = (SAMPLES / "atlas.xml").read_text("utf-8")


@pytest.fixture
def load(play, tmp_path):
    assets = play().game.assets
    shutil.copytree(SAMPLES / "타일", tmp_path / "타일")

    def run(text=ATLAS, encoding="utf-8"):
        (tmp_path / "atlas.XML").write_bytes(text.encode(encoding))
        return assets.sheet(tmp_path / "atlas.XML")

    return run


def placed(part):
    whole = np.zeros((16, 16, 3), np.uint8)
    whole[3:9, 2:12] = part
    return whole


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (ATLAS, "utf-8"),
        (ATLAS.replace("\n", "\r\n"), "utf-8-sig"),
        (ATLAS.replace("UTF-8", "UTF-16"), "utf-16"),
        (ATLAS.partition("\n")[2].replace('"16"', '"16.0"'), "utf-8"),
    ],
    ids=["plain", "BOM and CRLF", "UTF-16", "no declaration and decimals"],
)
def test_frames_come_back_whole_and_upright(load, text, encoding):
    expected = {
        "walk10.png": TILES[:16, :16],
        "walk2.png": placed(TILES[:6, 16:26]),
        "점프0000": placed(np.rot90(TILES[:10, 32:38])),
        "점프0001": np.rot90(TILES[:16, 48:56]),
        "nothing": np.zeros((2, 4, 3)),
    }
    sheet = load(text, encoding)
    assert sheet.names == tuple(expected)
    for name, pixels in expected.items():
        assert np.array_equal(sheet[name].pixels[..., :3], pixels), name


def test_numbered_frames_make_a_clip_and_share_a_pivot(load):
    sheet = load()
    assert {name: clip.frames for name, clip in sheet.clips.items()} == {"walk": (1, 0), "점프": (2, 3)}
    assert sheet.pivots == ((0, 0), (0, 0), (0.5, 0.25), (0.5, 0.5), (0, 0))


def test_texturepackers_generic_xml(load):
    sprite = '<sprite n="a" x="32" y="0" w="6" h="10" oX="2" oY="3" oW="16" oH="16" r="y" pX="0.5" pY="1"/>'
    sheet = load(f'<TextureAtlas imagePath="타일/tiles.png">{sprite}</TextureAtlas>')
    assert np.array_equal(sheet["a"].pixels[..., :3], placed(np.rot90(TILES[:10, 32:38])))
    assert sheet.pivots == ((0.5, 1),)


def test_the_image_of_the_files_own_name_comes_before_the_one_that_it_names(load, tmp_path):
    save_png(solid(64, 16, (1, 2, 3, 255)), tmp_path / "atlas.png")
    assert (load()[0].pixels == (1, 2, 3, 255)).all()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ATLAS.replace("tiles.png", "gone.png"), "gone.png' was not found"),
        (ATLAS.replace('x="48"', 'x="60"'), "'점프0001' lies outside"),
        (ATLAS.replace('x="48"', ""), "frame '점프0001': x is missing"),
        (ATLAS.replace('frameWidth="4" frameHeight="2"', 'frameWidth="30000" frameHeight="30000"'), "million pixels"),
        (ATLAS[:-20], "not valid XML"),
        ("<TextureAtlas/>", "0 frames"),
        ("<plist/>", "not a <TextureAtlas>"),
        ('<!DOCTYPE a [<!ENTITY a "b">]><TextureAtlas/>', "DOCTYPE"),
    ],
    ids=["image", "outside", "field", "size", "cut short", "no frames", "other XML", "entities"],
)
def test_a_bad_atlas_names_the_file_and_the_place(load, text, cause):
    with pytest.raises(EngineError, match=f"atlas.XML.*{cause}"):
        load(text)
