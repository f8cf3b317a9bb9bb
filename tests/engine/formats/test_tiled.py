import base64
import gzip
import hashlib
import json
import math
import re
import shutil
import sys
import zlib
from dataclasses import replace
from random import Random

import numpy as np
import pytest
import zstandard
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import EngineError, State
from engine.testing import Harness
from tests.conftest import ROOT
from tests.helpers import painted
from tests.maps import TILESET, object_layer, tile_layer, tile_pixels, write_map

SAMPLES = ROOT / "tests" / "samples"
CELLS = [[1, 0, 8], [2 | 1 << 31, 3, 0]]
RAW = np.array(CELLS, "<u4").tobytes()


@pytest.fixture
def load(play):
    return play().game.assets.tilemap


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SAMPLES, tmp_path / "내 지도")


def encoded(data, compression):
    return tile_layer(CELLS, encoding="base64", compression=compression) | {"data": base64.b64encode(data).decode()}


def described(level):
    records = [layer.__engine__ for layer in level.layers]
    layers = [(replace(record.data, cells=None, image=None), record.cells.tolist()) for record in records]
    return layers, level.bounds, level.background, {k: getattr(v, "name", v) for k, v in level.properties.items()}


def test_xml_and_json_give_the_same_map(load):
    assert described(load(SAMPLES / "town.tmx")) == described(load(SAMPLES / "town.tmj"))


def test_properties_have_their_types(load):
    level = load(SAMPLES / "town.tmx")
    assert level.properties == {
        "이름": "두 줄의\n글",
        "lives": 3,
        "speed": 1.5,
        "dark": True,
        "sky": (1, 2, 3, 255),
        "next": SAMPLES / "town.tmj",
        "goal": 2,
        "wind": {"power": 4},
    }
    assert (level.background, level.object(level.properties["goal"]).name) == ((16, 32, 48, 128), "pond")


def test_a_layer_inherits_from_its_group(load):
    layer = load(SAMPLES / "town.tmx").layer("back/땅")
    assert (layer.offset, layer.opacity, layer.parallax) == ((3, 0), 0.25, (0.25, 1))
    assert [layer[column, 1] for column in range(-1, 4)] == [0, 5, 1, 8, 0]


def test_a_layer_does_not_take_the_blend_mode_of_its_group(play, tmp_path):
    harness = play(size=(32, 16))
    layers = [tile_layer([[1, 0]], "plain"), tile_layer([[0, 1]], "dark", mode="multiply")]
    inner = {"type": "group", "mode": "overlay", "layers": layers}
    level = harness.game.assets.tilemap(
        write_map(tmp_path, {"type": "group", "mode": "add", "layers": [inner]}, width=2)
    )

    def draw(canvas):
        canvas.clear((255, 0, 0))
        canvas.tilemap(level)

    picture = painted(harness, draw)
    assert (picture[:, :16] == tile_pixels(1)).all()
    assert (picture[:, 16:] == tile_pixels(1) * (1, 0, 0)).all()


def test_a_list_inside_a_class_is_the_same_in_xml_and_json(load, tmp_path):
    (tmp_path / "a.tmx").write_text("""
        <map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1"><properties>
          <property name="shop" type="class"><properties>
            <property name="none" type="list"/>
            <property name="stock" type="list">
              <item type="int" value="3"/><item value="key"/><item type="color" value="#ff010203"/>
              <item type="list"><item type="bool" value="true"/></item>
              <item type="class"><properties>
                <property name="type" value="sword"/><property name="value" type="int" value="5"/>
                <property name="sizes" type="list"><item type="float" value="2"/></property>
              </properties></item>
            </property>
          </properties></property>
        </properties></map>""")
    sword = {"type": "sword", "value": 5, "sizes": [{"type": "float", "value": 2}]}
    stock = [("int", 3), ("string", "key"), ("color", "#ff010203"), ("list", [{"type": "bool", "value": True}])]
    shop = {"none": [], "stock": [{"type": kind, "value": value} for kind, value in [*stock, ("class", sword)]]}
    as_json = write_map(tmp_path, properties=[{"name": "shop", "type": "class", "value": shop}])
    expected = {"none": [], "stock": [3, "key", "#ff010203", [True], {"type": "sword", "value": 5, "sizes": [2.0]}]}
    assert repr(load(as_json).properties) == repr(load(tmp_path / "a.tmx").properties) == repr({"shop": expected})


