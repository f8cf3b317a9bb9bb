"""SDL's renderer and the textures that belong to it."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from ctypes import CFUNCTYPE, byref, c_char_p, c_int, c_uint, c_uint8, c_void_p, cast
from typing import Any

import numpy as np

from engine.core.arrays import Array, Pixels, address
from engine.core.errors import warn
from engine.sdl.gl_context import is_emulator
from engine.sdl.library import check, direct, handle, last_error, sdl2, set_hint
from engine.sdl.video import UNSEEN_DRIVERS
from engine.sdl.window import Window

NORMAL, ADD, MULTIPLY, SUBTRACT, SCREEN, OVERWRITE = range(6)
"""The blend indexes: the canvas's modes in their order, and then one that replaces the target's pixels.

MULTIPLY and SCREEN need premultiplied alpha. SUBTRACT and SCREEN need `Renderer.has_custom_blends`.
"""


def _keeping_alpha(source: int, target: int, operation: int) -> int:
    # SDL's OpenGL renderer wants one operation for both colour and alpha.
    zero, one = sdl2.SDL_BLENDFACTOR_ZERO, sdl2.SDL_BLENDFACTOR_ONE
    return int(sdl2.SDL_ComposeCustomBlendMode(source, target, operation, zero, one, operation))


_BLEND_MODES = (
    sdl2.SDL_BLENDMODE_BLEND,
    sdl2.SDL_BLENDMODE_ADD,
    sdl2.SDL_BLENDMODE_MUL,
    _keeping_alpha(sdl2.SDL_BLENDFACTOR_SRC_ALPHA, sdl2.SDL_BLENDFACTOR_ONE, sdl2.SDL_BLENDOPERATION_REV_SUBTRACT),
    _keeping_alpha(sdl2.SDL_BLENDFACTOR_ONE, sdl2.SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR, sdl2.SDL_BLENDOPERATION_ADD),
    sdl2.SDL_BLENDMODE_NONE,
)
_GL_RENDERER = 0x1F01

_P, _Rect = c_void_p, c_int * 4
_geometry = direct("SDL_RenderGeometryRaw", c_int, _P, _P, _P, c_int, _P, c_int, _P, c_int, c_int, _P, c_int, c_int)
_set_color = direct("SDL_SetRenderDrawColor", c_int, _P, c_uint8, c_uint8, c_uint8, c_uint8)
_clear = direct("SDL_RenderClear", c_int, _P)
_fill = direct("SDL_RenderFillRects", c_int, _P, _P, c_int)
_copy = direct("SDL_RenderCopy", c_int, _P, _P, _P, _P)
_clip = direct("SDL_RenderSetClipRect", c_int, _P, _P)
_flush = direct("SDL_RenderFlush", c_int, _P)
_present = direct("SDL_RenderPresent", None, _P)


def driver_names() -> list[str]:
    """The renderers that this build of SDL has."""
    info, names = sdl2.SDL_RendererInfo(), []
    for index in range(sdl2.SDL_GetNumRenderDrivers()):
        check(sdl2.SDL_GetRenderDriverInfo(index, byref(info)), "list its renderers")
        names.append(info.name.decode())
    return names


class Texture:
    """Only its renderer can destroy it, and only once."""

    pixel_scale, is_sharp = 1.0, False

    def __init__(
        self, pointer: Any, size: tuple[int, int], opaque: bool, check_device: Callable[[int, str], None]
    ) -> None:
        self._check_device = check_device
        self.pointer = pointer
        self.address = cast(pointer, c_void_p).value
        self.size = size
        self.opaque = opaque
        self.blend: int | None = None
        self.used_rows = 0
        self.changed_rows = (size[1], 0)

    def upload(self, x: int, y: int, pixels: Pixels) -> None:
        height, width = pixels.shape[:2]
        self.used_rows = max(self.used_rows, y + height)
        self.changed_rows = (min(self.changed_rows[0], y), max(self.changed_rows[1], y + height))
        # ARGB8888, the format that SDL's fast blitters want, lies in memory as B, G, R, A.
        rgba = np.ascontiguousarray(pixels).view(np.uint32).byteswap()
        data = rgba >> 8 | rgba << 24
        area = sdl2.SDL_Rect(x, y, width, height)
        self._check_device(sdl2.SDL_UpdateTexture(self.pointer, area, data.ctypes.data, width * 4), "fill a texture")


class Renderer:
    def __init__(self, window: Window, driver: str | None) -> None:
        """With no `driver`, Direct3D 11 is tried where it exists, and then the others in SDL's order."""
        set_hint("SDL_RENDER_BATCHING", "1")  # Naming a driver would otherwise turn batching off.
        if driver == "software" and sdl2.SDL_GetCurrentVideoDriver() in (b"x11", *UNSEEN_DRIVERS):
            # On X11, the software renderer would otherwise show its picture through OpenGL, emulated or not.
            set_hint("SDL_FRAMEBUFFER_ACCELERATION", "0")
        if driver is None:
            # SDL's first choice, Direct3D 9, loses its device at every lock screen and change of display.
            set_hint("SDL_RENDER_DRIVER", "direct3d11")
        created = sdl2.SDL_CreateRenderer(window.handle, -1 if driver is None else driver_names().index(driver), 0)
        sdl2.SDL_ResetHint(b"SDL_RENDER_DRIVER")
        self._adopt(handle(created, f"start the {driver or 'default'} renderer"))

    def _adopt(self, pointer: Any) -> None:
        self._pointer = pointer
        self._address = cast(self._pointer, c_void_p).value
        self._textures: set[Texture] = set()
        info = sdl2.SDL_RendererInfo()
        check(sdl2.SDL_GetRendererInfo(self._pointer, byref(info)), "describe its renderer")
        self.name: str = info.name.decode()
        self.software = self.name == "software"
        self.has_custom_blends = not self.software and self._accepts_blends(SUBTRACT, SCREEN)
        self.target: Texture | None = None
        self.draw_calls = 0
        self.lost = False
        """Whether the graphics device has failed since `start_afresh`. Drawing then has no effect, and is no error."""
        self._largest_texture = (info.max_texture_width or math.inf, info.max_texture_height or math.inf)
        self._has_warned = False

    def _accepts_blends(self, *blends: int) -> bool:
        refusals = [sdl2.SDL_SetRenderDrawBlendMode(self._pointer, _BLEND_MODES[blend]) for blend in blends]
        check(sdl2.SDL_SetRenderDrawBlendMode(self._pointer, sdl2.SDL_BLENDMODE_NONE), "set a blend mode")
        return not any(refusals)

    def start_afresh(self) -> None:
        """Try the device again, after it was lost or reset."""
        self.lost = False
        self.set_target(None)
        # If a switch of target failed half-way, SDL has kept the texture's size as the window's logical size.
        self._check_device(sdl2.SDL_RenderSetLogicalSize(self._pointer, 0, 0), "reset its viewport")

    def _check_device(self, status: int, action: str) -> None:
        """For calls that reach the graphics device, which Windows can take away at any moment."""
        if status >= 0 or self.lost:
            return
        if not (self._pointer and self.name.startswith("direct3d")):
            check(status, action)
        self.lost = True
        if not self._has_warned:
            self._has_warned = True
            warn(f"SDL could not {action} ({last_error()}). Frames are skipped until the graphics device is back.")

    def _check(self, status: int, action: str) -> None:
        """For calls that SDL only queues. They fail for a wrong argument, such as a texture that was never made."""
        if status < 0 and not self.lost:
            check(status, action)

    def is_emulated(self) -> bool:
        """Whether this is OpenGL with no GPU behind it."""
        function = self.name.startswith("opengl") and sdl2.SDL_GL_GetProcAddress(b"glGetString")
        if not function:
            return False
        device: bytes = CFUNCTYPE(c_char_p, c_uint)(function)(_GL_RENDERER) or b""
        return is_emulator(device.decode(errors="replace"))

    @property
    def output_size(self) -> tuple[int, int]:
        """The current target's width and height, in pixels."""
        width, height = c_int(), c_int()
        check(sdl2.SDL_GetRendererOutputSize(self._pointer, byref(width), byref(height)), "measure the window")
        return width.value, height.value

    def create_texture(
        self, size: tuple[int, int], *, target: bool = False, opaque: bool = False, smooth: bool = False
    ) -> Texture:
        layout = sdl2.SDL_PIXELFORMAT_RGB888 if opaque else sdl2.SDL_PIXELFORMAT_ARGB8888
        plain = sdl2.SDL_TEXTUREACCESS_STREAMING if self.software else sdl2.SDL_TEXTUREACCESS_STATIC
        access = sdl2.SDL_TEXTUREACCESS_TARGET if target else plain
        created = sdl2.SDL_CreateTexture(self._pointer, layout, access, *size)
        action = f"make a texture of {size[0]} x {size[1]} pixels"
        if size[0] > self._largest_texture[0] or size[1] > self._largest_texture[1]:
            handle(created, action)
        self._check_device(0 if created else -1, action)
        texture = Texture(created, size, opaque, self._check_device)
        self._textures.add(texture)
        self.set_smooth(texture, smooth)
        return texture

    def fitted(self, texture: Texture | None, size: tuple[int, int], **options: bool) -> Texture:
        """Returns `texture` if it has this size. Otherwise it is destroyed, and a new one is made."""
        if texture and texture.size == size:
            return texture
        if texture:
            self.destroy_texture(texture)
        return self.create_texture(size, **options)

    def own(self, texture: Texture) -> Texture:
        """What this renderer draws for an atlas page."""
        return texture

    def set_smooth(self, texture: Texture, smooth: bool) -> None:
        mode = sdl2.SDL_ScaleModeLinear if smooth else sdl2.SDL_ScaleModeNearest
        self._check(sdl2.SDL_SetTextureScaleMode(texture.pointer, mode), "set a texture's filter")

    def destroy_texture(self, texture: Texture) -> None:
        if texture in self._textures:
            if texture is self.target:
                self.set_target(None)
            self._textures.remove(texture)
            sdl2.SDL_DestroyTexture(texture.pointer)
            texture.pointer = texture.address = None

    def set_target(self, texture: Texture | None) -> None:
        """With None, drawing goes to the window."""
        if texture is not self.target:
            self._check_device(
                sdl2.SDL_SetRenderTarget(self._pointer, texture and texture.pointer), "switch its target"
            )
            self.target = texture  # SDL also notes the new target when the device has refused it.

    def set_clip(self, area: Sequence[int] | None) -> None:
        self._check(_clip(self._address, area and _Rect(*area)), "clip")

    def set_vsync(self, on: bool) -> bool:
        return bool(sdl2.SDL_RenderSetVSync(self._pointer, on) == 0)

    def clear(self, color: Sequence[int]) -> None:
        self._check(_set_color(self._address, *color) or _clear(self._address), "clear")

    def fill(self, left: float, top: float, right: float, bottom: float, color: int) -> None:
        """Fill an area with no blending. `color` is RGBA bytes, as one little-endian number."""
        left, top = max(left, 0), max(top, 0)
        area = _Rect(int(left), int(top), int(min(right, 1 << 20) - left), int(min(bottom, 1 << 20) - top))
        if area[2] > 0 and area[3] > 0:
            self._fill(area, 1, color)

    def fill_all(self, areas: Array, color: int) -> None:
        """Fill many areas, given as rows of int32 x, y, width and height."""
        self._fill(address(areas), len(areas), color)

    def _fill(self, areas: Any, count: int, color: int) -> None:
        self._check(
            _set_color(self._address, *color.to_bytes(4, "little")) or _fill(self._address, areas, count), "fill"
        )

    def draw_triangles(
        self, texture: Texture, blend: int, arrays: tuple[int, ...], vertices: int, indices: int, index_count: int
    ) -> None:
        """`arrays` has the addresses and strides of xy, RGBA and uv. `indices` is the address of uint32s."""
        if blend != texture.blend:
            self._check(sdl2.SDL_SetTextureBlendMode(texture.pointer, _BLEND_MODES[blend]), "set a blend mode")
            texture.blend = blend
        self.draw_calls += 1
        self._check(_geometry(self._address, texture.address, *arrays, vertices, indices, index_count, 4), "draw")

    def copy(self, texture: Texture, area: Sequence[int], source: Sequence[int] | None = None) -> None:
        part = source and _Rect(*source)
        self._check(_copy(self._address, texture.address, part, _Rect(*area)), "copy a picture")

    def read_pixels(self, size: tuple[int, int], corner: tuple[int, int] = (0, 0)) -> Pixels:
        """An area of the current target, as RGBA."""
        width, height = size
        pixels = np.zeros((height, width, 4), np.uint8)
        area, layout = sdl2.SDL_Rect(*corner, width, height), sdl2.SDL_PIXELFORMAT_RGBA32
        self._check_device(
            sdl2.SDL_RenderReadPixels(self._pointer, area, layout, pixels.ctypes.data, width * 4),
            "read pixels",
        )
        return pixels

    def read_rows(self, area: Any, layout: int, memory: int, pitch: int) -> None:
        """Copy an SDL_Rect of the current target to the address `memory`."""
        check(sdl2.SDL_RenderReadPixels(self._pointer, area, layout, memory, pitch), "read pixels")

    def flush(self) -> None:
        self._check_device(_flush(self._address), "draw")

    def present(self) -> None:
        _present(self._address)

    def close(self) -> None:
        if self._pointer:
            for texture in list(self._textures):
                self.destroy_texture(texture)
            sdl2.SDL_DestroyRenderer(self._pointer)
            self._pointer = self._address = None  # SDL answers NULL with an error, not a crash
