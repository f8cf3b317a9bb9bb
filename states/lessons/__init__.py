"""Short lessons. Each file shows one idea, and can be read alone. docs/teaching.md gives an order for them."""
