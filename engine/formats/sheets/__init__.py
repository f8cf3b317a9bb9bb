"""Packed sprite sheets: files that say where each frame lies in an image. Read `reader.py` first.

`json_sheet.py` and `xml_sheet.py` read the two syntaxes into the classes of `model.py`. `tags.py` turns Aseprite's
tags into clips, and `aseprite_names.py` works out for it which frame of the sprite each exported frame is.
"""
