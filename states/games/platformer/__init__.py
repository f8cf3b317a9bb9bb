"""Lantern Run: a platformer of three levels."""
