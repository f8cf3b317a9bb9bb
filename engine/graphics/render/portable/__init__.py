"""The backend that runs everywhere, on SDL's own renderer. It holds every shortcut for software rendering.

Read `backend.py` first. Then follow a quad through `vertex_builder.py` and `submitter.py`.
"""
