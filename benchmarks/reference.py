"""The yardstick: scikit-learn reads a CSV file, fits an entropy tree and prints it.

Given a number of trees, it bags that many, and prints their out-of-bag score and the first.

It does without pandas, whose import would flatter us.
"""

import csv
import sys
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.tree import DecisionTreeClassifier, export_text


def value(cell: str) -> float | str:
    try:
        return float(cell)
    except ValueError:
        return cell


with Path(sys.argv[1]).open(encoding="utf-8") as file:
    header, *rows = csv.reader(file)
encoder = DictVectorizer(sparse=False)
# The first column holds the row labels, and the last the target.
features = encoder.fit_transform([dict(zip(header[1:-1], map(value, row[1:-1]), strict=True)) for row in rows])
targets = [row[-1] for row in rows]
if count := int(sys.argv[2]):
    from sklearn.ensemble import RandomForestClassifier

    forest = RandomForestClassifier(count, criterion="entropy", max_features=None, oob_score=True, random_state=0)
    tree = forest.fit(features, targets).estimators_[0]
    print(forest.oob_score_)
else:
    tree = DecisionTreeClassifier(criterion="entropy", random_state=0).fit(features, targets)
print(export_text(tree, feature_names=list(encoder.feature_names_), max_depth=tree.get_depth()))
