"""Chooses the tools that a game gets."""

from collections.abc import Iterator

from engine.devtools.crash_report import CrashReport
from engine.devtools.measurement import Measurement
from engine.devtools.overlay import DebugKeys
from engine.devtools.trial import Trial
from engine.loop.config import Config
from engine.loop.icon import WindowIcon
from engine.loop.plugin import Plugin


def standard_plugins(config: Config) -> Iterator[Plugin]:
    """Yield the plugins for an engine. An earlier plugin gets each event before a later one does."""
    options = config.options
    if config.icon:
        yield WindowIcon(config.icon)
    if config.debug:
        yield DebugKeys()
    if config.trial:
        yield Trial(config.trial)
    elif not config.testing:
        yield CrashReport()
    if options:
        yield from options.__engine__
        yield Measurement(options)
    if config.replay and not (config.testing or (options and options.watch)):
        from engine.devtools.rewind import Rewinder  # A game that plays no replay starts faster without it.

        yield Rewinder(options.seek if options else None)
