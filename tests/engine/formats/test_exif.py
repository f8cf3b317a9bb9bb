import io
import struct

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageOps

from engine import EngineError
from engine.formats.exif import orientation_of

# Six grey blocks of 8 x 8 pixels, which JPEG stores almost exactly.
STORED = np.kron(np.array([[0, 50, 100], [150, 200, 250]], np.uint8), np.ones((8, 8), np.uint8))


def exif(orientation, order="<", number_type=3, directory=8):
    """EXIF data in which another entry comes before the orientation."""
    header = struct.pack(f"{order}2sHIH", b"II" if order == "<" else b"MM", 42, directory, 2)
    maker = struct.pack(f"{order}HHI4s", 271, 2, 4, b"Cam")
    value = struct.pack(order + ("I" if number_type == 4 else "Hxx"), orientation)
    return b"Exif\0\0" + header + maker + struct.pack(f"{order}HHI", 274, number_type, 1) + value + bytes(4)


def photo(data, kind="JPEG"):
    file = io.BytesIO()
    Image.fromarray(STORED).convert("RGB").save(file, kind, exif=data, quality=100, lossless=True)
    return file.getvalue()


@pytest.fixture
def load(play, tmp_path):
    assets = play().game.assets

    def run(data):
        (tmp_path / "photo.jpg").write_bytes(data)
        return assets.image(tmp_path / "photo.jpg").pixels[..., 0]

    return run


def looks_like(pixels, expected):
    return pixels.shape == expected.shape and np.allclose(pixels, expected, atol=3)


@pytest.mark.parametrize(("kind", "order"), [("JPEG", "<"), ("JPEG", ">"), ("PNG", ">"), ("WEBP", "<")])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photo_is_turned_as_pillow_turns_it(load, kind, order, orientation):
    data = photo(exif(orientation, order), kind)
    assert orientation_of(data) == orientation
    assert looks_like(load(data), np.asarray(ImageOps.exif_transpose(Image.open(io.BytesIO(data))))[..., 0])


@pytest.mark.parametrize(
    "data",
    [
        photo(exif(6, ">", number_type=4)),
        photo(exif(6)).replace(b"\xff\xe1", b"\xff\xe1\x00\x05XMP\xff\xff\xff\xe1", 1),
    ],
    ids=["a 32-bit value", "after another segment and fill bytes"],
)
def test_less_usual_exif_is_read(load, data):
    assert looks_like(load(data), np.rot90(STORED, -1))


@pytest.mark.parametrize(
    "data",
    [exif(0), exif(9), exif(6, number_type=2), exif(6, directory=2**32 - 1), exif(6)[:30], b"Exif\0\0junk", b""],
    ids=["0", "9", "text", "bad offset", "cut short", "junk", "none"],
)
def test_damaged_exif_leaves_the_photo_as_it_is_stored(load, data):
    assert looks_like(load(photo(data)), STORED)


@given(st.sampled_from(["JPEG", "PNG", "WEBP"]), st.integers(0, 200), st.binary(max_size=4), st.integers(0, 800))
def test_any_damage_gives_one_of_the_eight_orientations(kind, place, junk, length):
    data = photo(exif(6), kind)
    assert orientation_of((data[:place] + junk + data[place + len(junk) :])[:length]) in range(1, 9)


@pytest.mark.parametrize("before", [b"", b"\xff\xff", b"junk"])
def test_a_photo_over_the_size_limit_is_refused_before_it_is_decoded(load, monkeypatch, before):
    from sdl2 import sdlimage

    monkeypatch.delattr(sdlimage, "IMG_LoadTyped_RW")
    frame = b"\xff\xc0\x00\x11\x08"
    data = photo(exif(6)).replace(frame + struct.pack(">HH", 16, 24), before + frame + struct.pack(">HH", 9000, 12_000))
    with pytest.raises(EngineError, match="12,000 x 9,000 pixels"):
        load(data)
