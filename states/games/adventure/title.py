"""The adventure's title screen. It chooses the language, and loads the game's files ahead."""

from engine import KOREAN, Button, Canvas, Dialogue, Script

from ... import theme
from ..shell import FADE, SOUNDS, TitleScreen, open_menu, save, saved, settings_button
from . import english, korean, style
from .area import Area
from .progress import Progress

LANGUAGE_SLOT = "stolen-bell-language"
SHEETS = (
    "hero",
    "villagers",
    "hearts",
    "items",
    "portraits",
    "slash",
    "goblin",
    "boss",
    "puff",
    "torch",
    "chest",
    "gate",
)
EFFECTS = ("talk", "chest", "door", "swing", "hit", "hurt", "burst", "spark", "bomb", "heal")


class Adventure(TitleScreen):
    actions = style.ACTIONS
    size, music, sounds = style.SIZE, "village.ogg", ("move",)

    def enter(self) -> None:
        super().enter()
        self.game.cursor = self.assets.image(style.FILES / "cursor.png"), (1, 1)
        self.is_korean = saved(self, LANGUAGE_SLOT, "en") == "ko"
        self._open_menu()
        self.script(self._load_ahead())

    def resume(self, result: object) -> None:
        self.audio.music(SOUNDS / self.music, fade=0.6)
        self.menu.destroy()
        self._open_menu()

    def draw(self, canvas: Canvas) -> None:
        canvas.image(self.assets.image(style.FILES / "title.png"), 0, 0)
        canvas.text(self.texts["title"], 160, 30, 36, theme.GOLD, "center", outline=2, outline_color=theme.INK)
        super().draw(canvas)

    def _open_menu(self) -> None:
        self.texts = texts = korean.TEXTS if self.is_korean else english.TEXTS
        self.game.words, self.game.title = KOREAN if self.is_korean else {}, texts["title"]
        progress = Progress.load(self)
        buttons = [
            Button(texts["Continue"], lambda: self._play(progress), disabled=not progress),
            Button(texts["New game"], lambda: self.script(self._start_again()) if progress else self._play(None)),
            Button(texts["other language"], self._switch_language),
            settings_button(self, style.LOOK, style.rebind(texts)),
            Button(texts["Quit"], self.leave),
        ]
        self.menu = open_menu(self, buttons, 68, style.LOOK, self.leave, width=84)
        self.menu.focus = 0 if progress else 1

    def _play(self, progress: Progress | None) -> None:
        self.game.push_state(Area(progress or Progress(), self.texts), transition=FADE)

    def _start_again(self) -> Script:
        question, choices = self.texts["start again?"], [self.texts["keep"], self.texts["start again"]]
        self.menu.visible = False  # `resume` opens a new menu.
        if (yield from Dialogue(question, choices=choices, theme=style.BOX_LOOK).show(self)) == choices[1]:
            self._play(None)

    def _switch_language(self) -> None:
        self.is_korean, focus = not self.is_korean, self.menu.focus
        save(self, LANGUAGE_SLOT, "ko" if self.is_korean else "en")
        self.menu.destroy()
        self._open_menu()
        self.menu.focus = focus

    def _load_ahead(self) -> Script:
        """Load one file in each tick, so that no frame is late. `assets` keeps them for the states that follow."""
        for name in ("tiles", "props", "bell", "village_minimap", "cave_minimap"):
            yield
            self.assets.image(style.FILES / f"{name}.png")
        canvas, strip = self.game.canvas, self.assets.blank(704, 64)
        for name in ("village", "cave"):
            yield
            level = self.assets.tilemap(style.FILES / f"{name}.tmj")
            for top in range(0, int(level.bounds.height), strip.height):
                yield
                with canvas.into(strip):  # A tile is copied into a texture when it is first drawn.
                    canvas.tilemap(level, 0, -top)
        for name in SHEETS:
            yield
            self.assets.sheet(style.FILES / f"{name}.json")
        for name in [f"{effect}.wav" for effect in EFFECTS] + ["crackle.ogg", "bell.ogg"]:
            yield
            self.assets.sound(SOUNDS / name)
