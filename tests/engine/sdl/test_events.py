import pytest

from engine import KeyDown, Rect, State
from engine.sdl.library import sdl2
from engine.sdl.screen import letterbox
from tests.helpers import Scripted
from tests.sdl_events import push


def test_keys_are_physical_and_the_systems_repeats_are_dropped(play):
    seen = []
    harness = play(Scripted(handle_events=lambda state, events: seen.extend(events)))
    french_w = sdl2.SDL_Keysym(scancode=sdl2.SDL_SCANCODE_W, sym=sdl2.SDLK_z)
    push(sdl2.SDL_KEYDOWN, "key", keysym=french_w)
    push(sdl2.SDL_KEYDOWN, "key", keysym=sdl2.SDL_Keysym(scancode=sdl2.SDL_SCANCODE_A), repeat=1)
    harness.run(ticks=1)
    assert seen == [KeyDown("w")]


def test_text_input_is_off_unless_the_top_state_has_asked_for_it(play):
    harness, active = play(), []
    for step in (
        lambda: None,
        harness.state.input.start_text,
        lambda: harness.game.push_state(State()),
        harness.game.pop_state,
    ):
        step()
        harness.run(ticks=1)
        active.append(bool(sdl2.SDL_IsTextInputActive()))
    assert active == [False, True, False, True]
    push(sdl2.SDL_TEXTINPUT, "text", text="한".encode())
    push(sdl2.SDL_TEXTEDITING, "edit", text="그".encode())
    harness.run(ticks=1)
    assert (harness.state.input.text, harness.state.input.composition) == ("한", "그")


@pytest.fixture
def told(monkeypatch):
    """What SDL is told about text input, in order."""
    calls = []
    monkeypatch.setattr(sdl2, "SDL_StartTextInput", lambda: calls.append("start"))
    monkeypatch.setattr(sdl2, "SDL_StopTextInput", lambda: calls.append("stop"))
    monkeypatch.setattr(sdl2, "SDL_SetTextInputRect", lambda area: calls.append((area.x, area.y, area.w, area.h)))
    return calls


def test_the_input_method_is_told_again_when_the_window_gains_focus(play, told):
    harness = play()
    for step, expected in (
        (lambda: None, ["stop"]),
        (lambda: harness.state.input.start_text(Rect(1, 2, 3, 4)), [(1, 2, 3, 4)]),
        (harness.state.input.stop_text, ["stop"]),
    ):
        step()
        harness.run(ticks=1)
        told.clear()
        push(sdl2.SDL_WINDOWEVENT, "window", event=sdl2.SDL_WINDOWEVENT_FOCUS_GAINED)
        harness.run(ticks=2)
        assert told == expected


@pytest.mark.parametrize(("driver", "expected"), [(b"windows", (40, 180, 120, 20)), (b"cocoa", (20, 90, 60, 10))])
def test_the_text_area_comes_after_the_start_in_the_systems_units(play, told, monkeypatch, driver, expected):
    harness = play(size=(100, 50))
    window = harness.game._runtime.platform.window
    window.resize((400, 400))
    monkeypatch.setattr(type(window), "size", (200, 200))
    monkeypatch.setattr(sdl2, "SDL_GetCurrentVideoDriver", lambda: driver)
    told.clear()
    harness.state.input.start_text(Rect(10, 20, 30, 5))
    harness.run(ticks=3)
    assert told == ["start", expected]


def test_the_text_area_follows_a_change_of_the_windows_size(play, told):
    harness = play(size=(100, 50))
    harness.state.input.start_text(Rect(10, 20, 30, 5))
    harness.run(ticks=1)
    harness.game._runtime.platform.window.resize((200, 100))
    harness.run(ticks=1)
    assert told[-2:] == [(10, 20, 30, 5), (20, 40, 60, 10)]


def test_each_engine_gets_only_its_own_windows_events(play):
    first, second = play(), play()
    push(
        sdl2.SDL_WINDOWEVENT,
        "window",
        event=sdl2.SDL_WINDOWEVENT_CLOSE,
        windowID=second.game._runtime.platform.window.id,
    )
    first.run(frames=1)
    second.run(frames=1)
    assert (first.game.running, second.game.running) == (True, False)


@pytest.mark.parametrize(
    ("output", "whole", "area"),
    [
        ((1920, 1080), False, (240, 0, 1440, 1080)),
        ((1920, 1080), True, (320, 60, 1280, 960)),
        ((641, 481), False, (0, 0, 640, 480)),
        ((320, 480), True, (0, 120, 320, 240)),
    ],
)
def test_the_whole_canvas_fits_any_window(output, whole, area):
    assert letterbox((640, 480), output, whole) == area


def test_on_a_hidpi_screen_the_mouse_is_in_points_and_still_maps_to_the_canvas(play, monkeypatch):
    harness = play(size=(100, 50))
    platform = harness.game._runtime.platform
    platform.window.resize((400, 400))
    monkeypatch.setattr(type(platform.window), "size", (200, 200))
    harness.run(ticks=1)
    push(sdl2.SDL_MOUSEMOTION, "motion", x=150, y=60)
    harness.run(ticks=1)
    assert harness.state.input.mouse == (75, 5)
