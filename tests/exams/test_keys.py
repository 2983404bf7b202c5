"""Every key and every rule of fairness, against the oracle."""

import math
import random
from fractions import Fraction

import pytest

from tests.exams.folder import Exam, key_answers, name_of
from tests.exams.students import numeric_questions, student
from tests.oracle import TINY, best, weight

pytestmark = pytest.mark.full

CASES = [
    ("loan", {"method": "onehot"}),
    ("loan", {"method": "cart"}),
    ("loan", {"method": "c45"}),
    ("playtennis", {"method": "id3", "rounding": "stepwise"}),
    ("watermelon-2", {"method": "id3", "log_base": "e"}),
    ("weather-numeric", {"method": "c45", "thresholds": "observed"}),
    ("buys-computer", {"method": "cart", "splits": "one-vs-rest", "rounding": "exact", "digits": 4}),
    ("loan", {"method": "onehot", "criterion": "error"}),
]


@pytest.fixture(scope="module", params=[(*case, seed) for case in CASES for seed in (1, 2, 3)], ids=str)
def case(request, tmp_path_factory):
    table, options, seed = request.param
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    exam = Exam(tmp_path_factory.mktemp("exam"), table, "--variants", 4, "--seed", seed, "-f", "svg", *flags)
    return exam, [(variant, *exam.oracle(variant, **options)) for variant in exam.variants]


def accepts(question, value):
    return Fraction(question["low"]) <= Fraction(value) <= Fraction(question["high"])


def partition(test):
    return {tuple(part) for part in test.parts if part}


def test_every_answer(case):
    for variant, oracle, root, nodes in case[1]:
        for question, node, test in numeric_questions(variant, nodes):
            exact = getattr(test or node, question["asks"])
            printed = dict(zip(("remainder", "gain"), oracle.printed(test), strict=True)) if test else {}
            assert Fraction(question["answer"]) == printed.get(question["asks"], oracle.shown(exact))
            assert accepts(question, exact) and accepts(question, question["answer"])
        for question in variant["questions"]:
            if question["asks"] == "split":
                node = nodes[tuple(question["rows"])]
                assert question["accepted"] == [name_of(test) for test in (node.chosen, *node.tied)]
            elif question["asks"] == "prediction":
                assert question["accepted"] == [oracle.predict(root, question["row"])]


def test_every_table_is_fair(case):
    for _, oracle, root, _ in case[1]:
        classes = {}
        for row in oracle.rows:
            assert classes.setdefault(tuple(map(row.get, oracle.columns)), row[oracle.target]) == row[oracle.target]
        for node in root.walk():
            assert node.stop in (None, "pure", "empty")
            if node.chosen:
                assert node.chosen.gain > TINY
                assert all(partition(test) == partition(node.chosen) for test in node.tied)


def test_the_variants_are_alike(case):
    def depth(node):
        return max((1 + depth(child) for child in node.children), default=0)

    roots = [root for _, _, root, _ in case[1]]
    sizes = [sum(len(node.candidates) for node in root.walk()) for root in roots]
    assert len({depth(root) for root in roots}) == 1 and depth(roots[0]) > 1
    assert max(sizes) <= max(1.35 * min(sizes), min(sizes) + 2)
    assert len({tuple((q["id"], q["asks"], q["marks"]) for q in v["questions"]) for v in case[0].variants}) == 1


def test_honest_rounding_is_accepted_and_finds_the_winner(case):
    rng = random.Random(0)
    for variant, oracle, root, nodes in case[1]:
        for work in (student(oracle, rng) for _ in range(12)):
            for question, node, test in numeric_questions(variant, nodes):
                assert accepts(question, work(node, test)[question["asks"]]), question
            for node in root.walk() if oracle.criterion != "gain-ratio" else ():
                gains = {test: work(node, test)["gain"] for test in node.candidates}
                assert not gains or {*best(node.candidates, gains.get)} <= {node.chosen, *node.tied}


def known_mistakes(oracle, node, test, asks):
    """Each one's value, by a phrase of the feedback that names it."""
    right = getattr(test or node, asks)
    values = {"sign was lost": -right}
    if oracle.criterion.startswith("gain") and asks != "gain_ratio":
        nats = right * Fraction(math.log(2) if oracle.log_base == "2" else 1)
        values |= {"natural log": nats, "base-10 log": nats / Fraction(math.log(10))}
    if oracle.criterion.startswith("gain") and asks == "impurity":
        values["Gini index was used"] = 1 - sum((count / weight(node.part)) ** 2 for count in node.counts.values())
    if asks == "gain_ratio":
        values["of the classes, not by"] = test.gain / node.impurity
    if asks in ("remainder", "gain", "gain_ratio"):
        filled = [each for each, part in zip(test.impurities, test.parts, strict=True) if weight(part)]
        mean, divisor = sum(filled) / len(filled), test.split_info if asks == "gain_ratio" else 1
        values["without their weights"] = mean if asks == "remainder" else (node.impurity - mean) / divisor
        if asks != "remainder":
            values["was taken for"] = test.remainder / divisor
    return {phrase: value for phrase, value in values.items() if abs(value - right) > 1e-9}


def test_the_key_earns_full_marks_and_each_known_mistake_is_named(case):
    exam, variants = case
    sheets, expected = [], []
    for variant, oracle, _, nodes in variants:
        for question, node, test in numeric_questions(variant, nodes):
            assert not accepts(question, 0)
            for phrase, value in known_mistakes(oracle, node, test, question["asks"]).items():
                if oracle.shown(value):
                    sheets.append({"variant": variant["id"], question["id"]: f"{float(value):.{oracle.digits}f}"})
                    expected.append((question["id"], phrase))
        split = next(question for question in variant["questions"] if question["asks"] == "split")
        worst = min(nodes[tuple(split["rows"])].candidates, key=lambda t: t.gain_ratio or t.gain)
        sheets.append({"variant": variant["id"], split["id"]: name_of(worst)})
        expected.append((split["id"], "smallest"))
    for row, (id, phrase) in zip(exam.grade(*sheets), expected, strict=True):
        assert row[id] == "0" and phrase in row["feedback"], (row, phrase)
    perfect = exam.grade(*({"variant": v["id"]} | key_answers(v) for v in exam.variants))
    assert {float(row["total"]) for row in perfect} == {exam.record["total"]}


def test_a_neighbours_key_earns_at_most_a_quarter(thirty):
    variants = thirty.variants
    sheets = [{"variant": a["id"]} | key_answers(b) for a in variants for b in variants if a is not b]
    shares = [float(row["total"]) / thirty.record["total"] for row in thirty.grade(*sheets)]
    assert sum(shares) / len(shares) <= 0.25


@pytest.mark.parametrize("scale", ["e-7", "e-3", "e9"])
def test_regression_variants_are_found_at_any_scale(tmp_path, scale):
    prices = zip(
        "ssllmmslmm", "nynynynyny", "lhlhhlhllh", (100, 130, 210, 260, 160, 185, 105, 250, 150, 190), strict=True
    )
    (tmp_path / "t.csv").write_text(
        "Area,Garden,Floor,Price\n" + "".join(f"{a},{b},{c},{y}{scale}\n" for a, b, c, y in prices)
    )
    exam = Exam(tmp_path / "exam", tmp_path / "t.csv", "--criterion", "squared-error", "--variants", 2, "--seed", 1)
    figures = [q for variant in exam.variants for q in variant["questions"] if q["id"] == "q1"]
    assert len(figures) == 2 and all(float(q["high"]) < 1.1 * float(q["low"]) for q in figures)
