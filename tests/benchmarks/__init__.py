"""Timings beside pygame-ce, Arcade and pyglet: `python -m tests.benchmarks`."""
