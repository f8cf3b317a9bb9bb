"""A row for typing, in any script."""

from __future__ import annotations

import unicodedata
from string import ascii_uppercase, digits
from typing import TYPE_CHECKING

from engine.core import checks
from engine.core.color import ColorLike
from engine.core.geometry import Rect
from engine.graphics.canvas import Canvas
from engine.input.events import KeyDown, TextTyped
from engine.ui.widgets import OnChange, Widget

if TYPE_CHECKING:
    from engine.ui.menu import Menu

_PAD_LETTERS = ascii_uppercase + digits + " "


class TextField(Widget):
    """Enter, or a click elsewhere, keeps the text; Escape restores it.

    With a pad, up and down turn the letter before the caret, right adds one and left removes one.
    """

    def __init__(
        self,
        label: str,
        value: str = "",
        on_change: OnChange = None,
        *,
        max_length: int = 16,
        on_submit: OnChange = None,
    ) -> None:
        super().__init__(label, on_change)
        self.value = self._before = str(value)
        self.max_length = checks.whole("max_length", max_length, 1)
        self.on_submit = on_submit
        self._caret = 0
        self._composed = ""

    def activate(self, menu: Menu) -> None:
        self.busy, self._before, self._caret = True, self.value, len(self.value)
        menu.input.start_text(menu.value_area(self))

    def update(self, menu: Menu, area: Rect) -> None:
        keys = menu.input
        # While a syllable is being composed, the editing keys belong to the input method.
        composed, self._composed = keys.composition or self._composed, keys.composition
        for event in keys.__engine__.events:
            if isinstance(event, TextTyped):
                self._insert(event.text)
            elif event == KeyDown("backspace") and not composed:
                self._erase()
        if not composed:
            self._edit(menu)
        # Enter ends a Hangul syllable and goes on to act, but in Japanese or Chinese it only picks a word.
        picking_word = any("HANGUL" not in unicodedata.name(letter, "") for letter in composed)
        entered = not picking_word and (keys.pressed("key:enter") or keys.pressed("key:keypad_enter"))
        if entered or keys.pressed("pad:a") or (keys.pressed("mouse:left") and not area.contains(keys.mouse)):
            self._insert(keys.composition)
            self._finish(menu)
            if self.on_submit:
                self.on_submit(self.value)
        elif (keys.pressed("key:escape") and not composed) or keys.pressed("pad:b"):
            self._change(self._before)
            self._finish(menu)

    def draw_value(self, canvas: Canvas, menu: Menu, area: Rect, color: ColorLike) -> None:
        theme, line = menu.theme, max(menu.theme.size // 12, 1)
        floor = area.center.y + theme.size / 2 + line
        caret, composing = (self._caret, menu.input.composition) if self.busy else (0, "")
        start, end = (theme.width_of(canvas, self.value[:caret] + extra) for extra in ("", composing))
        x = area.x - max(end + line - area.width, 0)  # long text scrolls to keep the caret in view
        with canvas.clip(*area):
            theme.write(canvas, self.value[:caret] + composing + self.value[caret:], x, area.center.y, color)
            if self.busy:
                canvas.rect(x + start, floor - line, end - start, line, color)
                canvas.rect(x + end, floor - theme.size - line, line, theme.size, color)
            else:
                canvas.rect(area.x, floor, area.width, line, color)

    def _edit(self, menu: Menu) -> None:
        keys, text, caret = menu.input, self.value, min(self._caret, len(self.value))

        def on_pad(direction: str) -> bool:
            return keys.repeated(f"pad:{direction}") or keys.repeated(f"pad:left_stick_{direction}")

        if (keys.repeated("key:backspace") and not keys.pressed("key:backspace")) or on_pad("left"):
            self._erase()
            return
        if keys.repeated("key:delete"):
            text = text[:caret] + text[caret + 1 :]
        elif caret and (turn := on_pad("up") - on_pad("down")):
            letter = _PAD_LETTERS[(_PAD_LETTERS.find(text[caret - 1]) + turn) % len(_PAD_LETTERS)]
            text = text[: caret - 1] + letter + text[caret:]
        elif any(map(on_pad, ("right", "up", "down"))):
            self._insert("A")
            return
        caret += keys.repeated("key:right") - keys.repeated("key:left")
        self._caret = (
            0 if keys.pressed("key:home") else len(text) if keys.pressed("key:end") else min(max(caret, 0), len(text))
        )
        self._change(text)

    def _erase(self) -> None:
        if self._caret:
            self._caret -= 1
            self._change(self.value[: self._caret] + self.value[self._caret + 1 :])

    def _insert(self, typed: str) -> None:
        if typed:
            head, tail = self.value[: self._caret], self.value[self._caret :]
            head = unicodedata.normalize("NFC", head + "".join(filter(str.isprintable, typed)))
            head = head[: max(self.max_length - len(tail), self._caret)]
            self._caret = len(head)
            self._change(head + tail)

    def _finish(self, menu: Menu) -> None:
        self.busy, self._composed = False, ""
        menu.input.stop_text()
