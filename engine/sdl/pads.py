"""Opens the gamepads, and knows which player has each one."""

from typing import Any

from engine.input import events as ev
from engine.input.controls import MAX_PLAYERS, PAD_AXES, PAD_BUTTONS
from engine.sdl.library import sdl2

# Smaller steps than these are only the stick's noise, and would make a replay larger.
_AXIS_STEPS = 100


class Pads:
    def __init__(self) -> None:
        self._open: dict[int, tuple[int, Any]] = {}  # The player and the handle, by SDL's instance id.
        self._last_model: dict[int, bytes] = {}  # Each player's last pad. It is kept after the pad is unplugged.
        self._axes: dict[tuple[int, int], float] = {}

    def plugged_in(self) -> list[ev.Event]:
        """Open the pads that are there already."""
        return [event for index in range(sdl2.SDL_NumJoysticks()) if (event := self._connect(index))]

    @property
    def players(self) -> list[int]:
        return [player for player, _ in self._open.values()]

    def translate(self, event: Any) -> ev.Event | None:
        if event.type == sdl2.SDL_CONTROLLERDEVICEADDED:
            # Here `which` is a device index. In all other events it is an instance id.
            return self._connect(event.cdevice.which)
        if event.cdevice.which not in self._open:
            return None
        player, pad = self._open[event.cdevice.which]
        match event.type:
            case sdl2.SDL_CONTROLLERDEVICEREMOVED:
                del self._open[event.cdevice.which]
                sdl2.SDL_GameControllerClose(pad)
                self._axes = {key: value for key, value in self._axes.items() if key[0] != player}
                return ev.PadDisconnected(player)
            case sdl2.SDL_CONTROLLERBUTTONDOWN if event.cbutton.button < len(PAD_BUTTONS):
                return ev.PadDown(player, PAD_BUTTONS[event.cbutton.button])
            case sdl2.SDL_CONTROLLERBUTTONUP if event.cbutton.button < len(PAD_BUTTONS):
                return ev.PadUp(player, PAD_BUTTONS[event.cbutton.button])
            case sdl2.SDL_CONTROLLERAXISMOTION if event.caxis.axis < len(PAD_AXES):
                value = round(event.caxis.value / 32767 * _AXIS_STEPS) / _AXIS_STEPS
                if value != self._axes.get((player, event.caxis.axis), 0.0):
                    self._axes[player, event.caxis.axis] = value
                    return ev.PadAxis(player, PAD_AXES[event.caxis.axis], value)
        return None

    def rumble(self, player: int | None, strength: float, seconds: float) -> None:
        level = round(strength * 0xFFFF)
        for holder, pad in self._open.values():
            if player in (None, holder):
                # SDL reads a duration of 0 as "forever". Failing only means that the pad has no motor.
                sdl2.SDL_GameControllerRumble(pad, level, level, max(round(seconds * 1000), 1))

    def close(self) -> None:
        while self._open:
            sdl2.SDL_GameControllerClose(self._open.popitem()[1][1])

    def _connect(self, index: int) -> ev.Event | None:
        instance = sdl2.SDL_JoystickGetDeviceInstanceID(index)
        taken = {player for player, _ in self._open.values()}
        free = [player for player in range(1, MAX_PLAYERS + 1) if player not in taken]
        if instance in self._open or not free or not sdl2.SDL_IsGameController(index):
            return None
        pad = sdl2.SDL_GameControllerOpen(index)
        if not pad:  # The pad has already been unplugged again.
            return None
        guid = sdl2.SDL_JoystickGetDeviceGUID(index)
        model = bytes(guid.data) + (sdl2.SDL_GameControllerGetSerial(pad) or b"")
        player = next((player for player in free if self._last_model.get(player) == model), free[0])
        self._open[instance], self._last_model[player] = (player, pad), model
        return ev.PadConnected(player)
