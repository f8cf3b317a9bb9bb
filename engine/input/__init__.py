"""Events, actions and replays, free of SDL."""
