"""Menus that work with the keyboard, the mouse and a pad.

Read `menu.py` first. Its widgets are in `widgets.py`, `slot.py`, `text_field.py` and `key_binding.py`, and `theme.py`
says how they look. `layout.py` says where a menu's cells lie. `menu_control.py` reads the input for one menu,
`menu_group.py` shares the input among several, and `drag.py` carries an item. `key_repeat.py` repeats held keys.
`menu_drawing.py` and `tooltip.py` draw.
`settings_state.py` is a finished screen for the player's settings, which `player_settings.py` saves and loads.
`machine_setting.py` is the row with which that screen shows a setting during an online match.
`dialogue.py` is the box in which a character talks.
"""
