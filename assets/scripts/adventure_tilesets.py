"""Collects the adventure's tiles, and writes them as two Tiled tilesets."""

import json
from collections.abc import Sequence
from typing import Any

from adventure_paint import Box
from adventure_props import PROPS
from PIL import Image
from pixels import ASSETS, blank, save

PROP_NUMBERS = {name: number for number, name in enumerate(PROPS, 1)}
FIRST_TILE = len(PROPS) + 1
COLUMNS = 32


def collision(box: Box) -> dict[str, Any]:
    left, top, right, bottom = box
    shape = {"id": 1, "x": left, "y": top, "width": right - left + 1, "height": bottom - top + 1, "visible": True}
    return {"objectgroup": {"type": "objectgroup", "opacity": 1, "visible": True, "objects": [shape]}}


def write_tileset(name: str, **fields: Any) -> None:
    tileset = {"type": "tileset", "version": "1.10", "name": name, "margin": 0, "spacing": 0, **fields}
    (ASSETS / "adventure" / f"{name}.tsj").write_text(json.dumps(tileset) + "\n")


def write_props() -> None:
    """A collection of images, in which each image is a part of one picture."""
    images = [prop.image for prop in PROPS.values()]
    width, height = sum(image.width for image in images), max(image.height for image in images)
    sheet, x, tiles = blank(width, height)[0], 0, []
    for index, (name, (image, solid, _)) in enumerate(PROPS.items()):
        sheet.paste(image, (x, 0))
        part = {"x": x, "y": 0, "width": image.width, "height": image.height}
        source = {"image": "props.png", "imagewidth": width, "imageheight": height}
        tiles.append({"id": index, "type": name, **source, **part, **(collision(solid) if solid else {})})
        x += image.width
    save(sheet, "adventure/props.png")
    widest = max(image.width for image in images)
    write_tileset("props", columns=0, tilewidth=widest, tileheight=height, tilecount=len(tiles), tiles=tiles)


class Tiles:
    """The 16 pixel tiles. Equal tiles are kept once."""

    def __init__(self) -> None:
        self.images: list[Image.Image] = []
        self.details: list[dict[str, Any]] = []
        self.numbers: dict[tuple[str, bytes], int] = {}

    def cut(self, frames: Sequence[Image.Image], kind: str = "") -> list[int]:
        """The tile number of each cell of a picture. Several frames make animated tiles."""
        width, height = frames[0].size
        boxes = [(x, y, x + 16, y + 16) for y in range(0, height, 16) for x in range(0, width, 16)]
        return [self.number([frame.crop(box) for frame in frames], kind) for box in boxes]

    def number(self, frames: Sequence[Image.Image], kind: str) -> int:
        covered = frames[0].getbbox()
        if covered is None:
            return 0
        key = kind, b"".join(frame.tobytes() for frame in frames)
        if key not in self.numbers:
            first = len(self.images)
            self.numbers[key] = FIRST_TILE + first
            self.images += frames
            detail: dict[str, Any] = {"id": first, "type": kind}
            if len(frames) > 1:
                detail["animation"] = [{"tileid": first + index, "duration": 280} for index in range(len(frames))]
            if kind == "water" and covered != (0, 0, 16, 16):
                detail |= collision((covered[0], covered[1], covered[2] - 1, covered[3] - 1))
            if kind:
                self.details.append(detail)
        return self.numbers[key]

    def write(self) -> None:
        rows = -(-len(self.images) // COLUMNS)
        sheet, _ = blank(16 * COLUMNS, 16 * rows)
        for index, image in enumerate(self.images):
            sheet.paste(image, (index % COLUMNS * 16, index // COLUMNS * 16))
        save(sheet, "adventure/tiles.png")
        source = {"image": "tiles.png", "imagewidth": sheet.width, "imageheight": sheet.height}
        grid = {"tilewidth": 16, "tileheight": 16, "columns": COLUMNS, "tilecount": COLUMNS * rows}
        write_tileset("tiles", **source, **grid, tiles=self.details)
