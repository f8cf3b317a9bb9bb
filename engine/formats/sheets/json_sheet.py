"""Reads JSON sheets, as Aseprite and TexturePacker write them."""

import re
from bisect import bisect_right
from pathlib import Path
from typing import Any

from engine.formats.document import Node, parse_json
from engine.formats.files import read_bytes
from engine.formats.image_header import MAX_IMAGE_SIDE
from engine.formats.sheets.aseprite_names import origins_of
from engine.formats.sheets.common import check_frame_count, file_beside, find_image, split_number
from engine.formats.sheets.model import Clip, PackedFrame, SheetData
from engine.formats.sheets.tags import Origin, read_tags, tag_clips

_ASEPRITE = re.compile(r"aseprite|libresprite|\.ase$", re.IGNORECASE)


class _RepeatedFields(dict[str, Any]):
    """A JSON object that remembers repeated keys, because Aseprite can give several frames the same name."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def _fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    return fields if len(fields) == len(pairs) else _RepeatedFields(pairs)


def read_json_sheet(data: bytes, path: Path) -> SheetData:
    """The frames and clips of a file, followed by those of the further pages that it names."""
    root = Node(parse_json(data, path, _fields), path)
    listed = _listed_frames(root)
    check_frame_count(root, len(listed))
    meta, names = root.child("meta"), [node.text("filename", "") for node, _ in listed]
    is_aseprite = bool(_ASEPRITE.search(str(meta.fields.get("app"))) or _ASEPRITE.search(names[0]))
    # Other programs that write tags count the frames as they are listed.
    tags = read_tags(meta, frame_count=None if is_aseprite else len(listed))
    origins = origins_of(names, tags, meta) if is_aseprite else [Origin(index) for index in range(len(listed))]
    frames = _with_slice_pivots([_frame(node, image, is_aseprite) for node, image in listed], listed, origins, meta)

    pages, missing = _pages(root)
    for page in pages[1:]:
        frames += [_frame(node, image, is_aseprite=False) for node, image in _listed_frames(page)]
        check_frame_count(root, len(frames))
    clips = tag_clips(tags, origins, meta) | _animations(pages, missing, frames)
    return SheetData(frames, clips, [*(page.file for page in pages), *missing])


def _pages(first: Node) -> tuple[list[Node], list[Path]]:
    """Find the pages of a TexturePacker multipack, and list the missing ones. A game may include only some pages."""
    pages, missing, seen = [first], [], {first.file.resolve()}
    for page in pages:  # Each page names the others, so the list grows as it is read.
        meta = page.child("meta")
        for name in meta.items("related_multi_packs"):
            if not (path := file_beside(meta, name)):
                missing.append(page.file.parent / name)
            elif path.resolve() not in seen:
                seen.add(path.resolve())
                pages.append(Node(parse_json(read_bytes(path), path, _fields), path))
    return pages, missing


def _listed_frames(root: Node) -> list[tuple[Node, Path]]:
    """List each frame with its image. In Phaser's format there is a list of textures, each with its own frames."""
    textures = [(texture, texture) for texture in root.children("textures")] or [(root, root.child("meta"))]
    listed = []
    for texture, about in textures:
        nodes, image = _frame_nodes(texture), find_image(about, "image")
        listed += [(node, image) for node in nodes]
    return listed


def _frame_nodes(texture: Node) -> list[Node]:
    if "frames" not in texture:
        raise texture.error("it has no frames", "Export it from Aseprite or TexturePacker as JSON (hash or array).")
    if isinstance(texture.fields["frames"], list):
        return texture.children("frames")
    named = texture.child("frames").fields
    pairs = named.pairs if isinstance(named, _RepeatedFields) else list(named.items())
    # Aseprite numbers its frames. A tool that sorted the keys would have put "hero 10" before "hero 2".
    parts = {split_number(name) for name, _ in pairs}
    if texture.child("meta").items("frameTags") and len(parts) == len(pairs) and len({stem for stem, _ in parts}) == 1:
        pairs = sorted(pairs, key=lambda pair: split_number(pair[0]))
    nodes = [(name, Node(fields, texture.file, f"frame {name!r}")) for name, fields in pairs]
    return [Node(node.fields | {"filename": name}, node.file, node.place) for name, node in nodes]


