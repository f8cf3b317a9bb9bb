"""All that a game draws with: the canvas, images, sprites, batches, text and the camera.

Read `canvas.py` first. It turns each call into a record, and `draw_context.py` hands the records to a backend.
The backends are in `render/`, and no file outside that folder knows which of them is running.
"""
