from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import EngineError, State
from engine.graphics.render.portable.contours import circle_contour, line_contour
from engine.graphics.render.portable.scanlines import rows_along, rows_inside
from engine.graphics.render.portable.shape_rows import OpaqueRows
from engine.graphics.render.view import View
from engine.testing import Harness
from tests.helpers import enlarge_window, ink_box, painted

Y, X = np.mgrid[:64, :64] + 0.5
HALF = (255, 255, 255, 128)


def covered(harness, draw):
    return painted(harness, draw).any(axis=2)


def test_rectangles_filled_outlined_and_backwards(studio):
    harness = studio()
    assert ink_box(painted(harness, lambda canvas: canvas.rect(13, 14, -10, 5))) == (3, 14, 10, 5)
    picture = painted(harness, lambda canvas: canvas.rect(2, 2, 10, 10, HALF, outline=2))
    assert (picture.any(axis=2).sum(), len(np.unique(picture))) == (100 - 36, 2)  # corners are not drawn twice


@pytest.mark.parametrize(("center", "radius", "outline"), [(32, 10, 0), (32, 20, 3), (0, 60, 0), (0, 60, 5)])
def test_circles_and_rings(studio, center, radius, outline):
    inked = covered(studio(), lambda canvas: canvas.circle(center, center, radius, outline=outline))
    distance, inner = np.hypot(X - center, Y - center), radius - outline if outline else -1
    assert inked[(distance < radius - 0.3) & (distance > inner + 0.3)].all()
    assert not inked[(distance > radius + 0.3) | (distance < inner - 0.3)].any()


@pytest.mark.parametrize("width", [1, 5])
@pytest.mark.parametrize("end", [(60, 4), (4, 60), (60, 60), (60, 21), (17, 60)])
def test_lines_have_their_width_and_no_gaps(studio, end, width):
    inked = covered(studio(), lambda canvas: canvas.line(4, 4, *end, width=width))
    direction = complex(end[0] - 4, end[1] - 4)
    along = (X - 4 + 1j * (Y - 4)) / direction
    away = np.abs(along.imag) * abs(direction)
    assert inked[(away < width / 2 - 0.05) & (along.real > 0.02) & (along.real < 0.98)].all()
    assert not inked[away > width / 2 + 0.05].any()
    assert inked.sum() == pytest.approx(abs(direction) * width, rel=0.3)


def test_a_concave_polygon_and_an_outline_blend_each_pixel_once(studio):
    harness, points = studio(), [(4, 4), (60, 4), (60, 60), (32, 20), (4, 60)]
    filled = painted(harness, lambda canvas: canvas.polygon(points, HALF))
    assert (filled[10, 32].any(), filled[50, 32].any(), len(np.unique(filled))) == (True, False, 2)
    outline = painted(harness, lambda canvas: canvas.polygon(points, HALF, outline=4))
    assert (outline[4, 32].any(), outline[10, 32].any(), len(np.unique(outline))) == (True, False, 2)


@given(st.lists(st.tuples(st.integers(-20, 80), st.integers(-20, 80)), min_size=3, max_size=9))
def test_any_polygon_matches_the_winding_rule(corners):
    points = [(x + 0.013 * index + 0.21, y + 0.17) for index, (x, y) in enumerate(corners)]
    seen_from = [complex(*point) - (X + 1j * Y) for point in points]
    turns = sum(np.angle(b / a) for a, b in zip(seen_from, np.roll(seen_from, -1, axis=0), strict=True))
    with Harness(State(), size=(64, 64)) as harness:
        assert (covered(harness, lambda canvas: canvas.polygon(points)) != (np.abs(turns) > 1)).sum() <= 1


