"""A menu row in which the player types text, in any language."""

from __future__ import annotations

import unicodedata
from string import ascii_uppercase, digits
from typing import TYPE_CHECKING

from engine.core import checks
from engine.core.color import ColorLike
from engine.core.geometry import Rect
from engine.graphics.canvas import Canvas
from engine.input.events import KeyDown, TextTyped
from engine.ui.key_repeat import repeated
from engine.ui.theme import line_width
from engine.ui.widgets import OnChange, Widget, checked_function, checked_on_change, set_value

if TYPE_CHECKING:
    from engine.ui.menu import Menu

_PAD_LETTERS = ascii_uppercase + digits + " "


class TextField(Widget):
    """A row in which the player types one line of text, in any language.

    "confirm" or a click starts the editing. Enter, or a click elsewhere, keeps the new text. Escape restores the old
    text. On a pad, up and down change the letter before the caret, right adds a letter, and left removes one.

    Example:
        self.world.spawn(Menu([TextField("Name", "용사", max_length=8, on_submit=print)]), 140, 100)
    """

    def __init__(
        self,
        label: str,
        value: str = "",
        on_change: OnChange = None,
        *,
        max_length: int = 16,
        on_submit: OnChange = None,
        tooltip: str = "",
        disabled: bool = False,
    ) -> None:
        """Make a text field.

        Args:
            label: The text on the left of the row.
            value: The text that the field holds at first.
            on_change: A function that is called with the whole text after each change.
            max_length: The most characters that the player can enter. A Hangul syllable is one character.
            on_submit: A function that is called with the text when the player keeps it.
            tooltip: The text that is shown while the widget has the focus, or the mouse pointer is over it.
            disabled: Whether the widget is dimmed, and cannot be used.
        """
        super().__init__(label, checked_on_change(label, on_change), tooltip=tooltip, disabled=disabled)
        self.value = str(value)
        """The text in the field."""
        self.__before = self.value
        self.max_length = checks.whole("max_length", max_length, 1)
        """The most characters that the player can enter."""
        self.on_submit = checked_function("on_submit", on_submit, ("text",))
        """The function that is called with the text when the player keeps it, or None."""
        self.__caret = 0
        self.__composed = ""

    def activate(self, menu: Menu) -> None:
        self.busy, self.__before, self.__caret = True, self.value, len(self.value)
        menu.input.start_text(menu.value_area(self))

    def update(self, menu: Menu, area: Rect) -> None:
        keys = menu.input
        # While a syllable is being composed, the editing keys belong to the input method.
        composed, self.__composed = keys.composition or self.__composed, keys.composition
        for event in keys.__engine__.events:
            if isinstance(event, TextTyped):
                self.__insert(event.text)
            elif event == KeyDown("backspace") and not composed:
                self.__erase()
        if not composed:
            self.__edit(menu)
        # In Korean, Enter finishes the syllable and also acts as Enter. In Japanese and Chinese, it only picks a word.
        picking_word = any("HANGUL" not in unicodedata.name(letter, "") for letter in composed)
        entered = not picking_word and (keys.pressed("key:enter") or keys.pressed("key:keypad_enter"))
        if entered or keys.pressed("pad:a") or (keys.pressed("mouse:left") and not area.contains(keys.mouse)):
            self.__insert(keys.composition)
            self.__finish(menu)
            if self.on_submit:
                self.on_submit(self.value)
        elif (keys.pressed("key:escape") and not composed) or keys.pressed("pad:b"):
            set_value(self, self.__before)
            self.__finish(menu)

    def draw_value(self, canvas: Canvas, menu: Menu, area: Rect, color: ColorLike) -> None:
        theme, line = menu.theme, line_width(menu.theme)
        floor = area.center.y + theme.size / 2 + line
        caret, composing = (self.__caret, menu.input.composition) if self.busy else (0, "")
        start, end = (theme.width_of(canvas, self.value[:caret] + extra) for extra in ("", composing))
        x = area.x - max(end + line - area.width, 0)  # Long text scrolls, so that the caret stays visible.
        with canvas.clip(*area):
            theme.write(canvas, self.value[:caret] + composing + self.value[caret:], x, area.center.y, color)
            if self.busy:
                canvas.rect(x + start, floor - line, end - start, line, color)
                canvas.rect(x + end, floor - theme.size - line, line, theme.size, color)
            else:
                canvas.rect(area.x, floor, area.width, line, color)

    def __edit(self, menu: Menu) -> None:
        keys, text, caret = menu.input, self.value, min(self.__caret, len(self.value))

        def on_pad(direction: str) -> bool:
            return repeated(menu, f"pad:{direction}") or repeated(menu, f"pad:left_stick_{direction}")

        if (repeated(menu, "key:backspace") and not keys.pressed("key:backspace")) or on_pad("left"):
            self.__erase()
            return
        if repeated(menu, "key:delete"):
            text = text[:caret] + text[caret + 1 :]
        elif caret and (turn := on_pad("up") - on_pad("down")):
            letter = _PAD_LETTERS[(_PAD_LETTERS.find(text[caret - 1]) + turn) % len(_PAD_LETTERS)]
            text = text[: caret - 1] + letter + text[caret:]
        elif any(map(on_pad, ("right", "up", "down"))):
            self.__insert("A")
            return
        caret += repeated(menu, "key:right") - repeated(menu, "key:left")
        self.__caret = (
            0 if keys.pressed("key:home") else len(text) if keys.pressed("key:end") else min(max(caret, 0), len(text))
        )
        set_value(self, text)

    def __erase(self) -> None:
        if self.__caret:
            self.__caret -= 1
            set_value(self, self.value[: self.__caret] + self.value[self.__caret + 1 :])

    def __insert(self, typed: str) -> None:
        if typed:
            head, tail = self.value[: self.__caret], self.value[self.__caret :]
            head = unicodedata.normalize("NFC", head + "".join(filter(str.isprintable, typed)))
            head = head[: max(self.max_length - len(tail), self.__caret)]
            self.__caret = len(head)
            set_value(self, head + tail)

    def __finish(self, menu: Menu) -> None:
        self.busy, self.__composed = False, ""
        menu.input.stop_text()
