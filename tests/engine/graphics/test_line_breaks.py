import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.graphics.text.line_breaks import wrapped


def lines_of(text, width):
    return list(wrapped(text, width, lambda pair: 1))


@pytest.mark.parametrize(
    "lines",
    [
        "one two |three",
        "프레임 속도의 |조절을",
        "あいうえおか|き。くけ",
        "あいうえおか|「き」",
        "あいうえおか|きゃく",
        "あいうえおか|き……",
        "一二三四五六|七”八",
        "一二三四五六|“七”",
        "一二三四五|50%",
        "一二三四五六|$5",
        "abcdefg|hij k",
        "abcdef|g!",
        "well-|known",
        "left/|right",
        "wait—|what",
        "waiting|—what",
        "ab |cdef !",
        "ab |cdef ?",
        "ab |cdef …",
        "abcd |50 %",
        "abcd |( ef )",
        "abcd |« ef »",
        "abcd |$ 50",
        'a "bc" |"de"',
        "a „bc“ |de",
        "a »bc« |de",
        "abc |don’t",
        "abcd |3.14",
        "abcd |1,000",
        "abcde |-5",
        "abcde |-x",
        "abcdef |.5",
        "abc |10-20",
        "abcd |1/2",
        "abc |f(x)y",
        "abcd |5\u00a0kg",
        "abc |d-\u2060ef",
        "abcde\u200b|fgh",
        "あいうえおか|き\u0301",
        "가나 |「다라」마바",
        "가나다 |라마!바사",
        "가나다 |100개를",
        "가나다 |“라마”바",
        "",
    ],
)
def test_lines_break_where_the_rules_allow(lines):
    assert lines_of(lines.replace("|", ""), 7) == [line.rstrip(" ") for line in lines.split("|")]


@given(st.text('ab 1.-/(!)"“”$%한日。\u00a0\u200b\u0301\t', max_size=40), st.integers(1, 12))
def test_every_line_fits_and_only_spaces_are_lost(text, width):
    lines = lines_of(text, width)
    assert max(map(len, lines)) <= width
    assert [c for c in "".join(lines) if c not in " \t"] == [c for c in text if c not in " \t"]


@pytest.mark.parametrize("piece", ["a", "a ", "!", "(", '"', " ", "日", "\u0301"])
def test_each_character_is_measured_only_a_few_times(piece):
    text, measured = piece * 5000, []
    list(wrapped(text, 50, lambda pair: measured.append(pair) or 1))
    assert len(measured) <= 2 * len(text)
