"""The parts behind an `Engine`: opens them, runs the game's own code safely, and closes them in order."""

from __future__ import annotations

import gc
from collections.abc import Callable
from contextlib import ExitStack
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

from engine import crash, debugger, overlays
from engine.assets import Assets, bundled_font
from engine.audio import Audio
from engine.core.arrays import Pixels
from engine.core.errors import EngineError
from engine.core.folders import user_folder
from engine.driver import Driver
from engine.formats.files import as_path
from engine.formats.save_store import FolderStore, Store
from engine.graphics.camera import Camera
from engine.graphics.graphics import Graphics
from engine.graphics.transitions import Transition
from engine.input import events as ev
from engine.input.bindings import Bindings
from engine.input.devices import Devices
from engine.input.input import Input
from engine.input.replay import Playback, Recorder
from engine.presenter import Presenter, checked_transition
from engine.report import Measurement
from engine.saves import Saves
from engine.sdl.clock import SystemClock
from engine.sdl.platform import Platform
from engine.sdl.surfaces import save_png
from engine.settings import Settings
from engine.stack import StateStack
from engine.state import State
from engine.ticker import Ticker
from engine.timing.tempo import Tempo
from engine.timing.timeline import Timeline
from engine.tool import Tool
from engine.world.world import World

if TYPE_CHECKING:
    from engine.game import Engine

T = TypeVar("T", bound=Tool)


