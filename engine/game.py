"""The engine: the lecture's CGameEngine. It owns the window, the font and the states, and runs the loop."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

from engine import overlays
from engine.core import checks
from engine.core.arrays import Pixels
from engine.formats.files import FileName
from engine.graphics.transitions import Transition
from engine.input.bindings import Actions
from engine.input.controls import checked_event
from engine.input.events import Event
from engine.options import Options
from engine.preferences import load_preferences
from engine.replay.format import Recording
from engine.rewind import Rewinder
from engine.runtime import Runtime
from engine.sdl.screen import MAX_CANVAS_SIDE
from engine.settings import settle
from engine.state import State
from engine.timing.clock import Clock
from engine.timing.tempo import NAIVE_WORK
from engine.trial import Trial

_ASYNC_MARGIN_NS = 1_500_000


def _timing_setting(name: str, doc: str) -> Any:
    return property(
        lambda game: getattr(game._runtime.tempo.rates, name),
        lambda game, value: game._runtime.tempo.change(**{name: value}),
        doc=doc,
    )


class Engine:
    """A frame is five calls: `handle_events`, `update`, `draw`, `regulate_fps` and `update_screen`."""

    # These can be changed while the game runs.
    fps: float = _timing_setting("fps", "The frame rate to aim for. The measured one is in `stats`.")
    tick_rate: float = _timing_setting("tick_rate", "Ticks per second under the fixed timestep.")
    pacing: str = _timing_setting("pacing", "How a frame waits: delay, lecture, naive, busy, vsync or off.")
    timestep: str = _timing_setting("timestep", "How game time advances: fixed, lockstep or variable.")
    naive_work: int = _timing_setting("naive_work", "Useless steps in each frame under naive pacing.")

    def __init__(
        self,
        title: str,
        *,
        id: str | None = None,
        size: tuple[int, int] = (640, 480),
        fps: float = 60,
        tick_rate: float = 60,
        pacing: str = "delay",
        timestep: str = "fixed",
        naive_work: int = NAIVE_WORK,
        renderer: str = "auto",
        fullscreen: bool = False,
        pixel_perfect: bool = False,
        headless: bool = False,
        show_fps: bool = False,
        debug: bool | None = None,
        seed: int | None = None,
        actions: Actions | None = None,
        assets: FileName | None = None,
        save_dir: FileName | None = None,
        record: FileName | None = None,
        replay: FileName | Recording | None = None,
        options: Options | None = None,
        clock: Clock | None = None,
    ) -> None:
        settings = settle(locals())
        self._runtime = runtime = Runtime(self, settings)
        self._looping = self._in_with = False
        self.title = settings.title
        self.headless = settings.headless
        self.show_fps = show_fps
        self.seed = settings.header.seed
        self.rng = runtime.rng
        """The game's own `random.Random`, which starts from `seed`."""
        self.stats = runtime.tempo.stats
        self.assets = runtime.assets
        self.canvas = runtime.graphics.canvas
        self.audio = runtime.audio
        self.saves = runtime.saves
        try:
            saved = load_preferences(self, runtime.devices.bindings)
            may_use_saved = settings.replay is None and not (options and options.fullscreen)
            self.fullscreen = saved.get("fullscreen", settings.fullscreen) if may_use_saved else settings.fullscreen
            for tool in options.tools if options else ():
                runtime.add_tool(tool)
            if settings.replay and not (settings.under_test or (options and options.watch)):
                runtime.add_tool(Rewinder(options.seek if options else None))
            if settings.trial:
                runtime.add_tool(Trial(settings.trial))
        except BaseException:
            self.close()
            raise

    # The five calls of a frame. On a closed engine they do nothing.

    def handle_events(self) -> None:
        """Take the system's events. The window's are dealt with now; the rest wait for the next tick."""
        if self._runtime.may_run():
            for event in self._runtime.platform.events.poll():
                self._runtime.receive(event)

    def update(self) -> None:
        """Run the ticks that are due: none, one or several."""
        if self._runtime.may_run():
            for tool in self._runtime.tools:
                tool.before_update()
            self._runtime.driver.run()

    def draw(self) -> None:
        """Draw the visible states, bottom first, unless nobody could see them."""
        runtime = self._runtime
        if runtime.may_run():
            runtime.graphics.tidy()
            runtime.drawn = False
            if not runtime.minimized and not (runtime.driver.rushing and runtime.running):
                runtime.draw_states()

    def regulate_fps(self) -> None:
        """Add the fps label and finish the picture. Then wait until the frame is due."""
        self._finish_picture()
        self._end_frame(wait=True)

    def update_screen(self) -> None:
        """Show the frame."""
        if self._runtime.may_run() and self._runtime.drawn:
            self._runtime.platform.screen.present()

    # Three ways to make those calls.

    def run(self, state: State | None = None) -> None:
        """Loop until the game ends. Then close, unless a `with` block will."""
        if self._looping:
            return
        with self._loop(state):
            del state  # When the state leaves, nothing here should keep its images in memory.
            while self.running:
                self.handle_events()
                self.update()
                self.draw()
                self.regulate_fps()
                self.update_screen()

    def step(self) -> None:
        """One frame with no wait, for a host that has a loop of its own. Game time follows the real time."""
        self.handle_events()
        self.update()
        self.draw()
        self._finish_picture()
        self._end_frame(wait=False)
        self.update_screen()

    async def run_async(self, state: State | None = None) -> None:
        """Like `run`, but other asyncio tasks go on while the frame waits."""
        import asyncio  # here, so that other games do not pay for it at start-up
        from concurrent.futures import ThreadPoolExecutor

        if self._looping:
            return
        runtime = self._runtime
        # A thread does the sleeping, because asyncio's own timers are 15 ms coarse on Windows.
        with self._loop(state), ThreadPoolExecutor(1) as sleeper:
            del state
            while self.running:
                self.handle_events()
                self.update()
                self.draw()
                self._finish_picture()
                idle_ns = 0 if runtime.driver.rushing else runtime.tempo.idle_ns() - _ASYNC_MARGIN_NS
                if idle_ns > 0:
                    await asyncio.wrap_future(sleeper.submit(runtime.clock.sleep_ns, idle_ns))
                else:
                    await asyncio.sleep(0)
                self._end_frame(wait=True)
                self.update_screen()

    # States. Within a tick a change waits for the tick's end; at any other time it happens at once.

    def push_state(self, state: State, *, transition: Transition | None = None) -> None:
        """Pause the top state and put `state` over it."""
        self._runtime.change_stack(self._runtime.stack.push, state, transition)

    def pop_state(self, result: Any = None, *, transition: Transition | None = None) -> None:
        """Remove the top state, and give `result` to the `resume` of the one below. With none left, the game ends."""
        self._runtime.change_stack(self._runtime.stack.pop, result, transition)

    def change_state(self, state: State, *, transition: Transition | None = None) -> None:
        """Replace the top state."""
        self._runtime.change_stack(self._runtime.stack.change, state, transition)

    @property
    def state(self) -> State | None:
        return self._runtime.stack.states[-1] if self._runtime.stack.states else None

    @property
    def states(self) -> list[State]:
        """Bottom first."""
        return list(self._runtime.stack.states)

    # How the game is doing.

    @property
    def running(self) -> bool:
        return self._runtime.running

    @property
    def paused(self) -> bool:
        """Whether the game has lost focus and waits for a click."""
        return self._runtime.driver.paused

    @property
    def ticks(self) -> int:
        return self._runtime.timeline.ticks

    @property
    def frames(self) -> int:
        return self.stats.frames

    # The window.

    @property
    def renderer(self) -> str:
        """The one in use, such as "software" or "direct3d11"."""
        return self._runtime.platform.renderer.name

    @property
    def size(self) -> tuple[int, int]:
        """Of the canvas. The window shows all of it, at whatever scale fits."""
        return self._runtime.platform.screen.size

    @size.setter
    def size(self, size: tuple[int, int]) -> None:
        self._runtime.refit(checks.pixel_size("size", size, MAX_CANVAS_SIDE), self.pixel_perfect)

    @property
    def pixel_perfect(self) -> bool:
        """Whether the window enlarges the canvas only by whole multiples."""
        return self._runtime.platform.screen.pixel_perfect

    @pixel_perfect.setter
    def pixel_perfect(self, on: bool) -> None:
        self._runtime.refit(self.size, bool(on))

    @property
    def fullscreen(self) -> bool:
        return not self._runtime.closed and self._runtime.platform.window.fullscreen

    @fullscreen.setter
    def fullscreen(self, on: bool) -> None:
        if not self.headless and bool(on) != self.fullscreen:
            self._runtime.require_open("change the window")
            self._runtime.platform.window.set_fullscreen(bool(on))

    def post(self, event: Event) -> None:
        """Act as if a device had sent `event`. It is recorded like any other, but the tools never see it."""
        self._runtime.require_open("take events")
        self._runtime.receive(checked_event(event), from_player=False)

    def screenshot(self, path: FileName | None = None) -> Pixels:
        """The canvas as a uint8 array of height x width x 4. With `path`, it is also saved as a PNG."""
        return self._runtime.screenshot(path)

    # The end.

    def quit(self) -> None:
        """End the loop after this frame."""
        self._runtime.running = False

    def close(self) -> None:
        """Exit the states, then free the fonts, textures, renderer and window. Harmless to repeat."""
        self._runtime.close()

    def __enter__(self) -> Self:
        self._in_with = True
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._in_with = False
        if isinstance(error, Exception) and not (self._runtime.crashed or self._runtime.closed):
            self._runtime.note_crash(error, "outside")
        self.close()

    @contextmanager
    def _loop(self, state: State | None) -> Iterator[None]:
        self._runtime.require_open("run")
        self._looping = self._runtime.running = True
        try:
            if state is not None:
                self.change_state(state)
            del state
            yield
        finally:
            self._looping = False
            if not self._in_with:
                self.close()

    def _finish_picture(self) -> None:
        runtime = self._runtime
        if runtime.may_run() and runtime.drawn:
            if (self.show_fps or runtime.tools) and runtime.stack.states:
                if self.show_fps:
                    overlays.draw_fps_label(self.canvas, self.stats)
                for tool in runtime.tools:
                    tool.draw(self.canvas)
                runtime.graphics.flush()
                for tool in runtime.tools:
                    runtime.graphics.draw_on_window(tool.draw_on_window)
            runtime.platform.screen.compose()

    def _end_frame(self, wait: bool) -> None:
        runtime = self._runtime
        if runtime.may_run():
            a_second_has_passed = runtime.tempo.end_frame(wait and not runtime.driver.rushing)
            if a_second_has_passed and self.show_fps:
                title = f"{self.title} | FPS: {self.stats.fps_counted}, dt: {runtime.tempo.dt:.6f}"
                runtime.platform.window.set_title(title)
            if not runtime.running and runtime.drawn:
                runtime.check_that_the_crash_came(("update", "draw"))
            if runtime.measurement.is_over:
                self.quit()
