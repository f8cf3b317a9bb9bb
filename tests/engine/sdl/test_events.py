import pytest

from engine import KeyDown, State
from engine.sdl.library import sdl2
from engine.sdl.screen import letterbox
from tests.helpers import Scripted, noise, painted


def push(kind, member=None, **fields):
    event = sdl2.SDL_Event(type=kind)
    for name, value in fields.items():
        setattr(getattr(event, member), name, value)
    assert sdl2.SDL_PushEvent(event) == 1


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


def test_images_survive_the_loss_of_the_graphics_device(play):
    harness = play(size=(8, 8))
    image = harness.game.assets.image(noise(8, 8))
    painted(harness, lambda canvas: canvas.image(image, 0, 0))
    (lost,) = harness.game._runtime.graphics.gallery.atlas.pages.values()
    push(sdl2.SDL_RENDER_DEVICE_RESET)
    assert (painted(harness, lambda canvas: canvas.image(image, 0, 0)) == noise(8, 8)).all()
    assert lost.pointer is None


@pytest.mark.parametrize(
    ("output", "whole", "area"),
    [
        ((1920, 1080), False, (240, 0, 1440, 1080)),
        ((1920, 1080), True, (320, 60, 1280, 960)),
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
