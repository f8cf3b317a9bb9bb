"""The public class for a recorded game."""

import os
from pathlib import Path
from typing import Self

from engine.core.errors import ReplayError
from engine.formats.output import check_output
from engine.replay.format import MAX_FILE_BYTES, ReplayFile


class Recording:
    """A recorded game. Give it, or the path of its file, to `Engine` or `Harness` as `replay=`.

    Example:
        with Harness(State()) as harness:
            harness.run(seconds=1)
        harness.recording.save("level1.replay")

        with Harness(State(), replay=Recording.load("level1.replay")) as again:
            again.run_to_end()
    """

    def __init__(self, data: bytes, name: str = "the recording") -> None:
        """Read a recording from memory. `Recording.load` reads one from a file.

        Args:
            data: The bytes of a replay file.
            name: What error messages call it.

        Raises:
            ReplayError: The bytes are not a replay, are damaged, or come from a newer steadyloop.
        """
        self.__engine__ = ReplayFile(data, name)

    @property
    def ticks(self) -> int:
        """The length of the recording, in ticks."""
        return self.__engine__.ticks

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read a recording from a file.

        Args:
            path: The file, which may have up to 256 MB.

        Raises:
            ReplayError: The file cannot be read, is damaged, or comes from a newer steadyloop.
        """
        try:
            with Path(path).open("rb") as file:
                if os.fstat(file.fileno()).st_size > MAX_FILE_BYTES:
                    raise ReplayError(f"{path} is over {MAX_FILE_BYTES >> 20} MB, the limit for a replay.")
                return cls(file.read(MAX_FILE_BYTES), str(path))
        except (OSError, TypeError, ValueError) as error:
            raise ReplayError(f"Cannot read the replay {path}: {error}. Check the path.") from None

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the recording to a file.

        Args:
            path: The file. If it exists, it is only replaced if it is a replay too.

        Raises:
            ReplayError: The file cannot be written, or is of another kind.
        """
        check_output(path, "replay", ReplayError)
        try:
            Path(path).write_bytes(self.__engine__.data)
        except (OSError, TypeError, ValueError) as error:
            raise ReplayError(f"Cannot write the replay {path}: {error}. Choose another path.") from None
