"""The options that were given on the command line."""

from argparse import Namespace

from engine.loop.plugin import Plugin

ENGINE_ARGUMENTS = (
    *("fps", "pacing", "naive_work", "timestep", "tick_rate"),
    *("renderer", "fullscreen", "headless", "debug", "seed", "record", "replay", "clock"),
)
"""When one of these options is given, it replaces the argument of `Engine` that has the same name."""


class Options(Namespace):
    """What `CommandLine.parse_args` returns. Pass it to `Engine(options=...)`.

    Each option is an attribute, such as `options.fps`. An option that was not given is None.
    """

    recorded: dict[str, str]
    """The values of the game's own options that go into its replays."""
    restored: set[str]
    """The game's own options whose values came from the replay, and not from the command line."""
    __engine__: list[Plugin]
    """The plugins that --watch and --gif add to the engine."""
    keeps_saves: bool
    """It is false when --watch began with a replay, because that replay's saves may be another player's."""
