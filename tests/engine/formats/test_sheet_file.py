import json
import shutil

import numpy as np
import pytest

from engine import EngineError, Sprite
from tests.conftest import ROOT
from tests.engine.formats.sheets import write_page
from tests.maps import TILES

SAMPLES = ROOT / "tests" / "samples"


@pytest.fixture
def harness(play):
    return play(tick_rate=20)


@pytest.fixture
def load(harness, tmp_path):
    """Loads the sample sheet, after `change` has edited its JSON."""

    def run(change=lambda sheet: None, encoding="utf-8"):
        shutil.copytree(SAMPLES / "타일", tmp_path / "타일")
        sheet = json.loads((SAMPLES / "hero.json").read_bytes())
        change(sheet)
        (tmp_path / "hero.json").write_text(json.dumps(sheet, ensure_ascii=False), encoding)
        return harness.game.assets.sheet(tmp_path / "hero.json")

    return run


def reordered(sheet):
    sheet["frames"] = dict(reversed(sheet["frames"].items()))


def as_array(sheet):
    sheet["frames"] = [{"filename": name, **frame} for name, frame in sheet["frames"].items()]


@pytest.mark.parametrize(
    ("change", "encoding"), [(lambda sheet: None, "utf-8"), (as_array, "utf-8-sig"), (reordered, "utf-16")]
)
def test_trimmed_and_rotated_frames_come_back_whole_and_upright(load, change, encoding):
    sheet = load(change, encoding)
    expected = np.zeros((16, 16, 3), np.uint8)
    expected[3:9, 2:12] = np.rot90(TILES[:10, 16:22])
    assert (len(sheet), sheet["용사 1"]) == (4, sheet[1])
    assert (sheet[1].pixels[..., :3] == expected).all()
    assert sheet.pivots == ((0, 0), (0.5, 1), (0.25, 0.5), (0.25, 0.5))


def test_a_sprite_follows_the_files_durations_unless_told_otherwise(harness, load):
    sheet = load()
    timed, counted, seen = Sprite(sheet), Sprite(sheet, every=1), []
    for sprite in (timed, counted):
        sprite.play("run")
    for _ in range(7):
        seen.append(f"{timed.frame}{counted.frame}")
        harness.run(ticks=1)
    assert seen == ["00", "01", "12", "20", "21", "02", "00"]


@pytest.mark.parametrize(
    ("direction", "repeat", "frames", "loop"),
    [
        ("forward", None, "123", True),
        ("reverse", "0", "321", True),
        ("pingpong", None, "1232", True),
        ("pingpong_reverse", None, "3212", True),
        ("forward", "2", "123123", False),
        ("pingpong", "1", "123", False),
        ("pingpong", "2", "12321", False),
        ("pingpong_reverse", 3, "3212321", False),
    ],
)
def test_tags_in_all_four_directions_and_with_repeats(load, direction, repeat, frames, loop):
    tag = {"name": "run", "from": 1, "to": 3, "direction": direction, "repeat": repeat}
    clip = load(lambda sheet: sheet["meta"].update(frameTags=[tag])).clips["run"]
    assert ("".join(map(str, clip.frames)), clip.loop) == (frames, loop)


def test_texturepackers_animations_become_clips(load):
    assert load(lambda sheet: sheet.update(animations={"hop": ["용사 3", "용사 0"]})).clips["hop"].frames == (3, 0)


@pytest.mark.parametrize(
    ("written", "beside"), [("C:\\Users\\artist\\Walk.PNG", "walk.png"), ("/old/name.png", "hero.png")]
)
def test_a_stale_image_path_finds_the_picture_beside_the_file(load, tmp_path, written, beside):
    shutil.copy(SAMPLES / "타일" / "tiles.png", tmp_path / beside)
    assert (load(lambda sheet: sheet["meta"].update(image=written))[0].pixels[..., :3] == TILES[:16, :16]).all()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda sheet: sheet["meta"].update(image="gone.png"), "'gone.png' was not found"),
        (lambda sheet: sheet["frames"]["용사 3"]["frame"].update(x=60), "'용사 3' lies outside"),
        (lambda sheet: sheet["meta"]["frameTags"][0].update(to=9), "tag 'run': to must be"),
        (lambda sheet: sheet["frames"]["용사 0"].update(sourceSize={"w": 30_000, "h": 30_000}), "million pixels"),
        (lambda sheet: sheet.pop("frames"), "no frames"),
    ],
)
def test_a_bad_sheet_names_the_file_and_the_place(load, change, cause):
    with pytest.raises(EngineError, match=f"hero.json.*{cause}"):
        load(change)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ([1, 2, 10], None),
        (None, [1, 2, 10]),
        ([1, 2, 10], [1, 2, 10]),
        ([1, 10], [2]),
    ],
    ids=["on the first page", "on the second page", "on both", "a part on each"],
)
@pytest.mark.parametrize("opened", ["pack-0.json", "pack-1.json"])
def test_an_animation_spans_the_pages_of_a_multipack(harness, tmp_path, first, second, opened):
    write_page(tmp_path, 0, [1, 10], walk=first)
    write_page(tmp_path, 1, [2], walk=second)
    sheet = harness.game.assets.sheet(tmp_path / opened)
    assert [sheet[index].pixels[0, 0, 0] for index in sheet.clips["walk"].frames] == [1, 2, 10]
    assert [frame.pixels[0, 0, 0] for frame in sheet] == ([1, 10, 2] if opened == "pack-0.json" else [2, 1, 10])


def test_a_missing_page_matters_only_to_an_animation_that_needs_it(harness, tmp_path):
    with pytest.raises(EngineError, match=r"pack-0.json.*'walk' needs the page pack-1.json"):
        harness.game.assets.sheet(write_page(tmp_path, 0, [1, 10], walk=[1, 2, 10]))
    assert harness.game.assets.sheet(write_page(tmp_path, 0, [1, 10], walk=[10, 1])).clips["walk"].frames == (1, 0)


def test_releasing_a_multipack_leaves_a_sheet_opened_from_another_page(harness, tmp_path):
    assets, paths = harness.game.assets, [write_page(tmp_path, 0, [1]), write_page(tmp_path, 1, [2])]
    first, second = map(assets.sheet, paths)
    assets.release(first)
    write_page(tmp_path, 1, [3])
    assert assets.sheet(paths[1]) is second
    assert assets.sheet(paths[0])[1].pixels[0, 0, 0] == 3
