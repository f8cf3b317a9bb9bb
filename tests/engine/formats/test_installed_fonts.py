import sys
import unicodedata

import pytest

from engine import BUNDLED_ASSETS, EngineError
from engine.formats.installed_fonts import InstalledFonts


def font_with(names, advance, weight=400, italic=False):
    """A font whose only letter, A, is `advance` pixels wide at size 100."""
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    builder, glyphs = FontBuilder(1000), [".notdef", "A"]
    builder.setupGlyphOrder(glyphs)
    builder.setupCharacterMap({ord("A"): "A"})
    builder.setupGlyf({name: TTGlyphPen(None).glyph() for name in glyphs})
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (10 * advance, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": names, "fullName": f"{names['en']} {weight}"}, mac=False)
    builder.setupOS2(usWeightClass=weight, fsSelection=int(italic))
    builder.font["head"].macStyle = 2 * italic
    builder.setupPost()
    return builder.font


@pytest.fixture
def system():
    pytest.importorskip("fontTools")
    return pytest.importorskip("find_system_fonts_filename")


@pytest.fixture
def installed(system, tmp_path, monkeypatch):
    from fontTools.ttLib import TTCollection

    clear = {"en": "Clear Gothic", "ko": "맑은 고딕"}
    font_with(clear, 11, weight=700).save(tmp_path / "a.ttf")
    font_with(clear, 12, italic=True).save(tmp_path / "b.ttf")
    font_with(clear, 13).save(tmp_path / "c.ttf")
    collection = TTCollection()
    collection.fonts = [font_with({"en": "Gulim", "ko": "굴림"}, 21), font_with({"en": "Dotum", "ko": "돋움"}, 22)]
    collection.save(tmp_path / "gulim.ttc")
    (tmp_path / "broken.ttf").write_bytes(b"\0\1\0\0 and no more")
    files = {*map(str, tmp_path.iterdir()), str(tmp_path / "gone.ttf")}
    monkeypatch.setattr(system, "get_system_fonts_filename", lambda: files)


def test_names_in_each_language_find_the_regular_face_also_in_a_collection(play, installed):
    game = play().game
    widths = {"Clear Gothic": 13, "맑은 고딕": 13, "맑은고딕": 13, "clear gothic 700": 11, "굴림": 21, "Dotum": 22}
    widths[unicodedata.normalize("NFD", "돋움")] = 22
    assert {name: game.canvas.measure("A", font=game.assets.font(name, 100)).x for name in widths} == widths


def test_a_font_is_read_once_until_it_is_released(play, installed):
    assets = play().game.assets
    font = assets.font("Dotum")
    assert assets.font("돋움", 12).data is font.data
    assets.release(font)
    assert assets.font("Dotum").data is not font.data


def test_an_unknown_family_gets_a_suggestion(play, installed):
    with pytest.raises(EngineError, match=r"No font called 'Dotun' is installed.*Did you mean 'Dotum'"):
        play().game.assets.font("Dotun")


def test_a_font_of_this_computer_is_found_by_its_name(play, system):
    if not system.get_system_fonts_filename():
        pytest.skip("needs an installed font")
    name, face = min(InstalledFonts()._by_name.values())
    assert play().game.assets.font(name).data == face.read()


def test_only_a_family_name_needs_the_extra(play, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "find_system_fonts_filename", None)
    (tmp_path / "pixel").write_bytes((BUNDLED_ASSETS / "fonts" / "Galmuri11.ttf").read_bytes())
    assets = play(assets=tmp_path).game.assets
    assert assets.font("pixel").name.endswith("pixel")
    with pytest.raises(EngineError, match=r"^Cannot find 'gone\.ttf'"):
        assets.font("gone.ttf")
    with pytest.raises(EngineError, match="Install the fonts extra"):
        assets.font("Malgun Gothic")
