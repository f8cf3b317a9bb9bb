"""The player's settings: volumes, fullscreen and bindings. `SettingsState` saves them, and `Engine` applies them."""

from typing import Any

from engine.audio import Audio
from engine.core.errors import EngineError, SaveError, warn
from engine.input.bindings import Bindings, choices_as_data, choices_from_data
from engine.saves import SETTINGS_SLOT, Saves

VOLUMES = ("master_volume", "music_volume", "effects_volume")


def save_player_settings(saves: Saves, audio: Audio, bindings: Bindings, fullscreen: bool) -> None:
    """Save the settings. Only the bindings that the player changed are saved, so a new version can change the rest."""
    settings = {name: getattr(audio, name) for name in VOLUMES}
    settings["bindings"], own = choices_as_data(bindings.local)
    if own:
        settings["player_bindings"] = own
    try:
        saves.save(SETTINGS_SLOT, {**settings, "fullscreen": fullscreen})
    except SaveError as error:  # A school's PC may not allow writing, and that should not end the game.
        warn(f"The settings apply until the game ends, but were not saved: {error}")


def apply_player_settings(saves: Saves, audio: Audio, bindings: Bindings) -> Any:
    """Set the saved volumes and bindings. Return the saved choice of fullscreen, or None if there is none."""
    try:
        saved: dict[str, Any] = saves.load(SETTINGS_SLOT, {}, version=1)
        for name in VOLUMES:
            setattr(audio, name, saved.get(name, 1))
        bindings.restore(choices_from_data(saved.get("bindings", {}), saved.get("player_bindings", {})))
    except (EngineError, AttributeError) as error:  # Bad settings must never keep a game from starting.
        warn(f"The saved settings ({SETTINGS_SLOT}) were not used: {error}")
        return None
    return saved.get("fullscreen")
