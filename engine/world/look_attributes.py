"""The attributes `visible`, `alpha`, `scale`, `tint` and `flip_y`, which tell the world when they are first assigned.

Most objects never use them, and the world then never reads them. It reads them only from an object that has `Looks`.
A game may use these names for things of its own, so any value can be assigned, and reads back unchanged.
"""

from __future__ import annotations

from collections.abc import Callable, KeysView
from inspect import getattr_static
from types import MemberDescriptorType
from typing import TYPE_CHECKING, Any

from engine.world.assignments import has_own_setattr
from engine.world.looks import DEFAULTS, Looks
from engine.world.object_record import own_record

if TYPE_CHECKING:
    from engine.game_object import GameObject


class LookAttribute:
    """A descriptor that keeps an object's value in `vars`, as a plain attribute would."""

    def __set_name__(self, kind: type, name: str) -> None:
        self._name, self._default = name, DEFAULTS[name]

    def __get__(self, obj: GameObject | None, kind: type) -> Any:
        if obj is None:  # Otherwise a dataclass would take the value as the default of its own field.
            raise AttributeError(f"{kind.__name__} has no {self._name}. Each of its objects has one.")
        return obj.__dict__.get(self._name, self._default)

    def __set__(self, obj: GameObject, value: Any) -> None:
        obj.__dict__[self._name] = value
        record = obj.__engine__
        if record.looks and record.owner is obj:
            record.looks.is_settled = False
        else:
            own_looks(obj)

    def __delete__(self, obj: GameObject) -> None:
        obj.__dict__.pop(self._name, None)
        if obj.__engine__.looks:
            own_looks(obj)


def look() -> Any:
    return LookAttribute()


def own_looks(obj: GameObject) -> Looks:
    """Return the object's `Looks` for changing them. From now on, its world draws it with them."""
    record = own_record(obj)
    if record.looks:
        record.looks.is_settled = False
        return record.looks
    looks = record.looks = Looks()
    if record.owner is not None:
        obj.world.__engine__.styled.add(obj, looks)
    return looks


def keep_names_of_mixins(kind: type, base: type) -> None:
    """A mixin that comes after `base` keeps its own meaning for these names, although `base` defines them too."""
    for name in (*DEFAULTS, "flash"):
        holders = [each for each in kind.__mro__ if name in vars(each)]
        if len(holders) > 1 and holders[0] is base:
            setattr(kind, name, vars(holders[1])[name])


class StyledObjects:
    """The objects of one world that have `Looks`."""

    def __init__(self, all_objects: Callable[[], list[GameObject]]) -> None:
        self.plain_kinds: set[type] = set()
        """The classes that define none of the attributes, so that every assignment to one is noticed."""
        self._all_objects = all_objects
        self._class_names: dict[type, frozenset[str]] = {}  # The attributes that each class defines.
        self._is_stored: dict[type, bool] = {}
        # For those classes and their bases: the names in the class's namespace, and the attributes that are not in it.
        self._namespaces: dict[type, tuple[KeysView[str], list[str]]] = {}
        self._interpolated: dict[int, GameObject] = {}

    def welcome(self, obj: GameObject, was_assigned: bool) -> None:
        """An object is being spawned, and its class is new, or it may need `Looks`."""
        kind = type(obj)
        if kind not in self._is_stored:
            self._learn(kind)
        if was_assigned or kind not in self.plain_kinds:
            own_looks(obj)

    def add(self, obj: GameObject, looks: Looks) -> None:
        kind = type(obj)
        if self._is_stored.get(kind):
            self._interpolated[id(obj)] = obj
            looks.kind, looks.class_names = kind, self._class_names[kind]
            if obj.__engine__.previous and kind in self.plain_kinds:
                looks.previous = (DEFAULTS["alpha"], DEFAULTS["scale"], DEFAULTS["tint"], DEFAULTS["flip_y"])

    def forget(self, objects: list[GameObject]) -> None:
        if self._interpolated:
            for obj in objects:
                self._interpolated.pop(id(obj), None)

    def begin_tick(self) -> None:
        if self._namespaces and self._has_a_class_changed():
            self._learn_again()
        for obj in self._interpolated.values():
            looks: Any = obj.__engine__.looks
            if not looks.is_settled:
                looks.previous = looks.values(obj)

    def end_tick(self) -> None:
        """Find the changes that were not assignments, such as `vars(obj).update(...)` or the end of a flash."""
        for obj in self._interpolated.values():
            looks: Any = obj.__engine__.looks
            if looks.is_settled:
                is_flash_over = looks.flash_color and not looks.flash(obj)
                looks.is_settled = not is_flash_over and looks.can_settle(obj, looks.values(obj))

    def begin_frame(self) -> None:
        """Only a tick may give `Looks` to more objects. Those that have them show a changed class at once."""
        if self._interpolated and self._has_a_class_changed():
            for obj in self._interpolated.values():
                own_looks(obj).kind = None

    def _has_a_class_changed(self) -> bool:
        """Python reports an assignment such as `Enemy.scale = 2` to nobody."""
        return any(not names.isdisjoint(absent) for names, absent in self._namespaces.values())

    def _learn(self, kind: type) -> None:
        own = {name: found for name in DEFAULTS if type(found := getattr_static(kind, name)) is not LookAttribute}
        # Reading a property could change the game, so such a class is not interpolated.
        is_computed = any(hasattr(each, "__get__") and type(each) is not MemberDescriptorType for each in own.values())
        self._is_stored[kind] = not (is_computed or has_own_setattr(kind))
        self._class_names[kind] = frozenset(own)
        if not own:
            self.plain_kinds.add(kind)
        for base in kind.__mro__:
            if type(vars(base).get("alpha")) is LookAttribute:  # This is GameObject, which has the descriptors.
                break
            self._namespaces[base] = vars(base).keys(), [name for name in DEFAULTS if name not in vars(base)]

    def _learn_again(self) -> None:
        self.plain_kinds.clear()
        self._namespaces, self._is_stored = {}, {}
        for obj in self._all_objects():
            self.welcome(obj, False)
            if obj.__engine__.looks:
                looks = own_looks(obj)
                looks.kind, looks.class_names = type(obj), self._class_names[type(obj)]
