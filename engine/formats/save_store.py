"""Where the bytes of save slots are kept: in a folder, or in memory for tests and replays."""

import os
import tempfile
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from engine.core.errors import SaveError
from engine.formats.save_file import MAX_SAVE_BYTES


class Store:
    """In memory. A slot that holds None is known to be empty."""

    def __init__(self) -> None:
        self.slots: dict[str, bytes | None] = {}
        self.fallback: Store | None = None
        """For slots that are not known here."""

    def describe(self, slot: str) -> str:
        return f"The save {slot!r}"

    def names(self) -> list[str]:
        return list({*self.slots, *(self.fallback.names() if self.fallback else ())})

    def read(self, slot: str) -> bytes | None:
        return self.fallback.read(slot) if self.fallback and slot not in self.slots else self.slots.get(slot)

    def write(self, slot: str, content: bytes | None) -> None:
        """None deletes."""
        self.slots[slot] = content

    def set_aside(self, slot: str) -> str:
        """Returns where it went."""
        self.slots[slot] = None
        return "memory"


class FolderStore(Store):
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def describe(self, slot: str) -> str:
        return str(self._path(slot))

    def names(self) -> list[str]:
        return [path.stem for path in self.folder.glob("*.json")]

    def read(self, slot: str) -> bytes | None:
        try:
            with self._path(slot).open("rb") as file:
                return file.read(min(os.fstat(file.fileno()).st_size, MAX_SAVE_BYTES + 1))
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise self._failure("read", slot, error) from None

    def write(self, slot: str, content: bytes | None) -> None:
        """The new file is whole on the disk before it takes the old one's name."""
        temporary = None
        try:
            if content is None:
                self._path(slot).unlink(missing_ok=True)
                return
            self.folder.mkdir(parents=True, exist_ok=True)
            descriptor, temporary = tempfile.mkstemp(".part", f"{slot}.", self.folder)
            with open(descriptor, "wb") as file:
                file.write(content)
                file.flush()
                os.fsync(descriptor)
            os.replace(temporary, self._path(slot))
        except OSError as error:
            raise self._failure("write", slot, error) from None
        finally:
            with suppress(OSError):
                os.unlink(temporary or "")

    def set_aside(self, slot: str) -> str:
        aside = self._path(slot).with_suffix(f".{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.damaged")
        try:
            self._path(slot).rename(aside)
        except OSError as error:
            raise self._failure("set aside the damaged", slot, error) from None
        return str(aside)

    def _path(self, slot: str) -> Path:
        return self.folder / f"{slot}.json"

    def _failure(self, action: str, slot: str, error: OSError) -> SaveError:
        return SaveError(
            f"Cannot {action} {self._path(slot)}: {error.strerror}. The file is as it was. "
            "Check that the disk has room and the folder can be written to."
        )
