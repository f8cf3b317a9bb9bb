"""Measures and wraps a rich text, by the same rules as plain text."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.graphics.text.line_breaks import wrapped
from engine.graphics.text.markup import Picture
from engine.graphics.text.rich import RichText


class Line(NamedTuple):
    start: int
    """The index in the text of the line's first character."""
    end: int
    width: int


def picture_size(picture: Picture, line_height: int) -> tuple[int, int]:
    """An image keeps its size, unless it is taller than a line."""
    if picture.height <= line_height:
        return picture.width, picture.height
    return max(round(picture.width * line_height / picture.height), 1), line_height


def rich_lines(rich: RichText, advances: Mapping[str, int], line_height: int, wrap: float | None) -> list[Line]:
    """`advances` answers for a character or a pair, as a `Pen` does."""
    widths = {stand_in: picture_size(picture, line_height)[0] for stand_in, picture in rich.pictures.items()}

    def advance(pair: str) -> int:
        return widths.get(pair[-1]) or advances[pair]

    lines, paragraph_start = [], 0
    for paragraph in rich.text.splitlines() or [""]:
        end = 0
        for line in [paragraph] if wrap is None else wrapped(paragraph, wrap, advance):
            start = paragraph.index(line, end)
            end = start + len(line)
            width = sum(map(advance, map(str.__add__, ["", *line], line)))
            lines.append(Line(paragraph_start + start, paragraph_start + end, width))
        paragraph_start += len(paragraph) + 1
    return lines
