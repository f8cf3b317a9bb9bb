import numpy as np
import pytest

from engine import EngineError, GameObject
from tests.helpers import ink_box, painted, solid
from tests.maps import TILES, TILESET, object_layer, tile_layer, tile_pixels, write_map


def drawn(harness, path, x=0, y=0):
    level = harness.game.assets.tilemap(path)
    return painted(harness, lambda canvas: canvas.tilemap(level, x, y))


@pytest.mark.parametrize("flags", range(8))
def test_all_flip_flags(studio, tmp_path, flags):
    expected = tile_pixels(2).swapaxes(0, 1) if flags & 1 else tile_pixels(2)
    expected = expected[:: -1 if flags & 2 else 1, :: -1 if flags & 4 else 1]
    assert (drawn(studio(), write_map(tmp_path, tile_layer([[2 | flags << 29]])), 3, 5)[5:21, 3:19] == expected).all()


STAGGER = {"staggeraxis": "y", "staggerindex": "odd"}


@pytest.mark.parametrize(
    ("grid", "corner"),
    [
        ({"orientation": "orthogonal"}, (32, 16)),
        ({"orientation": "isometric"}, (16, 24)),
        ({"orientation": "staggered", **STAGGER}, (40, 8)),
        ({"orientation": "staggered", "staggeraxis": "x", "staggerindex": "even"}, (16, 24)),
        ({"orientation": "hexagonal", "hexsidelength": 8, **STAGGER}, (40, 12)),
        ({"orientation": "hexagonal", "hexsidelength": 8, "staggeraxis": "x"}, (24, 16)),
    ],
    ids=lambda value: str(value) if isinstance(value, dict) else "",
)
def test_each_orientation_places_and_finds_its_cells(play, tmp_path, grid, corner):
    harness, path = play(size=(64, 64)), write_map(tmp_path, tile_layer("... ..#"), **grid)
    level = harness.game.assets.tilemap(path)
    assert ink_box(drawn(harness, path)) == level.cell_box(2, 1) == (*corner, 16, 16)
    for cell in np.ndindex(4, 4):
        assert level.cell_at(*(level.cell_box(*cell).center - (-2, 3))) == cell


def test_tall_tiles_stand_on_their_cell_and_show_from_outside_the_view(play, tmp_path):
    collection = {"firstgid": 1, "tileoffset": {"x": 2, "y": 1}, "tiles": [{"id": 4, "image": "tiles.png"}]}
    path = write_map(tmp_path, tile_layer([[0], [0], [5]]), tilesets=[collection])
    assert (drawn(play(size=(8, 24)), path, -50)[17:] == TILES[:7, 48:56]).all()


def test_a_tileset_can_be_stretched_to_the_grid(play, tmp_path):
    path = write_map(
        tmp_path, tile_layer("#"), tilewidth=32, tileheight=32, tilesets=[TILESET | {"tilerendersize": "grid"}]
    )
    assert (drawn(play(size=(32, 32)), path) == tile_pixels(1).repeat(2, 0).repeat(2, 1)).all()


def test_margin_spacing_and_colour_key(play, tmp_path):
    key = "#{:02x}{:02x}{:02x}".format(*TILES[1, 10])
    tileset = TILESET | {"tilewidth": 7, "tileheight": 16, "margin": 1, "spacing": 2, "transparentcolor": key}
    expected = TILES[1:17, 10:17].copy()
    expected[0, 0] = 0
    assert (drawn(play(size=(7, 16)), write_map(tmp_path, tile_layer([[2]]), tilesets=[tileset])) == expected).all()


def test_opacity_and_tint(studio, tmp_path):
    picture = drawn(studio(), write_map(tmp_path, tile_layer("#", opacity=0.5, tintcolor="#ff8000")))
    assert np.abs(picture[:16, :16] - tile_pixels(1) * (0.5, 0.25, 0)).max() <= 3


def test_an_image_layer_repeats(play, tmp_path):
    path = write_map(tmp_path, {"type": "imagelayer", "image": "tiles.png", "repeatx": True, "offsetx": 10})
    picture = drawn(play(size=(128, 40)), path)
    assert (picture[:32] == np.roll(np.tile(TILES, (1, 2, 1)), 10, axis=1)).all()
    assert not picture[32:].any()


def test_parallax_applies_only_through_a_camera(play, tmp_path):
    harness = play(size=(64, 16))
    path = write_map(tmp_path, tile_layer("..#", parallaxx=0.5), parallaxoriginx=32)
    harness.state.world.load_map(path)
    harness.state.camera.x += 20
    assert ink_box(harness.screenshot()[..., :3])[0] == 22
    assert ink_box(drawn(harness, path))[0] == 32


