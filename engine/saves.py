"""`game.saves`: named slots of plain data that survive the game."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from reprlib import repr as brief
from typing import Any

from engine.core import checks
from engine.core.errors import SaveError, warn
from engine.formats.save_file import FORMAT, Damaged, Save, decode_save, encode_save, slot_name
from engine.formats.save_store import Store
from engine.replay.recorder import Recorder

PREFERENCES_SLOT = "engine-settings"


class _NoDefault:
    def __repr__(self) -> str:
        return "<no default>"


_NO_DEFAULT: Any = _NoDefault()


class Saves:
    """Named slots of plain data, which are still there when the game starts again.

    Under a replay or a `Harness` the slots live in memory, so the player's real ones are never touched.
    """

    def __init__(self, store: Store, recorder: Recorder) -> None:
        self._store = store
        self._recorder = recorder
        self._known_to_replay: set[str] = set()  # The recording holds these, or its replay writes them itself.
        self._listed_in_replay: set[str] | None = None

    def save(self, slot: str, data: Any, *, version: int = 1) -> None:
        """Store `data` in the slot called `slot`. `version` is the game's own number for the layout of `data`.

        Raises `SaveError`, and keeps what was there, if the data is not plain, the slot holds a newer version,
        or the file cannot be written.
        """
        name, version = slot_name(slot), checks.whole("version", version, 0)
        content = encode_save(data, version)
        with self._replayable("save", name):
            try:
                if old := self._read(name):
                    self._refuse_newer(name, old, version)
            except Damaged as cause:
                if backup := self._good_backup(name):
                    self._refuse_newer(name, backup, version)
                described = self._store.describe(name)
                warn(f"{described} is damaged ({cause}). It was kept in {self._store.set_aside(name)}.")
            self._store.write(name, content)
        self._known_to_replay.add(name)

    def load(
        self,
        slot: str,
        default: Any = _NO_DEFAULT,
        *,
        version: int | None = None,
        migrations: Mapping[int, Callable[[Any], Any]] | None = None,
    ) -> Any:
        """The data in the slot called `slot`. An empty slot gives `default`, or None if there is no default.

        With `version`, older data goes through `migrations[n]`, which turns version n into n + 1.
        A damaged file is set aside with a warning, and its backup or else `default` is used.
        If there is neither, that raises `SaveError` once.
        """
        name, wanted = slot_name(slot), None if version is None else checks.whole("version", version, 0)
        if migrations is not None and not isinstance(migrations, Mapping):
            raise SaveError(f"migrations must be a dict such as {{1: function}}, not {brief(migrations)}.")
        with self._replayable("load", name):
            try:
                stored = self._read(name)
            except Damaged as cause:
                stored = self._recover(name, cause, has_default=default is not _NO_DEFAULT)
        if name not in self._known_to_replay:
            self._known_to_replay.add(name)
            self._recorder.add_save(name, stored.content if stored else None)
        if stored is None:
            return None if default is _NO_DEFAULT else default
        self._refuse_newer(name, stored, wanted)
        data = stored.data
        for step in range(stored.version, wanted or 0):
            if not migrations or step not in migrations:
                raise SaveError(
                    f"{self._store.describe(name)} is version {stored.version}, and nothing turns version {step} "
                    f"into {step + 1}. Pass migrations={{{step}: function}} to load."
                )
            data = migrations[step](data)
        return data

    def delete(self, slot: str) -> None:
        """Empty the slot called `slot`. It does nothing if that is empty already."""
        name = slot_name(slot)
        with self._replayable("delete", name):
            self._store.write(name, None)
        self._known_to_replay.add(name)

    def slots(self) -> list[str]:
        """The names of the slots that the game has saved and can load, in lower case and in order."""
        with self._replayable("list", ""):
            names = sorted(filter(self._can_load, self._store.names() - {PREFERENCES_SLOT}))
        news = set(names) - self._known_to_replay - (self._listed_in_replay or set())
        if news or self._listed_in_replay is None:
            self._listed_in_replay = news | (self._listed_in_replay or set())
            self._recorder.add_slot_names(sorted(news))
        return names

    def _read(self, name: str) -> Save | None:
        content = self._store.read(name)
        return None if content is None else decode_save(content)

    def _good_backup(self, name: str) -> Save | None:
        with suppress(Damaged):
            return decode_save(self._store.read_backup(name) or b"")
        return None

    def _recover(self, name: str, cause: Damaged, has_default: bool) -> Save | None:
        """Set a damaged slot aside, and bring its backup back if that is good."""
        report, backup = f"{self._store.describe(name)} is damaged ({cause}).", self._good_backup(name)
        try:
            report += f" It was kept in {self._store.set_aside(name)}."
            if backup:
                self._store.write(name, backup.content)
        except SaveError as error:  # A read-only folder must not stop the game either.
            report += f" {error}"
        if not (backup or has_default):
            raise SaveError(f"{report} The slot is now empty.") from None
        warn(f"{report} The game goes on with {'the last good copy' if backup else 'an empty slot'}.")
        return backup

    def _can_load(self, name: str) -> bool:
        try:
            if slot_name(name) != name:  # A copy that somebody made, such as "slot 1 - Copy".
                return False
            stored = self._read(name)
        except Damaged:
            stored = self._good_backup(name)
        except SaveError:
            return False
        return stored.format <= FORMAT if stored else self._store.exists_unread(name)

    def _refuse_newer(self, name: str, stored: Save, newest: int | None) -> None:
        described = self._store.describe(name)
        if stored.format > FORMAT:
            raise SaveError(f"{described} is from a newer steadyloop, and was left as it is. Upgrade the game.")
        if newest is not None and stored.version > newest:
            raise SaveError(
                f"{described} is version {stored.version}, newer than version {newest}, and was left as it is. "
                "Upgrade the game, or pass the right version=."
            )

    @contextmanager
    def _replayable(self, action: str, name: str) -> Iterator[None]:
        """A game may act on a failure, such as a full disk, so its replay has to meet the same failure."""
        try:
            self._store.repeat_failure(action, name)
            yield
        except SaveError as error:
            self._recorder.add_save_error(action, name, str(error))
            raise
