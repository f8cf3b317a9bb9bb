import gc
import weakref

import pytest

from engine import GameObject, State, Vec2
from tests.speaker import listening

MIDDLE, SILENT = [8000, 8000], [0, 0]
LEFT_EDGE, RIGHT_EDGE = pytest.approx([8000, 2400], abs=40), pytest.approx([2400, 8000], abs=40)


def level_in_next_frame(speaker):
    speaker.harness.run(frames=1)
    return speaker.level()


def peak_in_next_frame(speaker):
    speaker.harness.run(frames=1)
    return speaker.samples().max(axis=0).tolist()


@pytest.mark.parametrize(("size", "zoom"), [((200, 100), 1), ((1280, 720), 1), ((200, 100), 4), ((200, 100), 0.25)])
def test_pan_and_fall_off_go_by_the_view(play, folder, size, zoom):
    with listening(play(assets=folder, size=size)) as speaker:
        camera = speaker.harness.state.camera
        camera.zoom, camera.x, camera.y = zoom, 5000, -300
        width, height = camera.view[2:]
        for across, down, level in (
            (0, height / 2, MIDDLE),
            (-width / 2, 0, LEFT_EDGE),
            (width, 0, [0, 2000]),
            (0, -height / 2 - width / 2, [2000, 2000]),
            (1.5 * width, 0, SILENT),
        ):
            voice = speaker.audio.play("level.wav", loop=True, at=Vec2(5000 + across, -300 + down))
            assert (speaker.level(), voice.volume, voice.pan, voice.playing) == (level, 1, 0, True)
            voice.stop()


def test_a_sound_follows_the_middle_of_its_object_and_the_camera(speaker):
    state = speaker.harness.state
    bee = state.world.spawn(GameObject(), 80, 50)
    bee.size = (40, 10)
    voice = speaker.audio.play("level.wav", loop=True, at=bee)
    assert speaker.level() == MIDDLE
    bee.x += 100
    assert level_in_next_frame(speaker) == RIGHT_EDGE
    state.camera.angle = 180
    assert level_in_next_frame(speaker) == LEFT_EDGE
    voice.volume, voice.pan = 0.5, 0.7
    assert speaker.level() == [4000, 4000]


def test_a_sound_stays_where_its_object_was_destroyed(speaker):
    state = speaker.harness.state
    bee = state.world.spawn(GameObject(), 100, 50)
    speaker.audio.play("long tone.wav", at=bee)
    bee.x = 0
    bee.destroy()
    assert peak_in_next_frame(speaker) == LEFT_EDGE
    state.world.spawn(bee, 9000, 0)
    state.camera.x = -100
    assert peak_in_next_frame(speaker) == RIGHT_EDGE


def test_a_sound_keeps_to_its_own_state_under_a_pause_menu(speaker):
    state = speaker.harness.state
    state.camera.x = 5000
    bee = state.world.spawn(GameObject(), 5100, 50)
    voice = speaker.audio.play("long tone.wav", at=(4900, 50))
    speaker.harness.game.push_state(State())
    assert peak_in_next_frame(speaker) == LEFT_EDGE
    voice.stop()
    speaker.audio.play("long tone.wav", at=bee)
    assert peak_in_next_frame(speaker) == RIGHT_EDGE


def test_a_loop_in_the_world_is_silent_during_a_pause_and_ends_with_its_object(speaker):
    game = speaker.harness.game
    bee = game.state.world.spawn(GameObject(), 100, 50)
    voice = speaker.audio.play("level.wav", loop=True, at=bee)
    game.push_state(State())
    assert (level_in_next_frame(speaker), voice.playing) == (SILENT, True)
    game.pop_state()
    assert level_in_next_frame(speaker) == MIDDLE
    bee.destroy()
    speaker.harness.run(1)
    assert (speaker.level(), voice.playing) == (SILENT, False)


def test_a_crowd_of_short_sounds_does_not_replace_a_loop(speaker):
    hum = speaker.audio.play("level.wav", loop=True)
    bumps = [speaker.audio.play("second.wav") for _ in range(40)]
    assert (hum.playing, bumps[0].playing, bumps[-1].playing) == (True, False, True)


def test_a_sound_outlasts_its_state_and_does_not_keep_it_in_memory(speaker):
    game = speaker.harness.game
    game.push_state(State())
    game.state.camera.x = 5000
    voice = speaker.audio.play("long tone.wav", at=game.state.world.spawn(GameObject(), 4900, 50))
    left = weakref.ref(game.state)
    game.pop_state()
    speaker.harness.run(frames=2)
    gc.collect()
    assert (left(), voice.playing, speaker.samples().max(axis=0).tolist()) == (None, True, LEFT_EDGE)


@pytest.mark.parametrize(("viewport", "level"), [((100, 0, 100, 100), MIDDLE), ((160, 0, 40, 40), SILENT)])
def test_the_other_half_of_a_split_screen_listens_and_a_minimap_does_not(speaker, viewport, level):
    state = speaker.harness.state
    state.camera.viewport = (0, 0, 100, 100)
    state.add_camera(viewport).teleport(5000, 0)
    speaker.audio.play("level.wav", loop=True, at=(5000, 0))
    assert speaker.level() == level


def test_a_target_that_loses_its_position_keeps_its_last_place(speaker):
    class Marker:
        x, y = 0, 50

    marker = Marker()
    speaker.audio.play("level.wav", loop=True, at=marker)
    marker.x = None
    assert level_in_next_frame(speaker) == LEFT_EDGE
