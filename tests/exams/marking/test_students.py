"""Whole sheets from simulated students, honest and not, under each method."""

import math
import random
from statistics import mean

import pytest

from tests.exams.folder import Exam, in_steps, key_answers
from tests.exams.students import LOGARITHMS, misreading, numeric_questions, sheet, student
from tests.support import DATA

pytestmark = pytest.mark.full

METHODS = {"onehot": "loan", "id3": "playtennis", "c45": "watermelon-2", "cart": "buys-computer"}
SCORED = {
    "onehot": ["婚姻", "收入(万)"],
    "id3": ["Outlook", "Wind"],
    "c45": ["色泽", "纹理"],
    "cart": ["age", "student"],
}


@pytest.fixture(scope="module", params=[(method, steps) for method in METHODS for steps in (False, True)], ids=str)
def sitting(request, tmp_path_factory):
    """The usual paper, or one that asks for every figure on the way."""
    (method, steps), folder = request.param, tmp_path_factory.mktemp("sitting")
    flags = "--method", method, "--variants", 8, "--seed", 5, "-f", "svg"
    if steps:
        scores = ["remainder", "gain", *["split_info", "gain_ratio"] * (method == "c45")]
        exam = in_steps(folder, METHODS[method], SCORED[method], *flags, scores=scores)
    else:
        exam = Exam(folder, METHODS[method], *flags)
    return exam, [(variant, *exam.oracle(variant, method=method)[::2]) for variant in exam.variants]


def honest_sheets(variants):
    rng = random.Random(0)
    for variant, oracle, nodes in variants:
        for logarithms, shortcut in [(way, shortcut) for way in LOGARITHMS for shortcut in (False, True)] * 2:
            work, answers = student(oracle, rng, logarithms, shortcut), key_answers(variant)
            figures = {}
            for question, node, test in numeric_questions(variant, nodes):
                figure = figures.setdefault((node, test), work(node, test))[question["asks"]]
                answers[question["id"]] = f"{float(figure):.6f}"
            yield {"variant": variant["id"]} | answers


def test_every_hand_method_earns_full_marks(sitting):
    exam, variants = sitting
    rows = exam.grade(*honest_sheets(variants))
    assert {float(row["total"]) for row in rows} == {exam.record["total"]}
    assert not any("Follow-through" in row["feedback"] for row in rows)


@pytest.mark.parametrize("name", ["onehot", "id3", "c45", "cart-numeric"])
def test_every_hand_method_earns_full_marks_on_a_released_exam(name):
    exam = Exam(DATA / "stored" / f"exam-1-{name}")
    options = {option: exam.record["settings"][option] for option in ("method", "thresholds")}
    variants = [(variant, *exam.oracle(variant, **options)[::2]) for variant in exam.variants[:8]]
    assert {float(row["total"]) for row in exam.grade(*honest_sheets(variants))} == {exam.record["total"]}


def follows_through(exam, sheets):
    """Every gain that is worked from a remainder on the sheet and is not 0 earns its mark, and nobody is flagged."""
    questions = exam.variants[0]["questions"]
    gains = [q["id"] for q in questions if q["asks"] == "gain" and q["operands"][1]["question"]]
    for answers, row in zip(sheets, exam.grade(*sheets), strict=True):
        assert all(row[id] == "1" for id in gains if float(answers[id])), (answers, row)
        assert "REVIEW" not in row["feedback"]
    return "variant" not in exam.graded.err


def test_one_misread_cell_keeps_its_follow_through(sitting):
    exam, variants = sitting
    rng, sheets = random.Random(0), []
    for variant, oracle, nodes in variants:
        for row, cells in enumerate(oracle.rows):
            for column in oracle.target, rng.choice(oracle.columns):
                other = rng.choice([value for value in oracle.values[column] if value != cells[column]])
                sheets.append(sheet(variant, nodes, misreading(oracle, row, column, other)))
    assert follows_through(exam, sheets)


@pytest.mark.parametrize("places", [2, 3])
def test_a_known_mistake_throughout_keeps_its_follow_through(sitting, places):
    exam, variants = sitting
    factor = -1 if exam.record["settings"]["criterion"] == "gini" else math.log(2)

    def first_hand(asks, node, test):
        return factor * getattr(test or node, asks)

    assert follows_through(exam, [sheet(variant, nodes, first_hand, places) for variant, _, nodes in variants])


def test_one_figure_from_nowhere_is_charged_once_although_every_gain_rests_on_it(tmp_path):
    """Quinlan's remainders for Outlook and Wind are 0.694 and 0.892, and the entropy is 0.940."""
    questions = '{ asks = "impurity", marks = 1 }', '{ asks = "gain", of = ["Outlook", "Wind"], marks = 1 }'
    (tmp_path / "exam.toml").write_text(f'version = 1\ntable = "playtennis"\nquestions = [{", ".join(questions)}]')
    exam = Exam(tmp_path / "exam", tmp_path / "exam.toml")
    typed = ("1.333", "0.639", "0.441"), ("1.333", "0.888", "0.441"), ("1.333", "0.888", "0.555")
    rows = exam.grade(*({"variant": "01", "q1": a, "q2a": b, "q2b": c} for a, b, c in typed))
    assert [row["total"] for row in rows] == ["2", "0", "0"]
    assert ["REVIEW" in row["feedback"] for row in rows] == [False, True, False]


@pytest.mark.parametrize("places", [1, 2, 3])
def test_invented_figures_earn_nothing_much(sitting, places):
    exam, variants = sitting
    rng, top = random.Random(places), 0.5 if exam.record["settings"]["criterion"] == "gini" else 1

    def first_hand(asks, node, test):
        return top * (rng.uniform(0.1, 0.7) if asks == "remainder" else rng.uniform(0.7, 1))

    sheets = [sheet(variant, nodes, first_hand, places) for variant, _, nodes in variants * 12]
    rows = exam.grade(*sheets)
    # Where the teacher has made a choice between two features worth a fifth of the paper, luck alone earns a tenth.
    split = next(q for q in exam.variants[0]["questions"] if q["asks"] == "split")
    hers = 6 * split["marks"] > exam.record["total"]
    luck = [
        hers and s[split["id"]] == key_answers(v)[split["id"]] for s, v in zip(sheets, exam.variants * 12, strict=True)
    ]
    assert mean(float(row["total"]) for row in rows) - split["marks"] * mean(luck) <= 0.1 * exam.record["total"]


def test_a_neighbours_key_earns_at_most_a_quarter(sitting):
    exam, _ = sitting
    sheets = [{"variant": a["id"]} | key_answers(b) for a in exam.variants for b in exam.variants if a is not b]
    assert mean(float(row["total"]) for row in exam.grade(*sheets)) <= 0.25 * exam.record["total"]
