"""Which controls trigger which actions."""

from collections.abc import Mapping, Sequence
from reprlib import repr as brief

from engine.core.errors import EngineError
from engine.input.controls import control_named, short_name

Actions = Mapping[str, Sequence[str]]

_BUILT_IN: Actions = {
    "left": ("left", "a", "pad:left", "pad:left_stick_left"),
    "right": ("right", "d", "pad:right", "pad:left_stick_right"),
    "up": ("up", "w", "pad:up", "pad:left_stick_up"),
    "down": ("down", "s", "pad:down", "pad:left_stick_down"),
    "confirm": ("enter", "space", "keypad_enter", "pad:a"),
    "cancel": ("escape", "pad:b"),
}


class Bindings:
    """The actions of a game: the built-in ones, and its own on top of them."""

    def __init__(self, actions: Actions | None = None) -> None:
        self.controls: dict[str, tuple[str, ...]] = {}
        self.triggers: dict[str, list[str]] = {}
        """For each bound control, the actions that it triggers."""
        self.version = 0
        self._resolved: dict[str, str] = {}
        self.update(_BUILT_IN)
        self.update({} if actions is None else actions)
        self._defaults = dict(self.controls)

    def update(self, actions: Actions) -> None:
        """Add or replace actions. If one is wrong, none changes."""
        if not isinstance(actions, Mapping):
            raise EngineError(f'actions must be a dict such as {{"jump": ["space"]}}, not {brief(actions)}.')
        controls = self.controls | {name: _controls_of(name, names) for name, names in actions.items()}
        if controls == self.controls:
            return
        self.controls = controls
        self.triggers = {}
        for action, bound in controls.items():
            for control in bound:
                self.triggers.setdefault(control, []).append(action)
        self._resolved.clear()
        self.version += 1

    def declare(self, actions: Actions) -> None:
        """Add the actions that the game has not yet named. A player's own choice for one stays."""
        for action, controls in Bindings(actions).controls.items() if actions else ():
            if action not in self._defaults:
                self._defaults[action] = controls
                self.update({action: self.controls.get(action, controls)})

    def reset(self) -> None:
        self.update(self._defaults)

    def changed_data(self) -> dict[str, list[str]]:
        return {a: names for a, names in self.as_data().items() if self.controls[a] != self._defaults.get(a)}

    def as_data(self) -> dict[str, list[str]]:
        return {action: [short_name(c) for c in controls] for action, controls in self.controls.items()}

    def resolve(self, name: str) -> str:
        """The action called `name` or, failing that, the control. Only controls hold a colon."""
        try:
            return self._resolved[name]
        except (KeyError, TypeError):
            is_action = isinstance(name, str) and name in self.controls
            resolved = name if is_action else control_named(name, tuple(self.controls))
            self._resolved[name] = resolved
            return resolved


def _controls_of(action: str, names: Sequence[str]) -> tuple[str, ...]:
    if not isinstance(action, str) or not action or ":" in action:
        raise EngineError(f'An action needs a name with no colon in it, such as "jump", not {brief(action)}.')
    if isinstance(names, str):
        names = [names]
    if not isinstance(names, Sequence):
        raise EngineError(f'Action {action!r} needs a list such as ["space", "pad:a"], not {brief(names)}.')
    try:
        return tuple(dict.fromkeys(control_named(name) for name in names))
    except EngineError as error:
        raise EngineError(f"In action {action!r}: {error}") from None
