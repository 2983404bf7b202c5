"""One cause costs once. The students work in floats from the oracle's rows."""

import math
import random
import re

import pytest

from tests.exams.folder import Exam, exam_file, key_answers, name_of, read
from tests.oracle import Oracle
from tests.support import DATA, run

RELEASED = DATA / "stored" / "exam-1-marking-2"
SHEETS = """student,variant,q1,q2a,q2b,q2c,q2d,q3
right,01,0.863,0.085,0.130,0.226,0.371,Wind
slip,01,0.940,0.026,0.118,0.045,0.509,Wind
ln,01,0.598,0.059,0.090,0.157,0.257,Wind
"""


@pytest.fixture(scope="module")
def tennis(tmp_path_factory):
    return Exam(tmp_path_factory.mktemp("causes"), "playtennis", "--variants", 5, "--seed", 3, "-f", "svg")


def by_name(text):
    header, *rows = (line.split(",") for line in text.splitlines())
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_a_misread_row_and_natural_logarithms_cost_the_first_figure_alone():
    """The slip is D1 read as No. Its 0.026 is also what base-10 logarithms give."""
    right, slip, ln = Exam(RELEASED).grade(*by_name(SHEETS))
    assert [(row["q1"], row["total"]) for row in (right, slip, ln)] == [("2", "15"), ("0", "13"), ("0", "13")]
    assert re.findall("result when ([^.]*)", slip["feedback"]) == ["row D1 or D13 is read with PlayTennis = No"]
    assert re.findall("result when ([^.]*)", ln["feedback"]) == ["natural logarithms were used"]


def test_each_figure_can_be_marked_alone():
    sheet = SHEETS.replace("q3", "q3,q4,q5,q6").replace("Wind", "Wind,,,")
    out = run("grade", RELEASED, "-", "-o", "-", "--no-charge-once", input=sheet).out
    assert [line.split(",")[11] for line in out.splitlines()[1:]] == ["15", "4", "1"]


def worked(exam, variant, rows, factor=1.0):
    """The whole usual paper, from these rows. None where a tie or a pure node leaves her no one answer."""
    oracle, questions = Oracle(rows, ignore=["Day"], method="id3"), {q["id"]: q for q in variant["questions"]}
    root, labels = oracle.grow(), [row["Day"] for row in rows]
    if (anchor := questions["q4"]["at"]["row"]) not in labels or not root.chosen:
        return None
    child = next(node for node in root.children if labels.index(anchor) in dict(node.part))
    gains = {name_of(test): float(test.gain) for test in root.candidates}
    if not child.chosen or len(gains) < 4 or sorted(gains.values())[-2] > max(gains.values()) - 0.002:
        return None
    figures = {"q1": root.impurity, "q4": child.impurity}
    figures |= {id: gains[q["of"]] for id, q in questions.items() if q["asks"] == "gain"}
    sheet = {id: f"{float(x) * factor:.3f}" for id, x in figures.items()}
    return sheet | {"variant": variant["id"], "q3": name_of(root.chosen), "q5": name_of(child.chosen)}


def lost(exam, row):
    return [id for id in key_answers(exam.variants[0]) if row[id] != "" and not float(row[id]) and id != "q6"]


@pytest.mark.parametrize("slip", ["class", "skipped"])
def test_any_misread_row_costs_one_answer_and_is_named(tennis, slip):
    sheets, labels = [], []
    for variant in tennis.variants:
        rows = read(tennis.folder / variant["table"])
        for at, row in enumerate(rows):
            seen = [row | {"PlayTennis": "No" if row["PlayTennis"] == "Yes" else "Yes"}] * (slip == "class")
            if sheet := worked(tennis, variant, [*rows[:at], *seen, *rows[at + 1 :]]):
                sheets.append(sheet)
                labels.append(row["Day"])
    assert len(sheets) > 40
    for label, row in zip(labels, tennis.grade(*sheets), strict=True):
        assert len(lost(tennis, row)) == 1 and row["feedback"].count("result when") == 1, row
        assert re.search(rf"\b{label}\b[^.]* is {'read with' if slip == 'class' else 'left out'}", row["feedback"]), row


@pytest.mark.parametrize(("factor", "name"), [(math.log(2), "natural"), (math.log10(2), "base-10")])
def test_another_base_costs_the_first_entropy(tennis, factor, name):
    sheets = [worked(tennis, v, read(tennis.folder / v["table"]), factor) for v in tennis.variants]
    for row in tennis.grade(*sheets):
        assert lost(tennis, row) == ["q1"] and re.findall(r"result when (\S+)", row["feedback"]) == [name]


