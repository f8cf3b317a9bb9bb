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


def heading(canvas: Canvas, text: str, y: float, color: str = theme.GOLD, alpha: float = 1) -> None:
    """Large text on a dark band, so that it can be read over any picture."""
    canvas.rect(0, y - 17, canvas.width, 34, SHADE, alpha=min(alpha, 1))
    canvas.text(text, canvas.width / 2, y, 24, color, "center", alpha=alpha)


def caption(canvas: Canvas, text: str, x: float, y: float, anchor: str) -> None:
    canvas.text(text, x, y, 12, theme.PAPER, anchor, outline=1, outline_color=theme.INK)
