"""How an object moves while a solid crushes it."""

import pytest

from engine import GameObject


class Hero(GameObject):
    size = (10, 10)

    def update(self, dt):
        self.bumps = self.move_and_slide(dt, top_down=True)


class Block(GameObject):
    size, solid = (100, 100), True


@pytest.mark.parametrize("order", [1, -1], ids=["from the left", "from above"])
def test_a_crushed_object_cannot_walk_into_the_crusher_but_can_walk_out_sideways(play, order):
    harness = play(size=(8, 8))
    world = harness.state.world
    world.spawn(Block(), *(110, 0)[::order])
    crusher, hero = world.spawn(Block(), 0, 0), world.spawn(Hero(), *(100, 40)[::order])
    harness.run(ticks=2)
    crusher.position += (3, 0)[::order]
    harness.run(ticks=1)
    hero.velocity = (-60, 120)[::order]
    harness.run(ticks=1)
    assert (hero.position, hero.velocity) == ((100, 42)[::order], (0, 120)[::order])
    assert [bump.object for bump in hero.bumps] == [crusher]
    harness.run(ticks=1)
    assert (hero.position, hero.bumps) == ((100, 44)[::order], [])
