import pytest

from engine.sdl.library import sdl2
from engine.sdl.screen import letterbox
from engine.sdl.window import Window, opening_size


@pytest.mark.parametrize("density", [1, 1.25, 1.5, 1.75, 2, 2.25, 3])
@pytest.mark.parametrize(
    ("desktop", "canvas", "shown"),
    [
        ((1920, 1020), (640, 480), (640, 480)),
        ((1920, 1020), (320, 180), (1280, 720)),
        ((3840, 2100), (333, 201), (2331, 1407)),
    ],
)
def test_the_first_window_shows_a_whole_multiple_in_pixels(play, monkeypatch, density, desktop, canvas, shown):
    def usable_bounds(display, area):
        area._obj.w, area._obj.h = (round(side / density) for side in desktop)
        return 0

    window = play().game._runtime.platform.window
    monkeypatch.setattr(sdl2, "SDL_GetDisplayUsableBounds", usable_bounds)
    in_pixels = property(lambda window: tuple(int(side * density + 0.5) for side in window.size))
    monkeypatch.setattr(Window, "size_in_pixels", in_pixels)
    window.resize(opening_size(canvas, 1))
    window.fit_to_pixels(canvas)
    assert letterbox(canvas, window.size_in_pixels, whole_scale=False)[2:] == shown
    assert window.size_in_pixels == pytest.approx(shown, abs=2)
