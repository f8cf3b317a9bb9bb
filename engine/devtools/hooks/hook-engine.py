from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_all

from engine.assets import BUNDLED_ASSETS
from engine.devtools.hooks import is_gme
from engine.graphics.render.gpu import shader_files

# PySDL2 loads SDL by its path at run time, so PyInstaller cannot find SDL by reading the imports.
datas, binaries, hiddenimports = collect_all("sdl2dll")
# SDL_mixer loads gme only on demand, so every other kind of sound plays without it.
datas, binaries = ([entry for entry in some if not is_gme(Path(entry[0]))] for some in (datas, binaries))
datas += [
    (str(path), f"engine/_assets/{path.parent.name}")
    for path in BUNDLED_ASSETS.glob("*/*")
    if path.is_file() and path.suffix not in (".py", ".pyc")
]
datas += [(str(shader_files.FOLDER), "engine/graphics/render/gpu/shaders")]
excludedimports = ["PIL", "watchfiles"]
if find_spec("find_system_fonts_filename"):
    # fontTools imports the reader of each table by its name at run time.
    hiddenimports += ["fontTools.ttLib.tables._n_a_m_e", "fontTools.ttLib.tables.O_S_2f_2"]
else:
    excludedimports += ["fontTools"]  # Many other packages install it, and it is no use without the fonts extra.
