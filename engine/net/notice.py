"""What the player is told about a match."""


class Notice:
    """A sentence for the player. `text` is a key of the engine's words, and `values` fill its fields."""

    def __init__(self, text: str, **values: object) -> None:
        self.text, self.values = text, values

    def __str__(self) -> str:
        return self.text.format(**self.values)
