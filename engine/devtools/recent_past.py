"""Keeps a picture of each recent tick of a replay, and shows one in place of the game.

A game cannot be wound back, because its scripts are generators. So the game stays at its newest tick, and stepping
back only shows these pictures.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.devtools.picture_store import PictureStore
from engine.graphics.image import Image
from engine.loop.draw import draw_states, finish_picture
from engine.timing.clock import SECOND_NS

if TYPE_CHECKING:
    from engine.loop.parts import Parts

_KEPT_SECONDS, _SECONDS_BEFORE_A_JUMP = 10, 5
_FASTEST_KEPT_SPEED = 4
_SHARE_OF_A_FAST_FRAME = 0.9  # The rest is for showing the frame.
_SHARE_OF_A_LATE_FRAME = 0.15  # If frames are late anyway, pictures may make them this much longer.
_SMOOTHING = 0.05
# While no picture is made, its estimated time shrinks by these factors, so that one is tried again later.
_FADING, _FADING_WHILE_FAST = 0.999, 0.995
_PROGRESS_NS = SECOND_NS // 20


class RecentPast:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        tick_rate = parts.config.header.tick_rate
        self.store = PictureStore(round(_KEPT_SECONDS * tick_rate))
        self._ticks_before_a_jump = round(_SECONDS_BEFORE_A_JUMP * tick_rate)
        self._is_on = False
        self._shown: tuple[int, Image] | None = None
        self._game_ns = 0.0  # The usual time of a frame's own update and draw.
        self._picture_ns = {False: 0.0, True: 0.0}  # The usual time to keep a picture, without and with drawing it.
        self._frame_began_ns = self._shown_at_ns = parts.clock.now_ns()
        self._first_tick_of_frame = self._spent_ns = self._last_drawn_ns = 0

    def start(self) -> None:
        self._is_on = True
        self._parts.playback.before_tick, self._parts.playback.past_picture = self._before_tick, self._picture

    def stop(self) -> None:
        self._is_on, self._shown = False, None
        self._parts.playback.before_tick = self._parts.playback.past_picture = None
        self.store.clear()

    @property
    def shown_tick(self) -> int:
        return self._parts.game_time.ticks - self._parts.playback.ticks_behind

    @property
    def ticks(self) -> range:
        """The ticks from the oldest picture to the newest."""
        kept = self.store.ticks
        return range(kept[0], kept[-1] + 1) if kept else range(0)

    def nearest(self, tick: int) -> int:
        """Return the closest tick that can be shown with no restart."""
        newest = self._parts.game_time.ticks
        if tick >= newest or tick in self.store:
            return tick
        return min([*self.store.ticks, newest], key=lambda kept: abs(kept - tick))

    def begin_frame(self) -> None:
        self._frame_began_ns, self._first_tick_of_frame = self._parts.clock.now_ns(), self._parts.game_time.ticks
        self._spent_ns = self._last_drawn_ns = 0

    def keep_frame(self) -> None:
        """Keep the picture that this frame has drawn anyway, unless it lies between two ticks."""
        playback = self._parts.playback
        self._shown_at_ns = self._parts.clock.now_ns()
        self._game_ns = self._smoothed(self._game_ns, self._shown_at_ns - self._frame_began_ns - self._spent_ns)
        if playback.alpha > 0.999 and not playback.ticks_behind and self._wants_picture():
            self._keep(must_draw=False)

    def show_progress(self) -> None:
        """The loop shows nothing while it fast-forwards, so show a picture now and then during a jump."""
        parts = self._parts
        is_due = parts.clock.now_ns() - self._shown_at_ns > _PROGRESS_NS
        if self._is_on and is_due and parts.playback.fast_forwarding and parts.lifecycle.running:
            self._draw()
            finish_picture(parts, show_fps=False)
            parts.platform.screen.present()

    @property
    def _period_ns(self) -> float:
        return SECOND_NS / self._parts.timer.rates.fps

    def _before_tick(self) -> bool:
        """If the pictures take too long, a fast replay runs fewer ticks in this frame, and so keeps its frame rate."""
        parts, playback = self._parts, self._parts.playback
        if not self._wants_picture():
            return True
        ticks_run = parts.game_time.ticks - self._first_tick_of_frame
        if playback.fast_forwarding:
            may_stop = ticks_run > 0
        else:
            may_stop = playback.speed > 1 and ticks_run * parts.timer.dt * parts.timer.rates.fps > 0.999
        # Going on would take two more pictures: this tick's, and the frame's own.
        picture_ns = self._last_drawn_ns or self._picture_ns[True]
        needed_ns = parts.clock.now_ns() - self._frame_began_ns + 2 * picture_ns
        if may_stop and needed_ns > _SHARE_OF_A_FAST_FRAME * self._period_ns:
            self._picture_ns[True] *= _FADING_WHILE_FAST
            return False
        self._keep(must_draw=True)
        return True

    def _wants_picture(self) -> bool:
        parts, playback, tick = self._parts, self._parts.playback, self._parts.game_time.ticks
        if not (self._is_on and tick and parts.replay.reader) or tick in self.store or parts.window.minimized:
            return False
        if playback.fast_forwarding:
            return tick >= playback.seek_goal - self._ticks_before_a_jump
        is_near_the_end = tick >= parts.replay.reader.file.ticks - self._ticks_before_a_jump
        return playback.halted or playback.speed <= _FASTEST_KEPT_SPEED or is_near_the_end

    def _keep(self, must_draw: bool) -> None:
        """At the normal speed the replay must not slow down, so a very heavy game gets gaps between its pictures."""
        parts, playback = self._parts, self._parts.playback
        spare_ns = max(self._period_ns - self._game_ns, _SHARE_OF_A_LATE_FRAME * self._game_ns) - self._spent_ns
        is_watched = playback.speed <= 1 and not (playback.halted or playback.fast_forwarding)
        if is_watched and self._picture_ns[must_draw] > spare_ns:
            self._picture_ns[must_draw] *= _FADING
            return
        began_ns = parts.clock.now_ns()
        if must_draw:
            self._draw()
        self.store.add(parts.game_time.ticks, parts.graphics.read_pixels())
        took_ns = parts.clock.now_ns() - began_ns
        self._spent_ns += took_ns
        self._last_drawn_ns = took_ns if must_draw else self._last_drawn_ns
        self._picture_ns[must_draw] = self._smoothed(self._picture_ns[must_draw], took_ns)

    def _smoothed(self, usual_ns: float, latest_ns: float) -> float:
        """One slow frame, such as one that loads a level, changes the result only a little."""
        return usual_ns + _SMOOTHING * min(latest_ns - usual_ns, self._period_ns)

    def _draw(self) -> None:
        self._parts.graphics.tidy()
        draw_states(self._parts)

    def _picture(self) -> Image:
        tick = self.nearest(self.shown_tick)
        if tick not in self.store:  # This is the game's newest tick, just after a gap.
            tick = self.store.ticks[-1]
        if self._shown is None or self._shown[0] != tick:
            self._shown = tick, Image(self._parts.graphics.registry, self.store.pixels(tick), False, "a past tick")
        return self._shown[1]
