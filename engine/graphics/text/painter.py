"""Turns the labels that `canvas.text` has queued into the records of their glyphs."""

from struct import Struct

import numpy as np

from engine.graphics.render.records import PICTURE_LAYOUT
from engine.graphics.text.budget import Budget
from engine.graphics.text.form import Form, Label
from engine.graphics.text.layout import Typesetter
from engine.graphics.text.runs import Run, RunMaker

_RUN_BUDGET_BYTES = 1 << 20
_RECORD_BYTES = PICTURE_LAYOUT.itemsize
_ORIGIN_LAYOUT = np.dtype([("position", "c8"), ("color", "u4")])
_pack_origin = Struct("2fI").pack
_unpack_point = Struct("2f").unpack

Insertions = list[tuple[int, memoryview]]
"""Stretches of glyph records. Each comes with the number of bytes of other records that are drawn before it."""


class TextPainter:
    """Does as little as it can. A label that has only moved keeps its runs, and unchanged labels keep their records."""

    def __init__(self, typesetter: Typesetter) -> None:
        self._maker = RunMaker(typesetter)
        self._runs: dict[tuple[str, Form, float], list[Run]] = {}
        self._run_budget = Budget(_RUN_BUDGET_BYTES)
        # A frame hands over its labels in several groups if the view, the clip or the target changes.
        # Each group is compared with the one that had the same turn in the frame before.
        self._groups: dict[int, tuple[list[Label], float, Insertions]] = {}
        self._turn = 0

    def end_frame(self, were_glyphs_dropped: bool) -> None:
        are_entries_gone = self._maker.end_frame(were_glyphs_dropped)
        if self._run_budget.end_frame() or are_entries_gone:
            self._runs.clear()
        if are_entries_gone or len(self._groups) > self._turn:
            self._groups.clear()
        self._turn = 0

    def paint(self, labels: list[Label], density: float) -> Insertions:
        """`density` is how many real pixels lie along one of the labels' units."""
        self._turn += 1
        last = self._groups.get(self._turn)
        if last and last[0] == labels and last[1] == density:
            return last[2]
        insertions, is_final = self._paint(labels, density)
        if is_final:
            self._groups[self._turn] = labels.copy(), density, insertions
        return insertions

    def _paint(self, labels: list[Label], density: float) -> tuple[Insertions, bool]:
        glyphs, origins, ends = bytearray(), [], {}
        known, are_all_final = self._runs, True
        for text, (form, tint), point, before in labels:
            key = (text, form, density)
            runs = known.get(key)
            if runs is None:
                runs, is_final = self._maker.runs(text, form, density)
                if is_final:
                    known[key] = runs
                    self._run_budget.spent += 200 * len(runs) + (_RECORD_BYTES * len(form.layers) + 4) * len(text) + 200
                else:
                    are_all_final = False
            x, y = _unpack_point(point)
            if density != 1:
                # Half-way between two real pixels, rounding errors would send some glyphs left and others right.
                x, y = (x * density + 0.5) // 1 / density, (y * density + 0.5) // 1 / density
            for records, right, down, color in runs:
                if color is None:
                    color = tint
                elif form.is_merged:  # The text is too large to merge, so each layer fades by itself.
                    color = color & 0xFFFFFF | (color >> 24) * (tint >> 24) // 255 << 24
                glyphs += records
                origins.append(_pack_origin(x + right, y + down, color) * (len(records) // _RECORD_BYTES))
            ends[before] = len(glyphs)

        rows, origin = np.frombuffer(glyphs, PICTURE_LAYOUT), np.frombuffer(b"".join(origins), _ORIGIN_LAYOUT)
        position = rows["position"]
        position += origin["position"]
        rows["color"] = origin["color"]
        insertions, whole, start = [], memoryview(glyphs), 0
        for before, end in ends.items():
            insertions.append((before, whole[start:end]))
            start = end
        return insertions, are_all_final