@pytest.mark.parametrize("axis", "xy")
@pytest.mark.parametrize(
    ("orientation", "length", "side", "step", "box"),
    [
        ("hexagonal", 57, 29, 43, 57),
        ("hexagonal", 57, 28, 42, 56),
        ("hexagonal", 56, 29, 42, 55),
        ("hexagonal", 56, 28, 42, 56),
        ("staggered", 57, 29, 28, 56),
    ],
)
def test_staggered_cells_of_odd_sizes_lie_where_tiled_puts_them(
    load, tmp_path, axis, orientation, length, side, step, box
):
    order = 1 if axis == "x" else -1
    width, height = (length, 49)[::order]
    fields = {"orientation": orientation, "staggeraxis": axis, "hexsidelength": side}
    level = load(write_map(tmp_path, tile_layer([[1]]), tilewidth=width, tileheight=height, **fields))
    for along, shift in ((30, 0), (31, 24)):
        cell, corner, size = (along, 5)[::order], (along * step, 5 * 48 + shift)[::order], (box, 48)[::order]
        assert level.cell_box(*cell) == (*corner, *size)
        assert level.cell_at(corner[0] + size[0] / 2, corner[1] + size[1] / 2) == cell


def test_round_objects_have_the_same_bits_on_every_system(load, tmp_path):
    shapes = [{shape: True, "x": 0, "y": 0, "width": 37, "height": 22} for shape in ("ellipse", "capsule")]
    ellipse, capsule = load(write_map(tmp_path, object_layer(*shapes))).objects
    angles = [math.tau * step / 16 for step in range(16)]
    assert np.allclose(ellipse.points, [(18.5 + 18.5 * math.cos(a), 11 + 11 * math.sin(a)) for a in angles])
    bits = np.array(ellipse.points + capsule.points, "<f8").tobytes()
    assert hashlib.sha256(bits).hexdigest()[:16] == "6eaea5d0f6b4cb17"


def test_objects_of_every_shape(load):
    level = load(SAMPLES / "town.tmx")
    point, ellipse, polygon, polyline, text, chest = level.objects
    assert [placed.shape for placed in level.objects] == ["point", "ellipse", "polygon", "polyline", "text", "tile"]
    assert level.point("start") == point.points[0] == (4, 6)
    assert (ellipse.kind, ellipse.box) == ("Water", (1, 3, 10, 4))
    assert np.array(polygon.points) == pytest.approx(np.array([(10, 11), (10, 15), (8, 15)]))
    assert (polyline.box, text.text) == ((0, -2, 9, 3), "안녕")
    assert (chest.name, chest.kind, chest.tile, chest.box) == ("chest", "Chest", 2, (16, 17, 16, 16))
    assert chest.properties == {"heavy": True, "gold": 9, "locked": False}


@pytest.mark.parametrize(
    "layer",
    [
        tile_layer(CELLS),
        encoded(RAW, ""),
        encoded(zlib.compress(RAW), "zlib"),
        encoded(gzip.compress(RAW), "gzip"),
        encoded(zstandard.compress(RAW), "zstd"),
    ],
    ids=["array", "base64", "zlib", "gzip", "zstd"],
)
def test_every_encoding(load, tmp_path, layer):
    assert load(write_map(tmp_path, layer)).layers[0].__engine__.cells.tolist() == CELLS


def test_tiles_as_xml_elements(load, folder):
    text = (folder / "town.tmx").read_text("utf-8")
    elements = '<data><tile gid="1"/><tile/><tile/><tile/><tile/><tile gid="8"/></data>'
    (folder / "town.tmx").write_text(re.sub("<data.*</data>", elements, text, flags=re.S), "utf-8")
    assert load(folder / "town.tmx").layers[0].__engine__.cells.tolist() == [[1, 0, 0], [0, 0, 8]]


def test_zstd_without_its_library_names_the_extra(load, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "zstandard", None)
    with pytest.raises(EngineError, match=r"zstd extra"):
        load(write_map(tmp_path, encoded(zstandard.compress(RAW), "zstd")))


def test_an_infinite_map_has_cells_on_every_side(load, tmp_path):
    chunks = [{"x": x, "y": y, "width": 1, "height": 1, "data": [tile]} for x, y, tile in ((-16, -4, 2), (32, 8, 3))]
    level = load(write_map(tmp_path, {"type": "tilelayer", "name": "a", "chunks": chunks}, infinite=True))
    assert (level.layers[0].find(2), level.layers[0][32, 8], level.bounds) == ([(-16, -4)], 3, (-256, -64, 784, 208))


@pytest.mark.parametrize("name", ["town.tmx", "town.tmj"])
@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("UTF-8", "UTF-16").encode("utf-16"),
        lambda text: text.replace("타일/tiles.", "타일\\\\TILES." if text[0] == "{" else "타일\\TILES.").encode(),
    ],
    ids=["BOM", "CRLF", "UTF-16", "Windows paths"],
)
def test_a_map_as_people_save_it_reads_like_a_clean_one(load, folder, name, resave):
    (folder / name).write_bytes(resave((SAMPLES / name).read_text("utf-8")))
    assert described(load(folder / name)) == described(load(SAMPLES / name))


