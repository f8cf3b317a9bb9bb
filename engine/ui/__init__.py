"""Menus that work by keyboard, mouse and pad, and a ready settings state."""
