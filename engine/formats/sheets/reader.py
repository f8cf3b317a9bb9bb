"""Reads a packed sheet, which is either JSON or XML."""

from pathlib import Path

from engine.core.errors import EngineError
from engine.formats.document import is_xml
from engine.formats.files import read_bytes
from engine.formats.image_header import MAX_IMAGE_PIXELS
from engine.formats.sheets.json_sheet import read_json_sheet
from engine.formats.sheets.model import SheetData
from engine.formats.sheets.xml_sheet import read_xml_sheet


def read_sheet(path: Path) -> SheetData:
    """The frames and clips that a JSON or XML file describes. No image is decoded yet."""
    data = read_bytes(path)
    sheet = read_xml_sheet(data, path) if is_xml(data) else read_json_sheet(data, path)
    if sum(frame.size[0] * frame.size[1] for frame in sheet.frames) > 2 * MAX_IMAGE_PIXELS:
        raise EngineError(f"{path}: its frames add up to over 134 million pixels. Split it into several sheets.")
    return sheet
