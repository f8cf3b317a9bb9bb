"""A transparent state. The state under it is still drawn, but is no longer updated."""

from engine import Canvas, State

from . import theme


class Pause(State):
    transparent = True
    pause_on_focus_loss = False

    def update(self, dt: float) -> None:
        if self.input.pressed("p") or self.input.pressed("cancel"):
            self.game.pop_state()

    def draw(self, canvas: Canvas) -> None:
        x, y = canvas.width / 2, canvas.height / 3
        canvas.rect(0, 0, canvas.width, canvas.height, (22, 20, 43, 170))
        theme.draw_panel(canvas, x - 130, y - 60, 260, 124)
        canvas.text("Paused", x, y - 24, 36, theme.GOLD, anchor="center")
        canvas.text("일시 정지", x, y + 10, 12, theme.PAPER, anchor="center")
        theme.draw_keys(canvas, [("P", "resume")], y + 32)
