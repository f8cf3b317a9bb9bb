"""Events and actions, free of SDL."""
