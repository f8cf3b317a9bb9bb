"""Tools for the person who develops a game. The loop does not depend on any of them.

Read `standard_plugins.py` first: it chooses the tools that run inside a game.

- `command_line.py` has a game's options. `measurement.py`, `gif.py` and `rewind.py` carry them out.
- `watch.py`, `live.py` and `hot_swap.py` are live reload. `restart.py` starts the game again for that.
- `overlay.py` is the F3 overlay, `crash_report.py` saves the replay of a crash, and `pictures.py` compares screenshots.
- `cli.py` is the `steadyloop` command. It uses `scaffold.py`, `doctor.py` and `bundle.py`.
"""
