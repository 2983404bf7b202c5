"""Forests, gradient boosting, XGBoost, curves and importance, against the libraries and the published cases."""

import random
from fractions import Fraction

import numpy as np
import pytest
import xgboost
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor, RandomForestRegressor
from sklearn.model_selection import KFold
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import tutor
from tests.calculator.tables import record, table
from tests.support import ROOT, run

pytestmark = pytest.mark.full

EXAMPLES = ROOT / "tutor" / "examples"
NUMBERS = {"criterion": "squared-error"}


def drawn(seed, classes=False, size=60):
    """Cells that are all different and exact in 32 bits, their targets, and both as rows."""
    rng = random.Random(seed)
    xs = np.array([rng.sample(range(999), size) for _ in "abc"]).T
    ys = np.array([round(a / 9 + b / 20 + rng.gauss(0, 25), 2) for a, b, _ in xs.tolist()])
    ys = (ys > 80).astype(int) if classes else ys
    return xs, ys, [dict(zip("abcy", (*x, y), strict=True)) for x, y in zip(xs.tolist(), ys.tolist(), strict=True)]


def solved(rows, **options):
    return record(rows, id="none", target="y", method="cart", **options)


def scores(found):
    return [row["score"] for row in found["prediction"]["rows"]]


def has_ties(nodes):
    return any(node["tied"] for node in nodes)


def test_the_gbdt_example():
    path = EXAMPLES / "height.csv"
    found = record(path, **NUMBERS, boost=5, boosting="gradient", max_depth=3, predict=path)
    assert found["start"]["exact"] == "59/40" and scores(found)[2] == pytest.approx(1.56714, abs=5e-6)


@pytest.mark.parametrize(
    ("ridge", "root", "gains"), [(0, "4", ["120.333", "140.167"]), (1, "16/5", ["62.488", "82.896"])]
)
def test_statquests_tree(ridge, root, gains):
    found = record(EXAMPLES / "dosage.csv", **NUMBERS, boost=1, boosting="xgboost", max_depth=2, lambda_=ridge)
    nodes = found["rounds"][0]["nodes"]
    chosen = [node["candidates"][node["chosen"]] for node in nodes if node["children"]]
    assert [(c["threshold"], c["gain"]["shown"]) for c in chosen] == list(zip(["15", "30"], gains, strict=True))
    assert nodes[0]["similarity"]["exact"] == root


@pytest.mark.parametrize(("gamma", "nodes"), [(130, 5), ("841/6", 5), (150, 1)])
def test_statquests_pruning_spares_a_root_above_a_split_that_stays(gamma, nodes):
    options = {"boost": 1, "boosting": "xgboost", "max_depth": 2, "lambda": 0, "gamma": gamma}
    assert len(record(EXAMPLES / "dosage.csv", **NUMBERS, **options)["nodes"]) == nodes


def test_the_published_importances():
    shares = record(EXAMPLES / "importance.csv", method="cart", importance=True)["importance"]
    assert {name: share["exact"] for name, share in shares.items()} == {"a": "1/9", "b": "2/9", "c": "2/3"}


@pytest.mark.parametrize("criterion", ["entropy", "gini", "squared-error"])
def test_min_leaf_and_importance_are_scikit_learns(criterion):
    compared = 0
    for seed in range(12):
        xs, ys, rows = drawn(seed, criterion != "squared-error")
        found = solved(rows, criterion=criterion, min_leaf=7, importance=True)
        kind = DecisionTreeRegressor if criterion == "squared-error" else DecisionTreeClassifier
        model = kind(criterion=criterion.replace("-", "_"), min_samples_leaf=7).fit(xs, ys)
        if not has_ties(found["nodes"]):
            assert [len(node["rows"]) for node in found["nodes"]] == list(model.tree_.n_node_samples)
            assert [share["value"] for share in found["importance"].values()] == pytest.approx(
                model.feature_importances_
            )
            compared += 1
    assert compared >= 3


def test_min_leaf_on_categories():
    """Outlook has a branch of 4 rows, and so does Temperature. Under Humidity, no split leaves 5 and 5."""
    nodes = record("playtennis", min_leaf=5)["nodes"]
    assert [c["feature"] for c in nodes[0]["candidates"]] == ["Humidity", "Wind"]
    assert [node["stop"] for node in nodes[1:]] == ["min-leaf"] * 2


@pytest.mark.parametrize("seed", range(3))
def test_the_curve_by_folds_is_scikit_learns(seed):
    xs, ys, rows = drawn(seed, size=62)
    curve = solved(rows, **NUMBERS, curve=True, folds=4, min_leaf=6)["curve"]
    assert [point["depth"] for point in curve] == list(range(len(curve))) and len(curve) > 3
    for point in curve:
        errors = []
        for train, test in KFold(4).split(xs):
            limit = {"max_depth": point["depth"]} if point["depth"] else {"min_samples_split": 99}
            model = DecisionTreeRegressor(min_samples_leaf=6, **limit).fit(xs[train], ys[train])
            errors.append([np.mean((model.predict(xs[part]) - ys[part]) ** 2) for part in (train, test)])
        assert [point["training"]["value"], point["held_out"]["value"]] == pytest.approx(np.mean(errors, axis=0))


