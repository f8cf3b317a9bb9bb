"""Where a line of text may break.

The rules follow Unicode's line breaking algorithm (UAX 14), with its option that Korean breaks at spaces.
Python does not know a character's line breaking class, so the kind is worked out from its category and its width.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache

# Each kind of character is one letter. The kinds of a paragraph are then a string, which a pattern can search.
_SPACE, _LETTER, _HANGUL, _DIGIT, _IDEOGRAPH, _MARK = "_", "a", "k", "9", "i", "m"
_OPEN, _WIDE_OPEN, _CLOSE, _WIDE_CLOSE = "(", "{", ")", "}"
_QUOTE, _LEFT_QUOTE, _RIGHT_QUOTE = "q", "<", ">"
_END, _SEPARATOR, _PREFIX, _SUFFIX = "!", ".", "$", "%"
_NON_STARTER, _HYPHEN, _DASH, _SLASH = "n", "-", "d", "/"
_GLUE, _BREAK = "g", "z"

_LISTED = {
    character: kind
    for kind, characters in {
        _SPACE: " \t",
        _GLUE: "\u00a0\u2007\u2011\u202f\u2060\ufeff",
        _BREAK: "\u200b",
        _QUOTE: "\"'",
        _END: "!?！？‼⁇⁈⁉…‥⋯",
        _SEPARATOR: ".,:;",
        _WIDE_CLOSE: "、。，．｡､",
        _OPEN: "¡¿",
        _PREFIX: "+±−∓№\\",
        _SUFFIX: "%％‰‱°℃℉′″¢￠",
        _NON_STARTER: "・：；ー々〻ゝゞヽヾ〜～゠゛゜･ｰﾞﾟぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶｧｨｩｪｫｬｭｮｯ",
        _DASH: "—⸺⸻",
        _SLASH: "/",
    }.items()
    for character in characters
}
_BY_CATEGORY = {"Pi": _LEFT_QUOTE, "Pf": _RIGHT_QUOTE, "Sc": _PREFIX, "Pd": _HYPHEN, "Zs": _HYPHEN, "Nd": _DIGIT}

# Languages disagree about which quote opens. So a quote that touches a word on one side only is judged by that side.
_OPENING_QUOTE = re.compile(r"(?<![^_({])[q<>]+(?=[^_gq<>)}!])")
_CLOSING_QUOTE = re.compile(r"(?<=[^_g({q<>])[q<>]+(?![^_.!)}])")

_NEVER_FIRST = _CLOSE + _WIDE_CLOSE + _RIGHT_QUOTE + _END + _SEPARATOR + _SUFFIX + _SLASH + _BREAK
_NEVER_LAST = _OPEN + _WIDE_OPEN + _LEFT_QUOTE
_IN_A_WORD = _LETTER + _HANGUL + _DIGIT + _SEPARATOR + _CLOSE + _RIGHT_QUOTE + _SUFFIX
_CLINGS_TO_PREVIOUS = _NEVER_FIRST + _NON_STARTER + _MARK + _GLUE
_CLINGS_TO_NEXT = _NEVER_LAST + _PREFIX + _GLUE


def wrapped(paragraph: str, width: float, advance: Callable[[str], int]) -> Iterator[str]:
    """Lines no wider than `width`. `advance` takes a character, or a pair for the second one after the first."""
    kinds = _kinds(paragraph)
    chances = set(_chances(kinds))
    start = index = last_chance = used = 0
    while index < len(paragraph):
        if index in chances:
            last_chance = index
        used += advance(paragraph[index - (index > start) : index + 1])
        # Spaces may hang over the edge, since the end of a line loses them.
        if used > width and index > start and kinds[index] != _SPACE:
            end = last_chance if last_chance > start else _forced_break(kinds, start, index)
            if line := paragraph[start:end].rstrip(" \t"):
                yield line
            start, index, used = end, end, 0
        else:
            index += 1
    yield paragraph[start:].rstrip(" \t")


def _forced_break(kinds: str, start: int, overflow: int) -> int:
    """Where to break a word that is wider than a whole line. Punctuation keeps a neighbour if it can."""
    for index in range(overflow, max(start, overflow - 8), -1):
        if kinds[index] not in _CLINGS_TO_PREVIOUS + _SPACE and kinds[index - 1] not in _CLINGS_TO_NEXT:
            return index
    return overflow


def _chances(kinds: str) -> Iterator[int]:
    """The indexes of the characters that may start a line."""
    before, is_spaced, began_word = _LETTER, False, True
    for index, kind in enumerate(kinds):
        if kind == _SPACE:
            is_spaced = True
        elif is_spaced or kind != _MARK:  # A combining mark is a part of the character before it.
            if is_spaced:
                may_break = _may_break_at_space(before, kind, kinds[index + 1 : index + 2])
            else:
                may_break = _may_break_between(before, kind, began_word)
            if index and may_break:
                yield index
            before, is_spaced, began_word = kind, False, is_spaced or not index or before in _NEVER_LAST


def _may_break_at_space(before: str, after: str, following: str) -> bool:
    if before == _BREAK:
        return True
    if before in _NEVER_LAST or before + after in (_PREFIX + _DIGIT, _DASH + _DASH):
        return False
    return after not in _NEVER_FIRST or after + following == _SEPARATOR + _DIGIT


@lru_cache(maxsize=2048)
def _may_break_between(before: str, after: str, before_began_word: bool) -> bool:
    if before == _BREAK:
        return after != _BREAK
    if before in _CLINGS_TO_NEXT + _QUOTE or after in _CLINGS_TO_PREVIOUS + _QUOTE + _HYPHEN:
        return False
    if before in _HYPHEN + _SLASH:
        return after != _DIGIT and not before_began_word  # This keeps -5, 1/2 and /help whole.
    if _DASH in (before, after):
        return before != after
    if after == _HANGUL or (before == _HANGUL and after != _IDEOGRAPH):
        return False
    return not (before in _IN_A_WORD and after in _LETTER + _DIGIT + _PREFIX + _OPEN + _LEFT_QUOTE)


def _kinds(paragraph: str) -> str:
    kinds = "".join(map(_kind, paragraph))
    kinds = _OPENING_QUOTE.sub(lambda quotes: _OPEN * len(quotes[0]), kinds)
    return _CLOSING_QUOTE.sub(lambda quotes: _CLOSE * len(quotes[0]), kinds)


@lru_cache(maxsize=4096)
def _kind(character: str) -> str:
    if character in _LISTED:
        return _LISTED[character]
    category, is_wide = unicodedata.category(character), unicodedata.east_asian_width(character) in "WFH"
    if category[0] == "M" or category in ("Cc", "Cf"):
        return _MARK
    if category == "Ps":
        return _WIDE_OPEN if is_wide else _OPEN
    if category == "Pe":
        return _WIDE_CLOSE if is_wide else _CLOSE
    if "HANGUL" in unicodedata.name(character, ""):
        return _HANGUL
    if is_wide and category == "Nd":
        return _IDEOGRAPH
    return _BY_CATEGORY.get(category, _IDEOGRAPH if is_wide else _LETTER)
