"""Keeps the bytes of save slots, either in a folder or, for tests and replays, in memory."""

import errno
import os
import time
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from engine.core.errors import SaveError, warn
from engine.formats.save_file import MAX_SAVE_BYTES

_RETRY_SECONDS = (0.005, 0.015, 0.03, 0.05, 0.1, 0.2, 0.3, 0.3)


class Store(ABC):
    @abstractmethod
    def describe(self, slot: str) -> str:
        """Return what a message should call the slot."""

    @abstractmethod
    def names(self) -> set[str]:
        """Return the names that may be slots. Only reading one shows whether it really is a slot."""

    @abstractmethod
    def read(self, slot: str) -> bytes | None:
        """Return the slot's bytes, or None if the slot is empty."""

    @abstractmethod
    def read_backup(self, slot: str) -> bytes | None:
        """Return the second copy of what was last written, or None if there is none."""

    @abstractmethod
    def write(self, slot: str, content: bytes | None) -> None:
        """Write the slot's bytes. None deletes the slot."""

    @abstractmethod
    def set_aside(self, slot: str) -> str:
        """Empty the slot, but keep its contents somewhere else. Return where they are."""

    def exists_unread(self, slot: str) -> bool:
        """Whether a recording says that the slot can be loaded, although it does not hold the contents."""
        return False

    def repeat_failure(self, action: str, slot: str) -> None:  # noqa: B027
        """Raise the `SaveError` that the recorded game met at this point, if it met one."""


class MemoryStore(Store):
    def __init__(self) -> None:
        self.slots: dict[str, bytes | None] = {}
        """A slot that holds None is known to be empty."""
        self.fallback: Store | None = None
        """The store from which unknown slots are read. It is never written."""
        self.listed: set[str] | None = None
        """The names that `saves.slots()` gave the recorded game."""
        self.failures: dict[tuple[str, str], list[str]] = {}
        """The messages of the errors that the recorded game met in this tick, by action and slot."""

    def describe(self, slot: str) -> str:
        return f"The save {slot!r}"

    def names(self) -> set[str]:
        if self.listed is None and self.fallback:
            return self.slots.keys() | self.fallback.names()
        return self.slots.keys() | (self.listed or set())

    def read(self, slot: str) -> bytes | None:
        return self.fallback.read(slot) if self.fallback and slot not in self.slots else self.slots.get(slot)

    def read_backup(self, slot: str) -> bytes | None:
        return self.fallback.read_backup(slot) if self.fallback and slot not in self.slots else None

    def write(self, slot: str, content: bytes | None) -> None:
        self.slots[slot] = content

    def set_aside(self, slot: str) -> str:
        self.slots[slot] = None
        return "memory"

    def exists_unread(self, slot: str) -> bool:
        return slot not in self.slots and slot in (self.listed or ())

    def repeat_failure(self, action: str, slot: str) -> None:
        if messages := self.failures.get((action, slot)):
            raise SaveError(messages.pop(0))


class MirroredStore(MemoryStore):
    """The host's slots during an online match. Each change also goes to the store where they are really kept."""

    def __init__(self, real: Store) -> None:
        super().__init__()
        self._real = real

    def write(self, slot: str, content: bytes | None) -> None:
        try:
            if slot not in self.slots and self._real.read(slot) is not None:
                # The match could not load this slot, so its game does not know what it is replacing.
                warn(f"{self._real.describe(slot)} could not be used. It was kept in {self._real.set_aside(slot)}.")
            self._real.write(slot, content)
        except SaveError as error:  # An error on the host alone would make its game differ from the guests'.
            warn(str(error))
        super().write(slot, content)