def _frame(node: Node, image: Path, is_aseprite: bool) -> PackedFrame:
    area, rotated = node.child("frame", required=True), node.flag("rotated")
    x, y = area.whole("x", low=0, high=MAX_IMAGE_SIDE), area.whole("y", low=0, high=MAX_IMAGE_SIDE)
    width, height = area.whole("w", low=0, high=MAX_IMAGE_SIDE), area.whole("h", low=0, high=MAX_IMAGE_SIDE)
    left, top = _pair(node, "spriteSourceSize", "xy", -MAX_IMAGE_SIDE)
    source_width, source_height = _pair(node, "sourceSize", "wh", 0)
    if is_aseprite and source_width and source_height:
        # "Inner Padding" puts a transparent border of equal width inside the packed area.
        trim = node.child("spriteSourceSize")
        padding = max(min(width - trim.whole("w", width, 0), height - trim.whole("h", height, 0)) // 2, 0)
        x, y, width, height = x + padding, y + padding, width - 2 * padding, height - 2 * padding
        size = source_width, source_height
        if (width, height) == size:  # With "Split Grid", the offset is the cell's place in the sprite.
            left, top = 0, 0
    else:
        size = max(source_width, left + width, 1), max(source_height, top + height, 1)
    return PackedFrame(
        name=node.text("filename", ""),
        image=image,
        area=(x, y, height, width) if rotated else (x, y, width, height),
        rotated=rotated,
        offset=(left, top),
        size=size,
        pivot=_pivot(node) or (0.0, 0.0),
        duration=max(node.number("duration", low=0), 1) / 1000 if "duration" in node else None,
    )


def _pair(node: Node, key: str, names: str, low: int) -> tuple[int, int]:
    """Two numbers of pixels from one part of a frame. A number that is missing is 0."""
    if key not in node:
        return 0, 0
    part = node.child(key)
    return part.whole(names[0], 0, low, MAX_IMAGE_SIDE), part.whole(names[1], 0, low, MAX_IMAGE_SIDE)


def _pivot(node: Node) -> tuple[float, float] | None:
    for key in ("pivot", "anchor"):
        if key in node:
            pivot = node.child(key)
            return pivot.number("x", 0), pivot.number("y", 0)
    return None


def _with_slice_pivots(
    frames: list[PackedFrame], listed: list[tuple[Node, Path]], origins: list[Origin], meta: Node
) -> list[PackedFrame]:
    """Give the frames their pivots, which Aseprite keeps on slices. A slice's key applies until the next key."""
    keys, result = _pivot_keys(meta), []
    if not keys:
        return frames
    for frame, (node, _), origin in zip(frames, listed, origins, strict=True):
        passed = bisect_right(keys, origin.number, key=lambda key: key[0])
        if passed and not _pivot(node):
            _, x, y = keys[passed - 1]
            frame = frame._replace(pivot=(x / frame.size[0], y / frame.size[1]))
        result.append(frame)
    return result


def _pivot_keys(meta: Node) -> list[tuple[int, float, float]]:
    """The frame number, x and y of each pivot of the first slice that has any."""
    for part in meta.children("slices"):
        keys = [(key, key.child("bounds"), key.child("pivot")) for key in part.children("keys") if "pivot" in key]
        if keys:
            return sorted(
                (key.whole("frame", 0), box.number("x", 0) + at.number("x"), box.number("y", 0) + at.number("y"))
                for key, box, at in keys
            )
    return []


def _animations(pages: list[Node], missing: list[Path], frames: list[PackedFrame]) -> dict[str, Clip]:
    """TexturePacker's animations, which list frames by name."""
    indexes = {frame.name: index for index, frame in enumerate(frames)}
    lists: dict[str, list[list[str]]] = {}
    for page in pages:
        animations = page.child("animations")
        for name in animations.fields:
            members = animations.items(name)
            if members and all(isinstance(member, str) and member in indexes for member in members):
                lists.setdefault(name, []).append(members)
            elif missing:
                cause = f"{name!r} needs the page {missing[0].name}, which was not found"
                raise animations.error(cause, f"Put it and its image in {page.file.parent}.")
            else:
                raise animations.error(f"{name!r} must list frames that the sheet has")
    return {name: Clip(tuple(indexes[member] for member in _joined(parts))) for name, parts in lists.items()}


def _joined(parts: list[list[str]]) -> list[str]:
    """Join an animation whose frames are on several pages. The numbers in the names give the order."""
    members, longest = {member for part in parts for member in part}, max(parts, key=len)
    return longest if members == set(longest) else sorted(members, key=lambda name: (split_number(name), name))
