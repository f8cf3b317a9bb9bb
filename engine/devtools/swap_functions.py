"""Gives new code to the functions that already exist.

The function objects stay the same. So the new code also reaches the timers, menus and decorators that hold them.
"""

from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from inspect import CO_ASYNC_GENERATOR, CO_COROUTINE, CO_GENERATOR
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

from engine.devtools.swap_log import SwapLog

_KIND_FLAGS = CO_GENERATOR | CO_COROUTINE | CO_ASYNC_GENERATOR
_FORWARDER = """
def enclose({variables}):
    def forward(*args, **kwargs):
        lambda: ({variables})
        target = "target"
        return target(*args, **kwargs)
"""


def swap_functions(
    module: ModuleType, functions: list[FunctionType], old: CodeType, new: CodeType, log: SwapLog
) -> None:
    """`old` and `new` are the code of the whole module. `functions` gains those that have to be made anew."""
    new_by_name = _by_name(new)
    successors: dict[Any, CodeType] = {}
    for name, old_codes in _by_name(old).items():
        for before, after in _pairs(old_codes, new_by_name.get(name, [])):
            successors[before] = successors[_place(before)] = after
            if _behaviour(before) != _behaviour(after):
                log.edited |= {before, after}
    for function in list(functions):
        code = function.__code__
        if function.__globals__ is not vars(module) or code.co_filename != new.co_filename:
            continue
        namesakes = new_by_name.get(code.co_qualname, [])
        # A function that was cut in one save and pasted in a later one is found by its name alone.
        only = namesakes[0] if len(namesakes) == 1 and code.co_name != "<lambda>" else None
        if successor := successors.get(code) or successors.get(_place(code), only):
            functions += _give_code(function, successor, module, log)


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """Yield this code, and that of all the functions and classes inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def _by_name(module_code: CodeType) -> dict[str, list[CodeType]]:
    found = defaultdict(list)
    for code in codes_in(module_code):
        if code.co_name != "__annotate__":  # Python 3.14 makes these for type annotations.
            found[code.co_qualname].append(code)
    return found


def _pairs(old: list[CodeType], new: list[CodeType]) -> Iterator[tuple[CodeType, CodeType]]:
    """Pair the functions of one name, such as the lambdas of a menu. A new one must not take its neighbour's place."""
    matcher = SequenceMatcher(None, list(map(_behaviour, old)), list(map(_behaviour, new)), autojunk=False)
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        before, after = old[old_start:old_end], new[new_start:new_end]
        # A property's getter and setter share a name, but not their parameters.
        if len(before) != len(after) and old[0].co_name != "<lambda>":
            after = [code for code in after if _parameters(code) in map(_parameters, before)]
            before = [code for code in before if _parameters(code) in map(_parameters, after)]
        if len(before) == len(after):
            yield from zip(before, after, strict=True)


def _behaviour(code: CodeType) -> tuple[Any, ...]:
    """What the code does, without its place in the file."""
    constants = (_behaviour(each) if isinstance(each, CodeType) else repr(each) for each in code.co_consts)
    return code.co_code, code.co_names, code.co_varnames, code.co_freevars, *constants


def _place(code: CodeType) -> tuple[Any, ...]:
    """Identify the code by its place. Its bytes differ when a statement is compiled without the rest of its file."""
    last = max((line or 0, column or 0) for _, line, _, column in code.co_positions())
    return code.co_qualname, code.co_firstlineno, last


def _parameters(code: CodeType) -> tuple[str, ...]:
    return code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]


def _give_code(function: FunctionType, code: CodeType, module: ModuleType, log: SwapLog) -> list[FunctionType]:
    """Return any function that had to be made for this."""
    old = function.__code__
    is_inner = "<locals>" in code.co_qualname
    if is_inner and _parameters(old) != _parameters(code) and code.co_name == "<lambda>":
        return []  # The values of its new parameters are not known, so it stays as it is.
    if old.co_freevars == code.co_freevars and not (old.co_flags ^ code.co_flags) & _KIND_FLAGS:
        log.assign(function, "__code__", code)
        return []
    # Python cannot change a function's closure, as a first `super()` would. So the function calls a new one instead.
    cells = dict(zip(old.co_freevars, function.__closure__ or (), strict=True))
    if not is_inner:
        owner: Any = module
        for name in code.co_qualname.split(".")[:-1]:
            owner = getattr(owner, name, None)
        cells.setdefault("__class__", CellType(owner))
    if missing := set(code.co_freevars) - set(cells):
        log.limits.append(f"A function inside {code.co_qualname.split('.<')[0]} was made without {min(missing)}.")
        return []
    closure = tuple(cells[name] for name in code.co_freevars)
    target = FunctionType(code, function.__globals__, function.__name__, function.__defaults__, closure)
    target.__kwdefaults__ = function.__kwdefaults__
    log.assign(function, "__code__", _forwarder(old, target))
    return [target]


def _forwarder(old: CodeType, target: FunctionType) -> CodeType:
    """Make code that fits the closure of `old`, and only calls `target`."""
    variables = ", ".join(f"cell{number}" for number in range(len(old.co_freevars)))
    _, _, code, _ = codes_in(compile(_FORWARDER.format(variables=variables), "<live reload>", "exec"))
    return code.replace(co_consts=tuple(target if each == "target" else each for each in code.co_consts))
