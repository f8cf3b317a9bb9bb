"""Wakes up on time, although the system's sleeps always end a little late."""

from collections import deque

from engine.timing.clock import MILLISECOND_NS, Clock


class Oversleep:
    """Estimates how late one kind of sleep usually ends, from its most recent sleeps."""

    def __init__(self, first_guess_ns: int, limit_ns: int) -> None:
        self._recent_ns = deque([first_guess_ns] * 4, maxlen=32)
        self._limit_ns = limit_ns
        self.usual_ns = first_guess_ns

    def observe(self, late_ns: int) -> None:
        self._recent_ns.append(max(late_ns, 0))
        # The worst one is not used. Otherwise one long delay would make the next 32 frames spin for no reason.
        ranked = sorted(self._recent_ns)
        self.usual_ns = min(ranked[len(ranked) * 13 // 16], self._limit_ns)


class Sleeper:
    """Waits until a deadline in three steps. Each step is more exact than the one before, and uses more processor."""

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
                self._check_delay(now_ns - expected_ns)
        else:
            # Let the estimate fall. Otherwise one that is too high would prevent this step for ever.
            self._coarse.observe(0)

        # 2. A fine sleep, for the fraction of a millisecond that is left.
        if now_ns < spin_from_ns:
            clock.sleep_ns(spin_from_ns - now_ns)
            self._fine.observe(clock.now_ns() - spin_from_ns)
        else:
            self._fine.observe(0)

        # 3. A busy loop, for the last few microseconds. No sleep is exact enough for those.
        clock.spin_until(deadline_ns)

    def _check_delay(self, late_ns: int) -> None:
        """Stop using SDL_Delay if it often ends far too late.

        On Windows 11, a hidden window makes it up to 15.6 ms late.
        The fine sleep has its own timer and costs no more, so it does the first step from then on.
        """
        self._far_too_late.append(late_ns > self.FAR_TOO_LATE_NS)
        if sum(self._far_too_late) >= 2:  # A single late sleep can have any cause.
            self._delay_is_trusted = False
            self._coarse = _first_coarse_guess()


def _first_coarse_guess() -> Oversleep:
    return Oversleep(MILLISECOND_NS, limit_ns=20 * MILLISECOND_NS)
