"""Times the same scenes in every library, in a window."""

from .measure import Outcome, isolated

PEERS = {
    "pygame-ce Surface": "with_pygame",
    "pygame-ce _sdl2": "with_pygame_renderer",
    "Arcade": "with_arcade",
    "pyglet": "with_pyglet",
}
_BEST_SETTINGS = {"SDL_FRAMEBUFFER_ACCELERATION": "0", "SDL_RENDER_BATCHING": "1"}


def submit_ms(cases):
    """Update and draw on OpenGL. Mesa is told to rasterise nothing, which leaves what the CPU pays beside a GPU."""
    return _versus(cases, 0, "opengl", [peer for peer in PEERS if peer != "pygame-ce Surface"], GALLIUM_NOOP="1")


def frame_ms(cases, **environment):
    """The whole frame, present included, with the renderer that each library does best on."""
    return _versus(cases, 1, "auto", PEERS, **environment)


def _versus(cases, part, renderer, peers, **environment):
    ours = isolated("with_steadyloop.time_scenes", renderer, cases, **environment)
    theirs = {peer: isolated(f"{PEERS[peer]}.time_scenes", cases, **_BEST_SETTINGS, **environment) for peer in peers}
    return {
        case: Outcome(ours[row][part], {peer: times[row][part] for peer, times in theirs.items() if times[row]})
        for row, case in enumerate(cases)
    }
