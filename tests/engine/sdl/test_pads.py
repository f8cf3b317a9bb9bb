"""Through SDL's virtual joysticks, so that the real event path is tested."""

import ctypes

import pytest

from engine.sdl.library import sdl2

RUMBLE = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_uint16, ctypes.c_uint16)


class VirtualPad:
    def __init__(self, product=1):
        self.rumbles = []
        self._callback = RUMBLE(lambda data, low, high: self.rumbles.append(low) or 0)
        description = sdl2.SDL_VirtualJoystickDesc(
            version=1, type=sdl2.SDL_JOYSTICK_TYPE_GAMECONTROLLER, naxes=6, nbuttons=15, vendor_id=1, product_id=product
        )
        description.Rumble = ctypes.cast(self._callback, type(description.Rumble))
        self.stick = sdl2.SDL_JoystickOpen(sdl2.SDL_JoystickAttachVirtualEx(description))
        assert self.stick

    def unplug(self):
        own = sdl2.SDL_JoystickInstanceID(self.stick)
        ids = [sdl2.SDL_JoystickGetDeviceInstanceID(index) for index in range(sdl2.SDL_NumJoysticks())]
        sdl2.SDL_JoystickClose(self.stick)
        sdl2.SDL_JoystickDetachVirtual(ids.index(own))


@pytest.fixture
def harness(play):
    harness = play()
    if sdl2.SDL_NumJoysticks():
        pytest.skip("a real pad is plugged in")
    return harness


def test_buttons_and_sticks_arrive_and_a_full_tilt_is_exactly_1(harness):
    pad = VirtualPad()
    harness.run(ticks=2)
    sdl2.SDL_JoystickSetVirtualButton(pad.stick, 0, 1)
    sdl2.SDL_JoystickSetVirtualAxis(pad.stick, 0, -32768)
    harness.run(ticks=1)
    keys = harness.state.input
    assert (keys.players, keys.pressed("confirm"), keys.axis("left", "right")) == ([1], True, -1)
    pad.unplug()


def test_unplugging_zeroes_a_pad_and_replugging_restores_its_player(harness):
    first, second = VirtualPad(product=1), VirtualPad(product=2)
    harness.run(ticks=2)
    sdl2.SDL_JoystickSetVirtualButton(second.stick, 0, 1)
    sdl2.SDL_JoystickSetVirtualAxis(second.stick, 0, 30000)
    harness.run(ticks=1)
    keys = harness.state.input
    assert keys.held("pad2:a")

    first.unplug()
    second.unplug()
    harness.run(ticks=1)
    assert (keys.players, keys.released("pad2:a"), keys.vector()) == ([], True, (0, 0))
    keys.rumble()

    second = VirtualPad(product=2)
    harness.run(ticks=2)
    sdl2.SDL_JoystickSetVirtualButton(second.stick, 1, 1)
    harness.run(ticks=1)
    assert (keys.players, keys.pressed("pad2:b")) == ([2], True)
    second.unplug()


def test_rumble_reaches_only_the_chosen_player(harness):
    pads = VirtualPad(1), VirtualPad(2)
    harness.run(ticks=1)
    harness.state.input.rumble(1.0, 5, player=2)
    assert [pad.rumbles for pad in pads] == [[], [0xFFFF]]
    for pad in pads:
        pad.unplug()
    harness.close()  # while the callbacks are still alive
