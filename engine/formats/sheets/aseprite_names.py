"""Uses the names of the frames in an Aseprite export to find which layer and frame of the sprite each one is.

Tags and slices count the frames of the whole sprite. But an export can leave frames out ("Ignore Empty", or one tag),
or list them several times ("Split Layers", "Split Tags"). Only the names of the frames show that.
"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby, pairwise
from typing import NamedTuple

from engine.core.errors import EngineError
from engine.formats.document import Node
from engine.formats.sheets.tags import Origin, Tag

# Aseprite's own "Item Filename" is "{title} ({layer}) #{tag} {frame}.{extension}", without the parts it does not need.
_STANDARD_NAME = re.compile(
    r"(?P<title>.{1,255}?)(?: \((?P<layer>[^()]{0,255})\))?(?: #(?P<tag>.{0,255}?))?(?: (?P<number>\d{1,9}))?\.\w{1,16}"
)
_DIGITS = re.compile(r"\d{1,9}")
_LETTER = r"[^\W\d_]"


class _Name(NamedTuple):
    """The parts of one frame's name."""

    layer: str
    tag: Tag | None
    number: int | None


def origins_of(names: list[str], tags: list[Tag], meta: Node) -> list[Origin]:
    """Return the `Origin` of each frame. Raise an `EngineError` if the names do not show which frames the tags mean."""
    by_name = {tag.name: tag for tag in reversed(tags)}
    standard = _standard_names(names, by_name)
    parts = standard or _custom_names(names, by_name, meta)
    if parts is None:
        parts = [_Name("", None, None)] * len(names)
    if any(part.number is None for part in parts):
        origins = _counted(parts)
    else:
        parts = _with_unnamed_tags(parts, tags)
        if tags and not standard:
            _check_repeats_are_alike(parts, meta)
        origins = _numbered(parts, tags, is_standard=standard is not None)
    if not any(origin.tag for origin in origins):
        _check_tags_fit(tags, origins, meta, has_numbers=parts[0].number is not None, is_standard=bool(standard))
    return origins


def _standard_names(names: list[str], tags: dict[str, Tag]) -> list[_Name] | None:
    """Split each name into its parts. Return None unless all the names have Aseprite's own format."""
    matches = [match for name in names if (match := _STANDARD_NAME.fullmatch(name))]
    if len(matches) < len(names) or len({match["title"] for match in matches}) > 1:
        return None
    found = {text: _tag_called(text, matches[0]["title"], tags) for text in {match["tag"] for match in matches} if text}
    parts: list[_Name] = []
    for match in matches:
        part = _Name(match["layer"] or "", found.get(match["tag"]), int(match["number"] or 0))
        # A tag of one frame gets no number, so "#hit 2" can be the only frame of a tag that is called "hit 2".
        single = tags.get(f"{match['tag']} {match['number']}")
        continues = part.tag and parts and parts[-1].tag == part.tag and (parts[-1].number or 0) < (part.number or 0)
        parts.append(_Name(part.layer, single, 0) if single and single.first == single.last and not continues else part)
    return parts


def _tag_called(text: str, title: str, tags: dict[str, Tag]) -> Tag | None:
    """Find the tag that a frame's name mentions.

    With an "Item Tag" such as "{title}-{tag}", the list of tags has longer names than the frames use.
    """
    if text in tags:
        return tags[text]
    longer = [name for name in tags if title in name and text in name.replace(title, "", 1)]
    return tags[min(longer, key=len)] if longer else None


def _custom_names(names: list[str], tags: dict[str, Tag], meta: Node) -> list[_Name] | None:
    """Look for the listed tags and layers in each name. Return None if other words differ between the names."""
    tag_names, rests = _take_words(names, tags)
    layers, rests = _take_words(rests, (layer.text("name", "") for layer in meta.children("layers")))
    if len({_DIGITS.sub("", rest) for rest in rests}) > 1:
        _check_nothing_is_left_out(names, meta, has_tags=bool(tags))
        return None
    parts = [
        _Name(layer, tags.get(tag), number)
        for layer, tag, number in zip(layers, tag_names, _frame_numbers(rests), strict=True)
    ]
    # A title such as "hero_idle" puts the name of a tag on more frames than that tag has.
    counts = Counter((part.layer, part.tag) for part in set(parts))
    if any(tag and count > tag.last - tag.first + 1 for (_, tag), count in counts.items()):
        return _custom_names(names, {}, meta)
    return parts


def _take_words(names: list[str], words: Iterable[str]) -> tuple[list[str], list[str]]:
    """Return the last of `words` that is in each name, or "". Also return the names with that word removed."""
    choices = sorted((word for word in words if re.search(_LETTER, word)), key=len, reverse=True)
    if not choices:
        return [""] * len(names), names
    pattern = re.compile(f"(?<!{_LETTER})(?:{'|'.join(map(re.escape, choices))})(?!{_LETTER})")
    taken, rests = [], []
    for name in names:
        matches = list(pattern.finditer(name))
        start, end = matches[-1].span() if matches else (0, 0)
        taken.append(name[start:end])
        rests.append(name[:start] + name[end:])
    return taken, rests


def _frame_numbers(names: list[str]) -> list[int] | list[None]:
    """Find each name's frame number. If a name has several, as "hero2_07" does, the one that varies most is used."""
    rows = [[int(digits) for digits in _DIGITS.findall(name)] for name in names]
    if len({len(row) for row in rows}) == 1 and rows[0]:
        column = max(reversed(list(zip(*rows, strict=True))), key=lambda numbers: len(set(numbers)))
        if len(set(column)) > 1:
            return list(column)
    return [None] * len(names)


