"""Worksheets as an xlsx file. Text stays text, whatever it starts with."""

import io
from collections.abc import Sequence
from datetime import datetime
from functools import cache
from math import ceil
from typing import Any, NamedTuple

from tutor.document.widths import is_wide

_HEADER = {"bold": True, "bg_color": "#e8edf3", "bottom": 1, "text_wrap": True, "valign": "vcenter"}
_LOOKS: dict[str, dict[str, Any]] = {
    "": {},
    "text": {"num_format": "@"},
    "title": {"bold": True, "font_size": 13},
    "note": {"font_color": "#4d5966"},
    "wrapped": {"text_wrap": True},
    "header": _HEADER,
    "header-right": _HEADER | {"align": "right"},
    "total": {"bold": True},
    "changed": {"bold": True, "font_color": "#1a4f9c", "bg_color": "#dcebfb"},
    "flagged": {"bg_color": "#ffe699"},
    "status": {"align": "center"},
    "flagged-status": {"align": "center", "bg_color": "#ffe699"},
    "link": {"font_color": "#1a4f9c", "underline": 1},
}
_CREATED = datetime(2000, 1, 1)
"""Fixed, so that the same marks give the same bytes."""
_NARROWEST, _WIDEST = 7, 50
_ACROSS_A_PAGE = 170
"""In digits. A wider sheet is printed on several pages."""
_TWO_LINES = 32
"""In points."""


class SheetCell(NamedTuple):
    value: str | float | None
    look: str = ""
    """A key of _LOOKS, or else a number format such as 0.0%."""
    formula: str = ""
    """Of which `value` is the result."""


class Worksheet(NamedTuple):
    name: str
    rows: Sequence[Sequence[SheetCell]]
    frozen: int | None = None
    """For a list under one header, how many of its columns stay in view."""
    typed_in: bool = False
    """Whether empty cells hold text too, so that 3/5 does not become a date, nor 007 a number."""
    printed: int | None = None
    """How many of its columns go on paper, if not all."""
    hidden: int = 0
    """How many of its last columns are only for reading it back."""


def xlsx(sheets: Sequence[Worksheet]) -> bytes:
    import xlsxwriter  # most runs write none

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"created": _CREATED})
        look = cache(lambda name: book.add_format(_LOOKS.get(name, {"num_format": name})))
        for sheet in sheets:
            _write(sheet, book.add_worksheet(sheet.name), look)
    return file.getvalue()


def _write(sheet: Worksheet, page: Any, look: Any) -> None:
    widths: dict[int, float] = {}
    for row, cells in enumerate(sheet.rows):
        for column, (value, name, formula) in enumerate(cells):
            if formula:
                page.write_formula(row, column, formula, look(name), "" if value is None else value)
            elif value is None or value == "":
                page.write_blank(row, column, None, look(name))
            elif isinstance(value, str):
                page.write_string(row, column, value, look(name))
            else:
                page.write_number(row, column, value, look(name))
            if isinstance(value, str) and cells[1:]:  # a line that is alone in its row runs over the others
                widths[column] = max(widths.get(column, 0), _width(value, wraps=name.startswith("header")))
    for column, width in widths.items():
        page.set_column(column, column, max(width + 2, _NARROWEST), look("text") if sheet.typed_in else None)
    for column in range(len(sheet.rows[0]) - sheet.hidden, len(sheet.rows[0])):
        page.set_column(column, column, options={"hidden": True})
    if any("\n" in str(cell.value) for cell in sheet.rows[0]):  # LibreOffice does not fit the row to it
        page.set_row(0, _TWO_LINES)
    page.set_paper(9)  # A4
    page.set_landscape()
    across = sum(max(widths.get(column, 0) + 2, _NARROWEST) for column in range(sheet.printed or 0))
    page.fit_to_pages(ceil(across / _ACROSS_A_PAGE) or 1, 0)
    if sheet.printed:
        page.print_area(0, 0, len(sheet.rows) - 1, sheet.printed - 1)
    if sheet.frozen is not None:
        page.freeze_panes(1, sheet.frozen)
        page.repeat_rows(0)
    if sheet.frozen and across > _ACROSS_A_PAGE:
        page.repeat_columns(0, sheet.frozen - 1)


def _width(text: str, wraps: bool) -> float:
    """In digits."""
    lines = text[:_WIDEST].split("\n") if wraps else [text[:_WIDEST]]
    return min(max(len(line) + (0 if line.isascii() else sum(map(is_wide, line))) for line in lines), _WIDEST)
