"""Cuts the text of a dialogue into pages. This is game logic, so it measures with a `Ruler`."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.graphics.image import registry_of
from engine.graphics.text.markup import Markup, parsed, values_of
from engine.graphics.text.rich import RichText
from engine.graphics.text.rich_layout import rich_lines
from engine.graphics.text.ruler import Ruler


class Page(NamedTuple):
    markup: str
    """The page for `canvas.text`. Every value except the images has been put in."""
    letters: list[str]
    """The characters that `reveal` counts."""
    text: str
    """The words alone, with no markup and no images."""


def read(text: str, markup: Markup) -> RichText:
    parts = parsed(text, markup)
    return RichText(parts, values_of(text, parts, markup, registry_of))


def pages_of(rich: RichText, ruler: Ruler, width: float, rows: int) -> Iterator[Page]:
    """No page begins or ends with an empty line, so an empty text has no pages."""
    lines, first = rich_lines(rich, ruler, ruler.line_height, width), 0
    while first < len(lines):
        if lines[first].start == lines[first].end:
            first += 1
            continue
        start, end = lines[first].start, max(line.end for line in lines[first : first + rows] if line.start < line.end)
        text = "".join(character for character in rich.text[start:end] if character not in rich.pictures)
        yield Page(rich.as_markup(start, end), rich.letters(start, end), text)
        first += rows
