"""A second software renderer, so that another thread can draw the lower part of the same picture."""

from ctypes import byref, c_int, c_void_p

import numpy as np

from engine.core.arrays import Array, address
from engine.sdl.library import check, handle, sdl2
from engine.sdl.renderer import Renderer, Texture


class SecondRenderer(Renderer):
    """It draws at once, with no need for a flush, on whatever memory it is aimed at."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self._pixels = np.zeros(size[::-1], np.uint32)
        layout = sdl2.SDL_PIXELFORMAT_RGB888
        created = sdl2.SDL_CreateRGBSurfaceWithFormatFrom(address(self._pixels), *size, 32, 4 * size[0], layout)
        self._surface = handle(created, "make a surface")
        self._adopt(handle(sdl2.SDL_CreateSoftwareRenderer(self._surface), "start a second renderer"))
        self._copies: dict[Texture, Texture] = {}

    def copy_textures(self, textures: list[Texture]) -> None:
        """A texture belongs to one renderer, so this one keeps copies, and refreshes the rows that have changed."""
        for gone in self._copies.keys() - set(textures):
            self.destroy_texture(self._copies.pop(gone))
        for texture in textures:
            if texture not in self._copies:
                self._copies[texture] = self.create_texture(texture.size, opaque=texture.opaque)
                texture.changed_rows = (0, texture.used_rows)
            (top, bottom), texture.changed_rows = texture.changed_rows, (texture.size[1], 0)
            if top < bottom:
                rows, pixels, pitch = sdl2.SDL_Rect(0, top, texture.size[0], bottom - top), c_void_p(), c_int()
                # The software renderer hands out the texture's own memory, so locking it also reads it.
                check(sdl2.SDL_LockTexture(texture.pointer, rows, byref(pixels), byref(pitch)), "read a texture")
                status = sdl2.SDL_UpdateTexture(self._copies[texture].pointer, rows, pixels, pitch)
                sdl2.SDL_UnlockTexture(texture.pointer)
                check(status, "copy a texture")

    def own(self, texture: Texture) -> Texture:
        return self._copies[texture]

    def aim(self, pixels: Array, top: int) -> None:
        """Draw on the rows from `top` down."""
        assert pixels.shape == self._pixels.shape
        self._pixels, self._surface.contents.pixels = pixels, address(pixels)
        self.set_clip((0, top, self.size[0], self.size[1] - top))

    def close(self) -> None:
        if self._pointer:
            super().close()
            sdl2.SDL_FreeSurface(self._surface)
