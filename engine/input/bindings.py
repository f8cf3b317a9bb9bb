"""Keeps which controls (keys and buttons) trigger which actions."""

from collections.abc import Iterable, Mapping, Sequence
from reprlib import repr as brief
from typing import Any

from engine.core import checks
from engine.core.errors import EngineError
from engine.input.controls import MAX_PLAYERS, control_named, short_name
from engine.input.owners import EVERYONE, on_pad, own_name
from engine.input.wiring import Choices, Controls, Wiring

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
    """The controls of each action.

    They come from five places: the built-in actions, the game, the states, the choices for all players, and one
    player's own choices. When two places name the same action, the later one in that list is used.
    """

    def __init__(self, actions: Actions | None = None) -> None:
        self.controls: Controls = {}
        """The controls that the players share. One player's own choices are not in it."""
        self.local: Choices = {}
        """The choices that were made on this machine outside a match. Replays and the settings store only these."""
        self.version = 0
        self._games = checked_actions(_BUILT_IN) | checked_actions({} if actions is None else actions)
        self._states: Controls = {}
        self._met: Controls = {}
        """The actions of every state that has been on the stack."""
        self._met_before_match: Controls = {}
        self._in_match: Choices | None = None
        self._resolved: dict[str, str] = {}
        self._resolved_for: dict[tuple[int, str], str] = {}
        self._wiring: Wiring | None = None
        self._combine()

    @property
    def wiring(self) -> Wiring:
        if self._wiring is None:
            self._wiring = Wiring(self.controls, self._choices, in_match=self._in_match is not None)
        return self._wiring

    def choose(self, actions: Actions, player: int = EVERYONE, *, afresh: bool = False) -> None:
        """Set the choices of one player, or of all. If one of them is wrong, nothing changes.

        `afresh` drops the earlier choices. A choice for all players replaces each player's own for that action.
        """
        new, choices = checked_actions(actions), dict(self._choices)
        for other in choices if player == EVERYONE else choices.keys() & {player}:
            choices[other] = {
                action: bound
                for action, bound in choices[other].items()
                if not afresh and (other == player or action not in new)
            }
        choices[player] = choices.get(player, {}) | new
        if self._in_match is None:
            self.local = choices
        else:
            self._in_match = choices
        self._combine()

    def restore(self, choices: Choices) -> None:
        """Replace this machine's choices with stored ones."""
        self.local = choices
        self._combine()

    def follow(self, declared: Iterable[Actions]) -> None:
        """Use the actions of the states on the stack, bottom first. An action stays known after its state has left."""
        states = {name: bound for actions in declared if actions for name, bound in checked_actions(actions).items()}
        if states != self._states:
            self._met, self._states = states | self._met, states
            self._combine()

    def begin_match(self) -> None:
        """Set aside all that may be different on another machine: the choices, and the actions of earlier states."""
        self._in_match, self._met_before_match, self._met = {}, self._met, self._states
        self._combine()

    def end_match(self) -> None:
        self._in_match, self._met = None, self._met | self._met_before_match
        self._combine()

    def chosen_here(self) -> dict[str, list[str]]:
        """Return this machine's choices for a match, in which all of its keys and pads are one player's."""
        shared = self._met | self._games | self._states | self.local.get(EVERYONE, {})
        sources = Wiring(shared, self.local, in_match=False).actions
        chosen = (action for choices in self.local.values() for action in choices)
        return as_data({action: tuple(dict.fromkeys(map(on_pad, sources[action]))) for action in chosen})

    def as_data(self, player: int = EVERYONE) -> dict[str, list[str]]:
        return as_data(self.controls_of(player))

    def controls_of(self, player: int) -> Controls:
        return self.controls if player == EVERYONE else self.wiring.controls_of(player)

    def resolve(self, name: str) -> str:
        """Return the action called `name` or, if there is none, the control. Only a control has a colon in its name."""
        try:
            return self._resolved[name]
        except (KeyError, TypeError):
            resolved = self._resolved[name] = self.meaning(EVERYONE, name)
            return resolved

    def resolve_for(self, player: int, name: str) -> str:
        """Return the name under which one player's action or control is tracked. Another player's control gives ""."""
        try:
            return self._resolved_for[player, name]
        except (KeyError, TypeError):
            meant = self.meaning(player, name)
            resolved = self.wiring.own_source(player, meant) if ":" in meant else own_name(player, meant)
            self._resolved_for[player, name] = resolved
            return resolved

    def meaning(self, player: int, name: str) -> str:
        """Return the action or the control that `name` means to a player."""
        if isinstance(name, str) and (name in self.controls or name in self._choices.get(player, ())):
            return name
        try:
            return control_named(name, tuple(self.controls))
        except EngineError:
            # This comes last, so that one player's action called "space" cannot hide that key from the others.
            if isinstance(name, str) and any(name in chosen for chosen in self._choices.values()):
                return name
            raise

    @property
    def _choices(self) -> Choices:
        return self.local if self._in_match is None else self._in_match

    def _combine(self) -> None:
        self.controls = self._met | self._games | self._states | self._choices.get(EVERYONE, {})
        self._wiring = None
        self._resolved.clear()
        self._resolved_for.clear()
        self.version += 1


def as_data(controls: Controls) -> dict[str, list[str]]:
    return {action: [short_name(control) for control in bound] for action, bound in controls.items()}


def choices_as_data(choices: Choices) -> tuple[dict[str, list[str]], dict[str, dict[str, list[str]]]]:
    """Return the choices for all players, and each player's own under that player's number, in a form for JSON."""
    own = {str(player): as_data(chosen) for player, chosen in choices.items() if player != EVERYONE and chosen}
    return as_data(choices.get(EVERYONE, {})), own


def choices_from_data(shared: Any, own: Any) -> Choices:
    """Check and undo `choices_as_data`."""
    if not isinstance(own, Mapping):
        raise EngineError(f"The players' own bindings must be a dict, not {brief(own)}.")
    numbers = [str(player) for player in range(1, MAX_PLAYERS + 1)]
    choices = {int(checks.choice("player", player, numbers)): checked_actions(own[player]) for player in own}
    return {EVERYONE: checked_actions(shared), **choices}


def checked_actions(actions: Actions) -> Controls:
    """Return the controls of each action, or raise `EngineError` if `bind` would not take these actions."""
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
