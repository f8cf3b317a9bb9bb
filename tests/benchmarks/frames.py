"""Times the same scenes in every library, in a window."""

from .measure import Outcome, isolated

PEERS = {
    "pygame-ce Surface": "with_pygame",
    "pygame-ce _sdl2": "with_pygame_renderer",
    "Arcade": "with_arcade",
    "pyglet": "with_pyglet",
}
# With its own thread, the no-op driver crashes. Without it, the driver's work also counts in every library's time.
_NO_RASTERISING = {"GALLIUM_NOOP": "1", "GALLIUM_THREAD": "0"}
_BEST_SETTINGS = {"SDL_FRAMEBUFFER_ACCELERATION": "0", "SDL_RENDER_BATCHING": "1"}


def cpu_ms(cases, peers=PEERS, **environment):
    """Update and draw on OpenGL. Mesa is told to rasterise nothing, which leaves what the CPU pays beside a GPU."""
    environment |= _NO_RASTERISING
    return _versus(cases, 0, ours_beside_a_gpu(cases, **environment), peers, **environment)


def ours_beside_a_gpu(cases, **environment):
    return isolated("with_steadyloop.time_scenes_beside_a_gpu", cases, **environment | _NO_RASTERISING)


def frame_ms(cases, **environment):
    """The whole frame with no GPU, present included, with the renderer that each library does best on."""
    return _versus(
        cases, 1, isolated("with_steadyloop.time_scenes", "auto", cases, **environment), PEERS, **environment
    )


def _versus(cases, part, ours, peers, **environment):
    theirs = {peer: isolated(f"{PEERS[peer]}.time_scenes", cases, **_BEST_SETTINGS, **environment) for peer in peers}
    return {
        case: Outcome(ours[row][part], {peer: times[row][part] for peer, times in theirs.items() if times[row]})
        for row, case in enumerate(cases)
    }
