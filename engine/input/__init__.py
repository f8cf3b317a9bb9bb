"""Turns events into answers such as "is jump held?". Nothing here uses SDL.

Read `input.py` first: it is the `self.input` of a game. An event (`events.py`) waits in `inbox.py` for the next tick.
Then `devices.py` works out what is held down, and `tracker.py` notes what one state has seen. `controls.py` names the
keys and buttons, and `bindings.py` connects them to actions.

All players are tracked together, and one player's actions have names such as "2:jump". `wiring.py` connects those names
to keys. `owners.py` divides one machine among the players, and `match.py` gives each player a machine.
"""
