"""The adventure's files, controls and look."""

from collections.abc import Mapping

from engine import BUNDLED_ASSETS, Canvas, GameObject, Image, State, Theme

from ... import theme

Texts = Mapping[str, str]

FILES = BUNDLED_ASSETS / "adventure"
SIZE = (320, 180)
SHADE = theme.INK + "b8"
LOOK = Theme(size=12, row_height=16, padding=6, panel=theme.INK + "d0")
BOX_LOOK = Theme(size=12, row_height=16, padding=6, panel=theme.PANEL)
ACTIONS = {
    "attack": ["x", "j", "mouse:left", "pad:x"],
    "bag": ["i", "tab", "pad:y"],
    "menu": ["escape", "p", "pad:start"],
}


def rebind(texts: Texts) -> dict[str, str]:
    """The actions whose keys the player can change, each with its label."""
    return {action: texts[action] for action in ("attack", "bag")}


def icon(owner: State | GameObject, item: str) -> Image:
    return owner.assets.sheet(FILES / "items.json")[item]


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
