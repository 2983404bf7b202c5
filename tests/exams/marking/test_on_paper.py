"""Marks as they are kept for a paper that was marked by hand: by 大题, or under a header of two rows."""

import json

import openpyxl
import pytest

import tutor
from tests.support import run, text_of

TRUE = '{ asks = "true-false", text = "对吗？", answer = true, marks = 2 }'
PAPER = f"""version = 1
layout = "school"
lang = "zh"
[[sections]]
title = "判断题"
questions = [{TRUE}, {TRUE}, {TRUE}]
[[sections]]
title = "计算题"
table = "playtennis"
questions = [{{ asks = "impurity", marks = 4 }}, {{ asks = "tree", marks = 10 }}]
"""


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    folder = tmp_path_factory.mktemp("school")
    (folder / "e.toml").write_text(PAPER, "utf-8")
    tutor.exam(folder / "e.toml").write(folder / "exam")
    return folder / "exam"


@pytest.mark.parametrize(
    "sheet",
    [
        "姓名,一,二,总分\n甲,4,11.5,\n乙,6,2,",
        "姓名,第一题,第二大题\n甲,4,11.5\n乙,6,2",
        "姓名,一、判断题（6分）,二(1),二(2)\n甲,4,4,7.5\n乙,6,0,2",
        "姓名,一,一(1),一(2),一(3),二\n甲,4,2,0,2,11.5\n乙,6,2,2,2,2",
        "登分表,,,,,\n姓名,一、判断题,,,二,\n,1,2,3,(1),(2)\n甲,2,0,2,4,7.5\n乙,2,2,2,0,2",
        "姓名,一,,,二\n姓名,1,2,3,二\n甲,2,0,2,11.5\n乙,2,2,2,2",  # as a workbook's cells that are merged downwards
    ],
)
def test_each_way_to_keep_the_marks_gives_the_same_totals(school, tmp_path, sheet):
    (tmp_path / "m.csv").write_text(sheet, "utf-8")
    for marks, output in ("m.csv", "a.xlsx"), ("a.xlsx", "b.csv"), ("b.csv", "c.csv"):
        rows = tutor.grade(school, marks=tmp_path / marks, output=tmp_path / output)
        assert [(row.get("overall", row["total"]), row["status"]) for row in rows] == [(15.5, ""), (8, "")]


def test_parts_out_of_turn_are_refused_and_a_wrong_total_is_named(school, tmp_path):
    (tmp_path / "m.csv").write_text("姓名,一,,,二,\n,1,2,3,4,5\n甲,2,0,2,4,7.5", "utf-8")
    assert "“4” is out of turn" in run("grade", school, "--marks", "m.csv", cwd=tmp_path).err
    (tmp_path / "m.csv").write_text("姓名,一,二,总分\n甲,4,11.5,16.5\n乙,6,2,8", "utf-8")
    said = run("grade", school, "--marks", "m.csv", cwd=tmp_path).err
    assert "甲 (16.5 for 15.5)" in said and "乙" not in said


def test_marks_by_section_give_the_reports(school, tmp_path):
    marks = [{"姓名": "甲", "一": 4, "二": 11.5}, {"姓名": "乙", "一": 6, "二": 2}]
    tutor.grade(school, marks=marks, output=tmp_path / "m.xlsx", report=tmp_path / "r")
    found = json.loads((tmp_path / "r" / "analysis.json").read_text("utf-8"))
    assert [(item["marks"], item["mean"]) for item in found["questions"].values()] == [(6, 5), (14, 6.75)]
    header = next(openpyxl.load_workbook(tmp_path / "m.xlsx").worksheets[0].values)
    assert header[2:5] == ("一\n（6分）", "二\n（14分）", "总分\n（20分）")
    page = text_of((tmp_path / "r" / "students" / "甲.html").read_text("utf-8"))
    assert "总分：15.5 / 20" in page and "第二大题的解答" in page


def test_a_plain_papers_question_takes_one_mark_for_its_parts(quiz, tmp_path):
    (row,) = tutor.grade(quiz, marks=[{"Name": "Ada", "1": 2, "2": 1.5, "3": 0, "4": 4}], output=tmp_path / "m.xlsx")
    assert (row["q2"], row["total"]) == (1.5, 7.5)
    assert tutor.grade(quiz, marks=tmp_path / "m.xlsx")[0]["total"] == 7.5
    with pytest.raises(tutor.TutorError, match="from 0 to 2"):
        tutor.grade(quiz, marks=[{"Name": "Ada", "2": 2.5}])


@pytest.mark.parametrize(("lang", "heading"), [("en", "Part 1: Concepts"), ("zh", "第 1 部分")])
def test_a_part_of_a_plain_paper_takes_one_mark(tmp_path, lang, heading):
    (tmp_path / "e.toml").write_text(PAPER.replace("school", "plain").replace('"zh"', f'"{lang}"'), "utf-8")
    tutor.exam(tmp_path / "e.toml").write(tmp_path / "exam")
    marks = [{"Name": "Ada", heading: 5, "4": 3, "5": 8}]
    for name in "a.xlsx", "b.csv", "c.csv":
        (row,) = tutor.grade(tmp_path / "exam", marks=marks, output=tmp_path / name, report=tmp_path / "r")
        assert (row["part1"], row["total"]) == (5, 16)
        marks = tmp_path / name
    assert "Part Part" not in text_of((tmp_path / "r" / "analysis.html").read_text("utf-8"))


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_marks_of_a_fortieth_question_come_back_from_the_workbook(tmp_path, lang):
    paper = f'version = 1\nlayout = "school"\nlang = "{lang}"\nquestions = [{", ".join([TRUE] * 41)}]'
    (tmp_path / "e.toml").write_text(paper, "utf-8")
    tutor.exam(tmp_path / "e.toml").write(tmp_path / "exam", "md")
    tutor.grade(tmp_path / "exam", marks=[{"Name": "Ada", "q1": 2, "q40": 1, "q41": 0.5}], output=tmp_path / "m.xlsx")
    assert tutor.grade(tmp_path / "exam", marks=tmp_path / "m.xlsx")[0]["total"] == 3.5


def test_the_analysis_rounds_a_half_up(quiz, tmp_path):
    """The mean of 1 and seven zeros is 0.125."""
    tutor.grade(quiz, marks=[{"Name": f"S{n}", "1": int(not n)} for n in range(8)], report=tmp_path)
    said = text_of((tmp_path / "analysis.html").read_text("utf-8"))
    assert "mean is 0.13 " in said and "0.12" not in said
