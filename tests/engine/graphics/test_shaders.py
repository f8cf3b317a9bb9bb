"""A game's own shaders: their files, uniforms, errors and lifetime."""

from ctypes import CFUNCTYPE, c_bool, c_uint
from itertools import count
from pathlib import Path

import numpy as np
import pytest

from engine import Color, EngineError, Vec2
from engine.devtools.bundle import _data_files
from engine.devtools.hot_swap import swap_in
from engine.formats.shader_file import ShaderSource
from engine.graphics.render.gpu.compile_errors import compile_error
from tests.helpers import ink_box, noise, painted

EFFECT = "vec4 effect(sampler2D picture, vec2 uv) {{\n    return {};\n}}\n"
RED = "// 빨간색 */ 똠\n/* 두\n줄 */ uniform float red = 1.0; // \\\n" + EFFECT.format("vec4(red, 0, 0, 1)")


@pytest.fixture
def load(tmp_path):
    """`load(harness, result, declarations)` gives a shader whose function returns the expression `result`."""
    paths = (tmp_path / f"shader{number}.glsl" for number in count())

    def write_and_load(harness, result, declarations=""):
        (path := next(paths)).write_text(f"{declarations}\n{EFFECT.format(result)}", "utf-8")
        return harness.game.assets.shader(path)

    return write_and_load


def through(harness, shader, /, **uniforms):
    def draw(canvas):
        with canvas.effect(shader, **uniforms):
            canvas.rect(8, 4, 16, 8, "red")

    return painted(harness, draw)


@pytest.mark.parametrize("window_size", [(64, 32), (144, 72)])
def test_uv_begins_at_the_top_left_and_canvas_size_is_the_canvass(gpu, load, window_size):
    harness = gpu(size=(64, 32), window_size=window_size)
    place = load(harness, "vec4(uv * canvas_size * 2.0 / 255.0, 0, 1)", "uniform vec2 canvas_size;")
    assert through(harness, place)[5, 50] == pytest.approx((101, 11, 0), abs=1)
    shift = load(harness, "texture(picture, uv - vec2(4, 12) / canvas_size)", "uniform vec2 canvas_size;")
    assert ink_box(through(harness, shift)) == (12, 16, 16, 8)


def test_a_shader_keeps_to_the_clip_and_sees_the_images_size_inside_into(gpu, load):
    harness = gpu()
    shader = load(harness, "vec4(canvas_size / 255.0, 0, 1)", "uniform vec2 canvas_size;")
    canvas, image = harness.game.canvas, harness.game.assets.blank(30, 20)
    with canvas.into(image), canvas.clip(2, 3, 4, 5), canvas.effect(shader):
        pass
    assert (ink_box(image.pixels), image.pixels[3, 2].tolist()) == ((2, 3, 4, 5), [30, 20, 0, 255])


@pytest.mark.parametrize(
    ("declaration", "value", "result", "color"),
    [
        ("float u", 0.2, "u, 0, 0", (51, 0, 0)),
        ("highp float other = max(1.0, 2.0), u", np.float64(1), "u, 0, 0", (255, 0, 0)),
        ("int u", -5, "float(u) / -255.0, 0, 0", (5, 0, 0)),
        ("uint u", 7, "float(u) / 255.0, 0, 0", (7, 0, 0)),
        ("bool u", True, "u, 0, 0", (255, 0, 0)),
        ("bvec3 u", (True, False, 1), "u", (255, 0, 255)),
        ("vec2 u", Vec2(0.2, 1), "u, 0", (51, 255, 0)),
        ("ivec3 u", [1, 2, 3], "vec3(u) / 255.0", (1, 2, 3)),
        ("vec3 u", (0, 0.2, 1), "u", (0, 51, 255)),
        ("vec3 u", "#10203080", "u", (16, 32, 48)),
        ("vec4 u", Color(200, 100, 0, 51), "u.rga", (40, 20, 51)),
        ("mat2 u", [(0, 0.2), (1, 0)], "u[0], u[1].x", (0, 51, 255)),
        ("float u[COUNT]", [0.2, 0, 1], "u[0], u[1], u[2]", (51, 0, 255)),
        ("float[COUNT + 1] u", np.array([0.2, 1, 0, 0]), "u[0], u[1], 0", (51, 255, 0)),
        ("vec3 u[2]", ["red", (0, 0.2, 0)], "u[0] + u[1]", (255, 51, 0)),
    ],
)
def test_a_uniform_arrives_and_does_not_outlast_its_call(gpu, load, declaration, value, result, color):
    harness = gpu()
    shader = load(harness, f"vec4({result}, 1)", f"#define COUNT 3\nuniform {declaration};")
    assert through(harness, shader, u=value)[0, 0].tolist() == list(color)
    assert not through(harness, shader).any()


