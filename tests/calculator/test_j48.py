"""J48, against the trees that Weka prints."""

import json

import pytest

import tutor
from tests.calculator.tables import record, table
from tests.calculator.weka import same_tree
from tests.render.tex import read_back
from tests.support import DATA, run

TABLES = sorted((DATA / "j48").glob("*.arff"))


@pytest.mark.parametrize("path", TABLES, ids=lambda path: path.stem)
def test_the_tree_is_wekas(path):
    for name, prune in ("pruned", None), ("unpruned", "none"):
        root = tutor.solve(path, method="j48", prune=prune, id="none").root
        assert same_tree(root, path.with_suffix(f".{name}.txt").read_text())


@pytest.mark.parametrize("path", [path for path in TABLES if path.stat().st_size < 900], ids=lambda path: path.stem)
def test_the_page_is_true_and_the_record_holds_the_final_tree(path):
    solution = tutor.solve(path, method="j48", id="none", book=("tan", "li")[len(path.name) % 2])
    page = solution.to_markdown(lang=("en", "zh")[len(path.name) % 2])
    assert read_back(page)
    stored = json.loads(solution.to_json())
    for node, kept in zip(solution.root.walk(), stored["nodes"], strict=True):
        if node.children:
            chosen = kept["candidates"][kept["chosen"]]
            assert [branch["label"] for branch in chosen["branches"]] == list(node.chosen.split.labels)
    rules = [line for line in page.split("\n## ")[-1].splitlines() if line[:1].isdigit() and ". " in line[:4]]
    assert len(set(rules)) == sum(not node.children for node in solution.root.walk())


def test_a_raised_branch_is_explained_and_named_by_its_new_place():
    solutions = (tutor.solve(path, method="j48", id="none") for path in TABLES if path.stat().st_size < 1500)
    raised = [s for s in solutions if any(d["raised"] for d in json.loads(s.to_json())["pruning"]["decisions"])]
    assert raised
    for solution in raised:
        page, node, conditions = solution.to_markdown(), solution.root, []
        while node.children:
            conditions, node = [*conditions, node.chosen.feature], node.children[0]
        first_rule = page.split("\n1. If ")[1].split(", then")[0]
        assert "So the branch is raised" in page
        assert {part.split()[0] for part in first_rule.split(" and ")} == set(conditions)


@pytest.mark.parametrize("path", [path for path in TABLES if path.stat().st_size < 900], ids=lambda path: path.stem)
def test_wekas_own_trees_pass_the_check(path):
    pruned, unpruned = (path.with_suffix(f".{name}.txt") for name in ("pruned", "unpruned"))
    assert tutor.check(path, pruned, method="j48", id="none")
    assert tutor.check(path, unpruned, method="j48", prune="none", id="none")
    assert tutor.check(path, unpruned, method="j48", id="none").right == (pruned.read_text() == unpruned.read_text())


def test_a_given_root_need_not_be_admissible():
    for root in "temperature <= 64", "humidity":
        solution = tutor.solve("weather-numeric", method="j48", root=root, prune="none")
        assert json.loads(solution.to_json())["nodes"][0]["given"] and read_back(solution.to_markdown())


def test_a_cut_pays_for_the_cuts_tried():
    # Of humidity's 9 cuts, 7 leave two rows on each side: 0.151836 − log₂7 / 14 = −0.048690.
    root = record("weather-numeric", method="j48")["nodes"][0]
    (best,) = (c for c in root["candidates"] if (c["feature"], c["threshold"]) == ("humidity", "80"))
    assert best["cuts"] == 7 and best["net_gain"]["value"] == pytest.approx(-0.048690, abs=1e-6)
    assert [root["candidates"][k]["feature"] for k in root["competing"]] == ["outlook"]


def test_the_page_says_what_the_textbook_would_do():
    # x ≤ 1 parts the classes, but leaves one row on a side.
    page = tutor.solve(table("x,y 1,A 2,B 3,B 4,B 5,B"), method="j48", id="none").to_markdown()
    assert "leaves 2 of the 4 cuts of “x”" in page and "C4.5 would split on “x ≤ 1”" in page and "## Collapsing" in page


def test_values_within_a_hundred_thousandth_are_not_parted():
    def size(gap):
        return len(record(table(f"x,y 1,A 1,A {gap},B {gap},B"), method="j48", prune="none", id="none")["nodes"])

    assert (size("1.000009"), size("1.00002")) == (1, 3)


def test_only_j48_takes_an_arff_files_declared_order():
    def order(method):
        stored = record(DATA / "inputs" / "declared-order.arff", method=method)
        return stored["classes"], [branch["label"] for branch in stored["nodes"][0]["candidates"][0]["branches"]]

    assert order("j48") == (["yes", "no"], ["p", "q", "r"]) and order("c45") == (["no", "yes"], ["q", "p"])


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("solve playtennis --method j48 --criterion gini", "--criterion"),
        ("solve playtennis --prune weka", "--method j48"),
    ],
)
def test_refusals(command, named, tmp_path):
    result = run(*command.split(), cwd=tmp_path)
    assert result.code and named in result.err
