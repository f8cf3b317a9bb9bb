import numpy as np
import pytest

from engine import EngineError, Particles, SpriteBatch
from tests.helpers import enlarge_window, ink_box, noise, painted, solid


def dots(harness, kind=SpriteBatch, **options):
    return kind(harness.game.assets.image(solid(2, 2, (255, 255, 255))), **options)


def test_a_batch_draws_what_single_calls_draw(studio):
    harness, random = studio(), np.random.default_rng(1)
    sheet = harness.game.assets.sheet(noise(32, 8))
    columns = {
        "position": random.integers(0, 64, (40, 2)),
        "angle": random.choice([0, 90, 180], 40),
        "scale": random.choice([1, 2], 40),
        "color": random.integers(0, 256, (40, 4)),
        "frame": random.integers(0, 4, 40),
    }
    batch = SpriteBatch(sheet, capacity=1, anchor="center")
    batch.add(**columns)

    def one_by_one(canvas):
        for (x, y), angle, scale, color, frame in zip(*columns.values(), strict=True):
            canvas.image(sheet[frame], x, y, angle, scale, "center", color)

    assert (painted(harness, lambda canvas: canvas.batch(batch)) == painted(harness, one_by_one)).all()


def test_every_row_of_a_large_batch_is_drawn(studio):
    harness = studio(size=(200, 100))
    batch = SpriteBatch(harness.game.assets.image(solid(1, 1, (255, 255, 255))))
    batch.add(position=np.argwhere(np.ones((200, 100))), color=noise(200, 100).transpose(1, 0, 2).reshape(-1, 3))
    assert (painted(harness, lambda canvas: canvas.batch(batch)) == noise(200, 100)).all()


def test_rows_keep_their_order_and_their_own_columns(play):
    batch = dots(play(), capacity=2)
    batch.add_column("health", 3)
    assert batch.add(position=[(1, 1), (2, 2), (3, 3)], velocity=(10, 0)) == slice(0, 3)
    batch.add(position=(4, 4), health=9, color="red")
    batch.position += batch.velocity * 0.5
    batch.remove(batch.position[:, 1] == 2)
    batch.remove([])
    assert batch.position.tolist() == [[6, 1], [8, 3], [4, 4]]
    assert (batch.health.tolist(), batch.color[:, 1].tolist()) == ([3, 3, 9], [255, 255, 0])
    batch.remove([0, 0, 2])
    assert len(batch) == 1


def test_unused_columns_take_no_room(play):
    harness = play()
    batch = dots(harness)
    batch.add(count=5, position=(1, 1))
    painted(harness, lambda canvas: canvas.batch(batch))
    assert set(batch.__engine__._storage) == {"position", "_previous_position"}


def test_cull_removes_only_what_is_wholly_outside(play):
    batch = dots(play(), anchor="center")
    batch.add(position=[(-0.5, 5), (-2, 5), (5, 12), (5, 12)], scale=[1, 1, 1, 3])
    batch.cull((0, 0, 10, 10))
    assert batch.position.tolist() == [[-0.5, 5], [5, 12]]


def test_each_row_animates_on_its_own_count(play):
    batch = SpriteBatch(play().game.assets.sheet(noise(32, 8)))
    batch.add()
    seen = []
    for tick in range(6):
        if tick == 1:
            batch.add(frame=3)
        batch.animate(every=2)
        seen.append(batch.frame.tolist())
    assert seen == [[0], [1, 3], [1, 0], [2, 0], [2, 1], [3, 1]]


def test_rows_glide_between_ticks_but_new_and_teleported_ones_do_not(play):
    harness = play(size=(64, 16), fps=120)
    batch = dots(harness)
    batch.add(position=[(0, 12), (0, 0), (0, 4)])

    def update(dt):
        batch.remove([0])
        batch.add(position=(0, 8))
        batch.position[:, 0] += 40
        batch.teleport([1], (50, 4))

    harness.state.update = update
    picture = painted(harness, lambda canvas: canvas.batch(batch))
    assert [ink_box(picture[y : y + 2])[0] for y in (0, 4, 8)] == [20, 50, 40]


def test_a_column_from_before_the_rows_changed_cannot_be_written(play):
    batch = dots(play())
    batch.add()
    stale = batch.position
    batch.add(count=1000)
    with pytest.raises(ValueError, match="read-only"):
        stale += 1


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (lambda batch: batch.add(position=(1, 2, 3)), r"shape \(3,\)"),
        (lambda batch: batch.add(position=np.zeros((3, 2)), angle=[1, 2]), "different numbers"),
        (lambda batch: batch.add(position=(np.nan, 0)), "NaN"),
        (lambda batch: batch.add(positon=(0, 0)), "Did you mean 'position'"),
        (lambda batch: batch.add(color=np.array([300, 0, 0, 0])), "0 to 255"),
        (lambda batch: setattr(batch, "position", np.zeros((5, 2))), "5 rows for 2"),
        (lambda batch: setattr(batch, "velocty", 1), "Did you mean 'velocity'"),
        (lambda batch: batch.remove([True]), "2 rows"),
        (lambda batch: batch.remove([2]), "2 rows"),
        (lambda batch: batch.add_column("remove"), "taken"),
        (lambda batch: batch.position.__setitem__(1, np.nan), "NaN"),
        (lambda batch: batch.scale.__setitem__(1, np.inf), "NaN"),
        (lambda batch: batch.frame.__setitem__(1, -1), "Row 1 .* frame -1"),
    ],
)
def test_bad_data_never_corrupts_a_frame_silently(play, misuse, cause):
    harness = play()
    batch = dots(harness)
    batch.add(count=2)
    with pytest.raises(EngineError, match=cause):
        misuse(batch)
        painted(harness, lambda canvas: canvas.batch(batch))
    assert len(batch) == 2


