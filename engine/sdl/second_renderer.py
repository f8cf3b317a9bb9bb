"""A second software renderer, so that another thread can draw the lower part of the same picture."""

from ctypes import byref, c_int, c_void_p

from engine.sdl.library import check, handle, sdl2
from engine.sdl.renderer import Renderer, Texture


class SecondRenderer(Renderer):
    """It borrows rows from the first renderer's target, draws on them, and gives them back."""

    def __init__(self, first: Renderer, size: tuple[int, int]) -> None:
        self.size = size
        self._first = first
        created = sdl2.SDL_CreateRGBSurfaceWithFormat(0, *size, 32, sdl2.SDL_PIXELFORMAT_RGB888)
        self._surface = handle(created, "make a surface")
        self._adopt(handle(sdl2.SDL_CreateSoftwareRenderer(self._surface), "start a second renderer"))
        self._courier = first.create_texture(size, opaque=True)
        self._copies: dict[Texture, Texture] = {}
        self._rows = sdl2.SDL_Rect()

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

    def borrow(self, top: int) -> None:
        """The rows from `top` down."""
        self._rows = sdl2.SDL_Rect(0, top, self.size[0], self.size[1] - top)
        layout = sdl2.SDL_PIXELFORMAT_RGB888
        check(sdl2.SDL_RenderReadPixels(self._first._pointer, self._rows, layout, *self._pixels()), "read pixels")
        self.set_clip((0, top, self.size[0], self.size[1] - top))

    def give_back(self) -> None:
        check(sdl2.SDL_UpdateTexture(self._courier.pointer, self._rows, *self._pixels()), "fill a texture")
        check(sdl2.SDL_RenderCopy(self._first._pointer, self._courier.pointer, self._rows, self._rows), "draw")

    def close(self) -> None:
        if self._pointer:
            super().close()
            sdl2.SDL_FreeSurface(self._surface)
            self._first.destroy_texture(self._courier)

    def _pixels(self) -> tuple[int, int]:
        surface = self._surface.contents
        return surface.pixels + self._rows.y * surface.pitch, surface.pitch
