"""Sprite sheets as Aseprite and TexturePacker describe them in JSON."""

import re
from dataclasses import dataclass
from pathlib import Path

from engine.core.errors import EngineError
from engine.formats.document import Node, parse_json
from engine.formats.files import as_path, existing_file, read_bytes
from engine.formats.image_header import MAX_IMAGE_PIXELS, MAX_IMAGE_SIDE

MAX_FRAMES = 65_536
MAX_CLIP_STEPS = 1_000_000
_NUMBERED = re.compile(r"^(.*?)(\d{1,9})(\.\w+|)$")
_DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")


@dataclass(frozen=True)
class Clip:
    frames: tuple[int, ...]
    """Indexes into the sheet, in playing order."""
    loop: bool = True


@dataclass(frozen=True)
class PackedFrame:
    name: str
    image: Path
    area: tuple[int, int, int, int]
    """In the image. For a rotated frame, width and height are as it lies there."""
    rotated: bool
    """Packed a quarter turn clockwise."""
    offset: tuple[int, int]
    size: tuple[int, int]
    """Before its clear margins were trimmed."""
    pivot: tuple[float, float]
    duration: float | None


def read_sheet(path: Path) -> tuple[list[PackedFrame], dict[str, Clip]]:
    root = Node(parse_json(read_bytes(path), path), path)
    meta = root.child("meta")
    # Phaser's variant has a list of textures, each with its own frames.
    pages = [(page, page) for page in root.children("textures")] or [(root, meta)]
    listed = [(node, image) for page, about in pages for image in [_image(about)] for node in _frame_nodes(page)]
    if not 0 < len(listed) <= MAX_FRAMES:
        raise root.error(f"it has {len(listed):,} frames", f"Export a sheet with 1 to {MAX_FRAMES:,}.")
    pivots = _slice_pivots(meta)
    frames, pivot = [], None
    for index, (node, image) in enumerate(listed):
        pivot = pivots.get(index, pivot)
        frames.append(_frame(node, image, pivot))
    if sum(frame.size[0] * frame.size[1] for frame in frames) > 2 * MAX_IMAGE_PIXELS:
        raise root.error("its frames add up to over 134 million pixels", "Split it into several sheets.")
    return frames, _clips(root, meta, [frame.name for frame in frames])


def _frame_nodes(page: Node) -> list[Node]:
    if "frames" not in page:
        raise page.error("it has no frames", "Export it from Aseprite or TexturePacker as JSON (hash or array).")
    if isinstance(page.fields["frames"], list):
        return page.children("frames")
    nodes = [(name, Node(fields, page.file, f"frame {name!r}")) for name, fields in page.child("frames").fields.items()]
    # Aseprite numbers its frames. A tool that sorted the keys would have put "hero 10" before "hero 2".
    parts = [_NUMBERED.fullmatch(name) for name, _ in nodes]
    if page.child("meta").items("frameTags") and all(parts) and len({(p[1], p[3]) for p in parts if p}) == 1:
        nodes.sort(key=lambda entry: int(_NUMBERED.sub(r"\2", entry[0])))
    return [Node(node.fields | {"filename": name}, node.file, node.place) for name, node in nodes]


def _image(about: Node) -> Path:
    """Exports often keep the path from the artist's machine, while the picture has travelled with the file."""
    folder, stem = about.file.parent, about.file.name.partition(".")[0]
    names = [about.file.with_suffix(".png").name, f"{stem}.png"]
    try:
        if written := about.text("image", ""):
            names = [str(as_path(written)), as_path(written).name, *names]
        for name in names:
            if found := existing_file(folder / name):
                return found
    except EngineError as error:
        raise about.error(str(error).removesuffix("."), "") from None
    raise about.error(f"its image {names[0]!r} was not found", f"Put it in {folder}.")


def _frame(node: Node, image: Path, pivot_pixel: tuple[float, float] | None) -> PackedFrame:
    area, rotated = node.child("frame", required=True), node.flag("rotated")
    x, y, width, height = (area.whole(key, low=0, high=MAX_IMAGE_SIDE) for key in "xywh")
    trim, source = node.child("spriteSourceSize"), node.child("sourceSize")
    offset = trim.whole("x", 0, 0, MAX_IMAGE_SIDE), trim.whole("y", 0, 0, MAX_IMAGE_SIDE)
    # With Aseprite's inner padding, a frame is larger than its source.
    size = (
        max(source.whole("w", 1, 0, MAX_IMAGE_SIDE), offset[0] + width, 1),
        max(source.whole("h", 1, 0, MAX_IMAGE_SIDE), offset[1] + height, 1),
    )
    own = node.child("pivot" if "pivot" in node else "anchor")
    pivot = own.number("x", 0), own.number("y", 0)
    return PackedFrame(
        name=node.text("filename", ""),
        image=image,
        area=(x, y, height, width) if rotated else (x, y, width, height),
        rotated=rotated,
        offset=offset,
        size=size,
        pivot=(pivot_pixel[0] / size[0], pivot_pixel[1] / size[1]) if pivot_pixel and not own.fields else pivot,
        duration=max(node.number("duration", low=0), 1) / 1000 if "duration" in node else None,
    )


def _slice_pivots(meta: Node) -> dict[int, tuple[float, float]]:
    """Aseprite keeps pivots on slices. The first slice with any gives them, each from its frame onward."""
    for part in meta.children("slices"):
        keys = [(key, key.child("bounds"), key.child("pivot")) for key in part.children("keys") if "pivot" in key]
        if keys:
            return {
                key.whole("frame", 0): (box.number("x", 0) + at.number("x"), box.number("y", 0) + at.number("y"))
                for key, box, at in keys
            }
    return {}


def _clips(root: Node, meta: Node, names: list[str]) -> dict[str, Clip]:
    clips: dict[str, Clip] = {}
    steps = 0
    for tag in meta.children("frameTags"):
        tag = tag.named(f"tag {tag.text('name')!r}")
        first = tag.whole("from", low=0, high=len(names) - 1)
        frames = tuple(range(first, tag.whole("to", low=first, high=len(names) - 1) + 1))
        passes = tag.whole("repeat", 0, 0, 65_535)
        steps += len(frames) * max(passes, 2)
        if steps > MAX_CLIP_STEPS:
            raise tag.error(f"the tags play over {MAX_CLIP_STEPS:,} frames in all", "Use fewer repeats.")
        clips.setdefault(tag.text("name"), _tag_clip(frames, tag.choice("direction", _DIRECTIONS, "forward"), passes))

    indexes, animations = {name: index for index, name in enumerate(names)}, root.child("animations")
    for name in animations.fields:
        members = animations.items(name)
        if not members or not all(isinstance(member, str) and member in indexes for member in members):
            raise animations.error(f"{name!r} must list frames that the sheet has")
        clips[name] = Clip(tuple(indexes[member] for member in members))
    return clips


def _tag_clip(frames: tuple[int, ...], direction: str, passes: int) -> Clip:
    """With no `passes` it loops. In a ping-pong each way is a pass, and the frame at a turn shows once."""
    if direction.endswith("reverse"):
        frames = frames[::-1]
    if not direction.startswith("pingpong") or len(frames) == 1:
        return Clip(frames * (passes or 1), loop=not passes)
    there_and_back = frames + frames[-2:0:-1]
    if not passes:
        return Clip(there_and_back)
    return Clip((there_and_back * (passes // 2 + 1))[: passes * (len(frames) - 1) + 1], loop=False)
