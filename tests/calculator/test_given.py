"""A dictated tree: each notation, what is refused, and what the solution makes of it."""

import json
from fractions import Fraction
from itertools import cycle

import pytest

import tutor
from tests.render.tex import read_back
from tests.support import run
from tutor.examples import EXAMPLES
from tutor.options import OF_MODELS

# Mitchell, figure 3.1
TENNIS = ("Outlook", {"Sunny": ("Humidity", {"High": "No", "Normal": "Yes"}), "Overcast": "Yes"})
TENNIS[1]["Rain"] = ("Wind", {"Weak": "Yes", "Strong": "No"})
NESTED = {"Outlook": {key: {tree[0]: tree[1]} if tree != "Yes" else tree for key, tree in TENNIS[1].items()}}
TYPED = """Outlook = Sunny
  Humidity = High: No
  Humidity = Normal: Yes
Outlook = Overcast: Yes
Outlook = Rain
  Wind = Weak: Yes
  Wind = Strong: No
"""
TREES = [name for name, example in EXAMPLES.items() if not example.options.keys() & set(OF_MODELS)]
WEKA = """=== Classifier model (full training set) ===

J48 pruned tree
------------------

outlook = sunny
|   humidity = high: no (3.0)
|   humidity = normal: yes (2.0/0.5)
outlook = overcast: yes (4.0)
outlook = rain
|   wind = strong: no (2.0)
|   wind = weak: yes (3.0)

Number of Leaves  : \t5

Size of the tree : \t8
"""
HEADED = """Outlook?
\t- Sunny -> Humidity
\t\t- High => PlayTennis = No
\t\t- Normal
\t\t\tYes
\t- Overcast → Yes [4+, 0-]
\t- Rain:
\t\tWind
\t\t\tWeak：Yes
\t\t\tStrong：No
"""


def shape(node):
    if not node.children:
        return node.prediction
    return node.chosen.feature, {b.label: shape(c) for b, c in zip(node.chosen.branches, node.children, strict=True)}


@pytest.mark.parametrize(
    "tree",
    [
        TYPED,
        "\ufeff```text\r\n" + TYPED.replace("\n", "  \r\n\r\n").replace(" = ", "=") + "```",
        TYPED.replace("  ", "\u3000").replace("=", "＝"),
        WEKA,
        HEADED,
        NESTED,
        f"tree = {NESTED}\n",
        str(NESTED).replace("'Yes'", "np.str_('Yes')"),
        json.dumps(NESTED, indent=2),
    ],
)
def test_each_notation(tree):
    root = tutor.solve("playtennis", tree=tree).root
    assert shape(root) == TENNIS and all(node.given for node in root.walk())


@pytest.mark.parametrize(
    ("name", "flags"), list(zip(TREES, cycle([["--method", "onehot", "--lang", "zh"], [], ["--method", "cart"]])))
)
def test_we_read_all_that_we_print(tmp_path, name, flags):
    printed = run("solve", name, *flags, "-o", tmp_path / "own.json")
    (tmp_path / "tree.txt").write_text(printed.err + printed.out, "utf-8")
    again = run("solve", name, *flags, "--tree", tmp_path / "tree.txt", "-o", tmp_path / "own.json")
    assert again.out == printed.out != ""
    assert all(node["given"] for node in json.loads((tmp_path / "own.json").read_text("utf-8"))["nodes"])


def test_tans_other_root_does_better_than_the_greedy_one():
    solution = tutor.solve("xyz", root="X")
    record = json.loads(solution.to_json())
    assert (record["training"]["correct"], record["training"]["total"]) == (180, 200)
    assert [node.get("given", False) for node in record["nodes"]] == [True] + [False] * 6
    assert "“Z” would have won, with 0.300 against 0.500" in solution.to_markdown()


@pytest.mark.parametrize(
    ("root", "labels", "sizes"),
    [
        ("temperature", ("≤ 83", "> 83"), [13, 1]),  # Witten and Frank's table, whose one day at 85 is a no
        ("temperature ≤ 71.2", ("≤ 71.2", "> 71.2"), [6, 8]),
        ("temperature >= 72", ("< 72", "≥ 72"), [6, 8]),
        ("temperature<=72", ("≤ 72", "> 72"), [8, 6]),
        ("outlook = sunny", ("= sunny", "≠ sunny"), [5, 9]),
        ("outlook not in {sunny, overcast}", ("∈ {sunny, overcast}", "∉ {sunny, overcast}"), [9, 5]),
        ("outlook_overcast > 0.5", ("≤ 0.5", "> 0.5"), [10, 4]),
        ("humidity ≤ 0", ("≤ 0", "> 0"), [0, 14]),
    ],
)
@pytest.mark.parametrize("method", ["c45", "cart"])
def test_a_root(root, labels, sizes, method):
    solution = tutor.solve("weather-numeric", root=root, method=method)
    assert (solution.root.chosen.split.labels, [child.weight for child in solution.root.children]) == (labels, sizes)
    top = json.loads(solution.to_json())["nodes"][0]
    assert tuple(branch["label"] for branch in top["candidates"][top["chosen"]]["branches"]) == labels
    assert read_back(solution.to_markdown()) and "<math" in solution.to_html(lang="zh")


def test_a_branch_without_a_class_is_grown_on():
    root = tutor.solve("playtennis", tree="Outlook = Sunny: Yes\nOutlook = Rain\n").root
    assert shape(root) == ("Outlook", TENNIS[1] | {"Sunny": "Yes"})
    assert [child.stop for child in root.children] == ["given", "pure", None]


