"""Ticks, and the teacher's own marks, on the quiz of conftest.py."""

import shutil
import zipfile

import openpyxl
import pytest

import tutor
from tests.exams.folder import Exam, exam_file, read
from tests.support import run, text_of
from tutor.api.marking import Marking
from tutor.stored.exams.record import zipped_exam
from tutor.table import File

SHEET = """ID,Name,Class,1,2(a),2(b),3,4
007,Sam Lee,B,✓,ok,√,对,✓
008,Sam Lee,A,0.940,0.2,✗,Outlook,2
009,=Ada,B,3 May,0.247,0.048,错,×
010,Bo,A,,,,,
"""


@pytest.fixture
def here(tmp_path):
    (tmp_path / "a.csv").write_text(SHEET, "utf-8")
    return tmp_path


def totals(rows):
    return [(row["overall"], row["status"]) for row in rows]


def test_ticks_crosses_and_her_columns(quiz, here):
    rows = tutor.grade(quiz, here / "a.csv")
    assert totals(rows) == [(10, ""), (6, ""), (2, "review"), (None, "absent")]
    assert list(rows[0].items())[:4] == [("student", "007 Sam Lee"), ("ID", "007"), ("Name", "Sam Lee"), ("Class", "B")]


def test_a_tick_that_is_a_choice_is_that_choice(tmp_path):
    file = exam_file(tmp_path, "playtennis", 'asks = "true-false", text = "Gains are negative.", answer = false')
    rows = [{"student": typed, "q1": typed} for typed in ("√", "×", "ok")]
    assert [bool(row["total"]) for row in tutor.grade(Exam(tmp_path / "exam", file).folder, rows)] == [0, 1, 1]


def test_a_student_cannot_type_a_tick_in_moodle(quiz):
    row = {"Last name": "Lee", "First name": "Sam", "Response 1": "part 1: ok; part 2: ✓; part 3: 0.048; part 4: "}
    assert tutor.grade(quiz, [row])[0]["total"] == 1


def test_a_question_with_no_column_is_not_marked_yet(quiz):
    (row,) = tutor.grade(quiz, [{"Name": "Ada", "一": "0.940", "二(2)": "0.048"}])
    assert [row[id] for id in ("q1", "q2a", "q2b", "q3", "total", "status")] == [2, None, 1, None, 3, ""]
    assert row["feedback"] == "Questions 2(a), 3, 4 are not marked yet."


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_workbook_goes_out_and_comes_back_with_her_edits(quiz, here, lang):
    tutor.grade(quiz, here / "a.csv", output=here / "m.xlsx", lang=lang)
    book = openpyxl.load_workbook(here / "m.xlsx")
    marks, review, _ = book.worksheets
    assert [(row[0].value, row[2].value) for row in marks][1:] == [
        ("007", "B"),
        ("009", "B"),
        ("008", "A"),
        ("010", "A"),
    ]
    assert (marks["B3"].value, marks["B3"].data_type) == ("=Ada", "s")
    assert marks["J3"].value == '=IF(COUNT(E3:I3),SUM(E3:I3),"")' and "E3" in review["A2"].value
    assert openpyxl.load_workbook(here / "m.xlsx", data_only=True).worksheets[0]["J4"].value == 6
    marks["E3"], marks["F4"], marks["L4"], marks["I5"] = 1.5, 0.5, "Mind the <b>weights</b>.", 3
    book.save(here / "m.xlsx")  # which leaves the totals with no stored value
    options = {"marks": here / "m.xlsx", "output": here / "f.xlsx", "report": here / "r"}
    rows = tutor.grade(quiz, here / "a.csv", **options)
    assert totals(rows) == [(10, ""), (6.5, ""), (3.5, ""), (3, "review")]
    page = text_of((here / "r" / "students" / "008-Sam-Lee.html").read_text("utf-8"))
    assert "6.5 / 10" in page and "Mind the <b>weights</b>." in page and "2(a). Marked by your teacher" in page
    assert "teacher" not in text_of((here / "r" / "students" / "007-Sam-Lee.html").read_text("utf-8"))
    assert totals(tutor.grade(quiz, here / "a.csv", marks=here / "f.xlsx")) == totals(rows)
    assert totals(tutor.grade(quiz, marks=here / "f.xlsx")) == totals(rows[i] for i in (0, 2, 1, 3))


