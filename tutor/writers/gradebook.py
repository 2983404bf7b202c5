"""The teacher's own file with one column filled in. It is edited in place, so that all else stays as it was."""

import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from xml.dom import minidom

from tutor.table import File, Grid, clean
from tutor.table.formats import is_workbook
from tutor.table.formats.sheet_xml import column_index, xlsx_member
from tutor.table.formats.text import encoding_of
from tutor.table.grid import column_letters
from tutor.writers.sheets import plain_csv
from tutor.writers.workbook import SheetCell, Worksheet, xlsx


class Totals(NamedTuple):
    heading: str
    by_row: Mapping[int, float]
    """Rows count from 1, as a spreadsheet shows them."""


def filled_in(file: File, grid: Grid, totals: Totals) -> bytes | None:
    """`grid` is what was read from the file. None for a format that cannot be edited in place, such as xls."""
    if is_workbook(file.data):
        return _in_workbook(file.data, grid, totals)
    return _in_text(file.data, grid, totals) if grid.separator in (",", ";", "\t") else None


def copied(grid: Grid, totals: Totals, as_workbook: bool) -> bytes:
    """Only the cells, with the column filled in."""
    header = list(dict.fromkeys((*grid.header, totals.heading)))
    rows: list[Sequence[str | float]] = [header]
    for line, cells in zip(grid.lines, grid.rows, strict=True):
        row: dict[str, str | float] = dict(zip(grid.header, map(str, cells), strict=True))
        row |= {totals.heading: totals.by_row[line]} if line in totals.by_row else {}
        rows.append([row.get(heading, "") for heading in header])
    return xlsx([Worksheet("Sheet1", [list(map(SheetCell, row)) for row in rows])]) if as_workbook else plain_csv(rows)


def _is_header(cells: Sequence[str], grid: Grid) -> bool:
    return [cell for cell in map(clean, cells) if cell] == [heading for heading in grid.header if heading]


def _in_text(data: bytes, grid: Grid, totals: Totals) -> bytes | None:
    encoding, separator = encoding_of(data), str(grid.separator)
    field = re.compile(rf'( *"(?:[^"]|"")*" *|[^{separator}\r\n]*)({separator}|\r\n|\r|\n|\Z)')
    records, ends, fields = [], [], []
    for raw, end in field.findall(data.decode(encoding)):
        fields.append(raw)
        if end != separator:
            records.append(fields)
            ends.append(end)
            fields = []
    cells = ([raw.strip().removeprefix('"').removesuffix('"').replace('""', '"') for raw in row] for row in records)
    top, header = next(((at, row) for at, row in enumerate(cells) if _is_header(row, grid)), (0, []))
    if not header:
        return None
    if totals.heading in grid.header:
        column = list(map(clean, header)).index(totals.heading)
    else:
        column, heading = len(header), plain_csv([[totals.heading]], separator).decode("utf-8-sig").strip("\r\n")
        for row in filter(any, records[top:]):
            row += [""] * (column + 1 - len(row))
        records[top][column] = heading
    for line, total in totals.by_row.items():
        row = records[line - 1]
        row += [""] * (column + 1 - len(row))
        row[column] = f"{total:g}".replace(".", "," if separator == ";" else ".")
    text = "".join(separator.join(row) + end for row, end in zip(records, ends, strict=True))
    try:
        return text.encode(encoding)
    except UnicodeEncodeError:  # the new heading is in another script
        return text.encode("utf-8-sig")


def _in_workbook(data: bytes, grid: Grid, totals: Totals) -> bytes | None:
    if not data.startswith(b"PK") or "xl/workbook.xml" not in (old := zipfile.ZipFile(io.BytesIO(data))).namelist():
        return None
    title, top, header, width = _header_in(data, grid)
    if not header:
        return None
    is_new = totals.heading not in grid.header
    column, member = width if is_new else header.index(totals.heading), xlsx_member(old, title)
    sheet = minidom.parseString(old.read(member))
    values: Mapping[int, str | float] = {**totals.by_row, **({top: totals.heading} if is_new else {})}
    line = 0
    for row in sheet.getElementsByTagNameNS("*", "row"):
        if (line := int(row.getAttribute("r") or line + 1)) in values:
            _set_cell(sheet, row, column, line, values[line])
    for extent in sheet.getElementsByTagNameNS("*", "dimension"):
        last = f"{column_letters(max(column, width - 1))}{line}"
        extent.setAttribute("ref", f"A1:{last}")
    # Her own formulas may use the totals, and one of them may have been replaced.
    book = minidom.parseString(old.read("xl/workbook.xml"))
    for calculation in book.getElementsByTagNameNS("*", "calcPr"):
        calculation.setAttribute("fullCalcOnLoad", "1")
    edited = {member: sheet.toxml("utf-8"), "xl/workbook.xml": book.toxml("utf-8")}
    for name in "[Content_Types].xml", "xl/_rels/workbook.xml.rels":
        edited[name] = re.sub(rb"<[^<>]*calcChain[^<>]*/>", b"", old.read(name))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as new:
        for info in (info for info in old.infolist() if info.filename != "xl/calcChain.xml"):
            new.writestr(info, edited.get(info.filename) or old.read(info))
    return file.getvalue()


def _header_in(data: bytes, grid: Grid) -> tuple[str, int, list[str], int]:
    """The worksheet that was read, its header's row and cells, and how many columns it uses."""
    import python_calamine as calamine

    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
    plain = calamine.SheetTypeEnum.WorkSheet, calamine.SheetVisibleEnum.Visible
    for title in (about.name for about in book.sheets_metadata if (about.typ, about.visible) == plain):
        for line, row in enumerate(book.get_sheet_by_name(title).to_python(skip_empty_area=False), start=1):
            cells = [clean(f"{cell:.15g}" if isinstance(cell, float) else str(cell)) for cell in row]
            if _is_header(cells, grid):
                return title, line, cells, len(cells)
    return "", 0, [], 0


def _set_cell(sheet: minidom.Document, row: minidom.Element, column: int, line: int, value: str | float) -> None:
    """It keeps its look. A new heading takes that of the one to its left."""

    def element(name: str, *children: minidom.Element | minidom.Text) -> minidom.Element:
        made = sheet.createElement(row.tagName.removesuffix("row") + name)
        for child in children:
            made.appendChild(child)
        return made

    cells: dict[int, minidom.Element] = {}
    for old in row.getElementsByTagNameNS("*", "c"):
        letters = old.getAttribute("r").rstrip("0123456789")
        cells[column_index(letters) if letters else max(cells, default=-1) + 1] = old
    if isinstance(value, str):
        cell = element("c", element("is", element("t", sheet.createTextNode(value))))
        cell.setAttribute("t", "inlineStr")
    else:
        cell = element("c", element("v", sheet.createTextNode(f"{value:g}")))
    cell.setAttribute("r", f"{column_letters(column)}{line}")
    model = cells.get(column) or (cells.get(column - 1) if isinstance(value, str) else None)
    if model and model.hasAttribute("s"):
        cell.setAttribute("s", model.getAttribute("s"))
    if row.hasAttribute("spans"):
        row.removeAttribute("spans")
    if column in cells:
        row.replaceChild(cell, cells[column])
    else:
        row.insertBefore(cell, next((later for place, later in cells.items() if place > column), None))
