"""python -m tests.benchmarks [TOPIC ...]: prints Markdown tables. Run nothing else meanwhile."""

import argparse
import importlib
import os
import sys
from contextlib import ExitStack

from tests.display import virtual_display

TOPICS = ("pacing", "loop", "drawing", "worlds", "features", "games", "startup")

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("topics", nargs="*", metavar="TOPIC", help=f"any of {', '.join(TOPICS)}; all by default")
topics = parser.parse_args().topics or TOPICS
if unknown := set(topics) - set(TOPICS):
    parser.error(f"no such topic: {', '.join(unknown)}")

with ExitStack() as stack:
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ["DISPLAY"] = stack.enter_context(virtual_display())
    for topic in topics:
        for text in importlib.import_module(f"{__package__}.{topic}").run():
            print(text, flush=True)
