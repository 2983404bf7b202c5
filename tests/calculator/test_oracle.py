"""Seeded random tables, against the naive implementation in tests/oracle.py."""

from collections import Counter
from fractions import Fraction

import pytest
import sympy

import tutor
from tests.calculator.tables import CRITERIA, SPLITS, random_case, record
from tests.oracle import MP, Oracle, weight

every_method = pytest.mark.parametrize(("criterion", "splits"), [(c, s) for c in CRITERIA for s in SPLITS])
with_and_without_gaps = pytest.mark.parametrize("missing", [0, 0.2])


def assert_quantity(oracle, found, value, shown=None):
    assert found["value"] == pytest.approx(float(value), rel=1e-15, abs=1e-80)
    assert Fraction(found["shown"]) == (oracle.shown(value) if shown is None else shown)
    assert len(found["shown"].partition(".")[2]) == oracle.digits


def assert_group(oracle, found, part):
    assert Fraction(found["weight"]) == weight(part)
    assert [(name, Fraction(count)) for name, count in found["counts"].items()] == list(oracle.counts(part).items())
    assert_quantity(oracle, found["impurity"], oracle.impurity(part))


def assert_candidate(oracle, found, test):
    assert found["feature"] == test.feature
    assert (found["threshold"] and Fraction(found["threshold"])) == test.threshold
    assert found["values"] == (test.groups[0] if test.groups and not test.multiway else None)
    if test.multiway:
        assert [[branch["label"]] for branch in found["branches"]] == test.groups
    for branch, part in zip(found["branches"], test.parts, strict=True):
        assert_group(oracle, branch, part)
    assert ("known" in found) == (test.known_share < 1)
    if "known" in found:
        assert_group(oracle, found["known"], [member for part in test.parts for member in part])
    remainder, gain = oracle.printed(test)
    assert_quantity(oracle, found["remainder"], test.remainder, remainder)
    assert_quantity(oracle, found["gain"], test.gain, gain)
    assert ("gain_ratio" in found) == (oracle.criterion == "gain-ratio")
    if "gain_ratio" in found:
        assert_quantity(oracle, found["split_info"], test.split_info)
        assert_quantity(oracle, found["gain_ratio"], test.gain_ratio)


def outcome(oracle, text):
    return Fraction(text) if oracle.regression else text


def assert_tree(oracle, found, root):
    nodes = list(root.walk())
    for ours, node in zip(found["nodes"], nodes, strict=True):
        assert ours["rows"] == [str(at + 1) for at, _ in node.part]
        assert list(map(Fraction, ours.get("weights", [1] * len(node.part)))) == [share for _, share in node.part]
        assert_group(oracle, ours, node.part)
        assert outcome(oracle, ours["prediction"]) == node.prediction
        for candidate, test in zip(ours["candidates"], node.candidates, strict=True):
            assert_candidate(oracle, candidate, test)
        assert ours["stop"] == node.stop
        assert ours["chosen"] == (node.chosen and node.candidates.index(node.chosen))
        assert ours["tied"] == sorted(map(node.candidates.index, node.tied))
        assert ours["children"] == list(map(nodes.index, node.children))


def assert_score(oracle, found, root, rows):
    pairs = Counter((row["y"], oracle.predict(root, row)) for row in rows)
    assert (found["correct"], found["total"]) == (oracle.correct(root, rows), len(rows))
    assert {(a, b): n for a, line in found["confusion"].items() for b, n in line.items() if n} == pairs


def assert_decisions(oracle, decisions, splits, rows, when):
    """Replays them on the oracle's tree, and then puts it back."""
    children = {node: node.children for node in splits.values()}
    for node in children if when == "pre" else ():
        node.children = []
    for decision in decisions:
        node = splits[decision["node"]]
        for name, below in ("correct_as_leaf", []), ("correct_as_split", children[node]):
            node.children = below
            assert decision[name] == oracle.correct(splits[0], rows)
        node.children = [] if decision["cut"] else children[node]
    for node, below in children.items():
        node.children = below


