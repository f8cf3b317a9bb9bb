"""Reads and writes files. Nothing here uses SDL.

Read `files.py` first: it finds a game's files. `tiled/` reads maps and `sheets/` reads sprite sheets, both with the
help of `document.py`. `save_file.py` and `save_store.py` keep saves. `image_header.py` and `exif.py` read the headers
of images, and `output.py` prevents overwriting the wrong file.
"""
