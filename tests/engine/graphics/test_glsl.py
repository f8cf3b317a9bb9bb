"""Real drivers are stricter than the emulated one, so Khronos's reference compiler checks every program."""

import shutil
import subprocess

import pytest

from engine import BUNDLED_ASSETS
from engine.formats.shader_file import read_shader
from engine.graphics.render.gpu.shader_files import FOLDER, PROGRAMS, effect_file, effect_sources, shader_source
from tests.conftest import ROOT
from tests.manual import blocks

pytestmark = pytest.mark.skipif(not shutil.which("glslangValidator"), reason="needs glslangValidator")

EFFECT_FILES = [*FOLDER.glob(effect_file("*").name), *BUNDLED_ASSETS.rglob("*.glsl")]
SOURCES = {
    **{name: tuple(map(shader_source, files)) for name, files in PROGRAMS.items()},
    **{path.name: effect_sources(read_shader(path).code) for path in sorted(EFFECT_FILES)},
    "manual": effect_sources(blocks(ROOT / "docs" / "effects.md", "glsl")[0]),
}


def complaints(folder, vertex, fragment):
    (folder / "a.vert").write_text(vertex, "ascii")
    (folder / "a.frag").write_text(fragment, "ascii")
    done = subprocess.run(["glslangValidator", "-l", "a.vert", "a.frag"], cwd=folder, capture_output=True, text=True)
    return f"Status {done.returncode}: {done.stdout}" if done.returncode or "WARNING" in done.stdout else ""


@pytest.mark.parametrize("name", SOURCES)
def test_a_program_compiles_and_links(tmp_path, name):
    assert complaints(tmp_path, *SOURCES[name]) == ""


def test_no_shader_file_is_left_out():
    checked = "".join(source for sources in SOURCES.values() for source in sources)
    others = {path for path in FOLDER.iterdir() if path.is_file()} - {*EFFECT_FILES}
    parts = {path.name: path.read_text("utf-8").rpartition("#include")[2].partition("\n")[2] for path in others}
    assert [name for name, part in parts.items() if part not in checked] == []
    assert {"effect_crt.glsl", "water.glsl"} <= SOURCES.keys()


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("texture(picture", "textureGather(picture", "textureGather"),
        ("in vec2 steadyloop_uv;", "in vec3 steadyloop_uv;\n#define steadyloop_uv steadyloop_uv.xy", "Linking"),
    ],
    ids=["newer-than-3.3", "stages-disagree"],
)
def test_a_wrong_program_is_found(tmp_path, right, wrong, complaint):
    vertex, fragment = SOURCES["effect_crop.glsl"]
    assert complaint in complaints(tmp_path, vertex, fragment.replace(right, wrong))