def test_the_curve_on_zhou_zhihuas_validation_table():
    """Section 4.3: the root alone gets 42.9% right, one split 71.4%, and the whole tree 42.9%."""
    found = record("watermelon-pruning", curve=True)
    errors = [point["held_out"]["exact"] for point in found["curve"]]
    assert (errors[0], errors[1], errors[-1], found["best_depth"]) == ("4/7", "2/7", "4/7", 1)


def test_a_row_with_a_gap_is_scored_as_by_a_tree_of_that_depth():
    held = ROOT / "tutor" / "examples" / "watermelon-missing.csv"
    for point in record("watermelon-missing", curve=True, validation=held)["curve"]:
        right = record("watermelon-missing", max_depth=point["depth"])["training"]["correct"]
        assert Fraction(point["held_out"]["exact"]) == Fraction(17 - right, 17)


@pytest.mark.parametrize("seed", range(3))
def test_a_forest_on_scikit_learns_samples_is_its_forest(seed):
    xs, ys, rows = drawn(seed)
    model = RandomForestRegressor(25, max_depth=1, oob_score=True, random_state=seed).fit(xs, ys)
    samples = [(sample + 1).tolist() for sample in model.estimators_samples_]
    found = solved(rows, **NUMBERS, samples=samples, max_depth=1, importance=True, predict=rows)
    assert not any(has_ties(tree["nodes"]) for tree in found["trees"])

    def values(predicted):
        return [float(Fraction(row["prediction"])) for row in predicted["rows"]]

    assert values(found["prediction"]) == pytest.approx(model.predict(xs))
    assert values(found["out_of_bag"]) == pytest.approx(model.oob_prediction_)
    assert found["out_of_bag"]["error"]["value"] == pytest.approx(np.mean((model.oob_prediction_ - ys) ** 2))
    assert [share["value"] for share in found["importance"].values()] == pytest.approx(model.feature_importances_)


def test_islr_8_5_where_the_majority_and_the_mean_disagree():
    samples = [[1] * red + [2] * (20 - red) for red in (2, 3, 4, 4, 11, 12, 12, 13, 14, 15)]
    options = {"id": "none", "samples": samples, "max_depth": 0, "predict": [{"x": 1}]}
    majority, mean = (tutor.solve(table("x,y 1,red 2,green"), vote=vote, **options) for vote in (None, "mean"))
    assert (majority.predictions, mean.predictions) == (("red",), ("green",))
    assert "red: 6, green: 4 | red: 0.450, green: 0.550" in majority.to_markdown()


def test_a_seed_gives_the_same_forest_everywhere():
    """Python promises that `random()` stays the same for a seed."""
    found, rng = record("playtennis", forest=3, features=2, seed=7), random.Random("7 rows 2")
    assert found["trees"][1]["sample"] == [f"D{int(rng.random() * 14) + 1}" for _ in range(14)]
    assert found["trees"] == record("playtennis", forest=5, features=2, seed=7)["trees"][:3]
    assert found["trees"] != record("playtennis", forest=3, features=2, seed=8)["trees"]
    inner = [node for tree in found["trees"] for node in tree["nodes"] if node["children"]]
    assert all(
        [c["feature"] for c in node["candidates"]] == node["drawn"] and len(node["drawn"]) <= 2 for node in inner
    )


def test_the_out_of_bag_error_leaves_out_rows_that_every_sample_has(tmp_path):
    """The first tree cuts at 2.5 and gets row 3 right. The second has only class A, and gets rows 3 and 4 wrong."""
    (path := tmp_path / "samples.txt").write_text("1, 1, 4，4\n\n1 2 2 1\n", "utf-8-sig")
    found = record(table("x,y 1,A 2,A 3,B 4,B"), id="none", samples=path)["out_of_bag"]
    assert [(row["row"], row["prediction"]) for row in found["rows"]] == [("2", "A"), ("3", "A"), ("4", "A")]
    assert found["error"]["exact"] == "2/3"


@pytest.mark.parametrize("classes", [False, True])
def test_gradient_boosting_is_scikit_learns(classes):
    kind, compared = GradientBoostingClassifier if classes else GradientBoostingRegressor, 0
    options = {"boost": 6, "boosting": "gradient", "learning_rate": 0.25, "max_depth": 2, "min_leaf": 12}
    for seed in range(6):
        xs, ys, rows = drawn(seed, classes)
        model = kind(n_estimators=6, learning_rate=0.25, max_depth=2, min_samples_leaf=12).fit(xs, ys)
        found = solved(rows, **options, **{} if classes else NUMBERS, predict=rows)
        assert [round["loss"]["exact"] is None for round in found["rounds"]] == [classes] * 6
        if not any(has_ties(round["nodes"]) for round in found["rounds"]):
            assert scores(found) == pytest.approx((model.decision_function if classes else model.predict)(xs))
            compared += 1
    assert compared >= 2


