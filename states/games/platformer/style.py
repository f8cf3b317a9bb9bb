"""The platformer's files, controls and look."""

from engine import BUNDLED_ASSETS, Canvas, Particles, State, Theme

from ... import theme

FILES = BUNDLED_ASSETS / "platformer"
SIZE = (320, 180)
LEVELS = 3
LOOK = Theme(size=12, row_height=16, padding=6, panel=theme.INK + "d0")
ACTIONS = {"jump": ["space", "z", "w", "up", "pad:a"], "menu": ["escape", "p", "pad:start"]}
REBIND = {"left": "Left", "right": "Right", "jump": "Jump"}
SLOT = "lantern-run"


def caption(
    canvas: Canvas,
    text: str,
    x: float,
    y: float,
    anchor: str = "top",
    size: int = 12,
    color: str = theme.PAPER,
    alpha: float = 1,
) -> None:
    canvas.text(text, x, y, size, color, anchor, outline=1, outline_color=theme.INK, alpha=alpha)


def glitter(state: State) -> Particles:
    dot = state.assets.blank(2, 2, "white")
    colors = [theme.PAPER, theme.GOLD, theme.CORAL + "00"]
    return Particles(dot, lifetime=(0.3, 0.8), speed=(20, 90), gravity=(0, 120), colors=colors)


def dust(state: State) -> Particles:
    dot = state.assets.blank(2, 2, "white")
    return Particles(dot, lifetime=(0.15, 0.35), speed=(10, 40), direction=(180, 360))