def test_defaults_come_back_and_any_name_may_be_used(gpu, load):
    harness = gpu()
    declarations = "uniform float points = 0.2, corner[2] = float[](0.0, 1.0), shader, unused; float result = 1.0;"
    shader = load(harness, "vec4(points, corner[1], shader, result)", declarations)
    assert through(harness, shader, points=1, corner=(0, 0), shader=1, unused=3)[0, 0].tolist() == [255, 0, 255]
    assert through(harness, shader)[0, 0].tolist() == [51, 255, 0]


def test_images_are_samplers_with_their_own_filter(gpu, load):
    harness, pixels = gpu(), noise(4, 4)
    shader = load(harness, "texture(first, uv) + texture(second, uv)", "uniform sampler2D first, second;")
    hard, smooth = (harness.game.assets.image(pixels, smooth=smooth) for smooth in (False, True))
    assert (through(harness, shader, second=hard) == pixels.repeat(16, 0).repeat(16, 1)).all()
    assert through(harness, shader, first=smooth)[0, 16] == pytest.approx(pixels[0, :2].mean(axis=0), abs=9)
    assert not through(harness, shader).any()
    with harness.game.canvas.into(hard):
        harness.game.canvas.clear("blue")
    assert (through(harness, shader, first=hard) == (0, 0, 255)).all()


@pytest.mark.parametrize(
    ("uniforms", "message"),
    [
        ({"sped": 1}, "no uniform called 'sped'.*Did you mean 'speed'"),
        ({"hidden": 1}, "no uniform called 'hidden'"),
        ({"speed": (1, 2)}, r"speed of shader0.glsl takes a finite number \(float\), not \(1, 2\)"),
        *(({"speed": value}, "takes a finite number") for value in ("1", None, float("nan"), 1e60, 10**400, {})),
        *(({"steps": value}, "takes a whole number") for value in (1.5, 2**31)),
        ({"on": 0.5}, "takes a bool"),
        ({"tint": (1, 2)}, "takes 3 finite numbers in a tuple or a colour"),
        ({"tint": "rde"}, "Did you mean 'red'"),
        *(({"path": value}, "a list of 2 values") for value in ([(1, 2)], [(1, 2), (3,)], 5, [])),
        ({"mask": "mask.png"}, "mask of shader0.glsl takes an image"),
        ({"canvas_size": (1, 2)}, "The engine sets canvas_size"),
    ],
)
def test_a_wrong_uniform_is_explained_even_without_a_gpu(play, load, uniforms, message):
    harness = play()
    declarations = """const int N = 2; uniform float speed; uniform int steps; uniform bool on; // uniform int hidden;
        uniform vec3 tint; uniform vec2 path[N], canvas_size; uniform sampler2D mask;"""
    shader = load(harness, "vec4(0)", declarations)
    with pytest.raises(EngineError, match=message), harness.game.canvas.effect(shader, **uniforms):
        pass


def test_without_a_gpu_the_block_is_plain_with_one_warning(play, load):
    harness = play()
    shader = load(harness, "vec4(1)")
    with pytest.warns(UserWarning, match="shader0.glsl needs the GPU backend") as warnings:
        boxes = [ink_box(through(harness, shader)) for _ in range(3)]
    assert (boxes, len(warnings), shader.can_run) == ([(8, 4, 16, 8)] * 3, 1, False)


@pytest.mark.parametrize(
    "data",
    [
        RED.encode("utf-8-sig"),
        RED.replace("\n", "\r\n").encode("cp949"),
        RED.replace("\n", "\r").encode("utf-16"),
        RED.replace("    ", "\u00a0\u3000\t").encode(),
        RED.replace("/* 두", "#version 300 es /* 두").encode(),
    ],
    ids=["bom", "cp949", "utf-16", "pasted", "version"],
)
def test_files_load_as_people_save_them_and_errors_keep_their_line(gpu, tmp_path, data):
    harness = gpu(assets=tmp_path)
    (tmp_path / "효과").mkdir()
    (tmp_path / "효과" / "Red.GLSL").write_bytes(data)
    assert (through(harness, harness.game.assets.shader("효과\\red.glsl")) == (255, 0, 0)).all()
    (tmp_path / "효과" / "틀림.frag").write_bytes(data.replace(b",", b"@", 2))
    with pytest.raises(EngineError, match=r"틀림.frag, line 4: .*\n +vec4 effect"):
        harness.game.assets.shader("효과/틀림.frag")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no effect function"),
        ("\nvoid main() {}", "line 2: The engine adds void main"),
        ('#include "a.glsl"', "line 1: GLSL has no #include"),
        ("\n\nfloat 속도;", "line 3: '속' is not allowed outside a comment"),
        (RED + "uniform samplerCube sky;", "line 7: A uniform cannot have the type samplerCube"),
        (RED + "uniform sampler2D maps[2];", "line 7: maps is an array of images"),
        (RED + "uniform ivec2 canvas_size;", "line 7: The engine sets canvas_size"),
        (RED + "uniform sampler2D a, b, c, d, e, f, g, h, i;", "more than 8"),
        (RED + " " * (1 << 20), "is over 1 MB"),
    ],
    ids=range(9),
)
def test_a_file_that_is_no_effect_is_explained(play, tmp_path, text, message):
    (tmp_path / "a.glsl").write_text(text, "utf-8")
    with pytest.raises(EngineError, match=message):
        play().game.assets.shader(tmp_path / "a.glsl")


