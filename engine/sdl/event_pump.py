"""Turns SDL's events into the engine's own events. It also controls text input, and knows the labels of the keys."""

from ctypes import addressof, c_int, c_void_p, sizeof, string_at
from typing import Any

from engine.core.geometry import Rect
from engine.input import events as ev
from engine.input.controls import KEYS, MOUSE_BUTTONS
from engine.sdl.library import direct, sdl2
from engine.sdl.mixer import Mixer
from engine.sdl.pads import Pads
from engine.sdl.screen import Screen
from engine.sdl.window import Window

_poll = direct("SDL_PollEvent", c_int, c_void_p)
_SCANCODES = {key: code for code, key in KEYS.items()}
_WINDOW_EVENTS: dict[int, ev.Event] = {
    sdl2.SDL_WINDOWEVENT_CLOSE: ev.Quit(),
    sdl2.SDL_WINDOWEVENT_MINIMIZED: ev.Minimized(),
    sdl2.SDL_WINDOWEVENT_RESTORED: ev.Restored(),
    sdl2.SDL_WINDOWEVENT_MAXIMIZED: ev.Restored(),
    sdl2.SDL_WINDOWEVENT_SIZE_CHANGED: ev.Resized(),
    sdl2.SDL_WINDOWEVENT_DISPLAY_CHANGED: ev.Resized(),
    sdl2.SDL_WINDOWEVENT_FOCUS_GAINED: ev.FocusGained(),
    sdl2.SDL_WINDOWEVENT_FOCUS_LOST: ev.FocusLost(),
}


class EventPump:
    def __init__(self, window: Window, screen: Screen, pads: Pads, mixer: Mixer) -> None:
        self._window = window
        self._screen = screen
        self._pads = pads
        self._mixer = mixer
        self._event = sdl2.SDL_Event()
        self._address = addressof(self._event)
        self._waiting = pads.plugged_in()
        self._text_area: Rect | None = None  # It is in the units that SDL passes to the input method.
        self._closed = False
        # SDL starts with text input on. A Korean or Japanese input method would then take WASD for itself.
        sdl2.SDL_StopTextInput()

    def poll(self) -> list[ev.Event]:
        events, self._waiting, foreign = self._waiting, [], []
        while _poll(self._address):
            if self._is_for_another_window(self._event):
                foreign.append(sdl2.SDL_Event.from_buffer_copy(string_at(self._address, sizeof(self._event))))
            elif event := self._translate(self._event):
                events.append(event)
        for raw in foreign:  # SDL has one queue for all engines in the process, so put these back.
            if sdl2.SDL_GetWindowFromID(raw.window.windowID):
                sdl2.SDL_PeepEvents(raw, 1, sdl2.SDL_ADDEVENT, 0, 0)
        self._mixer.reconnect_if_possible()
        if self._screen.is_due_for_recovery:
            events.append(ev.GraphicsReset())
        return events

    def set_text_area(self, area: Rect | None) -> None:
        """Turn text input on for this area of the canvas. None turns text input off."""
        if area is not None:
            area = self._screen.to_window(area, in_pixels=_input_method_takes_pixels())
        if area != self._text_area:
            was_on, self._text_area = self._text_area is not None, area
            if area is not None and not was_on:
                sdl2.SDL_StartTextInput()  # Before this, Windows has no input context to give the area to.
            self._tell_input_method()

    def key_label(self, key: str) -> str:
        printed = b"" if self._closed else sdl2.SDL_GetKeyName(sdl2.SDL_GetKeyFromScancode(_SCANCODES[key]))
        label: str = printed.decode(errors="replace")
        return label.upper() if len(label) == 1 else key.replace("_", " ").title()

    def rumble(self, player: int | None, strength: float, seconds: float) -> None:
        self._pads.rumble(player, strength, seconds)

    def close(self) -> None:
        self.set_text_area(None)
        self._closed = True

    def _tell_input_method(self) -> None:
        if self._text_area is None:
            sdl2.SDL_StopTextInput()
        else:
            sdl2.SDL_SetTextInputRect(sdl2.SDL_Rect(*map(round, self._text_area)))

    def _is_for_another_window(self, event: Any) -> bool:
        has_window = event.type == sdl2.SDL_WINDOWEVENT or sdl2.SDL_KEYDOWN <= event.type <= sdl2.SDL_MOUSEWHEEL
        return has_window and event.window.windowID not in (0, self._window.id)

    def _translate(self, event: Any) -> ev.Event | None:
        match event.type:
            case sdl2.SDL_MOUSEMOTION:
                return ev.MouseMove(*self._screen.to_canvas(event.motion.x, event.motion.y))
            case sdl2.SDL_KEYDOWN if event.key.keysym.scancode in KEYS and not event.key.repeat:
                return ev.KeyDown(KEYS[event.key.keysym.scancode])
            case sdl2.SDL_KEYUP if event.key.keysym.scancode in KEYS:
                return ev.KeyUp(KEYS[event.key.keysym.scancode])
            case sdl2.SDL_MOUSEBUTTONDOWN | sdl2.SDL_MOUSEBUTTONUP if 1 <= event.button.button <= 5:
                kind = ev.MouseDown if event.type == sdl2.SDL_MOUSEBUTTONDOWN else ev.MouseUp
                x, y = self._screen.to_canvas(event.button.x, event.button.y)
                return kind(MOUSE_BUTTONS[event.button.button - 1], x, y)
            case sdl2.SDL_MOUSEWHEEL if event.wheel.x or event.wheel.y:
                return ev.MouseWheel(event.wheel.x, event.wheel.y)
            case sdl2.SDL_TEXTINPUT:
                return ev.TextTyped(event.text.text.decode(errors="replace"))
            case sdl2.SDL_TEXTEDITING:
                return ev.TextComposing(event.edit.text.decode(errors="replace"))
            case sdl2.SDL_WINDOWEVENT:
                translated = _WINDOW_EVENTS.get(event.window.event)
                if isinstance(translated, ev.Resized):
                    self._screen.refit()  # Do this now, because the next mouse events need the new size.
                elif isinstance(translated, ev.FocusGained):
                    self._tell_input_method()  # While the window had no focus, SDL told the input method nothing.
                return translated
            case sdl2.SDL_RENDER_DEVICE_RESET | sdl2.SDL_RENDER_TARGETS_RESET:
                self._screen.device_was_reset = True
            case sdl2.SDL_AUDIODEVICEADDED | sdl2.SDL_AUDIODEVICEREMOVED:
                self._mixer.notice_device(event)
            case sdl2.SDL_QUIT:
                return ev.Quit()
            case kind if sdl2.SDL_CONTROLLERAXISMOTION <= kind <= sdl2.SDL_CONTROLLERDEVICEREMOVED:
                return self._pads.translate(event)
        return None


def _input_method_takes_pixels() -> bool:
    """Return whether the text area must be in pixels.

    On Windows, SDL converts all other positions, but not this one.
    """
    return bool(sdl2.SDL_GetCurrentVideoDriver() == b"windows")
