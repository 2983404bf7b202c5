"""Boosting, against 李航's two examples and the textbook's loops in floats."""

import json
import random
from fractions import Fraction
from math import exp, log

import pytest
from sklearn.ensemble import GradientBoostingRegressor

import tutor
from tests.calculator.tables import random_case, record, table
from tests.render.tex import read_back
from tests.support import run


def cuts(solved):
    roots = (round["nodes"][0] for round in solved["rounds"])
    return [root["candidates"][root["chosen"]]["threshold"] for root in roots]


def test_li_hangs_adaboost():
    solved = record("adaboost", digits=4)
    figures = [(r["error"]["exact"], r["alpha"]["shown"], r["wrong"]) for r in solved["rounds"]]
    assert figures == [("3/10", "0.4236", 3), ("3/14", "0.6496", 3), ("2/11", "0.7520", 0)]
    assert cuts(solved) == ["2.5", "8.5", "5.5"] and solved["training"]["correct"] == 10
    assert solved["rounds"][0]["weights"] == ["1/14"] * 6 + ["1/6"] * 3 + ["1/14"]


def test_li_hangs_boosted_regression():
    solved = record("regression-stump", boost=6, digits=4)
    assert cuts(solved) == ["6.5", "3.5", "6.5", "4.5", "6.5", "2.5"]
    losses = [round["loss"]["shown"] for round in solved["rounds"]]
    assert losses == ["1.9300", "0.8007", "0.4780", "0.3056", "0.2289", "0.1722"]


def float_adaboost(xs, ys, rounds):
    """Each side of a stump takes its weighted majority, and the first of equals wins."""
    weights, scores = [1 / len(ys)] * len(ys), [0] * len(ys)
    for _ in range(rounds):
        stumps = []
        for column in zip(*xs, strict=True):
            for cut in sorted(set(column))[:-1]:
                lean = [sum(w * y for w, y, x in zip(weights, ys, column) if (x > cut) == side) for side in (0, 1)]  # noqa: B905
                guesses = [ys[0] if abs(lean[x > cut]) < 1e-12 else 1 if lean[x > cut] > 0 else -1 for x in column]
                stumps.append((sum(w for w, y, g in zip(weights, ys, guesses, strict=True) if y != g), guesses))
        error, guesses = min(stumps, key=lambda stump: round(stump[0], 12))
        alpha = log((1 - error) / error) / 2
        weights = [w * exp(-alpha * y * g) for w, y, g in zip(weights, ys, guesses, strict=True)]
        weights = [w / sum(weights) for w in weights]
        scores = [score + alpha * g for score, g in zip(scores, guesses, strict=True)]
        yield error, alpha, weights, scores


@pytest.mark.parametrize("seed", range(6))
def test_adaboost_is_the_textbooks_loop(seed):
    rng = random.Random(seed)
    xs, ys = [(rng.randrange(9), rng.randrange(9)) for _ in range(17)], [rng.choice([1, -1]) for _ in range(17)]
    rows = [{"a": a, "b": b, "y": "yes" if y > 0 else "no"} for (a, b), y in zip(xs, ys, strict=True)]
    solved = record(rows, id="none", boost=6, predict=rows)
    for ours, (error, alpha, weights, scores) in zip(solved["rounds"], float_adaboost(xs, ys, 6), strict=True):
        assert (ours["error"]["value"], ours["alpha"]["value"]) == pytest.approx((error, alpha))
        assert [float(Fraction(weight)) for weight in ours["weights"]] == pytest.approx(weights)
        votes = [ys[0] if abs(score) < 1e-12 else 1 if score > 0 else -1 for score in scores]
        assert ours["wrong"] == sum(vote != y for vote, y in zip(votes, ys, strict=True))
    assert [row["prediction"] for row in solved["prediction"]["rows"]] == ["yes" if v > 0 else "no" for v in votes]


def test_boosted_regression_is_scikit_learns():
    rng = random.Random(0)
    xs, ys = [[x] for x in rng.sample(range(200), 30)], [rng.randrange(1000) for _ in range(30)]
    model = GradientBoostingRegressor(n_estimators=5, learning_rate=1, max_depth=2, init="zero").fit(xs, ys)
    rows, new = [{"x": x, "y": y} for (x,), y in zip(xs, ys, strict=True)], [[x + 0.25] for x in range(0, 200, 9)]
    options = {"criterion": "squared-error", "max_depth": 2, "predict": [{"x": x} for (x,) in new]}
    ours = tutor.solve(rows, id="none", boost=5, **options).predictions
    assert [*map(float, ours)] == pytest.approx(list(model.predict(new)))