@pytest.mark.parametrize(("blend", "expected"), [("add", (200, 100, 100)), ("multiply", (39, 0, 0))])
def test_shapes_have_blend_modes(studio, blend, expected):
    def draw(canvas):
        canvas.clear((100, 100, 100))
        canvas.rect(-5000, 0, 10_000, 8, (100, 0, 0), blend=blend)
        canvas.circle(20, 20, 5, (100, 0, 0), blend=blend)
        canvas.polygon([(30, 30), (60, 30), (30, 60)], (100, 0, 0), blend=blend)

    assert painted(studio(), draw)[[4, 20, 35], [4, 20, 35]].ravel() == pytest.approx(expected * 3, abs=2)


def test_shapes_go_through_the_camera(studio):
    harness = studio()
    camera = harness.state.camera
    camera.zoom, camera.angle = 2, 90
    square = [(32, 32), (42, 32), (42, 36), (32, 36)]
    for shape, box in [
        (lambda canvas: canvas.rect(32, 32, 10, 4), (32, 12, 8, 20)),
        (lambda canvas: canvas.polygon(square), (32, 12, 8, 20)),
        (lambda canvas: canvas.circle(42, 32, 3), (26, 6, 12, 12)),
    ]:

        def draw(canvas, shape=shape):
            with canvas.through(camera):
                shape(canvas)

        assert ink_box(painted(harness, draw)) == box


@pytest.mark.parametrize(
    "draw",
    [
        lambda canvas: canvas.rect(0, 0, float("nan"), 1),
        lambda canvas: canvas.rect(0, None, 1, 1),
        lambda canvas: canvas.line(0, 0, float("nan"), 5),
        lambda canvas: canvas.circle(0, 0, -1),
        lambda canvas: canvas.circle(float("inf"), 0, 100),
        lambda canvas: canvas.polygon([(0, 0), (1, 1)]),
        lambda canvas: canvas.polygon([0, 0, 1, 1, 2, 2]),
    ],
)
def test_a_bad_shape_is_an_engine_error(play, draw):
    with pytest.raises(EngineError):
        painted(play(), draw)


@pytest.mark.parametrize(
    ("shape", "arguments"),
    [
        ("rect", (0, 0, 9, 9)),
        ("circle", (4, 4, 4)),
        ("line", (0, 4.5, 9, 4.5)),
        ("polygon", [[(0, 0), (20, 0), (0, 20)]]),
    ],
)
def test_every_shape_takes_alpha(studio, shape, arguments):
    picture = painted(studio(), lambda canvas: getattr(canvas, shape)(*arguments, "white", alpha=0.5))
    assert picture[4, 4, 0] == pytest.approx(128, abs=2)


def test_clearing_inside_a_clip_replaces_only_that_area(studio):
    game = studio().game
    image = game.assets.blank(8, 8, "blue")
    with game.canvas.into(image), game.canvas.clip(0, 0, 4, 4):
        game.canvas.clear("transparent")
    assert (image.pixels[0, 0, 3], image.pixels[5, 5].tolist()) == (0, [0, 0, 255, 255])


@given(
    st.lists(st.integers(-40, 100) | st.sampled_from([-100_000, 100_000]), min_size=4, max_size=4),
    st.sampled_from([0.5, 1, 3, 25]),
    st.sampled_from([1, 1j, 0.6 + 0.8j, 2]),
)
def test_a_line_has_the_rows_of_its_outline(ends, width, turn):
    ends, view = np.array(ends, float).view(complex).reshape(2, 1), View(turn, 0.1234 + 0.3177j)
    start, end = (ends[:, 0] * view.turn + view.shift).tolist()
    expected = rows_inside([[line_contour(start, end, width * abs(turn))]], np.array([7]), (64, 64))
    assert np.array_equal(rows_along(ends, width, view, np.array([7]), (64, 64)), expected) or start == end