def test_particles_fall_change_over_their_life_and_end(play):
    sparks = dots(
        play(), Particles, lifetime=1, speed=10, direction=0, gravity=(0, 100), colors=["red", "blue"], sizes=[1, 3]
    )
    sparks.burst(5, 20, 20)
    for _ in range(30):
        sparks.update(1 / 60)
    assert sparks.position[0] == pytest.approx((25, 32.9), abs=0.1)
    assert sparks.color[0].tolist() == pytest.approx((127, 0, 128, 255), abs=2)
    assert sparks.scale[0] == pytest.approx(2, abs=0.02)
    for _ in range(29):
        sparks.update(1 / 60)
    assert len(sparks) == 5
    sparks.update(1 / 60)
    assert len(sparks) == 0


@pytest.mark.parametrize("tick_rate", [30, 60, 144])
def test_a_stream_emits_its_rate_at_any_tick_rate(play, tick_rate):
    smoke = dots(play(), Particles, lifetime=9)
    for _ in range(2 * tick_rate):
        smoke.stream(25, 0, 0)
        smoke.update(1 / tick_rate)
    assert len(smoke) == 50


def test_particles_repeat_for_a_seed_and_leave_the_games_generator_alone(play):
    first, second = play(seed=3), play(seed=3)
    bursts = [dots(harness, Particles) for harness in (first, second)]
    for sparks in bursts:
        sparks.burst(9, 0, 0)
    assert (bursts[0].velocity == bursts[1].velocity).all()
    assert first.game.rng.random() == play(seed=3).game.rng.random()


@pytest.mark.parametrize("window_scale", [1, 2])
@pytest.mark.parametrize("columns", [(), ("angle",), ("color", "frame"), ("scale",)])
def test_two_threads_draw_the_very_pixels_that_one_does(play, monkeypatch, columns, window_scale):
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    harness, random = play(size=(200, 150)), np.random.default_rng(1)
    enlarge_window(harness, window_scale)
    values = {"angle": random.uniform(0, 360, 9000), "scale": random.uniform(1, 2, 9000)}
    values |= {"color": random.integers(0, 256, (9000, 4)), "frame": random.integers(0, 4, 9000)}
    bands, pictures = harness.game.__engine__.graphics.backend._bands, []
    for side in (9, 12):  # the second sheet reaches the atlas after the other thread has copied it
        sheet = harness.game.assets.sheet(random.integers(0, 256, (side, 4 * side, 4), dtype=np.uint8))
        batch = SpriteBatch(sheet, anchor="center")
        batch.add(position=random.uniform(-20, 220, (9000, 2)), **{name: values[name] for name in columns})

        def draw(canvas, batch=batch):
            canvas.clear("blue")
            canvas.batch(batch)
            for index in range(1500):
                canvas.line(index % 200, 0, index % 77, 150, (index % 256, 9, 9, 20))
            canvas.text("on top", 0, 70)

        for bands._usable in (True, False):
            pictures.append(painted(harness, draw))
        assert (pictures[-1] == pictures[-2]).all()
    assert bands._second is not None


def test_a_clip_may_hold_a_frame_twice(play):
    batch = SpriteBatch(play().game.assets.sheet(noise(32, 8)))
    batch.add(1)
    frames = [batch.animate(1, [0, 1, 2, 3, 2, 1]) or batch.frame[0] for _ in range(8)]
    assert frames == [1, 2, 3, 2, 1, 0, 1, 2]


def test_a_crowd_shows_frames_of_any_size_and_a_frame_that_was_drawn_on(studio):
    harness = studio()
    assets, canvas = harness.game.assets, harness.game.canvas
    for wide in (3, 1500):
        frames = [assets.image(solid(2, 2, (255, 0, 0))), assets.image(solid(wide, 2, (0, 255, 0)))]
        batch = SpriteBatch(frames)
        batch.add(2500, frame=0)
        batch.add(position=(10 - wide, 8), frame=1)
        assert ink_box(painted(harness, lambda canvas, batch=batch: canvas.batch(batch))) == (0, 0, 10, 10)
        with canvas.into(frames[0]):
            canvas.clear("blue")
        assert painted(harness, lambda canvas, batch=batch: canvas.batch(batch))[1, 1].tolist() == [0, 0, 255]


def test_a_batch_that_is_long_unseen_costs_no_tick_anything_and_glides_again_once_drawn(play):
    harness = play(size=(64, 16), fps=120)
    batch, followed = dots(harness), harness.game.__engine__.game_time.interpolated
    batch.add(1)
    harness.run(ticks=400)
    assert batch.__engine__ not in followed
    batch.position[:, 0] = 10
    assert ink_box(painted(harness, lambda canvas: canvas.batch(batch)))[0] == 10
    harness.state.update = lambda dt: batch.position.__setitem__((0, 0), 30)
    assert ink_box(painted(harness, lambda canvas: canvas.batch(batch)))[0] == 20
