"""Checking a tree: scikit-learn's over many seeds, the books' own, and planted faults."""

import json
from fractions import Fraction
from random import Random

import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, export_text

import tutor
from tests.calculator.test_given import TYPED
from tests.render.tex import read_back
from tests.support import run, text_of

NAMES = ["a", "b", "c_p", "c_q", "c_r"]


def drawn(seed, regression=False):
    """Few values, so that ties abound, and three decimals, which export_text rounds to two."""
    rng = Random(seed)
    cells = [(rng.randrange(6), rng.randrange(30) * 13 / 1000, rng.choice("pqr")) for _ in range(30)]
    targets = [rng.randrange(50) if regression else rng.choice("KLM") for _ in cells]
    rows = [dict(zip("abcy", (*row, y), strict=True)) for row, y in zip(cells, targets, strict=True)]
    return rows, [[a, b, *(c == v for v in "pqr")] for a, b, c in cells], targets


def printed(model, seed, regression=False):
    rows, x, y = drawn(seed, regression)
    return rows, export_text(model.fit(x, y), feature_names=NAMES, max_depth=99, show_weights=seed % 2 == 1)


def found(verdict):
    return [(" and ".join(finding.path), finding.kind) for finding in verdict.findings]


@pytest.mark.parametrize("seed", range(25))
def test_scikit_learns_trees_are_right_however_it_breaks_ties(seed):
    for theirs, ours in ("entropy", "gain"), ("gini", "gini"):
        rows, text = printed(DecisionTreeClassifier(criterion=theirs, random_state=seed), seed)
        assert found(tutor.check(rows, text, criterion=ours, id="none")) == []
    rows, text = printed(DecisionTreeRegressor(random_state=seed, max_depth=4), seed, regression=True)
    assert found(tutor.check(rows, text, criterion="squared-error", max_depth=4, id="none")) == []


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    ("model", "flags"),
    [
        ({"criterion": "entropy", "max_depth": 2}, "--max-depth 2"),
        ({"criterion": "entropy", "min_samples_split": 9}, "--min-rows"),
    ],
)
def test_another_stopping_rule_is_named(seed, model, flags):
    rows, text = printed(DecisionTreeClassifier(random_state=0, **model), seed)
    verdict = tutor.check(rows, text, id="none")
    assert {kind for _, kind in found(verdict)} == {"stopped-early"}
    assert any(way.startswith(flags) for way in verdict.explained_by)


def test_another_criterion_is_named_and_what_is_named_holds():
    explained = 0
    for seed in range(8):
        rows, text = printed(DecisionTreeClassifier(random_state=0), seed)
        if not (verdict := tutor.check(rows, text, id="none")):
            assert "--criterion gini" in verdict.explained_by and found(verdict)[0][1] == "not-best"
            for flag, value in map(str.split, verdict.explained_by):
                assert tutor.check(rows, text, id="none", **{flag[2:]: value}).right
            explained += 1
    assert explained >= 4


@pytest.mark.parametrize("seed", range(15))
def test_a_class_changed_in_scikit_learns_tree_is_found_on_its_line(seed):
    rows, x, y = drawn(seed)
    model = DecisionTreeClassifier(criterion="entropy", random_state=0).fit(x, y)
    lines = export_text(model, feature_names=NAMES, max_depth=99).splitlines()
    leaves = [i for i, line in enumerate(lines) if "class:" in line]
    counts = model.tree_.value[model.tree_.children_left < 0, 0]
    place, shares = Random(seed).choice(list(zip(leaves, counts, strict=True)))
    lines[place] = lines[place][:-1] + model.classes_[shares.argmin()]
    findings = tutor.check(rows, "\n".join(lines), id="none").findings
    assert [(finding.kind, finding.line) for finding in findings] == [("wrong-class", place + 1)]


RAIN = "Outlook = Rain\n  Wind = Weak: Yes\n  Wind = Strong: No\n"
BY_HUMIDITY = "Outlook = Rain\n" + "".join(
    f"  Humidity = {value}\n    Wind = Weak: Yes\n    Wind = Strong: No\n" for value in ("High", "Normal")
)


