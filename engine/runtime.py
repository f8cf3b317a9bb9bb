"""The parts behind an `Engine`: opens them, runs the game's own code safely, and closes them in order."""

from __future__ import annotations

import gc
import weakref
from collections.abc import Callable
from contextlib import ExitStack, suppress
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

from engine import crash, debugger, overlays
from engine.assets import Assets, bundled_font
from engine.audio import Audio
from engine.core.arrays import Pixels
from engine.core.errors import EngineError, ReplayError
from engine.core.folders import earlier_user_folders, user_folder
from engine.driver import Driver
from engine.formats.files import FileName, as_path
from engine.formats.output import check_output
from engine.formats.save_store import FolderStore, MemoryStore, Store
from engine.graphics.camera import Camera
from engine.graphics.graphics import Graphics
from engine.graphics.transitions import Transition
from engine.input import events as ev
from engine.input.bindings import Bindings
from engine.input.devices import Devices
from engine.input.input import Input
from engine.presenter import Presenter, checked_transition
from engine.replay.format import CRASH_PLACES, Crash
from engine.replay.playback import Playback
from engine.replay.random_streams import GameStreams
from engine.replay.recorder import Recorder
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
        assert header.random
        self.streams = GameStreams(
            header.random, header.seed, has_seed=settings.has_seed, system_math=header.system_math
        )
        closers.callback(self.streams.close)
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
        self.saves = Saves(self._store_for(playback), recorder)
        self.audio = Audio(self.platform.mixer, self.assets.find, self.assets.sound, lambda: self._game.state)
        self.driver.set_muting()
        closers.callback(self.audio._close)
        self.stack = StateStack(self.timeline, self._attach, self.measurement.note_state)
        closers.callback(self._exit_states)
        is_recording_wanted = settings.record is not None or settings.under_test
        self.ticker = Ticker(
            self.stack,
            self.timeline,
            self.devices,
            self.rng,
            self.streams.ticks,
            recorder,
            playback,
            is_recording_wanted,
        )

    def _store_for(self, playback: Playback | None) -> Store:
        """What a replay leads to did not happen to this player, so its saves stay in memory."""
        options = self.settings.options
        if not (options and options.watch):
            return playback.saves if playback else self._players_store()
        if options.keeps_saves and not playback:
            return self._players_store()
        store = playback.saves if playback else MemoryStore()
        store.fallback = self._players_store()  # The edited code may load slots that the recording lacks.
        return store

    def _players_store(self) -> Store:
        settings = self.settings
        if isinstance(settings.save_dir, Store):  # from a Harness
            return settings.save_dir
        if settings.save_dir is not None:
            return FolderStore(as_path(settings.save_dir).resolve())
        if settings.under_test:
            return MemoryStore()
        earlier = [folder / "saves" for folder in earlier_user_folders(settings.id, settings.title)]
        return FolderStore(user_folder(settings.id) / "saves", earlier)

    def add_tool(self, tool: T) -> T:
        tool.attach(self._game)
        self.tools.append(tool)
        return tool

    def receive(self, event: ev.Event, *, from_player: bool = True) -> None:
        """Only the player works the tools. What the game posts is the game's."""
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
            case ev.KeyDown(key) if from_player and key in debugger.KEYS and self.settings.debug:
                made = (tool for tool in self.tools if isinstance(tool, debugger.Debugger))
                (next(made, None) or self.add_tool(debugger.Debugger())).press(key)
            case ev.WindowEvent():
                pass
            case _ if not (from_player and any(tool.take(event) for tool in self.tools)):
                self.ticker.inbox.add(event, self.driver.paused)

    def draw_states(self) -> None:
        if self.stack.states:  # else the last picture stays
            with self.streams.drawing:
                self.call_game("draw", self._draw_visible)
        self.drawn = not self.closed

    def change_stack(self, request: Callable[[Any], None], argument: Any, transition: Transition | None) -> None:
        self.require_updating("change states")
        transition = checked_transition(transition)
        request(argument)
        self._next_transition = transition or self._next_transition
        if self._phase is None:
            with self.streams.ticks:
                self.call_game("update", self.apply_stack_changes)

    def refit(self, size: tuple[int, int], pixel_perfect: bool) -> None:
        self.require_updating("resize the canvas")
        screen = self.platform.screen
        if (size, pixel_perfect) != (screen.size, screen.pixel_perfect):
            screen.size, screen.pixel_perfect, self.drawn = size, pixel_perfect, False
            if self.settings.headless:
                self.platform.window.resize(size)
            screen.refit()

    def screenshot(self, path: FileName | None) -> Pixels:
        if not self.drawn and self._phase is None:
            self.draw_states()
        self.require_open("take a screenshot")
        pixels = self.graphics.read_pixels()
        if path is not None:
            check_output(path, "PNG picture")
            save_png(pixels, path)
        return pixels

    def commit_recording(self) -> None:
        # A tick that was cut short, by an error or by Ctrl+C, has no checksum that a replay could match.
        if self.timeline.ticks and not self.crashed:
            self.ticker.commit()
        else:
            self.ticker.recorder.commit(None)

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
                self.check_that_the_crash_came()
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
        before = [weakref.ref(state) for state in self.stack.states]
        self.stack.apply()
        self._free_states_that_left(before)
        self.devices.bindings.follow(state.actions for state in self.stack.states)
        if transition and old is not None and (hidden_seconds := self.presenter.begin(transition, old)):
            self.driver.freeze(hidden_seconds)
        self.tempo.excuse(began_ns)
        if not self.stack.states:
            self.running = False

    def _free_states_that_left(self, before: list[weakref.ref[State]]) -> None:
        """A state and its objects refer to each other, so only the garbage collector can free them.

        Python runs that by a count of objects, not by their size, and large images could wait for minutes.
        """
        staying = set(map(id, self.stack.states))
        for generation in (1, 2):  # The first is much quicker, and is enough for a state that was brief.
            if self.assets._made and any(state() is not None and id(state()) not in staying for state in before):
                gc.collect(generation)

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
            self.note_crash(error, phase)
            raise
        finally:
            self._phase = None
            if self._close_wanted:
                self.close()

    def note_crash(self, error: BaseException, place: str) -> None:
        """Put an error into the recording, and compare it with the replay or else leave a replay of it."""
        recorder, playback, settings = self.ticker.recorder, self.ticker.playback, self.settings
        is_first, self.crashed = not self.crashed, True
        if isinstance(error, SystemExit) and place == "update" and playback and playback.checked:
            if not playback.finished:
                raise playback.diverged("the game ended, but the recording goes on") from None
            if expected := playback.expected_crash:
                raise playback.missed_crash(expected) from None
        if not isinstance(error, Exception):
            return
        with suppress(ReplayError):  # A full disk must not hide the game's own error.
            recorder.add_crash(Crash.of(error, place))
            recorder.commit(None)
        if is_first and playback:
            playback.explain(error)
        elif is_first and place != "outside" and not (settings.under_test or settings.trial):
            crash.leave_replay(error, recorder, user_folder(settings.id) / "crashes", settings.options is not None)

    def check_that_the_crash_came(self, places: tuple[str, ...] = CRASH_PLACES) -> None:
        """A replay that got through the error which ended its recording has not followed that recording."""
        playback = self.ticker.playback
        if playback and not self.crashed and (expected := playback.expected_crash) and expected.place in places:
            self.crashed = True
            raise playback.missed_crash(expected)

    def _exit_states(self) -> None:
        try:
            with self.streams.ticks:
                self.stack.close()
        except BaseException as error:
            self.note_crash(error, "exit")
            raise
        self.ticker.recorder.commit(None)  # `exit` may have loaded a save.

    def _write_results(self) -> None:
        for tool in self.tools:
            tool.before_close()
        self.commit_recording()
        self.measurement.write_report(self.timeline.ticks)
        if self.measurement.screenshot_path and (self.drawn or not self.crashed):
            self.screenshot(self.measurement.screenshot_path)
