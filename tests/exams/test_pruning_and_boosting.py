"""Questions on pruning by a rule and on boosting: their keys, their known mistakes and their marking."""

import math

import pytest

from tests.exams.folder import Exam, exam_file, key_answers, read
from tests.support import run

pytestmark = pytest.mark.full


def paper(folder, table, *questions, settings="", top=""):
    return Exam(
        folder / "exam", exam_file(folder, table, *questions, top=f"{top}\nsettings = {{ {settings} }}"), "-f", "md"
    )


def keyed(exam):
    return {q["id"]: q for q in exam.variants[0]["questions"]}


def entropy(*counts):
    return -sum(n / sum(counts) * math.log2(n / sum(counts)) for n in counts)


def limit(wrong, rows, z=0.6745):
    return (wrong + z * z / 2 + z * math.sqrt(wrong * (rows - wrong) / rows + z * z / 4)) / (rows + z * z)


# Witten and Frank's health plan: one split into 4 : 2, 1 : 1 and 4 : 2, so 5 of 14 are wrong with it or without.
MIXED = 12 * entropy(4, 2) + 2
COSTS = {
    "pessimistic": (6.5, 5.5, {"no-penalty": 5, "one-penalty": 5.5}),
    "mdl": (3 + 5 * math.log2(14), 1 + 5 * math.log2(14), {"tree-alone": 3}),
    "loss": (
        MIXED + 6,
        14 * entropy(9, 5) + 2,
        {"no-penalty": MIXED, "one-penalty": MIXED + 2, "without-rows": 2 * entropy(4, 2) + 7},
    ),
    "error-based": (
        cost := 12 * limit(2, 6) + 2 * limit(1, 2),
        14 * limit(5, 14),
        {"training-errors": 5, "rate-for-count": cost / 14},
    ),
}


@pytest.mark.parametrize("rule", COSTS)
def test_both_costs_and_their_mistakes(tmp_path, rule):
    settings = f'prune = "{rule}"' + ", alpha = 2" * (rule == "loss")
    exam = paper(tmp_path, "health-plan", 'asks = "prune", of = "all"', settings=settings)
    subtree, leaf, mistakes = COSTS[rule]
    key = key_answers(exam.variants[0])
    assert [float(key["q1a"]), float(key["q1b"])] == pytest.approx([subtree, leaf], abs=6e-4)
    assert (key["q1c"], key["q1d"]) == ("yes", "1")
    found = {wrong["mistake"]: float(wrong["answer"]) for wrong in keyed(exam)["q1a"]["mistakes"]}
    assert found == pytest.approx(mistakes, abs=6e-4)


def test_chi_square_and_the_weakest_link(tmp_path):
    """PlayTennis under Sunny parts 3 : 2 purely, so χ² is the 5 rows, and g is 5/14 of its entropy."""
    sunny = 'asks = "prune", at = "Outlook = Sunny"'
    exam = paper(tmp_path / "chi", "playtennis", sunny, settings='prune = "chi-square"')
    assert key_answers(exam.variants[0]) == {"q1a": "5.000", "q1b": "no"}
    text = next(exam.folder.rglob("paper*.md"), None) or next((exam.folder / "papers").glob("*.md"))
    assert "3.841" in text.read_text("utf-8") and "5.991" in text.read_text("utf-8")
    exam = paper(
        tmp_path / "g", "playtennis", sunny, 'asks = "prune"', settings='prune = "cost-complexity", rounding = "exact"'
    )
    strengths = [float(figure) for figure in key_answers(exam.variants[0]).values()]
    assert strengths == pytest.approx([5 / 14 * entropy(3, 2), entropy(9, 5) / 4], abs=5e-4)


def test_a_decision_follows_from_her_own_costs_and_typed_trees_are_marked(tmp_path):
    exam = paper(tmp_path, "health-plan", 'asks = "prune", of = "all"', settings='prune = "pessimistic"')
    right = {"q1a": "6.5", "q1b": "11/2", "q1c": "prune", "q1d": "1"}
    marked = exam.grade(right, right | {"q1c": "no"}, right | {"q1a": "5", "q1c": "no", "q1d": "3"})
    assert [row["total"] for row in marked] == ["9", "8", "3"]
    assert "nothing was pruned" in marked[2]["feedback"]
    exam = paper(
        tmp_path / "trees",
        "health-plan",
        'asks = "tree", of = ["unpruned", "pruned"]',
        'asks = "prune"',
        settings='prune = "mdl"',
    )
    tree = '"Plan = none: bad\nPlan = half: bad\nPlan = full: bad"'
    result = run("grade", exam.folder, "-", "-o", "-", input=f"student,variant,q1a,q1b,q2\ns,01,{tree},{tree},1\n")
    row = dict(zip(*(line.split(",") for line in result.out.splitlines()[:2]), strict=False))
    assert row["q1a"] == "4" and float(row["q1b"]) < 4