@pytest.mark.parametrize(
    ("old", "new", "findings", "share"),
    [
        ("", "", [], 8),
        (RAIN, BY_HUMIDITY, [("Outlook = Rain", "not-best")], 7),
        ("High: No", "High: Yes", [("Outlook = Sunny and Humidity = High", "wrong-class")], 7),
        ("High: No", "High", [("Outlook = Sunny and Humidity = High", "wrong-class")], 7),
        (RAIN, "Outlook = Rain: Yes\n", [("Outlook = Rain", "stopped-early")], 5),
        (RAIN, "Outlook = Rain\n", [("Outlook = Rain", "stopped-early")], 5),
        (
            "Overcast: Yes",
            "Overcast\n Wind = Weak: Yes\n Wind = Strong: Yes",
            [("Outlook = Overcast", "needless-split")],
            7,
        ),
        ("Outlook = Overcast: Yes\n", "", [("Outlook = Overcast", "missing-branch")], 7),
        (TYPED, "Yes\n", [("", "stopped-early")], 0),
    ],
)
def test_planted_faults(old, new, findings, share):
    verdict = tutor.check("playtennis", TYPED.replace(old, new))
    assert (found(verdict), verdict.share, bool(verdict)) == (findings, Fraction(share, 8), not findings)
    for lang in "en", "zh":
        assert all(part in text_of(verdict.to_html(lang=lang)) for path, _ in findings for part in path.split(" and "))


def test_the_node_is_worked():
    verdict = tutor.check("playtennis", TYPED.replace(RAIN, BY_HUMIDITY))
    page = verdict.to_markdown()
    assert "| **Wind** |" in page and "Σ_v |S_(Rain,v)|/|S_Rain| Entropy(S_(Rain,v))" in repr(verdict)
    assert "“Wind” would have won, with 0.971 against 0.020" in page and read_back(page) >= 3


XOR = [{"a": a, "b": b, "y": "KL"[a == b]} for a in "pq" for b in "pq"]
STEPS = [{"x": x, "y": y} for x, y in ((1, "K"), (2, "K"), (6, "L"), (7, "L"))]
GROUPS = [{"c": c, "y": y} for c, y in zip("ppqqrrss", "KKKKLLLL", strict=True)]


@pytest.mark.parametrize(
    ("rows", "tree", "options", "kinds"),
    [
        (XOR, {"b": {"p": {"a": {"p": "L", "q": "K"}}, "q": {"a": {"p": "K", "q": "L"}}}}, {}, []),
        (XOR, "K\n", {"max_depth": 0}, []),
        (XOR, "L\n", {"max_depth": 0}, []),
        (STEPS, "x <= 2: K\nx > 2: L\n", {}, []),
        (STEPS, "x >= 6: L\nx < 6: K\n", {}, []),
        (STEPS, "x < 5.9: K\nx > 5.9: L\n", {}, []),
        (STEPS, {"x > 3": {True: "L", False: "K"}}, {}, []),
        (STEPS, "x <= 6: K\nx > 6: L\n", {}, ["not-best", "stopped-early"]),
        (STEPS, "x < 2: K\nx >= 2: L\n", {}, ["not-best", "stopped-early"]),
        (STEPS, "x <= 9: K\nx > 9: L\n", {"method": "c45"}, ["not-best", "stopped-early"]),
        (STEPS, "x <= 4: K\n", {}, ["missing-branch"]),
        (GROUPS, "c in {s, r}: L\nc in {p, q}: K\n", {"method": "cart"}, []),
        (GROUPS, "c = p or q: K\nc = r: L\n", {"method": "cart"}, ["missing-branch"]),
        (GROUPS, "c in {p, q}: K\nc not in {p, q}: L\n", {"method": "id3"}, ["not-best"]),
    ],
)
def test_ties_and_equivalent_tests_are_no_mistakes(rows, tree, options, kinds):
    verdict = tutor.check(rows, tree, id="none", **options)
    assert [kind for _, kind in found(verdict)] == kinds and repr(verdict)


def melon(empty):
    """周志华, 图 4.4. Only the branch 色泽 = 浅白 has no rows."""
    colour = {"色泽": {"青绿": "是", "乌黑": {"触感": {"硬滑": "是", "软粘": "否"}}, **empty}}
    root = {"根蒂": {"蜷缩": "是", "稍蜷": colour, "硬挺": "否"}}
    return {"纹理": {"清晰": root, "稍糊": {"触感": {"硬滑": "否", "软粘": "是"}}, "模糊": "否"}}


def test_an_empty_branch():
    assert tutor.check("watermelon-2", melon({"浅白": "是"})) and tutor.check("watermelon-2", melon({"浅白": None}))
    assert found(tutor.check("watermelon-2", melon({"浅白": "否"})))[0][1] == "wrong-class"
    verdict = tutor.check("watermelon-2", melon({}))
    assert (found(verdict)[0][1], verdict.explained_by) == ("missing-branch", ("--empty-branches drop",))


