"""The title, the icon and the cursor. What a real window shows is asked of the X server."""

import ctypes.util
import re
import shutil
import subprocess
from ctypes import CDLL, POINTER, Structure, c_char_p, c_short, c_ulong, c_ushort, c_void_p

import numpy as np
import pytest

from engine import Engine, EngineError, State
from engine.core.folders import user_folder
from engine.core.resampling import resized
from engine.devtools.hot_swap import swap_in
from engine.sdl.library import sdl2
from engine.sdl.surfaces import save_png
from tests.desktop import eventually
from tests.helpers import linux_only

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)
ART = np.array([[RED, BLUE, RED], [(0, 0, 0, 0), RED, BLUE]], np.uint8)


def title_bar(game):
    return sdl2.SDL_GetWindowTitle(game.__engine__.platform.window.handle).decode()


def test_the_title_is_shown_at_once_and_keeps_the_frame_rate(play):
    harness = play(show_fps=True)
    harness.game.title = "동굴"
    assert (harness.game.title, title_bar(harness.game)) == ("동굴", "동굴")
    harness.run(frames=70)
    harness.game.title = "마을"
    assert title_bar(harness.game).startswith("마을 | FPS: ")
    harness.game.show_fps = False
    harness.run(frames=70)
    assert title_bar(harness.game) == "마을"
    harness.game.close()
    harness.game.title = "끝"
    assert harness.game.title == "끝"


def test_a_new_title_does_not_move_the_saves():
    with Engine("First", headless=True) as game:
        game.title = "Second"
        game.saves.save("best", 7)
    with Engine("First", headless=True) as game:
        assert game.saves.load("best") == 7
    assert not user_folder("Second").exists()


def test_a_wrong_icon_is_reported(play, tmp_path):
    (tmp_path / "text.png").write_text("no picture")
    for icon, message in [(3, "not a file name"), ("test.png", "Did you mean 'text.png'"), ("text.png", "Cannot read")]:
        with pytest.raises(EngineError, match=message):
            play(icon=icon, assets=tmp_path)


