"""Swarm, a bullet-hell shooter. Read `battle.py` first, and then `patterns.py`, whose bullet patterns are scripts."""