def test_a_corrected_answer_and_a_late_sitter_are_marked_afresh_under_her_workbook(quiz, here):
    tutor.grade(quiz, here / "a.csv", output=here / "m.xlsx")
    book = openpyxl.load_workbook(here / "m.xlsx")
    book.worksheets[0]["G4"] = 0.5  # 008's 2(b), which has a cross
    hidden = book.worksheets[0]["N2"], book.worksheets[0]["N4"]  # as a sort of the other columns leaves them
    hidden[0].value, hidden[1].value = hidden[1].value, hidden[0].value
    book.save(here / "m.xlsx")
    corrected = SHEET.replace("0.940,0.2,✗,Outlook,2", "0.940,0.247,0.048,Outlook,1").replace("A,,,,,", "A,✓,x,X,✓,0")
    (here / "a.csv").write_text(corrected, "utf-8")
    result = run("grade", quiz, "a.csv", "--marks", "m.xlsx", cwd=here)
    assert [row["overall"] for row in read(here / "marks.csv")] == ["10", "6.5", "2", "4"]
    assert "One mark is yours: 008 Sam Lee in 2(b)" in result.out and "010 Bo, who now has answers" in result.err


def test_a_deferral_stays_one_through_the_workbook(quiz, here):
    answers = [{"姓名": name, "1": typed} for name, typed in (("甲", "√"), ("乙", "缓考"), ("丙", ""))]
    tutor.grade(quiz, answers, output=here / "m.xlsx", lang="zh")
    tutor.grade(quiz, marks=here / "m.xlsx", output=here / "f.xlsx", lang="zh")
    header, *rows = openpyxl.load_workbook(here / "f.xlsx").worksheets[0].values
    assert [row[header.index("状态")] for row in rows] == [None, "缓考", "缺考"]


def test_edits_that_a_run_did_not_use_are_kept_and_pointed_to(quiz, here):
    run("grade", quiz, "a.csv", cwd=here)
    text = (here / "marks.csv").read_text("utf-8")
    (here / "marks.csv").write_text(text.replace("B,01,,", "B,01,1,"), "utf-8")
    assert "--marks marks-previous-1.csv" in run("grade", quiz, "a.csv", cwd=here).err
    assert "One mark is yours" in run("grade", quiz, "a.csv", "--marks", "marks-previous-1.csv", cwd=here).out
    assert [row["overall"] for row in read(here / "marks.csv")] == ["10", "6", "3", ""]
    assert "--marks marks-previous" not in run("grade", quiz, "a.csv", cwd=here).err  # she did not edit that one


def test_a_flag_on_a_row_stays_until_she_deals_with_the_row(quiz):
    answers = [{"ID": "7", "Name": name, "q1": "0.940"} for name in ("Ada", "Aida")] + [
        {"ID": "", "Name": "", "q1": "1"}
    ]
    rows = tutor.grade(quiz, answers)
    assert "different names" in rows[0]["feedback"] and tutor.grade(quiz, answers, marks=rows) == rows
    rows[0]["status"], rows[1]["q1"], rows[2]["q1"] = "", "absent", 1
    assert [row["status"] for row in tutor.grade(quiz, answers, marks=rows)] == ["", "absent", ""]


def test_an_unknown_variant_is_settled_by_naming_it(quiz):
    answers = [{"student": "Ada", "variant": "9", "q1": "0.940"}]
    (row,) = tutor.grade(quiz, answers, marks=[{"student": "Ada", "variant": "1", "q1": ""}])
    assert (row["variant"], row["total"], row["status"]) == ("01", 2, "")


def test_marks_for_another_variant_are_refused(thirty):
    with pytest.raises(tutor.TutorError, match=r"variant 02, but .* variant 01"):
        tutor.grade(thirty.folder, [{"Name": "A", "Paper": 1, "1": "✓"}], marks=[{"Name": "A", "Paper": 2, "1": 0}])


@pytest.mark.parametrize(
    ("marks", "cause"),
    [
        ("ID,1\n008,3", "not a mark from 0 to 2"),
        ("ID,1\n008,1\n011,1", "011 is not in a.csv"),
        ("Name,1\nSam Lee,1", "one to one"),
        ("ID,1\n008,1\n008,2", "one to one"),
        ("Email,1\nx@example.org,1", "Email against ID, Name"),
        ("ID,Score\n008,1", "no column for any of the questions"),
        ("Seat,1\n3,1", "no column that names the students"),
    ],
)
def test_marks_that_cannot_be_placed_are_refused(quiz, here, marks, cause):
    (here / "m.csv").write_text(marks)
    result = run("grade", quiz, "a.csv", "--marks", "m.csv", "--report", "r", cwd=here)
    assert result.code == 2 and cause in result.err and len(list(here.iterdir())) == 2


def test_an_exams_zip_is_marked_in_memory_as_its_folder_is(quiz, here):
    archive = here / "exam.zip"
    shutil.make_archive(here / "exam", "zip", quiz.parent, quiz.name)
    assert tutor.grade(archive, here / "a.csv") == tutor.grade(quiz, here / "a.csv")
    marks = Marking(zipped_exam(File(archive.read_bytes(), "exam.zip")), {}).marks(File(SHEET.encode(), "a.csv"))
    assert "The working" in dict(marks.report())["students/008-Sam-Lee.html"].decode()
    zipfile.ZipFile(archive, "w").close()
    assert "nor a whole zip" in run("grade", archive, "a.csv", cwd=here).err
