"""Opens the parts that an engine is made of, connects them, and says how they close."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from engine.asset_cache import AssetCache
from engine.assets import Assets, bundled_font
from engine.audio import Audio
from engine.core import process_tuning
from engine.formats.game_folders import GameFolders
from engine.graphics.camera import Camera
from engine.graphics.graphics import Graphics
from engine.graphics.render.choice import open_backend
from engine.input.bindings import Bindings
from engine.input.devices import Devices
from engine.input.input import Input
from engine.input.tracker import InputTracker
from engine.loop.config import Config
from engine.loop.events import EventRouter
from engine.loop.lifecycle import Lifecycle
from engine.loop.online import Online
from engine.loop.playback import Playback
from engine.loop.plugin import Plugin
from engine.loop.replay_session import ReplaySession
from engine.loop.stack import StateStack
from engine.loop.state_changes import StateChanges
from engine.loop.transition import TransitionPlayer
from engine.loop.window import GameWindow
from engine.replay.random_streams import GameStreams
from engine.replay.reader import ReplayReader
from engine.replay.recorder import Recorder
from engine.saves import Saves
from engine.sdl.clock import SystemClock
from engine.sdl.platform import Platform
from engine.sdl.window import WindowPlan
from engine.sound.system import SoundSystem
from engine.state import State
from engine.timing.frame_timer import FrameTimer
from engine.timing.game_time import GameTime
from engine.timing.scheduler import JobOwner
from engine.world.world import World


class Parts:
    """Each part is given the parts that it needs, and those are always made before it."""

    def __init__(self, config: Config, give_game: Callable[[State], None]) -> None:
        """`give_game` sets the `game` attribute of a state."""
        header = config.header
        assert header.random
        self.config = config
        self.clock = config.clock or SystemClock()
        self.rng = Random(header.seed)
        self.game_time = GameTime()
        self.plugins: list[Plugin] = []
        self._give_game = give_game
        self._streams = GameStreams(header.random, header.seed, config.has_seed, header.system_math)
        self.lifecycle = Lifecycle(self._streams)

        # The closers run in the reverse of this order, also when one of these steps fails.
        closers = self.lifecycle.closers
        closers.callback(self._tell_plugins_it_has_closed)
        closers.callback(self.lifecycle.mark_closed)
        closers.callback(self._streams.close)
        try:
            self._open_output()
            self._open_game()
        except BaseException:
            self.lifecycle.close()
            raise
        closers.callback(self.online.close)
        closers.callback(self._exit_states)
        closers.callback(self.replay.commit)
        closers.callback(self._tell_plugins_it_will_close)

    def reseed(self, seed: int) -> None:
        """Begin all of the game's random numbers again. Call this inside `lifecycle.game_code`."""
        self.rng.seed(seed)
        self._streams.ticks.restart(seed)
        self.graphics.registry.seed_effects(seed)

    def _open_output(self) -> None:
        """Open the window, graphics and sound."""
        config, closers = self.config, self.lifecycle.closers
        plan = WindowPlan(config.title, config.header.size, config.headless, config.pixel_perfect, config.window_size)
        backend = open_backend(config.renderer, plan, closers)
        self.platform = Platform(backend.screen, config.headless)
        closers.callback(self.platform.close)
        if not config.headless:
            closers.enter_context(process_tuning.short_garbage_collections())
        self.timer = FrameTimer(config.rates, self.clock, self.platform.screen)

        font = bundled_font()
        self.graphics = Graphics(backend, self.platform.fonts, self.game_time, font, config.header.seed)
        closers.callback(self.graphics.close)
        folders = GameFolders(config.assets)
        cache = AssetCache(self.graphics.registry, self.platform.fonts, self.platform.mixer, font, folders)
        closers.callback(cache.close)
        self.assets = Assets(cache)
        self.sound = SoundSystem(self.platform.mixer)
        closers.callback(self.sound.close)
        self.audio = Audio(self.sound, self.assets.find, self.assets.sound, lambda: self.stack.top)
        self.window = GameWindow(
            self.platform, self.graphics, self.timer, self.lifecycle, config.headless, bool(config.window_size)
        )
        self.transitions = TransitionPlayer(self.graphics, self.assets)

    def _open_game(self) -> None:
        """Open input, the recording, saves and the states."""
        config, lifecycle, game_time = self.config, self.lifecycle, self.game_time
        bindings = Bindings(config.header.bindings)
        self.devices = Devices(bindings, self._restart_input)
        self.stack = stack = StateStack(game_time, self._attach, self.sound.voices.stop_tied_to)

        reader = ReplayReader(config.replay, bindings) if config.replay else None
        recorder = Recorder(config.header, bindings, config.record)
        lifecycle.closers.callback(recorder.close)
        self.saves = Saves(config.save_store(reader.save_stores.popleft() if reader else None), recorder)
        is_wanted = config.record is not None or config.testing
        self.replay = ReplaySession(
            recorder, reader, is_wanted, lifecycle, stack, game_time, self.rng, self._streams.ticks
        )
        lifecycle.error_listeners += [self.replay.note_error, self._tell_plugins_of_crash]

        self.online = Online(self)
        self.events = EventRouter(
            self.platform, self.window, stack, self.devices, self.replay, self.plugins, self.online.is_active
        )
        self.playback = Playback(
            lifecycle, self.timer, game_time, stack, self.events, self.replay, self.sound, self.transitions, self.online
        )
        self.state_changes = StateChanges(
            stack,
            lifecycle,
            self.playback,
            self.transitions,
            self.timer,
            bindings,
            self.plugins,
            self.assets.__engine__.has_made_images,
        )

    def _attach(self, state: State) -> None:
        """Give a state all that it may use in `enter`."""
        self.devices.bindings.follow(other.actions for other in (*self.stack.in_play, state))
        self.assets.__engine__.folders.add_folders_of(type(state))
        self._give_game(state)
        state.__engine__ = JobOwner(alive=True)
        state.assets, state.audio = self.assets, self.audio
        state.input = Input(InputTracker(self.devices), self.platform.events)
        state.world, state.camera = World(state), Camera(lambda: self.platform.screen.size)

    def _restart_input(self) -> None:
        for state in self.stack.states:
            state.input.__engine__.restart()

    def _exit_states(self) -> None:
        with self.lifecycle.game_code("exit"):
            self.stack.exit_all()
        self.replay.recorder.commit(None)  # A state's `exit` may have loaded a save.
        self.replay.require_recorded_crash()

    def _tell_plugins_of_crash(self, error: BaseException, place: str) -> None:
        if isinstance(error, Exception) and not self.lifecycle.crashed:
            for plugin in self.plugins:
                plugin.on_crash(error, place)

    def _tell_plugins_it_will_close(self) -> None:
        for plugin in self.plugins:
            plugin.before_close()

    def _tell_plugins_it_has_closed(self) -> None:
        for plugin in self.plugins:
            plugin.after_close()
