"""`game.saves`: named slots of plain data that survive the game."""

from collections.abc import Callable, Mapping
from reprlib import repr as brief
from typing import Any

from engine.core import checks
from engine.core.errors import SaveError, warn
from engine.formats.save_file import FORMAT, Damaged, decode_save, encode_save, slot_name
from engine.formats.save_store import Store
from engine.input.replay import Recorder


class Saves:
    """Under a replay or a `Harness` the slots live in memory, so the player's real ones are never touched."""

    def __init__(self, store: Store, recorder: Recorder) -> None:
        self._store = store
        self._recorder = recorder
        self._noted: set[str] = set()
        self._mirror: Store | None = None
        """The real slots, which get every change too once `--watch` has brought a game back."""

    def save(self, slot: str, data: Any, *, version: int = 1) -> None:
        """`version` is the game's own number for the layout of `data`."""
        name, version = slot_name(slot), checks.whole("version", version, 0)
        content = encode_save(data, version)
        for store in filter(None, (self._store, self._mirror)):
            try:
                self._stored(store, name, version)
            except _DamagedSave as report:
                warn(str(report))
        self._write(name, content)

    def load(
        self,
        slot: str,
        default: Any = None,
        *,
        version: int | None = None,
        migrations: Mapping[int, Callable[[Any], Any]] | None = None,
    ) -> Any:
        """The slot's data, or `default` if it is empty. A damaged slot is set aside, and raises `SaveError` once.

        With `version`, older data goes through `migrations[n]`, which turns version n into n + 1.
        """
        name, wanted = slot_name(slot), None if version is None else checks.whole("version", version, 0)
        if migrations is not None and not isinstance(migrations, Mapping):
            raise SaveError(f"migrations must be a dict such as {{1: function}}, not {brief(migrations)}.")
        stored = self._stored(self._store, name, wanted)
        if stored is None:
            return default
        found, data = stored
        for step in range(found, wanted or 0):
            if step not in (migrations or {}):
                cause = (
                    f"{self._store.describe(name)} is version {found}, and nothing turns version {step} into {step + 1}"
                )
                raise SaveError(f"{cause}. Pass migrations={{{step}: function}} to load.")
            data = (migrations or {})[step](data)
        return data

    def delete(self, slot: str) -> None:
        self._read(name := slot_name(slot))
        self._write(name, None)

    def slots(self) -> list[str]:
        """The names of the slots in use, in lower case and in order."""
        return [name for name in sorted(self._store.names()) if self._read(name) is not None]

    def _stored(self, store: Store, name: str, newest: int | None) -> tuple[int, Any] | None:
        content = self._read(name) if store is self._store else store.read(name)
        if content is None:
            return None
        described = store.describe(name)
        try:
            form, version, data = decode_save(content)
        except Damaged as cause:
            aside = store.set_aside(name)
            raise _DamagedSave(
                f"{described} is damaged ({cause}). It was kept in {aside}; the slot is now empty."
            ) from None
        if form > FORMAT:
            raise SaveError(f"{described} is from a newer steadyloop, and was left as it is. Upgrade the game.")
        if newest is not None and version > newest:
            raise SaveError(
                f"{described} is version {version}, newer than version {newest}, and was left as it is. "
                "Upgrade the game, or pass the right version=."
            )
        return version, data

    def _read(self, name: str) -> bytes | None:
        """A slot goes into the replay as it was when the game first looked at it."""
        content = self._store.read(name)
        if name not in self._noted:
            self._noted.add(name)
            self._recorder.add_save(name, content)
        return content

    def _write(self, name: str, content: bytes | None) -> None:
        self._store.write(name, content)
        if self._mirror:
            self._mirror.write(name, content)


class _DamagedSave(SaveError):
    pass
