"""Collisions. Read `movement.py` first."""
