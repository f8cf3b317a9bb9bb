"""Turns Tiled's custom properties into Python values of the right types."""

import re
from typing import Any

from engine.core.color import Color
from engine.formats.document import Node
from engine.formats.tiled.model import Properties
from engine.formats.tiled.syntax import MAX_NESTING

_ARGB = re.compile(r"#?([0-9a-f]{2})?([0-9a-f]{6})", re.IGNORECASE)


def read_color(node: Node, key: str) -> Color | None:
    """Read a colour. Tiled writes the alpha first, as in "#aarrggbb"."""
    if not (text := node.text(key, "")):
        return None
    if match := _ARGB.fullmatch(text):
        return Color.of(f"#{match[2]}{match[1] or ''}")
    raise node.error(f"{key} {text[:40]!r} is not a colour")


def read_properties(node: Node) -> Properties:
    if isinstance(node.fields.get("properties"), dict):  # This is JSON from before Tiled 1.2.
        return dict(node.fields["properties"])
    return {entry.text("name"): _value(entry, 0, nested=False) for entry in node.children("properties")}


def _value(entry: Node, depth: int, nested: bool) -> Any:
    """Read one property. Inside a class, JSON gives no types, so colours and files stay text there, in XML too."""
    _check_depth(entry, depth)
    match entry.text("type", "string"):
        case "int" | "object":
            return entry.whole("value", 0, -(2**53), 2**53)
        case "float":
            return entry.number("value", 0, -1e29, 1e29)
        case "bool":
            return entry.flag("value")
        case "color" if not nested:
            return read_color(entry, "value")
        case "file" if not nested:
            name = entry.text("value", "")
            return entry.file.parent / name.replace("\\", "/") if name else None
        case "class" if isinstance(entry.fields.get("value"), dict):
            return _untyped(entry, entry.fields["value"], depth)
        case "class":
            return {member.text("name"): _value(member, depth + 1, nested=True) for member in entry.children("members")}
        case "list":
            items = entry.children("value" if isinstance(entry.fields.get("value"), list) else "items")
            return [_value(item, depth + 1, nested) for item in items]
    return entry.fields.get("value") if "value" in entry else ""


def _untyped(entry: Node, value: Any, depth: int) -> Any:
    """Read a value inside a class in JSON. A member has no type there, but each item of a list still names its type."""
    _check_depth(entry, depth)
    if isinstance(value, dict):
        return {name: _untyped(entry, member, depth + 1) for name, member in value.items()}
    if not isinstance(value, list):
        return value
    return [
        _value(Node(item, entry.file, entry.place), depth + 1, nested=True)
        if isinstance(item, dict) and {"type", "value"} <= item.keys()
        else _untyped(entry, item, depth + 1)
        for item in value
    ]


def _check_depth(entry: Node, depth: int) -> None:
    if depth > MAX_NESTING:
        raise entry.error(f"properties nest over {MAX_NESTING} levels deep", "Flatten them.")
