"""Answers as people write them, and what is said of those that are nearly right."""

import json
import math
from fractions import Fraction

import pytest

from tests.exams.folder import Exam, in_steps, key_answers
from tests.support import DATA, run, text_of
from tutor.exams.answers.remarks import without_remarks
from tutor.exams.answers.typed import read_figure
from tutor.exams.tolerance.interval import Range

# The root's best cut has 2 and 4 on either side, and parts the classes cleanly.
HOURS = "Hours,Job,Pass\n1,yes,no\n2,no,no\n2,yes,no\n4,no,yes\n6,yes,yes\n6,no,yes\n9,no,yes\n"


def find(exam, asks, candidate=None):
    return next(
        q for q in exam.variants[0]["questions"] if q["asks"] == asks and candidate in (None, q.get("candidate"))
    )


def earned(exam, question, *typed):
    return [row[question["id"]] for row in exam.grade(*({question["id"]: text} for text in typed))]


@pytest.fixture(scope="module")
def tennis(tmp_path_factory):
    """Quinlan's figures: H(D) is 0.940; Outlook leaves 0.694, gains 0.247, and has split information 1.577."""
    folder, scores = tmp_path_factory.mktemp("tennis"), ("remainder", "gain", "split_info", "gain_ratio")
    return in_steps(folder, "playtennis", ["Outlook", "Humidity"], "--method", "c45", "-f", "svg", scores=scores)


@pytest.mark.parametrize("case", json.loads((DATA / "typed-figures.json").read_text("utf-8")), ids=str)
def test_figures_are_read_as_the_practice_script_reads_them(case):
    figure = read_figure(without_remarks(case[0], is_figure=True))
    assert ([float(figure.value), figure.places] if figure else [None]) == case[1:]


@pytest.mark.parametrize("thresholds", ["midpoint", "observed"])
def test_any_cut_that_parts_the_rows_alike_is_right(tmp_path, thresholds):
    (tmp_path / "t.csv").write_text(HOURS)
    exam = Exam(tmp_path / "exam", tmp_path / "t.csv", "--method", "id3", "--thresholds", thresholds, "-f", "svg")
    right = ["Hours <= 2", "Hours ≤ 3", "hours<=3.99", "Hours > 2", "Hours < 4", "Hours >= 4", "'Hours ≥ 2.5'."]
    wrong = ["Hours <= 4", "Hours < 2", "Hours >= 2", "Hours > 4", "Hours ≤ 1.9", "Hours >= 10", "Hours = 7", "Job"]
    assert earned(exam, find(exam, "split"), *right, *wrong, "Hours") == [*"1" * len(right), *"0" * len(wrong), "1"]


@pytest.mark.parametrize(("hours", "marks"), [(2, ["1", "0"]), (3.5, ["1", "1"]), (4, ["0", "1"])])
def test_a_prediction_is_right_if_an_accepted_tree_gives_it(tmp_path, hours, marks):
    (tmp_path / "t.csv").write_text(HOURS)
    (tmp_path / "new.csv").write_text(f"Hours,Job\n{hours},no\n")
    exam = Exam(tmp_path / "exam", tmp_path / "t.csv", "--predict", tmp_path / "new.csv", "-f", "svg")
    assert earned(exam, find(exam, "prediction"), "No.", "Pass = 'yes'", "maybe") == [*marks, ""]
    assert ("different classes" in exam.result.err) == (hours == 3.5)


def test_ways_to_write_a_name(tennis):
    typed = ["'Outlook'", "Outlook.", "“outlook”", "Outlook?", "Wind.", "Outlok"]
    assert earned(tennis, find(tennis, "split"), *typed) == [*"22220", ""]


def test_ways_to_write_a_one_hot_test(loan):
    typed = ["婚姻_已婚 = 1", "婚姻_已婚=0", "婚姻_已婚 ≤ 0", "婚姻_已婚 >= 1", "婚姻_已婚 ≤ 1", "婚姻_单身 = 1"]
    assert earned(loan, find(loan, "split"), *typed) == [*"222200"]


def test_a_figure_with_too_few_places_is_called_close(tennis):
    split_info = find(tennis, "split_info", "Outlook")["id"]
    rows = tennis.grade({"q1": "0.9"}, {split_info: "1.6"}, {"q1": "0.900"}, {"q1": "0.8"}, {"q1": "0.91"})
    assert [row["total"] for row in rows] == ["0"] * 5
    assert ["Close: give 3 places" in row["feedback"] for row in rows] == [True, True, False, False, False]


def test_two_places_are_close_where_the_range_is_narrow(tmp_path):
    exam = Exam(tmp_path, "loan-application", "--method", "cart", "-f", "svg")
    remainder = find(exam, "remainder", find(exam, "split")["accepted"][0])
    rows = exam.grade(*({remainder["id"]: typed} for typed in ("0.27", "0.26", "0.28", "-0.27")))  # 4/15
    assert ["Close" in row["feedback"] for row in rows] == [True, True, False, False]
    assert "sign was lost" in rows[-1]["feedback"]


def test_known_mistakes_are_named_at_two_places_too(tennis):
    ratio = find(tennis, "gain_ratio", "Outlook")["id"]
    cases = [
        ("q1", 0.9403 * math.log(2), "natural logarithms"),
        ("q1", 1 - (9 / 14) ** 2 - (5 / 14) ** 2, "Gini index was used"),
        (ratio, 0.2467 / 0.9403, "of the classes, not by"),
    ]
    for places in (2, 3):
        rows = tennis.grade(*({id: f"{value:.{places}f}"} for id, value, _ in cases))
        assert all(row["total"] == "0" and case[2] in row["feedback"] for row, case in zip(rows, cases, strict=True))


