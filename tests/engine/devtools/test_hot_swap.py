import json
import shutil

import numpy as np
import pytest

from engine import BUNDLED_ASSETS, EngineError
from engine.devtools.hot_swap import swap_in
from engine.sdl.surfaces import save_png
from tests.conftest import ROOT
from tests.engine.formats.sheets import write_page
from tests.helpers import painted, solid
from tests.maps import object_layer, tile_layer, write_map


@pytest.fixture
def harness(play, tmp_path):
    harness = play(size=(64, 16), assets=tmp_path)
    harness.swap = lambda path: swap_in(harness.game.__engine__, path)
    return harness


def test_a_saved_image_reaches_every_sheet_crop_and_map_cut_from_it(harness, tmp_path):
    assets, path = harness.game.assets, tmp_path / "tiles.png"
    level = harness.state.world.load_map(write_map(tmp_path, tile_layer([[2 | 1 << 29]])))
    sheet = json.loads((ROOT / "tests/samples/hero.json").read_bytes()) | {"meta": {"image": "tiles.png"}}
    (tmp_path / "hero.json").write_text(json.dumps(sheet))
    images = [
        assets.sheet("tiles.png", (16, 16))[3],
        assets.image(path).crop(1, 1, 30, 30).crop(0, 0, 16, 16),
        assets.sheet("hero.json")[2],
    ]

    def draw(canvas):
        canvas.tilemap(level)
        for index, image in enumerate(images, 1):
            canvas.image(image, 16 * index, 0)

    painted(harness, draw)
    save_png(solid(64, 32, (1, 2, 3, 255)), path)
    assert harness.swap(path)
    assert (painted(harness, draw) == (1, 2, 3)).all()
    save_png(solid(8, 8, (1, 2, 3, 255)), path)
    assert not harness.swap(path)


def test_a_saved_xml_sheet_or_its_image_reaches_the_frames(harness, tmp_path):
    path, atlas = (
        tmp_path / "a.xml",
        '<TextureAtlas><SubTexture name="{}" x="{}" y="0" width="1" height="1"/></TextureAtlas>',
    )
    save_png(np.array([[(1, 0, 0, 255), (2, 0, 0, 255)]], np.uint8), tmp_path / "a.png")
    path.write_text(atlas.format("coin", 0))
    coin = harness.game.assets.sheet("a.xml")["coin"]
    path.write_text(atlas.format("coin", 1))
    assert (harness.swap(path), coin.pixels[0, 0, 0]) == (True, 2)
    save_png(solid(2, 1, (3, 0, 0, 255)), tmp_path / "a.png")
    assert (harness.swap(tmp_path / "a.png"), coin.pixels[0, 0, 0]) == (True, 3)
    path.write_text(atlas.format("gem", 1))
    assert not harness.swap(path)


def test_a_saved_further_page_of_a_sheet_reaches_the_frames(harness, tmp_path):
    page = write_page(tmp_path, 1, [2, 3])
    frame = harness.game.assets.sheet(write_page(tmp_path, 0, [1]))["walk_2.png"]
    page.write_text(page.read_text().replace('"x": 0', '"x": 1'))
    assert (harness.swap(page), frame.pixels[0, 0, 0]) == (True, 3)
    save_png(solid(2, 1, (9, 0, 0, 255)), tmp_path / "pack-1.png")
    assert (harness.swap(tmp_path / "pack-1.png"), frame.pixels[0, 0, 0]) == (True, 9)
    assert not harness.swap(write_page(tmp_path, 1, [2, 4]))


def test_a_sheet_follows_its_file_to_another_image(harness, tmp_path):
    page = write_page(tmp_path, 0, [1])
    frame = harness.game.assets.sheet(page)[0]
    save_png(solid(1, 1, (5, 0, 0, 255)), tmp_path / "new.png")
    page.write_text(page.read_text().replace("pack-0.png", "new.png"))
    assert harness.swap(page)
    save_png(solid(1, 1, (6, 0, 0, 255)), tmp_path / "new.png")
    assert (harness.swap(tmp_path / "new.png"), frame.pixels[0, 0, 0]) == (True, 6)


def test_a_saved_map_changes_what_is_drawn_and_solid_but_new_objects_need_a_restart(harness, tmp_path):
    world, path = harness.state.world, write_map(tmp_path, tile_layer("#."), object_layer())
    ground = world.load_map(path, solid="ground").layer("ground")
    write_map(tmp_path, tile_layer(".#"), object_layer()).replace(path)
    assert harness.swap(path)
    assert (ground[1, 0], world.raycast((-9, 8), (99, 8)).point.x) == (1, 16)
    assert np.flatnonzero(harness.screenshot()[0, :, 0])[0] == 16
    write_map(tmp_path, tile_layer(".#"), object_layer({"name": "new"})).replace(path)
    assert not harness.swap(path)


def test_a_saved_sound_replaces_the_old_one_and_a_half_written_one_does_not(harness, tmp_path):
    path = shutil.copyfile(BUNDLED_ASSETS / "sounds" / "move.wav", tmp_path / "a.wav")
    sound = harness.game.assets.sound("a.wav")
    path.write_bytes(b"RIFF")
    with pytest.raises(EngineError):
        harness.swap(path)
    harness.game.audio.play(sound)
    shutil.copyfile(BUNDLED_ASSETS / "sounds" / "bomb.wav", path)
    assert harness.swap(path)
    assert sound.seconds == pytest.approx(1.1, abs=0.01)
    assert harness.game.audio.play(sound, loop=True).playing


def test_only_files_that_the_game_has_used_matter(harness, tmp_path):
    (tmp_path / "words.txt").touch()
    assert harness.swap(tmp_path / "words.txt")
    harness.game.assets.find("words.txt")
    assert not harness.swap(tmp_path / "words.txt")
