"""Trees that would take too long are refused while they grow."""

import re
from random import Random

import pytest

import tutor
from tests.oracle import Oracle
from tutor.calculator.tree import limits

# Alternating classes shed one row a level: about 200 × 200 × 2 / 2 = 40,000 steps in all.
CHAIN = [{"x": n, "z": n + 0.5, "y": "ab"[n % 2]} for n in range(200)]


def test_a_chain_is_refused_unless_its_depth_is_limited(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CHAIN_WORK", 15_000)
    with pytest.raises(tutor.TutorError, match="max_depth"):
        tutor.solve(CHAIN, id="none")
    assert max(node.depth for node in tutor.solve(CHAIN, id="none", max_depth=70).root.walk()) == 70


def tosses(rows, classes, cell):
    draw = Random(1)
    return [{**{name: cell(draw) for name in "abc"}, "y": f"k{draw.randrange(classes)}"} for _ in range(rows)]


@pytest.mark.parametrize(
    ("limit", "table", "options"),
    [
        ("MAX_CLASS_WORK", tosses(400, 60, lambda draw: draw.randrange(50)), {}),
        ("MAX_GROUPING_WORK", tosses(60, 3, lambda draw: draw.choice("pqrstu")), {"method": "cart"}),
        ("MAX_WEIGHT_WORK", tosses(60, 2, lambda draw: draw.choice([None, *range(6)])), {"numeric": "all"}),
    ],
)
def test_too_much_work_is_refused_with_its_cure(monkeypatch, limit, table, options):
    monkeypatch.setattr(limits, limit, -350)
    with pytest.raises(tutor.TutorError, match=r"max_depth=\d") as refusal:
        tutor.solve(table, target="y", **options)
    depth = int(re.search(r"max_depth=(\d)", str(refusal.value))[1])
    assert tutor.solve(table, target="y", max_depth=min(depth, 2), **options).root.children


@pytest.mark.full
@pytest.mark.parametrize("criterion", ["gain", "gini", "squared-error"])
def test_sorting_the_categories_finds_every_best_grouping(criterion):
    for seed in range(40):
        draw = Random(seed)
        rows = [{"a": draw.choice("pqrstuv"), "y": str(draw.randrange(2))} for _ in range(16)]
        options = {"criterion": criterion, "splits": "subsets", "max_depth": 1}
        tests = Oracle(rows, **options).grow().candidates
        best = [set(test.groups[0]) for test in tests if test.gain > max(other.gain for other in tests) - 1e-12]
        root = tutor.solve(rows, target="y", **options).root
        assert [set(candidate.split.categories) for candidate in (root.chosen, *root.tied)] == best
