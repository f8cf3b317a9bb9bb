"""Sends each event to the window, to a plugin, or to the next tick."""

from collections.abc import Callable
from dataclasses import dataclass, field

from engine.input import events as ev
from engine.input.devices import Devices
from engine.input.inbox import Inbox
from engine.loop.plugin import Plugin
from engine.loop.replay_session import ReplaySession
from engine.loop.stack import StateStack
from engine.loop.window import GameWindow
from engine.sdl.platform import Platform


@dataclass
class EventRouter:
    platform: Platform
    window: GameWindow
    stack: StateStack
    devices: Devices
    replay: ReplaySession
    plugins: list[Plugin]
    is_online: Callable[[], bool]
    _inbox: Inbox = field(default_factory=Inbox)

    @property
    def waits_for_focus(self) -> bool:
        """Whether the game is paused because the player is in another window. A match is never paused."""
        if self._inbox.focused or self.replay.reader or self.is_online() or not self.stack.states:
            return False
        return self.stack.states[-1].pause_on_focus_loss

    def receive(self, event: ev.Event, *, from_player: bool = True) -> None:
        """Send an event to its place. Plugins get only the player's events, and not those that the game posts."""
        if isinstance(event, ev.WindowEvent):
            self.window.handle(event)
        elif event == ev.KeyDown("f11"):
            self.window.set_fullscreen(not self.window.fullscreen)
        elif not (from_player and any(plugin.take_event(event) for plugin in self.plugins)):
            self._inbox.add(event, self.waits_for_focus)

    def take(self) -> list[ev.Event]:
        """Return the events that have been waiting for this tick."""
        return self._inbox.take()

    def release_everything(self) -> None:
        """Make the next tick release every key and button, and replace the game's pads with the player's real ones.

        Call this when the events have not been reaching the game, such as after a replay or the waiting screen.
        """
        released = filter(None, map(self.devices.release_event, self.devices.down))
        unplugged = map(ev.PadDisconnected, sorted(self.devices.pads))
        plugged = map(ev.PadConnected, self.platform.pads.players)
        for event in (*released, *unplugged, *plugged, *self._inbox.take()):
            self._inbox.add(event, paused=False)

    def follow_text_input(self) -> None:
        """Turn the system's text input on or off, as the top state has asked."""
        if self.stack.states:
            self.platform.events.set_text_area(self.stack.states[-1].input.__engine__.text_area)
