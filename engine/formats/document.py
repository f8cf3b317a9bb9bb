"""Reads a JSON or XML file field by field. Each error names the file, and the place in the file."""

from __future__ import annotations

import json
from collections.abc import Callable, Collection
from pathlib import Path
from reprlib import repr as brief
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from engine.core import checks
from engine.core.errors import EngineError

_REQUIRED: Any = object()
_LARGEST = 10**9


def parse_json(data: bytes, path: Path, make_object: Callable[[list[tuple[str, Any]]], Any] | None = None) -> Any:
    """The value in a JSON file. `make_object` is given each object's keys and values, in place of `dict`."""
    if not data.strip():
        raise EngineError(f"{path} is empty. Save or export it again.")
    try:
        return json.loads(data, object_pairs_hook=make_object)
    except UnicodeDecodeError:
        raise EngineError(f"{path} is not UTF-8 text. Save or export it again as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise EngineError(f"{path} is not valid JSON: {error}. Export it again.") from None


def is_xml(data: bytes) -> bool:
    """Whether a file begins like XML, in UTF-8 or UTF-16."""
    return data[:400].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")


def parse_xml(data: bytes, path: Path) -> Element:
    """The outermost element of an XML file."""
    try:
        parser = XMLParser(target=_Builder())
        parser.feed(data)
        root: Element = parser.close()
    except (ParseError, ValueError, LookupError) as error:
        raise EngineError(f"{path} is not valid XML in UTF-8: {error}. Save or export it again.") from None
    return root


class _Builder(TreeBuilder):
    def doctype(self, name: str, public: str | None, system: str | None) -> None:
        # Old maps name an external DTD, which is never read. An internal DTD is refused, as it could define entities.
        if not system:
            raise ParseError("it defines its own DOCTYPE")


class Node:
    """One object of a file. A number in it may be stored as text, as all numbers are in XML."""

    def __init__(self, fields: Any, file: Path, place: str = "") -> None:
        self.fields, self.file, self.place = fields, file, place
        if not isinstance(fields, dict):
            raise self.error(f"expected a set of named fields, not {brief(fields)}")

    def __contains__(self, key: str) -> bool:
        return self.fields.get(key) is not None

    def error(self, cause: str, fix: str = "Correct it, or export the file again.") -> EngineError:
        return EngineError(f"{self.file}{', ' if self.place else ''}{self.place}: {cause}. {fix}".strip())

    def named(self, place: str) -> Node:
        return Node(self.fields, self.file, place)

    def text(self, key: str, default: str = _REQUIRED) -> str:
        value = self._get(key, default)
        if not isinstance(value, str):
            raise self.error(f"{key} must be text, not {brief(value)}")
        return value

    def choice(self, key: str, options: Collection[str], default: str = _REQUIRED) -> str:
        value = self.text(key, default)
        if value not in options:
            raise self.error(
                f"{key} {brief(value)} is not supported", f"Use one of: {', '.join(filter(None, options))}."
            )
        return value

    def number(self, key: str, default: float = _REQUIRED, low: float = -_LARGEST, high: float = _LARGEST) -> float:
        value = self._get(key, default)
        if type(value) in (int, float) and low <= value <= high:
            return float(value)
        try:
            return checks.number(key, float(value) if isinstance(value, str) else value, low, high)
        except (EngineError, ValueError):
            raise self.error(f"{key} must be a number from {low:,} to {high:,}, not {brief(value)}") from None

    def whole(self, key: str, default: int = _REQUIRED, low: int = -_LARGEST, high: int = _LARGEST) -> int:
        plain = self.fields.get(key, default)
        if type(plain) is int and low <= plain <= high:  # A file can hold many thousands of these.
            return plain
        value = self.number(key, default, low, high)
        if not value.is_integer():
            raise self.error(f"{key} must be a whole number, not {value}")
        return int(value)

    def flag(self, key: str, default: bool = False) -> bool:
        value = self._get(key, default)
        if value not in (True, False, "1", "0", "true", "false"):
            raise self.error(f"{key} must be true or false, not {brief(value)}")
        return value in (True, "1", "true")

    def child(self, key: str, required: bool = False) -> Node:
        return Node(self._get(key, _REQUIRED if required else {}), self.file, f"{self.place} {key}".strip())

    def items(self, key: str) -> list[Any]:
        value = self._get(key, [])
        if not isinstance(value, list):
            raise self.error(f"{key} must be a list, not {brief(value)}")
        return value

    def children(self, key: str) -> list[Node]:
        return [Node(item, self.file, f"{self.place} {key}[{n}]".strip()) for n, item in enumerate(self.items(key))]

    def _get(self, key: str, default: Any) -> Any:
        value = self.fields.get(key)
        if value is None and default is _REQUIRED:
            raise self.error(f"{key} is missing")
        return default if value is None else value
