"""The engine's version. setup.cfg reads it from here, and recordings store it."""

VERSION = "0.2.0"
