"""The properties of `Engine` that describe its window."""

from collections.abc import Mapping

from engine.core import checks
from engine.core.words import Words
from engine.loop.cursor import CursorLike
from engine.loop.parts import Parts
from engine.sdl.screen import MAX_CANVAS_SIDE


class WindowSettings:
    __engine__: Parts

    @property
    def title(self) -> str:
        """The text in the window's title bar. It can be set, and that does not move the folder of the saves."""
        return self.__engine__.window.title

    @title.setter
    def title(self, title: str) -> None:
        self.__engine__.window.set_title(str(title))

    @property
    def cursor(self) -> CursorLike:
        """The mouse cursor. Set it to "arrow", None (hidden), an image, or `(image, (x, y))` to give its hot spot."""
        return self.__engine__.window.cursor.value

    @cursor.setter
    def cursor(self, cursor: CursorLike) -> None:
        self.__engine__.window.cursor.set(cursor)

    @property
    def words(self) -> Mapping[str, str]:
        """A mapping from each English text of the engine to the text that is shown. It can be set, as to `KOREAN`."""
        return self.__engine__.window.words

    @words.setter
    def words(self, words: Mapping[str, str] | None) -> None:
        self.__engine__.window.words = Words(words)

    @property
    def renderer(self) -> str:
        """The name of the renderer that is in use, such as "gpu", "software" or "direct3d11"."""
        return self.__engine__.graphics.backend.name

    @property
    def size(self) -> tuple[int, int]:
        """The canvas's width and height in pixels. It can be set. The window always shows the whole canvas."""
        return self.__engine__.platform.screen.size

    @size.setter
    def size(self, size: tuple[int, int]) -> None:
        self.__engine__.window.set_canvas(checks.pixel_size("size", size, MAX_CANVAS_SIDE), self.pixel_perfect)

    @property
    def pixel_perfect(self) -> bool:
        """Whether drawing keeps to the canvas's own pixels, enlarged by a whole multiple. It can be set."""
        return self.__engine__.platform.screen.pixel_perfect

    @pixel_perfect.setter
    def pixel_perfect(self, on: bool) -> None:
        self.__engine__.window.set_canvas(self.size, bool(on))

    @property
    def fullscreen(self) -> bool:
        """Whether the window fills the display. It can be set, and the player can switch it with F11."""
        return self.__engine__.window.fullscreen

    @fullscreen.setter
    def fullscreen(self, on: bool) -> None:
        self.__engine__.window.set_fullscreen(bool(on))
