"""Keeps track of where drawing goes, and hands what was queued to the backend."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from engine.core.color import Color
from engine.core.errors import EngineError
from engine.core.geometry import Rect
from engine.graphics.camera_motion import CameraMotion
from engine.graphics.draw_queue import DrawQueue
from engine.graphics.image import Image, ImageRegistry, registry_of
from engine.graphics.render.backend import Backend, Destination
from engine.graphics.render.quads import Quads
from engine.graphics.render.view import SCREEN, View

if TYPE_CHECKING:
    from engine.graphics.light_block import LightBlock


class DrawContext:
    """Before the target, the clip or the view changes, what was queued under the old one is drawn."""

    def __init__(self, backend: Backend, registry: ImageRegistry, queue: DrawQueue) -> None:
        self.registry = registry
        self.queue = queue
        self.backend = backend
        self.where = Destination(backend.canvas, SCREEN, None)
        self.has_camera = False
        self.hides_screen_space = False
        """While this is true, what leaves a camera for the canvas's own pixels is not drawn."""
        self.on_pixel_grid: Callable[[complex | None], None] | None = None
        """It is called with `pixel_grid` when drawing goes through another camera."""
        self.light_blocks: list[LightBlock] = []
        """The `canvas.lights` blocks that are open."""
        self._late_draws: dict[object, Callable[[], None]] | None = None
        self._shown_cameras: set[CameraMotion] | None = None  # It is None outside a state's `draw`.
        self._states_drawn = 0
        self._camera: CameraMotion | None = None
        self._viewport_clips: tuple[Rect, Rect | None] | None = None  # The clips inside and outside the viewport.
        self._clear_color: Color | None = None
        self._closed = False

    @property
    def size(self) -> tuple[int, int]:
        return self.where.target.size

    @property
    def pixel_scale(self) -> float:
        """How many real pixels lie along one of the target's units. It is 1 unless the canvas is drawn sharp."""
        return self.where.target.pixel_scale

    @property
    def pixel_grid(self) -> complex | None:
        """The factor from distances in the world to real pixels. It is None while a camera zooms or rotates."""
        if self.has_camera and self._camera:
            return self._camera.pixel_grid(self.pixel_scale)
        return self.where.view.turn * self.pixel_scale

    @property
    def camera_center(self) -> complex | None:
        """The point of the world in the middle of the viewport, while drawing through a camera."""
        if not (self.has_camera and self._camera):
            return None
        turn, shift = self.where.view
        return (complex(*(self._camera.viewport or Rect(0, 0, *self.size)).center) - shift) / turn

    @property
    def visible_area(self) -> Rect:
        """The area of the world that drawing can reach now."""
        return self.where.view.area_shown(self.where.clip or Rect(0, 0, *self.size))

    def clear(self, color: Color) -> None:
        """Fill the target or the clip. This is put off, so that clearing twice costs no more than clearing once."""
        self.queue.clear()
        self._clear_color = color

    def draw(self, quads: Quads, shift: complex = 0j) -> None:
        """Draw a batch or tiles, moved by `shift` in the world."""
        self.flush()
        if len(quads.position) and self.can_draw():
            target, (turn, view_shift), clip = self.where
            self.backend.draw_quads(Destination(target, View(turn, view_shift + shift * turn), clip), quads)

    def draw_state(self, draw: Callable[[], None]) -> None:
        """Call a state's `draw`, and then what that has given to `draw_last`."""
        late = self._late_draws = {}
        shown = self._shown_cameras = set()
        self._states_drawn += 1
        try:
            draw()
        finally:
            self._late_draws = self._shown_cameras = None
            for camera in shown:
                camera.end_showing(self._states_drawn)
        for each in late.values():
            each()

    def draw_last(self, owner: object, draw: Callable[[], None]) -> bool:
        """Have `draw` called after the state's own drawing, once for each owner. Return whether that is possible."""
        if self._late_draws is None or self.where.target is not self.backend.canvas:
            return False
        self._late_draws.pop(owner, None)
        self._late_draws[owner] = draw
        return True

    def flush(self) -> None:
        if self._clear_color:
            color, self._clear_color = self._clear_color, None
            if self.can_draw():
                self.backend.clear(self.where, color)
        if self.queue.waiting:
            target, view, _ = self.where
            records = self.queue.take(target.pixel_scale * abs(view.turn) if target.is_sharp else 1.0)
            if len(records.rows) and self.can_draw():
                self.backend.draw_records(self.where, records)

    @contextmanager
    def viewing(self, camera: CameraMotion | None, alpha: float) -> Iterator[None]:
        """Inside the block, drawing goes through the camera and stays in its viewport."""
        outer = self.where
        before = outer, self.has_camera, self._camera, self._viewport_clips
        view = camera.view_at(alpha, self.pixel_scale) if camera else SCREEN
        if camera and self._shown_cameras is not None:
            self._shown_cameras.add(camera)
            camera.note_shown(view)
        clip, viewport_clips = outer.clip, None
        if self._viewport_clips and clip is self._viewport_clips[0]:
            clip = self._viewport_clips[1]
        if camera and camera.viewport:
            viewport_clips = camera.viewport.intersection(clip or Rect(0, 0, *self.size)), clip
            clip = viewport_clips[0]
        elif not camera and self.has_camera and self.hides_screen_space:
            clip = Rect(0, 0, 0, 0)
        # A clear that is still put off can wait if only the view changes, because no view affects it.
        if clip != outer.clip or (view != outer.view and self.queue.waiting):
            self.flush()
        self.where, self.has_camera = Destination(outer.target, view, clip), camera is not None
        self._camera, self._viewport_clips = camera, viewport_clips
        try:
            self._announce_pixel_grid()
            yield
            if clip != outer.clip or (view != outer.view and self.queue.waiting):
                self.flush()
        finally:
            if clip != outer.clip:  # What a block left behind when it raised must not leave its viewport.
                self.queue.clear()
                self._clear_color = None
            self.where, self.has_camera, self._camera, self._viewport_clips = before
        self._announce_pixel_grid()

    def _announce_pixel_grid(self) -> None:
        if self.on_pixel_grid and self.has_camera:
            self.on_pixel_grid(self.pixel_grid)

    @contextmanager
    def clipping(self, area: Rect) -> Iterator[None]:
        clip = area.intersection(self.where.clip or Rect(0, 0, *self.size))
        with self.drawing_to(self.where._replace(clip=clip), self.has_camera):
            yield

    @contextmanager
    def onto(self, image: Image) -> Iterator[None]:
        """The block draws on a copy of the image, which replaces the image's picture unless the block raises."""
        self.flush()
        self._require_open()
        target = self.backend.open_image(image.__engine__.entry, image.size)
        try:
            with self.drawing_to(Destination(target, SCREEN, None), False):
                yield
            self._require_open()
            registry_of(image)  # This raises if the block has released the image.
        except BaseException:
            if not self._closed:
                self.backend.drop_image(target)
            raise
        self.registry.note_drawn_on(image, self.backend.keep_image(target, image.__engine__.entry))

    @contextmanager
    def on_window(self) -> Iterator[None]:
        """Draw over the picture as the window shows it, in the window's points."""
        with self.drawing_to(self.backend.over_window(), False):
            yield

    def close(self) -> None:
        self._closed = True

    @contextmanager
    def drawing_to(self, where: Destination, has_camera: bool) -> Iterator[None]:
        """Inside the block, drawing goes to `where`. All of it has reached the backend when the block ends."""
        self.flush()
        outer = self.where, self.has_camera
        self.where, self.has_camera = where, has_camera
        try:
            yield
            self.flush()
        finally:
            # What a block left behind when it raised must not end up on the outer target.
            self.queue.clear()
            self._clear_color = None
            self.where, self.has_camera = outer

    def can_draw(self) -> bool:
        """It is false while the clip is empty, and it raises once the engine is closed."""
        self._require_open()
        clip = self.where.clip
        return not clip or bool(clip.width and clip.height)

    def _require_open(self) -> None:
        if self._closed:
            raise EngineError("The engine is closed. Draw before close().")