@pytest.mark.parametrize("window_scale", [1, 2])
def test_opaque_shapes_written_directly_have_the_pixels_and_the_order_of_quads(play, monkeypatch, window_scale):
    harness, random, written = play(size=(300, 200)), np.random.default_rng(1), []
    enlarge_window(harness, window_scale)
    image = harness.game.assets.blank(30, 30, (9, 200, 9, 150))
    things = list(
        zip(random.uniform(-20, 300, (1300, 4)).tolist(), random.integers(0, 256, (1300, 3)).tolist(), strict=True)
    )

    def draw(canvas):
        for index, ((x, y, other_x, other_y), color) in enumerate(things):
            if index % 200 == 150:
                canvas.image(image, x, y)
                canvas.text("Hi", x, y)
                canvas.line(x, y, other_x, other_y, color, 9, alpha=0.5)
                canvas.circle(x, y, 70, color)
                canvas.line(x, y, other_x, other_y, color, 9, blend="add")
            elif index % 7:
                canvas.line(x, y, other_x, other_y, color)
            else:
                canvas.polygon([(x, y), (x + 20, y + 3), (other_x, other_y)], color)
        canvas.rect(0, 0, 5, 5)
        canvas.circle(150, 100, 90, "red")

    for way in (OpaqueRows.write, OpaqueRows.fill):
        monkeypatch.setattr(OpaqueRows, way.__name__, lambda *given, way=way: written.append(way(*given) or way))
    direct = painted(harness, draw)
    assert len(written) > 7 and len(set(written)) == 2
    monkeypatch.setattr("engine.sdl.canvas_memory.CanvasMemory.borrowing_ns", lambda memory: float("inf"))
    written.clear()
    assert (painted(harness, draw) == direct).all() and not written


def arc_depth(points, center, radius, start, end, outline=0):
    """How far each point lies inside the shape. Outside, it is negative. The next two functions do the same."""
    offset, (start, end) = points - center, np.radians(sorted((start, end)))
    past_side = np.abs(np.angle(offset * np.exp(-0.5j * (start + end)))) - (end - start) / 2
    depth = np.minimum(radius - np.abs(offset), -np.abs(offset) * np.sin(past_side.clip(-np.pi / 2, np.pi / 2)))
    return np.minimum(depth, np.abs(offset) - radius + outline) if outline else depth


def rounded_depth(points, x, y, width, height, radius, outline=0):
    across = np.abs(points.real - x - width / 2) - width / 2 + radius
    down = np.abs(points.imag - y - height / 2) - height / 2 + radius
    depth = radius - np.hypot(across.clip(0), down.clip(0)) - np.maximum(across, down).clip(None, 0)
    return np.minimum(depth, outline - depth) if outline else depth


def polyline_depth(points, corners, width):
    ends = pairwise(complex(*corner) for corner in corners)
    return width / 2 - np.min(
        [abs(points - a - ((points - a) / (b - a)).real.clip(0, 1) * (b - a)) for a, b in ends], 0
    )


ZIGZAG = [(12, 14), (50, 18), (20, 50), (30, 8)]
CURVED = {
    "slice": (lambda c, **s: c.arc(32, 30, 20, -90, 45, **s), lambda p: arc_depth(p, 32 + 30j, 20, -90, 45)),
    "backwards": (lambda c, **s: c.arc(32, 30, 20, 700, 400, **s), lambda p: arc_depth(p, 32 + 30j, 20, 400, 700)),
    "band": (
        lambda c, **s: c.arc(32, 30, 20, 100, 380, outline=6, **s),
        lambda p: arc_depth(p, 32 + 30j, 20, 100, 380, 6),
    ),
    "rounded": (lambda c, **s: c.rect(12, 18, 40, 26, radius=9, **s), lambda p: rounded_depth(p, 12, 18, 40, 26, 9)),
    "pill": (lambda c, **s: c.rect(52, 18, -40, 20, radius=99, **s), lambda p: rounded_depth(p, 12, 18, 40, 20, 10)),
    "frame": (
        lambda c, **s: c.rect(12, 18, 40, 26, radius=9, outline=3, **s),
        lambda p: rounded_depth(p, 12, 18, 40, 26, 9, 3),
    ),
    "thick frame": (
        lambda c, **s: c.rect(12, 18, 40, 26, radius=4, outline=8, **s),
        lambda p: rounded_depth(p, 12, 18, 40, 26, 4, 8),
    ),
    "polyline": (lambda c, **s: c.polyline(ZIGZAG, width=7, **s), lambda p: polyline_depth(p, ZIGZAG, 7)),
}
ON_GREY = {"normal": (150, 100, 50), "add": (200, 150, 100), "multiply": (89, 70, 50)}
ON_GREY |= {"subtract": (0, 50, 100), "screen": (161, 130, 100)}


