"""The lower part of Play: the pacings, a graph of frame times, and the figures."""

from itertools import islice

from engine import PACINGS, Canvas, Engine, Rect

from . import theme

TOP = 288
# These are measured from the dashboard's own top-left corner.
_GRAPH, _FIGURES = Rect(12, 58, 380, 100), Rect(400, 58, 228, 100)
_TARGET_HEIGHT, _BAR_WIDTH = 33, 8
_NOTES = {
    "delay": "Sleeps until an exact deadline. The rate is right and the CPU rests.",
    "lecture": "Sleeps whole milliseconds, so 60 fps becomes 62.5.",
    "naive": "Does useless work. The speed depends on the PC, and a core burns.",
    "busy": "Spins until the deadline. The rate is right, but a core burns.",
    "vsync": "Lets the display set the pace, or sleeps if it will not.",
    "off": "Never waits.",
}
_KEYS = [
    ("← →", "run"),
    ("↑ ↓", "fps"),
    ("1-6", "pacing"),
    ("T", "timestep"),
    ("Q E", "sprite"),
    ("P", "pause"),
    ("Esc", "back"),
]


class Dashboard:
    """The parts that change only on a key press are drawn once, into an image.

    That matters here, because this screen shows its own use of the processor.
    """

    def __init__(self, game: Engine) -> None:
        self._game = game
        self._backdrop = game.assets.blank(theme.WIDTH, theme.HEIGHT - TOP)
        self._on_time_bar = game.assets.blank(_BAR_WIDTH - 3, _TARGET_HEIGHT, theme.TEAL)
        self._settings_shown: tuple[object, ...] = ()

    def draw(self, canvas: Canvas) -> None:
        game, stats = self._game, self._game.stats
        if (settings := (game.pacing, game.fps, game.timestep, game.tick_rate)) != self._settings_shown:
            self._settings_shown = settings
            with canvas.into(self._backdrop):
                self._draw_backdrop(canvas)
        canvas.image(self._backdrop, 0, TOP)
        self._draw_bars(canvas)

        x, y = _FIGURES.right - 10, TOP + _FIGURES.y
        load = theme.CORAL if stats.cpu_percent > 50 else theme.TEAL
        canvas.rect(x - 174, y + 11, 1.34 * min(stats.cpu_percent, 100), 8, load)
        canvas.text(f"{stats.cpu_percent:.0f}%" if stats.fps_counted else "...", x, y + 6, 12, load, "topright")
        canvas.text(f"{stats.fps_mean:.2f} fps", x, y + 42, 12, theme.PAPER, "topright")
        canvas.text(stats.late_frames, x, y + 78, 12, theme.PAPER, "topright")

    def _draw_bars(self, canvas: Canvas) -> None:
        frames_per_ms, x, floor = self._game.fps / 1000, _GRAPH.right - 9, TOP + _GRAPH.bottom - 8
        for frame_ms in islice(reversed(self._game.stats.history_ms), int(_GRAPH.width - 20) // _BAR_WIDTH):
            share, x = frame_ms * frames_per_ms, x - _BAR_WIDTH
            if 0.995 < share < 1.005:
                canvas.image(self._on_time_bar, x, floor - _TARGET_HEIGHT)
            else:
                height = max(min(share, 2) * _TARGET_HEIGHT, 1)
                canvas.rect(x, floor - height, _BAR_WIDTH - 3, height, theme.GOLD if 0.9 < share < 1.1 else theme.CORAL)

    def _draw_backdrop(self, canvas: Canvas) -> None:
        game = self._game
        canvas.clear(theme.INK)
        for index, pacing in enumerate(PACINGS):
            x, chosen = 12 + index * 103.5, pacing == game.pacing
            canvas.rect(x, 8, 99, 22, theme.GOLD if chosen else theme.PANEL)
            canvas.text(f"{index + 1}  {pacing}", x + 50, 10, 12, theme.INK if chosen else theme.DIM, "top")
        canvas.text(_NOTES[game.pacing], 320, 35, 12, theme.PAPER, "top")

        theme.draw_panel(canvas, *_GRAPH, title="Frame time")
        canvas.text(f"target {1000 / game.fps:.2f} ms", _GRAPH.right - 10, _GRAPH.y + 6, 12, theme.DIM, "topright")
        canvas.rect(_GRAPH.x + 6, _GRAPH.bottom - 9 - _TARGET_HEIGHT, _GRAPH.width - 12, 1, theme.PAPER)

        theme.draw_panel(canvas, *_FIGURES, title="CPU")
        canvas.rect(_FIGURES.right - 184, _FIGURES.y + 11, 134, 8, theme.LINE)
        timestep = f"fixed, {game.tick_rate:g} ticks/s" if game.timestep == "fixed" else game.timestep
        rows = {"Target": f"{game.fps:g} fps", "Reached": "", "Timestep": timestep, "Late frames": ""}
        for row, (name, value) in enumerate(rows.items()):
            canvas.text(name, _FIGURES.x + 10, _FIGURES.y + 24 + 18 * row, 12, theme.DIM)
            canvas.text(value, _FIGURES.right - 10, _FIGURES.y + 24 + 18 * row, 12, theme.PAPER, "topright")
        theme.draw_keys(canvas, _KEYS, canvas.height - 26)
