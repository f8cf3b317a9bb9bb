"""Every feature at a small, a usual and a ten-times-usual size, worst first."""

from .measure import figure, isolated, table, times

FRAMES = {
    **dict.fromkeys(["rectangles", "circles", "lines", "images", "tinted_sprites", "rotated_sprites"], 1000),
    "polygons": 200,
    "static_text": 100,
    "interleaved": 200,
    "wrapped_text": 300,
    "particles": 2000,
    "menu": 20,
    "objects_with_looks": 500,
    "colored_text": 20,
    "revealed_text": 100,
}
JOBS = {
    "churn": 200,
    "bullets": 200,
    "children": 100,
    "pixel_overlap": 100,
    "sounds": 20,
    "timers": 200,
    "tweens": 200,
    "move_and_slide": 30,
    "rays": 50,
    "tile_edits": 200,
    "load_map": 10_000,
    "load_sheet": 100,
    "load_packed_sheet": 100,
    "load_image": 100,
    "state_changes": 20,
    "saves": 1000,
}
PEERS = {"pygame": "pygame-ce", "arcade": "Arcade"}


def run():
    rows = []
    for kind, usual_sizes in (("time_frames", FRAMES), ("time_jobs", JOBS)):
        cases = [(name, n) for name, usual in usual_sizes.items() for n in (10, usual, 10 * usual)]
        ours, *theirs = (
            dict(
                zip(cases, isolated(f"features_{library}.{kind}", cases, SDL_FRAMEBUFFER_ACCELERATION="0"), strict=True)
            )
            for library in ("steadyloop", *PEERS)
        )
        for name, usual in usual_sizes.items():
            cells, ratios, fastest = [], [], set()
            for case in ((name, 10), (name, usual), (name, 10 * usual)):
                rivals = [
                    (timed[case], peer) for timed, peer in zip(theirs, PEERS.values(), strict=True) if timed[case]
                ]
                best, peer = min(rivals, default=(None, "none"))
                ratios.append(best / ours[case] if best else float("inf"))
                cells.append(figure(ours[case]) + (f" {times(ratios[-1])}" if best else ""))
                fastest.add(peer)
            rows.append((ratios[1], [name.replace("_", " "), usual, *cells, ", ".join(sorted(fastest))]))
    header = ["Feature", "Usual size", "10", "Usual", "Ten times usual", "Fastest peer"]
    yield table(
        "Every feature: our ms, and the fastest peer's time over ours", header, [row for _, row in sorted(rows)]
    )
