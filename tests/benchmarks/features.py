"""The features that draw nothing, at a small, a usual and a ten-times-usual size, worst first."""

import math

from .measure import Outcome, figure, isolated, table, times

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
    yield sized_table("Work that draws nothing", measured("time_jobs", JOBS))


def sizes(usual):
    return 10, usual, 10 * usual


def measured(kind, usual_sizes):
    """For each feature: its name, its usual size, and an `Outcome` at each of the three sizes."""
    cases = [(name, n) for name, usual in usual_sizes.items() for n in sizes(usual)]
    ours, *theirs = (
        dict(zip(cases, isolated(f"features_{library}.{kind}", cases, SDL_FRAMEBUFFER_ACCELERATION="0"), strict=True))
        for library in ("steadyloop", *PEERS)
    )

    def outcome(case):
        rivals = zip(PEERS.values(), theirs, strict=True)
        return Outcome(ours[case], {peer: timed[case] for peer, timed in rivals if timed[case]})

    return [
        (name.replace("_", " "), usual, [outcome((name, n)) for n in sizes(usual)])
        for name, usual in usual_sizes.items()
    ]


def sized_table(title, features):
    rows = []
    for name, usual, outcomes in sorted(features, key=lambda row: row[2][1].ratio if row[2][1].peers else math.inf):
        cells = [figure(each.ours) + (f" {times(each.ratio)}" if each.peers else "") for each in outcomes]
        fastest = {min(each.peers, key=each.peers.get, default="none") for each in outcomes}
        rows.append([name, usual, *cells, ", ".join(sorted(fastest))])
    header = ["Feature", "Usual size", "10", "Usual", "Ten times usual", "Fastest peer"]
    return table(f"{title}: our ms, and the fastest peer's time over ours", header, rows)