@pytest.mark.parametrize("zoom", [0.77, 1.37, 2.5])
def test_tiles_have_no_seams_at_fractional_zoom(studio, tmp_path, zoom):
    harness = studio()
    harness.state.world.load_map(write_map(tmp_path, tile_layer([[1] * 20] * 20)))
    harness.state.camera.zoom, own = zoom, set(map(tuple, tile_pixels(1).reshape(-1, 3).tolist()))
    for offset in (0.1, 0.5, 0.73):
        harness.state.camera.teleport(150 + offset, 160 - offset)
        harness.run(frames=1)
        assert set(map(tuple, harness.screenshot()[..., :3].reshape(-1, 3).tolist())) <= own


def test_animated_tiles_follow_game_time(play, tmp_path):
    harness, path = play(size=(16, 16), fps=10, tick_rate=10), write_map(tmp_path, tile_layer("~"))
    for number in (7, 7, 6, 7):
        assert (drawn(harness, path) == tile_pixels(number)).all()


def test_tiles_can_be_read_and_changed_and_a_new_load_is_fresh(play, tmp_path):
    harness, path = play(size=(32, 16)), write_map(tmp_path, tile_layer("~."))
    level = harness.state.world.load_map(path, solid="ground")
    ground = level.layer("ground")
    assert level.tile(ground[level.cell_at(3, 3)]).kind == "water"
    harness.run(frames=1)
    ground[0, 0], ground[1, 0] = 0, 8
    harness.run(frames=1)
    assert (harness.screenshot()[:, 16:, :3] == tile_pixels(8)).all()
    assert harness.state.world.raycast((-5, 5), (40, 5)).point == (16, 5)
    for cell, number, cause in (((2, 0), 1, "outside"), ((0, 0), 9, "tile 9"), ((0.5, 0), 1, "whole numbers")):
        with pytest.raises(EngineError, match=cause):
            ground[cell] = number
    assert harness.state.world.load_map(path).layer("ground")[0, 0] == 5


def test_only_what_is_in_view_is_sent_to_the_renderer(play, tmp_path):
    harness = play(size=(64, 64))
    level = harness.state.world.load_map(write_map(tmp_path, tile_layer([[1] * 300] * 300)))
    harness.state.camera.teleport(2000, 2000)
    harness.run(frames=1)
    assert 16 <= len(level.__engine__.views[0]._blocks[None].quads.position) <= 100


class Coin(GameObject):
    size = (8, 8)
    worth = 1

    def awake(self):
        self.worth_at_awake = self.worth


def test_objects_spawn_by_class_with_their_properties_but_no_code_is_replaced(play, tmp_path):
    properties = [{"name": name, "type": "int", "value": 5} for name in ("worth", "update", "world", "_alive", "other")]
    things = object_layer(
        {"type": "coin", "x": 16, "y": 32, "gid": 2, "properties": properties},
        {"class": "Coin", "x": 3, "y": 4, "point": True},
        {"type": "marker"},
    )
    harness = play()
    harness.state.world.load_map(write_map(tmp_path, things), spawn=[Coin])
    harness.run(ticks=1)
    second, first = harness.state.world  # the lower one is drawn later
    assert (first.position, first.worth_at_awake, first.placed.properties["other"]) == ((20, 24), 5, 5)
    assert (second.position, second.worth, second.sprite) == ((3, 4), 1, None)
    harness.state.world.load_map(write_map(tmp_path))
    assert len(harness.state.world) == 0


def test_a_tile_object_is_drawn_as_tiled_shows_it(studio, tmp_path):
    harness = studio()
    placed = {"gid": 2 | 1 << 31, "x": 10, "y": 8, "width": 32, "height": 16, "rotation": 90}
    harness.state.world.load_map(write_map(tmp_path, object_layer(placed)))
    assert (harness.screenshot()[8:40, 10:26, :3] == np.rot90(tile_pixels(2)[:, ::-1].repeat(2, 1), -1)).all()


def test_a_layer_lies_behind_objects_unless_it_has_a_layer_property(play, tmp_path):
    harness = play(size=(32, 16))
    front = tile_layer(".#", "front", properties=[{"name": "layer", "type": "int", "value": 1}])
    harness.state.world.load_map(write_map(tmp_path, front, tile_layer("##")))
    harness.state.world.spawn(GameObject()).sprite = harness.game.assets.image(solid(32, 16, (1, 1, 1)))
    picture = harness.screenshot()[..., :3]
    assert (picture[:, :16] == 1).all()
    assert (picture[:, 16:] == tile_pixels(1)).all()


