"""Finds the glyphs and images of a rich text. The whole text is set once, and `reveal` only cuts the records short."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from engine.graphics.render.atlas import Atlas
from engine.graphics.render.records import PICTURE_LAYOUT, pack_styled
from engine.graphics.text.budget import Budget
from engine.graphics.text.form import Form, Layer, Shown
from engine.graphics.text.glyphs import add_picture
from engine.graphics.text.line_setter import LineSetter, picture_style
from engine.graphics.text.merging import merged_by_character
from engine.graphics.text.rich import SURROGATE, RichText
from engine.graphics.text.rich_layout import Line, picture_size, rich_lines
from engine.graphics.text.runs import Run, RunMaker, faded, placed_run, snapped_point

_BUDGET_BYTES = 16 << 20
_WHITE = 0xFFFFFFFF


class _Stretch(NamedTuple):
    """Records of one colour."""

    records: bytes
    shift: complex
    """How far the records lie from the text's top-left corner."""
    color: int | None
    indexes: list[int]
    """For each record, the index of its character in the text."""


class RichRunMaker:
    def __init__(self, maker: RunMaker, atlas: Atlas) -> None:
        self._maker, self._atlas = maker, atlas
        self._runs: dict[tuple[RichText, Form, float], list[tuple[Run, list[int]]]] = {}
        self._merged_entries: list[int] = []
        self._budget = Budget(_BUDGET_BYTES)

    def end_frame(self, were_glyphs_dropped: bool) -> bool:
        """Returns whether earlier runs may name atlas entries that are gone."""
        if not (self._budget.end_frame() or were_glyphs_dropped):
            return False
        while self._merged_entries:
            self._atlas.remove(self._merged_entries.pop())
        self._runs.clear()
        return True

    def runs(self, shown: Shown, form: Form, density: float) -> list[Run]:
        """The runs in drawing order. Their colours are faded already."""
        rich, end, opacity = shown
        whole = self._runs.get((rich, form, density))
        if whole is None:
            whole = self._whole_runs(rich, form, density)
            if self._maker.tools(form, density)[0].is_final:
                self._runs[rich, form, density] = whole
                self._budget.spent += 400 + 400 * len(whole) + (50 + 80 * len(form.layers)) * len(rich.text)
        runs: list[Run] = []
        for (records, right, down, color), indexes in whole:
            if count := bisect_left(indexes, end):
                paint = None if color is None else faded(color, opacity)
                runs.append((records[: count * PICTURE_LAYOUT.itemsize], right, down, paint))
        return runs

    def _whole_runs(self, rich: RichText, form: Form, density: float) -> list[tuple[Run, list[int]]]:
        (rendering, setters), line_height = self._maker.tools(form, density), form.pen.line_height
        lines = rich_lines(rich, form.pen, line_height, form.wrap)
        width = max(line.width for line in lines)
        words, images = _placed(rich, form, lines, width)
        layers = [
            list(_layer(rich, words, layer, layer is form.layers[-1], setter, density))
            for layer, setter in zip(form.layers, setters, strict=True)
        ]
        # While the size keeps changing, merging would need new pictures in each frame.
        merged = self._merged(layers, rendering.density) if form.is_merged and rendering.is_exact else None
        stretches = [merged] if merged else [stretch for layer in layers for stretch in layer]
        x, y = -form.anchor.real * width, -form.anchor.imag * len(lines) * line_height
        return [
            (placed_run(records, x, y, shift, color, density), indexes)
            for records, shift, color, indexes in stretches + images
        ]

    def _merged(self, layers: list[list[_Stretch]], density: float) -> _Stretch | None:
        stretches = [stretch for layer in layers for stretch in layer]
        owners = [index for stretch in stretches for index in stretch.indexes]
        letters_from = len(owners) - sum(len(stretch.indexes) for stretch in layers[-1])
        runs = [(records, shift, color or 0) for records, shift, color, _ in stretches]
        pieces, indexes, style = [], [], picture_style(1 / density, 1 / density)
        for index, pixels, corner in merged_by_character(self._atlas, runs, density, owners, letters_from):
            entry = add_picture(self._atlas, self._budget, pixels, False)
            self._budget.spent += 1000
            self._merged_entries.append(entry)
            pieces.append(pack_styled(entry, corner.real / density, corner.imag / density, 0.0, style))
            indexes.append(index)
        return _Stretch(b"".join(pieces), 0j, _WHITE, indexes) if pieces else None


_Words = list[tuple[int, str, complex]]
"""The text between line breaks and images. Each piece has its index in the text, and its top-left corner."""


def _placed(rich: RichText, form: Form, lines: list[Line], width: int) -> tuple[_Words, list[_Stretch]]:
    """Returns the words and the images."""
    words, images, line_height = [], [], form.pen.line_height
    for row, line in enumerate(lines):
        index, corner = line.start, complex(int((width - line.width) * form.align), row * line_height)
        for piece in re.split(f"({SURROGATE})", rich.text[line.start : line.end]):
            if picture := rich.pictures.get(piece):
                wide, tall = picture_size(picture, line_height)
                style = picture_style(wide / picture.width, tall / picture.height)
                record = pack_styled(picture.entry, 0.0, 0.0, 0.0, style)
                images.append(_Stretch(record, corner + (line_height - tall) // 2 * 1j, _WHITE, [index]))
                corner += wide
            else:
                words.append((index, piece, corner))
                corner += form.pen.width(piece)
            index += len(piece)
    return words, images


def _layer(
    rich: RichText, words: _Words, layer: Layer, is_letters: bool, setter: LineSetter, density: float
) -> Iterator[_Stretch]:
    for start, text, corner in words:
        shift = snapped_point(corner, density) + snapped_point(layer.shift, density)
        inked = {index: record for index, record in enumerate(setter.each(text), start) if record}
        for color, same in groupby(inked, rich.colors.__getitem__ if is_letters else lambda _: None):
            indexes = list(same)
            records = b"".join(map(inked.__getitem__, indexes))
            yield _Stretch(records, shift, layer.color if color is None else color, indexes)
