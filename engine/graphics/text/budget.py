"""Decides when a cache has grown too large."""


class Budget:
    """A cache adds the bytes that it takes to `spent`, and empties itself when `end_frame` says so."""

    def __init__(self, limit: int) -> None:
        self.spent = 0
        self._limit = limit
        self._needed: int | None = 0

    def end_frame(self) -> bool:
        """Returns whether the cache must be emptied now. In that case the count starts again."""
        # The first frame after emptying shows what one frame needs. With less room, every frame would start afresh.
        if self._needed is None:
            self._needed = self.spent
        if self.spent <= self._limit or self.spent <= 2 * self._needed:
            return False
        self.spent, self._needed = 0, None
        return True
