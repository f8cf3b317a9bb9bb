"""Each scene returns its update and its draw."""

import time

from engine import Engine, GameObject, Particles, SpriteBatch, State, overlaps

from . import shapes
from .measure import median_ms
from .scenes import DT, SIZE, Swarm, pictures, scroll


class Scene(State):
    def __init__(self, scene, arguments):
        self.scene, self.arguments = scene, arguments

    def enter(self):
        self.step, self.draw = self.scene(self, *self.arguments)

    def update(self, dt):
        self.step()


def time_scenes(renderer, cases):
    return [time_scene(renderer, globals()[name], arguments) for name, *arguments in cases]


def time_scenes_beside_a_gpu(cases):
    """For Mesa's no-op driver. It draws no test picture, and it skips the copy of an upload, so one is made here."""
    import moderngl

    from engine.graphics.render.gpu import self_test

    scratch = memoryview(bytearray(64 << 20))

    def counted(write):
        def write_with_a_copy(resource, data, *place):
            size = (view := memoryview(data).cast("B")).nbytes
            scratch[:size] = view
            write(resource.mglo, data, *place)

        return write_with_a_copy

    self_test.check_driver = lambda backend: None
    moderngl.Buffer.write = counted(lambda buffer, data: buffer.write(data, 0))
    moderngl.Texture.write = counted(lambda texture, data, area=None: texture.write(data, area, 0, 1))
    return time_scenes("gpu", cases)


def time_scene(renderer, scene, arguments):
    with Engine("benchmark", size=SIZE, renderer=renderer, pacing="off", timestep="lockstep") as game:
        assert renderer in ("auto", game.renderer)
        game.push_state(Scene(scene, arguments))
        return median_ms(
            lambda: (game.handle_events(), game.update(), game.draw()),
            lambda: (game.regulate_fps(), game.update_screen()),
        )


def empty(state):
    return lambda: None, lambda canvas: None


def batch(state, count, side, images, turn, tint=False):
    swarm, frames = Swarm(count, images), [state.assets.image(pixels) for pixels in pictures(images, side)]
    sprites = SpriteBatch(frames, anchor="center" if turn else "topleft")
    extra = ({"frame": swarm.image} if images > 1 else {}) | ({"angle": swarm.angle} if turn else {})
    sprites.add(position=swarm.position, velocity=swarm.velocity, **extra, **{"color": swarm.colors} if tint else {})
    return lambda: swarm.move(sprites, turn), lambda canvas: canvas.batch(sprites)


def calls(state, count, side, images, turn):
    """Nothing moves, so that only the drawing calls are timed."""
    swarm, frames = Swarm(count, images), [state.assets.image(pixels) for pixels in pictures(images, side)]
    rows = list(zip([frames[i] for i in swarm.image], *swarm.position.T.tolist(), swarm.angle.tolist(), strict=True))

    def draw(canvas):
        if turn:
            for image, x, y, angle in rows:
                canvas.image(image, x, y, angle, anchor="center")
        else:
            for image, x, y, _ in rows:
                canvas.image(image, x, y)

    return lambda: None, draw


calls_by_point = calls


def labels(state, count, size, word):
    swarm = Swarm(count)

    def draw(canvas):
        for label, (x, y) in zip(swarm.labels(word), swarm.position.tolist(), strict=True):
            canvas.text(label, x, y, size)

    return swarm.move, draw


def _moving(draw_rows):
    def scene(state, count):
        moved = Swarm(count).moving_rows()
        return lambda: None, lambda canvas: draw_rows(canvas, moved())

    return scene


rectangles, circles, lines, polygons = map(_moving, (shapes.rectangles, shapes.circles, shapes.lines, shapes.polygons))


@_moving
def lights(canvas, rows):
    with canvas.lights((30, 30, 50)):
        for x, y, size, color in rows:
            canvas.light(x, y, 5 * size, color)


def static_text(state, count):
    rows = [(f"Level {size}", x, y) for x, y, size, _ in Swarm(count).rows()]

    def draw(canvas):
        for text, x, y in rows:
            canvas.text(text, x, y, 12)

    return lambda: None, draw


def particles(state, count):
    sparks = Particles(state.assets.image(pictures(1, 4)[0]), speed=(20, 200), gravity=(0, 100))

    def update():
        sparks.stream(count, 400, 300)
        sparks.update(DT)

    for _ in range(60):
        update()
    return update, lambda canvas: canvas.batch(sparks)


class Bouncer(GameObject):
    def update(self, dt):
        self.x += self.vx * dt
        self.y += self.vy * dt
        if not 0 < self.x < 790:
            self.vx = -self.vx
        if not 0 < self.y < 590:
            self.vy = -self.vy


def objects(state, count):
    swarm, image = Swarm(count), state.assets.image(pictures(1, 8)[0])
    for position, velocity in zip(swarm.position.tolist(), swarm.velocity.tolist(), strict=True):
        thing = state.world.spawn(Bouncer(), *position)
        thing.sprite, (thing.vx, thing.vy) = image, velocity
    return lambda: None, lambda canvas: State.draw(state, canvas)


def tiles(state, path, side):
    state.world.load_map(path)
    places = scroll(side)
    return lambda: state.camera.teleport(*next(places)), lambda canvas: State.draw(state, canvas)


def load_map_ms(path):
    with Engine("benchmark", size=SIZE) as game:
        start = time.perf_counter()
        game.assets.tilemap(path)
        return 1000 * (time.perf_counter() - start)


def pairs_ms(*counts):
    boxes = [Swarm(count).boxes() for count in counts]
    return median_ms(lambda: overlaps(*boxes))


def batch_bytes_per_sprite(count):
    """Every column in use, drawn between two ticks."""
    import tracemalloc

    from engine.testing import Harness

    swarm = Swarm(count, 2)
    with Harness(State(), fps=144) as harness:
        frames = [harness.game.assets.image(pixels) for pixels in pictures(2, 8)]
        tracemalloc.start()
        sprites = SpriteBatch(frames)
        sprites.add(position=swarm.position, velocity=swarm.velocity, angle=swarm.angle, scale=1, color="red", frame=1)
        harness.state.update, harness.state.draw = lambda dt: sprites.animate(), lambda canvas: canvas.batch(sprites)
        harness.run(frames=4)
        return tracemalloc.get_traced_memory()[1] / count
