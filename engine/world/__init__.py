"""The objects of a state, and the map that they are in. Read `engine/game_object.py` and `world.py` first.

`world_record.py` takes the objects through each tick, and `object_record.py` is what it knows about one object.
`timed.py` gives states and objects their timers, tweens and scripts. `drawing.py` and `sprite_drawing.py` draw.
`depth.py` sorts by y, `looks.py` and `look_attributes.py` hold alpha, scale and tint, and `families.py` moves children.
`pixel_overlap.py` compares two sprites.
`groups.py` and `group_names.py` keep the groups. `object_index.py` and `assignments.py` find objects by position.
`searches.py` answers questions about places.
`collision/` has movement, rays and overlaps, `navigation/` finds paths, and `tilemap/` has Tiled maps.
"""