def test_a_range_ends_a_unit_beyond_hand_work(tmp_path):
    """With shares of 0.4 and 0.6, nothing is ever rounded: the Gini index is 0.48."""
    exam = Exam(tmp_path, "loan-application", "--method", "cart", "-f", "svg")
    assert earned(exam, find(exam, "impurity"), "0.478", "0.479", "0.481", "0.482") == ["0", "2", "2", "0"]


def test_a_ratio_follows_from_the_students_own_gain(tennis):
    gain, ratio = (find(tennis, asks, "Outlook")["id"] for asks in ("gain", "gain_ratio"))
    own = key_answers(tennis.variants[0]) | {gain: "0.500"}
    rows = tennis.grade(*(own | {ratio: typed} for typed in ("0.317", "3.154", "0.321", "0.788")))
    assert [row[ratio] for row in rows] == ["1", "0", "0", "0"]


def test_a_gain_follows_only_when_scaled_by_the_known_share(tmp_path):
    """周志华's 纹理: 15 of 17 rows have the value, and their entropy is 0.997."""
    exam = in_steps(tmp_path, "watermelon-missing", ["纹理"], "-f", "svg")
    remainder, gain = (find(exam, asks, "纹理")["id"] for asks in ("remainder", "gain"))
    own = key_answers(exam.variants[0]) | {remainder: "0.300"}
    assert [row[gain] for row in exam.grade(own | {gain: "0.615"}, own | {gain: "0.697"})] == ["1", "0"]


def test_nothing_follows_from_figures_that_are_missing(tennis):
    split, wrong = find(tennis, "split")["id"], find(tennis, "gain_ratio", "Outlook")["id"]
    gain = find(tennis, "gain", "Outlook")["id"]
    (row,) = tennis.grade({"q1": "0.940", gain: "0.5", wrong: "0.001", split: "Humidity"})
    assert row["total"] == "2"


def test_variants_can_be_drawn_at_two_places(tmp_path):
    exam = Exam(tmp_path, "loan", "--variants", 3, "--digits", 2, "--seed", 1, "-f", "svg")
    for question in (q for variant in exam.variants for q in variant["questions"] if "low" in q):
        wrongs = [0, *(float(wrong["answer"]) for wrong in question["mistakes"])]
        assert not any(float(question["low"]) <= wrong <= float(question["high"]) for wrong in wrongs)


def test_a_close_call_is_reported_until_more_places_settle_it(tmp_path):
    """At the root of Witten's table, Outlook gains 0.247 and Humidity 0.152."""
    said = [Exam(tmp_path / str(n), "playtennis", "--digits", n, "-f", "svg").result.err for n in (1, 4)]
    assert "could change the winner among “Outlook”, " in said[0] and "could change" not in said[1]


def test_an_empty_leaf_is_named_by_its_parents_rows(tmp_path):
    said = Exam(tmp_path, "restaurant", "-f", "svg").result.err
    assert "an empty leaf takes the vote of rows x2, x4, x10, x12" in said and "none" not in said


def test_a_short_key_names_its_nodes_as_the_paper_does(tmp_path):
    Exam(tmp_path, "playtennis", "--detail", "answer", "-f", "md")
    key = (tmp_path / "keys.md").read_text("utf-8")
    assert "Entropy of *S*′" in key and "None" not in key


def test_a_lost_sign_is_the_keys_own_figure(tmp_path):
    """Mitchell's 0.246 is 0.940 − 0.694, where the exact gain rounds to 0.247."""
    gain = find(Exam(tmp_path, "playtennis", "--rounding", "totals"), "gain", "Outlook")
    assert (gain["answer"], gain["mistakes"][-1]) == ("0.246", {"mistake": "lost-sign", "answer": "-0.246"})
    assert "−0.247" not in text_of((tmp_path / "keys.html").read_text("utf-8"))


def test_no_rows_is_refused(tmp_path):
    result = run("exam", "loan", "--variants", 2, "--rows", 0, "-o", tmp_path)
    assert result.code == 2 and "--rows must be" in result.err


def test_ties_are_told_apart_by_how_they_part_the_rows(tmp_path):
    (tmp_path / "twins.csv").write_text("A,B,Y\np,r,x\np,r,x\nq,s,y\nq,s,y\nq,s,y\n")
    tables = tmp_path / "twins.csv", DATA / "inputs" / "exact-tie.csv"
    said = [Exam(tmp_path / table.stem, table, "--method", "id3", "-f", "svg").result.err for table in tables]
    assert [("rows alike: “A”, “B”" in text, "differently: “A”, “B”" in text) for text in said] == [
        (True, False),
        (False, True),
    ]


def test_a_product_of_ranges_covers_every_sign():
    assert Range.between(Fraction(-1), Fraction(2)) * Range.between(Fraction(3), Fraction(4)) == Range.between(
        Fraction(-4), Fraction(8)
    )


def test_a_gain_of_nothing_never_follows(tennis):
    remainder, gain = (find(tennis, asks, "Outlook")["id"] for asks in ("remainder", "gain"))
    assert tennis.grade(key_answers(tennis.variants[0]) | {remainder: "0.940", gain: "0"})[0][gain] == "0"