class FolderStore(Store):
    """A slot is `NAME.json`, with a second copy in `NAME.backup`.

    Until `folder` exists, slots are read from the first of `earlier_folders` that does. The first change
    copies them all over. The earlier folder is never changed, because another game may share it.
    """

    def __init__(self, folder: Path, earlier_folders: Sequence[Path] = ()) -> None:
        self._folder = folder
        self._earlier_folders = earlier_folders

    def describe(self, slot: str) -> str:
        return str(self._path(slot))

    def names(self) -> set[str]:
        try:
            return {unicodedata.normalize("NFC", path.stem) for path in self._source().glob("*.json")}
        except OSError as error:
            raise _failure("list", self._source(), error) from None

    def read(self, slot: str) -> bytes | None:
        return _read(self._path(slot))

    def read_backup(self, slot: str) -> bytes | None:
        with suppress(SaveError):
            return _read(self._path(slot, ".backup"))
        return None

    def write(self, slot: str, content: bytes | None) -> None:
        path, backup = self._folder / f"{slot}.json", self._folder / f"{slot}.backup"
        try:
            if content is None and not os.path.lexists(self._path(slot)):
                return
            self._make_folder()
            if content is None:
                _with_retries(lambda: backup.unlink(missing_ok=True))
                _with_retries(lambda: path.unlink(missing_ok=True))
                return
            _replace(path, content, flush_to_disk=True)
        except OSError as error:
            raise _failure("write", path, error) from None
        with suppress(OSError):  # The slot itself is safe, and an older backup is still a good copy.
            _replace(backup, content, flush_to_disk=False)

    def set_aside(self, slot: str) -> str:
        aside = self._folder / f"{slot}.{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.damaged"
        try:
            self._make_folder()
            self._path(slot).rename(aside)
        except OSError as error:
            raise _failure("rename", self._path(slot), error) from None
        return str(aside)

    def _source(self) -> Path:
        return next(filter(os.path.isdir, [self._folder, *self._earlier_folders]), self._folder)

    def _path(self, slot: str, suffix: str = ".json") -> Path:
        return self._source() / f"{slot}{suffix}"

    def _make_folder(self) -> None:
        source = self._source()
        if source == self._folder:
            self._folder.mkdir(parents=True, exist_ok=True)
            return
        # The copy gets its real name only when it is complete. Half a copy would hide the other slots for ever.
        import shutil  # It is slow to import, and only this rare copy needs it.

        copy = _temporary_beside(self._folder)
        try:
            copy.mkdir(parents=True)
            for path in (*source.glob("*.json"), *source.glob("*.backup")):
                if path.is_file():
                    _replace(copy / path.name, path.read_bytes(), flush_to_disk=True)
            _with_retries(lambda: copy.rename(self._folder))
        finally:
            shutil.rmtree(copy, ignore_errors=True)


def open_private(path: Path) -> int:
    """Make a new file that only this user can read. Returns its descriptor, for `open`."""
    return os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0), 0o600)


def _read(path: Path) -> bytes | None:
    try:
        with path.open("rb") as file:
            return file.read(min(os.fstat(file.fileno()).st_size, MAX_SAVE_BYTES + 1))
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise _failure("read", path, error) from None


def _replace(path: Path, content: bytes, flush_to_disk: bool) -> None:
    """Write a new file completely, and only then give it the old file's name."""
    temporary = _temporary_beside(path)
    try:
        with open(open_private(temporary), "wb") as file:
            file.write(content)
            if flush_to_disk:
                file.flush()
                os.fsync(file.fileno())
        _with_retries(lambda: os.replace(temporary, path))
    finally:
        with suppress(OSError):
            temporary.unlink()


def _temporary_beside(path: Path) -> Path:
    # `tempfile` is not used. On Windows, in a folder that cannot be written, it tries two billion names.
    return path.with_name(f"{path.stem}.{os.urandom(6).hex()}.part")


def _with_retries(change: Callable[[], object]) -> None:
    """Try a file operation again for a short time if it is refused.

    Windows refuses to replace or delete a file while another program, such as a virus scanner, has it open.
    """
    for seconds in _RETRY_SECONDS:
        with suppress(PermissionError):
            change()
            return
        time.sleep(seconds)
    change()


def _failure(action: str, path: Path, error: OSError) -> SaveError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        fix = "Make room on the disk."
    elif isinstance(error, PermissionError):
        fix = "Close any other program that has it open, and check that it and its folder are not read-only."
    else:
        fix = "Check that the folder can be read and written to."
    return SaveError(f"Cannot {action} {path}: {error.strerror}. The file is as it was. {fix}")
