"""Live reload and rewind are one trick: start the game again, and replay its input up to a tick.

The process that was started by hand stays behind, and runs the game in one child process after another.
"""

import json
import os
import subprocess
import sys
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.game import Engine

_VARIABLE = "STEADYLOOP_HANDOVER"


@dataclass
class Handover:
    """What one run of the game tells the next."""

    folder: str
    """For files that outlive a run."""
    seek: int = 0
    replay: str | None = None
    record: str | None = None
    window: list[int] | None = None
    owns_saves: bool = True
    """False if it all began with a replay, whose saves may not be this player's."""

    @classmethod
    def received(cls) -> "Handover | None":
        text = os.environ.pop(_VARIABLE, None)  # the game's own children must not take it as theirs
        return cls(**json.loads(text)) if text else None

    def start_child(self) -> "subprocess.Popen[bytes]":
        arguments = sys.argv[1:] if getattr(sys, "frozen", False) else sys.orig_argv[1:]
        environment = os.environ | {_VARIABLE: json.dumps(asdict(self))}
        return subprocess.Popen([sys.executable, *arguments], env=environment)

    @property
    def mailbox(self) -> Path:
        """Lines of JSON from the watcher. A pipe would need a blocked thread, which can hang Windows as a DLL loads."""
        return Path(f"{self.record}.messages")

    def send(self, changed: list[str] | None) -> None:
        """None asks the game to stop."""
        with self.mailbox.open("ab") as mailbox:
            mailbox.write(json.dumps(changed).encode() + b"\n")

    def ask_for_restart(self) -> None:
        Path(self.folder, "restart.json").write_text(json.dumps(asdict(self)), "utf-8")

    def restart_asked_for(self) -> "Handover | None":
        path = Path(self.folder, "restart.json")
        if not path.exists():
            return None
        following = Handover(**json.loads(path.read_bytes()))
        path.unlink()
        return following


def window_place(game: Engine) -> list[int] | None:
    return None if game.headless or game.fullscreen else list(game._runtime.platform.window.place)


def put_window_back(game: Engine, place: list[int] | None) -> None:
    if place and not game.headless:
        game._runtime.platform.window.move(*place)


def run_children(seek: int, window: list[int] | None) -> int:
    """Until one ends without asking for a restart. Returns its exit status."""
    with TemporaryDirectory(prefix="steadyloop-") as folder:
        handover: Handover | None = Handover(folder, seek, window=window)
        while handover:
            with handover.start_child() as child:
                status = child.wait()
            handover = handover.restart_asked_for()
    return status
