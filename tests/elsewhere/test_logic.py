"""Formulas, against Python's own connectives, and smallest trees, against a search of every tree."""

import json
import random
from collections import Counter
from itertools import product

import pytest

import tutor
from tests.support import run
from tutor.given.formula import read_formula


def leaves(nodes):
    return [node for node in nodes if not node["children"]]


@pytest.mark.parametrize(
    ("formula", "fewest"), [("A and not B", 3), ("A ∨ [B ∧ C]", 4), ("A xor B", 4), ("(A and B) or (C and D)", 7)]
)
def test_the_smallest_trees_of_mitchells_exercise_3_1(formula, fewest):
    record = json.loads(run("logic", formula, "-f", "json", "-o", "-").out)
    assert len(leaves(record["smallest"])) == fewest and record["training"]["correct"] == record["training"]["total"]


@pytest.mark.parametrize(
    ("formula", "meaning", "shown"),
    [
        ("a OR b and not c", lambda a, b, c: a or (b and not c), "a ∨ (b ∧ ¬c)"),
        ("a -> b → c", lambda a, b, c: not a or not b or c, "a → (b → c)"),
        ("!(a && b) <-> c", lambda a, b, c: (not (a and b)) == c, "¬(a ∧ b) ↔ c"),
        ("a ⊕ b ⊕ c | false", lambda a, b, c: a ^ b ^ c, "(a ⊕ b ⊕ c) ∨ 0"),
        ("（a且非b）或c", lambda a, b, c: (a and not b) or c, "(a ∧ ¬b) ∨ c"),
        ("非常 与 参与 或 x1", lambda a, b, c: (a and b) or c, "(非常 ∧ 参与) ∨ x1"),
    ],
)
def test_a_formula_has_its_truth_table(formula, meaning, shown):
    read = read_formula(formula)
    assert read.text == shown
    assert read.table.target.values == tuple(str(int(meaning(*row))) for row in product((0, 1), repeat=3))


@pytest.mark.parametrize(
    ("formula", "place"),
    [
        ("A and", 6),
        ("A B", 3),
        ("(A or B", 1),
        ("A)", 2),
        ("A ^ B", 3),
        ("A or a", 6),
        ("print('x')", 6),
        ("|".join("abcdefghi"), 17),
    ],
)
def test_a_fault_is_pointed_at(formula, place, tmp_path):
    result = run("logic", formula, cwd=tmp_path)
    assert result.code == 2 and f"character {place}:" in result.err and f"\n  {' ' * (place - 1)}^" in result.err
    assert not list(tmp_path.iterdir())


def every_tree(rows, numeric):
    """The leaves and errors of every tree on these rows."""
    found = {(1, len(rows) - max(Counter(row[-1] for row in rows).values(), default=0))}
    for k in range(3):
        values = sorted({row[k] for row in rows})
        cuts = [[[r for r in rows if r[k] <= v], [r for r in rows if r[k] > v]] for v in values[:-1]]
        for parts in cuts if numeric else [[[r for r in rows if r[k] == v] for v in range(3)]] * (len(values) > 1):
            below = product(*(every_tree(part, numeric) for part in parts))
            found |= {tuple(map(sum, zip(*trees, strict=True))) for trees in below}
    return found


@pytest.mark.parametrize("seed", range(40))
def test_no_tree_is_smaller(seed):
    draw, numeric = random.Random(seed), seed % 2
    rows = [(k, k, k, "pq"[k % 2]) for k in range(3)]
    rows += [(*(draw.randrange(3) for _ in range(3)), draw.choice("pq")) for _ in range(7)]
    options = {"method": "cart", "numeric": "all"} if numeric else {"method": "id3", "categorical": "all"}
    table, depth = [dict(zip("abcy", row, strict=True)) for row in rows], 2 if seed % 4 > 1 else None
    solution = tutor.solve(table, target="y", id="none", smallest=True, max_depth=depth, **options)
    record = json.loads(solution.to_json())

    def errors(nodes):
        return sum(int(leaf["weight"]) - int(leaf["counts"][leaf["prediction"]]) for leaf in leaves(nodes))

    allowed = errors(record["nodes"])
    assert errors(record["smallest"]) <= allowed
    assert len(leaves(record["smallest"])) == min(n for n, wrong in every_tree(rows, numeric) if wrong <= allowed)
    assert "最小的决策树" in solution.to_markdown(lang="zh")


def test_the_page_says_why_the_greedy_tree_is_larger():
    # Alone, each of B and C agrees with f in 6 rows of 8, and gains 1 − H(1/4) = 0.189. A gains nothing.
    page = tutor.logic("(A and B) or (not A and C)").to_markdown()
    assert "takes “B”, whose information gain is" in page and "0.189" in page
    assert "the greedy tree has 6 leaves and the smallest has 4" in page


def test_a_given_tree_is_no_greedy_one():
    with pytest.raises(tutor.TutorError, match="root"):
        tutor.solve("playtennis", smallest=True, root="Wind")


def test_a_table_beyond_the_limit_is_refused():
    draw = random.Random(0)
    table = [{name: draw.random() for name in "abc"} | {"y": draw.choice("pq")} for _ in range(40)]
    with pytest.raises(tutor.TutorError, match="at most 6,000,000 steps"):
        tutor.solve(table, smallest=True)
