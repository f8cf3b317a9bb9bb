"""python -m tests.benchmarks [--write] [TOPIC ...]: prints Markdown tables. Run nothing else meanwhile."""

import argparse
import importlib
import os
import re
import sys
from contextlib import ExitStack

from tests.display import virtual_display

from .chart import draw_chart
from .measure import ROOT

TOPICS = (
    "machine",
    "pacing",
    "loop",
    "gpu",
    "drawing",
    "worlds",
    "depth",
    "paths",
    "online",
    "features",
    "games",
    "startup",
)

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("topics", nargs="*", metavar="TOPIC", help=f"any of {', '.join(TOPICS)}; all by default")
parser.add_argument("--write", action="store_true", help="put the tables and the chart into the docs")
args = parser.parse_args()
if unknown := set(args.topics) - set(TOPICS):
    parser.error(f"no such topic: {', '.join(unknown)}")


def write(topic, text):
    block = re.compile(f"(?<=<!-- measured: {topic} -->\n).*?(?=<!-- end -->)", re.DOTALL)
    for page in (ROOT / "docs").glob("*.md"):
        page.write_text(block.sub(lambda _: text, page.read_text("utf-8"), count=1), "utf-8")
    if topic == "drawing":
        draw_chart(text, ROOT / "docs" / "pictures" / "ratios.png")


with ExitStack() as stack:
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ["DISPLAY"] = stack.enter_context(virtual_display())
    for topic in args.topics or TOPICS:
        text = "".join(f"{part}\n" for part in importlib.import_module(f"{__package__}.{topic}").run())
        print(text, flush=True)
        if args.write:
            write(topic, text)
