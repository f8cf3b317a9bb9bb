"""Where an object is drawn in a frame that lies between two ticks, and where its sprite sits on its box."""

import pytest

from engine import GameObject, Sprite, State
from tests.helpers import Scripted, ink_box, solid


class Watched(GameObject):
    def awake(self):
        self.drawn = []

    def draw(self, canvas):
        self.drawn.append((canvas.alpha, self.x, self.y, self.angle))


class DrawnByItsBase(GameObject):
    def draw(self, canvas):
        super().draw(canvas)


@pytest.mark.parametrize(("start", "end", "turn"), [(10, 50, 40), (50, 10, -40), (350, 30, 40), (-170, 170, -20)])
def test_an_object_turns_the_short_way_between_ticks(play, start, end, turn):
    harness = play(size=(8, 8), fps=240)
    spinner = harness.state.world.spawn(Watched())
    spinner.angle = start
    harness.run(ticks=2)
    spinner.update = lambda dt: setattr(spinner, "angle", end)
    spinner.drawn.clear()
    harness.run(ticks=1)
    harness.run(frames=3)
    frames = spinner.drawn[-4:]
    assert len({alpha for alpha, *_ in frames}) == 4
    for alpha, _, _, angle in frames:
        assert (angle - start - turn * alpha + 180) % 360 == pytest.approx(180)
    assert spinner.angle == end


def test_a_resumed_state_does_not_show_its_last_move_again(play):
    def update(state, dt):
        ball.position += (10, 20)
        state.game.push_state(Scripted(update=lambda pause, dt: pause.game.pop_state()))

    level = Scripted(update=update)
    harness = play(level, size=(8, 8), fps=240)
    ball = level.world.spawn(Watched())
    harness.run(ticks=2)
    harness.run(frames=2)
    assert (harness.state, harness.game.ticks) == (level, 2)
    assert min(alpha for alpha, *_ in ball.drawn) < 1
    assert {(x, y) for _, x, y, _ in ball.drawn} == {(10, 20)}


@pytest.mark.parametrize("kind", [GameObject, DrawnByItsBase])
@pytest.mark.parametrize("animated", [False, True])
@pytest.mark.parametrize(("flip_x", "angle"), [(False, 0), (True, 0), (False, 180)])
@pytest.mark.parametrize(
    ("size", "corner"), [((4, 6), (17, 20)), ((14, 20), (22, 34)), ((0, 6), (15, 20)), ((0, 0), (20, 30))]
)
def test_a_sprite_stands_on_the_middle_of_its_boxs_floor(play, kind, animated, flip_x, angle, size, corner):
    harness = play(State(), size=(64, 64))
    image = harness.game.assets.image(solid(10, 16, (200, 200, 200)))
    hero = harness.state.world.spawn(kind(), 20, 30)
    hero.sprite = Sprite([image]) if animated else image
    hero.size, hero.flip_x, hero.angle = size, flip_x, angle
    assert ink_box(harness.screenshot()[..., :3]) == (*corner, 10, 16)
