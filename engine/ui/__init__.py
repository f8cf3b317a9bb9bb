"""Menus that work with the keyboard, the mouse and a pad.

Read `menu.py` first. Its rows are in `widgets.py` and `text_field.py`, and `theme.py` says how they look.
`settings_state.py` is a finished screen for the player's settings, which `player_settings.py` saves and loads.
"""
