"""The inner parts of `engine.audio.Audio`.

Read `system.py` first: it holds the volumes. `voices.py` keeps track of the effects, and `voice.py` is what a
game holds of one. `placement.py` turns a place in the world into a volume and a pan. `music.py` plays the music.
"""
