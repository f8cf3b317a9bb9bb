"""The picture of one frame: the states, and then what the engine and its plugins draw over them."""

from engine.core.arrays import Pixels
from engine.formats.files import FileName
from engine.formats.output import check_output
from engine.graphics.canvas import Canvas
from engine.graphics.graphics import Graphics
from engine.graphics.image import Image
from engine.loop.online_screens import draw_match_notices, draw_waiting_screen
from engine.loop.parts import Parts
from engine.sdl.screen import letterbox
from engine.sdl.surfaces import save_png
from engine.state import State
from engine.timing.stats import FrameStats


def draw_states(parts: Parts) -> None:
    """With no state left, the last picture stays on the canvas."""
    online, words = parts.online, parts.window.words
    if parts.playback.ticks_behind and parts.playback.past_picture:
        _draw_past_picture(parts.graphics, parts.playback.past_picture())
    elif online.lobby:
        parts.graphics.begin_frame()
        draw_waiting_screen(parts.graphics.canvas, online.lobby, words, online.now())
        parts.graphics.flush()
    elif states := parts.stack.visible():
        canvas = parts.graphics.canvas
        with parts.lifecycle.game_code("draw"):
            parts.graphics.begin_frame()
            for state in () if parts.transitions.hides_states else states:
                # Nothing moves in a state that is under another, so it is drawn exactly at its last tick.
                canvas.alpha = parts.playback.alpha if state is states[-1] else 1.0
                if state is states[0] and state.world.map and state.world.map.background:
                    canvas.clear(state.world.map.background)
                _draw_state(state, canvas)
            parts.transitions.draw(canvas)
            if parts.events.waits_for_focus:
                _draw_click_to_start(canvas, words["Click to start"])
            if online.match:
                draw_match_notices(canvas, online, words)
            parts.graphics.flush()
    parts.lifecycle.picture_is_drawn()


def finish_picture(parts: Parts, show_fps: bool) -> None:
    """Add the fps label and the plugins' drawing, and enlarge the canvas to the window."""
    graphics, plugins = parts.graphics, [plugin for plugin in parts.plugins if plugin.draws]
    if (show_fps or plugins) and parts.stack.states:
        for plugin in plugins:
            plugin.draw(graphics.canvas)
        if show_fps and not parts.window.has_overlay:
            _draw_fps_label(graphics.canvas, parts.timer.stats)
        graphics.flush()
        for plugin in plugins:
            graphics.draw_on_window(plugin.draw_on_window)
    parts.platform.screen.compose()


def screenshot(parts: Parts, path: FileName | None) -> Pixels:
    if not parts.lifecycle.drawn and parts.lifecycle.place is None:
        draw_states(parts)
    parts.lifecycle.require_open("take a screenshot")
    pixels = parts.graphics.read_pixels()
    if path is not None:
        check_output(path, "PNG picture")
        save_png(pixels, path)
    return pixels


def _draw_state(state: State, canvas: Canvas) -> None:
    with state.world.__engine__.posed(canvas) as poses:
        if getattr(state.draw, "__func__", None) is not State.draw:
            poses.pose_all()  # The game's own `draw` may look at any object.
        canvas.__engine__.draw_state(lambda: state.draw(canvas))


def _draw_past_picture(graphics: Graphics, picture: Image) -> None:
    """The canvas may have had another size then, so the picture is scaled to fit."""
    canvas = graphics.canvas
    graphics.begin_frame()
    x, y, width, _ = letterbox(picture.size, canvas.size, whole_scale=False)
    canvas.image(picture, x, y, scale=width / picture.width)
    graphics.flush()


def _draw_fps_label(canvas: Canvas, stats: FrameStats) -> None:
    """The lecture's label, such as "33 ms, 30.0 fps"."""
    label = f"{stats.frame_ms:.0f} ms, {stats.fps:.1f} fps"
    width, height = canvas.measure(label, 12)
    canvas.rect(canvas.width - width - 18, 8, width + 10, height + 2, (0, 0, 0, 170))
    canvas.text(label, canvas.width - 13, 9, 12, anchor="topright")


def _draw_click_to_start(canvas: Canvas, text: str) -> None:
    canvas.rect(0, 0, canvas.width, canvas.height, (10, 10, 20, 170))
    size = 12 * max(min(canvas.width // 200, 4), 1)
    x, y = canvas.width / 2, canvas.height / 2
    wrap = canvas.width if canvas.measure(text, size)[0] > canvas.width else None
    canvas.text(text, x, y, size, anchor="center", wrap=wrap, align="center", outline=size // 12)