def _with_unnamed_tags(parts: list[_Name], tags: list[Tag]) -> list[_Name]:
    """Find the tag of each frame when split tags are not in the names.

    Each tag's numbers begin again from the start.
    """
    if len(tags) < 2 or any(part.tag for part in parts) or sum(tag.last - tag.first + 1 for tag in tags) != len(parts):
        return parts
    start = parts[0].number or 0
    split = [_Name(parts[0].layer, tag, start + step) for tag in tags for step in range(tag.last - tag.first + 1)]
    return split if [part._replace(tag=None) for part in split] == parts else parts


def _counted(parts: list[_Name]) -> list[Origin]:
    """Number frames whose names have no numbers. They are counted as listed, through the sprite or else in each tag."""
    in_layer, in_tag = Counter[str](), Counter[tuple[str, Tag | None]]()
    through_sprite, through_tags = [], []
    for part in parts:
        origin = Origin(in_layer[part.layer], part.layer, part.tag)
        through_sprite.append(origin)
        through_tags.append(
            origin._replace(number=part.tag.first + in_tag[part.layer, part.tag]) if part.tag else origin
        )
        in_layer[part.layer] += 1
        in_tag[part.layer, part.tag] += 1
    return through_sprite if _lie_in_their_tags(through_sprite) else through_tags


def _lie_in_their_tags(origins: list[Origin]) -> bool:
    return all(origin.tag.first <= origin.number <= origin.tag.last for origin in origins if origin.tag)


def _numbered(parts: list[_Name], tags: list[Tag], is_standard: bool) -> list[Origin]:
    """Use the numbers in the names. Each counts from the start of the sprite, or of the tag that its name mentions."""
    as_written = [Origin(part.number or 0, part.layer, part.tag) for part in parts]
    lowest = min(origin.number for origin in as_written)
    if not any(origin.tag for origin in as_written):
        start = _first_number({origin.number for origin in as_written}, tags, is_standard)
        return [origin._replace(number=origin.number - start) for origin in as_written]
    # With "{frame}" and without "Split Tags" the numbers go on from one tag to the next, so that none is used twice.
    is_unique = len({(part.layer, part.number) for part in parts}) == len(set(parts))
    goes_on = is_unique and not is_standard and len({part.tag for part in parts}) > 1
    for start in (0, 1, lowest):
        for from_tag in (not goes_on, goes_on):
            origins = [
                origin._replace(number=origin.number - start + (origin.tag.first if origin.tag and from_tag else 0))
                for origin in as_written
            ]
            if _lie_in_their_tags(origins):
                return origins
    return _counted(parts)


def _first_number(numbers: set[int], tags: list[Tag], is_standard: bool) -> int:
    """Find the number that stands for the first frame.

    Names can begin above 0 because the first frames were empty, or because the format counts from 1, as "{frame1}"
    does.
    """
    lowest, highest = min(numbers), max(numbers)
    last_tagged = max((tag.last for tag in tags), default=-1)
    if highest <= last_tagged or not lowest:
        return 0
    if lowest > last_tagged:
        return lowest
    fits_from_one = highest == last_tagged + 1 == len(numbers)
    return 0 if is_standard and not fits_from_one else 1


def _check_tags_fit(tags: list[Tag], origins: list[Origin], meta: Node, has_numbers: bool, is_standard: bool) -> None:
    """Refuse an export that holds only a part of the frames that its tags count.

    Tags go past the last frame if the last frames were empty, which is harmless. They also do so if only some frames
    were exported. Aseprite numbers such a part from 0 and does not say where it began, so its tags cannot be placed.
    """
    numbers = {origin.number for origin in origins}
    count = max(numbers) + 1
    too_long = [tag for tag in tags if tag.last >= count]
    if not too_long:
        return
    span, ends = count if is_standard else count - min(numbers), {tag.last for tag in tags}
    may_be_selection = len(numbers) == span and any(
        tag.first >= count or (tag.first and tag.first + span - 1 in ends) for tag in tags
    )
    # Aseprite's usual names mention the tag. Other names may not show that one tag or split tags were exported.
    may_be_tags = not is_standard and (
        len(set(origins)) < len(origins) or any(tag.first and tag.last - tag.first + 1 >= span for tag in tags)
    )
    if not has_numbers or may_be_selection or may_be_tags:
        cause = f"tag {too_long[0].name!r} ends at frame {too_long[0].last}, but the sheet ends at {count - 1}"
        raise _unclear(meta, f"{cause} and its names do not show which frames were left out")


def _check_repeats_are_alike(parts: list[_Name], meta: Node) -> None:
    """Check repeated names, of which only the first frame is used. A new name after a repeat is from another layer."""
    seen: set[_Name] = set()
    repeated = set()
    for part, _ in groupby(parts):  # "Split Grid" gives the same name to all cells of a frame.
        if part in seen:
            repeated.add((part.layer, part.tag))
        elif (part.layer, part.tag) in repeated:
            raise _unclear(meta, "several frames have the same name, which does not show their layer or tag")
        seen.add(part)


def _check_nothing_is_left_out(names: list[str], meta: Node, has_tags: bool) -> None:
    """Check names that are not understood. They are counted as listed, which is wrong if their numbers have gaps."""
    numbered = [(_DIGITS.sub("", name), int(found[-1])) for name in names if (found := _DIGITS.findall(name))]
    if has_tags and any(stem == next_stem and b > a + 1 for (stem, a), (next_stem, b) in pairwise(numbered)):
        raise _unclear(meta, "frames were left out, and the names do not show which layer or tag each frame is from")


def _unclear(meta: Node, cause: str) -> EngineError:
    fix = 'In Aseprite, export all frames or one tag, with the usual "Item Filename" and without "Ignore Empty".'
    return meta.named("").error(cause, fix)
