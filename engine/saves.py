"""Keeps data from one run of a game to the next. A game uses this as `game.saves`."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from reprlib import repr as brief
from typing import Any

from engine.core import checks
from engine.core.errors import SaveError, warn
from engine.formats.save_file import FORMAT, Damaged, Save, decode_save, encode_save, slot_name
from engine.formats.save_store import Store
from engine.replay.recorder import Recorder

SETTINGS_SLOT = "engine-settings"


class _NoDefault:
    def __repr__(self) -> str:
        return "<no default>"


_NO_DEFAULT: Any = _NoDefault()


class _SlotsInUse:
    """Where the slots are kept now. During an online match they are the host's."""

    def __init__(self, store: Store) -> None:
        self.use(store)

    def use(self, store: Store) -> None:
        self.store = store
        # The recording already holds these slots, or its replay will write them itself.
        self.known_to_replay: set[str] = set()
        self.listed_in_replay: set[str] | None = None


class Saves:
    """Named slots of plain data, which are still there when the game starts again.

    In a replay or a `Harness` the slots are kept in memory, so the player's real slots are never changed.

    Example:
        progress = self.game.saves.load("slot 1", default={"level": 1})
        progress["level"] += 1
        self.game.saves.save("slot 1", progress)
    """

    def __init__(self, store: Store, recorder: Recorder) -> None:
        """The engine makes this. Use `game.saves`."""
        self.__engine__ = self._now = _SlotsInUse(store)
        self._recorder = recorder

    def save(self, slot: str, data: Any, *, version: int = 1) -> None:
        """Store data in a slot. If saving fails, the slot keeps its old data.

        Args:
            slot: The slot's name. It has up to 60 letters, digits, spaces, "-", "_" or ".". Letter case does not
                matter.
            data: Plain data: dicts with string keys, lists, strings, finite numbers, booleans and None, up to 16 MB.
            version: Your own number for the layout of the data. Increase it when you change the layout.

        Raises:
            SaveError: The data is not plain (a tuple is not), the slot holds a newer version, or the file cannot be
                written.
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
                described = self._now.store.describe(name)
                warn(f"{described} is damaged ({cause}). It was kept in {self._now.store.set_aside(name)}.")
            self._now.store.write(name, content)
        self._now.known_to_replay.add(name)

    def load(
        self,
        slot: str,
        default: Any = _NO_DEFAULT,
        *,
        version: int | None = None,
        migrations: Mapping[int, Callable[[Any], Any]] | None = None,
    ) -> Any:
        """Return the data in a slot.

        If the slot's file is damaged, it is renamed and you get a warning. The slot's backup is then used. If there is
        no good backup, `default` is used.

        Args:
            slot: The slot's name.
            default: What to return if the slot is empty. If you leave it out, an empty slot gives None.
            version: The version of the data that the game wants. By default any version is returned as it is.
            migrations: Functions that update older data. `migrations[n]` takes version n, and returns version n + 1.

        Raises:
            SaveError: The file cannot be read, its version is newer than `version`, or a migration is missing. It is
                also raised, once, for a damaged slot that has no good backup and no `default`.
        """
        name, wanted = slot_name(slot), None if version is None else checks.whole("version", version, 0)
        if migrations is not None and not isinstance(migrations, Mapping):
            raise SaveError(f"migrations must be a dict such as {{1: function}}, not {brief(migrations)}.")
        with self._replayable("load", name):
            try:
                stored = self._read(name)
            except Damaged as cause:
                stored = self._recover(name, cause, has_default=default is not _NO_DEFAULT)
        if name not in self._now.known_to_replay:
            self._now.known_to_replay.add(name)
            self._recorder.add_save(name, stored.content if stored else None)
        if stored is None:
            return None if default is _NO_DEFAULT else default
        self._refuse_newer(name, stored, wanted)
        data = stored.data
        for step in range(stored.version, wanted or 0):
            if not migrations or step not in migrations:
                raise SaveError(
                    f"{self._now.store.describe(name)} is version {stored.version}, and nothing turns version {step} "
                    f"into {step + 1}. Pass migrations={{{step}: function}} to load."
                )
            data = migrations[step](data)
        return data

    def delete(self, slot: str) -> None:
        """Empty a slot. Nothing happens if the slot is already empty.

        Args:
            slot: The slot's name.

        Raises:
            SaveError: The slot's file cannot be removed.
        """
        name = slot_name(slot)
        with self._replayable("delete", name):
            self._now.store.write(name, None)
        self._now.known_to_replay.add(name)

    def slots(self) -> list[str]:
        """Return the names of the slots that the game has saved and can load. They are in lower case, and sorted."""
        with self._replayable("list", ""):
            names = sorted(filter(self._can_load, self._now.store.names() - {SETTINGS_SLOT}))
        new_names = set(names) - self._now.known_to_replay - (self._now.listed_in_replay or set())
        if new_names or self._now.listed_in_replay is None:
            self._now.listed_in_replay = new_names | (self._now.listed_in_replay or set())
            self._recorder.add_slot_names(sorted(new_names))
        return names

    def _read(self, name: str) -> Save | None:
        content = self._now.store.read(name)
        return None if content is None else decode_save(content)

    def _good_backup(self, name: str) -> Save | None:
        with suppress(Damaged):
            return decode_save(self._now.store.read_backup(name) or b"")
        return None

    def _recover(self, name: str, cause: Damaged, has_default: bool) -> Save | None:
        """Rename a damaged slot's file, and restore the slot from its backup if the backup is good."""
        report, backup = f"{self._now.store.describe(name)} is damaged ({cause}).", self._good_backup(name)
        try:
            report += f" It was kept in {self._now.store.set_aside(name)}."
            if backup:
                self._now.store.write(name, backup.content)
        except SaveError as error:  # A read-only folder must not stop the game either.
            report += f" {error}"
        if not (backup or has_default):
            raise SaveError(f"{report} The slot is now empty.") from None
        warn(f"{report} The game goes on with {'the last good copy' if backup else 'an empty slot'}.")
        return backup

    def _can_load(self, name: str) -> bool:
        try:
            if slot_name(name) != name:  # This is a copy that somebody made, such as "slot 1 - Copy".
                return False
            stored = self._read(name)
        except Damaged:
            stored = self._good_backup(name)
        except SaveError:
            return False
        return stored.format <= FORMAT if stored else self._now.store.exists_unread(name)

    def _refuse_newer(self, name: str, stored: Save, newest: int | None) -> None:
        described = self._now.store.describe(name)
        if stored.format > FORMAT:
            raise SaveError(f"{described} is from a newer steadyloop, and was left as it is. Upgrade the game.")
        if newest is not None and stored.version > newest:
            raise SaveError(
                f"{described} is version {stored.version}, newer than version {newest}, and was left as it is. "
                "Upgrade the game, or pass the right version=."
            )

    @contextmanager
    def _replayable(self, action: str, name: str) -> Iterator[None]:
        """Record a `SaveError`, or raise the recorded one in a replay.

        A game may react to a failure such as a full disk, so its replay must get the same failure.
        """
        try:
            self._now.store.repeat_failure(action, name)
            yield
        except SaveError as error:
            self._recorder.add_save_error(action, name, str(error))
            raise


def contents_of_slots(saves: Saves) -> dict[str, bytes]:
    """Return the bytes of each slot that the game can load. A damaged slot is restored from its backup first."""
    store, contents = saves.__engine__.store, {}
    names: list[str] = []
    with suppress(SaveError):
        names = saves.slots()
    for name in names:
        with suppress(SaveError):
            try:
                decode_save(store.read(name) or b"")
            except Damaged:
                saves.load(name, None)
            if content := store.read(name):
                contents[name] = content
    return contents
