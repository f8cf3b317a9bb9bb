"""One tick of the game. The same input always gives the same tick."""

from engine.loop.parts import Parts
from engine.loop.playback import state_speed


def run_tick(parts: Parts) -> None:
    state = parts.stack.states[-1]
    world = state.world.__engine__

    # 1. Take this tick's input, from the player, from all players of a match, or from a replay. Record it.
    events, dt = parts.online.input_for_tick() if parts.online.match else (parts.events.take(), parts.timer.dt)
    events, dt = parts.replay.input_for_tick(events, dt)
    events = state.input.__engine__.begin_tick(parts.devices.apply(events), dt)

    # 2. Note where everything is now, so that a frame can be drawn between two ticks.
    world.begin_tick(dt)
    parts.game_time.remember_positions()
    parts.sound.voices.begin_tick(dt / state_speed(state))

    # 3. Run the game's own code.
    state.handle_events(events)
    world.start_new_objects()
    state.update(dt)
    world.update(dt)

    # 4. Advance animations and the cameras, and then apply what had to wait for the end of the tick.
    parts.game_time.advance(dt)
    world.update_cameras(dt)
    world.remove_destroyed()
    del state, world  # If the state leaves now, nothing here should keep it in memory.
    parts.state_changes.apply()

    # 5. Compare the game with those of the other players, or with the replay that it follows.
    parts.online.end_tick()
    parts.replay.end_tick()
