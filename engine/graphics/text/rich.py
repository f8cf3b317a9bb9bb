"""A text whose characters have colours of their own, with inline images among them."""

import re
import unicodedata
from bisect import bisect_left
from functools import cached_property
from itertools import groupby

from engine.graphics.text.budget import Budget
from engine.graphics.text.layout import MAX_TEXT_LENGTH, too_long
from engine.graphics.text.markup import CheckImage, Part, Picture, checked_markup, escaped, parsed, values_of

# A surrogate is never a real character. So one stands for each image, and wraps like a letter.
_FIRST_SURROGATE, _SURROGATE_COUNT = 0xD800, 2048
SURROGATE = "[\ud800-\udfff]"
_LINE_BREAK = "\r\n|[\r\v\f\x1c-\x1e\x85\u2028\u2029]"
_JOINER = "\u200d"
_BUDGET_BYTES = 1 << 20


class RichText:
    def __init__(self, parts: list[Part], values: tuple[str | Picture, ...]) -> None:
        self.pictures: dict[str, Picture] = {}
        """The images, by the characters that stand for them."""
        self.colors: list[int | None] = []
        """The packed colour of each character. With None, it takes the colour of the whole text."""
        stand_ins: dict[Picture, str] = {}
        pieces, remaining = [], iter(values)
        for text, color, name_at in parts:
            value = text if name_at is None else next(remaining)
            if isinstance(value, str):
                piece = _tidied(value)
            elif value in stand_ins or len(stand_ins) < _SURROGATE_COUNT:
                piece = stand_ins.setdefault(value, chr(_FIRST_SURROGATE + len(stand_ins)))
                self.pictures[piece] = value
            else:
                piece = "\ufffd"
            # What is too long is cut, because a player's text must not be able to raise an error.
            pieces.append(piece[: MAX_TEXT_LENGTH - len(self.colors)])
            self.colors += [color] * len(pieces[-1])
        self.text = "".join(pieces)

    @cached_property
    def starts(self) -> list[int]:
        """The index at which each character begins, as a reader counts them. Line breaks are not counted."""
        starts, previous, is_half_a_flag = [], "", False
        for index, character in enumerate(self.text):
            is_flag_letter = "\U0001f1e6" <= character <= "\U0001f1ff"
            is_joined = previous == _JOINER and unicodedata.category(character) == "So"
            if not (_is_part_of_previous(character) or is_joined or (is_flag_letter and is_half_a_flag)):
                starts.append(index)
            previous, is_half_a_flag = character, is_flag_letter and not is_half_a_flag
        return starts

    def end_of(self, count: int) -> int:
        """The index that follows the first `count` characters, as a reader counts them."""
        if count <= 0:
            return 0
        return self.starts[count] if count < len(self.starts) else len(self.text)

    def letters(self, start: int, end: int) -> list[str]:
        """The characters that `end_of` counts in a part of the text, without their accents."""
        counted = self.starts[bisect_left(self.starts, start) : bisect_left(self.starts, end)]
        return [self.text[index] for index in counted]

    def as_markup(self, start: int, end: int, has_colors: bool = True) -> str:
        """The markup for a part of the text. It needs the same values for its images, and no others."""
        pieces = []
        for color, indexes in groupby(range(start, end), self.colors.__getitem__):
            words = escaped("".join(map(self.text.__getitem__, indexes)))
            words = re.sub(SURROGATE, lambda found: "{" + self.pictures[found[0]].name + "}", words)
            is_plain = color is None or not has_colors
            pieces.append(words if is_plain else f"[#{(color or 0).to_bytes(4, 'little').hex()}]{words}[/]")
        return "".join(pieces)


class RichReader:
    """Makes rich texts. The same arguments give the same object, so a label that has not changed is soon known."""

    def __init__(self) -> None:
        self._known: dict[tuple[str, bool], tuple[list[Part], dict[tuple[str | Picture, ...], RichText]]] = {}
        self._budget = Budget(_BUDGET_BYTES)

    def end_frame(self) -> None:
        if self._budget.end_frame():
            self._known.clear()

    def read(self, text: str, given_markup: object, check_image: CheckImage) -> RichText:
        markup = checked_markup(given_markup)
        if len(text) > MAX_TEXT_LENGTH:
            raise too_long(text)
        if self._budget.spent > 32 * _BUDGET_BYTES:  # A game can measure many texts without ever ending a frame.
            self._known.clear()
            self._budget.spent = 0
        key = (text, markup is False)
        if key not in self._known:
            self._known[key] = parsed(text, markup), {}
            self._budget.spent += 400 + 4 * len(text) + 150 * len(self._known[key][0])
        parts, by_values = self._known[key]
        values = values_of(text, parts, markup, check_image)
        if values not in by_values:
            by_values[values] = RichText(parts, values)
            self._budget.spent += 600 + 50 * len(by_values[values].text)
        return by_values[values]


def _tidied(text: str) -> str:
    return unicodedata.normalize("NFC", re.sub(_LINE_BREAK, "\n", re.sub(SURROGATE, "\ufffd", text)))


def _is_part_of_previous(character: str) -> bool:
    """Accents, invisible characters, the vowels and finals of old Hangul, and skin tones are such parts."""
    if character != "\t" and unicodedata.category(character) in ("Mn", "Mc", "Me", "Cc", "Cf"):
        return True
    return "\u1160" <= character <= "\u11ff" or "\U0001f3fb" <= character <= "\U0001f3ff"
