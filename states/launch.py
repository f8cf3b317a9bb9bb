"""Reads the command line, opens the engine, and pushes the first state."""

import importlib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from engine import CommandLine, Engine, EngineError, MatchError, NoDisplayError, Options, ReplayError, State

from . import theme, tour
from .catalog import catalog
from .compare import Compare
from .intro import Intro

_INTERRUPTED = 130  # This is the usual exit status after Ctrl+C.


@contextmanager
def launch(fps: float) -> Iterator[Engine]:
    """Open the engine for a `with` block. The engine is closed when the block ends, even after an error."""
    parser = _command_line()
    options = parser.parse_args()
    try:
        with _open(parser, options, fps) as game:
            yield game
            if game.headless and options.state != "compare":
                print(_summary(game))
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except (ReplayError, MatchError) as error:
        parser.exit(1, "".join([f"{parser.prog}: {error}", *getattr(error, "__notes__", ()), "\n"]))


def _command_line() -> CommandLine:
    parser = CommandLine("The steadyloop demo. It runs at 30 fps in lockstep.", recorded=["--state", "--sprite-every"])
    add = parser.add_argument_group("demo").add_argument
    names = ", ".join(["intro", *(entry.name for entry in catalog())])
    add("--state", default="intro", metavar="NAME", help=f"start in one of: {names}; or your own, as module:Class")
    add("--sprite-every", default=3, type=parser.number(int, 1, 10_000), metavar="N", help="ticks for each image")
    add(
        "--compare",
        dest="state",
        action="store_const",
        const="compare",
        help="measure four pacings and print a table; --seconds or --frames is then the time for each",
    )
    return parser


@contextmanager
def _open(parser: CommandLine, options: Options, fps: float) -> Iterator[Engine]:
    settings = {"size": (theme.WIDTH, theme.HEIGHT), "fps": fps, "timestep": "lockstep", "show_fps": True}
    limits = options.seconds, options.frames
    if options.state == "compare":
        options.seconds = options.frames = None
    state = None if options.state == "compare" else _first_state(parser, options)
    try:
        try:
            game = Engine("steadyloop", options=options, **settings)  # type: ignore[arg-type]
        except NoDisplayError:
            print("No display was found, so the demo runs offscreen.", flush=True)
            options.headless = True
            if state and not (any(limits) or options.replay):
                options.seconds = tour.SECONDS
            kind = tour.Tour if isinstance(state, Intro) else Engine
            game = kind("steadyloop", options=options, **settings)  # type: ignore[arg-type]
    except EngineError as error:
        parser.error(str(error))
    with game:
        unattended = game.headless or any([*limits, options.screenshot, options.report])
        game.push_state(state or Compare(limits[0] or 3, limits[1], partial(print, flush=True), unattended))
        yield game


def _first_state(parser: CommandLine, options: Options) -> State:
    entries = catalog(options.sprite_every, games_fps=options.fps or 60)
    makers = {"intro": partial(Intro, entries)} | {entry.name: entry.make for entry in entries}
    if options.state.lower() in makers:
        return makers[options.state.lower()]()
    if ":" not in options.state:
        parser.error(f"--state must be one of {', '.join(makers)}, or module:Class, not {options.state!r}")
    if "--state" in options.restored:  # A replay file is only data, so it must not decide which code is imported.
        parser.error(f"this replay was recorded with --state {options.state!r}; give that option again to play it")
    return _users_state(parser, *options.state.rsplit(":", 1))


def _users_state(parser: CommandLine, module_name: str, class_name: str) -> State:
    if not all(part.isidentifier() for part in module_name.split(".")):
        parser.error(f"--state: {module_name!r} is not a module's name; for my_game.py, write my_game:{class_name}")
    sys.path.append(os.getcwd())
    try:
        module = importlib.import_module(module_name)
    except ModuleNotFoundError as error:
        if not f"{module_name}.".startswith(f"{error.name}."):
            raise  # The module exists, but something that it imports does not.
        parser.error(f"--state: there is no module {module_name!r} in {os.getcwd()} or on Python's path")
    found = getattr(module, class_name, None)
    if not (isinstance(found, type) and issubclass(found, State)):
        parser.error(f"--state: {module_name} has no subclass of State called {class_name!r}")
    return found()


def _summary(game: Engine) -> str:
    run = game.stats.summary()
    return (
        "{frames} frames in {seconds:.2f} s: {fps:.3f} fps, {cpu_percent:.1f}% CPU, {late_frames} late; "
        "frame time p50 {p50:.2f} ms, p99 {p99:.2f} ms, max {max:.2f} ms"
    ).format(**run, **run["frame_ms"])
