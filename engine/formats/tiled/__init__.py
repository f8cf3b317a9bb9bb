"""Reads maps from the Tiled editor.

Read `model.py` first, which says what a map holds, and then `reader.py`, which fills it in. `syntax.py` gives an XML
file the same structure as a JSON file, so one reader serves both. `grid.py` knows where each cell lies.
"""
