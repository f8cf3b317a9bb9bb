"""The player's volumes, fullscreen and bindings: saved by the settings state, applied when an engine starts."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from engine.core.errors import EngineError, warn
from engine.input.bindings import Bindings

if TYPE_CHECKING:
    from engine.game import Engine

SLOT = "engine-settings"
VOLUMES = ("master_volume", "music_volume", "effects_volume")


def save_preferences(game: Engine, bindings: Bindings) -> None:
    """Only bindings that differ from the game's are kept, so a later version can change the others."""
    volumes = {name: getattr(game.audio, name) for name in VOLUMES}
    game.saves.save(SLOT, {**volumes, "fullscreen": game.fullscreen, "bindings": bindings.changed_data()})


def load_preferences(game: Engine, bindings: Bindings) -> dict[str, Any]:
    """Applies the volumes and bindings. Bad settings must never keep a game from starting."""
    try:
        saved: dict[str, Any] = game.saves.load(SLOT, {}, version=1)
        for name in VOLUMES:
            setattr(game.audio, name, saved.get(name, 1))
        bindings.update(saved.get("bindings", {}))
    except (EngineError, AttributeError) as error:
        warn(f"The saved settings ({SLOT}) were not used: {error}")
        return {}
    return saved
