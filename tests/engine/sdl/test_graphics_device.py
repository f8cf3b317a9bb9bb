import pytest

from engine import EngineError
from engine.sdl import renderer as renderer_module
from engine.sdl.library import sdl2
from tests.helpers import enlarge_window, noise, painted
from tests.sdl_events import push


@pytest.mark.parametrize("event", [sdl2.SDL_RENDER_DEVICE_RESET, sdl2.SDL_RENDER_TARGETS_RESET])
def test_images_survive_a_reset_of_the_graphics_device(play, event):
    harness = play(size=(8, 8))
    image = harness.game.assets.image(noise(8, 8))
    painted(harness, lambda canvas: canvas.image(image, 0, 0))
    (lost,) = harness.game.__engine__.graphics.registry.atlas.pages.values()
    push(event)
    assert (painted(harness, lambda canvas: canvas.image(image, 0, 0)) == noise(8, 8)).all()
    assert lost.pointer is None


def lose_device(patch):
    """Every call that reaches the device fails."""
    for name in ("SDL_SetRenderTarget", "SDL_UpdateTexture", "SDL_RenderReadPixels"):
        patch.setattr(sdl2, name, lambda *_: sdl2.SDL_SetError(b"DEVICELOST"))
    patch.setattr(sdl2, "SDL_CreateTexture", lambda *_: None)
    patch.setattr(renderer_module, "_flush", lambda *_: sdl2.SDL_SetError(b"DEVICELOST"))


@pytest.mark.parametrize(("is_announced", "frames"), [(True, 1), (False, 16)])
def test_the_game_goes_on_while_direct3d_has_no_device_and_its_picture_comes_back(play, is_announced, frames):
    harness = play(size=(8, 8))
    enlarge_window(harness, 2)
    harness.game.__engine__.graphics.backend.renderer.name = "direct3d"
    image = harness.game.assets.image(noise(8, 8))
    harness.state.draw = lambda canvas: canvas.image(image, 0, 0)
    ticks = harness.game.ticks
    with pytest.MonkeyPatch.context() as patch, pytest.warns(UserWarning, match="DEVICELOST") as warned:
        lose_device(patch)
        harness.run(frames=20)
        harness.game.__engine__.platform.window.resize((20, 20))
        harness.run(frames=20)
    assert (harness.game.ticks - ticks, len(warned)) == (40, 1)
    if is_announced:
        push(sdl2.SDL_RENDER_TARGETS_RESET)
    harness.run(frames=frames)
    assert (harness.screenshot()[..., :3] == noise(8, 8)).all()


def test_with_other_renderers_such_a_failure_is_an_error(play):
    harness = play(size=(8, 8))
    with pytest.MonkeyPatch.context() as patch, pytest.raises(EngineError, match="DEVICELOST"):
        lose_device(patch)
        harness.run(frames=1)


@pytest.mark.parametrize(("chosen", "expected"), [(None, b"direct3d11"), ("opengl", b"opengl")])
def test_direct3d_11_is_preferred_unless_the_environment_names_another(play, monkeypatch, chosen, expected):
    window, hints = play().game.__engine__.platform.window, []
    monkeypatch.delenv("SDL_RENDER_DRIVER", raising=False)
    if chosen:
        monkeypatch.setenv("SDL_RENDER_DRIVER", chosen)
    monkeypatch.setattr(sdl2, "SDL_CreateRenderer", lambda *_: hints.append(sdl2.SDL_GetHint(b"SDL_RENDER_DRIVER")))
    with pytest.raises(EngineError, match="default renderer"):
        renderer_module.Renderer(window, None)
    assert hints == [expected]
