"""Maps that have been loaded. Read `tilemap.py` first."""
