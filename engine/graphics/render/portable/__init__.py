"""The backend that runs everywhere, on SDL's own renderer. It holds every shortcut for software rendering.

Read `backend.py` first. Then follow a quad through `vertex_builder.py` and `submitter.py`.
Shapes begin in `shapes.py`. What SDL cannot draw is in `oversized.py` and `imitated_blends.py`.
"""
