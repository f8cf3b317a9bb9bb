"""XML `TextureAtlas` sheets: Kenney's packs, Starling and Sparrow, and TexturePacker's generic XML."""

from pathlib import Path

from engine.formats.document import Node, parse_xml
from engine.formats.image_header import MAX_IMAGE_SIDE
from engine.formats.sheets.common import check_frame_count, file_beside, find_image, split_number
from engine.formats.sheets.model import Clip, PackedFrame, SheetData


def read_xml_sheet(data: bytes, path: Path) -> SheetData:
    """Read the frames of an atlas. It lists no animations, so numbered frames that share a name make a clip."""
    atlas = parse_xml(data, path)
    root = Node(atlas.attrib, path)
    if atlas.tag != "TextureAtlas":
        raise root.error(f"it holds a <{atlas.tag[:40]}>, not a <TextureAtlas>", "Check the file's name.")
    elements = [element for element in atlas if element.tag in ("SubTexture", "sprite")]
    check_frame_count(root, len(elements))
    # Many of Kenney's files say "sheet.png" whatever their image is called, and that may be another pack's image.
    image = file_beside(root, path.with_suffix(".png").name) or find_image(root, "imagePath")
    frames = []
    pivots: dict[str, tuple[float, float]] = {}
    for element in elements:
        name = element.get("name") or element.get("n", "")
        node = Node(element.attrib, path, f"frame {name!r}")
        frame = _sub_texture(node, name, image) if element.tag == "SubTexture" else _sprite(node, name, image)
        # Adobe Animate writes a pivot, in pixels, only on the first frame of an animation.
        animation = split_number(name)[0]
        if "pivotX" in node or "pivotY" in node:
            pivots[animation] = node.number("pivotX", 0), node.number("pivotY", 0)
        if pivot := pivots.get(animation):
            frame = frame._replace(pivot=(pivot[0] / frame.size[0], pivot[1] / frame.size[1]))
        frames.append(frame)
    return SheetData(frames, _numbered_clips(frames), [path])


def _sub_texture(node: Node, name: str, image: Path) -> PackedFrame:
    """Read one frame in Starling's format.

    Starling gives the whole frame's position relative to the packed part, so the offset has the opposite sign.
    """
    x, y, width, height = (_pixels(node, key, required=True) for key in ("x", "y", "width", "height"))
    left, top = (-round(node.number(key, 0, -MAX_IMAGE_SIDE, MAX_IMAGE_SIDE)) for key in ("frameX", "frameY"))
    size = _pixels(node, "frameWidth"), _pixels(node, "frameHeight")
    return _frame(name, image, (x, y, width, height), node.flag("rotated"), (left, top), size)


def _sprite(node: Node, name: str, image: Path) -> PackedFrame:
    x, y, width, height = (_pixels(node, key, required=True) for key in "xywh")
    offset, size = (_pixels(node, "oX"), _pixels(node, "oY")), (_pixels(node, "oW"), _pixels(node, "oH"))
    frame = _frame(name, image, (x, y, width, height), node.text("r", "") == "y", offset, size)
    return frame._replace(pivot=(node.number("pX", 0), node.number("pY", 0)))


def _frame(
    name: str,
    image: Path,
    area: tuple[int, int, int, int],
    rotated: bool,
    offset: tuple[int, int],
    size: tuple[int, int],
) -> PackedFrame:
    """Make a frame. Unlike JSON, XML gives the width and height that a rotated frame has in the image."""
    width, height = (area[3], area[2]) if rotated else area[2:]
    size = max(size[0], offset[0] + width, 1), max(size[1], offset[1] + height, 1)
    return PackedFrame(name, image, area, rotated, offset, size, pivot=(0, 0), duration=None)


def _pixels(node: Node, key: str, required: bool = False) -> int:
    """Read a number of pixels. Starling allows fractions of a pixel, and some programs write them."""
    return round(node.number(key, low=0, high=MAX_IMAGE_SIDE)) if required or key in node else 0


def _numbered_clips(frames: list[PackedFrame]) -> dict[str, Clip]:
    runs: dict[str, list[tuple[int, int]]] = {}
    for index, frame in enumerate(frames):
        stem, number = split_number(frame.name)
        if number >= 0 and (name := stem.rstrip(" _-./")):
            runs.setdefault(name, []).append((number, index))
    return {name: Clip(tuple(index for _, index in sorted(run))) for name, run in runs.items()}
