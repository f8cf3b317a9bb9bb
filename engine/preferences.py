"""The player's volumes, fullscreen and bindings: saved by the settings state, applied when an engine starts."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from engine.core.errors import EngineError, SaveError, warn
from engine.input.bindings import Bindings
from engine.saves import PREFERENCES_SLOT as SLOT

if TYPE_CHECKING:
    from engine.game import Engine

VOLUMES = ("master_volume", "music_volume", "effects_volume")


def save_preferences(game: Engine, bindings: Bindings) -> None:
    """Only the bindings that the player changed are kept, so a later version can change the others."""
    volumes = {name: getattr(game.audio, name) for name in VOLUMES}
    try:
        game.saves.save(SLOT, {**volumes, "fullscreen": game.fullscreen, "bindings": bindings.as_data(bindings.chosen)})
    except SaveError as error:  # a lab PC may allow no writing, and that should not end the game
        warn(f"The settings apply until the game ends, but were not saved: {error}")


def load_preferences(game: Engine, bindings: Bindings) -> dict[str, Any]:
    """Applies the volumes and bindings. Bad settings must never keep a game from starting."""
    try:
        saved: dict[str, Any] = game.saves.load(SLOT, {}, version=1)
        for name in VOLUMES:
            setattr(game.audio, name, saved.get(name, 1))
        bindings.choose(saved.get("bindings", {}))
    except (EngineError, AttributeError) as error:
        warn(f"The saved settings ({SLOT}) were not used: {error}")
        return {}
    return saved
