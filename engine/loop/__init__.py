"""What `Engine`'s five calls are made of.

Read `tick.py` first: it lists the steps of one tick. `draw.py` does the same for a frame's picture.

- `parts.py` opens everything that an engine is made of, as `config.py` says.
- `lifecycle.py` knows whether the engine is running, and closes it.
- `events.py` sends each event to the window, a plugin or the next tick.
- `playback.py` decides how many ticks a frame runs. `replay_session.py` records them and checks a replay.
- `stack.py` holds the states, and `state_changes.py` applies a change to them.
- `plugin.py` is how the tools in `engine.devtools` join in. Nothing here imports them.
"""
