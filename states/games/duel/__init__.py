"""Ice Ssireum, in which two players push each other off an ice floe. Read `bout.py` first, and then `wrestler.py`."""
