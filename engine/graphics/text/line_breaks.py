"""Where a line of text may break."""

import re
from collections.abc import Callable, Iterator

# Chinese and Japanese have no spaces and break between characters. Korean breaks at spaces.
_IDEOGRAPHIC = "\u2e80-\u312f\u3190-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_OPENING = "「『（〔［｛〈《【"
_CLOSING = "、。，．・：；？！ー」』）〕］｝〉》】々ゝゞっゃゅょッャュョ,.!?)"
_WORD = f"[{_OPENING}]*(?:[{_IDEOGRAPHIC}]|[^ \t{_IDEOGRAPHIC}-]+-*|-+)[{_CLOSING}]*[ \t]*|[ \t]+"


def wrapped(paragraph: str, width: float, advance: Callable[[str], int]) -> Iterator[str]:
    """Lines no wider than `width`. `advance` takes a character, or a pair for the second one after the first."""
    line: list[str] = []
    used, previous = 0, ""
    for word in re.findall(_WORD, paragraph):
        ink = word.rstrip(" \t")
        needed = sum(map(advance, map(str.__add__, [previous, *ink], ink)))
        if line and ink and used + needed > width:
            if full := "".join(line).rstrip(" \t"):
                yield full
            line, used, previous = [], 0, ""
        for index, character in enumerate(word):
            # Only a word that is wider than a whole line is broken inside.
            if line and index < len(ink) and used + advance(previous + character) > width:
                yield "".join(line)
                line, used, previous = [], 0, ""
            line.append(character)
            used += advance(previous + character)
            previous = character
    yield "".join(line).rstrip(" \t")
