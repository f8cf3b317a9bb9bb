"""A bar for each recent frame, against a line at the target."""

import numpy as np

from engine import Canvas, Color, Engine, Rect, SpriteBatch

from . import theme

_BAR_WIDTH = 3


class FrameGraph:
    def __init__(self, game: Engine, area: Rect) -> None:
        self._game = game
        self._area = area
        self._height = int(area.height) - 34
        # A bar of every height as the frames of one sheet: the whole graph is then one batch.
        bar = game.assets.image(np.full((self._height, _BAR_WIDTH - 1, 3), 255, np.uint8))
        frames = [bar.crop(0, 0, bar.width, height) for height in range(1, self._height + 1)]
        self._bars = SpriteBatch(frames, anchor="bottomleft")
        self._lefts = np.arange(area.x + 10, area.right - 10, _BAR_WIDTH)
        self._colors = np.array([Color.of(color) for color in (theme.TEAL, theme.GOLD, theme.CORAL)], np.uint8)

    def draw(self, canvas: Canvas) -> None:
        area, target_ms = self._area, 1000 / self._game.fps
        theme.draw_panel(canvas, *area, title="Frame time")
        canvas.text(f"target {target_ms:.2f} ms", area.right - 10, area.y + 6, 12, theme.DIM, anchor="topright")
        shares = np.array(self._game.stats.history_ms)[-len(self._lefts) :] / target_ms
        floor = area.bottom - 8
        self._bars.remove(slice(None))
        self._bars.add(
            position=np.column_stack([self._lefts[len(self._lefts) - len(shares) :], np.full(len(shares), floor)]),
            frame=np.clip(np.rint(shares * (self._height // 2)), 1, self._height).astype(int) - 1,
            color=self._colors[np.digitize(np.abs(shares - 1), (0.005, 0.1))],
        )
        canvas.batch(self._bars)
        canvas.rect(area.x + 6, floor - self._height // 2 - 1, area.width - 12, 1, theme.PAPER)
