"""What calamine does not tell: how far a sheet reaches, failed and uncalculated formulas, and merges in ods."""

import string
from dataclasses import dataclass, field
from xml.etree import ElementTree
from zipfile import ZipFile

Position = tuple[int, int]
"""Row and column, from 0."""
Range = tuple[Position, Position]

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"


@dataclass
class Extras:
    height: int = 0
    width: int = 0
    """From cell A1 to the farthest that holds anything."""
    errors: dict[Position, str] = field(default_factory=dict)
    uncalculated: list[Position] = field(default_factory=list)
    merged: list[Range] = field(default_factory=list)


def xlsx_member(archive: ZipFile, title: str) -> str:
    book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    ids = {
        sheet.get("name"): value
        for sheet in book.iterfind(".//{*}sheet")
        for key, value in sheet.items()
        if key.endswith("}id")
    }
    path = {link.get("Id"): link.get("Target", "") for link in links}[ids[title]]
    return "xl/" + path.removeprefix("/").removeprefix("xl/")


def xlsx_extras(archive: ZipFile, title: str) -> Extras:
    extras, row = Extras(), -1
    for _, element in ElementTree.iterparse(archive.open(xlsx_member(archive, title))):
        if element.tag.endswith("}row"):
            row = int(element.get("r", row + 2)) - 1
            _xlsx_row(element, row, extras)
            element.clear()
    return extras


def _xlsx_row(cells: ElementTree.Element, row: int, extras: Extras) -> None:
    """A cell that gives no address follows the one before it."""
    column = -1
    for cell in cells:
        address = cell.get("r", "")
        letters = address.rstrip(string.digits)
        row, column = (int(address[len(letters) :]) - 1, column_index(letters)) if address else (row, column + 1)
        if not len(cell):  # only formatted
            continue
        extras.height, extras.width = max(extras.height, row + 1), max(extras.width, column + 1)
        namespace = cell.tag.removesuffix("c")
        value = cell.findtext(namespace + "v")
        if value and cell.get("t") == "e":
            extras.errors[row, column] = value
        elif not value and cell.get("t") not in ("str", "inlineStr") and cell.find(namespace + "f") is not None:
            extras.uncalculated.append((row, column))


def column_index(letters: str) -> int:
    return sum((ord(letter) - 64) * int(26**power) for power, letter in enumerate(reversed(letters.upper()))) - 1


def ods_extras(archive: ZipFile) -> dict[str, Extras]:
    """By the sheets' titles."""
    if "content.xml" not in archive.namelist():
        return {}
    sheets, extras, row = {}, Extras(), 0
    for _, element in ElementTree.iterparse(archive.open("content.xml")):
        if element.tag == _TABLE + "table-row":
            _ods_row(element, row, extras)
            row += _count(element, "rows-repeated")
            element.clear()
        elif element.tag == _TABLE + "table":
            sheets[element.get(_TABLE + "name", "")], extras, row = extras, Extras(), 0
    return sheets


def _count(element: ElementTree.Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))


def _ods_row(cells: ElementTree.Element, row: int, extras: Extras) -> None:
    column = 0
    for cell in cells:
        end = row + _count(cell, "rows-spanned") - 1, column + _count(cell, "columns-spanned") - 1
        if end != (row, column):
            extras.merged.append(((row, column), end))
        if cell.get(_CALC_TYPE) == "error":
            extras.errors[row, column] = "".join(cell.itertext())
        elif cell.get(_TABLE + "formula") and cell.get(_ODS_TYPE) is None and len(cell) == 0:
            extras.uncalculated.append((row, column))
        column += _count(cell, "columns-repeated")
        if cell.get(_ODS_TYPE):
            extras.height, extras.width = row + _count(cells, "rows-repeated"), max(extras.width, column)
