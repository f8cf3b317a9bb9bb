"""Draws a small picture and reads it back. A driver that gets it wrong is not trusted with a game."""

import numpy as np

from engine.core.color import Color
from engine.core.errors import EngineError
from engine.graphics.render import records
from engine.graphics.render.atlas import Entry
from engine.graphics.render.backend import Destination
from engine.graphics.render.flags import BLEND_SHIFT, BLENDS, DISC, PATH, STYLED
from engine.graphics.render.gpu.backend import GpuBackend
from engine.graphics.render.quads import PreviousTick, Quads
from engine.graphics.render.view import SCREEN

_GRAY, _RED, _GREEN, _BLUE = (128, 128, 128), (255, 0, 0), (0, 255, 0), (0, 0, 255)
_EXPECTED = {
    "a cleared pixel": ((15, 15), _GRAY),
    "an image's top row": ((1, 0), _GREEN),
    "an image's bottom row": ((0, 1), _BLUE),
    "a multiplied rectangle": ((5, 1), (128, 0, 0)),
    "a circle": ((4, 8), _GREEN),
    "the corner beside a circle": ((1, 5), _GRAY),
    "a polygon": ((10, 1), _BLUE),
    "the corner beside a polygon": ((14, 5), _GRAY),
    "a batch": ((12, 10), _RED),
}


def check_driver(backend: GpuBackend) -> None:
    """Raises an `EngineError` that says what came out wrong."""
    pixels = np.full((2, 2, 4), 255, np.uint8)
    pixels[..., :3] = [[_RED, _GREEN], [_BLUE, _BLUE]]
    entry = backend.atlas.add(Entry(pixels, False, "the test picture", 0j, 2 + 2j))
    device, target = backend.device, backend.device.take_target((16, 16))
    where = Destination(target, SCREEN, None)

    backend.clear(where, Color(*_GRAY))
    rows = [
        records.pack_plain(entry, 0, 0, 0),
        records.pack_rectangle(4, 0, 3, 3, _paint(_RED, "multiply")),
        records.pack_disc(4, 8, 3, 0, _paint(_GREEN), DISC >> 8),
        records.pack_path(0, 3, 0, True, _paint(_BLUE), PATH >> 8),
    ]
    triangle = np.array([9, 15, 9 + 6j], np.complex64).tobytes()
    backend.draw_records(where, records.Records(np.frombuffer(b"".join(rows), records.PICTURE_LAYOUT), triangle))
    now, before = np.array([[14 + 10j], [10 + 10j]], np.complex64)
    backend.draw_quads(where, Quads(now, entry, previous=PreviousTick(before, None, 0.5)))

    copy = device.take_target((16, 16))
    device.copy(target, copy)
    picture, error = device.read(copy), device.gl.error
    device.destroy(target)
    device.destroy(copy)
    backend.atlas.remove(entry)
    device.draw_calls = 0
    if error != "GL_NO_ERROR":
        raise EngineError(f"{device.name} reported {error} for a test picture.")
    for name, ((x, y), color) in _EXPECTED.items():
        if np.abs(picture[y, x, :3] - np.array(color)).max() > 3:
            raise EngineError(f"{device.name} drew a test picture wrongly: {name} is {picture[y, x, :3].tolist()}.")


def _paint(color: tuple[int, int, int], blend: str = "normal") -> bytes:
    return records.pack_paint(int.from_bytes(Color(*color), "little"), STYLED | BLENDS.index(blend) << BLEND_SHIFT)
