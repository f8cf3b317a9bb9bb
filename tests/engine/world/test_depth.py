import random

import pytest

from engine import GameObject
from tests.maps import TILESET, object_layer, tile_layer, write_map
from tests.things import picture, thing

SORTED = [{"name": "y_sort", "type": "bool", "value": True}]
PLAIN_TILES = {key: value for key, value in TILESET.items() if key != "tiles"}
RED = [255, 0, 0]


class Logged(GameObject):
    size = (8, 8)

    def update(self, dt):
        self.y += self.vy * dt

    def draw(self, canvas):
        self.state.drawn.append(self)


def order(harness, alpha=1.0):
    harness.state.drawn = []
    picture(harness, alpha)
    return harness.state.drawn


def test_objects_sort_by_their_bottom_edges_within_a_layer(play):
    harness, rng = play(), random.Random(1)
    objects = [
        thing(harness, y=rng.randrange(5), kind=Logged, size=(8, rng.randrange(1, 5)), layer=rng.randrange(3))
        for _ in range(300)
    ]
    harness.state.world.y_sort = True
    assert order(harness) == sorted(objects, key=lambda obj: (obj.layer, obj.box.bottom))


@pytest.mark.parametrize("crowd", [0, 250])
def test_the_order_is_that_of_the_frame(play, crowd):
    harness = play()
    harness.state.world.y_sort, harness.state.drawn = True, []
    for _ in range(crowd):
        thing(harness, kind=Logged, y=100, vy=60)
    runner, post = thing(harness, kind=Logged, y=0, vy=600), thing(harness, kind=Logged, y=5)
    harness.run(1)
    assert order(harness, 0.3)[:2] == [runner, post]
    assert order(harness, 0.7)[:2] == [post, runner]


def test_a_child_sorts_with_its_parent_and_no_box_counts_as_the_sprite(play):
    harness = play()
    world, hero = harness.state.world, Logged()
    world.y_sort = True
    hat = world.spawn(Logged(), 0, -30, parent=hero)
    world.spawn(hero, 0, 20)
    level, behind = thing(harness, kind=Logged, y=20), thing(harness, kind=Logged, y=19)
    boxless = thing(harness, kind=Logged, y=21, size=(0, 0))
    feather = world.spawn(Logged(), 0, 90, parent=hat)
    assert order(harness) == [behind, hero, hat, feather, level, boxless]


def is_hidden(harness, x, bottom):
    """Whether the map hides the top of a hero who is 16 pixels tall."""
    hero = thing(harness, harness.game.assets.blank(8, 16, "red"), x, bottom - 8)
    pixel = picture(harness)[bottom - 15, x + 4].tolist()
    hero.destroy()
    return pixel != RED


def load(harness, folder, *layers, tiles=()):
    layers = [tile_layer(cells, f"layer {number}", properties=SORTED) for number, cells in enumerate(layers)]
    return harness.state.world.load_map(write_map(folder, *layers, tilesets=[PLAIN_TILES | {"tiles": list(tiles)}]))


def test_a_tree_stands_on_its_lowest_row_and_a_fence_on_each(studio, tmp_path):
    harness = studio()
    load(harness, tmp_path, [[1, 2, 0, 3], [5, 0, 0, 3], [0, 0, 0, 0]])
    assert is_hidden(harness, 4, 24)  # The crown, while the feet are in the trunk's row.
    assert is_hidden(harness, 20, 24)  # A part of the crown that has no trunk under it.
    assert not is_hidden(harness, 52, 24)
    assert is_hidden(harness, 52, 31)
    assert not any(is_hidden(harness, x, 32) for x in (4, 52))


def test_the_tileset_can_say_where_a_tile_stands(play, tmp_path):
    harness = play()
    tall = {"id": 2, "properties": [{"name": "rows_to_ground", "type": "int", "value": 2}]}
    solid = {"id": 0, "objectgroup": {"objects": [{"width": 4, "height": 4}]}}
    load(harness, tmp_path, [[1, 0, 3], [5, 0, 0]], tiles=[tall, solid])
    assert not is_hidden(harness, 4, 24)
    assert is_hidden(harness, 36, 24)


def test_a_changed_cell_counts_at_once(play, tmp_path):
    harness = play()
    level = load(harness, tmp_path, [[1], [5]], [[8], [0]])
    assert is_hidden(harness, 4, 24)
    level.layers[0][0, 1] = 0
    assert not is_hidden(harness, 4, 24)


@pytest.mark.parametrize("zoom", [1, 2])
def test_sorted_layers_look_as_they_do_in_tiled(studio, tmp_path, zoom):
    harness, rng = studio(), random.Random(2)
    layers = [[[rng.choice(kinds) for _ in range(40)] for _ in range(40)] for kinds in ((1, 5), (0, 0, 8, 2 | 1 << 31))]
    level = load(harness, tmp_path, *layers)
    harness.state.camera.zoom = zoom
    for place in ((30, 30), (255.3, 270.7), (630, 500)):
        harness.state.camera.teleport(*place)
        shots = []
        for is_sorted in (True, False):
            for layer in level.layers:
                layer.properties["y_sort"], layer.offset = is_sorted, (3, 5)
            harness.run(1)
            shots.append(harness.screenshot())
        assert (shots[0] == shots[1]).all()


def test_tile_objects_sort_with_the_games_objects(play, tmp_path):
    harness = play()
    barrel = {"gid": 1, "y": 32, "width": 16, "height": 32}
    harness.state.world.load_map(write_map(tmp_path, object_layer(barrel, properties=SORTED)))
    assert is_hidden(harness, 4, 31)
    assert not is_hidden(harness, 4, 33)
