"""The text of the F3 overlay and of the replay bar."""

from itertools import combinations

import pytest

from engine import Rect, State
from engine.devtools.rewind import Rewinder
from engine.devtools.tool_canvas import LINE, ToolCanvas, tool_scale
from engine.testing import Network
from tests.arena import Arena


@pytest.fixture
def texts(monkeypatch):
    """`texts(harness)` runs a frame, and gives the box of each text that the tools drew."""
    boxes, draw = {}, ToolCanvas.text

    def text(tools, text, x, y, *color):
        boxes[text] = Rect(x, y, tools.text_width(text), LINE)
        draw(tools, text, x, y, *color)

    def next_frame(harness):
        boxes.clear()
        harness.run(frames=1)
        return dict(boxes)

    monkeypatch.setattr(ToolCanvas, "text", text)
    return next_frame


class AStateWithAVeryLongName(State):
    pass


@pytest.mark.parametrize("canvas", [(640, 480), (180, 320)])
@pytest.mark.parametrize("window", [(320, 180), (640, 480), (1920, 1080), (3840, 2160)])
def test_no_text_overlaps_or_leaves_the_window(play, texts, monkeypatch, display, canvas, window):
    monkeypatch.setenv("DISPLAY", display)

    def start(**options):
        harness = play(size=canvas, **options)
        for _ in range(5):
            harness.game.push_state(AStateWithAVeryLongName())
        return harness

    with start(draw=False) as recorded:
        recorded.run(ticks=10)
    harness = start(replay=recorded.recording, headless=False, renderer="software", window_size=window, debug=True)
    Rewinder(2).attach(harness.game)
    harness.press("f3")
    boxes, screen = texts(harness), harness.game.__engine__.platform.screen
    scale = tool_scale(screen)
    assert screen.window.size == window
    assert LINE * scale > window[1] / 50
    assert len(boxes) >= 12
    assert all(box.x >= 0 and box.right * scale <= window[0] >= 0 <= box.y for box in boxes.values())
    assert all(box.bottom * scale <= window[1] for box in boxes.values())
    assert not any(first.overlaps(second) for first, second in combinations(boxes.values(), 2))


def test_the_overlay_describes_a_match_over_a_menu(play, texts):
    with Network(latency=0.1, loss=0.2) as network:
        host, guest = play(network=network, debug=True), play(network=network)
        host.press("f3")
        host.game.host(Arena, code="a")
        assert "State > waiting for players" in texts(host)
        guest.game.join(Arena, "host", "a")
        host.run(seconds=4)
        shown, online = texts(host), host.game.__engine__.online
        assert online.waited_frames > 0
        assert f"input delay {online.peer.lockstep.delay}   waited {online.waited_frames}" in shown
        assert {"State > match: Arena", "objects 4   rows 0"} <= shown.keys()
        host.press("q")
        host.run(seconds=2)
        shown = texts(host)
        assert {"State", "objects 0   rows 0"} <= shown.keys()
        assert not any("delay" in text for text in shown)
