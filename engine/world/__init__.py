"""The objects of a state, and the map that they are in. Read `game_object.py` and `world.py` first.

Movement: `movement.py` is `move_and_slide`. It uses `bodies.py` (solids that carry and push), `pushing.py`,
`freeing.py` (getting out of a solid), `solids.py` (what is solid near a place) and `sweep.py` (the geometry).
Searching: `groups.py`, `object_index.py`, `rays.py` and `overlap.py`.
Maps: `tilemap.py`, its layers, and `map_objects.py`.
"""
