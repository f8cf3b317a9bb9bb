"""Waking on time from sleeps that always end a little late."""

from collections import deque

from engine.timing.clock import MILLISECOND_NS, Clock


class Oversleep:
    """How late one kind of sleep tends to end, learnt from its recent ones."""

    def __init__(self, first_guess_ns: int, limit_ns: int) -> None:
        self._recent_ns = deque([first_guess_ns] * 4, maxlen=32)
        self._limit_ns = limit_ns
        self.usual_ns = first_guess_ns

    def observe(self, late_ns: int) -> None:
        self._recent_ns.append(max(late_ns, 0))
        # Not the worst: one hiccup of the system would make the next 32 frames spin for nothing.
        ranked = sorted(self._recent_ns)
        self.usual_ns = min(ranked[len(ranked) * 13 // 16], self._limit_ns)


class Sleeper:
    """Reaches a deadline in three steps, each finer and more costly than the one before."""

    SAFETY_NS = 10_000
    FAR_TOO_LATE_NS = 3 * MILLISECOND_NS

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._coarse = _first_coarse_guess()
        self._fine = Oversleep(150_000, limit_ns=MILLISECOND_NS)
        self._delay_is_trusted = True
        self._far_too_late: deque[bool] = deque(maxlen=16)

    def sleep_until(self, deadline_ns: int) -> None:
        clock = self._clock
        spin_from_ns = deadline_ns - self._fine.usual_ns - self.SAFETY_NS

        # 1. SDL_Delay, for the whole milliseconds.
        now_ns = clock.now_ns()
        whole_ms = (spin_from_ns - now_ns - self._coarse.usual_ns) // MILLISECOND_NS
        if whole_ms > 0:
            if self._delay_is_trusted:
                clock.delay_ms(whole_ms)
            else:
                clock.sleep_ns(whole_ms * MILLISECOND_NS)
            expected_ns, now_ns = now_ns + whole_ms * MILLISECOND_NS, clock.now_ns()
            self._coarse.observe(now_ns - expected_ns)
            if self._delay_is_trusted:
                self._judge_delay(now_ns - expected_ns)
        else:
            self._coarse.observe(0)  # an estimate that is never tested must fade, or it would stick

        # 2. A fine sleep, for the fraction of a millisecond that is left.
        if now_ns < spin_from_ns:
            clock.sleep_ns(spin_from_ns - now_ns)
            self._fine.observe(clock.now_ns() - spin_from_ns)
        else:
            self._fine.observe(0)

        # 3. A spin, for the few microseconds that no sleep can promise.
        clock.spin_until(deadline_ns)

    def _judge_delay(self, late_ns: int) -> None:
        """Windows 11 lets SDL_Delay end up to 15.6 ms late while the window is hidden.

        The fine sleep has a timer of its own and costs no more, so it then takes over the first step for good.
        """
        self._far_too_late.append(late_ns > self.FAR_TOO_LATE_NS)
        if sum(self._far_too_late) >= 2:  # A single one can be any hiccup of the system.
            self._delay_is_trusted = False
            self._coarse = _first_coarse_guess()


def _first_coarse_guess() -> Oversleep:
    return Oversleep(MILLISECOND_NS, limit_ns=20 * MILLISECOND_NS)
