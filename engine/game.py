"""The engine: the lecture's CGameEngine. It owns the window, the font and the states, and runs the loop."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Self

from engine.core.arrays import Pixels
from engine.devtools.standard_plugins import standard_plugins
from engine.formats.files import FileName
from engine.graphics.transitions import Transition
from engine.input.bindings import Actions
from engine.input.controls import checked_event
from engine.input.events import Event
from engine.loop.config import make_config
from engine.loop.draw import draw_states, finish_picture, screenshot
from engine.loop.online_calls import OnlineCalls
from engine.loop.options import Options
from engine.loop.parts import Parts
from engine.loop.tick import run_tick
from engine.loop.window_settings import WindowSettings
from engine.replay.recording import Recording
from engine.state import State
from engine.timing.clock import Clock
from engine.timing.frame_timer import NAIVE_WORK
from engine.timing.stats import FrameStats
from engine.ui.player_settings import apply_player_settings

_ASYNC_MARGIN_NS = 1_500_000


def _rate(name: str, doc: str) -> Any:
    """Make a property of `Engine` whose value the frame timer keeps."""
    return property(
        lambda game: getattr(game.__engine__.timer.rates, name),
        lambda game, value: game.__engine__.timer.change(**{name: value}),
        doc=doc,
    )


class Engine(WindowSettings, OnlineCalls):
    """Opens the window and runs the game.

    One frame is five calls: `handle_events`, `update`, `draw`, `regulate_fps` and `update_screen`.
    `run` makes those calls again and again until the game ends.

    Example:
        class Hello(State):
            def draw(self, canvas):
                canvas.text("Hello", 20, 20)

        Engine("My game", size=(320, 180), fps=60).run(Hello())
    """

    fps: float = _rate("fps", "The frames per second to aim for. It can be set. The measured rate is in `stats`.")
    tick_rate: float = _rate("tick_rate", "The ticks per second under the fixed timestep. It can be set.")
    pacing: str = _rate("pacing", "How a frame waits; it is one of `PACINGS`. It can be set.")
    timestep: str = _rate("timestep", "How game time advances; it is one of `TIMESTEPS`. It can be set.")
    naive_work: int = _rate("naive_work", "The useless steps in each frame under naive pacing. It can be set.")

    def __init__(
        self,
        title: str,
        *,
        id: str | None = None,
        icon: FileName | None = None,
        words: Mapping[str, str] | None = None,
        size: tuple[int, int] = (640, 480),
        window_size: tuple[int, int] | None = None,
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
        testing: bool | None = None,
    ) -> None:
        """Open the window. This is the lecture's `Init`.

        Args:
            title: The text in the window's title bar.
            id: A text that no other game uses. It names the folder of the saves. By default it is the title.
            icon: The name of an image file, for the icon of the window and of a bundle.
            words: Texts to show in place of the engine's own English ones, such as `KOREAN`.
            size: The canvas's width and height in pixels, each at most 8,192.
            window_size: The window's width and height when it opens. By default it is the largest whole multiple of
                `size` that fits well on the desktop.
            fps: The frames per second to aim for, from 0.1 to 10,000. This is the lecture's `TARGET_FPS`.
            tick_rate: How many times a second `State.update` is called under the fixed timestep.
            pacing: How a frame waits: "delay", "lecture", "naive", "busy", "vsync" or "off".
            timestep: How game time advances: "fixed", "lockstep" or "variable".
            naive_work: The number of useless steps in each frame under naive pacing.
            renderer: "auto" takes the GPU backend where there is a real GPU. "gpu" takes it on emulated OpenGL too.
                The name of one of SDL's renderers, such as "software", takes the portable backend.
            fullscreen: Whether to start in fullscreen. If the player has saved a choice, that choice is used instead.
            pixel_perfect: Whether to draw in the canvas's own pixels, and enlarge those by a whole multiple.
                Otherwise a GPU draws in the window's pixels, so that text and shapes are sharp.
            headless: Whether to run with no window.
            show_fps: Whether to show the frame rate on the canvas and in the title bar.
            debug: Whether F3, F5, F6 and F12 work. By default they do, except in a bundle or a test.
            seed: A whole number from which all random numbers follow. By default each run has a new one.
            actions: The keys and buttons of each action, such as `{"jump": ["space", "pad:a"]}`.
            assets: The folder of the game's files. By default it is the game's folder and its `assets` folder.
            save_dir: The folder for saves. By default it is inside the user folder that `id` names.
            record: A file to record the game into.
            replay: A recording, or its file, to play in place of the player's input.
            options: What `CommandLine().parse_args()` returned. An option that was given replaces the argument here.
            clock: A source of time in place of the real one, such as a `FakeClock`.
            testing: Whether to leave the player's folder untouched. Saves then stay in memory unless `save_dir` is
                given, and a crash leaves no replay. By default it is true only on a `FakeClock`.

        Raises:
            NoDisplayError: A window is needed, and this machine cannot show one.
            EngineError: An argument is wrong, or SDL cannot start.
        """
        config = make_config(locals())
        self.__engine__ = parts = Parts(config, lambda state: setattr(state, "game", self))
        self.__is_looping = self.__is_in_with = False
        self.title, self.words = config.title, config.words
        self.headless = config.headless
        """Whether the game runs with no window."""
        self.show_fps = show_fps
        """Whether the frame rate is shown. It can be set."""
        self.rng = parts.rng
        """The game's own `random.Random`. Use it in `update`, and not in `draw`."""
        self.stats: FrameStats = parts.timer.stats
        """The measured frame times and use of the processor."""
        self.assets = parts.assets
        """Loads images, sheets, fonts, sounds and maps."""
        self.canvas = parts.graphics.canvas
        """The canvas that `draw` is given. Outside `draw`, use it for `into` and `measure`."""
        self.audio = parts.audio
        """Plays sounds and music."""
        self.saves = parts.saves
        """Keeps data from one run of the game to the next."""
        try:
            saved_fullscreen = apply_player_settings(self.saves, self.audio, parts.devices.bindings)
            is_decided = saved_fullscreen is None or config.replay or (options and options.fullscreen)
            self.fullscreen = config.fullscreen if is_decided else bool(saved_fullscreen)
            for plugin in standard_plugins(config):
                plugin.attach(self)
            parts.online.begin_recorded_match()
            for plugin in parts.plugins:
                plugin.before_first_state()
        except BaseException:
            self.close()
            raise

    # The five calls of a frame. On a closed engine they do nothing.

    def handle_events(self) -> None:
        """Take the system's events. Those about the window are handled now, and the rest wait for the next tick."""
        parts = self.__engine__
        if parts.lifecycle.may_run():
            for event in parts.platform.events.poll():
                parts.events.receive(event)

    def update(self) -> None:
        """Run the ticks that are due: none, one or several. Each tick calls the top state's `update`."""
        parts = self.__engine__
        if parts.lifecycle.may_run():
            for plugin in parts.plugins:
                plugin.before_update()
            if parts.playback.begin_frame():
                with parts.lifecycle.game_code("update"):
                    while parts.playback.take_tick():
                        run_tick(parts)
            parts.online.after_ticks()
            if self.running:
                parts.events.follow_text_input()

    def draw(self) -> None:
        """Draw the visible states, the lowest one first. Nothing is drawn while nobody could see it."""
        parts = self.__engine__
        if parts.lifecycle.may_run():
            parts.graphics.tidy()
            parts.lifecycle.picture_is_stale()
            if not (parts.window.minimized or (parts.playback.fast_forwarding and self.running)):
                draw_states(parts)

    def regulate_fps(self) -> None:
        """Add the fps label and finish the picture. Then wait until it is time to show the frame."""
        self.__finish_picture()
        self.__end_frame(wait=True)

    def update_screen(self) -> None:
        """Show the frame in the window."""
        parts = self.__engine__
        if parts.lifecycle.may_run() and parts.lifecycle.drawn:
            parts.platform.screen.present()

    # Three ways to make the five calls.

    def run(self, state: State | None = None) -> None:
        """Run frames until the game ends. Then close the engine, unless a `with` block is going to.

        Args:
            state: The first state. It replaces the top state, if there is one.
        """
        if self.__is_looping:
            return
        with self.__looping(state):
            del state  # When the state leaves, nothing here should keep its images in memory.
            while self.running:
                self.handle_events()
                self.update()
                self.draw()
                self.regulate_fps()
                self.update_screen()

    def step(self) -> None:
        """Run one frame with no wait, for a program that has a loop of its own. Game time follows the real time."""
        self.handle_events()
        self.update()
        self.draw()
        self.__finish_picture()
        self.__end_frame(wait=False)
        self.update_screen()

    async def run_async(self, state: State | None = None) -> None:
        """Like `run`, but other asyncio tasks go on while a frame waits.

        Args:
            state: The first state. It replaces the top state, if there is one.
        """
        import asyncio  # These are imported here, so that other games start faster.
        from concurrent.futures import ThreadPoolExecutor

        if self.__is_looping:
            return
        parts = self.__engine__
        # A thread does the sleeping, because on Windows asyncio's own timers move in steps of 15 ms.
        with self.__looping(state), ThreadPoolExecutor(1) as sleeper:
            del state
            while self.running:
                self.handle_events()
                self.update()
                self.draw()
                self.__finish_picture()
                idle_ns = 0 if parts.playback.fast_forwarding else parts.timer.idle_ns() - _ASYNC_MARGIN_NS
                if idle_ns > 0:
                    await asyncio.wrap_future(sleeper.submit(parts.clock.sleep_ns, idle_ns))
                else:
                    await asyncio.sleep(0)
                self.__end_frame(wait=True)
                self.update_screen()

    # States. During a tick, a change waits for the end of that tick. At any other time it happens at once.

    def push_state(self, state: State, *, transition: Transition | None = None) -> None:
        """Pause the top state, and put another one over it.

        Args:
            state: The new state, such as `Pause()`.
            transition: An effect between the two pictures, such as `Fade()`.

        Raises:
            EngineError: The state is on the stack already, or this was called from `draw`.
        """
        self.__engine__.state_changes.push(state, transition)

    def pop_state(self, result: Any = None, *, transition: Transition | None = None) -> None:
        """Remove the top state, and resume the one below it. When no state is left, the game ends.

        Args:
            result: Anything that you like. It is given to the `resume` of the state below.
            transition: An effect between the two pictures, such as `Fade()`.
        """
        self.__engine__.state_changes.pop(result, transition)

    def change_state(self, state: State, *, transition: Transition | None = None) -> None:
        """Replace the top state with another one.

        Args:
            state: The new state, such as `Level(2)`.
            transition: An effect between the two pictures, such as `Fade()`.
        """
        self.__engine__.state_changes.change(state, transition)

    @property
    def state(self) -> State | None:
        """The top state, or None if there is no state."""
        return self.__engine__.stack.top

    @property
    def states(self) -> list[State]:
        """A list of the states on the stack. The bottom one comes first. In a match, it has only the match's states."""
        return self.__engine__.stack.in_play

    # The status of the game.

    @property
    def running(self) -> bool:
        """True until the game quits, its last state is popped, or the player closes the window."""
        return self.__engine__.lifecycle.running

    @property
    def paused(self) -> bool:
        """Whether the window has lost focus, and the game is waiting for a click."""
        return self.__engine__.events.waits_for_focus

    @property
    def ticks(self) -> int:
        """How many ticks have been completed. In an online match, they are counted from the start of the match."""
        parts = self.__engine__
        return parts.game_time.ticks - (parts.online.match.first_tick if parts.online.match else 0)

    @property
    def seed(self) -> int:
        """The number from which `rng` starts. An online match has its own."""
        parts = self.__engine__
        return (parts.online.match.start if parts.online.match else parts.config.header).seed

    @property
    def frames(self) -> int:
        """How many frames have been completed."""
        return self.stats.frames

    # For tests and tools.

    def post(self, event: Event) -> None:
        """Act as if a device had sent an event. It is recorded like any other, but the tools never see it.

        Args:
            event: An event such as `KeyDown("space")`. The top state gets it in the next tick.
        """
        parts, event = self.__engine__, checked_event(event)
        parts.lifecycle.require_open("take events")
        if not parts.online.posts_elsewhere():
            parts.events.receive(event, from_player=False)

    def screenshot(self, path: FileName | None = None) -> Pixels:
        """Return the canvas as a uint8 array of height x width x 4 (red, green, blue and alpha).

        Args:
            path: If this is given, the picture is also saved there as a PNG.

        Raises:
            EngineError: The file cannot be written, or it exists and is not a PNG.
        """
        return screenshot(self.__engine__, path)

    # Ending the game.

    def quit(self) -> None:
        """End the loop after this frame."""
        self.__engine__.lifecycle.quit()

    def close(self) -> None:
        """Exit the states, and free the fonts, textures and window. It is harmless to call this twice."""
        self.__engine__.lifecycle.close()

    def __enter__(self) -> Self:
        self.__is_in_with = True
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self.__is_in_with = False
        lifecycle = self.__engine__.lifecycle
        if isinstance(error, Exception) and not (lifecycle.crashed or lifecycle.closed):
            lifecycle.note_error(error, "outside")
        self.close()

    @contextmanager
    def __looping(self, state: State | None) -> Iterator[None]:
        self.__engine__.lifecycle.start()
        self.__is_looping = True
        try:
            if state is not None:
                self.change_state(state)
            del state
            yield
        finally:
            self.__is_looping = False
            if not self.__is_in_with:
                self.close()

    def __finish_picture(self) -> None:
        parts = self.__engine__
        if parts.lifecycle.may_run() and parts.lifecycle.drawn:
            finish_picture(parts, self.show_fps)

    def __end_frame(self, wait: bool) -> None:
        parts = self.__engine__
        if not parts.lifecycle.may_run():
            return
        a_second_has_passed = parts.timer.end_frame(wait and not parts.playback.fast_forwarding)
        if a_second_has_passed:
            parts.window.show_fps_in_title(self.show_fps)
        if not self.running and parts.lifecycle.drawn:
            parts.replay.require_recorded_crash(("update", "draw"))
        for plugin in parts.plugins:
            plugin.after_frame()
