"""Short lessons, one idea each."""
