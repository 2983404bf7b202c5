"""Marks entered by hand, typed trees, and mistakes charged once.

PlayTennis has three tests, so of 4 marks its key gives 1 to the root, 1 to each other test and 1 to the leaves.
"""

import shutil

import openpyxl
import pytest

import tutor
from tests.exams.folder import Exam, exam_file, key_answers, read
from tests.support import DATA, run

RIGHT = """Outlook = Sunny
  Humidity = High: No
  Humidity = Normal: Yes
Outlook = Overcast: Yes
Outlook = Rain
  Wind = Weak: Yes
  Wind = Strong: No"""
# ID3 by hand below Humidity. Outlook and Wind tie for the Normal rows.
OTHER_ROOT = """Humidity = High
  Outlook = Sunny: No
  Outlook = Overcast: Yes
  Outlook = Rain
    Wind = Weak: Yes
    Wind = Strong: No
Humidity = Normal
  Outlook = Sunny: Yes
  Outlook = Overcast: Yes
  Outlook = Rain
    Wind = Weak: Yes
    Wind = Strong: No"""
OTHER_TEST = RIGHT.replace(
    "  Humidity = High: No\n  Humidity = Normal: Yes",
    "  Temperature = Hot: No\n  Temperature = Cool: Yes\n  Temperature = Mild\n"
    "    Humidity = High: No\n    Humidity = Normal: Yes",
)
STUMP = "Outlook = Sunny: No\nOutlook = Overcast: Yes\nOutlook = Rain: Yes"
NESTED = (
    "{'Outlook': {'Sunny': {'Humidity': {'High': 'No', 'Normal': 'Yes'}}, 'Overcast': 'Yes', "
    "'Rain': {'Wind': {'Weak': 'Yes', 'Strong': 'No'}}}}"
)


