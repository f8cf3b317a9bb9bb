"""SDL_ttf: one glyph at a time, as coverage. Laying glyphs out is the job of `graphics/text/`."""

from ctypes import byref, c_int
from typing import Any, NamedTuple

from engine.core.arrays import Array
from engine.core.errors import EngineError
from engine.sdl.library import check, last_error, sdl2
from engine.sdl.surfaces import take_pixels

_MAX_OPEN_FACES = 32


class FaceKey(NamedTuple):
    """One font at one size."""

    name: str
    data: bytes  # SDL_ttf reads from these for as long as the face is open
    size: int


class Bitmap(NamedTuple):
    coverage: Array
    """Rows from the top of the line, 0 to 255."""
    left: int
    """From the pen to the first column."""
    top: int
    """From the baseline down to the first row. It is usually negative."""


class Metrics(NamedTuple):
    left: int
    """From the pen to the left edge of the ink."""
    height_above_baseline: int
    advance: int
    has_ink: bool


class Fonts:
    """Opens faces as they are needed and keeps the most recent. No face ever leaves this class."""

    def __init__(self) -> None:
        self._ttf: Any = None
        self._faces: dict[FaceKey, Any] = {}
        self._closed = False

    def line_metrics(self, key: FaceKey) -> tuple[int, int]:
        """The ascent, and the height of a line."""
        face = self._face(key)
        return self._ttf.TTF_FontAscent(face), max(self._ttf.TTF_FontLineSkip(face), self._ttf.TTF_FontHeight(face))

    def has(self, key: FaceKey, character: str) -> bool:
        face = self._face(key)
        return bool(self._ttf.TTF_GlyphIsProvided32(face, ord(character)))

    def metrics(self, key: FaceKey, character: str) -> Metrics:
        """Measures a glyph without rendering it."""
        face, values = self._face(key), [c_int() for _ in range(5)]
        status = self._ttf.TTF_GlyphMetrics32(face, ord(character), *map(byref, values))
        check(status, f"measure {character!r} in {key.name}")
        left, right, bottom, top, advance = (value.value for value in values)
        return Metrics(left, top, advance, left < right and bottom < top)

    def bitmap(self, key: FaceKey, character: str) -> Bitmap | None:
        """None for a glyph with no size at all."""
        face, metrics = self._face(key), self.metrics(key, character)
        surface = self._ttf.TTF_RenderGlyph32_Blended(face, ord(character), sdl2.SDL_Color(255, 255, 255, 255))
        if not surface:
            return None
        # SDL_ttf grows the surface for a glyph that reaches left of the pen or above the ascent.
        above = max(self._ttf.TTF_FontAscent(face), metrics.height_above_baseline)
        return Bitmap(take_pixels(surface)[..., 3], min(metrics.left, 0), -above)

    def kerning(self, key: FaceKey, pair: str) -> int:
        """Shaping the pair finds what modern (GPOS) tables say; SDL_ttf's kerning call reads only the old kind."""
        face, widths = self._face(key), []
        for kerned in (0, 1):
            width = c_int()
            self._ttf.TTF_SetFontKerning(face, kerned)
            check(
                self._ttf.TTF_SizeUTF8(face, pair.encode(errors="replace"), byref(width), None),
                "measure text",
            )
            widths.append(width.value)
        return widths[1] - widths[0] or int(self._ttf.TTF_GetFontKerningSizeGlyphs32(face, *map(ord, pair)))

    def close(self) -> None:
        while self._faces:
            self._ttf.TTF_CloseFont(self._faces.popitem()[1])
        if self._ttf and not self._closed:
            self._ttf.TTF_Quit()
        self._closed = True

    def _face(self, key: FaceKey) -> Any:
        if self._closed:
            raise EngineError("The engine is closed, and its fonts with it. Use text before close().")
        face = self._faces.pop(key, None) or self._open(key)
        self._faces[key] = face
        return face

    def _open(self, key: FaceKey) -> Any:
        if self._ttf is None:
            from sdl2 import sdlttf  # on first use: loading an add-on takes time

            check(sdlttf.TTF_Init(), "start SDL_ttf")
            self._ttf = sdlttf
        if len(self._faces) >= _MAX_OPEN_FACES:
            oldest = next(iter(self._faces))
            self._ttf.TTF_CloseFont(self._faces[oldest])
            del self._faces[oldest]
        stream = sdl2.SDL_RWFromConstMem(key.data, len(key.data)) if key.data else None
        face = stream and self._ttf.TTF_OpenFontRW(stream, 1, key.size)
        if not face:
            cause = last_error() if key.data else "the file is empty"
            raise EngineError(f"Cannot read the font {key.name}: {cause}. Use a .ttf, .otf or .ttc file.")
        self._ttf.TTF_SetFontScriptName(face, b"Latn")  # most fonts kern only under a named script
        return face
