"""Marking. On the article's table the root's entropy is 0.881, and the winner leaves 0.600 and gains 0.281."""

import itertools
import json
import re
import shutil

import openpyxl
import pytest

from tests.exams.folder import Exam, key_answers, read
from tests.support import run


@pytest.fixture(scope="module")
def ids(loan):
    questions = loan.variants[0]["questions"]
    found = {q["asks"]: q["id"] for q in questions if q.get("candidate") == "婚姻_已婚 ≤ 0.5"}
    return found | {"impurity": "q1", "split": next(q["id"] for q in questions if q["asks"] == "split")}


@pytest.mark.parametrize(
    "typed", ["0.6", ".600", "0,6", "3/5", "6 / 10", "０．６", "60%", " =0.6 ", "≈0.60", "0.6 bits"]
)
def test_ways_to_write_a_number(loan, ids, typed):
    assert loan.grade({ids["remainder"]: typed})[0]["total"] == "2"


@pytest.mark.parametrize("typed", ["婚姻_已婚<=0.5", "婚姻_已婚 > 0,5", "婚姻_已婚", "婚姻=已婚", "婚姻＿已婚 ≦ .50"])
def test_ways_to_write_a_split(loan, ids, typed):
    assert loan.grade({ids["split"]: typed})[0]["total"] == "2"


@pytest.mark.parametrize("typed", ["2026-03-05", "3月5日", "5-Mar", "46086", "about a half", "1/0", "1 1/2"])
def test_what_cannot_be_read_is_reported_and_not_marked_0(loan, ids, typed):
    (row,) = loan.grade({ids["remainder"]: typed})
    assert row[ids["remainder"]] == "" and "REVIEW" in row["feedback"] and typed in loan.graded.err


def test_rows_stay_in_order_and_odd_ones_are_reported(thirty):
    key = key_answers(thirty.variants[0])
    heads = [("Ada", "1"), ("Bo", "77"), ("ada", "01"), ("", "1.0"), ("=1+1", "01")]
    rows = thirty.grade(*(key | {"student": student, "variant": variant} for student, variant in heads))
    assert [(row["student"], row["total"]) for row in rows] == [
        ("Ada", "17"),
        ("Bo", ""),
        ("ada", "17"),
        ("", "17"),
        ("'=1+1", "17"),
    ]
    for row, remark in zip(
        rows, ["repeated", "unknown variant", "repeated", "no student", "not marked yet"], strict=True
    ):
        assert remark in row["feedback"]


def test_a_gain_follows_from_the_students_own_entropy(loan, ids):
    own = {"q1": "0.950", ids["remainder"]: "0.600"}
    follows, strays = loan.grade(own | {ids["gain"]: "0.350"}, own | {ids["gain"]: "0.400"})
    assert (follows["q1"], follows[ids["gain"]], strays[ids["gain"]]) == ("0", "1", "0")
    assert "Follow-through" in follows["feedback"]


def test_a_split_follows_from_the_students_own_gains(loan, ids):
    (variant,) = loan.variants
    rival = next(q for q in variant["questions"] if q["asks"] == "gain" and q["id"] != ids["gain"])
    sheet = key_answers(variant) | {ids["split"]: rival["candidate"]}
    follows, strays = loan.grade(sheet | {rival["id"]: "0.5"}, sheet)
    assert (follows[ids["split"]], strays[ids["split"]]) == ("2", "0")


@pytest.mark.parametrize("constant", ["", "0", "0.0", "7", "-"])
def test_blank_and_constant_sheets_earn_nothing(thirty, constant):
    sheets = [{"variant": v["id"]} | dict.fromkeys(key_answers(v), constant) for v in thirty.variants]
    assert {row["total"] for row in thirty.grade(*sheets)} == {"0" if constant else ""}


def copied(exam):
    """Each variant's key, on the sheet of the one before it."""
    return [key_answers(theirs) | {"variant": own["id"]} for own, theirs in itertools.pairwise(exam.variants)]


def test_a_likeness_to_another_key_is_told_to_the_teacher_alone(thirty):
    said = [row["feedback"] for row in thirty.grade(*copied(thirty))]
    alike = [said[int(n)] for n in re.findall(r"s(\d+): For the teacher: .* the key of variant", thirty.graded.err)]
    assert alike and not any("variant" in text for text in said)
    held = [text for text in alike if "held for the teacher" in text]
    assert held and not any("Follow-through" in text for text in held)


def test_a_workbook_is_marked_into_csv_that_excel_opens(loan, tmp_path):
    book, key = openpyxl.Workbook(), key_answers(loan.variants[0])
    book.active.append(["student", "variant", *key])
    book.active.append(["张三", 1, 0.881, *list(key.values())[1:]])
    book.save(tmp_path / "answers.xlsx")
    assert run("grade", loan.folder, "answers.xlsx", "--lang", "zh", cwd=tmp_path).code == 0
    (row,) = read(tmp_path / "marks.csv")
    assert (tmp_path / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert (row["student"], float(row["total"])) == ("张三", loan.record["total"]) and "第6题尚未评阅" in row[
        "feedback"
    ]


def test_marks_come_from_what_is_stored(loan, tmp_path):
    record = json.loads(json.dumps(loan.record))
    record["variants"][0]["questions"][0]["high"] = "0.9"
    (tmp_path / "exam.json").write_text(json.dumps(record))
    assert [exam.grade({"q1": "0.9"})[0]["q1"] for exam in (loan, Exam(tmp_path))] == ["0", "2"]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:200], "damaged"),
        (lambda text: text.replace('"version": 2', '"version": 3'), "Upgrade"),
        (lambda text: text.replace('"low"', '"lo"'), "damaged"),
        (lambda text: text.replace('"digits"', '"places"'), "damaged"),
        (lambda text: "[]", "damaged"),
    ],
)
def test_a_damaged_record_is_refused(loan, tmp_path, damage, cause):
    (tmp_path / "exam.json").write_text(damage((loan.folder / "exam.json").read_text("utf-8")), "utf-8")
    result = run("grade", ".", loan.folder / "answers.csv", cwd=tmp_path)
    assert result.code == 2 and cause in result.err


def test_the_answers_are_never_overwritten(loan, tmp_path):
    shutil.copy(loan.folder / "answers.csv", tmp_path)
    with (tmp_path / "answers.csv").open("a") as sheet:
        sheet.write("Ada,1" + "," * len(loan.variants[0]["questions"]) + "\n")
    result = run("grade", loan.folder, "answers.csv", "-o", "answers.csv", cwd=tmp_path)
    assert result.code == 2 and "replace an input" in result.err


def test_each_variants_key_is_recognised_on_another_variants_sheet(thirty):
    """The plain count, variant by variant, checks the index that makes it quick."""
    thirty.grade(*(keys := copied(thirty)))
    named = re.findall(r"s(\d+): For the teacher: .* variant (\d+)", thirty.graded.err)

    def fits(variant, key):
        numbers = (q for q in variant["questions"] if "low" in q)
        return sum(float(q["low"]) <= float(key[q["id"]]) <= float(q["high"]) for q in numbers)

    assert len(named) > 10
    assert all(id == max(thirty.variants, key=lambda v: fits(v, keys[int(n)]))["id"] for n, id in named)
