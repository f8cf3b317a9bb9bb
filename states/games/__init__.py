"""Two finished games, on the engine's public names alone."""
