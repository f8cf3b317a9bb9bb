"""Everything drawn becomes quads: see `quads.py` for the one vertex builder."""
