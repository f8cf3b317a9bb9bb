"""What the JSON and the XML readers both need."""

import re
from pathlib import Path

from engine.core.errors import EngineError
from engine.formats.document import Node
from engine.formats.files import as_path, existing_file
from engine.formats.sheets.model import MAX_FRAMES

_NUMBER_AT_END = re.compile(r"(\d{1,9})(?:\.\w{1,16})?$")


def check_frame_count(root: Node, count: int) -> None:
    """Refuse a sheet that is empty or too large."""
    if not 0 < count <= MAX_FRAMES:
        raise root.error(f"it has {count:,} frames", f"Export a sheet with 1 to {MAX_FRAMES:,}.")


def split_number(name: str) -> tuple[str, int]:
    """Split "walk_12.png" into ("walk_", 12). The number is -1 if the name does not end in one."""
    found = _NUMBER_AT_END.search(name)
    return (name[: found.start()], int(found[1])) if found else (name, -1)


def file_beside(node: Node, written: str) -> Path | None:
    """Find the file that a sheet names.

    The path may be from the artist's computer, so the file name alone is tried too.
    """
    try:
        folder, path = node.file.parent, as_path(written)
        return existing_file(folder / path) or existing_file(folder / path.name)
    except EngineError as error:
        raise node.error(str(error).removesuffix("."), "") from None


def find_image(node: Node, key: str) -> Path:
    """The image that the field `key` names, or else the PNG that has the sheet's own name."""
    own_names = [node.file.with_suffix(".png").name, f"{node.file.name.partition('.')[0]}.png"]
    names = [name for name in (node.text(key, ""), *own_names) if name]
    for name in names:
        if found := file_beside(node, name):
            return found
    raise node.error(f"its image {names[0]!r} was not found", f"Put it in {node.file.parent}.")