@pytest.fixture(scope="module")
def tennis(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tennis")
    asks = 'asks = "impurity"', 'asks = "tree"', 'asks = "text", text = "Why?", marks = 2'
    return Exam(folder / "exam", exam_file(folder, "playtennis", *asks)).folder


def marked(folder, **cells):
    return tutor.grade(folder, [{"student": "Ada", "q1": "0.940"} | cells])[0]


def test_a_blank_is_flagged_once_others_have_their_marks(tennis):
    rows = [{"student": name, "q1": "0.940", "q2": mark, "q3": ""} for name, mark in (("Ada", 3), ("Bo", ""))]
    ada, bo = tutor.grade(tennis, rows)
    assert (ada["status"], bo["status"], bo["overall"]) == ("", "review", 2)
    assert bo["feedback"] == "Question 2: REVIEW: no mark is entered yet. Question 3 is not marked yet."


def test_overall_adds_the_marks_entered_by_hand(tennis):
    row = marked(tennis, q2="3.5", q3=1)
    assert row == {"student": "Ada", "variant": "01", "q1": 2, "total": 2, "q2": 3.5, "q3": 1, "overall": 6.5} | {
        "status": "",
        "feedback": "",
    }
    assert "overall" not in marked(tennis) and "Question 3 is not marked yet" in marked(tennis, q2="1")["feedback"]


@pytest.mark.parametrize(("typed", "mark"), [("3/4", 3), ("2,5", 2.5), ("３分", 3), ("1 mark", 1), ("0", 0), ("-", 0)])
def test_ways_to_write_a_mark(tennis, typed, mark):
    assert marked(tennis, q2=typed)["q2"] == mark


@pytest.mark.parametrize(
    ("typed", "cure"),
    [
        *((typed, "from 0 to 4") for typed in ("5", "-1", "3/5", "1/0", "good", "2026-03-04")),
        (" ".join(RIGHT.split()), "Alt+Enter"),
        ("Outlook (Sunny: No, Overcast: Yes, Rain: Yes)", "Alt+Enter"),
        (RIGHT.replace("Weak", "Breezy"), "line 6"),
    ],
)
def test_what_is_no_mark_and_no_tree_is_left_to_the_teacher(tennis, typed, cure):
    row = marked(tennis, q2=typed)
    assert (row["q2"], row["overall"]) == (None, 2) and "REVIEW" in row["feedback"] and cure in row["feedback"]


@pytest.mark.parametrize(
    ("tree", "mark"),
    [
        (RIGHT, 4),
        (NESTED, 4),
        (RIGHT.replace("Strong: No", "Strong: Yes"), 3),
        (RIGHT.replace("Outlook = Overcast: Yes\n", ""), 3),
        (RIGHT.replace("Overcast: Yes", "Overcast\n  Wind = Weak: Yes\n  Wind = Strong: Yes"), 3),
        (OTHER_ROOT, 3),
        (OTHER_TEST, 3),
        (RIGHT.partition("\nOutlook = Rain")[0], 2),
        (STUMP, 1),
        ("Wind = Weak: Yes\nWind = Strong: No", 0),
    ],
)
def test_a_typed_tree_earns_the_steps_of_the_key(tennis, tree, mark):
    row = marked(tennis, q2=tree, q3=0)
    assert (row["q2"], row["overall"], "goes wrong" in row["feedback"]) == (mark, 2 + mark, mark < 4)


def test_the_first_releases_key_shares_the_marks_among_the_nodes():
    exam = Exam(DATA / "stored" / "exam-1-id3")
    table = exam.folder / "tables" / "01.csv"
    tree = str(tutor.solve(table, method="id3"))
    _, root, _ = exam.oracle(exam.variants[0], splits="multiway")
    sheet = {"student": "Ada", "variant": "1"} | key_answers(exam.variants[0])
    trees = tree, tree.replace("→ Yes", "→ No", 1)
    right, wrong = tutor.grade(exam.folder, [sheet | {"q14": typed} for typed in trees])
    assert (right["overall"], wrong["q14"]) == (25, round(4 - 4 / len(list(root.walk())), 2))


def test_a_tree_keeps_its_lines_in_csv_and_in_a_workbook(tennis, tmp_path):
    rows = [["student", "q1", "q2"], ["Ada", "0.94", RIGHT.replace("\nOutlook", "\n\nOutlook")], ["Bo", "1", "9"]]
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    (tmp_path / "a.csv").write_text("\n".join(";".join(f'"{c}"' for c in row) for row in rows), newline="\r\n")
    for name in "a.xlsx", "a.csv":
        result = run("grade", tennis, name, cwd=tmp_path)
        assert [row["overall"] for row in read(tmp_path / "marks.csv")] == ["6", "0"]
        assert "row 3, Bo" in result.err and "quot" not in result.err


def test_no_tree_is_marked_on_a_table_that_was_changed(tennis, tmp_path):
    table = shutil.copytree(tennis, tmp_path / "exam") / "tables" / "01.csv"
    table.write_bytes(table.read_bytes().replace(b",No", b",Yes", 1))
    row = marked(tmp_path / "exam", q2=RIGHT)
    assert row["q2"] is None and "tables/01.csv" in row["feedback"]


def test_each_tree_of_a_pruning_paper_is_judged_as_itself(tmp_path):
    """周志华, figures 4.5 and 4.6: pre-pruning leaves only 脐部."""
    file = exam_file(tmp_path, "watermelon-pruning", 'asks = "tree", of = ["unpruned", "pruned"]')
    exam, tree = Exam(tmp_path / "exam", file, "--prune", "pre"), "脐部 = 凹陷: 是\n脐部 = 稍凹: 是\n脐部 = 平坦: 否"
    (row,) = tutor.grade(exam.folder, [{"student": "甲", "q1a": tree, "q1b": tree}])
    assert (row["q1a"], row["q1b"]) == (1, 4)


def test_a_running_mistake_is_charged_once_by_the_flag(loan):
    """With natural logarithms the entropy and both remainders are wrong, at 2 marks each. The gains follow."""
    (variant,) = loan.variants
    natural = {
        q["id"]: m["answer"] for q in variant["questions"] for m in q.get("mistakes", []) if "natural" in m["mistake"]
    }
    sheet = {"student": "Ada"} | key_answers(variant) | natural
    sheets = [sheet, sheet | {"student": "Bo", "q1": "-0.881"}, sheet | {"student": "Cy", "q2b": "0.123"}]
    lost = [
        [loan.record["total"] - row["total"] for row in tutor.grade(loan.folder, sheets, charge_once=flag)]
        for flag in (False, True)
    ]
    assert lost == [[6, 8, 7], [2, 4, 4]]
    assert "costs nothing more" in tutor.grade(loan.folder, [sheet], charge_once=True)[0]["feedback"]