def test_a_leaf_predicts_what_it_is_given():
    solution = tutor.solve("playtennis", tree="Wind = Weak: No\nWind = Strong: No\n", predict=[{"Wind": None} | OTHERS])
    assert json.loads(solution.to_json())["training"]["correct"] == 5 and solution.predictions == ("No",)
    assert "The rows alone would give PlayTennis = Yes" in solution.to_markdown()
    rows = [{"x": 1, "y": 1}, {"x": 2, "y": 3}, {"x": 3, "y": 7}]
    solution = tutor.solve(rows, id="none", criterion="squared-error", tree="x < 3: 1\nx >= 3: 7.0\n", predict=rows)
    assert solution.predictions == (1, 1, Fraction(7)) and "over the leaves is 4." in solution.to_markdown()


OTHERS = {"Outlook": "Sunny", "Temperature": "Hot", "Humidity": "High"}


@pytest.mark.parametrize("method", ["id3", "c45"])
def test_tests_that_no_row_needs(method):
    wind = {"Wind": {"Weak": "No", "Strong": "Yes"}}
    tree = {"Outlook": {"Overcast": {"Outlook": {"Sunny": wind, "Overcast": wind}}, "Sunny": "No", "Rain": "No"}}
    solution = tutor.solve("playtennis", tree=tree, method=method, predict=[OTHERS | {"Wind": None}])
    assert json.loads(solution.to_json())["training"]["correct"] == 3 + 2 + 2
    assert "does not part these rows" in solution.to_markdown(detail="full")


def test_names_that_look_like_notation():
    values = ["<=30", "9:30", "a -> b", "x (y)", "p, q", "-"]
    rows = [{"a = b": value, "class": "k: (1)" if i % 2 else "-1"} for i, value in enumerate(values)]
    own = tutor.solve(rows, method="id3", id="none")
    typed = "".join(f"a = b = {row['a = b']}: {row['class']}\n" for row in rows)
    for tree in typed, repr(own):
        root = tutor.solve(rows, method="id3", id="none", tree=tree).root
        assert shape(root) == shape(own.root) and all(node.given for node in root.walk())


@pytest.mark.parametrize(
    ("tree", "line", "cause"),
    [
        (TYPED.replace("Humidity = Normal", "Humidty = Normal"), 3, '"Humidity"'),
        (TYPED.replace("High", "Hihg"), 2, '"High"'),
        (TYPED.replace("Weak: Yes", "Weak: Maybe"), 6, "no class"),
        (TYPED.replace("  Humidity = Normal", " Humidity = Normal"), 3, "indented"),
        (TYPED.replace("  ", ""), 2, "one column"),
        (TYPED + "Outlook = Rain: No\n", 8, "twice"),
        ("Outlook <= 1: Yes\n", 1, "categories"),
        ("Outlook in {Sunny, Rain}: No\nOutlook = Rain: Yes\n", 2, "overlap"),
        ("|--- feature_0 <= 0.50\n|   |--- class: No\n", 1, "feature_names"),
        ("|--- Wind_Weak <= 0.50\n|   |--- truncated branch of depth 2\n", 2, "max_depth"),
        ("{'Outlook':\n {'Sunny': 'No'\n 'Rain': 'Yes'}}", (2, 3), "dictionaries"),
        ("{'Outlook':\n {'Sunny': open('ran', 'w')}}", 2, "Nothing in it is run"),
        ("{'Outlook': {**x}}", 1, "Nothing in it is run"),
        ("{'Wind': {'Weak': " * 95 + "'No'" + "}}" * 95, 1, "90 tests"),
        ("{1: " * 5000, 1, "90 tests"),
        ("".join(" " * i + "Wind = Weak\n" for i in range(400)), 182, "90 tests"),
        ("Wind = Weak\n" * 30_000, 20_001, "20,000"),
        ("Wind = " + "(:" * 600, 1, "1,000 characters"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_unreadable_tree_is_refused_by_line(tmp_path, tree, line, cause):
    (tmp_path / "t.txt").write_text(tree, "utf-8")
    result = run("solve", "playtennis", "--tree", "t.txt", cwd=tmp_path)
    assert result.code == 2 and cause in result.err and [path.name for path in tmp_path.iterdir()] == ["t.txt"]
    assert any(f"t.txt, line {n}:" in result.err for n in (line if isinstance(line, tuple) else [line]))


def test_a_dictionary_that_holds_itself_is_refused():
    tree = {}
    tree["Wind"] = {"Weak": tree}
    with pytest.raises(tutor.TutorError, match="90 tests"):
        tutor.solve("playtennis", tree=tree)


def test_a_looser_test_does_not_replace_a_tighter_one_in_a_rule():
    tree = {"humidity <= 70": {"humidity <= 90": "yes", "humidity > 90": "no"}, "humidity > 70": "no"}
    assert "If humidity ≤ 70 and humidity ≤ 90, then" in tutor.solve("weather-numeric", tree=tree).to_markdown()


@pytest.mark.parametrize("rule", ["1. If Outlook = Overcast, then PlayTennis = Yes.", "若Outlook=Overcast，则Yes"])
def test_rules_are_told_from_a_tree(rule):
    result = run("check", "playtennis", "-", input=rule)
    assert result.code == 2 and "one branch to a line" in result.err
