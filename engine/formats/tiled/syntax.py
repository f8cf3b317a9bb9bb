"""Loads a Tiled file, which is either JSON or XML. The result always has the structure of the JSON format."""

from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from engine.core.errors import EngineError
from engine.formats.document import Node, is_xml, parse_json, parse_xml
from engine.formats.files import read_bytes

MAX_NESTING = 64
_LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
# For each XML element, this names the children that JSON keeps in a list, and the name of that list.
_LISTS = {
    **{(parent, tag): "layers" for parent in ("map", "group") for tag in _LAYER_TYPES},
    ("map", "tileset"): "tilesets",
    ("tileset", "tile"): "tiles",
    ("objectgroup", "object"): "objects",
}


def load_document(path: Path, kind: str) -> Node:
    """Load a file. `kind` is "map", "tileset" or "template"."""
    data = read_bytes(path)
    if is_xml(data):
        root = parse_xml(data, path)
        node = Node(_fields(root, path, 0) | {"type": root.tag}, path)
    else:
        node = Node(parse_json(data, path), path)
    if node.text("type", kind) != kind:
        raise node.error(f"it holds a {node.text('type')[:40]}, not a Tiled {kind}", "Check the file's name.")
    return node


def _fields(element: Element, path: Path, depth: int) -> dict[str, Any]:
    if depth > MAX_NESTING:
        raise EngineError(f"{path} nests over {MAX_NESTING} levels deep. Flatten its groups or properties.")
    fields: dict[str, Any] = dict(element.attrib)
    lists: dict[str, list[Any]] = {}
    for child in element:
        match child.tag:
            case tag if (element.tag, tag) in _LISTS:
                kind = {"type": _LAYER_TYPES[tag]} if tag in _LAYER_TYPES else {}
                lists.setdefault(_LISTS[element.tag, tag], []).append(_fields(child, path, depth + 1) | kind)
            case "properties" | "animation":
                members = [_fields(member, path, depth + 1) for member in child]
                fields["members" if element.tag in ("property", "item") else child.tag] = members
            case "item":
                lists.setdefault("items", []).append(_fields(child, path, depth + 1))
            case "image":
                fields |= {"image": child.get("source"), "transparentcolor": child.get("trans")}
                fields |= {"imagewidth": child.get("width"), "imageheight": child.get("height")}
                fields["embedded_image"] = child.find("data") is not None
            case "data":
                chunks = [chunk.attrib | {"data": _cells(chunk, child)} for chunk in child.findall("chunk")]
                fields |= child.attrib | ({"chunks": chunks} if chunks else {"data": _cells(child, child)})
            case "ellipse" | "point" | "capsule":
                fields[child.tag] = True
            case "polygon" | "polyline":
                pairs = (pair.partition(",") for pair in child.get("points", "").split())
                fields[child.tag] = [{"x": x, "y": y} for x, _, y in pairs]
            case "text":
                fields["text"] = child.attrib | {"text": child.text or ""}
            case "tileoffset" | "objectgroup" | "tileset" | "object":
                fields[child.tag] = _fields(child, path, depth + 1)
    if element.tag in ("property", "item") and not len(element):
        fields.setdefault("value", element.text)  # A text of several lines is stored between the tags.
    return fields | lists


def _cells(holder: Element, data: Element) -> str:
    if data.get("encoding"):
        return holder.text or ""
    return ",".join(tile.get("gid", "0") for tile in holder.findall("tile"))
