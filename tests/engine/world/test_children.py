import pytest

from engine import EngineError, GameObject, State
from tests.things import picture


class Hero(GameObject):
    size = (10, 10)

    def awake(self):
        self.sprite = self.assets.blank(10, 10, "red")

    def update(self, dt):
        self.move_and_slide(dt, top_down=True)


class Sword(GameObject):
    size = (6, 2)
    groups = ("sword",)

    def awake(self):
        self.sprite = self.assets.blank(6, 2, "blue")


class Guarded(Hero):
    def __setattr__(self, name, value):
        super().__setattr__(name, value)


def left_edge(pixels, channel):
    return (pixels[..., channel] > 0).any(axis=0).argmax()


@pytest.mark.parametrize("kind", [Hero, Guarded])
@pytest.mark.parametrize("is_child_first", [False, True])
def test_descendants_follow_whatever_the_order(play, kind, is_child_first):
    harness, hero = play(), kind()
    world = harness.state.world
    if not is_child_first:
        world.spawn(hero, 20, 20)
    sword = world.spawn(Sword(), 10, 4, parent=hero)
    tip = world.spawn(Sword(), 6, 0, parent=sword)
    if is_child_first:
        world.spawn(hero, 20, 20)
    hero.vx = 60
    harness.run(3)
    assert (sword.position, tip.position) == ((33, 24), (39, 24))
    hero.x, hero.flip_x = 100, True
    assert world.at(89, 25) == [tip]
    assert (sword.x, sword.flip_x, tip.flip_x, sword.offset) == (94, True, True, (10, 4))
    hero.flip_y, sword.offset = True, (10, 0)
    assert world.within((0, 28, 200, 1), "sword") == [sword, tip]
    hero.destroy()
    assert not (sword.alive or tip.alive or len(world))


def test_a_child_is_in_place_at_once_and_its_own_moves_stay(play):
    world = play().state.world
    hero = world.spawn(Hero(), 20, 20)
    hero.flip_x = True
    sword = world.spawn(Sword(), 10, 4, parent=hero)
    sword.x -= 3
    hero.x += 5
    assert (sword.x, sword.offset) == (16, (13, 4))


def test_a_child_follows_pushes_and_tweens_before_overlaps_are_reported(play):
    class Wall(GameObject):
        size, solid = (10, 10), True

    class Coin(GameObject):
        size, groups = (2, 10), ("coin",)

    harness, met = play(), []
    world = harness.state.world
    hero, wall = world.spawn(Hero(), 20, 20), world.spawn(Wall(), 10, 20)
    world.spawn(Sword(), 10, 4, parent=hero), world.spawn(Coin(), 38, 20)
    world.on_overlap("sword", "coin", enter=lambda sword, coin: met.append(sword.x - hero.x))
    harness.run(1)
    wall.tween(wall, 0, x=15)
    harness.run(1)
    assert met == [pytest.approx(10)]


@pytest.mark.parametrize("crowd", [0, 250])
def test_every_frame_shows_a_child_on_its_parent(play, crowd):
    harness = play()
    world = harness.state.world
    for _ in range(crowd):
        world.spawn(Hero(), 500, 500).vy = 7
    hero = world.spawn(Hero(), 20.3, 20)
    hero.vx = 77
    harness.run(2)
    sword = world.spawn(Sword(), 10, 4, parent=hero)
    for tick in range(9):
        if tick == 3:
            hero.flip_x = True
        if tick == 6:
            hero.teleport(12.6, 20)
        before = sword.position, sword.offset
        for alpha in (0.0, 0.3, 0.6, 1.0):
            pixels = picture(harness, alpha)
            assert left_edge(pixels, 2) - left_edge(pixels, 0) == (-6 if hero.flip_x else 10)
        assert (sword.position, sword.offset) == before
        harness.run(1)


def test_a_flipped_child_turns_the_other_way(gpu):
    harness = gpu(pixel_perfect=True)
    hero = harness.state.world.spawn(Hero(), 27, 20)
    sword = harness.state.world.spawn(Sword(), 12, 4, parent=hero)
    sword.angle, sword.scale = 45, 3
    right = picture(harness)
    hero.flip_x = True
    assert (picture(harness)[:, ::-1] != right).any(axis=2).sum() <= 4


def test_a_child_can_be_spawned_again_and_takes_its_parents_layer(play):
    harness = play()
    world = harness.state.world
    hero = world.spawn(Hero(), 20, 20)
    hero.layer, hero.flip_x = 3, True
    sword = world.spawn(Sword(), 10, 4, parent=hero)
    sword.destroy()
    harness.run(1)
    world.spawn(sword, parent=hero)
    assert (sword.x, sword.flip_x, sword.layer, sword.parent) == (14, True, 3, hero)


def test_classes_are_fast_again_when_the_children_are_gone(play):
    harness = play()
    hero = harness.state.world.spawn(Hero())
    harness.state.world.spawn(GameObject(), parent=hero).destroy()
    assert "__setattr__" in vars(Hero)
    assert "__setattr__" not in vars(GameObject)
    harness.run(125)
    assert "__setattr__" not in vars(Hero)


def test_wrong_parents(play):
    harness = play()
    world, a, b = harness.state.world, Sword(), Sword()
    world.spawn(a, parent=b)
    for parent, message in ((a, "own child"), (b, "own parent"), (Hero, "must be a GameObject")):
        with pytest.raises(EngineError, match=message):
            world.spawn(b, parent=parent)
    dead = world.spawn(Hero())
    dead.destroy()
    assert not world.spawn(Sword(), parent=dead).alive
    harness.game.push_state(State())
    harness.run(1)
    with pytest.raises(EngineError, match="another state"):
        harness.state.world.spawn(Sword(), parent=a)


def test_children_that_come_and_go_are_followed_from_then_on(play):
    harness = play()
    world = harness.state.world
    hero = world.spawn(Hero(), 20, 20)
    first = world.spawn(Sword(), 10, 0, parent=hero)
    hero.x = 30
    tip, second = world.spawn(Sword(), 6, 0, parent=first), world.spawn(GameObject(), 1, 0, parent=hero)
    hero.x = 40
    assert (first.x, tip.x, second.x) == (50, 56, 41)
    first.destroy()
    harness.run(1)
    hero.x = 70
    harness.run(1)
    assert (first.x, tip.x, second.x) == (50, 56, 71)