def test_a_misspelt_layer_or_object_suggests_the_nearest(play, tmp_path):
    world, path = play().state.world, write_map(tmp_path, tile_layer("#"), object_layer({"name": "start"}))
    with pytest.raises(EngineError, match="Did you mean 'ground'"):
        world.load_map(path, solid="grund")
    with pytest.raises(EngineError, match="Did you mean 'start'"):
        world.load_map(path).point("strat")


@pytest.mark.parametrize(("order", "on_top"), [("topdown", 1), ("index", 2)])
def test_scenery_keeps_the_order_of_its_layer(play, tmp_path, order, on_top):
    things = object_layer({"gid": 1, "x": 0, "y": 17}, {"gid": 2, "x": 0, "y": 16}, draworder=order)
    harness = play(size=(16, 16))
    harness.state.world.load_map(write_map(tmp_path, things))
    harness.run(frames=1)
    assert (harness.screenshot()[15, 15, :3] == tile_pixels(on_top)[13 + on_top, 15]).all()


def test_a_later_tile_layer_covers_scenery(play, tmp_path):
    harness = play(size=(16, 16))
    harness.state.world.load_map(write_map(tmp_path, object_layer({"gid": 2, "x": 0, "y": 16}), tile_layer("#")))
    harness.run(frames=1)
    assert (harness.screenshot()[..., :3] == tile_pixels(1)).all()


def test_changed_properties_do_not_outlast_a_reload(play, tmp_path):
    loot = {"name": "loot", "type": "class", "value": {"gold": 5}}
    path, world = write_map(tmp_path, object_layer({"properties": [loot]})), play().state.world
    world.load_map(path).objects[0].properties["loot"]["gold"] = 0
    assert world.load_map(path).objects[0].properties == {"loot": {"gold": 5}}


def test_a_map_outlives_a_released_sheet_of_its_tiles(play, tmp_path):
    harness = play(size=(16, 16))
    assets = harness.game.assets
    level = assets.tilemap(write_map(tmp_path, tile_layer("#")))
    painted(harness, lambda canvas: canvas.tilemap(level))
    assets.release(assets.sheet(tmp_path / "tiles.png", cell=(16, 16)))
    squatters = [assets.blank(16, 16, "red") for _ in range(10)]
    painted(harness, lambda canvas: [canvas.image(image, 0, 0) for image in squatters])
    assert (painted(harness, lambda canvas: canvas.tilemap(level)) == tile_pixels(1)).all()


class Plain(GameObject):
    pass


@pytest.mark.parametrize("kind", [Plain, Coin])
@pytest.mark.parametrize(
    ("placed", "layer", "tileset"),
    [
        ({"width": 32, "height": 24}, {}, {}),
        ({"gid": 2 | 1 << 30}, {}, {}),
        ({"gid": 2 | 3 << 30, "rotation": 30, "width": 21}, {}, {}),
        ({"opacity": 0.5}, {"opacity": 0.5, "tintcolor": "#ff8000"}, {}),
        ({"gid": 5}, {}, {}),
        ({"visible": False}, {}, {}),
        ({}, {"visible": False}, {}),
        ({"width": 32}, {"offsetx": 3, "offsety": -5}, {"tileoffset": {"x": 2, "y": 1}, "objectalignment": "top"}),
    ],
    ids=["size", "upside down", "turned", "faded", "animated", "hidden", "hidden layer", "offsets"],
)
def test_a_tile_object_looks_the_same_when_a_class_spawns_it(play, tmp_path, kind, placed, layer, tileset):
    placed = {"type": kind.__name__, "gid": 2, "x": 20, "y": 36} | placed
    path, films = write_map(tmp_path, object_layer(placed, **layer), tilesets=[TILESET | tileset]), []
    for spawn in ([], [kind]):
        harness = play(size=(64, 64), fps=10, tick_rate=10)
        harness.state.world.load_map(path, spawn=spawn)
        films.append(np.array([harness.run(frames=1) or harness.screenshot()[..., :3] for _ in range(3)]))
    assert [type(obj) for obj in harness.state.world] == [kind]
    assert (films[0] == films[1]).all()
    assert films[1].any() == (placed | layer).get("visible", True)


def test_a_spawned_tile_is_a_plain_image_and_another_sprite_replaces_its_look(play, tmp_path):
    harness = play(size=(16, 16))
    hidden = {"type": "plain", "gid": 2 | 1 << 30, "x": 0, "y": 16, "visible": False}
    level = harness.state.world.load_map(write_map(tmp_path, object_layer(hidden)), spawn=[Plain])
    (obj,) = harness.state.world
    obj.sprite, tile = level.tile_image(1), obj.sprite
    harness.run(frames=1)
    assert (harness.screenshot()[..., :3] == tile_pixels(1)).all()
    assert (painted(harness, lambda canvas: canvas.image(tile, 0, 0)) == tile_pixels(2)).all()
