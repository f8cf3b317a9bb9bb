"""What the engine itself draws over a game."""

from engine.graphics.canvas import Canvas
from engine.timing.stats import FrameStats


def draw_fps_label(canvas: Canvas, stats: FrameStats) -> None:
    """The lecture's label, such as "33 ms, 30.0 fps"."""
    label = f"{stats.frame_ms:.0f} ms, {stats.fps:.1f} fps"
    width, height = canvas.measure(label, 12)
    canvas.rect(canvas.width - width - 18, 8, width + 10, height + 2, (0, 0, 0, 170))
    canvas.text(label, canvas.width - 13, 9, 12, anchor="topright")


def draw_click_to_start(canvas: Canvas) -> None:
    canvas.rect(0, 0, canvas.width, canvas.height, (10, 10, 20, 170))
    size = 12 * max(min(canvas.width // 200, 4), 1)
    canvas.text("Click to start", canvas.width / 2, canvas.height / 2, size, anchor="center", outline=size // 12)
