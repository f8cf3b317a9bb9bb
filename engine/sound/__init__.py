"""The inner parts of `engine.audio.Audio`.

Read `system.py` first: it holds the volumes. `voices.py` keeps track of the effects, and `music.py` plays the music.
"""
