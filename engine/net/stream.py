"""Makes a stream of bytes arrive whole and in order, although packets are lost, repeated and reordered.

TCP does that too, but it sends lost bytes again only after it has noticed the loss, and the game would wait meanwhile.
Here every byte goes into several packets in a row. Input is so small that this costs almost nothing.
"""

from collections import deque

from engine.net.packets import MAX_PIECE_BYTES

WINDOW_BYTES = 16_000
"""At most this many bytes are on their way at once."""
_COPIES = 3
_FREE_BYTES = 20  # So few bytes add little to a packet, so they are repeated until they are confirmed.


class OutgoingStream:
    def __init__(self) -> None:
        self.confirmed = 0
        """How many bytes the other peer has received."""
        self.unconfirmed = bytearray()
        self._sent = 0
        self._sent_earlier: deque[int] = deque([0], maxlen=_COPIES)

    @property
    def has_news(self) -> bool:
        return self._end() > self._sent

    def confirm(self, count: int) -> None:
        """Note that `count` more bytes have been received."""
        if 0 < count <= self._sent - self.confirmed:
            del self.unconfirmed[:count]
            self.confirmed += count

    def pieces(self, repeat_all: bool) -> list[tuple[int, bytes]]:
        """Return what to send now, as (offset, bytes) for each packet. There is always at least one."""
        self._sent_earlier.append(self._sent)
        self._sent = end = self._end()
        start = self.confirmed if repeat_all else max(min(self._sent_earlier[0], end - _FREE_BYTES), self.confirmed)
        data = bytes(self.unconfirmed[start - self.confirmed : end - self.confirmed])
        return [(start + at, data[at : at + MAX_PIECE_BYTES]) for at in range(0, len(data) or 1, MAX_PIECE_BYTES)]

    def _end(self) -> int:
        return self.confirmed + min(len(self.unconfirmed), WINDOW_BYTES)


class IncomingStream:
    def __init__(self) -> None:
        self.received = 0
        """How many bytes have arrived with no gap before them."""
        self._furthest = 0
        self._ahead = bytearray()  # These are the bytes from `received` on.
        self._arrived = bytearray()  # It has a 1 for each of those bytes that has arrived, and a 0 for the others.

    @property
    def has_gap(self) -> bool:
        return self._furthest > self.received

    def add(self, offset: int, piece: bytes) -> None:
        start, end = offset - self.received, offset + len(piece) - self.received
        if not 0 < end <= WINDOW_BYTES:
            return
        self._furthest = max(self._furthest, offset + len(piece))
        piece, start = piece[max(-start, 0) :], max(start, 0)
        for buffer, content in ((self._ahead, piece), (self._arrived, b"\1" * len(piece))):
            buffer.extend(bytes(max(end - len(buffer), 0)))
            buffer[start:end] = content

    def take(self) -> bytes:
        """Return the bytes that have become complete since the last call."""
        count = self._arrived.find(0)
        ready = bytes(self._ahead if count < 0 else self._ahead[:count])
        del self._ahead[: len(ready)], self._arrived[: len(ready)]
        self.received += len(ready)
        return ready
