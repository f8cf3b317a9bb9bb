"""`python -m engine.demo`: the same demo as main.py, from an installed package."""

from .launch import launch

with launch(fps=30) as game:
    game.run()
