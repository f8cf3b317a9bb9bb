"""The table of features as bars, drawn by the engine."""

import math
import re

from engine import State
from engine.testing import Harness
from states import theme

_EVEN_X, _PIXELS_PER_DOUBLING, _ROW = 300, 44, 20


def draw_chart(features_table, path):
    rows = [line.split("|") for line in features_table.splitlines() if "**" in line]
    ratios = [(cells[1].strip(), re.search(r"\*\*(.*)x", cells[4])[1]) for cells in rows]

    class Chart(State):
        def draw(self, canvas):
            canvas.clear(theme.INK)
            canvas.text("slower than the fastest peer", _EVEN_X - 10, 8, 12, theme.CORAL, "topright")
            canvas.text("faster (no GPU; each doubling is the same length)", _EVEN_X + 10, 8, 12, theme.TEAL)
            for row, (name, ratio) in enumerate(ratios):
                y, length = 34 + _ROW * row, _PIXELS_PER_DOUBLING * math.log2(float(ratio.replace(",", "")))
                canvas.text(name, 10, y, 12, theme.PAPER)
                canvas.rect(_EVEN_X, y + 2, length, _ROW - 6, theme.TEAL if length > 0 else theme.CORAL)
                canvas.text(f"{ratio}x", _EVEN_X + max(length, 0) + 6, y, 12, theme.DIM)
            canvas.rect(_EVEN_X, 30, 1, canvas.height - 36, theme.PAPER)

    with Harness(Chart(), size=(660, 42 + _ROW * len(ratios))) as harness:
        harness.screenshot(path)
