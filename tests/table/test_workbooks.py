import zipfile
from datetime import date, datetime
from fractions import Fraction

import openpyxl
import pytest
import xlwt
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P

from tutor.table import ReadOptions, read_cells, read_rows

SMALL = [["x", "y"], [1, "p"], [2, "q"]]


def write_xlsx(path, sheets, merged):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for top, bottom, left, right in merged:
            sheet.merge_cells(None, top + 1, left + 1, bottom + 1, right + 1)
    book.save(path)


def write_xls(path, sheets, merged):
    book = xlwt.Workbook()
    for title, rows in sheets.items():
        sheet = book.add_sheet(title, cell_overwrite_ok=True)
        for area in merged:
            sheet.merge(*area)
        for r, row in enumerate(rows):
            for c, value in enumerate(row):
                style = "yyyy-mm-dd" if isinstance(value, date) else "General"
                sheet.write(r, c, value, xlwt.easyxf(num_format_str=style))
    book.save(path)


def ods_cell(value):
    if value is None:
        return TableCell()
    if isinstance(value, bool):
        return TableCell(valuetype="boolean", booleanvalue=str(value).lower())
    if isinstance(value, date):
        return TableCell(valuetype="date", datevalue=value.isoformat())
    if not isinstance(value, str):
        return TableCell(valuetype="float", value=value)
    if value.startswith("="):
        return TableCell(formula="of:" + value)
    cell = TableCell(valuetype="string")
    cell.addElement(P(text=value))
    return cell


def write_ods(path, sheets, merged):
    book = OpenDocumentSpreadsheet()
    for title, rows in sheets.items():
        table = Table(name=title)
        book.spreadsheet.addElement(table)
        for row in rows:
            table.addElement(TableRow())
            for value in row:
                table.lastChild.addElement(ods_cell(value))
        for top, bottom, left, right in merged:
            cell = table.childNodes[top].childNodes[left]
            cell.setAttribute("numberrowsspanned", bottom - top + 1)
            cell.setAttribute("numbercolumnsspanned", right - left + 1)
    book.save(path)


@pytest.fixture(params=[write_xlsx, write_xls, write_ods], ids=["xlsx", "xls", "ods"])
def workbook(request, tmp_path):
    """The file's name says nothing of its format."""

    def workbook(merged=(), **sheets):
        request.param(str(tmp_path / "book.dat"), sheets, merged)
        return tmp_path / "book.dat"

    return workbook


def test_cells_read_as_the_sheet_shows_them(workbook):
    rows = [[None, "Title"], [], [None, "n", "ok", "day"], [None, 6.0, True, date(2024, 2, 1)]]
    grid = read_cells(workbook(data=[*rows, [None, 0.1 + 0.2, False, datetime(2024, 2, 1, 9, 30)]]))
    assert (grid.header, grid.lines) == (("n", "ok", "day"), (4, 5))
    assert grid.rows == (("6", "TRUE", "2024-02-01"), ("0.3", "FALSE", "2024-02-01 09:30:00"))


def test_a_decimal_mark_applies_to_text_and_not_to_stored_numbers(workbook, read):
    table = read(workbook(data=[["x", "y"], [1.234, "p"], ["2,5", "q"]]), decimal="comma")
    assert table.features[0].values == (Fraction(1234, 1000), Fraction(5, 2))


def test_merged_values_fill_their_area_and_merged_headings_do_not(workbook):
    rows = [["Title"], ["sky", "air", None, "y"], [None, "a", "b"], ["hot", 1, None, "p"], [None, 2, 3, "q"]]
    merged = [(0, 0, 0, 3), (1, 2, 0, 0), (1, 1, 1, 2), (1, 2, 3, 3), (3, 4, 0, 0), (3, 3, 1, 2)]
    grid = read_cells(workbook(merged, data=rows))
    assert grid.header == ("sky", "a", "b", "y")
    assert grid.rows == (("hot", "1", "1", "p"), ("hot", "2", "3", "q"))
    assert "merged" in grid.notices[0]


def test_the_first_sheet_with_a_table_is_read_unless_another_is_named(workbook, read, refusal):
    path = workbook(Blank=[], Cover=[["Week 3"]], One=SMALL, Two=[["x", "z"], [3, "p"], [4, "q"]])
    table = read(path)
    assert table.target.name == "y"
    assert 'sheet "One" is read, and not "Two", "Cover"' in table.notices[0]
    assert read(path, sheet="two").target.name == "z"
    assert 'Did you mean "Two"?' in refusal(path, sheet="Twoo")


