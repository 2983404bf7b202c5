"""From the class list to named papers, and back to the gradebook. The quiz is that of conftest.py."""

import zipfile
from collections import Counter

import openpyxl
import pytest
import xlwt

import tutor
from tests.exams.folder import read
from tests.support import run, text_of

CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Essay (12)\r\n"
    "    Points Possible,,,,,5.00\r\n"
    '"Lee, Sam",8,007,sam,A,"4.00"\r\n'
    '"Lee, Sam",7,008,slee,B, 3\r\n'
    '"Right, Ada",9,009,ada,B,\r\n'
)
WORKSHEET = (
    '\ufeffIdentifier,"Full name","Email address",Grade,"Maximum grade"\n'
    '"Participant 5","Ada_Right",a@example.org,,10.00\n"Participant 4","小明 王",w@example.org,,10.00\n'
)


def marked(quiz, folder, roster, marks, *flags, name="list.csv"):
    (folder / name).write_bytes(roster if isinstance(roster, bytes) else roster.encode())
    (folder / "m.csv").write_text(marks, "utf-8")
    return run("grade", quiz, "--marks", "m.csv", "--roster", name, *flags, cwd=folder)


@pytest.mark.parametrize("layout", ["plain", "school"])
def test_each_student_has_a_named_paper_and_a_row(tmp_path, layout):
    roster = [{"学号": f"00{n}", "姓名": f"学生*{n}*", "班级": f"{n % 2}班", "电话": "123"} for n in range(8)]
    tutor.exam("playtennis", variants="A,B", seed=1, roster=roster, layout=layout, lang="zh").write(tmp_path)
    rows = read(tmp_path / "answers.csv")
    assert set(Counter((row["班级"], row["variant"]) for row in rows).values()) == {2} and "电话" not in rows[0]
    papers = text_of((tmp_path / "papers.html").read_text("utf-8"))
    assert all(f"学号：{row['学号']}" in papers and f"姓名：{row['姓名']}" in papers for row in rows)
    for name in "keys.html", "exam.json", "papers/A.html":
        assert "学生*" not in (tmp_path / name).read_text("utf-8")
    book = openpyxl.load_workbook(tmp_path / "answers.xlsx")
    assert {cell.number_format for row in book.active.iter_rows(min_row=2) for cell in row} == {"@"}
    for cell in book.active[2][4:]:
        cell.value = "√"
    book.save(tmp_path / "filled.xlsx")
    first, *others = tutor.grade(tmp_path, tmp_path / "filled.xlsx")
    assert (first["学号"], first["overall"], {row["status"] for row in others}) == ("000", 26, {"absent"})


def test_a_list_with_one_number_twice_is_refused():
    with pytest.raises(tutor.TutorError, match="007 more than once, in rows 1, 2"):
        tutor.exam("playtennis", roster=[{"ID": "007", "Name": "Ada"}, {"ID": "007", "Name": "Bo"}])


def test_canvas_gets_one_more_column_and_nothing_else_changes(quiz, tmp_path):
    """The sheet has lost its zeros, and its numbers are the registrar's, not Canvas's own."""
    result = marked(quiz, tmp_path, CANVAS, "Student number,Name,4\n7,Sam Lee,1\n8,Sam Lee,2.5\n11,Ada Right,3")
    lines = zip(CANVAS.splitlines(), ("Quiz", "10", "1", "2.5", ""), strict=True)
    assert (tmp_path / "list.marked.csv").read_bytes().decode() == "".join(f"{a},{b}\r\n" for a, b in lines)
    assert "(1): 11 Ada Right (row 4)" in result.err and "(1): 009 Right, Ada (row 5)" in result.err


@pytest.mark.parametrize(
    ("marks", "totals"),
    [
        ("Name,4\nSam Lee,1\nAda Right,2", ["4.00", " 3", "2"]),
        ("Name,Section,4\nSam Lee,B,1", ["4.00", "1", ""]),
        ("student,4\nslee,1\nada,2", ["4.00", "1", "2"]),
        ("First name,Last name,4\nAda,Right,2", ["4.00", " 3", "2"]),
        ("SIS User ID,4\n009,1\n009,2\n007,3", ["3", " 3", ""]),
        ("SIS User ID,4\n009,absent\n009,2", ["4.00", " 3", "2"]),
        ("SIS User ID,Name,4\n007,Ada Right,1\n008,Sam Lee,2", ["4.00", "2", ""]),
    ],
)
def test_a_match_is_never_guessed(quiz, tmp_path, marks, totals):
    result = marked(quiz, tmp_path, CANVAS, marks, "--column", "essay")
    assert [row["Essay (12)"] for row in read(tmp_path / "list.marked.csv")] == ["5.00", *totals]
    assert "is out of 5, but the paper is out of 10" in result.err


