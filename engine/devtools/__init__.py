"""Tools for the person who develops a game. The loop does not depend on any of them.

Read `standard_plugins.py` first: it chooses the tools that run inside a game.

- `command_line.py` has a game's options. `measurement.py`, `gif.py` and `rewind.py` carry them out.
- `recent_past.py` and `picture_store.py` keep the pictures through which `rewind.py` steps back.
  `replay_bar.py` draws its bar, and `tool_canvas.py` fits the tools to the window.
- `online_options.py` carries out --host and --join.
- `watch.py` and `live.py` are live reload. `code_swap.py` swaps code, `hot_swap.py` swaps assets, and `error_pause.py`
  keeps the game after an error. `restart.py` starts the game again.
- `overlay.py` is the F3 overlay, `crash_report.py` saves the replay of a crash, and `pictures.py` compares screenshots.
- `harness_input.py` is the part of `Harness` that presses keys.
- `cli.py` is the `steadyloop` command. It uses `scaffold.py`, `doctor.py` and `bundle.py`.
"""