def test_empty_sheets_and_the_training_sheets_name_raise_no_doubts(workbook, read):
    path = workbook(One=SMALL, Two=[])
    table = read(path)
    assert table.notices == ()
    assert len(read_rows(path, table, ReadOptions(sheet="Training"), need_target=True)) == 2


def test_an_empty_or_damaged_workbook_is_refused(workbook, refusal):
    assert "is empty" in refusal(workbook(data=[]))
    assert "damaged" in refusal(workbook(data=SMALL).read_bytes()[:900])


@pytest.mark.parametrize("write", [write_xlsx, write_ods])
def test_a_formula_with_no_saved_result_is_not_a_missing_value(tmp_path, refusal, write):
    write(str(tmp_path / "f"), {"data": [*SMALL, ["=1+2", "p"]]}, [])
    assert "row 4, column A: the formula has no saved result" in refusal(tmp_path / "f")


def test_an_error_cell_is_not_a_missing_value(tmp_path, refusal):
    write_xlsx(tmp_path / "f", {"data": [*SMALL, ["#DIV/0!", "p"]]}, [])
    assert 'row 4, column "x": "#DIV/0!" is not a number' in refusal(tmp_path / "f")


@pytest.mark.parametrize("cell", ["XFD1048576", "A1000000", "XFD2"])
def test_a_far_cell_in_xlsx_is_refused(tmp_path, refusal, cell):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active[cell] = "x"
    book.save(tmp_path / "far.xlsx")
    assert "stray cell" in refusal(tmp_path / "far.xlsx")


@pytest.mark.full
def test_a_far_cell_in_xls_is_refused(tmp_path, refusal):
    book = xlwt.Workbook()
    sheet = book.add_sheet("data")
    sheet.write(0, 0, "x")
    sheet.write(65535, 255, "x")
    book.save(tmp_path / "far.xls")
    assert "stray cell" in refusal(tmp_path / "far.xls")


def test_a_far_cell_in_ods_is_refused(tmp_path, refusal):
    book, table = OpenDocumentSpreadsheet(), Table(name="data")
    book.spreadsheet.addElement(table)
    far = [TableCell(numbercolumnsrepeated=16_000), ods_cell("x")]
    for repeats, cells in (1, [ods_cell("x")]), (1_000_000, [TableCell()]), (1, far):
        table.addElement(TableRow(numberrowsrepeated=repeats))
        for cell in cells:
            table.lastChild.addElement(cell)
    book.save(str(tmp_path / "far.ods"))
    assert "stray cell" in refusal(tmp_path / "far.ods")


def test_xml_in_an_unknown_encoding_is_refused(tmp_path, refusal):
    write_xlsx(tmp_path / "good", {"data": SMALL}, [])
    with zipfile.ZipFile(tmp_path / "good") as good, zipfile.ZipFile(tmp_path / "bad", "w") as bad:
        for member in good.namelist():
            declaration = b'<?xml version="1.0" encoding="UTF08"?>' if member == "xl/workbook.xml" else b""
            bad.writestr(member, declaration + good.read(member))
    assert "damaged" in refusal(tmp_path / "bad")


def test_a_binary_workbook_is_refused_before_it_is_loaded(tmp_path, refusal):
    with zipfile.ZipFile(tmp_path / "book.xlsx", "w") as archive:
        archive.writestr("xl/workbook.bin", b"\x83\x01\x00")
    assert "(xlsb)" in refusal(tmp_path / "book.xlsx")


def test_an_archive_that_unpacks_too_far_is_refused(tmp_path, refusal):
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(51 * 2**20))
    assert "unpacks to more than 50 MB" in refusal(tmp_path / "big.xlsx")


def test_a_workbook_is_read_where_there_are_no_processes_or_threads(workbook, read, monkeypatch):
    path = workbook(data=SMALL)
    monkeypatch.delattr("subprocess.Popen")
    monkeypatch.delattr("threading.Thread.start")
    assert read(path).target.values == ("p", "q")


def test_a_far_cell_that_is_only_formatted_or_on_another_sheet_does_no_harm(tmp_path, read):
    book = openpyxl.Workbook()
    for row in SMALL:
        book.active.append(row)
    book.active["XFD1048576"].number_format = "0.00"
    other = book.create_sheet("other")
    other["A1"] = other["XFD1048576"] = "x"
    book.save(tmp_path / "far.xlsx")
    assert read(tmp_path / "far.xlsx", sheet="1").target.values == ("p", "q")
