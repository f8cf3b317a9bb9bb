"""The backend for a GPU: OpenGL 3.3 through moderngl, with one instance for each picture or shape.

Read `backend.py` first, and then `shaders/records.vert`, which turns a record into the corners of a quad.
Every texture holds premultiplied alpha, and has its top row first. Only the window is the other way up.
"""
