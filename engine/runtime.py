"""The parts behind an `Engine`: opens them, runs the game's own code safely, and closes them in order."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from random import Random
from reprlib import repr as brief
from typing import TYPE_CHECKING, Any

from engine import crash, overlays
from engine.assets import Assets, bundled_font
from engine.audio import Audio
from engine.core import checks
from engine.core.arrays import Pixels
from engine.core.errors import EngineError
from engine.core.folders import user_folder
from engine.formats.files import as_path
from engine.formats.save_store import FolderStore, Store
from engine.graphics.camera import Camera
from engine.graphics.graphics import Graphics
from engine.graphics.transitions import RunningTransition, Transition
from engine.input import events as ev
from engine.input.bindings import Bindings
from engine.input.devices import Devices
from engine.input.input import Input
from engine.input.replay import Playback, Recorder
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
from engine.timing.timeline import SLACK, Timeline
from engine.world.world import World

if TYPE_CHECKING:
    from engine.game import Engine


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
        self.ticks_owed = 0
        self.rushing = settings.headless and settings.replay is not None and not settings.under_test
        """A replay that nobody watches neither draws nor waits."""
        self._game = game
        self._phase: str | None = None  # "update" or "draw" while the game's own code is running
        self._close_wanted = self._crashed = False
        self._next_transition: Transition | None = None
        self._transition: RunningTransition | None = None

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
        self.tempo = Tempo(settings.rates, self.clock, self.platform.screen)
        self.measurement = Measurement(settings.options, self.tempo.stats)
        self.timeline = Timeline()

        font = bundled_font()
        self.graphics = Graphics(self.platform, self.timeline, font, header.seed)
        closers.callback(self.graphics.close)
        self.assets = Assets(self.graphics.gallery, self.platform.fonts, self.platform.mixer, font, settings.assets)
        closers.callback(self.assets._close)

        bindings = Bindings(header.bindings)
        self.devices = Devices(bindings)
        playback = Playback(settings.replay, bindings) if settings.replay else None
        recorder = Recorder(header, bindings, settings.record)
        closers.callback(recorder.close)
        self.saves = Saves(playback.saves if playback else self._save_store(), recorder)
        self.audio = Audio(self.platform.mixer, self.assets.find, self.assets.sound, lambda: self._game.state)
        self.audio._muted = self.rushing
        closers.callback(self.audio._close)
        self.stack = StateStack(self.timeline, self._attach, self.measurement.note_state)
        closers.callback(self.stack.close)
        self.ticker = Ticker(self.stack, self.timeline, self.devices, self.rng, recorder, playback)

    def _save_store(self) -> Store:
        settings = self.settings
        if settings.save_dir is not None:
            return FolderStore(as_path(settings.save_dir).resolve())
        return Store() if settings.under_test else FolderStore(user_folder(settings.title) / "saves")

    @property
    def paused(self) -> bool:
        if self.ticker.inbox.focused or self.ticker.playback or not self.stack.states:
            return False
        return self.stack.states[-1].pause_on_focus_loss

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
            case _ if not isinstance(event, ev.WindowEvent):
                self.ticker.inbox.add(event, self.paused)

    def run_ticks(self, most: float = float("inf")) -> None:
        """Ticks beyond `most` stay owed, and the next call runs them before it looks at the clock."""
        paused = self.paused
        self.audio._set_paused(paused)
        if paused:
            self.tempo.hold()
            return
        if not self.ticks_owed:
            playback = self.ticker.playback
            speed = self.stack.states[-1].time_scale if self.stack.states else 1.0
            if speed != 1:
                speed = checks.number("time_scale", speed, 0.01, 100)
            due = self.tempo.ticks_due(playback.dt if playback else None, speed)
            self._pass_real_time(self.tempo.frame_seconds)
            self.ticks_owed = 1 if self.rushing else due
        self._stop_if_over()
        while self.ticks_owed and most > 0 and self.running:
            self.ticks_owed, most, self.drawn = self.ticks_owed - 1, most - 1, False
            self._call_game("update", self._tick)
        if self.running:
            self.platform.events.set_text_area(self.stack.states[-1].input._text_area)
        else:
            self.ticks_owed = 0

    def freeze(self, seconds: float) -> None:
        self.tempo.freeze(seconds)
        self.ticks_owed = 0

    def draw_states(self) -> None:
        if self.stack.states:  # else the last picture stays
            self._call_game("draw", self._draw_visible)
        self.drawn = not self.closed

    def change_stack(self, request: Callable[[Any], None], argument: Any, transition: Transition | None) -> None:
        self.require_updating("change states")
        if transition is not None and not isinstance(transition, Transition):
            raise EngineError(f"transition must be one such as Fade() or Slide(), not {brief(transition)}.")
        request(argument)
        self._next_transition = transition or self._next_transition
        if self._phase is None:
            self._call_game("update", self._apply_stack_changes)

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
        whole = self.timeline.ticks and not self._crashed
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

    def _tick(self) -> None:
        self.ticker.run(self.tempo.dt)
        self._apply_stack_changes()
        self.ticker.check()
        playback = self.ticker.playback
        if playback and not playback.finished and not self.running:
            raise playback.diverged("the game ended, but the recording goes on")
        self._stop_if_over()

    def _stop_if_over(self) -> None:
        if not self.stack.states or (self.ticker.playback and self.ticker.playback.finished):
            self.running = False

    def _draw_visible(self) -> None:
        canvas = self.graphics.canvas
        self.graphics.begin_frame()
        *covered, top = self.stack.visible()
        canvas.alpha = 1.0  # nothing moves under another state
        for state in covered:
            state.draw(canvas)
        canvas.alpha = 1.0 if self.ticks_owed or self.rushing else self.tempo.alpha
        top.draw(canvas)
        if self._transition:
            self._transition.draw(canvas)
        if self.paused:
            overlays.draw_click_to_start(canvas)
        self.graphics.flush()

    def _apply_stack_changes(self) -> None:
        if self.stack.requests:
            began_ns, self.drawn = self.clock.now_ns(), False
            transition, self._next_transition = self._next_transition, None
            old = self.graphics.read_pixels() if transition and transition.seconds and not self.rushing else None
            self.stack.apply()
            if transition and old is not None:
                self._begin(transition, old)
            self.tempo.excuse(began_ns)
            if not self.stack.states:
                self.running = False

    def _begin(self, transition: Transition, old: Pixels) -> None:
        self._transition = RunningTransition(transition, self.assets.image(old))
        if old.shape[1::-1] != self.platform.screen.size:  # the old picture no longer fits: show only the rest
            self._transition.old, self._transition.elapsed = self.assets.blank(1, 1), transition.hidden_seconds
        elif transition.hidden_seconds:
            self.freeze(transition.hidden_seconds)

    def _pass_real_time(self, seconds: float) -> None:
        self.audio._advance(seconds)
        if self._transition:
            self._transition.elapsed += seconds
            if self._transition.elapsed + SLACK >= self._transition.kind.seconds:
                self._transition = None

    def _attach(self, state: State) -> None:
        self.devices.bindings.declare(state.actions)
        self.assets._adopt(type(state))
        state.game, state.assets, state.audio = self._game, self.assets, self.audio
        state.input = Input(self.devices, self.platform.events)
        state.world, state.camera = World(state), Camera(lambda: self.platform.screen.size)

    def _call_game(self, phase: str, code: Callable[[], None]) -> None:
        self._phase = phase
        try:
            code()
        except BaseException as error:
            is_news = not (self._crashed or self.ticker.playback or self.settings.under_test)
            if isinstance(error, Exception) and is_news:
                crash.leave_replay(error, self.ticker.recorder, self.settings.title, self.settings.options is not None)
            self._crashed = True
            raise
        finally:
            self._phase = None
            if self._close_wanted:
                self.close()

    def _write_results(self) -> None:
        self.commit_recording()
        self.measurement.write_report(self.timeline.ticks)
        if self.measurement.screenshot_path and (self.drawn or not self._crashed):
            save_png(self.screenshot(), self.measurement.screenshot_path)
