"""Two finished games. They use only the engine's public names. `shell.py` has what they share."""
