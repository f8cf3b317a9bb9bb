"""python -m tests.soak: the full-length runs, on Linux. They take about half an hour, and need Xvfb."""

import os
import subprocess
import sys

from tests.display import virtual_display

from .runs import STATES, monkey

for name in STATES:
    played, replayed = monkey(name, 100_000)
    print(f"Random input into {name}: {played:,} ticks played, {replayed:,} replayed alike", flush=True)
    assert played == replayed

COMMANDS = [
    *(
        ("tests.soak.growth", run, steps, renderer)
        for renderer in ("software", "gpu")
        for run, steps in (("alone", "24000"), ("one_match", "2400"), ("many_matches", "200"))
    ),
    ("tests.soak.api_machine", "500"),
    ("tests.soak.api_machine", "200", "--gpu"),
]
with virtual_display() as display:
    environment = os.environ | {"DISPLAY": display, "SDL_AUDIODRIVER": "dummy"}
    for command in COMMANDS:  # Each has its own process, so that it cannot use the memory that another has freed.
        subprocess.run([sys.executable, "-m", *command], env=environment, check=True)
