"""A box in which a character talks. `dialogue_pages.py` cuts its text into pages, and `dialogue_box.py` draws it."""

from collections.abc import Generator, Mapping, Sequence
from reprlib import repr as brief
from typing import Any

from engine.audio import Sound
from engine.core import checks
from engine.core.errors import EngineError
from engine.core.geometry import Rect
from engine.formats.files import FileName
from engine.game_object import GameObject
from engine.graphics.canvas import Canvas
from engine.graphics.image import Image, registry_of
from engine.graphics.text.markup import checked_markup
from engine.state import State
from engine.timing.game_time import SLACK
from engine.timing.scheduler import Wait
from engine.ui.dialogue_box import DialogueBox, theme_for
from engine.ui.dialogue_pages import Page, pages_of, read
from engine.ui.menu import Menu
from engine.ui.theme import Theme, checked_theme

_EMPTY_PAGE = Page("", [], "")
_CONTROLS = ("confirm", "mouse:left")
_SECONDS_BEFORE_CHOICES = 0.25  # A press that was meant to hurry the last letters must not pick an answer.


class Dialogue(State):
    """A box that types out what a character says, page by page, and can then offer choices.

    It is a transparent state, so the game under it is drawn but stands still and gets no input. The action "confirm"
    or a click shows the rest of the page, and then turns the page.

    Example:
        class Village(State):
            def enter(self):
                self.script(self.greet())

            def greet(self):
                answer = yield from Dialogue("Will you help us?", name="Elder", choices=["Yes", "No"]).show(self)
                if answer == "Yes":
                    yield from Dialogue("Take this [gold]key[/].", name="Elder", markup=True).show(self)
    """

    transparent = True
    """It is true here, so the game is drawn under the box."""

    def __init__(
        self,
        text: str | Sequence[str],
        *,
        name: str = "",
        portrait: Image | None = None,
        choices: Sequence[str] = (),
        markup: bool | Mapping[str, object] = False,
        speed: float = 40,
        sound: Sound | FileName | None = None,
        theme: Theme | None = None,
        area: Sequence[float] | None = None,
    ) -> None:
        """Make a dialogue. Call `show` to open it.

        Args:
            text: What is said. It is cut into pages that fit the box. In a list, each text begins a new page.
            name: The speaker's name, which is shown on the top edge of the box. It is never read as markup.
            portrait: An image of the speaker. It is scaled to fit at the left of the text.
            choices: The answers that the player can pick from after the last page.
            markup: Whether `text` and `choices` are markup, or the values for their names, as for `canvas.text`.
            speed: How many characters appear in a second.
            sound: A short sound, or the name of its file. It is played for each character except spaces, and at most
                once in a tick.
            theme: The font, sizes and colours. By default it is `Theme()` with sizes that suit the canvas.
            area: The box's x, y, width and height in canvas pixels. By default the box lies along the bottom of the
                canvas and holds three lines.

        Raises:
            EngineError: An argument or the markup is wrong.
        """
        markup = checked_markup(markup)
        self.__texts = [read(each, markup) for each in _texts("text", [text] if isinstance(text, str) else text)]
        self.__answers = _texts("choices", choices)
        self.__choices = [read(each, markup) for each in self.__answers]
        self.__values = {} if isinstance(markup, bool) else dict(markup)
        if portrait is not None:
            registry_of(portrait)
        theme = checked_theme(theme)
        self.__name, self.__portrait, self.__theme = " ".join(str(name)[:200].splitlines()), portrait, theme
        self.__area = None if area is None else Rect(*checks.numbers("area", area, 4))
        self.__speed, self.__sound = checks.number("speed", speed, 0.01), sound
        self.__wait: Wait | None = None
        self.__is_abandoned = False
        self.__pages, self.__page = [_EMPTY_PAGE], 0
        self.__menu: Menu | None = None
        self.answer: str | None = None
        """The choice that the player picked, exactly as it was given in `choices`. Until then it is None."""

    @property
    def text(self) -> str:
        """The whole text of the page that is shown, without markup and images. It is meant for tests."""
        return self.__pages[self.__page].text

    @property
    def choosing(self) -> bool:
        """Whether the choices are shown and wait for the player."""
        return self.__menu is not None

    def show(self, owner: State | GameObject) -> Generator[Any, None, str | None]:
        """Open the box. In a script, write `yield from` before this call to wait until the box has closed.

        If the script is cancelled, or its object is destroyed, the box closes.

        Args:
            owner: The state or the object whose code this is. It is usually `self`.

        Returns:
            Something for `yield from`, which then gives the `answer`.

        Raises:
            EngineError: `owner` is not a state or an object, or this was called from `draw`.
        """
        if not isinstance(owner, State | GameObject):
            raise EngineError(f"show takes the state or the object that talks, as in show(self), not {brief(owner)}.")
        game, world = owner.game, owner.world.__engine__
        self.__wait, self.__is_abandoned = Wait(world.scheduler), False
        # The picture under the box stands still. So a new state first gets a tick in which to place its camera,
        # and new objects get the call of `start` that they need in order to be drawn.
        if world.scheduler.now == 0 or not set(world.living()) <= set(world.drawable()):
            world.state.after(0, lambda: game.push_state(self))
        else:
            game.push_state(self)
        return self.__until_closed(self.__wait)

    def enter(self) -> None:
        """Cut the text into pages, and begin the first one.

        Raises:
            EngineError: The box is too small for the theme's text, or the sound cannot be loaded.
        """
        game = self.game
        self.pause_on_focus_loss = all(state.pause_on_focus_loss for state in game.states[-2:-1])
        if self.__sound is not None and not isinstance(self.__sound, Sound):
            self.__sound = self.assets.sound(self.__sound)
        theme = self.__theme or theme_for(game.size)
        self.__box = box = DialogueBox(game.canvas, theme, self.__area, self.__portrait, self.__values)
        pages = [page for rich in self.__texts for page in pages_of(rich, box.ruler, box.text_area.width, box.rows)]
        self.__pages = pages or [_EMPTY_PAGE]
        self.answer, self.__menu, self.__is_finished = None, None, False
        self.__begin_page(0)

    def exit(self) -> None:
        """Let the waiting script go on, even if other code has removed the box."""
        if self.__wait is not None:
            self.__wait.end(at_once=False)

    def update(self, dt: float) -> None:
        """Type the next characters, and read the player's input.

        Args:
            dt: The length of the tick in seconds.
        """
        if not (self.__is_finished or self.__is_abandoned or self.choosing):
            self.__advance(dt)
        # The box stays until the key is up again. Otherwise the game would find that key held, and might act on it.
        is_held = any(self.input.held(name) and not self.input.released(name) for name in _CONTROLS)
        if self.__is_abandoned or (self.__is_finished and not is_held):
            self.__close()

    def draw(self, canvas: Canvas) -> None:
        """Draw the box and the choices.

        Args:
            canvas: The canvas to draw on.
        """
        if self.__is_abandoned or [state for state in self.game.states if isinstance(state, Dialogue)][-1] is not self:
            return
        self.__box.draw(canvas, self.__name, self.__pages[self.__page].markup, self.__shown)
        if self.choosing:
            self.__box.draw_menu_panel(canvas)
        elif self.__is_typed() and not self.__asks():
            self.__box.draw_more_mark(canvas, self.__seconds)
        super().draw(canvas)

    def fingerprint(self) -> Any:
        """Have replays check the page, and how many of its characters are shown."""
        return self.__page, self.__shown

    def __until_closed(self, wait: Wait) -> Generator[Any, None, str | None]:
        try:
            yield from wait
        except GeneratorExit:
            self.__is_abandoned = True
            raise
        return self.answer

    def __begin_page(self, page: int) -> None:
        self.__page, self.__shown, self.__seconds = page, 0, 0.0
        self.__type(1)  # An empty box between two pages would flicker.

    def __is_typed(self) -> bool:
        return self.__shown == len(self.__pages[self.__page].letters)

    def __asks(self) -> bool:
        return bool(self.__choices) and self.__page == len(self.__pages) - 1

    def __advance(self, dt: float) -> None:
        self.__seconds += dt
        is_pressed = any(map(self.input.pressed, _CONTROLS))
        if not self.__is_typed():
            due = 1 + int((self.__seconds + SLACK) * self.__speed)
            self.__type(len(self.__pages[self.__page].letters) if is_pressed else due)
        elif self.__asks():
            if self.__seconds + SLACK >= _SECONDS_BEFORE_CHOICES:
                self.__menu, place = self.__box.menu(self.__choices, self.__choose)
                self.world.spawn(self.__menu, *place)
        elif is_pressed and self.__page + 1 < len(self.__pages):
            self.__begin_page(self.__page + 1)
        elif is_pressed:
            self.__is_finished = True

    def __type(self, count: int) -> None:
        new = self.__pages[self.__page].letters[self.__shown : count]
        self.__shown += len(new)
        if self.__sound is not None and "".join(new).strip() and not self.__is_abandoned:
            self.audio.play(self.__sound, priority=-1)  # The letters must not push out the game's own sounds.
        if self.__is_typed():
            self.__seconds = 0.0  # From here on it counts how long the whole page has been shown.

    def __choose(self, index: int) -> None:
        if self.__menu is not None:
            self.__menu.destroy()
        self.answer, self.__menu, self.__is_finished = self.__answers[index], None, True

    def __close(self) -> None:
        # The script goes on within this tick. If it waited for the next one, the game would run for a tick between two
        # boxes: the box would flicker, and the hero would take a step. The state below must be on top by then, because
        # new sprites and looping sounds belong to the top state.
        game, wait, self.__wait = self.game, self.__wait, None
        game.pop_state()
        game.__engine__.state_changes.apply(caller=self)
        if wait is not None:
            wait.end(at_once=True)


def _texts(name: str, texts: object) -> list[str]:
    if not isinstance(texts, list | tuple) or not all(isinstance(text, str) for text in texts):
        kinds = "a string or a list of strings" if name == "text" else "a list of strings"
        raise EngineError(f"{name} must be {kinds}, not {brief(texts)}.")
    return list(texts)
