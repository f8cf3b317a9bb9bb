"""Ice Ssireum's files, controls and look."""

from engine import BUNDLED_ASSETS, Canvas, Image, Particles, State, Theme, Vec2

from ... import theme

FILES = BUNDLED_ASSETS / "duel"
SIZE = (480, 270)
LOOK = Theme(size=12, row_height=18, padding=6, panel=theme.INK + "e0")
# Space is on player 1's side of the keyboard, and Enter is on player 2's side.
ACTIONS = {"dash": ["space", "enter", "pad:a"], "menu": ["escape", "p", "pad:start"]}
REBIND = {"up": "Up", "left": "Left", "down": "Down", "right": "Right", "dash": "Dash"}
ARROWS = {"Up": "↑", "Left": "←", "Down": "↓", "Right": "→"}
NAMES = {1: "Penguin", 2: "Bear"}
COLORS = {1: "#ff7a7a", 2: "#6fb4ff"}
MOODS = ("calm", "fierce", "hurt", "happy")
FACINGS = 16


def pose(state: State, player: int, mood: str, degrees: float) -> Image:
    """Return the picture of a player's animal that looks in this direction."""
    sheet = state.assets.sheet(FILES / f"{NAMES[player].lower()}.png", (44, 44))
    return sheet[MOODS.index(mood) * FACINGS + round(degrees * FACINGS / 360) % FACINGS]


def caption(canvas: Canvas, text: str, x: float, y: float, size: int = 12, color: str = theme.PAPER) -> None:
    canvas.text(text, x, y, size, color, "center", outline=1, outline_color=theme.INK)


def draw_swimmer(canvas: Canvas, image: Image, place: Vec2, depth: int, scale: int = 1) -> None:
    """Draw the top of an animal above the water line at `place`. `depth` is how many of its rows are hidden."""
    canvas.rect(place.x - 19 * scale, place.y - 4 * scale, 38 * scale, 7 * scale, "#8fd0ea", radius=3 * scale)
    with canvas.clip(0, 0, SIZE[0], max(place.y, 0)):
        canvas.image(image, place.x, place.y + depth * scale, anchor="bottom", scale=scale)


def spray(state: State, color: str, speed: float, gravity: float = 0) -> Particles:
    dot, colors = state.assets.image(FILES / "dot.png"), ["white", color, color, color + "00"]
    return Particles(dot, lifetime=(0.25, 0.7), speed=(speed / 5, speed), gravity=(0, gravity), colors=colors)
