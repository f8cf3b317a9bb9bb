"""Reads markup: `[gold]` and `[/]` around coloured words, and `{name}` for a value.

Values are put in after the markup has been read, so nothing in a value can act as markup.
"""

import re
from collections.abc import Callable, Mapping
from reprlib import repr as brief
from typing import NamedTuple

from engine.core.errors import EngineError, suggestion
from engine.graphics.image import Image
from engine.graphics.sprite import Sprite
from engine.graphics.style import packed_color

Markup = bool | Mapping[str, object]
"""What a game may pass as `markup`."""
CheckImage = Callable[[Image], object]
"""Raises if an image cannot be drawn."""

_TOKENS = r"(?P<doubled>\[\[|\]\]|\{\{|\}\})|\[(?P<tag>[^\[\]]*)\]|\{(?P<name>[^{}]*)\}|(?P<unclosed>[\[{])"
_SHOWN_AROUND_A_MISTAKE = 24
_LONGEST_VALUE = 100_000


class Part(NamedTuple):
    """Some words, or the name of a value."""

    text: str
    color: int | None
    """With None, the part takes the colour of the whole text."""
    name_at: int | None = None
    """For the name of a value, this is its index in the markup."""


class Picture(NamedTuple):
    """An inline image. It does not hold the `Image`, so that no cache keeps one in memory."""

    name: str
    entry: int
    width: int
    height: int


def parsed(text: str, markup: Markup) -> list[Part]:
    if markup is False:
        return [Part(text, None)]
    parts, start = [], 0
    opened: list[tuple[str, int | None, int]] = [("", None, 0)]  # Each holds a tag, its colour and its index.
    for token in re.finditer(_TOKENS, text):
        at, tag, (latest, color, _) = token.start(), token["tag"], opened[-1]
        parts.append(Part(text[start : at + bool(token["doubled"])], color))
        start = token.end()
        if bracket := token["unclosed"]:
            raise _mistake(text, at, f"This {bracket} is never closed. To show a {bracket}, write {2 * bracket}.")
        if token["name"] is not None:
            parts.append(Part(token["name"], color, at))
        elif tag is not None and not tag.startswith("/"):
            opened.append((tag, _color(text, at, tag), at))
        elif tag is not None:
            if not latest or tag not in ("/", "/" + latest):
                cause = f"The colour to end is [{latest}]. Write [/]." if latest else "No colour has begun. Remove it."
                raise _mistake(text, at, f"This tag ends nothing. {cause}")
            opened.pop()
    if len(opened) > 1:
        raise _mistake(text, opened[-1][2], "This colour never ends. Write [/] after the coloured words.")
    return [*parts, Part(text[start:], None)]


def values_of(text: str, parts: list[Part], markup: Markup, check_image: CheckImage) -> tuple[str | Picture, ...]:
    """What each name among the parts stands for."""
    given = {} if isinstance(markup, bool) else markup
    values: list[str | Picture] = []
    for name, _, at in parts:
        if at is None:
            continue
        if name not in given:
            hint = suggestion(name, map(str, given)) or f" Pass it, as in markup={{{brief(name)}: ...}}."
            raise _mistake(text, at, f"There is no value called {brief(name)}.{hint} To show a {{, write {{{{.")
        value = given[name]
        image = value.image if isinstance(value, Sprite) else value
        if isinstance(image, Image):
            check_image(image)
            values.append(Picture(name, image.__engine__.entry, image.width, image.height))
        else:
            values.append(str(value)[:_LONGEST_VALUE])
    return tuple(values)


def checked_markup(markup: object) -> Markup:
    if isinstance(markup, bool | Mapping):
        return markup
    raise EngineError(f'markup must be True, False or a dict of values such as {{"name": name}}, not {brief(markup)}.')


def escaped(text: str) -> str:
    """The markup that shows exactly this text."""
    return re.sub(r"[\[\]{}]", r"\g<0>\g<0>", text)


def _color(text: str, at: int, tag: str) -> int:
    try:
        return packed_color(tag)
    except EngineError:
        fix = "Use a name such as [gold], or [#rrggbb]. To show a [, write [[."
        raise _mistake(text, at, f"{brief(tag)} is not a colour. {fix}") from None


def _mistake(text: str, at: int, problem: str) -> EngineError:
    """The mark is put into the text. A mark on the line below would miss its place under wide letters."""
    before, after = text[max(at - _SHOWN_AROUND_A_MISTAKE, 0) : at], text[at : at + _SHOWN_AROUND_A_MISTAKE]
    return EngineError(f"Wrong markup at character {at + 1}, in {before + '-->' + after!r}: {problem}")
