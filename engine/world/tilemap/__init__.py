"""Tiled maps in a running game. Read `tilemap.py` and `layer.py` first. `engine/formats/tiled` reads the files.

`map_record.py` and `layer_cells.py` hold the data behind those two classes, and `tile_images.py` cuts out the tiles.
`layer_view.py` draws a layer. `map_objects.py` makes game objects from a map's objects, and `tile_picture.py` is
the sprite of such an object.
"""
