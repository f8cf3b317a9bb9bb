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
_ROUNDS = 3
_BEST_SETTINGS = {"SDL_FRAMEBUFFER_ACCELERATION": "0", "SDL_RENDER_BATCHING": "1"}


def cpu_ms(cases, peers=PEERS, **environment):
    """Update and draw on OpenGL. Mesa is told to rasterise nothing, which leaves what the CPU pays beside a GPU."""
    return _versus(cases, 0, ["with_steadyloop.time_scenes_beside_a_gpu"], peers, environment | _NO_RASTERISING)


def frame_ms(cases, **environment):
    """The whole frame with no GPU, present included, with the renderer that each library does best on."""
    return _versus(cases, 1, ["with_steadyloop.time_scenes", "auto"], PEERS, environment)


def _versus(cases, part, ours, peers, environment):
    """Other work on the machine only ever adds time. So the libraries take turns, and each keeps its best round."""
    best = {case: {} for case in cases}
    for _ in range(_ROUNDS):
        rounds = {None: isolated(*ours, cases, **environment)}
        rounds |= {
            peer: isolated(f"{PEERS[peer]}.time_scenes", cases, **_BEST_SETTINGS, **environment) for peer in peers
        }
        for library, results in rounds.items():
            for case, times in zip(cases, results, strict=True):
                if times:
                    best[case][library] = min(times[part], best[case].get(library, times[part]))
    return {case: Outcome(times.pop(None), times) for case, times in best.items()}
