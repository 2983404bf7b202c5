"""Questions on forests, gradient boosting, XGBoost, depth and importance."""

import pytest

from tests.exams.folder import Exam, exam_file, key_answers
from tests.support import run, text_of

PAPERS = [
    "tennis-forest",
    "regression-stump --forest 3 --max-depth 2",
    "height",
    "playtennis --boost 2 --boosting gradient",
    "dosage --gamma 5",
    "playtennis --boost 2 --boosting xgboost",
    "watermelon-depth",
    "regression-stump --curve --folds 2",
    "playtennis --importance --min-leaf 2",
    "importance",
]


@pytest.mark.parametrize(
    "variants", [(), pytest.param(("--variants", "2", "--seed", "3"), marks=pytest.mark.full)], ids=["own", "drawn"]
)
@pytest.mark.parametrize("command", PAPERS)
def test_the_key_of_a_default_paper_earns_full_marks(command, variants, tmp_path):
    exam = Exam(tmp_path / "exam", *command.split(), *variants)
    rows = exam.grade(*({"variant": variant["id"]} | key_answers(variant) for variant in exam.variants))
    marks = sum(question["marks"] for question in exam.variants[0]["questions"])
    assert [float(row["total"]) for row in rows] == [marks] * len(exam.variants) and "table" not in exam.graded.err
    assert "--" not in text_of((tmp_path / "exam" / "papers.html").read_text("utf-8").partition("</style>")[2])


def marked(exam, **answers):
    (row,) = exam.grade(key_answers(exam.variants[0]) | answers)
    return [float(row[id]) for id in answers], row["feedback"]


def test_xgboost_by_hand(tmp_path):
    """G = 4 at the root. The cut at 15 leaves 10.5²/2 + 6.5²/4 = 65.6875, and row 1's leaf is −10.5/2."""
    exam = Exam(tmp_path, "dosage", "--ask", "xgboost", "--lang", "en")
    key = {"q1a": "3.200", "q1b": "dose ≤ 15", "q1c": "62.488", "q1d": "-5.250", "q1e": "-1.075"}
    assert key_answers(exam.variants[0]) == key
    for id, typed, cause in [
        ("q1a", "4", "λ was left out"),
        ("q1c", "31.244", "halved"),
        ("q1c", "65.688", "taken off"),
    ]:
        marks, feedback = marked(exam, **{id: typed})
        assert marks == [0] and cause in feedback
    assert marked(exam, q1c="62.487")[0] == [2] and marked(exam, q1c="62.495")[0] != [2]
    assert marked(exam, q1d="-10.5", q1e="-2.65")[0] == [0, 1]  # her score follows from her leaf
    assert marked(exam, q1d="-10.5", q1e="-2.66")[0] == [0, 0]


def test_gradient_boosting_for_classes_by_hand(tmp_path):
    """9 Yes and 5 No, so f₀ = ln 1.8. Sunny has 2 Yes and 3 No: (2 − 45/14) / (5 · 45/196) = −1.058."""
    exam = Exam(tmp_path, "playtennis", "--boost", "1", "--boosting", "gradient", "--ask", "gradient")
    key = {"q1a": "0.588", "q1b": "-0.643", "q1c": "Outlook", "q1d": "-1.058", "q1e": "0.482"}
    assert key_answers(exam.variants[0]) == key
    assert marked(exam, q1d="-1.057")[0] == [2]  # from 0.643 and 0.230
    assert "divided by their number" in marked(exam, q1d="-0.243")[1]
    assert "learning rate" in marked(exam, q1e="-0.470")[1]


def test_a_forest_by_hand(tmp_path):
    """Tree 1 cuts at 4 and tree 2 at 2.5. Rows 1, 3, 4 and 5 are out of some bag, and 3 and 4 are wrong."""
    (table := tmp_path / "t.csv").write_text("x,y\n1,A\n2,A\n3,B\n4,B\n5,B\n6,B\n")
    (samples := tmp_path / "s.txt").write_text("1 1 1 2 2 6\n2 2 3 4 6 6\n")
    exam = Exam(tmp_path / "exam", table, "--method", "cart", "--id", "none", "--samples", samples, "--ask", "forest")
    assert key_answers(exam.variants[0]) == {"q1a": "0.278", "q1b": "x ≤ 4", "q1d": "0.500"}
    assert "counted too" in marked(exam, q1d="0.333")[1] and "counted once" in marked(exam, q1a="0.444")[1]
    assert "1, 1, 1, 2, 2, 6" in text_of((tmp_path / "exam" / "papers.html").read_text("utf-8"))


def test_a_picked_seed_sets_the_same_forest_again(tmp_path):
    first = Exam(tmp_path / "a", "playtennis", "--forest", "3", "--variants", "1")
    again = Exam(tmp_path / "b", "playtennis", "--forest", "3", "--variants", "1", "--seed", first.record["seed"])
    assert first.variants == again.variants


def test_depth_and_importance_by_hand(tmp_path):
    """Zhou Zhihua's tree gets 5 of the 7 held-out rows right at depth 1, and 3 at depth 0."""
    questions = 'asks = "depth", of = "held-out", depth = 0', 'asks = "depth", of = ["held-out", "best"]'
    exam = Exam(tmp_path / "a", exam_file(tmp_path, "watermelon-depth", *questions, top='lang = "en"'))
    assert key_answers(exam.variants[0]) == {"q1": "0.571", "q2a": "0.286", "q2b": "1"}
    assert "by the training error" in marked(exam, q2b="4")[1] and "accuracy" in marked(exam, q2a="0.714")[1]
    exam = Exam(tmp_path / "b", "importance", "--ask", "importance")
    assert key_answers(exam.variants[0]) == {"q1a": "0.111", "q1b": "0.222", "q1c": "0.667"}
    assert marked(exam, q1a="0.112")[0] == [3] and marked(exam, q1a="0.125")[0] == [0]
    assert "not divided" in marked(exam, q1c="0.25")[1]


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("playtennis --ask forest", "--forest"),
        ("playtennis --ask depth", "--curve"),
        ("playtennis --ask xgboost", "--boosting xgboost"),
        ("height --ask round", "gradient"),
        ("playtennis --forest 11", "--forest 10"),
        ("playtennis --importance --ask gain", "--importance would change nothing"),
    ],
)
def test_refusals(command, named, tmp_path):
    result = run("exam", *command.split(), "-o", tmp_path / "exam")
    assert result.code and named in result.err
