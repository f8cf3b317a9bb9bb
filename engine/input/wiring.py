"""Connects each real key and button to the names that it triggers, for all players together and for each one."""

from collections.abc import Mapping

from engine.input.owners import EVERYONE, PLAYERS, belongs_to, on_pad, own_name, split_owner

Controls = dict[str, tuple[str, ...]]
Choices = Mapping[int, Controls]
"""The bindings that were chosen for each player, and those for `EVERYONE`."""


class Wiring:
    """The connections for one version of the bindings.

    A **source** is a control as `Devices` tracks it. In a match each player has a keyboard and a mouse, so their
    sources have names such as "2:key:a". A player's pad is "pad2:a", both in a match and on one machine.
    """

    def __init__(self, shared: Controls, choices: Choices, in_match: bool) -> None:
        self._shared, self._choices, self._in_match = shared, choices, in_match
        self.actions: Controls = {} if in_match else dict(shared)
        """The sources of each action, such as "jump", and of each player's action, such as "2:jump"."""
        together: Controls = {}
        for player in PLAYERS:
            for action, bound in self.controls_of(player).items():
                sources = tuple(source for control in bound if (source := self._source(player, control)))
                self.actions[own_name(player, action)] = sources
                together[action] = together.get(action, ()) + sources
        rebound = {action for player in PLAYERS for action in choices.get(player, ())}
        self.actions |= {action: sources for action, sources in together.items() if in_match or action in rebound}
        self.triggers: dict[str, list[str]] = {}
        """For each bound source, the actions that it triggers."""
        for action, sources in self.actions.items():
            for source in sources:
                self.triggers.setdefault(source, []).append(action)

    def controls_of(self, player: int) -> Controls:
        """Return the controls of each action, as `input.player(player).bindings` lists them."""
        if player == EVERYONE:
            return self._shared
        share = {
            action: tuple(control for control in bound if self._has(player, control))
            for action, bound in self._shared.items()
        }
        return share | self._choices.get(player, {})

    def own_source(self, player: int, control: str) -> str:
        """Return the source of one of a player's controls, or "" if the control is another player's."""
        return self._source(player, control) if self._has(player, control) else ""

    def own_control(self, player: int, name: str) -> str:
        """Return the control for which a tracked name is this player's source, or "" if there is none."""
        control = on_pad(split_owner(name)[1]) if ":" in split_owner(name)[1] else ""
        return control if control and self.own_source(player, control) == name else ""

    def _has(self, player: int, control: str) -> bool:
        return (self._in_match and not control.startswith("pad")) or belongs_to(player, control)

    def _source(self, player: int, control: str) -> str:
        if control.startswith("pad"):
            if belongs_to(player, control):
                return on_pad(control, player)
            return "" if self._in_match else control  # On one machine, a player may choose any pad.
        return own_name(player, control) if self._in_match else control
