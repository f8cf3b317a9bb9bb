"""A place for one item or card, which the player can drag."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from reprlib import repr as brief
from typing import TYPE_CHECKING, Any

from engine.core import checks
from engine.core.color import ColorLike
from engine.core.errors import EngineError
from engine.core.geometry import Rect, Vec2
from engine.graphics.canvas import Canvas
from engine.graphics.image import Image
from engine.graphics.sprite import Sprite
from engine.ui.theme import line_width
from engine.ui.widgets import Widget, checked_function

if TYPE_CHECKING:
    from engine.ui.menu import Menu

_ITEM = ("image", "count", "value", "label", "tooltip")
_SMALLEST_TEXT = 12


class Slot(Widget):
    """A place that holds one item, such as a potion or a card. It shows the item's picture, label and count.

    The player can drag the item if the slot's menu has `on_drop` or `on_drop_outside`. For a look of your own, override
    `draw_value`. Its `area` is the whole slot, and it also draws the item while that is dragged.

    Example:
        gems = Slot(self.assets.image("spark.png"), 5, "gem", tooltip="Gems")
        self.world.spawn(Menu([gems, Slot(), Slot()], columns=3, anchor="bottom", on_drop=Slot.swap))
    """

    selected = False
    """Whether the slot has a bright frame, as the chosen tool of a toolbar has. Only your own code changes this."""
    dragged_to: Vec2 | None = None
    """While the player drags the item, the point at which it is, in canvas pixels. At other times it is None."""

    def __init__(
        self,
        image: Image | Sprite | None = None,
        count: int = 1,
        value: Any = None,
        *,
        label: str = "",
        on_use: Callable[[Slot], object] | None = None,
        tooltip: str = "",
        disabled: bool = False,
    ) -> None:
        """Make a slot. With no `image` and no `value`, it is empty.

        Args:
            image: The item's picture. It is enlarged by a whole factor, or made smaller, to fit the slot.
            count: How many of the item there are. A count of 1 is not shown.
            value: Your own data about the item, such as its name.
            label: A short text under the picture. In a wide slot, it is beside the picture. In a small slot, it is
                drawn smaller, over the picture's bottom edge.
            on_use: A function that is called with the slot when the player clicks the item or confirms it. If the item
                can be dragged, the first "confirm" picks it up, and a second one in the same place uses it.
            tooltip: The text that is shown while the slot has the focus, or the mouse pointer is over it.
            disabled: Whether the slot is dimmed, and cannot be used, dragged or dropped on.

        Raises:
            EngineError: `image` is not an image or a sprite, `count` is negative, or `on_use` is not a function.
        """
        _check_image(image)
        super().__init__(label, tooltip=tooltip, disabled=disabled)
        self.image = image
        """The item's picture, or None."""
        self.count = checks.whole("count", count, 0)
        """How many of the item there are."""
        self.value = value
        """Your own data about the item."""
        self.on_use = checked_function("on_use", on_use, ("slot",))
        """The function that is called with the slot when the player uses the item, or None."""

    @property
    def empty(self) -> bool:
        """Whether the slot has no `image` and no `value`."""
        return self.image is None and self.value is None

    def swap(self, other: Slot) -> None:
        """Exchange the items of two slots. An item is the `image`, `count`, `value`, `label` and `tooltip`.

        Args:
            other: The other slot, which may be empty.

        Raises:
            EngineError: `other` is not a slot.
        """
        if not isinstance(other, Slot):
            raise EngineError(f"A slot swaps its item with another Slot, not {brief(other)}. To empty it, use clear().")
        for name in _ITEM:
            mine = getattr(self, name)
            setattr(self, name, getattr(other, name))
            setattr(other, name, mine)

    def clear(self) -> None:
        """Remove the item, so that the slot is empty."""
        self.swap(Slot())

    def activate(self, menu: Menu) -> None:
        if self.on_use and not self.empty:
            self.on_use(self)

    def draw_value(self, canvas: Canvas, menu: Menu, area: Rect, color: ColorLike) -> None:
        theme, line, is_wide = menu.theme, line_width(menu.theme), area.width > 2 * area.height
        size, count_bottom = theme.size, area.bottom
        is_crowded = self.image is not None and not is_wide and 2 * (size + 2 * line) > area.height
        if is_wide:
            room = area._replace(width=area.height)
            theme.write(canvas, self.label, room.right + 2 * line, area.center.y, color)
        elif self.label and is_crowded:  # The picture would get too small, so small text is drawn over it.
            room, size = area, min(size, max(size // 2, _SMALLEST_TEXT))
            count_bottom = area.y + size
        elif self.label:
            room = area._replace(height=area.height - theme.size - 2 * line)
            count_bottom = room.bottom
            theme.write(canvas, self.label, area.center.x // 1, room.bottom - line, color, "top")
        else:
            room = area
        if self.image is not None:
            _check_image(self.image)
            width, height = (self.image.image if isinstance(self.image, Sprite) else self.image).size
            fit = max(min((room.width - 2 * line) / width, (room.height - 2 * line) / height), 0)
            scale = fit // 1 or fit
            x, y = room.center.x - width * scale / 2, room.center.y - height * scale / 2
            canvas.image(self.image, x // 1, y // 1, scale=scale, alpha=0.35 if self.disabled else 1)
        ink = theme.dim if self.disabled else theme.text
        write = partial(canvas.text, size=size, color=ink, font=theme.font, outline_color=theme.background)
        if self.label and is_crowded:
            write(self.label, area.center.x // 1, area.bottom + 1, anchor="bottom", outline=1)
        if self.count != 1 and not self.empty:
            x, y, anchor = (area.right - theme.padding, area.center.y, "right")
            if not is_wide:
                x, y, anchor = area.right - line, count_bottom + line, "bottomright"
            write(self.count, x, y, anchor=anchor, outline=line)


def _check_image(image: object) -> None:
    if image is not None and not isinstance(image, Image | Sprite):
        raise EngineError(f'A slot shows an image, as from assets.image("gem.png"), not {brief(image)}.')
