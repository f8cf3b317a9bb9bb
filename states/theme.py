"""The demo's colours, and the few things that all its screens draw."""

from collections.abc import Sequence

from engine import BUNDLED_ASSETS, Canvas

ART = BUNDLED_ASSETS / "art"
WIDTH, HEIGHT = 640, 480

INK = "#16142b"
PANEL = "#211e3d"
LINE = "#3d3568"
DIM = "#9a93c7"
PAPER = "#fff4e0"
GOLD = "#ffb454"
TEAL = "#6fe3d0"
CORAL = "#ff6b6b"
VIOLET = "#b18cff"

Keys = Sequence[tuple[str, str]]


def draw_panel(canvas: Canvas, x: float, y: float, width: float, height: float, title: str = "") -> None:
    canvas.rect(x, y, width, height, PANEL)
    canvas.rect(x, y, width, height, LINE, outline=1)
    canvas.text(title, x + 10, y + 6, 12, DIM)


def draw_heading(canvas: Canvas, title: str, explanation: str) -> None:
    canvas.clear(INK)
    canvas.text(title, 16, 10, 24, GOLD)
    canvas.text(explanation, 16, 46, 12, PAPER, wrap=WIDTH - 32)


def draw_keys(canvas: Canvas, keys: Keys, y: float = HEIGHT - 26, middle: float | None = None) -> None:
    """Draw a centred row of keys, each followed by a text that says what the key does."""
    widths = [(canvas.measure(key, 12).x + 8, canvas.measure(action, 12).x + 16) for key, action in keys]
    x = (2 * (middle or canvas.width / 2) - sum(map(sum, widths)) + 12) // 2
    for (key, action), (cap_width, action_width) in zip(keys, widths, strict=True):
        canvas.rect(x, y, cap_width, 18, LINE)
        canvas.text(key, x + 4, y, 12, PAPER)
        canvas.text(action, x + cap_width + 4, y, 12, DIM)
        x += cap_width + action_width
