"""The Stolen Bell, a top-down adventure. Read `area.py` first, and then `hero.py` and `people.py`."""
