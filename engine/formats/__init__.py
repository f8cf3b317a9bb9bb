"""Readers for files that other programs write, free of SDL."""
