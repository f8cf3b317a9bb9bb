"""Checks the docstrings of the public names, and writes docs/reference.md from them.

`api.py` finds the names, `page.py` makes the page, and `examples.py` checks and runs the examples.
"""
