"""Limits how often something may happen."""


class Allowance:
    """An amount that is used up, and grows back at a steady rate. This is known as a token bucket."""

    def __init__(self, most: float, per_second: float, now: float) -> None:
        self._most = self._left = most
        self._per_second = per_second
        self._updated_at = now

    def has(self, amount: float, now: float) -> bool:
        self._left = min(self._left + (now - self._updated_at) * self._per_second, self._most)
        self._updated_at = now
        return self._left >= amount

    def use(self, amount: float) -> None:
        self._left -= amount
