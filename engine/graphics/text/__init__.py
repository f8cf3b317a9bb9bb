"""Fonts and text. Read `layout.py` first."""
