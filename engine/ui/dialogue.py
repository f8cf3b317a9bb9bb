"""A box in which a character talks."""

from engine.game_object import GameObject


class Dialogue(GameObject):
    """A box in which a character talks."""
