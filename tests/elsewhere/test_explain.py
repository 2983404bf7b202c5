"""`tutor.explain`, against scikit-learn's own trees."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_iris
from sklearn.ensemble import RandomForestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, export_text

import tutor
from tests.support import ROOT
from tutor.pages.formats import SOLUTION_FORMATS

TENNIS = pd.read_csv(ROOT / "tutor/examples/playtennis.csv", index_col=0)
WEATHER, PLAY = TENNIS.iloc[:, :-1], TENNIS.iloc[:, -1]
IRIS, SPECIES = load_iris(return_X_y=True, as_frame=True)
CHOICES = {
    "max_depth": [2, 4],
    "min_samples_split": [8, 0.3],
    "min_samples_leaf": [3, 0.1],
    "min_weight_fraction_leaf": [0.1],
    "max_features": [1, "sqrt"],
    "max_leaf_nodes": [3, 6],
    "min_impurity_decrease": [0.02],
    "ccp_alpha": [0.03],
    "splitter": ["random"],
}


def random_case(seed):
    draw = np.random.default_rng(seed)
    X = draw.normal(size=(60, 3)).round(draw.choice([0, 1, 12]))
    y = X[:, 0] + X[:, 1] * X[:, 2] + draw.normal(size=60)
    parameters = {name: values[draw.integers(len(values))] for name, values in CHOICES.items() if draw.random() < 0.2}
    if seed % 3 == 0:
        X[draw.random(X.shape) < 0.2] = np.nan
    elif seed % 7 == 0:
        parameters["monotonic_cst"] = [1, 0, -1]
    if seed % 2:
        y = (y > 0).astype(int) + (y > 1) * ("monotonic_cst" not in parameters)
        parameters |= {"class_weight": [None, "balanced", {0: 2.5}][draw.integers(3)]}
        model = DecisionTreeClassifier(criterion=str(draw.choice(["gini", "entropy"])), random_state=seed, **parameters)
    else:
        model = DecisionTreeRegressor(random_state=seed, **parameters)
    weights = [None, draw.integers(0, 4, 40), draw.random(40)][draw.integers(3)]
    return model.fit(X[:40], y[:40], sample_weight=weights), X, y[:40], weights


@pytest.mark.parametrize("seed", range(60))
def test_it_works_the_very_tree_whatever_its_parameters(seed):
    model, X, y, weights = random_case(seed)
    solution = tutor.explain(model, X[:40], y, sample_weight=weights, predict=X)
    assert solution.predictions == pytest.approx(model.predict(X))
    leaves = {frozenset(map(int, node.rows)) for node in solution.root.walk() if not node.children}
    ends = {row: end for row, end in enumerate(model.apply(X[:40])) if weights is None or weights[row]}
    assert leaves == {frozenset(row for row in ends if ends[row] == end) for end in ends.values()}
    if seed < 10:
        assert type(model).__name__ in solution.to_html(lang=("en", "zh")[seed % 2])


def causes(solution):
    record = json.loads(solution.to_json())
    pairs = zip(record["nodes"], record["model"]["nodes"], strict=True)
    return [(bool(node["children"]), *own["causes"]) for node, own in pairs]


@pytest.mark.parametrize(
    "limit",
    [
        {"max_depth": 2},
        {"min_samples_leaf": 30},
        {"min_samples_split": 60},
        {"max_leaf_nodes": 3},
        {"ccp_alpha": 0.05},
        {"min_impurity_decrease": 0.05},
    ],
)
def test_a_leaf_says_which_parameter_stopped_it(limit):
    ((name, value),) = limit.items()
    solution = tutor.explain(DecisionTreeClassifier(random_state=0, **limit).fit(IRIS, SPECIES), IRIS, SPECIES)
    # Both petal columns part setosa from the rest, and the next cut leaves 54 and 46 mixed rows.
    assert causes(solution) == [(True, "tie"), (False, "pure"), (True,), (False, name), (False, name)]
    for lang in ("en", "zh"):
        assert solution.to_markdown(lang=lang).replace("\\", "").count(f"{name}={value}") >= 5


def test_max_features_is_named_where_it_hid_the_best_split():
    models = (DecisionTreeClassifier(max_depth=1, max_features=1, random_state=seed) for seed in range(20))
    model = next(model for model in models if model.fit(IRIS, SPECIES).tree_.feature[0] < 2)
    assert causes(tutor.explain(model, IRIS, SPECIES))[0] == (True, "max_features")


def test_rows_keep_a_shuffled_index_and_predictions_their_type():
    X = pd.get_dummies(WEATHER).sample(frac=1, random_state=1)
    y = (PLAY == "Yes")[X.index]
    solution = tutor.explain(DecisionTreeClassifier(random_state=0).fit(X, y), X[X.columns[::-1]], y, predict=X)
    assert solution.root.rows == tuple(X.index)
    assert list(solution.predictions) == list(y) and {type(value) for value in solution.predictions} == {bool}


def test_a_pipeline_is_worked_on_the_columns_that_its_tree_got():
    encoder = make_column_transformer((OneHotEncoder(), list(WEATHER.columns)))
    model = make_pipeline(encoder, DecisionTreeClassifier(criterion="entropy")).fit(WEATHER, PLAY)
    solution = tutor.explain(model, WEATHER, PLAY, predict=WEATHER)
    assert str(solution.root.chosen.split) == "Outlook_Overcast ≤ 0.5" and list(solution.predictions) == list(PLAY)


def test_a_row_on_a_cut_goes_where_the_model_sends_it():
    X, y = [[1.9], [3.0]], ["a", "b"]
    model = DecisionTreeClassifier().fit(X, y)
    assert tutor.explain(model, X, y, predict=[[2.45]]).predictions == tuple(model.predict([[2.45]])) == ("b",)


def test_other_data_and_other_models_are_refused():
    model = DecisionTreeClassifier(max_depth=2, random_state=0).fit(IRIS, SPECIES)
    swapped = SPECIES.copy()
    swapped[[60, 110]] = 2, 1
    for arguments, words in [
        ((model, IRIS[1:], SPECIES[1:]), r"node 0 \(the root\), the model had 150 rows"),
        ((model, IRIS * 1.01, SPECIES), "node 0"),
        ((model, IRIS, swapped), "node [23] "),
        ((model, IRIS, SPECIES + 1), "none of its classes"),
        ((model, IRIS.values[:, :2], SPECIES), "4 columns"),
        ((model, IRIS, SPECIES[1:]), "one value for each"),
        ((DecisionTreeClassifier(), IRIS, SPECIES), "not fitted yet"),
        ((RandomForestClassifier(2).fit(IRIS, SPECIES), IRIS, SPECIES), "RandomForestClassifier"),
        ((DecisionTreeRegressor(criterion="poisson").fit(IRIS, SPECIES), IRIS, SPECIES), "poisson"),
    ]:
        with pytest.raises(tutor.TutorError, match=words):
            tutor.explain(*arguments)


@pytest.mark.parametrize("encoded", [False, True])
def test_check_reads_export_text_of_dummies(encoded):
    X = pd.get_dummies(WEATHER)
    model = DecisionTreeClassifier(criterion="entropy", random_state=0).fit(X, PLAY)
    text, table = export_text(model, feature_names=list(X.columns)), X.join(PLAY) if encoded else TENNIS
    assert tutor.check(table, text).right
    assert not tutor.check(table, text.replace("class: Yes", "class: No", 1)).right


@pytest.mark.full
def test_it_comes_in_every_format():
    X, y = [[1], [2], [np.nan], [4], [5], [np.nan]], list("aababb")
    solution = tutor.explain(DecisionTreeClassifier(max_leaf_nodes=2).fit(X, y), X, y)
    files = solution.files(SOLUTION_FORMATS, lang="zh")
    assert sum(name.startswith("model.") for name in files) == len(SOLUTION_FORMATS)
    assert files["model.pdf"].startswith(b"%PDF") and b"max_leaf_nodes=2" in files["model.slides.html"]


def test_the_notebook_runs():
    cells, names = json.loads(Path(ROOT, "examples/scikit-learn.ipynb").read_text("utf-8"))["cells"], {}
    for cell in (cell for cell in cells if cell["cell_type"] == "code"):
        exec("".join(cell["source"]), names)
    assert list(names["solution"].predictions) == list(names["model"].predict(names["X_test"][:3]))
    assert "max_depth=2" in names["solution"]._repr_html_()