def test_a_mistake_to_two_places_earns_no_more_than_the_right_answer_to_two_places():
    sheet = {"q1": "0.598", "q2a": "0.059", "q2b": "0.090", "q2c": "0.157", "q2d": "0.257"}
    # 0.24 is outside the range of both 0.257 and 0.370, and 0.27 within that of the first.
    assert [row["q2d"] for row in Exam(RELEASED).grade(sheet, sheet | {"q2d": "0.24"})] == ["3", "0"]


def test_a_coincidence_is_not_a_diagnosis():
    right = by_name(SHEETS)[0] | {"student": ""}
    alone, among_others, near = Exam(RELEASED).grade(
        right | {"q2b": "0.090"},
        right | {"q1": "0.777", "q2a": "0.444", "q2b": "0.090", "q2c": "0.555"},
        right | {"q2d": "0.251"},
    )
    assert "natural" in alone["feedback"]
    assert "result when" not in among_others["feedback"] + near["feedback"] and among_others["total"] == "4"


def test_slips_of_arithmetic_are_not_forgiven_as_a_misread_row(tennis):
    rng, sheets = random.Random(0), []
    for variant in tennis.variants * 20:
        key = key_answers(variant)
        slips = {
            id: f"{float(key[id]) + rng.uniform(0.02, 0.2):.3f}" for id in rng.sample(["q2a", "q2b", "q2c", "q4"], 2)
        }
        sheets.append({"variant": variant["id"]} | key | slips)
    assert sum("same mistake" in row["feedback"] for row in tennis.grade(*sheets)) <= 2


def test_a_tied_stump_is_followed_through_every_later_round(tmp_path):
    """李航's example 8.1 with 8.5 before 2.5. By symmetry the errors and α are the book's."""
    exam = Exam(tmp_path, "adaboost", "-f", "svg")
    key = key_answers(exam.variants[0])
    hers, neither = exam.grade(key | {"q1a": "x <= 8.5", "q2a": "x <= 2.5"}, key | {"q2a": "x <= 2.5"})
    assert float(hers["total"]) == exam.record["total"] and "round 1" not in hers["feedback"]
    assert neither["q2a"] == "0"


def test_a_tied_root_is_followed_through_to_the_accuracy(tmp_path):
    """A and B each leave one row of the four wrong, and on the two test rows they disagree."""
    (tmp_path / "t.csv").write_text("A,B,Y\na,c,yes\na,c,yes\na,d,yes\nb,c,yes\nb,d,no\nb,d,no\nb,c,no\na,d,no\n")
    (tmp_path / "new.csv").write_text("A,B,Y\na,d,yes\nb,c,no\na,c,yes\n")
    paper = exam_file(tmp_path, "t.csv", 'asks = "split"', 'asks = "accuracy"')
    exam = Exam(
        tmp_path / "exam", paper, "--method", "id3", "--max-depth", 1, "--predict", tmp_path / "new.csv", "-f", "svg"
    )
    rows = exam.grade(
        {"q1": "A", "q2": "1"}, {"q1": "B", "q2": "1/3"}, {"q1": "A", "q2": "1/3"}, {"q1": "B", "q2": "0.5"}
    )
    assert [row["q2"] for row in rows] == ["2", "2", "0", "0"]
    assert "The answer is 0.333" in rows[3]["feedback"]


def test_not_pruning_is_charged_once_for_the_leaves_and_the_accuracy(tmp_path):
    """Zhou's section 4.3: unpruned, the tree has 11 leaves and gets 3 of the 7 validation rows right."""
    asks = 'asks = "prune", marks = 4', 'asks = "accuracy", marks = 2'
    exam = Exam(tmp_path / "exam", exam_file(tmp_path, "watermelon-pruning", *asks), "--prune", "post")
    rows = exam.grade({"q1": "11", "q2": "3/7"}, {"q1": "7个", "q2": "3/7"}, {"q1": "11", "q2": "2/7"})
    assert [row["total"] for row in rows] == ["2", "4", "0"]


def test_a_wrong_letter_is_explained_in_plain_text(tmp_path):
    exam = Exam(tmp_path / "exam", exam_file(tmp_path, "playtennis", 'asks = "concept", kind = "choice", count = 12'))
    keys = key_answers(exam.variants[0])
    (row,) = exam.grade({id: "B" if right == "A" else "A" for id, right in keys.items()})
    assert row["feedback"].count(" is wrong. ") >= 10 and "log₂" in row["feedback"] and "$" not in row["feedback"]


@pytest.mark.parametrize(("typed", "total"), [("五", "2"), ("Five", "2"), ("四", "0"), ("十五", "0")])
def test_a_blank_takes_a_small_number_in_words(tmp_path, typed, total):
    paper = exam_file(tmp_path, "playtennis", 'asks = "blank", text = "It has ___ leaves.", answer = "5", marks = 2')
    assert Exam(tmp_path / "exam", paper).grade({"q1": typed})[0]["total"] == total
