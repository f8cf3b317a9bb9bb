"""Aseprite's tags, and the clips that they make."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from engine.formats.document import Node
from engine.formats.sheets.model import MAX_FRAMES, Clip

MAX_CLIP_STEPS = 1_000_000
_DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")


class Tag(NamedTuple):
    """A named range of the sprite's frames. The numbers count all its frames, including any that were not exported."""

    name: str
    first: int
    last: int
    direction: str
    passes: int
    """How many times the tag plays, or 0 if it loops."""


class Origin(NamedTuple):
    """Where in the sprite an exported frame comes from."""

    number: int
    """The frame's number in the sprite, from 0."""
    layer: str = ""
    tag: Tag | None = None
    """The tag that the frame's name mentions."""


def read_tags(meta: Node, frame_count: int | None) -> list[Tag]:
    """The file's tags. With a `frame_count`, each must lie within that many frames."""
    tags, highest = [], (frame_count or MAX_FRAMES) - 1
    for node in meta.children("frameTags"):
        node = node.named(f"tag {node.text('name')!r}")
        first = node.whole("from", low=0, high=highest)
        last, direction = node.whole("to", low=first, high=highest), node.choice("direction", _DIRECTIONS, "forward")
        tags.append(Tag(node.text("name"), first, last, direction, node.whole("repeat", 0, 0, 65_535)))
    return tags


def tag_clips(tags: list[Tag], origins: list[Origin], meta: Node) -> dict[str, Clip]:
    """A clip for each tag that was exported. With split layers there is also a "layer/tag" for each layer."""
    layers = {name: _Layer() for name in dict.fromkeys(origin.layer for origin in origins)}
    for index, origin in enumerate(origins) if tags else ():
        layers[origin.layer].add(index, origin)
    clips: dict[str, Clip] = {}
    exported, steps = _exported(tags, origins), 0
    order = {node.text("name", ""): place for place, node in enumerate(meta.children("layers"))}
    for name, layer in sorted(layers.items(), key=lambda entry: order.get(entry[0], 0)):
        numbers = sorted(layer.by_number)
        for tag in exported:
            inside = numbers[bisect_left(numbers, tag.first) : bisect_right(numbers, tag.last)]
            steps += max(len(inside), 1) * max(tag.passes, 2)
            if steps > MAX_CLIP_STEPS:
                raise meta.error(f"the tags play over {MAX_CLIP_STEPS:,} frames in all", "Use fewer repeats.")
            if inside:
                clip = _clip(tuple(layer.index_of(number, tag) for number in inside), tag)
                clips.setdefault(tag.name, clip)
                if len(layers) > 1:
                    clips.setdefault(f"{name}/{tag.name}", clip)
    return clips


class _Layer:
    """Finds the sheet's index for a frame of the sprite. Split tags export a frame again for each tag that has it."""

    def __init__(self) -> None:
        self.by_number: dict[int, int] = {}
        self._by_tag: dict[tuple[int, Tag | None], int] = {}

    def add(self, index: int, origin: Origin) -> None:
        self.by_number.setdefault(origin.number, index)
        self._by_tag.setdefault((origin.number, origin.tag), index)

    def index_of(self, number: int, tag: Tag) -> int:
        return self._by_tag.get((number, tag), self.by_number[number])


def _exported(tags: list[Tag], origins: list[Origin]) -> list[Tag]:
    """Find the tags that were exported. An export of one tag lists all tags, but only those inside it are complete."""
    named = {origin.tag for origin in origins}
    if len(named) == 1 and (only := named.pop()):
        return [tag for tag in tags if only.first <= tag.first and tag.last <= only.last]
    return tags


def _clip(frames: tuple[int, ...], tag: Tag) -> Clip:
    """Make a tag's clip. In a ping-pong tag, each direction is one pass, and the frame at each end is shown once."""
    if tag.direction.endswith("reverse"):
        frames = frames[::-1]
    if not tag.direction.startswith("pingpong") or len(frames) == 1:
        return Clip(frames * (tag.passes or 1), loop=not tag.passes)
    there_and_back = frames + frames[-2:0:-1]
    if not tag.passes:
        return Clip(there_and_back)
    return Clip((there_and_back * (tag.passes // 2 + 1))[: tag.passes * (len(frames) - 1) + 1], loop=False)
