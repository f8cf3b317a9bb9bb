"""Ice Ssireum's title screen, which shows both players' keys."""

from engine import Button, Canvas, Script, SettingsState, Slide, Vec2

from ... import theme
from ..shell import FADE, SOUNDS, TitleScreen, open_menu
from . import style
from .bout import ROUNDS_TO_WIN, Bout
from .scenery import Floe, Sea

PLACES = {1: 84, 2: 396}
RULES = ("Hold to charge, let go to dash.", "Push your rival into the sea!", f"First to {ROUNDS_TO_WIN} rounds wins.")


class Duel(TitleScreen):
    actions = style.ACTIONS
    size, music = style.SIZE, "duel.ogg"
    sounds = ("move",)

    def enter(self) -> None:
        super().enter()
        self.sea = self.world.spawn(Sea())
        self.shown: list[int] = []
        self.script(self.get_ready())
        for x in PLACES.values():
            self.world.spawn(Floe(rings=1), x, 134)
        widgets = [
            Button("Start", lambda: self.game.push_state(Bout(), transition=FADE)),
            Button("Penguin's settings", lambda: self.open_settings(1)),
            Button("Bear's settings", lambda: self.open_settings(2)),
            Button("Quit", self.leave),
        ]
        open_menu(self, widgets, 98, style.LOOK, self.leave)

    def get_ready(self) -> Script:
        """Bring the animals in and load the sounds one at a time, so that no frame has too much to do."""
        for player in PLACES:
            yield 0.1
            self.shown.append(player)
        for name in ("count", "gong", "charge", "dash", "bump", "crack", "splash", "flag", "win"):
            yield
            self.assets.sound(SOUNDS / f"{name}.wav")

    def open_settings(self, player: int) -> None:
        self.game.push_state(SettingsState(style.REBIND, style.LOOK, player=player), transition=Slide(0.25))

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        canvas.image(self.assets.image(style.FILES / "logo.png"), 240, 36, anchor="center")
        if self.shown:
            style.caption(canvas, "얼음판 씨름", 240, 78, 12, theme.TEAL)
        for row, line in enumerate(RULES[: int(self.sea.seconds * 4)]):
            style.caption(canvas, line, 240, 204 + 17 * row)
        for player in self.shown:
            self.draw_player(canvas, player, PLACES[player])

    def draw_player(self, canvas: Canvas, player: int, x: int) -> None:
        """Draw an animal and its keys. Both react to the player, so everybody can see which animal is theirs."""
        keys = self.input.player(player)
        facing = keys.vector() if keys.vector().length else Vec2(240 - x, 300)
        image = style.pose(self, player, "fierce" if keys.held("dash") else "calm", facing.angle)
        hop = abs(Vec2(4, 0).rotated(self.sea.seconds * 207 + 90 * player).y)
        canvas.image(self.assets.image(style.FILES / "shadow.png"), x, 138, scale=2, anchor="center")
        canvas.image(image, x, 114 - hop, scale=2, anchor="center")
        style.caption(canvas, f"{player}P  {style.NAMES[player]}", x, 186, 12, style.COLORS[player])
        caps = [("up", 0, 197), ("left", -22, 217), ("down", 0, 217), ("right", 22, 217), ("dash", 0, 241)]
        for action, shift, y in caps:
            label = keys.label(action)
            label = style.ARROWS.get(label, label)
            width = max(canvas.measure(label, 12).x + 8, 64 if action == "dash" else 20)
            left = x + shift - width / 2 + (width - 20) * shift / 44  # A long name grows away from the middle key.
            canvas.rect(left, y + 2, width, 17, theme.INK, radius=3)
            canvas.rect(left, y, width, 17, style.COLORS[player] if keys.held(action) else theme.PAPER, radius=3)
            canvas.text(label, left + width / 2, y + 8, 12, theme.INK, "center")
