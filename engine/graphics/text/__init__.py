"""Fonts and text. Read `layout.py` first. It places the glyphs that `glyphs.py` renders."""
