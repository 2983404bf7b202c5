"""Time `tutor.explain` against `tutor.solve` at depth 5 on 1,000 rows, each with its page. Prints a table's row."""

import statistics
import time

import pandas as pd
from sklearn.datasets import make_classification
from sklearn.tree import DecisionTreeClassifier

import tutor

RUNS = 5


def main() -> None:
    cells, classes = make_classification(1000, 10, n_informative=5, flip_y=0.1, random_state=0)
    X, y = pd.DataFrame(cells.round(3)).add_prefix("x"), pd.Series(classes, name="y")
    model, table = DecisionTreeClassifier(max_depth=5, random_state=0).fit(X, y), X.join(y)
    works = lambda: tutor.explain(model, X, y), lambda: tutor.solve(table, method="cart", max_depth=5)

    def seconds(work) -> float:
        start = time.process_time()
        work().to_html()
        return time.process_time() - start

    turns = [list(map(seconds, works)) for _ in range(RUNS + 1)][1:]  # one to warm up
    ours, theirs = map(statistics.median, zip(*turns, strict=True))
    print(f"| `explain`, against `solve` | {ours:.2f} s | | {theirs:.2f} s | {ours / theirs:.2f} | 2 |")


if __name__ == "__main__":
    main()