@pytest.mark.parametrize("text", [RED.replace("}", ""), RED.replace("vec2 uv", "vec3 uv")], ids=["brace", "signature"])
def test_an_error_in_the_engines_lines_is_still_given_in_the_games_file(gpu, tmp_path, text):
    (tmp_path / "a.glsl").write_text(text, "utf-8")
    with pytest.raises(EngineError, match=r"(?s)a.glsl, line [56]: .*Check that every bracket is closed"):
        gpu().game.assets.shader(tmp_path / "a.glsl")


@pytest.mark.parametrize(
    "log",
    [
        "0:2(7): warning: `a' used uninitialized\n0:3(12): error: `tiem' undeclared\n",
        "0:3(1): preprocessor error: Invalid tokens after #tiem",
        '0(2) : warning C7533: deprecated\n0(3) : error C1008: undefined variable "tiem"\n',
        "Fragment shader failed to compile with the following errors:\nERROR: 0:3: error(#143) Undeclared "
        "identifier: tiem\nERROR: error(#273) 1 compilation errors.  No code generated\n",
        "WARNING: 0:2: 'a' : unused\r\nERROR: 0:3: 'tiem' : undeclared identifier \r\n",
        "ERROR: 0:3: Use of undeclared identifier 'tiem'\n",
    ],
    ids=["mesa", "mesa-preprocessor", "nvidia", "amd", "intel", "apple"],
)
def test_each_drivers_log_leads_to_the_line(log):
    source = ShaderSource(Path("a.glsl"), "float a;\n  a = tiem;\n", {})
    first, quoted = str(compile_error(source, f"GLSL Compiler failed\n\nfragment_shader\n=====\n{log}")).split("\n")
    assert (first.startswith("a.glsl, line 2: "), "tiem" in first, quoted) == (True, True, "    a = tiem;")


def test_a_log_with_no_line_is_shown_whole():
    assert "Too many uniforms" in str(compile_error(ShaderSource(Path("a.glsl"), "", {}), "Too many uniforms"))


def test_a_saved_shader_is_swapped_in_and_a_broken_one_is_not(gpu, tmp_path):
    harness, path = gpu(), tmp_path / "a.glsl"
    parts = harness.game.__engine__
    path.write_text(RED, "utf-8")
    shader = harness.game.assets.shader(path)
    through(harness, shader)
    harness.run(frames=5)  # The backend's buffers take turns, and each is made when its turn first comes.
    resources = len(parts.graphics.backend.device._owned)
    path.write_text("uniform float blue;\n" + EFFECT.format("vec4(0, 0, blue, 1)"))
    assert swap_in(parts, path)
    path.write_text(EFFECT.format("oops"))
    with pytest.raises(EngineError, match="line 2"):
        swap_in(parts, path)
    assert (through(harness, shader, blue=1) == (0, 0, 255)).all()
    assert len(parts.graphics.backend.device._owned) == resources


def test_the_driver_keeps_no_program_of_a_released_or_broken_shader(gpu, load):
    harness = gpu()
    context = harness.game.__engine__.graphics.backend.device.context
    is_program = CFUNCTYPE(c_bool, c_uint)(context.load_opengl_function("glIsProgram"))
    before = sum(map(is_program, range(999)))
    shader = load(harness, "vec4(1)")
    assert sum(map(is_program, range(999))) == before + 1
    harness.game.assets.release(shader)
    with pytest.raises(EngineError, match="oops"):
        load(harness, "oops")
    assert sum(map(is_program, range(999))) == before


def test_an_error_in_linking_names_the_file(gpu, load):
    with pytest.raises(EngineError, match=r"(?s)shader0.glsl.*missing"):
        load(gpu(), "missing()", "vec4 missing();")


def test_a_released_shader_is_freed_and_refused(gpu, load):
    harness = gpu()
    assets, canvas, device = harness.game.assets, harness.game.canvas, harness.game.__engine__.graphics.backend.device
    shader = load(harness, "vec4(1)")
    through(harness, shader)
    resources, path = len(device._owned), shader.__engine__.source.path
    assert assets.shader(path) is shader
    with pytest.raises(EngineError, match="was released"), canvas.effect(shader):
        assets.release(shader)
    assets.release(shader)
    assert len(device._owned) == resources - 2  # These are the program and its vertex array.
    assert through(harness, assets.shader(path)).all()


def test_a_shader_of_a_closed_engine_is_refused(play, load):
    with play() as first:
        shader = load(first, "vec4(1)")
    with pytest.raises(EngineError, match="engine was closed"), play().game.canvas.effect(shader):
        pass


def test_a_bundle_takes_shader_files(tmp_path):
    paths = {tmp_path / name for name in ("a.glsl", "b.frag", "c.fs")}
    for path in paths:
        path.touch()
    assert set(_data_files(tmp_path)) == paths