def test_adaboost_is_marked_as_li_hang_works_it(tmp_path):
    """Example 8.1, whose figures come from rounded weights. 8.5 ties with 2.5 in the first round."""
    rounds = (f'asks = "round", round = {number}' for number in (1, 2, 3))
    exam = paper(tmp_path, "adaboost", *rounds, 'asks = "prediction", row = { x = 4 }', 'asks = "accuracy"')
    book = ["x < 2.5 0.3 0.4236 0.16667", "x < 8.5 0.2143 0.6496 0.1667", "x < 5.5 0.1820 0.7514 0.125"]
    right = {
        f"q{n}{part}": x for n, line in enumerate(book, 1) for part, x in zip("abcd", line.rsplit(" ", 3), strict=True)
    }
    right |= {"q4": "-1", "q5": "100%"}
    slips = [
        ({"q1a": "x <= 8.5", "q2a": "x <= 2.5"}, 0, "tied split"),
        ({"q1c": "0.847"}, 1, "factor ½"),
        ({"q1d": "0.153"}, 2, "not scaled"),
        ({"q2a": "x <= 2.5"}, 2, "as in round 1"),
        ({"q2b": "0.3", "q2c": "0.424"}, 1, "Follow-through"),
        ({"q2b": "0.3", "q2c": "0.5"}, 2, ""),
        ({"q2b": "0.3", "q2c": ""}, 2, "as in round 1"),
        ({"q2b": "0", "q2c": "0.5"}, 2, ""),
        ({"q4": "1"}, 1, ""),
    ]
    full, *marked = exam.grade(right, *(right | slip for slip, _, _ in slips))
    assert float(full["total"]) == exam.record["total"]
    for row, (slip, lost, said) in zip(marked, slips, strict=True):
        assert float(row["total"]) == exam.record["total"] - lost and said in row["feedback"], slip
    sheet = f"student,variant,{','.join(right)}\ns,01,{','.join((right | {'q1b': '0.4'}).values())}\n"
    assert run("grade", exam.folder, "-", "-o", "-", "--report", tmp_path / "report", input=sheet).code == 0
    assert "Round 1, error" in next((tmp_path / "report" / "students").iterdir()).read_text("utf-8")


def test_boosted_regression_against_li_hang(tmp_path):
    """Example 8.2: cuts at 6.5 and 3.5, losses of 1.93 and 0.79, and a first residual of −0.68."""
    key = key_answers(
        paper(tmp_path, "regression-stump", 'asks = "round"', settings="boost = 2, max_depth = 1").variants[0]
    )
    assert (key["q1a"], key["q1d"]) == ("x ≤ 6.5", "x ≤ 3.5")
    assert [float(key[id]) for id in ("q1b", "q1c", "q1f")] == pytest.approx([-0.68, 1.93, 0.79], abs=0.012)


def test_drawn_variants_have_all_their_rounds_and_right_keys(tmp_path):
    question = 'asks = "round", of = "error"'
    exam = paper(tmp_path, "adaboost", question, settings="boost = 2", top="variants = 2\nseed = 1")
    for variant in exam.variants:
        rows = [(float(row["x"]), row["y"]) for row in read(exam.folder / variant["table"])]
        weights, errors = [1 / len(rows)] * len(rows), []
        for _ in range(2):
            stumps = ([(y == "1") == ((x <= cut) == up) for x, y in rows] for cut, _ in rows for up in (True, False))
            error, missed = min((sum(w for w, m in zip(weights, s, strict=True) if m), s) for s in stumps)
            weights = [w / 2 / (error if m else 1 - error) for w, m in zip(weights, missed, strict=True)]
            errors.append(error)
        assert [float(figure) for figure in key_answers(variant).values()] == pytest.approx(errors, abs=6e-4)


def test_a_stopping_rule_is_stated_and_a_close_one_is_named(tmp_path):
    exam = paper(tmp_path, "playtennis", 'asks = "tree"', settings='min_gain = 0.246, rounding = "exact"')
    assert "whether the tree stops" in exam.result.err
    assert any("is below 0.246" in path.read_text("utf-8") for path in exam.folder.rglob("*.md"))


@pytest.mark.parametrize(
    ("table", "question", "settings", "said"),
    [
        ("adaboost", 'asks = "gain"', "", "questions[1].asks: this kind does not suit this model"),
        ("adaboost", 'asks = "round", round = 4', "", "questions[1].round: boosting has 3 rounds"),
        ("adaboost", 'asks = "round", round = 0', "", "questions[1].round: must be"),
        ("adaboost", 'asks = "round", of = "loss"', "", "questions[1].of: must be among"),
        ("loan", 'asks = "round"', "", "needs `boost`"),
        ("playtennis", 'asks = "prune", of = "leaf"', 'prune = "chi-square"', "must be among statistic"),
        ("playtennis", 'asks = "prune", of = "statistic"', 'prune = "chi-square"', "makes no decision"),
    ],
)
def test_what_cannot_be_asked_is_named(tmp_path, table, question, settings, said):
    result = run("exam", exam_file(tmp_path, table, question, top=f"settings = {{ {settings} }}"), "-o", tmp_path / "x")
    assert result.code == 2 and said in result.err
