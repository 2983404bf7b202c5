"""Write the tables on which work can grow out of hand into a folder."""

import sys
from pathlib import Path
from random import Random

from sklearn.tree import DecisionTreeClassifier, export_text
from tables import save


def main(folder: Path) -> None:
    draw = Random(1)

    def numbers(count: int) -> list[float]:
        return [round(draw.gauss(0, 1), 2) for _ in range(count)]

    def table(name: str, rows: list[list[object]]) -> None:
        save(folder / f"{name}.csv", [*(f"x{n}" for n in range(len(rows[0]) - 1)), "label"], rows)

    def toss() -> str:
        return draw.choice(["yes", "no"])

    table("gaps", [[*("" if draw.random() < 0.15 else x for x in numbers(6)), toss()] for _ in range(300)])
    table("subsets", [[*draw.choices("abcdefghijkl", k=20), toss()] for _ in range(2000)])
    table("classes", [[*numbers(4), f"k{draw.randrange(1000)}"] for _ in range(5000)])
    table("regression", [[*draw.choices("abc", k=2), *numbers(3)] for _ in range(5000)])
    table("small-targets", [[*draw.choices("abc", k=3), draw.randrange(100, 300) / 1000] for _ in range(10)])
    table("alternating", [[row / 2, "ab"[row % 2]] for row in range(1100)])
    features = [numbers(4) for _ in range(1500)]
    labels = ["yes" if (a + b > 0) != (draw.random() < 0.2) else "no" for a, b, *_ in features]
    table("checked", [[*row, label] for row, label in zip(features, labels, strict=True)])
    model = DecisionTreeClassifier(max_leaf_nodes=180, random_state=0).fit(features, labels)
    text = export_text(model, feature_names=[f"x{n}" for n in range(4)], max_depth=99, decimals=3)
    (folder / "checked.txt").write_text(text, "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