def compare(rows, others, options, prune=None):
    """Returns the oracle's tree."""
    oracle = Oracle(rows, **options)
    root = oracle.grow()
    found = record(rows, id="none", target="y", predict=others, prune=prune, validation=prune and others, **options)
    if prune:
        assert found["pruning"]["correct_before"] == oracle.correct(root, others)
        tried = {number: node for number, node in enumerate(root.walk()) if node.children}
        assert_decisions(oracle, found["pruning"]["decisions"], tried, others, prune)
        oracle.prune(root, others, prune)
        assert found["pruning"]["correct_after"] == oracle.correct(root, others)
    assert_tree(oracle, found, root)
    predictions = [oracle.predict(root, row) for row in others]
    assert [outcome(oracle, row["prediction"]) for row in found["prediction"]["rows"]] == predictions
    if oracle.regression:
        error = sum((Fraction(row["y"]) - guess) ** 2 for row, guess in zip(others, predictions, strict=True))
        assert found["prediction"]["squared_error"] == float(error)
    else:
        assert_score(oracle, found["training"], root, rows)
        assert_score(oracle, found["prediction"], root, others)
    return root


@every_method
@with_and_without_gaps
def test_every_figure_choice_and_prediction(criterion, splits, missing):
    roots = [compare(*random_case(seed, criterion, splits, missing)) for seed in range(10)]
    assert sum(len(node.candidates) for root in roots for node in root.walk()) > 20


@pytest.mark.parametrize("prune", ["pre", "post"])
@pytest.mark.parametrize("criterion", CRITERIA[:-1])
@pytest.mark.parametrize("missing", [0, pytest.param(0.2, marks=pytest.mark.full)])
def test_pruning(prune, criterion, missing):
    cases = [random_case(seed, criterion, splits, missing) for splits in SPLITS for seed in range(10, 14)]
    roots = [compare(*case, prune) for case in cases]
    assert any(node.stop == "pruned" for root in roots for node in root.walk())
    assert any(root.children for root in roots)


@pytest.mark.parametrize("method", ["onehot", "id3", "c45", "cart"])
def test_the_presets(method):
    for seed in range(10):
        rows, others, _ = random_case(seed, "gain", "onehot", most_rows=25)
        compare(rows, others, {"method": method})


def test_the_random_cases_meet_every_way_to_stop_and_to_tie():
    nodes = []
    for seed in range(10):
        for criterion in CRITERIA:
            rows, _, options = random_case(seed, criterion, "multiway")
            nodes += Oracle(rows, **options).grow().walk()
    assert {node.stop for node in nodes} == {None, "pure", "empty", "inseparable", "max-depth", "min-rows", "zero-gain"}
    assert sum(bool(node.tied) for node in nodes) > 10


@pytest.mark.parametrize("criterion", CRITERIA)
@with_and_without_gaps
def test_written_exact_and_recorded_forms_are_one_number(criterion, missing):
    checked = 0
    for seed, splits in enumerate(SPLITS):
        rows, _, options = random_case(seed, criterion, splits, missing, most_rows=8)
        options |= {"max_depth": 2, "min_rows": 0}
        ours = tutor.solve(rows, id="none", target="y", **options).root.walk()
        recorded = record(rows, id="none", target="y", **options)["nodes"]
        for node, entry, expected in zip(ours, recorded, Oracle(rows, **options).grow().walk(), strict=True):
            forms = [(node.impurity, entry["impurity"], expected.impurity)]
            for candidate, found, test in zip(node.candidates, entry["candidates"], expected.candidates, strict=True):
                names = found.keys() & {"remainder", "gain", "split_info", "gain_ratio"}
                forms += [(getattr(candidate, name), found[name], getattr(test, name)) for name in names]
            for quantity, found, value in forms:
                for form in (quantity.written.doit(), quantity.exact, sympy.sympify(found["exact"])):
                    assert not form.atoms(sympy.Float)
                    assert abs(evaluate(form) - MP.mpf(value.numerator) / value.denominator) < 1e-80
                checked += 1
    assert checked > 20


def evaluate(expression):
    """At a fixed precision: sympy's own evalf labours over a sum that is exactly 0."""
    if expression.is_Rational:
        return MP.mpf(expression.p) / expression.q
    operands = list(map(evaluate, expression.args))
    if expression.is_Add or expression.is_Mul:
        return MP.fsum(operands) if expression.is_Add else MP.fprod(operands)
    return {sympy.Pow: MP.power, sympy.log: MP.log}[expression.func](*operands)
