"""After a swap of code, looks at the objects and scripts that were made by the old code."""

from collections.abc import Iterator
from traceback import walk_stack
from types import FunctionType, GeneratorType
from typing import Any

from engine.devtools.swap_log import SwapLog
from engine.devtools.swap_statements import is_affected
from engine.game_object import GameObject
from engine.state import State

_RUN_ONCE = ("__init__", "enter", "awake", "start")


def class_defaults() -> dict[type[GameObject], dict[str, Any]]:
    """For each class of game object, return the attributes that the engine gives a new one. `size` can be one."""
    kinds: list[type[GameObject]] = [GameObject]
    for kind in kinds:
        kinds += kind.__subclasses__()
    return {kind: vars(GameObject.__new__(kind)) for kind in kinds[1:] if not getattr(kind, "__abstractmethods__", ())}


def refresh_game_objects(objects: list[Any], defaults: dict[type[GameObject], dict[str, Any]], log: SwapLog) -> None:
    """Let game objects follow the constants of their classes. `defaults` are from before the swap."""
    changed = {owner for owner, _ in log.changed}
    now = {}
    for kind in defaults:
        if not changed.isdisjoint(kind.__mro__):
            vars(GameObject)["__init_subclass__"].__func__(kind)
            now[kind] = vars(GameObject.__new__(kind))
    for obj in objects:
        if (kind := type(obj)) in now:
            for name, default in defaults[kind].items():
                if name not in now[kind] and vars(obj).get(name) is default:  # It would hide the new class constant.
                    delattr(obj, name)
            for name in now[kind].keys() - vars(obj).keys():
                setattr(obj, name, now[kind][name])
            if obj.alive and any((base, "groups") in log.changed for base in kind.__mro__):
                obj.world.__engine__.groups.reassign(obj)


def left_behind(objects: list[Any], log: SwapLog) -> Iterator[str]:
    """Yield a sentence for each thing that still follows the old code."""
    kinds = dict.fromkeys(type(obj) for obj in objects if _is_in_use(obj))
    for kind in (base for each in kinds for base in each.__mro__):
        if kind in log.removed_classes:
            yield f"The game still has objects of the old class {kind.__name__}."
        for name in _RUN_ONCE:
            if isinstance(method := vars(kind).get(name), FunctionType) and (
                any((kind, each) in log.changed for each in (name, *method.__code__.co_names))
                or is_affected(method.__code__, method.__globals__, log)
            ):
                yield f"{kind.__name__}.{name} has already run, so the change reaches only new ones."
    for obj in objects:
        if type(obj) is GeneratorType and obj.gi_frame and obj.gi_code in log.edited:
            yield f"The script {obj.gi_code.co_qualname} is still running its old code."
    for frame, _ in walk_stack(None):
        if frame.f_code in log.edited and frame.f_code.co_name != "<module>":
            yield f"{frame.f_code.co_qualname} is still running its old code."


def _is_in_use(obj: Any) -> bool:
    """A destroyed object or a state that has left can stay in memory for a while."""
    return not issubclass(type(obj), State | GameObject) or bool(obj.__engine__.alive)
