"""A GPU silently drops what lies at NaN or infinity. These checks raise instead, as the portable backend does."""

import math

import numpy as np

from engine.core.arrays import Array
from engine.core.errors import EngineError
from engine.graphics.render.atlas import NOT_FINITE_SHAPE, Atlas
from engine.graphics.render.flags import SHAPES
from engine.graphics.render.quads import Quads, varies
from engine.graphics.render.records import NUMBERS_IN_A_RECORD, Records

_COLOR = 8
_FEW_BYTES = 40_000
_USUAL_TOP_BYTES = bytes(set(range(256)) - {0x7F, 0xFF})


def check_records(data: bytes, records: Records, atlas: Atlas) -> None:
    """`data` is the bytes of the records."""
    if len(data) > _FEW_BYTES or _may_not_be_finite(data):
        is_finite = np.isfinite(np.frombuffer(data, np.float32))
        is_finite[_COLOR::NUMBERS_IN_A_RECORD] = True  # A colour's bytes may look like NaN.
        if not is_finite.item(wrong := is_finite.argmin()):
            entry, position, angle, scale, _, _, flags = records.rows.item(wrong // NUMBERS_IN_A_RECORD)
            if flags & SHAPES:
                raise EngineError(NOT_FINITE_SHAPE)
            raise atlas.not_finite(entry, position, angle, scale if flags else 1)
    if records.points[3::4].translate(None, _USUAL_TOP_BYTES):
        raise EngineError(NOT_FINITE_SHAPE)


def check_quads(quads: Quads, atlas: Atlas) -> None:
    for column in (quads.position, quads.angle, quads.scale):
        if varies(column) and not _is_finite(column.view(np.float32) if column.dtype.kind == "c" else column):
            quad = quads.with_entry_column().rows(int(np.isfinite(column).argmin()))
            raise atlas.not_finite(quad.entry, complex(quad.position), quad.angle, quad.scale)


def _may_not_be_finite(data: bytes) -> bool:
    """NaN and infinity have a top byte of 7F or FF. For a few records, looking for that is quicker than numpy."""
    return len(data[3::4].translate(None, _USUAL_TOP_BYTES)) > len(data[35::40].translate(None, _USUAL_TOP_BYTES))


def _is_finite(numbers: Array) -> bool:
    # Both searches stop at a NaN, and they are numpy's quickest way through an array.
    return math.isfinite(numbers.item(numbers.argmax()) - numbers.item(numbers.argmin()))