class Runtime:
    def __init__(self, game: Engine, settings: Settings) -> None:
        self.settings = settings
        self.clock = settings.clock or SystemClock()
        self.rng = Random(settings.header.seed)
        self.running = True
        self.closed = False
        self.minimized = False
        self.drawn = False
        """Whether the canvas shows the game as it is now."""
        self.crashed = False
        self.driver = Driver(self)
        self.tools: list[Tool] = []
        self._game = game
        self._phase: str | None = None  # "update" or "draw" while the game's own code is running
        self._close_wanted = False
        self._next_transition: Transition | None = None

        # Whatever is opened here is closed in the reverse order, also if a later step fails.
        with ExitStack() as closers:
            self._open(closers)
            self._closers = closers.pop_all()

    def _open(self, closers: ExitStack) -> None:
        settings, header = self.settings, self.settings.header
        self.platform = Platform(
            settings.title,
            header.size,
            settings.renderer,
            headless=settings.headless,
            pixel_perfect=settings.pixel_perfect,
        )
        closers.callback(self.platform.close)
        if not settings.headless:
            # A full collection would walk through every module's objects, and that takes a whole frame.
            gc.freeze()
            closers.callback(gc.unfreeze)
        self.tempo = Tempo(settings.rates, self.clock, self.platform.screen)
        self.measurement = Measurement(settings.options, self.tempo.stats)
        self.timeline = Timeline()

        font = bundled_font()
        self.graphics = Graphics(self.platform, self.timeline, font, header.seed)
        closers.callback(self.graphics.close)
        self.assets = Assets(self.graphics.gallery, self.platform.fonts, self.platform.mixer, font, settings.assets)
        closers.callback(self.assets._close)

        self.presenter = Presenter(self.graphics, self.assets)

        bindings = Bindings(header.bindings)
        self.devices = Devices(bindings)
        playback = Playback(settings.replay, bindings) if settings.replay else None
        recorder = Recorder(header, bindings, settings.record)
        closers.callback(recorder.close)
        self.saves = Saves(playback.saves if playback else self.save_store(), recorder)
        self.audio = Audio(self.platform.mixer, self.assets.find, self.assets.sound, lambda: self._game.state)
        self.driver.set_muting()
        closers.callback(self.audio._close)
        self.stack = StateStack(self.timeline, self._attach, self.measurement.note_state)
        closers.callback(self.stack.close)
        self.ticker = Ticker(self.stack, self.timeline, self.devices, self.rng, recorder, playback)

    def save_store(self) -> Store:
        settings = self.settings
        if isinstance(settings.save_dir, Store):  # from a Harness
            return settings.save_dir
        if settings.save_dir is not None:
            return FolderStore(as_path(settings.save_dir).resolve())
        return Store() if settings.under_test else FolderStore(user_folder(settings.title) / "saves")

    def add_tool(self, tool: T) -> T:
        tool.attach(self._game)
        self.tools.append(tool)
        return tool

    def receive(self, event: ev.Event) -> None:
        match event:
            case ev.Quit():
                self.running = False
            case ev.Minimized() | ev.Restored():
                self.minimized = isinstance(event, ev.Minimized)
                self.tempo.rest(self.minimized)
            case ev.GraphicsReset():
                self.graphics.recover()
                self.drawn = False
            case ev.KeyDown("f11"):
                self._game.fullscreen = not self._game.fullscreen
            case ev.KeyDown(key) if key in debugger.KEYS and self.settings.debug:
                made = (tool for tool in self.tools if isinstance(tool, debugger.Debugger))
                (next(made, None) or self.add_tool(debugger.Debugger())).press(key)
            case _ if not isinstance(event, ev.WindowEvent) and not any(tool.take(event) for tool in self.tools):
                self.ticker.inbox.add(event, self.driver.paused)

    def draw_states(self) -> None:
        if self.stack.states:  # else the last picture stays
            self.call_game("draw", self._draw_visible)
        self.drawn = not self.closed

    def change_stack(self, request: Callable[[Any], None], argument: Any, transition: Transition | None) -> None:
        self.require_updating("change states")
        transition = checked_transition(transition)
        request(argument)
        self._next_transition = transition or self._next_transition
        if self._phase is None:
            self.call_game("update", self.apply_stack_changes)

    def refit(self, size: tuple[int, int], pixel_perfect: bool) -> None:
        self.require_updating("resize the canvas")
        screen = self.platform.screen
        if (size, pixel_perfect) != (screen.size, screen.pixel_perfect):
            screen.size, screen.pixel_perfect, self.drawn = size, pixel_perfect, False
            if self.settings.headless:
                self.platform.window.resize(size)
            screen.refit()

    def screenshot(self) -> Pixels:
        if not self.drawn and self._phase is None:
            self.draw_states()
        self.require_open("take a screenshot")
        return self.graphics.read_pixels()

    def commit_recording(self) -> None:
        # A tick that was cut short, by an error or by Ctrl+C, has no checksum that a replay could match.
        whole = self.timeline.ticks and not self.crashed
        self.ticker.recorder.commit(self.ticker.checksum() if whole else None)

    def close(self) -> None:
        self.running = False
        self._close_wanted = self._phase is not None  # asked by the game's own code: wait until that returns
        if self.closed or self._close_wanted:
            return
        try:
            self._write_results()
        finally:
            self._phase = "update"  # the states' `exit` runs next
            try:
                self._closers.close()
            finally:
                self.closed, self._phase = True, None
                for tool in self.tools:
                    tool.after_close()

    def may_run(self) -> bool:
        """Whether a call of the loop has anything to do."""
        if self._phase:
            raise EngineError("A state cannot make the loop's calls: the engine is in the middle of one.")
        return not self.closed

    def require_open(self, action: str) -> None:
        if self.closed:
            raise EngineError(f"The engine is closed, so it cannot {action}. Make a new Engine.")

    def require_updating(self, action: str) -> None:
        self.require_open(action)
        if self._phase == "draw":
            raise EngineError(f"A game cannot {action} in draw, which runs any number of times. Do it in update.")

    def apply_stack_changes(self) -> None:
        if not self.stack.requests:
            return
        began_ns, self.drawn = self.clock.now_ns(), False
        transition, self._next_transition = self._next_transition, None
        old = self.graphics.read_pixels() if transition and transition.seconds and not self.driver.rushing else None
        self.stack.apply()
        self.devices.bindings.follow(state.actions for state in self.stack.states)
        if transition and old is not None and (hidden_seconds := self.presenter.begin(transition, old)):
            self.driver.freeze(hidden_seconds)
        self.tempo.excuse(began_ns)
        if not self.stack.states:
            self.running = False

    def _draw_visible(self) -> None:
        driver = self.driver
        is_between_ticks = not (driver.ticks_owed or driver.rushing or driver.halted)
        self.presenter.draw(self.stack.visible(), self.tempo.alpha if is_between_ticks else 1.0)
        if driver.paused:
            overlays.draw_click_to_start(self.graphics.canvas)
        self.graphics.flush()

    def _attach(self, state: State) -> None:
        self.devices.bindings.follow(other.actions for other in (*self.stack.states, state))
        self.assets._adopt(type(state))
        state.game, state.assets, state.audio = self._game, self.assets, self.audio
        state.input = Input(self.devices, self.platform.events)
        state.world, state.camera = World(state), Camera(lambda: self.platform.screen.size)

    def call_game(self, phase: str, code: Callable[[], None]) -> None:
        self._phase = phase
        try:
            code()
        except BaseException as error:
            is_news = not (self.crashed or self.ticker.playback or self.settings.under_test or self.settings.trial)
            if isinstance(error, Exception) and is_news:
                crash.leave_replay(error, self.ticker.recorder, self.settings.title, self.settings.options is not None)
            self.crashed = True
            raise
        finally:
            self._phase = None
            if self._close_wanted:
                self.close()

    def _write_results(self) -> None:
        for tool in self.tools:
            tool.before_close()
        self.commit_recording()
        self.measurement.write_report(self.timeline.ticks)
        if self.measurement.screenshot_path and (self.drawn or not self.crashed):
            save_png(self.screenshot(), self.measurement.screenshot_path)
