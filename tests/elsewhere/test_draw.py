"""A tree with no table, in each notation that `check` reads."""

import json
from fractions import Fraction

import pytest
from sklearn.datasets import load_iris
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, export_text

import tutor
from tests.support import run
from tutor.pages.formats import SOLUTION_FORMATS

DAYS = [
    {"Outlook": "Sunny", "Humidity": "High", "Wind": "Weak"},
    {"Outlook": "rain", "Humidity": "High", "Wind": "Weak"},
    {"Outlook": "Overcast", "Humidity": None, "Wind": "Strong"},
    {"Outlook": "Snow", "Humidity": "High", "Wind": "Weak"},
    {"Outlook": "Sunny", "Humidity": None, "Wind": "Weak"},
]
NOTATIONS = [
    "Outlook = Sunny\n  Humidity = High: No\n  Humidity = Normal: Yes\nOutlook = Overcast: Yes\n"
    "Outlook = Rain\n  Wind = Strong: No\n  Wind = Weak: Yes",
    "J48 pruned tree\n---\nOutlook = Sunny\n|   Humidity = High: No (3.0)\n|   Humidity = Normal: Yes (2.0/1.0)\n"
    "Outlook = Overcast: Yes (4.0)\nOutlook = Rain\n|   Wind = Strong: No (2.0)\n|   Wind = Weak: Yes (3.0)\n"
    "Number of Leaves : 5",
    "Outlook?\n  Sunny -> Humidity?\n    High -> No\n    Normal -> Yes\n  Overcast -> Yes\n  Rain -> Wind\n"
    "    Strong: Play = No\n    Weak: Play = Yes",
    {
        "Outlook": {
            "Sunny": {"Humidity": {"High": "No", "Normal": "Yes"}},
            "Overcast": "Yes",
            "Rain": {"Wind": {"Strong": "No", "Weak": "Yes"}},
        }
    },
]
# James and others, An Introduction to Statistical Learning, exercise 8.4(b).
ISLR = """X2 < 1
  X1 < 1: -1.80
  X1 >= 1: 0.63
X2 >= 1
  X2 < 2
    X1 < 0: -1.06
    X1 >= 0: 0.21
  X2 >= 2: 2.49
"""


@pytest.mark.parametrize("tree", NOTATIONS)
def test_each_notation_gives_mitchells_tree(tree):
    drawing = tutor.draw(tree, predict=DAYS)
    assert drawing.predictions == ("No", "Yes", "Yes", None, None) and drawing.formula is None
    assert "If Outlook = Rain and Wind = Strong, then" in drawing.to_markdown()


@pytest.mark.parametrize(
    ("table", "method"),
    [("playtennis", "id3"), ("loan", "cart"), ("loan", "onehot"), ("buys-computer", "id3"), ("watermelon-3", "cart")],
)
def test_what_solve_prints_is_read_back(table, method):
    solution = tutor.solve(table, method=method)

    def shape(root):
        return [
            (n.chosen.feature, n.chosen.split.labels[0].removeprefix("= ")) if n.chosen else n.prediction
            for n in root.walk()
        ]

    assert shape(tutor.draw(repr(solution)).root) == shape(solution.root)


@pytest.mark.parametrize("kind", [DecisionTreeClassifier, DecisionTreeRegressor])
def test_export_text_predicts_as_its_model(kind):
    X, y = load_iris(return_X_y=True, as_frame=True)
    model = kind(max_depth=3, random_state=0).fit(X, y)
    drawing = tutor.draw(export_text(model, feature_names=list(X.columns), decimals=4), predict=X)
    assert list(map(float, drawing.predictions)) == pytest.approx(model.predict(X), abs=1e-4)


def test_a_rule_keeps_the_tighter_of_two_cuts():
    page = tutor.draw("x <= 1\n  x <= 5: a\n  x > 5: b\nx > 1: c").to_markdown()
    assert "If x ≤ 1 and x ≤ 5, then y = a." in page


def test_signs_in_a_category_or_a_class_are_kept():
    drawing = tutor.draw("age\n  <=30: <=50K\n  >40: >50K", predict=[{"age": "<=30"}, {"age": ">40"}])
    assert drawing.predictions == ("<=50K", ">50K")


def test_a_cut_that_neither_branch_takes_draws_a_notice():
    assert "takes 5 itself" in tutor.draw("x < 5: a\nx > 5: b").notices[0]


def test_a_column_may_have_categories_that_the_tree_does_not_name():
    drawing = tutor.draw("c = a: p\nc != a\n  c = b: q\n  c != b: r", predict=[{"c": "z"}])
    assert drawing.predictions == ("r",) and "If c ≠ a and c ≠ b, then y = r." in drawing.to_markdown()


def test_a_boolean_tree_has_its_formula():
    tree = "A = true?\n  yes: B\n    0: 1\n    1: 0\n  no: C = 1?\n    yes: 1\n    no: 0"
    assert tutor.draw(tree).formula == "(A ∧ ¬B) ∨ (¬A ∧ C)"


def test_two_numeric_columns_have_their_regions():
    drawing = tutor.draw(ISLR, predict=[{"X1": 1, "X2": 0}, {"X1": -1, "X2": 1}])
    assert drawing.predictions == (Fraction("0.63"), Fraction("-1.06"))
    assert drawing.to_html().count('class="region"') == 5


@pytest.mark.parametrize(
    "tree", ["x < 1: a\nx >= 1\n", "x < 1: a\n", "a: b\nc: d\n", "x = 1: a\nz = 2: b\n", "x < 5: a\nx > 6: b\n"]
)
def test_a_tree_that_is_not_whole_is_refused_at_its_line(tree):
    with pytest.raises(tutor.TutorError, match=r"line \d"):
        tutor.draw(tree)


@pytest.mark.parametrize(("command", "name", "lang"), [("draw", "islr", "zh"), ("logic", "logic", "en")])
@pytest.mark.full
def test_every_format_is_written(command, name, lang, tmp_path):
    (tmp_path / "islr.txt").write_text(ISLR)
    source = "islr.txt" if command == "draw" else "(A and B) or (not A and C)"
    result = run(command, source, "--lang", lang, "-f", ",".join(SOLUTION_FORMATS), cwd=tmp_path)
    assert result.code == 0 and len(list((tmp_path / "output").glob(f"{name}.*"))) == len(SOLUTION_FORMATS)
    assert len(json.loads((tmp_path / f"output/{name}.json").read_bytes())["nodes"]) == (9 if command == "draw" else 11)
