"""What `engine.audio.Audio` is made of.

Read `system.py` first: it holds the volumes. `voices.py` keeps track of the effects, and `music.py` of the music.
"""
