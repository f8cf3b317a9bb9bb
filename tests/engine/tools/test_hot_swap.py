import json
import shutil

import numpy as np
import pytest

from engine import BUNDLED_ASSETS, EngineError
from engine.sdl.surfaces import save_png
from engine.tools.hot_swap import swap_in
from tests.conftest import ROOT
from tests.helpers import painted, solid
from tests.maps import object_layer, tile_layer, write_map


@pytest.fixture
def harness(play, tmp_path):
    harness = play(size=(64, 16), assets=tmp_path)
    harness.swap = lambda path: swap_in(harness.game._runtime, path)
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