def test_a_counted_table_boosts_as_if_written_out():
    counted = table("x,n,y 1,3,A 2,1,B 3,2,A 4,4,B")
    written = [{"x": row["x"], "y": row["y"]} for row in counted for _ in range(int(row["n"]))]
    both = record(counted, weight="n", id="none", boost=3), record(written, id="none", boost=3)
    ours, theirs = ([(r["error"], r["wrong"]) for r in solved["rounds"]] for solved in both)
    assert ours == theirs and ours[0][0]["exact"] == "1/10"


def test_it_stops_at_no_error_and_at_chance():
    perfect, xor = table("x,y 1,A 2,A 3,B"), table("a,b,y 0,0,A 0,1,B 1,0,B 1,1,A")
    solved = record(perfect, id="none", boost=5)
    assert [(r["error"]["exact"], r["alpha"], r["wrong"]) for r in solved["rounds"]] == [("0", None, 0)]
    solved = record(xor, id="none", boost=5)
    assert (solved["rounds"], solved["boosting"]["stop"], solved["training"]["correct"]) == ([], "chance", 2)
    assert len(record(table("x,y 1,4 2,6"), id="none", criterion="squared-error", boost=5)["rounds"]) == 1
    assert "decides alone" in tutor.solve(perfect, id="none", boost=5).to_markdown()
    assert "no better than guessing" in tutor.solve(xor, id="none", boost=5).to_markdown()


@pytest.mark.parametrize("criterion", ["error", "gini", "squared-error"])
def test_every_printed_line_is_true(criterion):
    checked = 0
    for seed in range(6):
        rows, others, _ = random_case(seed, criterion, "multiway", 0.15 * (seed % 2))
        if criterion != "squared-error":
            rows = [row | {"y": "AB"[k % 3 == 0]} for k, row in enumerate(rows)]
        options = {"criterion": criterion, "max_depth": 1 + seed // 4, "predict": others}
        solution = tutor.solve(rows, id="none", method="id3", boost=5, **options)
        checked += read_back(solution.to_markdown(lang=("en", "zh")[seed % 2], detail=("auto", "full")[seed == 3]))
        assert "f(x)" in repr(solution) and "f(x)" in solution.to_svg()
    assert checked > 25


@pytest.mark.full
def test_long_weights_give_way_to_decimals():
    rng = random.Random(1)
    xs, ys = [(rng.randrange(99), rng.randrange(99)) for _ in range(40)], [rng.choice([1, -1]) for _ in range(40)]
    rows = [{"a": a, "b": b, "y": y} for (a, b), y in zip(xs, ys, strict=True)]
    solution = tutor.solve(rows, id="none", boost=30)
    rounds = json.loads(solution.to_json())["rounds"]
    theirs = [alpha for _, alpha, _, _ in float_adaboost(xs, ys, 30)]
    assert [round["alpha"]["value"] for round in rounds] == pytest.approx(theirs)
    exact = [round["error"]["exact"] is not None for round in rounds]
    assert exact == sorted(exact, reverse=True) and exact[9] and not exact[-1] and rounds[-1]["alpha"]["exact"] is None
    markdown = solution.to_markdown()
    assert f"From round {sum(exact) + 1} on the figures are approximate" in markdown and read_back(markdown)


@pytest.mark.parametrize("classes", ["No Yes", "否 是", "false TRUE", "0 1", "-1 1", "no maybe"])
def test_the_positive_class_is_plus_one(classes):
    minus, plus = classes.split()
    solved = record(table(f"x,y 1,{minus} 2,{plus} 3,{minus}"), id="none", boost=1)
    assert solved["boosting"]["signs"] == {plus: 1, minus: -1}


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("solve playtennis --target Outlook --boost 2", "exactly two classes"),
        ("solve playtennis --boost 101", "from 1 to 100"),
        ("solve playtennis --boost 2 --prune mdl", "--prune"),
        ("solve playtennis --boost 2 --method j48", "--method j48"),
        ("solve playtennis --boost 2 --min-rows 3", "--min-rows"),
        ("solve playtennis --boost 2 --root Wind", "--root"),
    ],
)
def test_refusals(command, named, tmp_path):
    result = run(*command.split(), cwd=tmp_path)
    assert result.code and named in result.err
