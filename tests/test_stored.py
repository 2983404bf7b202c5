"""What a user stored with one release opens, whole, in every later one."""

import json

import pytest

import tutor
from tests.exams.folder import Exam, key_answers
from tests.support import DATA, run, text_of
from tutor.assignment import prepare
from tutor.course.exercises import exercises
from tutor.stored.progress import first_tables, places

STORED = DATA / "stored"
VALIDATION = DATA / "textbooks" / "watermelon-pruning" / "validation.csv"


def keeps(new, old):
    """Keys may be added, but none may go or change."""
    if isinstance(old, dict):
        return all(key in new and keeps(new[key], old[key]) for key in old)
    return len(new) == len(old) and all(map(keeps, new, old)) if isinstance(old, list) else new == old


@pytest.mark.parametrize(
    ("name", "table", "options"),
    [
        ("pruned", "watermelon-pruning", {"method": "c45", "predict": VALIDATION}),
        ("missing", "watermelon-missing", {}),
        ("regression", "regression-stump", {}),
    ],
)
def test_solution_record_1(name, table, options):
    stored = json.loads((STORED / f"solution-1-{name}.json").read_text("utf-8"))
    assert keeps(json.loads(tutor.solve(table, max_depth=1, **options).to_json()), stored)


def test_exam_1():
    exam = Exam(STORED / "exam-1")
    first = exam.variants[0]["questions"][0]
    *perfect, mistaken = exam.grade(
        *({"variant": v["id"]} | key_answers(v) for v in exam.variants), {"q1": "-" + first["answer"]}
    )
    assert [float(row["total"]) for row in perfect] == [exam.record["total"]] * 2
    assert "sign was lost" in mistaken["feedback"]


def test_exam_2(tmp_path):
    """Of its 100 marks, 18 are given by hand. 六 is Zhou's pruning: unpruned, 11 leaves and 3 of 7 rows right."""
    sheets = [{"student": v["id"], "variant": v["id"]} | key_answers(v) for v in Exam(STORED / "exam-2").variants]
    sheets.append(sheets[0] | {"student": "C", "q23": "11", "q24": "3/7"})
    rows = tutor.grade(STORED / "exam-2", sheets, report=tmp_path)
    assert [row["total"] for row in rows] == [82, 82, 72]
    assert "第六大题的解答" in (tmp_path / "students" / "A.html").read_text("utf-8")


def test_course_1(tmp_path):
    assert run("site", STORED / "course-1" / "course.toml", "-o", tmp_path).code == 0
    index, page, example = (
        text_of((tmp_path / f"{name}.html").read_text("utf-8"))
        for name in ("index", "solution-cycling.en", "solution-conditional-entropy.en")
    )
    assert (
        "第三周" in index
        and "Recall that" in index
        and "log10" in example.replace("\u2061", "")
        and "Remark" not in page
    )
    assert all(part in page for part in ("Week 3", "Start with Rain", "Gini", "depth 2", "Predictions"))


def test_exam_file_1(tmp_path):
    """7 of the 12 pass: 5 of the 6 who attend often, 2 of the other 6, and 1 of the 5 with at most 5 hours."""
    exam = Exam(tmp_path, STORED / "exam-file-1" / "exam.toml")
    (variant,) = exam.variants
    answers = {"q1": "0.980", "q2a": "0.196", "q2b": "0.334", "q3": "Hours ≤ 5", "q4a": "0.650", "q4b": "3, 5, 7"}
    assert key_answers(variant) == answers | {"q5": "0.722", "q6": "yes"}
    assert [q["marks"] for q in variant["questions"] + variant["by_hand"]] == [2, 3, 3, 1.5, 1, 1, 1, 1, 4, 1]
    paper, key = (text_of((tmp_path / f"{name}.html").read_text("utf-8")) for name in ("papers", "keys"))
    assert all(words in paper for words in ("Quiz 3", "Recall", "Class:", "Pick the root.", "Look at the regulars."))
    assert "Each branch holds one row." in key and "Each branch holds" not in paper


@pytest.mark.parametrize("name", ["adaboost", "watermelon-missing", "watermelon-pruning", "employees", "xyz", "clouds"])
def test_practice_keeps_the_places_that_answers_were_saved_under(name):
    assignment, saved = prepare(name, {}), json.loads((DATA / "stored" / "progress-1-places.json").read_text())[name]
    papers = exercises(assignment, assignment.work(), first_tables(name)).papers("en")
    assert [places(paper) for paper in papers] == saved
