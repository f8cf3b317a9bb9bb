"""Things that do not move relative to each other never shift against each other on screen."""

from contextlib import contextmanager

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from engine import GameObject, State, Vec2
from engine.testing import Harness
from engine.world.poses import CROWD
from tests.helpers import Scripted, solid

COLORS = {
    "hero": (255, 0, 0),
    "tag": (0, 255, 0),
    "sword": (0, 0, 255),
    "raft": (255, 255, 0),
    "rock": (0, 255, 255),
    "tree": (255, 0, 255),
}


def real_pixels(harness):
    if harness.game.renderer != "gpu":
        return harness.screenshot()[..., :3]
    picture = harness.game.__engine__.graphics.backend.screen.picture
    return np.frombuffer(picture.texture.read(), np.uint8).reshape(*picture.pixel_size[::-1], 4)[..., :3]


def edges(harness, *names):
    """The left, top, right and bottom of each thing, in real pixels."""
    picture, found = real_pixels(harness) @ np.array([1, 1 << 8, 1 << 16]), {}
    for name in names:
        rows, columns = (picture == int.from_bytes(COLORS[name], "little")).nonzero()
        found[name] = np.array([columns.min(), rows.min(), columns.max(), rows.max()])
    return found


def thing(state, name, x, y, side):
    obj = state.world.spawn(GameObject(), x, y)
    obj.size, obj.sprite = (4, 4), state.assets.image(solid(side, side, COLORS[name]))
    return obj


class Walk(State):
    """The hero walks, waits and walks on. The sword is an object that moves along, and the state draws the tag."""

    def __init__(self, case):
        self.case = case

    def enter(self):
        case = self.case
        self.start = start = case["start"]
        self.hero = thing(self, "hero", start, start, case["side"])
        self.sword = thing(self, "sword", start + 9.3, start + 0.4, 3)
        self.rock = thing(self, "rock", start - 13.6, start + 9.2, 3)
        self.camera.zoom = case["zoom"]
        self.camera.follow(self.hero, smoothing=case["smoothing"], dead_zone=case["dead_zone"])

    def update(self, dt):
        if not 8 <= self.game.ticks < 12:
            self.hero.position += (self.case["speed"][0] * dt, self.case["speed"][1] * dt)
        self.sword.position = self.hero.position + Vec2(9.3, 0.4)

    def draw(self, canvas):
        x, y = self.hero.position
        with canvas.through(self.camera):
            canvas.rect(self.start - 13.25, self.start - 12.5, 2.5, 3, COLORS["tree"])
            self.world.draw(canvas)
            canvas.rect(x + 0.5, y - 9.25, 3.3, 2, COLORS["tag"])


walks = st.fixed_dictionaries(
    {
        "size": st.tuples(st.integers(150, 161), st.integers(150, 161)),
        "side": st.integers(3, 8),
        "zoom": st.sampled_from([1, 1.3, 1.5, 2, 2.25]),
        "dead_zone": st.sampled_from([(0, 0), (0, 0), (3, 3), (4, 1)]),
        "smoothing": st.sampled_from([0, 0, 0.05, 0.3]),
        "fps": st.sampled_from([30, 60, 75, 100, 144]),
        "start": st.sampled_from([0, 100.5, -33.3, 2500]),
        "speed": st.tuples(st.integers(3, 30), st.integers(0, 30)),
    }
)


@contextmanager
def walking(case, scale=None):
    options = {"size": case["size"], "fps": case["fps"]}
    if scale:
        options |= {"renderer": "gpu", "headless": False, "window_size": [round(n * scale) for n in case["size"]]}
    with Harness(Walk(case), **options) as harness:
        yield harness


def check_walk(harness, case):
    frames = []
    while harness.game.ticks < 18:
        harness.run(frames=1)
        frames.append(edges(harness, "hero", "tag", "sword", "rock", "tree"))
    for one, other in (("tag", "hero"), ("sword", "hero"), ("rock", "tree")):
        assert len({(*frame[one] - frame[other], *frame[one][2:] - frame[one][:2]) for frame in frames}) == 1, one
    if not case["smoothing"] and case["dead_zone"] == (0, 0):
        assert len({tuple(frame["hero"]) for frame in frames}) == 1
    world_steps = np.diff([frame["rock"] for frame in frames], axis=0)
    walked = np.diff([frame["hero"] - frame["rock"] for frame in frames], axis=0)
    assert world_steps.max() <= 0, "The camera only moves forwards, so the world never steps back."
    assert walked.min() >= 0


@settings(max_examples=40, phases=[Phase.generate])
@given(walks)
def test_nothing_shifts_in_software(case):
    with walking(case) as harness:
        check_walk(harness, case)


@settings(max_examples=15, phases=[Phase.generate])
@given(case=walks, scale=st.sampled_from([1, 1.5, 1.87, 2.25, 3]))
def test_nothing_shifts_on_the_gpu(gpu, case, scale):
    with walking(case, scale) as harness:
        check_walk(harness, case)


def test_a_slow_pan_moves_by_one_real_pixel_at_a_time(gpu):
    harness = gpu(
        Scripted(update=lambda state, dt: setattr(state.camera, "x", state.camera.x + 0.1)), window_size=(256, 256)
    )
    thing(harness.state, "rock", 30, 30, 4)
    lefts = []
    for _ in range(30):
        harness.run(frames=1)
        lefts.append(edges(harness, "rock")["rock"][0])
    assert set(np.diff(lefts)) == {0, -1}


