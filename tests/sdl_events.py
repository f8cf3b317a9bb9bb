"""Puts events into SDL's own queue, as a driver would."""

from engine.sdl.library import sdl2


def push(kind, member=None, **fields):
    event = sdl2.SDL_Event(type=kind)
    for name, value in fields.items():
        setattr(getattr(event, member), name, value)
    assert sdl2.SDL_PushEvent(event) == 1