def test_a_pruned_tree():
    """周志华, 图 4.6"""
    tree = {"脐部": {"凹陷": "是", "稍凹": "是", "平坦": "否"}}
    assert tutor.check("watermelon-pruning", tree, prune="pre")
    tree["脐部"]["凹陷"] = {"色泽": {"青绿": "是", "乌黑": "是", "浅白": "否"}}
    verdict = tutor.check("watermelon-pruning", tree, prune="pre")
    assert found(verdict) == [("脐部 = 凹陷", "needless-split")] and "剪去" in verdict.to_markdown()


def test_the_command(tmp_path):
    (tmp_path / "right.txt").write_text(TYPED)
    assert run("check", "playtennis", "right.txt", cwd=tmp_path).code == 0
    result = run("check", "playtennis", "-", "-f", "json", "-o", "-", input=TYPED.replace(RAIN, BY_HUMIDITY))
    record = json.loads(result.out)
    assert (result.code, record["right"], record["explained_by"]) == (1, False, [])
    assert record["findings"] == [{"path": ["Outlook = Rain"], "kind": "not-best", "line": 6}]
    result = run("check", "playtennis", "right.txt", "--method", "cart", "-o", "verdict.html", cwd=tmp_path)
    assert result.code == 1 and "--method id3" in result.out and "\\" not in result.out
    assert "Method: ID3" in text_of((tmp_path / "verdict.html").read_text("utf-8"))
    assert run("check", "playtennis", "absent.txt", cwd=tmp_path).code == 2
    (tmp_path / "tree.md").write_text(TYPED)
    assert run("check", "playtennis", "tree.md", "-o", "tree.md", cwd=tmp_path).code == 2
    assert (tmp_path / "tree.md").read_text() == TYPED


def test_a_wrong_mean():
    rows = [{"x": x, "y": y} for x, y in ((1, 1), (2, 2), (3, 2), (8, 9))]
    options = {"criterion": "squared-error", "max_depth": 1, "id": "none"}
    assert tutor.check(rows, "x <= 5: 1.67\nx > 5: 9\n", **options)
    verdict = tutor.check(rows, "x <= 5: 1.66\nx > 5: 9\n", **options)
    assert (found(verdict), verdict.explained_by) == ([("x ≤ 5", "wrong-class")], ())


def test_a_departure_at_a_small_node_of_a_large_tree_is_worked():
    rng = Random(0)
    x = [[rng.randrange(10**4)] for _ in range(150)]
    y = [rng.choice("KL") for _ in x]
    model = DecisionTreeClassifier(criterion="entropy", min_samples_split=3, random_state=0).fit(x, y)
    rows = [{"x": value, "y": name} for (value,), name in zip(x, y, strict=True)]
    verdict = tutor.check(rows, export_text(model, max_depth=99))
    assert "--min-rows 3" in verdict.explained_by and "2 rows, 1 " in repr(verdict)


def test_only_scikit_learns_threshold_may_be_a_rounded_one():
    rows = [{"x": x, "y": y} for x, y in ((0.1, "K"), (0.121, "K"), (0.123, "L"), (0.2, "L"))]
    model = DecisionTreeClassifier().fit([[row["x"]] for row in rows], [row["y"] for row in rows])
    assert "<= 0.12\n" in export_text(model) and tutor.check(rows, export_text(model), id="none")
    assert not tutor.check(rows, "x <= 0.12: K\nx > 0.12: L\n", id="none")


def test_a_leaf_that_j48_collapses():
    rows = [{"x": x, "y": y} for x, y in zip("pppppqqqqq", "KKKKKKKKLL", strict=True)]  # both branches say K
    verdict = tutor.check(rows, "L\n", method="j48", prune="none", id="none")
    assert found(verdict) == [("", "wrong-class")] and "y = K" in repr(verdict)


@pytest.mark.parametrize("prune", ["pre", "post"])
def test_a_tree_that_was_pruned_after_another_tie_is_right(prune):
    for seed in range(40):
        draw = Random(seed)
        table, held_out = (
            [{**{name: draw.choice("xy") for name in "ABCD"}, "y": draw.choice("PN")} for _ in range(rows)]
            for rows in (10, 7)
        )
        options = {"method": "id3", "prune": prune, "target": "y", "validation": held_out}
        hers = tutor.solve(table, prefer=["D", "C", "B"], **options)
        assert tutor.check(table, f"{hers}\n", **options).right, seed
