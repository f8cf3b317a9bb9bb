"""The inner parts of `Engine`'s five calls.

Read `tick.py` first: it lists the steps of one tick. `draw.py` lists the steps of drawing one frame.

- `parts.py` creates all parts of an engine, from the checked arguments in `config.py`.
- `lifecycle.py` knows whether the engine is running, and closes it.
- `events.py` sends each event to the window, a plugin or the next tick.
- `playback.py` decides how many ticks a frame runs. `replay_session.py` records them and checks a replay.
- `stack.py` holds the states, and `state_changes.py` applies a change to them.
- `online.py` joins online play to the loop. `lobby.py` waits for the players, and `match.py` starts them alike.
- `window_settings.py` and `online_calls.py` hold those members of `Engine` that the lecture's class does not have.
- `plugin.py` is the base class of the tools in `engine.devtools`. Nothing here imports those tools.
"""