@pytest.mark.parametrize(("zoom", "angle"), [(1, 0), (1.3, 35), (0.75, 180)])
def test_arcs_rounded_rectangles_and_polylines_in_every_blend_through_a_camera(studio, zoom, angle):
    harness = studio()
    camera = harness.state.camera
    camera.zoom, camera.angle = zoom, angle
    world = (X - 32 + 1j * (Y - 32)) / zoom * np.exp(1j * np.radians(angle)) + 32 + 32j
    for (name, (shape, depth_of)), (blend, expected) in product(CURVED.items(), ON_GREY.items()):

        def draw(canvas, shape=shape, blend=blend):
            canvas.clear((100, 100, 100))
            with canvas.through(camera):
                shape(canvas, color=(200, 100, 0), alpha=0.5, blend=blend)

        picture, depth = painted(harness, draw), depth_of(world) * zoom
        assert np.abs(picture[depth > 0.75] - expected).max() <= 2, (name, blend)
        assert (picture[depth < -0.75] == 100).all(), (name, blend)


@pytest.mark.parametrize("radius", [2**14, 2**17, 2**21])
def test_the_edge_of_a_huge_shape_is_in_its_place(studio, radius):
    harness, points = studio(), X + 1j * Y
    x, y = round(32 - 0.6 * radius), round(32 - 0.8 * radius)
    box = (x - radius, y - radius, 2 * radius, 2 * radius)
    depth = radius - np.abs(points - complex(x, y))
    for draw in (
        lambda canvas: canvas.circle(x, y, radius),
        lambda canvas: canvas.arc(x, y, radius, 10, 300),
        lambda canvas: canvas.rect(*box, radius=radius),
        lambda canvas: canvas.polyline([(x - 500, y), (x, y)], width=2 * radius),
    ):
        inked = covered(harness, draw)
        assert inked[depth > 1].all() and not inked[depth < -1].any()


@pytest.mark.parametrize("size", [1e9, 1e29])
def test_an_absurdly_large_shape_covers_the_canvas(studio, size):
    harness = studio()
    for draw in (
        lambda canvas: canvas.circle(0, 0, 10 * size),
        lambda canvas: canvas.arc(-9, -9, size, -20, 200),
        lambda canvas: canvas.rect(-size, -size, 2 * size, 2 * size, radius=size / 2),
        lambda canvas: canvas.polyline([(0, 0), (9, 9), (50, 0)], width=size),
    ):
        assert covered(harness, draw).all()
    assert not covered(harness, lambda canvas: canvas.circle(0, 0, size, outline=size / 2)).any()


@pytest.mark.parametrize("radius", [1e5, 1e9, 1e30])
def test_a_huge_circle_has_few_corners(radius):
    assert len(circle_contour(complex(radius, 0), radius)) < 300


@pytest.mark.parametrize("bad", [float("nan"), float("inf")])
def test_a_curved_shape_with_a_number_that_is_not_finite_is_an_engine_error(play, bad):
    for draw, good in (
        (lambda canvas, *n: canvas.arc(*n[:5], outline=n[5]), [9, 9, 9, 0, 90, 2]),
        (lambda canvas, *n: canvas.rect(*n[:4], radius=n[4], outline=n[5]), [9, 9, 9, 9, 3, 2]),
        (lambda canvas, *n: canvas.polyline([n[:2], n[2:4]], width=n[4]), [0, 0, 9, 9, 3]),
    ):
        for place in range(len(good)):
            numbers = [*good[:place], bad, *good[place + 1 :]]
            with pytest.raises(EngineError):
                painted(play(), lambda canvas, draw=draw, numbers=numbers: draw(canvas, *numbers))
