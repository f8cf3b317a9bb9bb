import numpy as np
import pytest

from engine import Color, EngineError, Rect, Vec2


def test_vectors_do_arithmetic_and_never_concatenate():
    assert Vec2(1, 2) + (3, 4) == (3, 4) + Vec2(1, 2) == Vec2(4, 6)  # noqa: RUF005
    assert 2 * Vec2(1, 2) == Vec2(1, 2) * 2 == Vec2(4, 8) / 2 == (2, 4)
    assert (5, 5) - Vec2(1, 2) == -(Vec2(1, 2) - (5, 5)) == (4, 3)
    assert Vec2(0, 0).lerp((10, 20), 0.25) == (2.5, 5)
    assert Vec2(1, 2).dot((3, 4)) == 11


def test_angles_are_clockwise_on_screen():
    assert Vec2(1, 0).rotated(90) == pytest.approx((0, 1))
    assert Vec2(0, 2).angle == 90


def test_the_zero_vector_normalises_to_itself_and_is_false():
    assert Vec2().normalized() == (0, 0)
    assert not Vec2()
    assert Vec2(3, 4).normalized() == (0.6, 0.8)


def test_a_rect_holds_its_near_edges_only():
    box = Rect(1, 1, 4, 2)
    assert box.contains((1, 1))
    assert not box.contains((5, 2))
    assert box.intersection(Rect(3, 0, 9, 9)) == (3, 1, 2, 2)
    assert box.intersection(Rect(9, 9, 1, 1))[2:] == (0, 0)


@pytest.mark.parametrize(
    "spelling", ["red", "RED", "#f00", "#FF0000", "#ff0000ff", (255, 0, 0), [254.6, 0, 0, 255], np.array([255, 0, 0])]
)
def test_colour_spellings(spelling):
    assert Color.of(spelling) == (255, 0, 0, 255)


@pytest.mark.parametrize("wrong", [(300, 0, 0), (-1, 0, 0), (1, 2), "#12", "rde", None, 5, (float("nan"), 0, 0)])
def test_a_wrong_colour_is_refused_and_never_wraps(wrong):
    with pytest.raises(EngineError, match="colour"):
        Color.of(wrong)


def test_geometry_names_an_argument_of_the_wrong_kind():
    with pytest.raises(EngineError, match=r"Vec2.distance_to takes an \(x, y\) pair.* not 3"):
        Vec2().distance_to(3)
    with pytest.raises(EngineError, match=r"Rect.overlaps takes \(x, y, width, height\).* not \(1, 2\)"):
        Rect(0, 0, 1, 1).overlaps((1, 2))
