"""One sheet of an xlsx, xls or ods workbook."""

import io
import zipfile
from functools import lru_cache

import python_calamine as calamine

from tutor.messages import Message, TutorError, refusal
from tutor.table import limits
from tutor.table.formats.layout import find_table
from tutor.table.formats.sheet_xml import Extras, Range, ods_extras, xlsx_extras
from tutor.table.grid import Grid, Layout, Record, StoredNumber, column_letters, place
from tutor.table.names import suggest
from tutor.table.spelling import listing, quote

_Sheet = tuple[calamine.CalamineSheet, Extras]


def read_workbook(data: bytes, name: str, wanted: str | None, layout: Layout) -> Grid:
    try:
        titles, chosen, sheets = _load(data, name, wanted)
        if form := layout.form:
            sheets.sort(key=lambda sheet: not (_fits(sheet[0]) and any(map(form, _rows(sheet[0]).values()))))
        (sheet, extras), *others = sheets
        rows = _rows(sheet) if _fits(sheet) else None
    except (TutorError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # Damage shows as any error at all, and a panic in calamine is no Exception.
        locked = isinstance(error, calamine.PasswordError) or "EncryptedPackage".encode("utf-16-le") in data
        raise refusal("table.workbook.password" if locked else "table.workbook.damaged", file=name) from None
    if wanted is not None and not chosen and not layout.expected:
        raise refusal("table.workbook.no_sheet", file=name, sheet=quote(wanted), cure=suggest(wanted, titles))
    notices = []
    if others:
        unread = listing([other.name for other, _ in others])
        notices.append(Message("table.workbook.sheet", file=name, sheet=quote(sheet.name), others=unread))
    if others or (chosen and titles[1:]):
        name = Message("table.place.sheet", file=name, sheet=quote(sheet.name))
    if rows is None:
        raise _too_far(name, *sheet.end or (0, 0))

    _restore_formulas(rows, extras, name, layout)
    if count := sum(_fill_merged(rows, area) for area in (*(sheet.merged_cell_ranges or ()), *extras.merged)):
        notices.append(Message("table.workbook.merged", file=name, n=count))
    grid = find_table((Record(index + 1, cells) for index, cells in rows.items()), name, layout)
    if not data.startswith(b"PK") and any("" in row for row in grid.rows):
        notices.append(Message("table.workbook.empty_cells", file=name))
    return grid.after(notices)


def sheet_names(data: bytes) -> list[str]:
    """Of a workbook that `read_workbook` has accepted."""
    return calamine.CalamineWorkbook.from_filelike(io.BytesIO(data)).sheet_names


def _load(data: bytes, name: str, wanted: str | None) -> tuple[list[str], str | None, list[_Sheet]]:
    """All titles, the one wanted, and its sheet or else the visible ones that hold anything, tables first."""
    archive = _checked_archive(data, name) if data.startswith(b"PK") else None
    ods = ods_extras(archive) if archive else {}
    for extras in ods.values():  # calamine loads an ods file whole, and an xlsx file sheet by sheet.
        _guard(extras, name)
    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))

    def load(title: str) -> _Sheet:
        extras = ods.get(title) or (xlsx_extras(archive, title) if archive else Extras())
        _guard(extras, name)
        return book.get_sheet_by_name(title), extras

    titles = book.sheet_names
    aliases = {str(n): title for n, title in enumerate(titles, 1)} | {title.strip().lower(): title for title in titles}
    if chosen := wanted if wanted is None or wanted in titles else aliases.get(wanted.strip().lower()):
        return titles, chosen, [load(chosen)]
    plain = calamine.SheetTypeEnum.WorkSheet, calamine.SheetVisibleEnum.Visible
    sheets = [load(about.name) for about in book.sheets_metadata if (about.typ, about.visible) == plain]
    filled = sorted((s for s in sheets if s[0].end is not None), key=lambda s: min(s[0].height, s[0].width) < 2)
    return titles, None, filled or [load(titles[0])]


def _checked_archive(data: bytes, name: str) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(io.BytesIO(data))
    if "xl/workbook.bin" in archive.namelist():  # Its sheets cannot be measured before calamine loads them.
        raise refusal("table.workbook.xlsb", file=name)
    if sum(member.file_size for member in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
        raise refusal("table.limit.unpacked", file=name, most=limits.MAX_UNPACKED_BYTES >> 20)
    if archive.testzip() is not None:  # The checksums also fail for a member that is larger than it claims.
        raise zipfile.BadZipFile
    return archive


def _guard(extras: Extras, name: str) -> None:
    """calamine allocates the whole rectangle up to the farthest cell, and aborts the process when it cannot."""
    if extras.height * extras.width > limits.MAX_SHEET_CELLS:
        raise _too_far(name, extras.height - 1, extras.width - 1)


def _fits(sheet: calamine.CalamineSheet) -> bool:
    return sheet.height <= limits.MAX_ROWS + limits.MAX_TITLE_ROWS and sheet.width <= 2 * limits.MAX_COLUMNS


def _too_far(name: str, row: int, column: int) -> TutorError:
    cell = f"{column_letters(column)}{row + 1}"
    return refusal("table.limit.sheet", file=name, cell=cell, rows=f"{limits.MAX_ROWS:,}", columns=limits.MAX_COLUMNS)


def _rows(sheet: calamine.CalamineSheet) -> dict[int, list[str]]:
    """Padded on the left, so that messages give the sheet's own column letters."""
    top, left = sheet.start or (0, 0)
    return {index: [""] * left + list(map(_text, row)) for index, row in enumerate(sheet.to_python(), top)}


@lru_cache(maxsize=4096, typed=True)
def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):  # Spreadsheets show 15 digits. Those beyond are binary noise, as in 0.1 + 0.2.
        return StoredNumber(value if isinstance(value, int) else f"{value:.15g}")
    return value if isinstance(value, str) else str(value).removesuffix(" 00:00:00")


def _restore_formulas(rows: dict[int, list[str]], extras: Extras, name: str, layout: Layout) -> None:
    """calamine reads failed and uncalculated formulas as empty, which would pass for missing values."""
    for row, column in () if layout.unused_formulas else extras.uncalculated[:1]:
        raise refusal("table.workbook.uncalculated", place=place(name, row + 1, column))
    for (row, column), error in (dict.fromkeys(extras.uncalculated, "=") | extras.errors).items():
        if column < len(rows.get(row, ())):
            rows[row][column] = error


def _fill_merged(rows: dict[int, list[str]], area: Range) -> bool:
    (top, left), (bottom, right) = area
    first = rows.get(top, [])
    if not any(first[left : left + 1]) or not (any(first[:left]) or any(first[right + 1 :])):
        return False  # Empty, or alone in its row like a title.
    # Spread sideways only below column names: above them it is a heading for a group of columns.
    if not any(all(rows[row][left : right + 1]) for row in rows if row < top):
        right = left
    for row in range(top, bottom + 1):
        if row not in rows:
            break
        rows[row][left : right + 1] = [first[left]] * len(first[left : right + 1])
    return (top, left) != (bottom, right)
