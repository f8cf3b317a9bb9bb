"""Game objects and the world that holds them."""
