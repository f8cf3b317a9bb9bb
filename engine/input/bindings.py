"""Keeps which controls (keys and buttons) trigger which actions."""

from collections.abc import Iterable, Mapping, Sequence
from reprlib import repr as brief

from engine.core.errors import EngineError
from engine.input.controls import control_named, short_name

Actions = Mapping[str, Sequence[str]]
_Controls = dict[str, tuple[str, ...]]

_BUILT_IN: Actions = {
    "left": ("left", "a", "pad:left", "pad:left_stick_left"),
    "right": ("right", "d", "pad:right", "pad:left_stick_right"),
    "up": ("up", "w", "pad:up", "pad:left_stick_up"),
    "down": ("down", "s", "pad:down", "pad:left_stick_down"),
    "confirm": ("enter", "space", "keypad_enter", "pad:a"),
    "cancel": ("escape", "pad:b"),
}


class Bindings:
    """The controls of each action.

    They come from four places: the built-in actions, the game, the states, and the player's own choices. When two
    places name the same action, the later one in that list is used.
    """

    def __init__(self, actions: Actions | None = None) -> None:
        self.controls: _Controls = {}
        self.triggers: dict[str, list[str]] = {}
        """For each bound control, the actions that it triggers."""
        self.chosen: _Controls = {}
        """The bindings that were set while the game ran. Replays and the player's settings store only these."""
        self.version = 0
        self._games = _checked(_BUILT_IN) | _checked({} if actions is None else actions)
        self._states: _Controls = {}
        self._resolved: dict[str, str] = {}
        self._combine()

    def choose(self, actions: Actions, *, afresh: bool = False) -> None:
        """Set the player's own choices.

        If one of them is wrong, nothing changes. `afresh` drops all earlier choices.
        """
        self.chosen = ({} if afresh else self.chosen) | _checked(actions)
        self._combine()

    def follow(self, declared: Iterable[Actions]) -> None:
        """Use the actions of the states on the stack, bottom first. An action stays known after its state has left."""
        states = {name: controls for actions in declared if actions for name, controls in _checked(actions).items()}
        if states != self._states:
            self._games, self._states = states | self._games, states
            self._combine()

    def as_data(self, controls: _Controls | None = None) -> dict[str, list[str]]:
        listed = self.controls if controls is None else controls
        return {action: [short_name(control) for control in bound] for action, bound in listed.items()}

    def _combine(self) -> None:
        self.controls = self._games | self._states | self.chosen
        self.triggers = {}
        for action, bound in self.controls.items():
            for control in bound:
                self.triggers.setdefault(control, []).append(action)
        self._resolved.clear()
        self.version += 1

    def resolve(self, name: str) -> str:
        """Return the action called `name` or, if there is none, the control. Only a control has a colon in its name."""
        try:
            return self._resolved[name]
        except (KeyError, TypeError):
            is_action = isinstance(name, str) and name in self.controls
            resolved = name if is_action else control_named(name, tuple(self.controls))
            self._resolved[name] = resolved
            return resolved


def _checked(actions: Actions) -> _Controls:
    if not isinstance(actions, Mapping):
        raise EngineError(f'actions must be a dict such as {{"jump": ["space"]}}, not {brief(actions)}.')
    return {name: _controls_of(name, names) for name, names in actions.items()}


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
