"""The command-line options that every game on this engine can have."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn

from engine.core.errors import EngineError
from engine.devtools.gif import FPS, GifWriter
from engine.devtools.restart import Handover, can_restart, make_repeatable
from engine.formats.output import check_output
from engine.loop.options import Options
from engine.loop.plugin import Plugin
from engine.replay.format import MAX_PEERS, MAX_SEED, MIN_PEERS
from engine.replay.recording import Recording
from engine.timing.clock import FakeClock
from engine.timing.frame_timer import FASTEST_RATE, MOST_NAIVE_WORK, SLOWEST_RATE
from engine.timing.pacers import PACINGS
from engine.timing.timesteps import TIMESTEPS


class CommandLine(argparse.ArgumentParser):
    """An `argparse` parser that already has the engine's options, such as --fps, --record and --watch.

    Add your own options with `add_argument`. Then give the result of `parse_args` to `Engine`.

    Example:
        parser = CommandLine("My game", recorded=["--level"])
        parser.add_argument("--level", type=parser.number(int, 1, 9), default=1)
        options = parser.parse_args()
        Engine("My game", options=options).run(State())
    """

    def __init__(self, description: str | None = None, *, recorded: Sequence[str] = (), **parser_options: Any) -> None:
        """Make a parser that has the engine's options.

        Args:
            description: The text that --help shows above the options.
            recorded: Your own options that change how the game plays, such as `["--level"]`. Their values are stored in
                replays, so `--replay FILE` needs no other option. Each must be a flag, or take one value.
            **parser_options: Any other arguments of `argparse.ArgumentParser`.
        """
        super().__init__(description=description, allow_abbrev=False, **parser_options)
        self._recorded = list(recorded)
        rate = self.number(float, SLOWEST_RATE, FASTEST_RATE)

        add = self.add_argument_group("timing").add_argument
        add("--fps", type=rate, help="frames per second, such as 30 or 59.94")
        add("--pacing", choices=PACINGS, help="how a frame waits")
        add("--naive", dest="pacing", action="store_const", const="naive", help="short for --pacing naive")
        add(
            "--naive-work",
            type=self.number(int, 1, MOST_NAIVE_WORK),
            metavar="N",
            help="its useless steps a frame",
        )
        add("--timestep", choices=TIMESTEPS, help="how game time advances")
        add("--tick-rate", type=rate, metavar="RATE", help="ticks per second under the fixed timestep")

        add = self.add_argument_group("window").add_argument
        add("--renderer", metavar="NAME", help="auto, gpu, software, opengl, direct3d11, metal...")
        add("--fullscreen", action="store_true", default=None, help="start in fullscreen; F11 switches")
        add("--headless", action="store_true", default=None, help="no window")

        add = self.add_argument_group("measuring").add_argument
        add("--frames", type=self.number(int, 1, 10**12), metavar="N", help="stop after N frames")
        add("--seconds", type=self.number(float, 0.001, 10**9), metavar="S", help="stop after S seconds")
        add("--screenshot", type=_output_file("PNG picture"), metavar="PNG", help="save the last frame")
        add("--report", type=_output_file("report"), metavar="JSON", help="save the measured timing")

        add = self.add_argument_group("replay").add_argument
        add("--seed", type=self.number(int, 0, MAX_SEED), metavar="N", help="for the game's random numbers")
        add("--record", type=_output_file("replay"), metavar="FILE", help="record the game")
        add(
            "--replay",
            type=_recording,
            metavar="FILE",
            help="play a recording; with --headless, at full speed",
        )
        add("--seek", type=self.number(int, 0, 10**12), metavar="TICK", help="start the replay or the GIF there")
        add("--gif", type=_output_file("GIF"), metavar="FILE", help="write the replay out as a GIF")

        add = self.add_argument_group("online play").add_argument
        add("--host", nargs="?", const="", metavar="[ADDRESS:]PORT", help="wait for other players; the port is 47600")
        add("--join", metavar="ADDRESS:PORT", help="join the game that shows this address")
        add("--code", metavar="WORDS", help="the join code; by default the host gets a random one")
        add("--players", type=self.number(int, MIN_PEERS, MAX_PEERS), metavar="N", help="for --host; 2 by default")

        add = self.add_argument_group("developing").add_argument
        add("--watch", action="store_true", help="apply saved changes while the game runs, keeping your place")
        add("--debug", action="store_true", default=None, help="turn on F3, F5, F6 and F12 in a bundled game")
        self.set_defaults(clock=None, keeps_saves=True)

    def parse_args(self, args: Sequence[str] | None = None) -> Options:  # type: ignore[override]
        """Read the options. If one is wrong, print a line about it and exit with status 2.

        With --record, --replay, --watch, --host or --join, this may start the program again. The code before this call
        then runs twice.

        Args:
            args: The words to read, such as `["--fps", "30"]`. By default they are those of the command line.

        Returns:
            The options, for `Engine(options=...)`.

        Raises:
            EngineError: `recorded` names an option that was not added, or that takes several values.
        """
        given = list(sys.argv[1:] if args is None else args)
        options = typed = super().parse_args(given, Options())
        recorded = {option: self._recordable(option) for option in self._recorded}
        if typed.replay:
            stored = typed.replay.__engine__.header.options
            restored = [o if recorded[o].nargs == 0 else f"{o}={stored[o]}" for o in recorded if o in stored]
            # The typed options come last, so they replace the recorded ones.
            options = super().parse_args(restored + given, Options())
        options.recorded, options.restored = {}, set()
        for option, action in recorded.items():
            value = getattr(options, action.dest)
            if value == action.const if action.nargs == 0 else value is not None:
                options.recorded[option] = str(value)
            if value != getattr(typed, action.dest):
                options.restored.add(option)
        try:
            options.__engine__ = self._plugins(options, restartable=args is None and can_restart())
        except EngineError as error:
            self.error(str(error))
        return options

    def _recordable(self, option: str) -> argparse.Action:
        for action in self._actions:
            if option in action.option_strings and (action.nargs is None or action.const is not None):
                return action
        raise EngineError(f"recorded= names {option!r}, which must be added as a flag or an option with one value.")

    def _plugins(self, options: Options, restartable: bool) -> list[Plugin]:
        """Return the plugins that the options ask for."""
        outputs = [path for path in (options.record, options.report, options.screenshot, options.gif) if path]
        if len(set(map(os.path.normcase, outputs))) < len(outputs):
            self.error("--record, --report, --screenshot and --gif each need a file of their own")
        if options.replay is None and (options.gif or options.seek is not None):
            self.error("--gif and --seek need --replay FILE")
        if options.host is not None or options.join is not None:
            from engine.devtools.online_options import online_plugin  # Other games start faster without the network.

            return [online_plugin(options, restartable)]
        if options.code is not None or options.players:
            self.error("--code and --players need --host or --join")
        if options.watch:
            return [self._live_reload(options, outputs, restartable)]
        if restartable and (options.record or options.replay):
            make_repeatable(options.replay, options.seed)
        if options.gif:
            options.headless, options.fps, options.clock = True, FPS, FakeClock()
            return [GifWriter(options.gif, options.seek or 0)]
        if options.headless and options.seek is not None:
            self.error("--seek needs a window, or --gif")
        return []

    def _live_reload(self, options: Options, outputs: list[str], restartable: bool) -> Plugin:
        """The first process stays here and watches the files. Only its child, which runs the game, returns."""
        from engine.devtools.watch import watch  # Other games start faster without these modules.

        replay = options.replay and os.path.abspath(options.replay.__engine__.name)
        if options.gif:
            self.error("--watch lets you play on after the replay, so it cannot write a GIF: leave out one of them")
        if replay and options.record and os.path.realpath(replay) == os.path.realpath(options.record):
            self.error("--record would overwrite the replay: choose another file")
        if not restartable:
            self.error("--watch restarts this command, so it only works from a terminal: python main.py --watch")
        if (handover := Handover.received()) is None:
            self.exit(watch(replay, {Path(path).resolve() for path in outputs}))
        from engine.devtools.live import LiveReload

        plugin = LiveReload(handover, options.record)
        options.keeps_saves = handover.owns_saves
        options.record, options.replay = handover.record, handover.replay and Recording.load(handover.replay)
        return plugin

    def error(self, message: str) -> NoReturn:
        """Print a message on one line, and exit the program with status 2.

        Args:
            message: What is wrong with the options.
        """
        self.exit(2, f"{self.prog}: {' '.join(message.splitlines())}\n")

    @staticmethod
    def number(kind: type[float], low: float, high: float) -> Callable[[str], float]:
        """Return a `type=` for `add_argument` that accepts only numbers in a range.

        Args:
            kind: `int` or `float`.
            low: The smallest number that is allowed.
            high: The largest number that is allowed.
        """

        def read(text: str) -> float:
            try:
                if low <= (value := kind(text)) <= high:
                    return value
            except ValueError:
                pass
            wanted = "a whole number" if kind is int else "a number"
            raise argparse.ArgumentTypeError(f"must be {wanted} from {low:,} to {high:,}, not {text!r}")

        return read


def _output_file(kind: str) -> Callable[[str], str]:
    """Return a `type=` that checks an output file's name at once, so a typing mistake does not waste a long run."""

    def checked(path: str) -> str:
        if not path or os.path.isdir(path):
            raise argparse.ArgumentTypeError(f"must name a file, not the folder {path!r}")
        if not os.path.isdir(folder := os.path.dirname(path) or "."):
            raise argparse.ArgumentTypeError(f"cannot write {path!r}: there is no folder {folder!r}")
        try:
            check_output(path, kind)
        except EngineError as error:
            raise argparse.ArgumentTypeError(str(error)) from None
        return os.path.abspath(path)

    return checked


def _recording(path: str) -> Recording:
    try:
        return Recording.load(path)
    except EngineError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
