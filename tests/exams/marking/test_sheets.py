"""Answer sheets as teachers keep them. Students A, B and C give their keys' answers, which are worth 21."""

import csv

import pytest

import tutor
from tests.support import DATA, run

EXAM = DATA / "stored" / "exam-1-id3"
SHEETS = DATA / "sheets"
HEADER, _, RIGHT, _ = csv.reader((SHEETS / "short-row.csv").read_text("utf-8").splitlines())


def graded(folder, *rows, exam=EXAM):
    (folder / "sheet.csv").write_text("\n".join(map(",".join, rows)), "utf-8")
    return [(row["student"], row["variant"], row["total"]) for row in tutor.grade(exam, folder / "sheet.csv")]


@pytest.mark.parametrize(
    ("name", "first", "notice"),
    [("short-row.csv", 11, 'row 2 ends at "q7"'), ("second-sheet.xlsx", 21, "Roster"), ("side-note.xlsx", 21, "late")],
)
def test_an_untidy_sheet_is_marked_with_a_notice(name, first, notice):
    assert [row["total"] for row in tutor.grade(EXAM, SHEETS / name)] == [first, 21, 21]
    assert notice in run("grade", EXAM, SHEETS / name, "-o", "-").err


@pytest.mark.parametrize(
    "spelling", ["Q {}", "Question {}", "{}", "Q{} (2)", "Q{} [2 marks]", "第{}题（2分）", "Ｑ{}", "{}.", "{} (2)"]
)
def test_names_of_questions(tmp_path, spelling):
    header = ["Name", "Paper", *map(spelling.format, range(1, 14))]
    assert graded(tmp_path, ["Midterm"], header, RIGHT) == [("Student B", "02", 21)]


def test_a_number_tells_namesakes_apart(tmp_path):
    rows = [["学号", "姓名", "卷别", *HEADER[2:]], ["007", "张三", *RIGHT[1:]], ["008", "张三", "9", *RIGHT[2:]]]
    assert graded(tmp_path, *rows) == [("007 张三", "02", 21), ("008 张三", "9", None)]
    assert graded(tmp_path, ["学号", *HEADER[1:]], ["007", *RIGHT[1:]]) == [("007", "02", 21)]


@pytest.mark.parametrize("typed", ["2", "2.0", "'02", "Paper 02", "试卷 02", "试卷编号：02", "第2套", "２卷"])
def test_names_of_a_variant(tmp_path, typed):
    assert graded(tmp_path, HEADER, ["B", typed, *RIGHT[2:]]) == [("B", "02", 21)]


@pytest.mark.parametrize("typed", ["20", "2.5", "B", "2 or 3", "0", ""])
def test_a_variant_is_never_guessed(tmp_path, typed):
    assert graded(tmp_path, HEADER, ["B", typed, *RIGHT[2:]]) == [("B", typed, None)]


def test_a_lone_paper_needs_no_variant_column(tmp_path):
    rows = [["Name", *HEADER[2:]], ["Ada", "0.881"]]
    assert graded(tmp_path, *rows, exam=DATA / "stored" / "exam-1-own") == [("Ada", "01", 2)]


@pytest.mark.parametrize(
    ("header", "row", "cure"),
    [
        (HEADER, ["B", "2", "0,985", *RIGHT[3:]], "Put quotes"),
        ([*HEADER[:2], "Q 1", *HEADER[3:], "1 (mark)"], [*RIGHT, "2"], 'Name the right one "q1"'),
        ([*HEADER[:2], "q77"], RIGHT[:3], "no column for any of the questions 1, 2"),
        (["Name", *HEADER[2:]], ["B", *RIGHT[2:]], 'no column "variant"'),
    ],
)
def test_a_doubtful_sheet_is_refused_with_its_cure(tmp_path, header, row, cure):
    with pytest.raises(tutor.TutorError, match=cure):
        graded(tmp_path, header, row)