def test_the_icon_is_found_in_a_package_that_is_run_from_elsewhere(python, tmp_path):
    (tmp_path / "mygame").mkdir()
    save_png(ART, tmp_path / "mygame" / "icon.png")
    (tmp_path / "mygame" / "__main__.py").write_text(
        "from engine import *\nclass Once(State):\n def update(self, dt): self.game.quit()\n"
        "Engine('x', icon='icon.png', headless=True).run(Once())"
    )
    done = python("-m", "mygame", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_headless_game_keeps_its_cursor_and_refuses_wrong_ones(play):
    game = play().game
    image, released = game.assets.image(ART), game.assets.image(ART)
    game.assets.release(released)
    assert game.cursor == "arrow"
    for cursor in (None, "arrow", image, (image, (2, 1))):
        game.cursor = cursor
        assert game.cursor == cursor
    wrong = [("hand.png", "assets.image"), (ART, "assets.image"), (False, "None to hide"), (released, "released")]
    for cursor, message in [*wrong, ((image, (3, 0)), r"to \(2, 1\)"), ((image, 1), "2 numbers")]:
        with pytest.raises(EngineError, match=message):
            game.cursor = cursor
    assert game.cursor == (image, (2, 1))
    game.close()
    with pytest.raises(EngineError, match="closed"):
        game.cursor = None


def test_resizing_gives_no_weight_to_the_colour_of_transparent_pixels():
    pixels = np.array([[RED, (0, 255, 0, 0)]], np.uint8)
    assert resized(pixels, 1, 1).tolist() == [[[255, 0, 0, 128]]]
    assert resized(pixels, 4, 1, smooth=True)[0, :3].tolist() == [[255, 0, 0, alpha] for alpha in (255, 191, 64)]


class CursorImage(Structure):
    _fields_ = (
        *((name, c_short) for name in ("x", "y")),
        *((name, c_ushort) for name in ("width", "height", "hot_x", "hot_y")),
        ("serial", c_ulong),
        ("pixels", POINTER(c_ulong)),
    )


def rgba(numbers, width, height):
    return np.array(numbers, np.uint64).astype("<u4").view(np.uint8).reshape(height, width, 4)[..., [2, 1, 0, 3]]


@pytest.fixture
def shown_cursor(display):
    """Gives the picture, the hot spot and the serial number of the cursor that the X server shows."""
    if not ctypes.util.find_library("Xfixes"):
        pytest.skip("needs libXfixes")
    x11, fixes = (CDLL(ctypes.util.find_library(name)) for name in ("X11", "Xfixes"))
    x11.XOpenDisplay.restype, fixes.XFixesGetCursorImage.restype = c_void_p, POINTER(CursorImage)
    server = c_void_p(x11.XOpenDisplay(c_char_p(display.encode())))

    def read():
        found = fixes.XFixesGetCursorImage(server).contents
        pixels = rgba(found.pixels[: found.width * found.height], found.width, found.height)
        return pixels, (found.hot_x, found.hot_y), found.serial

    yield read
    x11.XCloseDisplay(server)


@pytest.fixture(params=["software", "gpu"])
def windowed(request, play, display, monkeypatch, tmp_path):
    """A game whose window is four times as large as its canvas, with the mouse over it."""
    if request.param == "gpu":
        pytest.importorskip("moderngl")
    monkeypatch.setenv("DISPLAY", display)
    save_png(ART, tmp_path / "art.png")
    options = {"size": (40, 30), "window_size": (160, 120), "icon": "art.png", "assets": tmp_path}
    harness = play(State(), headless=False, renderer=request.param, **options)
    sdl2.SDL_WarpMouseInWindow(harness.game.__engine__.platform.window.handle, 20, 20)
    harness.run(frames=2)
    return harness


@linux_only
def test_the_cursor_is_as_large_as_the_canvas_shows_it(windowed, shown_cursor, tmp_path):
    game = windowed.game

    def expect(art, scale):
        def is_shown():
            windowed.run(frames=1)
            pixels, hot_spot, _ = shown_cursor()
            is_same = np.array_equal(pixels, art.repeat(scale, 0).repeat(scale, 1))
            return is_same and (hot_spot[0] // scale, hot_spot[1] // scale) == (2, 1)

        assert eventually(is_shown)

    image = game.assets.image("art.png")
    game.cursor = image, (2, 1)
    expect(ART, 4)
    serial = shown_cursor()[2]
    game.cursor = image, (2, 1)
    expect(ART, 4)
    assert shown_cursor()[2] == serial
    game.__engine__.platform.window.resize((280, 300))
    expect(ART, 7)
    save_png(ART[::-1], tmp_path / "art.png")
    assert swap_in(game.__engine__, (tmp_path / "art.png").resolve())
    expect(ART[::-1], 7)
    game.assets.release(image)
    game.size = (140, 100)
    expect(ART[::-1], 2)


@linux_only
def test_the_cursor_is_hidden_and_comes_back(windowed, shown_cursor):
    def shows(wanted):
        windowed.run(frames=1)
        return np.array_equal(shown_cursor()[0], wanted) if wanted is not None else not shown_cursor()[0][..., 3].any()

    arrow = shown_cursor()[0]
    image = windowed.game.assets.image(ART)
    for cursor, wanted in [(None, None), (image, ART.repeat(4, 0).repeat(4, 1)), ("arrow", arrow), (None, None)]:
        windowed.game.cursor = cursor
        assert eventually(lambda wanted=wanted: shows(wanted))


@linux_only
@pytest.mark.skipif(not shutil.which("xprop"), reason="needs xprop")
def test_a_real_window_has_the_icon_and_the_new_title(windowed):
    info = sdl2.SDL_SysWMinfo()
    sdl2.SDL_VERSION(info.version)
    assert sdl2.SDL_GetWindowWMInfo(windowed.game.__engine__.platform.window.handle, info)

    def read(name, form):
        command = ["xprop", "-id", str(info.info.x11.window), "-len", "9999999", "-notype", "-f", name, form, name]
        return [int(word) for word in re.findall(r"\d+", subprocess.check_output(command, text=True))]

    windowed.game.title = "동굴"
    assert eventually(lambda: bytes(read("_NET_WM_NAME", "8c")) == "동굴".encode())
    width, height, *numbers = read("_NET_WM_ICON", "32c")
    icon = rgba(numbers, width, height)
    assert np.array_equal(icon[85::85, 42::85][:2], ART)
    assert not icon[:40, :, 3].any()
