"""Fonts and text. Read `labels.py` first. It turns the texts of a frame into the records of their glyphs.

`writer.py` checks the arguments of `canvas.text`. `layout.py` and `line_breaks.py` measure and wrap, in the canvas's
units. `sizes.py` chooses the size to render at, `glyphs.py` renders, and `line_setter.py` places the glyphs of one
line. `merging.py` merges the layers of a text that fades. `budget.py` bounds the caches.

A text with `markup` or `reveal` takes a way of its own, so that plain text pays nothing for them. `markup.py` reads
the markup, `rich.py` holds the result, `rich_layout.py` wraps it, and `rich_runs.py` finds its glyphs and images.
`ruler.py` measures for game logic that must get the same answer on every system.
"""
