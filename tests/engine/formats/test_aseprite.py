import json

import numpy as np
import pytest

from engine import EngineError
from tests.conftest import ROOT
from tests.engine.formats.sheets import LAYERS, TAGS, write_export
from tests.maps import TILES


@pytest.fixture
def assets(play):
    return play().game.assets


@pytest.fixture
def played(assets, tmp_path):
    """Exports with these options, and gives the (layer, frame) pairs that each clip plays."""

    def run(edit=None, **options):
        path = write_export(tmp_path, **options)
        if edit:
            path.write_text(edit(path.read_text()))
        sheet = assets.sheet(path)
        sources = [(int(frame.pixels[0, 0, 1]), int(frame.pixels[0, 0, 0])) for frame in sheet]
        return {name: [sources[index] for index in clip.frames] for name, clip in sheet.clips.items()}

    return run


def drawn_in_aseprite(tags=TAGS, empty=(), split_layers=False):
    clips = {}
    for layer in range(2 if split_layers else 1):
        for tag, (first, last) in tags.items():
            if frames := [(layer, number) for number in range(first, last + 1) if (layer, number) not in empty]:
                clips.setdefault(tag, frames)
                if split_layers:
                    clips[f"{LAYERS[layer]}/{tag}"] = frames
    return clips


EMPTY = {
    "nothing empty": (),
    "in the middle": {(0, 1), (0, 4), (1, 6)},
    "at the start": {(0, 0), (0, 3), (1, 0)},
    "at the end": {(0, 13), (1, 13), (1, 12)},
    "the first layer's first tag": {(0, 0), (0, 1), (0, 2)},
    "a whole tag": {(0, 4), (0, 5), (0, 8)},
}


@pytest.mark.parametrize("empty", EMPTY.values(), ids=EMPTY)
@pytest.mark.parametrize("split_layers", [False, True])
@pytest.mark.parametrize(
    ("name", "split_tags"),
    [
        (None, False),
        (None, True),
        ("{layer}/{frame:03}", False),
        ("hero2_{layer}_{tag}_{tagframe}", False),
        ("{frame}-{tag}-{layer}-v2.png", False),
        ("{layer} {tag} {frame1}", True),
    ],
)
def test_each_tag_plays_its_own_frames_whatever_was_split_or_left_out(played, name, split_tags, split_layers, empty):
    clips = played(name=name, split_tags=split_tags, split_layers=split_layers, empty=empty)
    assert clips == drawn_in_aseprite(TAGS, empty, split_layers)


@pytest.mark.parametrize("name", [None, "{tag}_{frame}"])
@pytest.mark.parametrize("empty", [(), {(0, 3), (0, 5)}])
@pytest.mark.parametrize("exported", [["idle"], ["run", "step"], ["step"], ["hit 2"], ["fall"]], ids=str)
def test_an_export_of_one_tag_has_that_clip_and_those_inside_it(played, exported, empty, name):
    clips = played(only=exported[0], empty=empty, name=name)
    assert clips == drawn_in_aseprite({tag: TAGS[tag] for tag in exported}, empty)


@pytest.mark.parametrize(
    "options",
    [
        {"name": "{frame1}"},
        {"name": "{frame1:04}", "empty": {(0, 6)}},
        {"name": "hero {frame1}.aseprite"},
        {"name": "hero"},
        {"name": "{tag}"},
        {"name": "{tag}", "split_tags": True},
        {"name": "{frame}", "split_tags": True},
        {"name": "hero_idle_{frame}", "empty": {(0, 1)}},
        {"name": "idle (1) {frame}.ase", "empty": {(0, 1)}},
        {"name": "hero{tag}{frame}"},
        {"edit": lambda text: json.dumps(json.loads(text), sort_keys=True), "split_tags": True},
        {"edit": lambda text: json.dumps(json.loads(text), sort_keys=True), "empty": {(0, 1)}},
    ],
    ids=lambda options: options.get("name", "sorted keys"),
)
def test_other_ways_of_naming_frames(played, options):
    assert played(**options) == drawn_in_aseprite(empty=options.get("empty", ()))


def test_an_empty_first_frame_is_not_taken_for_counting_from_one(played):
    tags, empty = {"run": (0, 5), "fall": (6, 12)}, {(0, 0), (0, 7)}
    assert played(tags=tags, empty=empty) == drawn_in_aseprite(tags, empty)


def test_layers_that_the_names_do_not_mention_play_the_first(played):
    assert played(name="{frame}", split_layers=True) == drawn_in_aseprite()


def test_tags_are_found_when_their_list_adds_the_title(played):
    tags = [{"name": f"hero-{tag}", "from": first, "to": last} for tag, (first, last) in TAGS.items()]
    assert played(only="fall", frameTags=tags) == {"hero-fall": [(0, 10), (0, 11), (0, 12), (0, 13)]}


@pytest.mark.parametrize(
    "options",
    [
        {"selected": range(3, 8)},
        {"selected": range(3, 14)},
        {"only": "run", "name": "{frame}"},
        {"only": "run", "name": "{frame1}"},
        {"only": "run", "name": "{frame}", "empty": {(0, 5)}},
        {"name": "hero", "empty": {(0, 1)}},
        {"name": "hero{tag}{frame}", "empty": {(0, 1)}},
        {"name": "{frame}", "split_layers": True, "empty": {(0, 1)}},
        {"name": "{frame}", "split_tags": True, "empty": {(0, 1)}},
    ],
    ids=str,
)
def test_an_export_that_does_not_show_what_was_left_out_is_refused_with_the_fix(played, options):
    with pytest.raises(EngineError, match=r"hero.json: .*In Aseprite, export all frames or one tag"):
        played(**options)


def test_selected_frames_load_when_there_are_no_tags(assets, tmp_path):
    sheet = assets.sheet(write_export(tmp_path, tags={}, selected=range(3, 6)))
    assert [frame.pixels[0, 0, 0] for frame in sheet] == [3, 4, 5]


def test_pivots_and_durations_stay_with_their_frames(assets):
    sheet = assets.sheet(ROOT / "tests/samples/export.json")
    assert {name: clip.frames for name, clip in sheet.clips.items()} == {
        "run": (1, 0),
        "몸/run": (1, 0),
        "hat/run": (2,),
    }
    assert (sheet.pivots, sheet.durations) == (((0.25, 0.25), (0.5, 1), (0.5, 1)), (0.1, 0.05, 0.08))


def test_inner_padding_and_trimming_by_or_splitting_a_grid_leave_the_sprites_own_size(assets):
    expected = np.zeros((3, 8, 8, 3), np.uint8)
    expected[0, 2:6, 1:7] = TILES[1:5, 1:7]
    expected[1, 6:, :5] = TILES[1:3, 10:15]
    expected[2] = TILES[1:9, 17:25]
    sheet = assets.sheet(ROOT / "tests/samples/export.json")
    assert np.array_equal([frame.pixels[..., :3] for frame in sheet], expected)


def test_merged_duplicates_share_pixels_but_keep_their_own_place(assets, tmp_path):
    path = write_export(tmp_path, tags={"a": (0, 1)}, selected=range(5, 7))
    data = json.loads(path.read_text())
    for x, frame in enumerate(data["frames"].values()):
        frame["frame"]["x"] = 0
        frame |= {"spriteSourceSize": {"x": x, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": 2, "h": 1}}
    path.write_text(json.dumps(data))
    sheet = assets.sheet(path)
    assert [sheet[index].pixels[0, :, 0].tolist() for index in sheet.clips["a"].frames] == [[5, 0], [0, 5]]
