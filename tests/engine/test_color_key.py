import json

import numpy as np
import pytest
from PIL import Image as Picture

from engine import EngineError, State
from engine.devtools.hot_swap import swap_in

MAGENTA, GREEN = (255, 0, 255), (0, 200, 0)


def frames(color=GREEN):
    """Two frames of 4 x 4, each a square of 2 x 2 on magenta."""
    pixels = np.full((4, 8, 3), MAGENTA, np.uint8)
    pixels[1:3, 1:3] = pixels[1:3, 5:7] = color
    return pixels


SOLID = (frames() == GREEN).all(axis=2)


@pytest.fixture
def folder(tmp_path):
    Picture.fromarray(frames()).save(tmp_path / "a.png")
    places = [{"filename": str(x), "frame": {"x": x, "y": 0, "w": 4, "h": 4}} for x in (0, 4)]
    (tmp_path / "a.json").write_text(json.dumps({"frames": places, "meta": {"image": "a.png"}}))
    return tmp_path.resolve()


@pytest.mark.parametrize("ending", ["png", "bmp"])
@pytest.mark.parametrize("mode", ["RGB", "P"])
def test_the_colour_becomes_transparent(play, tmp_path, ending, mode):
    Picture.fromarray(frames()).convert(mode, palette=Picture.Palette.ADAPTIVE).save(tmp_path / f"a.{ending}")
    pixels = play(assets=tmp_path).game.assets.image(f"a.{ending}", color_key="magenta").pixels
    assert np.array_equal(pixels[..., 3], SOLID * 255)
    assert (pixels[SOLID] == (*GREEN, 255)).all()


def test_each_key_has_its_own_image_however_it_is_written(play, folder):
    assets = play(assets=folder).game.assets
    keyed = assets.image("a.png", color_key="#f0f")
    assert keyed is assets.image("a.png", color_key=list(MAGENTA))
    assert assets.image("a.png").pixels[..., 3].all()
    assert np.array_equal(assets.image("a.png", color_key=GREEN).pixels[..., 3] > 0, ~SOLID)
    assets.release(keyed)
    assert assets.image("a.png", color_key="magenta").pixels[0, 0, 3] == 0
    with pytest.raises(EngineError, match="Did you mean 'magenta'"):
        assets.image("a.png", color_key="magneta")


@pytest.mark.parametrize("kind", ["a.png", "a.json", "array", "image"])
def test_every_kind_of_sheet_takes_a_key(play, folder, kind):
    assets = play(assets=folder).game.assets
    source = {"array": frames(), "image": assets.image("a.png")}.get(kind, kind)
    assert np.array_equal(assets.sheet(source, color_key="magenta")[1].pixels[..., 3] > 0, SOLID[:, 4:])
    assert assets.sheet(source)[1].pixels[..., 3].all()


def test_a_smooth_frame_has_no_fringe(studio, folder):
    class Show(State):
        def draw(self, canvas):
            canvas.clear(GREEN)
            frame = self.assets.sheet("a.png", smooth=True, color_key="magenta")[0]
            canvas.image(frame, 32, 32, scale=9, angle=20, anchor="center")

    shot = studio(Show(), assets=folder).game.screenshot()
    assert np.abs(shot[..., :3].astype(int) - GREEN).max() <= 4


def test_a_reloaded_file_keeps_its_key(play, folder):
    game = play(assets=folder).game
    held = [game.assets.image("a.png", color_key="magenta")]
    held += [game.assets.sheet(name, color_key="magenta")[0] for name in ("a.png", "a.json")]
    plain = game.assets.image("a.png")
    Picture.fromarray(frames((0, 0, 90))).save(folder / "a.png")
    assert swap_in(game.__engine__, folder / "a.png")
    for image in held:
        assert (image.pixels[0, 0, 3], *image.pixels[1, 1]) == (0, 0, 0, 90, 255)
    assert tuple(plain.pixels[0, 0]) == (*MAGENTA, 255)
