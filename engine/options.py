"""What a command line asks of an engine."""

from argparse import Namespace

from engine.tool import Tool

ENGINE_SETTINGS = (
    *("fps", "pacing", "naive_work", "timestep", "tick_rate"),
    *("renderer", "fullscreen", "headless", "debug", "seed", "record", "replay", "clock"),
)
"""Options that, when given, win over the `Engine` argument of the same name."""


class Options(Namespace):
    """What `CommandLine.parse_args` returns. An option that was not given is None."""

    recorded: dict[str, str]
    """The game's own options that go into its replays."""
    restored: set[str]
    """Which of them came from the replay and not from the command line."""
    tools: list[Tool]
    keeps_saves: bool
    """False under --watch when the session began with a replay, whose history is not this player's."""