@pytest.mark.parametrize(("fps", "crowd"), [(60, 0), (144, 0), (144, CROWD + 1)])
def test_a_rider_stays_rigid_on_its_platform(studio, fps, crowd):
    class Rider(GameObject):
        def update(self, dt):
            self.vy += 900 * dt
            self.move_and_slide(dt)

    harness = studio(fps=fps)
    state = harness.state
    others = [state.world.spawn(GameObject()) for _ in range(crowd)]
    raft = thing(state, "raft", 20.3, 30, 4)
    raft.solid, rider = True, state.world.spawn(Rider(), 21.8, 25)
    rider.size, rider.sprite = (4, 4), state.assets.image(solid(4, 4, COLORS["hero"]))
    state.camera.zoom = 1.5
    state.camera.follow(rider, smoothing=0.2)
    state.update = lambda dt: [
        setattr(obj, "position", obj.position + Vec2(13 * dt, -7 * dt)) for obj in (raft, *others)
    ]
    harness.run(ticks=15)
    offsets = set()
    for _ in range(40):
        harness.run(frames=1)
        found = edges(harness, "hero", "raft")
        offsets.add(tuple(found["hero"] - found["raft"]))
        assert found["hero"][3] + 1 == found["raft"][1]
    assert len(offsets) == 1


@pytest.mark.parametrize("height", np.arange(0, 2, 0.25))
def test_a_hero_who_lands_touches_the_floor(play, height):
    harness = play(size=(64, 64))
    state = harness.state
    hero, floor = thing(state, "hero", 30, 20 + height, 4), thing(state, "raft", 30, 33, 4)
    floor.solid, hero.vy, state.camera.zoom = True, 100, 2.25
    state.update = lambda dt: (setattr(hero, "vy", 100), hero.move_and_slide(dt))
    harness.run(ticks=12)
    found = edges(harness, "hero", "raft")
    assert (found["hero"][3] + 1, found["hero"][3] - found["hero"][1]) == (found["raft"][1], 8)


def test_the_world_rests_while_the_hero_walks_in_the_dead_zone(play):
    harness = play(size=(65, 65), fps=144)
    state = harness.state
    hero, _ = thing(state, "hero", 10.3, 10.3, 4), thing(state, "rock", 0, 0, 4)
    state.camera.follow(hero, dead_zone=(40, 40))
    state.update = lambda dt: setattr(hero, "x", hero.x + 0.37)
    places = set()
    for _ in range(60):
        harness.run(frames=1)
        places.add(tuple(edges(harness, "rock")["rock"]))
    assert len(places) == 1


@pytest.mark.parametrize("count", [1, CROWD + 1])
@pytest.mark.parametrize("in_state", [True, False])
def test_every_draw_sees_the_frames_values_and_the_game_never_does(play, count, in_state):
    harness, seen = play(fps=120), []
    state = harness.state

    def look(canvas):
        seen.append((movers[-1].x, movers[-1].y, movers[-1].angle))
        if len(seen) == 3:
            raise KeyError("in draw")

    def move(dt):
        for mover in movers:
            mover.x, mover.y, mover.angle = mover.x + 10, mover.y + 4, mover.angle + 30

    if in_state:
        state.draw = look
    else:
        state.world.spawn(type("Watcher", (GameObject,), {"draw": lambda self, canvas: look(canvas)})())
    movers, state.update = [state.world.spawn(GameObject(), 0.1, 0) for _ in range(count)], move
    harness.run(frames=2)
    assert seen == [pytest.approx((5.1, 2, 15)), pytest.approx((10.1, 4, 30))]
    with pytest.raises(KeyError):
        harness.run(frames=1)
    assert {(mover.x, mover.y, mover.angle) for mover in movers} == {(0.1 + 10 + 10, 8, 60)}


def test_drawing_never_assigns_to_a_position_that_is_a_property(play):
    class Ball(GameObject):
        x = property(lambda self: self.game.ticks * 1.3 if self.alive else 0)

    harness = play(Scripted(draw=lambda state, canvas: State.draw(state, canvas)), size=(64, 64), fps=144)
    ball = harness.state.world.spawn(Ball())
    ball.sprite = harness.game.assets.image(solid(2, 2, COLORS["hero"]))
    harness.run(ticks=10)
    assert 11 <= edges(harness, "hero")["hero"][0] <= 13


@pytest.mark.parametrize("angle", [30, 90, 180])
def test_a_followed_hero_holds_still_under_a_rotated_camera(studio, angle):
    harness = studio(fps=144)
    state = harness.state
    hero, state.camera.angle = thing(state, "hero", 10.3, 10.3, 9), angle
    state.camera.follow(hero)
    state.update = lambda dt: setattr(hero, "position", hero.position + Vec2(0.37, 0.11))
    harness.run(ticks=2)
    places = set()
    for _ in range(30):
        harness.run(frames=1)
        places.add(tuple(edges(harness, "hero")["hero"]))
    assert len(places) == 1


@pytest.mark.parametrize("step", [1, 0.1])
def test_an_object_that_counts_in_cells_sees_its_own_numbers_in_draw(gpu, step):
    seen = []

    class Piece(GameObject):
        size = (1, 1)

        def awake(self):
            self.x = 0

        def update(self, dt):
            self.x += step

        def draw(self, canvas):
            seen.append(self.x)

    harness = gpu(window_size=(144, 144), timestep="lockstep")
    piece = harness.state.world.spawn(Piece())
    for _ in range(5):
        harness.run(frames=1)
        assert repr(seen[-1]) == repr(piece.x)
