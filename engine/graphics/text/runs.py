"""Finds the glyphs of one text, measured from its x and y."""

from collections.abc import Iterator
from dataclasses import replace

from engine.graphics.render.records import pack_styled
from engine.graphics.text.budget import Budget
from engine.graphics.text.form import Form, Layer
from engine.graphics.text.glyphs import add_picture
from engine.graphics.text.layout import Block, Typesetter, is_one_line
from engine.graphics.text.line_setter import LineSetter, picture_style, snapped
from engine.graphics.text.merging import merged
from engine.graphics.text.sizes import Rendering, SizeChooser
from engine.sdl.fonts import FaceKey

_RUN_BUDGET_BYTES = 1 << 20
_MERGED_BUDGET_BYTES = 16 << 20

Run = tuple[bytes, float, float, int | None]
"""The records of one line of one layer, how far they are moved to the right and down, and the layer's colour."""

_Tools = tuple[Rendering, list[LineSetter]]
"""How a form is rendered, and a setter for each of its layers."""


class RunMaker:
    def __init__(self, typesetter: Typesetter) -> None:
        self._typesetter = typesetter
        self._atlas = typesetter.glyphs.atlas
        self._sizes = SizeChooser()
        self._tools: dict[tuple[Form, float], _Tools] = {}
        self._setters: dict[tuple[FaceKey, Rendering, int], LineSetter] = {}
        self._runs: dict[tuple[str, Form, float], list[Run]] = {}
        self._run_budget = Budget(_RUN_BUDGET_BYTES)
        self._merged: dict[tuple[object, ...], tuple[int, complex] | None] = {}
        self._merged_budget = Budget(_MERGED_BUDGET_BYTES)

    def end_frame(self, were_glyphs_dropped: bool) -> bool:
        """Returns whether earlier runs may name atlas entries that are gone."""
        self._sizes.end_frame()
        self._tools.clear()
        if were_glyphs_dropped:
            self._setters.clear()
        were_merged_dropped = self._merged_budget.end_frame()
        if were_merged_dropped:
            for entry, _ in filter(None, self._merged.values()):
                self._atlas.remove(entry)
            self._merged.clear()
        are_entries_gone = were_glyphs_dropped or were_merged_dropped
        if self._run_budget.end_frame() or are_entries_gone:
            self._runs.clear()
        return are_entries_gone

    def tools(self, form: Form, density: float) -> _Tools:
        """The answer holds until the end of the frame."""
        tools = self._tools.get((form, density))
        if tools is None:
            rendering = self._sizes.choose(form.pen.face, form.layers[0].outline, density)
            tools = self._tools[form, density] = rendering, self._setters_for(form, rendering)
        return tools

    def runs(self, text: str, form: Form, density: float) -> list[Run]:
        """The runs in drawing order. A text that only moves, or only fades further, keeps its runs."""
        key = (text, form, density)
        runs = self._runs.get(key)
        if runs is None:
            rendering, setters = self.tools(form, density)
            runs = self._new_runs(text, form, density, rendering, setters)
            if rendering.is_final:
                self._runs[key] = runs
                self._run_budget.spent += 200 + 200 * len(runs) + 44 * len(form.layers) * len(text)
        return runs

    def _new_runs(
        self, text: str, form: Form, density: float, rendering: Rendering, setters: list[LineSetter]
    ) -> list[Run]:
        if form.wrap is None and not form.is_merged and is_one_line(text):
            runs, rise = [], form.anchor.imag * form.pen.line_height
            for index, layer in enumerate(form.layers):
                glyphs, width = setters[index].write(text)
                runs.append(placed_run(glyphs, -form.anchor.real * width, -rise, layer.shift, layer.color, density))
            return runs
        block = self._typesetter.block(text, form.pen, form.wrap)
        x, y = -form.anchor.real * block.width, -form.anchor.imag * block.height
        if form.is_merged and (record := self._merged_record(block, form, rendering)):
            return [placed_run(record, x, y, 0j, None, density)]
        return [
            placed_run(records, x, y, shift, color, density)
            for records, shift, color in _lines(block, form, setters, density)
        ]

    def _setters_for(self, form: Form, rendering: Rendering) -> list[LineSetter]:
        keys = [(form.pen.face, rendering, layer.outline) for layer in form.layers]
        for key in keys:
            if key not in self._setters:
                self._setters[key] = LineSetter(self._typesetter.glyphs, form.pen, rendering, key[2])
        return [self._setters[key] for key in keys]

    def _merged_record(self, block: Block, form: Form, rendering: Rendering) -> bytes | None:
        across = down = 1 / rendering.density
        if not rendering.is_exact:
            # The picture is laid out at the rendered size, so that it serves all sizes near to that one.
            form, rendering = self._enlarged(form, rendering), Rendering(rendering.size, 1.0, False)
            shown, block = block, self._typesetter.block("\n".join(block.lines) + "\n", form.pen, None)
            across, down = shown.width / block.width if block.width else across, shown.height / block.height
        key = (tuple(block.lines), form.pen.face, form.align, form.layers, rendering)
        if key not in self._merged:
            self._merged[key] = self._merge(block, form, rendering)
        if (found := self._merged[key]) is None:
            return None
        entry, corner = found
        return pack_styled(entry, corner.real * across, corner.imag * down, 0.0, picture_style(across, down))

    def _enlarged(self, form: Form, rendering: Rendering) -> Form:
        layers = []
        for outline, shift, color in form.layers:
            pixels = shift * rendering.density
            layers.append(
                Layer(rendering.outline(outline), complex(round(pixels.real, 0), round(pixels.imag, 0)), color)
            )
        pen = self._typesetter.pen_for(form.pen.face._replace(size=rendering.size))
        return replace(form, pen=pen, layers=tuple(layers))

    def _merge(self, block: Block, form: Form, rendering: Rendering) -> tuple[int, complex] | None:
        self._merged_budget.spent += 1000 + 4 * sum(map(len, block.lines))
        lines = _lines(block, form, self._setters_for(form, rendering), rendering.density)
        picture = merged(
            self._atlas, ((records, shift, color or 0) for records, shift, color in lines), rendering.density
        )
        if picture is None:
            return None
        pixels, corner = picture
        return add_picture(self._atlas, self._merged_budget, pixels, not rendering.is_exact), corner


def _lines(
    block: Block, form: Form, setters: list[LineSetter], density: float
) -> Iterator[tuple[bytes, complex, int | None]]:
    """Each line of each layer: its records, how far it lies from the block's top-left corner, and its colour."""
    for setter, (_, shift, color) in zip(setters, form.layers, strict=True):
        for row, (line, width) in enumerate(zip(block.lines, block.widths, strict=True)):
            if line:
                corner = complex(int((block.width - width) * form.align), row * form.pen.line_height)
                yield setter.write(line)[0], snapped_point(corner, density) + snapped_point(shift, density), color


def faded(color: int, opacity: int) -> int:
    """`opacity` is from 0 to 255."""
    return color & 0xFFFFFF | (color >> 24) * opacity // 255 << 24


def placed_run(records: bytes, x: float, y: float, shift: complex, color: int | None, density: float) -> Run:
    """`x` and `y` lead to the text's top-left corner, and `shift` from there to the records."""
    right, down = snapped(shift.real, density), snapped(shift.imag, density)
    return records, snapped(x, density) + right, snapped(y, density) + down, color


def snapped_point(point: complex, density: float) -> complex:
    return complex(snapped(point.real, density), snapped(point.imag, density))
