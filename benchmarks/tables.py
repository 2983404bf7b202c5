"""Write the tables that are timed into a folder. Each has row labels first and the target last."""

import csv
import random
import sys
from pathlib import Path

from sklearn.datasets import load_iris


def iris(path: Path) -> None:
    data = load_iris()
    rows = [[*row, data.target_names[label]] for row, label in zip(data.data, data.target, strict=True)]
    save(path, [*data.feature_names, "species"], rows)


def noisy(path: Path, size: int, missing: float = 0) -> None:
    """Four continuous and four categorical columns, labelled by a rule, with 10% of the labels flipped."""
    draw = random.Random(size)
    rows: list[list[object]] = []
    for _ in range(size):
        x = [round(draw.uniform(0, 100), 3) for _ in range(4)]
        c = [draw.choice(["red", "green", "blue", "grey", "white"][:values]) for values in (2, 3, 4, 5)]
        label = (x[0] + x[1] > 100) != (c[1] == "red" and x[2] > 40)
        cells = ["" if missing and draw.random() < missing else cell for cell in (*x, *c)]
        rows.append([*cells, "yes" if label != (draw.random() < 0.1) else "no"])
    save(path, ["x1", "x2", "x3", "x4", "c1", "c2", "c3", "c4", "label"], rows)


def coin_tosses(path: Path, size: int, missing: float) -> None:
    """Labels drawn at random, so that the tree is deep and its rows are shared out again and again."""
    draw = random.Random(size)
    rows: list[list[object]] = []
    for _ in range(size):
        cells = [*(draw.randrange(100) for _ in range(2)), *(draw.choice("abc") for _ in range(4))]
        rows.append([*("" if draw.random() < missing else cell for cell in cells), draw.choice(["yes", "no"])])
    save(path, [*(f"x{number}" for number in range(6)), "label"], rows)


def save(path: Path, header: list[str], rows: list[list[object]]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([["id", *header], *([number, *row] for number, row in enumerate(rows, 1))])


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    iris(folder / "iris.csv")
    noisy(folder / "gaps-300.csv", 300, missing=0.15)
    coin_tosses(folder / "random-300.csv", 300, missing=0.15)
    for size in (1000, 10_000):
        noisy(folder / f"noisy-{size}.csv", size)