def test_a_number_under_another_spelling_is_flagged(quiz, tmp_path):
    (tmp_path / "list.csv").write_text(CANVAS)
    (row,) = tutor.grade(quiz, [{"ID": "009", "Name": "Ada Wright", "q1": "✓"}], roster=tmp_path / "list.csv")
    assert row["status"] == "review"


def test_a_list_with_nobody_on_it_stops_the_run(quiz, tmp_path):
    result = marked(quiz, tmp_path, CANVAS, "Email,4\nx@example.org,1", "--report", "r")
    assert result.code == 2 and "Email against SIS User ID, ID, SIS Login ID, Student" in result.err
    assert len(list(tmp_path.iterdir())) == 2


def test_moodles_worksheet_is_filled_and_gets_its_zip(quiz, tmp_path):
    marked(quiz, tmp_path, WORKSHEET, "姓名,邮箱,4,comment\n王小明,,3,很好\n,A@example.org,4,", "--report", "r")
    filled = WORKSHEET.replace("a@example.org,", "a@example.org,4").replace("w@example.org,", "w@example.org,3")
    assert (tmp_path / "list.marked.csv").read_bytes() == filled.encode()
    archive, ending = zipfile.ZipFile(tmp_path / "r" / "feedback.zip"), "assignsubmission_file_feedback.html"
    assert sorted(archive.namelist()) == [f"Ada Right_5_{ending}", f"小明 王_4_{ending}"]
    assert ["很好" in archive.read(name).decode() for name in sorted(archive.namelist())] == [False, True]


def test_a_registrars_csv_keeps_its_encoding_and_its_title(quiz, tmp_path):
    roster = '机器学习课程学生名单\n\n学号;姓名;备注\n001;张伟;"重修\n已缴费"\n002;张伟\n任课教师签字：\n'
    result = marked(quiz, tmp_path, roster.encode("gbk"), "学号,4\n002,2.5\n001,1", "--column", "期中")
    expected = (
        '机器学习课程学生名单\n\n学号;姓名;备注;期中\n001;张伟;"重修\n已缴费";1\n002;张伟;;2,5\n任课教师签字：;;;\n'
    )
    assert (tmp_path / "list.marked.csv").read_bytes().decode("gbk") == expected and "签字" not in result.err


@pytest.mark.parametrize(("column", "place"), [("期中", "D"), ("期末", "F")])
def test_a_workbook_keeps_its_looks_its_formulas_and_its_other_sheets(quiz, tmp_path, column, place):
    book = openpyxl.Workbook()
    book.active["A1"], sheet = "说明", book.create_sheet("名单")
    for row in (
        [],
        [None, "学号", "姓名", "期中", "总评"],
        [None, "001", "张伟", None, "=D3*2"],
        [None, "002", "李娜", 9],
    ):
        sheet.append(row)
    sheet["D3"].font = openpyxl.styles.Font(bold=True)
    book.save(tmp_path / "list.xlsx")
    marked(
        quiz, tmp_path, (tmp_path / "list.xlsx").read_bytes(), "姓名,4\n张伟,3", "--column", column, name="list.xlsx"
    )
    new = openpyxl.load_workbook(tmp_path / "list.marked.xlsx")
    sheet[f"{place}2"], sheet[f"{place}3"] = column, 3
    assert [list(each.values) for each in new] == [list(each.values) for each in book] and new["名单"]["D3"].font.bold


def test_an_xls_list_comes_back_as_xlsx(quiz, tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("名单")
    for row, cell in enumerate(("学号", "001")):
        sheet.write(row, 0, cell)
    book.save(tmp_path / "list.xls")
    marked(quiz, tmp_path, (tmp_path / "list.xls").read_bytes(), "学号,4\n001,3", name="list.xls")
    assert list(openpyxl.load_workbook(tmp_path / "list.marked.xlsx").active.values) == [("学号", "Quiz"), ("001", 3)]


def test_a_shared_address_does_not_give_one_students_total_to_another(quiz, tmp_path):
    roster = "ID,Name,Email\n007,Fay Blank,home@example.org\n008,Ada Right,ada@example.org\n"
    marks = "ID,Name,Email,1\n076,Sam Lee,home@example.org,2\n008,Ada Right,ada@example.org,1\n"
    assert "076 Sam Lee (row 2)" in marked(quiz, tmp_path, roster, marks).err
    assert [row["Quiz"] for row in read(tmp_path / "list.marked.csv")] == ["", "1"]


def test_a_total_that_lacks_a_mark_is_named(quiz, tmp_path):
    result = marked(quiz, tmp_path, "Name,Class\nAda,A\nBo,A\n", "Name,1,3\nAda,2,2\nBo,1,\n")
    assert "before you upload (1): Bo" in result.err
