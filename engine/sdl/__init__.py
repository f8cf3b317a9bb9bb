"""The only package that imports SDL. It owns every SDL object, and closes them in the right order.

Read `platform.py` first: it opens and closes the other parts. `window.py`, `screen.py` and `renderer.py` show the
picture, `event_pump.py` and `pads.py` read the input, and `mixer.py` plays sound. `library.py` loads SDL itself.
"""