@pytest.mark.parametrize("classes", [False, True])
@pytest.mark.parametrize(("ridge", "gamma", "least", "start"), [(1, 0, 1, 0.5), (0, 1.5, 2, 0.25), (2.5, 900, 0, 0.5)])
def test_xgboost_is_the_librarys(classes, ridge, gamma, least, start):
    xs, ys, rows = drawn(0, classes)
    gamma = min(gamma, 2) if classes else gamma
    theirs = {"objective": "binary:logistic" if classes else "reg:squarederror", "tree_method": "exact", "nthread": 1}
    theirs |= {"lambda": ridge, "gamma": gamma, "min_child_weight": least, "base_score": start, "max_depth": 2}
    model = xgboost.train(theirs, xgboost.DMatrix(xs, ys), 4)
    ours = {"lambda_": ridge, "gamma": gamma, "min_leaf": least, "start": start, "max_depth": 2}
    found = solved(rows, boost=4, boosting="xgboost", **ours, **{} if classes else NUMBERS, predict=rows)
    assert scores(found) == pytest.approx(model.predict(xgboost.DMatrix(xs), output_margin=True), rel=1e-4, abs=1e-5)
    roots = [round["nodes"][0] for round in found["rounds"]]
    gains = model.trees_to_dataframe().query("Node == 0").Gain
    assert [root["candidates"][root["chosen"]]["gain"]["value"] for root in roots] == pytest.approx(
        list(gains), rel=1e-4
    )


@pytest.mark.parametrize("boosting", ["gradient", "xgboost"])
def test_a_counted_table_is_boosted_as_if_written_out(boosting):
    counted = table("x,n,y 1,3,A 2,1,B 3,2,A 4,4,B")
    written = [{"x": row["x"], "y": row["y"]} for row in counted for _ in range(int(row["n"]))]
    options = {"boost": 3, "boosting": boosting, "predict": [{"x": 1}, {"x": 4}]}
    assert scores(solved(counted, weight="n", **options)) == scores(solved(written, **options))


def test_long_residuals_give_way_to_decimals():
    xs, ys, rows = drawn(1, size=30)
    options = {"boost": 20, "boosting": "gradient", "learning_rate": "0." + "1" * 39}
    found = solved(rows, **NUMBERS, **options, predict=rows)
    model = GradientBoostingRegressor(n_estimators=20, learning_rate=1 / 9, max_depth=1).fit(xs, ys)
    assert found["rounds"][0]["loss"]["exact"] and found["rounds"][-1]["loss"]["exact"] is None
    assert scores(found) == pytest.approx(model.predict(xs))


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("playtennis --forest 3 --boost 2", "--boost cannot be used with --forest"),
        ("playtennis --forest 3 --prune mdl", "--forest cannot be used with --prune"),
        ("playtennis --forest 3 --root Wind", "--forest cannot be used with --root"),
        ("playtennis --forest 3 --features 5", "number of features, 4"),
        ("playtennis --forest 501", "from 1 to 500"),
        ("playtennis --features 2", "--forest"),
        ("playtennis --seed 2", "--forest"),
        ("playtennis --samples short.txt --forest 3", "does not agree with --forest 3"),
        ("playtennis --samples short.txt", "the row '15'"),
        ("employees --forest 3", "written out"),
        ("regression-stump --forest 3 --vote majority", "--vote majority cannot"),
        ("playtennis --curve", "--validation FILE or --folds K"),
        ("playtennis --folds 3", "--curve"),
        ("playtennis --curve --folds 15", "number of rows, 14"),
        ("playtennis --boosting gradient", "--boost"),
        ("playtennis --boost 2 --learning-rate 0.5", "--boosting gradient"),
        ("playtennis --boost 2 --boosting gradient --gamma 1", "--boosting xgboost"),
        ("playtennis --boost 2 --boosting gradient --criterion gini", "--criterion gini"),
        ("playtennis --boost 2 --boosting xgboost --start 1", "probability"),
        ("playtennis --boost 2 --boosting xgboost --learning-rate 0", "above 0"),
        ("playtennis --boost 2 --importance", "--importance"),
        ("playtennis --boost 2 --min-leaf 2", "--min-leaf"),
        ("watermelon-missing --boost 2 --boosting xgboost", "missing values"),
        ("long.csv --forest 300", "The most is --forest 200"),
    ],
)
def test_refusals(command, named, tmp_path):
    (tmp_path / "short.txt").write_text("D1 D2\nD3 15\n")
    (tmp_path / "long.csv").write_text("x,y\n" + "".join(f"{n % 7}.5,{'AB'[n % 2]}\n" for n in range(1000)))
    result = run("solve", *command.split(), cwd=tmp_path)
    assert result.code and named in result.err and not (tmp_path / "output").exists()


def test_a_dictated_root_may_have_a_smaller_branch_than_min_leaf():
    solution = tutor.solve("playtennis", root="Outlook", min_leaf=5)
    assert [len(child.rows) for child in solution.root.children] == [5, 4, 5] and solution.to_markdown()
