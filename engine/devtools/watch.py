"""`--watch`: the process that tells the game which files were saved, and starts the game again when it asks."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from importlib.util import cache_from_source
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.core.errors import EngineError, missing_extra
from engine.devtools.restart import Handover, main_script
from engine.replay.recording import Recording

_STOP_WAIT_SECONDS = 2  # A game gets this long to save its recording. A game that is stuck in a loop is then killed.
_STUCK_SECONDS = 5  # A game that does not take in saved code within this time is restarted.


def watch(replay: str | None, outputs: set[Path]) -> int:
    """Run the game again and again until the player quits, and return the exit status.

    `outputs` are the files that the game itself writes. Changes to them are ignored.
    """
    changes = _changes(outputs)
    with TemporaryDirectory(prefix="steadyloop-") as folder, suppress(KeyboardInterrupt):
        handover = Handover(folder, replay=replay, owns_saves=replay is None)
        for run in count():
            handover.record = str(Path(folder, f"{run}.replay"))
            handover.message_file.touch()
            with handover.start_child() as child:
                try:
                    stopped = _forward_changes(child, handover, changes)
                finally:
                    _stop(child, handover)
            asked = handover.restart_asked_for()
            if not (stopped or asked or child.returncode):
                return 0
            handover = _next_handover(handover, asked)
            if child.returncode and not stopped:
                say("The game stopped. Save a file to try again, or press Ctrl+C.")
                next(changed for changed in changes if changed)
    return 130


def watched_folders() -> set[Path]:
    folders = {Path(main_script() or sys.argv[0]).resolve().parent}
    if Path.cwd() != Path.home() and any(Path.cwd().glob("*.py")):  # `--state module:Class` looks for its module there.
        folders.add(Path.cwd().resolve())
    return folders


def unread_marker(handover: Handover) -> Path:
    """The watcher makes this file when it reports saved code. The game removes it, which shows that it is not stuck."""
    return handover.message_file.with_suffix(".unread")


def _changes(outputs: set[Path]) -> Iterator[set[Path]]:
    """Yield the set of changed files several times a second. Usually the set is empty."""
    try:
        import watchfiles
    except ImportError as error:
        raise missing_extra("--watch", "watch", "watchfiles", "watchfiles", error) from None
    folders = watched_folders()
    say(f"Watching {' and '.join(map(str, sorted(folders)))}")
    # Without a short `debounce`, a log file that the game keeps writing would delay each save by 1.6 seconds.
    batches = watchfiles.watch(
        *folders, debounce=100, step=30, rust_timeout=50, yield_on_timeout=True, ignore_permission_denied=True
    )

    def paths() -> Iterator[set[Path]]:
        for batch in batches:
            changed = {Path(name).resolve() for _, name in batch} - outputs
            for path in changed:
                # Python's cache misses an edit that keeps the file's length and happens within the same second.
                if path.suffix == ".py":
                    Path(cache_from_source(str(path))).unlink(missing_ok=True)
            yield {path for path in changed if not path.is_dir()}

    return paths()


def _forward_changes(child: "subprocess.Popen[bytes]", handover: Handover, changes: Iterator[set[Path]]) -> bool:
    """Tell the game about changed files. Return True if it is stuck, or False when it ends."""
    marker, deadline = unread_marker(handover), 0.0
    while child.poll() is None:
        changed = next(changes)
        if marker.exists() and time.monotonic() > deadline:
            say("The game does not answer, so it restarts")
            return True
        if any(path.suffix == ".py" for path in changed) and not marker.exists():
            deadline = time.monotonic() + _STUCK_SECONDS
            marker.touch()
        if changed:
            handover.send(sorted(map(str, changed)))
    return False


def _stop(child: "subprocess.Popen[bytes]", handover: Handover) -> None:
    handover.send(None)
    try:
        child.wait(_STOP_WAIT_SECONDS)
    except subprocess.TimeoutExpired:
        child.kill()


def _next_handover(last: Handover, asked: Handover | None) -> Handover:
    """Prepare the next run.

    It gets the longer recording, because the last run may have stopped before replaying it all.
    """
    if asked and asked.replay is None:
        return replace(last, replay=None, window=asked.window)
    candidates = [path for path in (last.record, last.replay) if path and _ticks(path)]
    return replace(last, replay=max(candidates, key=_ticks, default=None), window=(asked or last).window)


def _ticks(path: str) -> int:
    try:
        return Recording.load(path).ticks
    except EngineError:
        return 0


def say(message: str) -> None:
    print(f"[watch] {message}", file=sys.stderr, flush=True)
