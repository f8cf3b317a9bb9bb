"""Tools built on the engine: picture comparison and the command line."""