def nested(depth):
    return {"type": "group", "layers": [nested(depth - 1)] if depth else []}


@pytest.mark.parametrize(
    ("layers", "fields", "cause"),
    [
        ([], {"tilesets": [{"firstgid": 1, "source": "gone.tsx"}]}, r"tilesets\[0\]: cannot find 'gone.tsx'"),
        ([], {"tilesets": [TILESET | {"image": "tile.png"}]}, r"tileset 'tiles'.*Did you mean 'tiles.png'"),
        ([tile_layer([[1, 1], [1, 99]])], {}, r"layer 'ground', cell \(1, 1\): tile 99 is in none"),
        ([object_layer({"id": 7, "gid": 99})], {}, r"layer 'things', object 7: tile 99"),
        ([tile_layer([[1, 1]]) | {"height": 2}], {}, r"layer 'ground': its data holds only 2 cells"),
        ([encoded(zlib.compress(bytes(50_000_000), 1), "zlib")], {}, "more than 6 cells"),
        ([encoded(b"junk", "gzip")], {}, "cannot be unpacked"),
        ([tile_layer([[1]]) | {"width": 100_000, "height": 100_000}], {}, "over 67,108,864"),
        ([nested(70)], {}, "over 64 levels"),
        ([], {"orientation": "oblique"}, "'oblique' is not supported"),
        ([tile_layer([[1]], mode="overlay")], {}, "'overlay' is not supported"),
        ([], {"type": "tileset"}, "not a Tiled map"),
        ([], {"tilewidth": 0}, "tilewidth must be a number from 1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_map_names_the_file_and_the_place(load, tmp_path, layers, fields, cause):
    path = write_map(tmp_path, *layers, **fields)
    with pytest.raises(EngineError, match=f"{path.name}.*{cause}"):
        load(path)


def test_a_template_cycle_is_named(load, tmp_path):
    for name, other in ("ab", "ba"):
        (tmp_path / f"{name}.tj").write_text(json.dumps({"type": "template", "object": {"template": f"{other}.tj"}}))
    with pytest.raises(EngineError, match=r"cycle \(a.tj -> b.tj -> a.tj\)"):
        load(write_map(tmp_path, object_layer({"template": "a.tj"})))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<!DOCTYPE m [<!ENTITY a "b">]><map/>', "DOCTYPE"),
        ("<map>" + "<group>" * 5000 + "</group>" * 5000 + "</map>", "levels"),
        ("[" * 99_999, "JSON"),
    ],
    ids=["entities", "deep XML", "deep JSON"],
)
def test_a_file_built_to_exhaust_the_reader_is_refused(load, tmp_path, text, cause):
    (tmp_path / "map.tmx").write_text(text)
    with pytest.raises(EngineError, match=cause):
        load(tmp_path / "map.tmx")


TOKEN = re.compile(r'"[^"\n]*"|-?[\d.]+|\w+|[\[\]{}]')
ODD = [
    "-1",
    "0",
    "1e999",
    "999999999",
    "2.5",
    "null",
    "[]",
    "{}",
    "true",
    '""',
    '"x"',
    '"-7"',
    '"nan"',
    '"99999"',
    '"."',
    "",
    '"\\u0000"',
]


@settings(max_examples=400)
@given(
    st.sampled_from(["town.tmx", "town.tmj", "타일/tiles.tsx", "chest.tx", "hero.json", "atlas.xml", "export.json"]),
    st.lists(st.tuples(st.integers(0, 2**32).map(Random), st.sampled_from(ODD)), min_size=1, max_size=2),
)
def test_a_mutated_file_gives_a_result_or_an_engine_error(tmp_path_factory, name, changes):
    folder = shutil.copytree(SAMPLES, tmp_path_factory.getbasetemp() / "mutated", dirs_exist_ok=True)
    text = (folder / name).read_text("utf-8")
    for random, replacement in changes:
        start, end = random.choice([match.span() for match in TOKEN.finditer(text)])
        text = text[:start] + replacement + text[end:]
    (folder / name).write_text(text, "utf-8")
    with Harness(State(), size=(32, 32)) as harness:
        try:
            if name.endswith((".json", ".xml")):
                assert len(harness.game.assets.sheet(folder / name)) > 0
            else:
                harness.state.world.load_map(folder / (name if "town" in name else "town.tmx"), ["back", "things"])
                harness.state.world.raycast((0, 0), (48, 32))
                assert harness.screenshot().shape == (32, 32, 4)
        except EngineError as error:
            assert str(folder) in str(error)
