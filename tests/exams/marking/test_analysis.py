"""The analysis, against pandas. The quiz is that of conftest.py."""

import json
import zipfile
from random import Random

import openpyxl
import pandas as pd
import pytest
from pypdf import PdfReader

import tutor
from tests.support import text_of

MARKS = {"q1": 2, "q2a": 1, "q2b": 1, "q3": 2, "q4": 4}


def analysis(quiz, folder, rows, **options):
    tutor.grade(quiz, marks=rows, report=folder, **options)
    return json.loads((folder / "analysis.json").read_text("utf-8"))


def test_every_figure_for_everyone_and_for_each_class(quiz, tmp_path):
    """27% of 30 is 8 students, and of 15 is 4. No two totals tie."""
    random = Random(1)
    rows = [
        {"ID": n, "Class": "AB"[n % 2]}
        | {id: round(most * (n / 60 + random.random() / 2), 3) for id, most in MARKS.items()}
        for n in range(30)
    ]
    found = analysis(quiz, tmp_path, [*rows, {"ID": 30, "Class": "A"} | dict.fromkeys(MARKS, "")])
    frame = pd.DataFrame(rows)
    for own, part, end, absent in (found, frame, 8, 1), (found["classes"]["B"], frame[frame.Class == "B"], 4, 0):
        items = part[list(MARKS)]
        totals, covariances = items.sum(axis=1), items.cov().to_numpy()
        alpha = 5 / 4 * (1 - covariances.trace() / covariances.sum())
        expected = [len(part), absent, totals.mean(), totals.std(), (totals >= 6).mean(), alpha]
        assert [own[x] for x in ("present", "absent", "mean", "deviation", "pass_rate", "alpha")] == pytest.approx(
            expected
        )
        bands = pd.cut(totals, [0, 6, 7, 8, 9, 11], right=False).value_counts(sort=False)
        assert [band["students"] for band in own["bands"]] == list(bands) and totals.is_unique
        gap = items.loc[totals.nlargest(end).index].mean() - items.loc[totals.nsmallest(end).index].mean()
        for id, most in MARKS.items():
            figures = own["questions"][id]["facility"], own["questions"][id]["discrimination"]
            assert figures == pytest.approx((items[id].mean() / most, gap[id] / most))
    assert "Class: B" in text_of((tmp_path / "analysis.html").read_text("utf-8"))


def test_those_who_tie_share_a_groups_last_place(quiz, tmp_path):
    """Each group is one of four students. Two tie at the top, and only one of them has question 1."""
    rows = [{"ID": n, "q1": a, "q3": b} for n, (a, b) in enumerate([(2, 0), (0, 2), (0, 1), (0, 0)])]
    assert analysis(quiz, tmp_path, rows)["questions"]["q1"]["discrimination"] == 0.5


@pytest.mark.parametrize(("mark", "rate"), [(None, 0.5), (3, 1), ("3.5", 0.5), ("30%", 1), (70, 0)])
def test_the_pass_mark(quiz, tmp_path, mark, rate):
    rows = [{"ID": 1, "q1": 2, "q4": 4}, {"ID": 2, "q1": 2, "q4": 1}]
    assert analysis(quiz, tmp_path, rows, pass_mark=mark)["pass_rate"] == rate


def test_one_student_has_no_spread(quiz, tmp_path):
    found = analysis(quiz, tmp_path, [{"ID": 1, "q1": 2}])
    assert [found["deviation"], found["alpha"], found["questions"]["q1"]["discrimination"]] == [None] * 3


def test_sections_have_subtotals_under_the_papers_own_numbers(tmp_path):
    question = '{ asks = "true-false", text = "对吗？", answer = true, marks = %d }'
    (tmp_path / "e.toml").write_text(
        f"""version = 1
        layout = "school"
        sections = [
            {{ title = "甲", questions = [{question % 1}, {question % 2}] }},
            {{ title = "乙", questions = [{question % 4}] }},
        ]""",
        "utf-8",
    )
    tutor.exam(tmp_path / "e.toml").write(tmp_path / "exam")
    rows = [{"姓名": "张伟", "二": 3, "一（1）": 1, "一(2)": 0.5}]
    found = analysis(tmp_path / "exam", tmp_path / "r", rows, output=tmp_path / "m.xlsx")
    assert [section["mean"] for section in found["sections"].values()] == [1.5, 3]
    header, row = openpyxl.load_workbook(tmp_path / "m.xlsx", data_only=True).worksheets[0].values
    assert row[2:7] == (1, 0.5, 3, 1.5, 4.5) and header[5] == "第一大题小计\n（3分）"


@pytest.mark.full
def test_the_report_as_pdf_and_word(quiz, tmp_path):
    tutor.grade(quiz, [{"Name": "Ada", "q1": "0.5", "q4": 3}], report=tmp_path, formats="pdf,docx")
    for name, said in ("analysis", "Discrimination"), ("students/Ada", "Total: 3 / 10"):
        assert said in " ".join(page.extract_text() for page in PdfReader(tmp_path / f"{name}.pdf").pages)
        assert said in text_of(zipfile.ZipFile(tmp_path / f"{name}.docx").read("word/document.xml").decode())
