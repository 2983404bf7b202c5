"""`tutor.explain`: from a fitted scikit-learn tree and its data to a solution.

The model and its arrays are read by their attributes, so neither scikit-learn nor numpy is imported.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Sized
from dataclasses import replace
from fractions import Fraction
from math import ceil, isfinite
from typing import Any

from tutor import books
from tutor.api.keywords import keywords
from tutor.api.solution import Solution
from tutor.assignment import Assignment
from tutor.calculator.fitted import Fitted, FittedNode, as_seen, rework
from tutor.calculator.settings import LIKE_SCIKIT_LEARN, Settings
from tutor.calculator.single_tree import SingleTree
from tutor.calculator.tree.limits import check_problem
from tutor.calculator.tree.problem import Problem
from tutor.calculator.working import Working
from tutor.dataset import Column, Dataset, Rows, Value, Weights, decimal_text
from tutor.messages import Message, refusal
from tutor.options import EXPLAINING, checked
from tutor.table import clean

_CRITERIA = {"gini": "gini", "entropy": "gain", "log_loss": "gain"}
_CRITERIA |= dict.fromkeys(("squared_error", "friedman_mse"), "squared-error")  # which rank two-way splits alike
_DEFAULTS = {"splitter": "best", "min_samples_split": 2, "min_samples_leaf": 1, "min_weight_fraction_leaf": 0}
_DEFAULTS |= {"min_impurity_decrease": 0, "ccp_alpha": 0}


@keywords(EXPLAINING)
def explain(
    model: Any,
    X: Any,
    y: Any,
    *,
    sample_weight: Any = None,
    feature_names: Iterable[object] | None = None,
    predict: Any = None,
    **options: Any,
) -> Solution:
    """Work the very tree of a fitted DecisionTreeClassifier or DecisionTreeRegressor, alone or last in a pipeline.

    `X`, `y` and `sample_weight` are what it was fitted on, and `predict` has new rows like those of `X`.
    Raises TutorError for other data, or a model of another kind.
    """
    given, tree = checked(options), _tree_of(model)
    if (criterion := _CRITERIA.get(tree.criterion)) is None:
        raise refusal("fitted.criterion", criterion=repr(tree.criterion), known=list(_CRITERIA))
    table = _rows("X", model, X, feature_names, y)
    own = _listed(getattr(tree, "classes_", []))
    spell = _text if len(set(map(_text, own))) == len(own) else repr  # two may differ only in their spaces
    classes = {spell(name): name for name in own}
    targets = _column("y", y, len(table))
    target = _target(clean(str(_name_of(y) or "y")), targets, classes)
    weights = _weights(tree, targets, sample_weight)
    dataset = _weighed(Dataset("model", table.labels, table.label_column, table.features, target), weights)
    names = [column.name for column in table.features]
    new_rows = None if predict is None else _rows("predict", model, predict, names)

    least_weight = Fraction(repr(float(tree.min_weight_fraction_leaf))) * dataset.total
    settings = replace(
        LIKE_SCIKIT_LEARN,
        criterion=criterion,
        max_depth=None if tree.max_depth is None else int(tree.max_depth),
        digits=given.get("digits", Settings.digits),
        scikit_limits=(_in_rows(tree.min_samples_leaf, len(table)), least_weight),
    )
    fitted = _fitted(tree, len(table), tree is not model)
    check_problem(problem := Problem(dataset, settings))
    working = Working(dataset, settings, SingleTree(rework(problem, fitted, new_rows)), new_rows, fitted=fitted)
    book = books.load(given["book"], given.get("templates")) if "book" in given else books.default()
    style = books.Style(book, given.get("ideas"), given.get("exact", False))
    assignment = Assignment(dataset, settings, None, new_rows, None, (), style)
    return Solution(assignment, working, given.get("templates"), classes.__getitem__ if classes else float)


def _tree_of(model: Any) -> Any:
    while hasattr(model, "steps"):
        model = model.steps[-1][1]
    if not {kind.__name__ for kind in type(model).__mro__} & {"DecisionTreeClassifier", "DecisionTreeRegressor"}:
        key = "fitted.search" if hasattr(model, "best_estimator_") else "fitted.other_model"
        raise refusal(key, name=type(model).__name__)
    if not hasattr(model, "tree_"):
        raise refusal("fitted.not_fitted")
    if model.n_outputs_ > 1:
        raise refusal("fitted.outputs", n=model.n_outputs_)
    return model


def _fitted(tree: Any, rows: int, in_pipeline: bool) -> Fitted:
    parameters = {name: _listed(value) for name, value in tree.get_params().items() if value is not None}
    parameters = {name: value for name, value in parameters.items() if value != _DEFAULTS.get(name)}
    own, is_regression = tree.tree_, not hasattr(tree, "classes_")
    values = [value if is_regression else [part / sum(value) for part in value] for (value,) in own.value.tolist()]
    children = zip(own.children_left.tolist(), own.children_right.tolist(), strict=True)
    nodes = map(
        FittedNode,
        [() if pair[0] < 0 else pair for pair in children],
        own.feature.tolist(),
        own.threshold.tolist(),
        [int(not left) for left in own.missing_go_to_left],
        own.n_node_samples.tolist(),
        own.weighted_n_node_samples.tolist(),
        values,
        own.impurity.tolist(),
    )
    least, samples_features = _in_rows(tree.min_samples_split, rows), tree.max_features_ < tree.n_features_in_
    return Fitted(type(tree).__name__, parameters, list(nodes), least, in_pipeline, bool(samples_features))


def _in_rows(limit: Any, rows: int) -> int:
    """A float is a share of the table."""
    return ceil(limit * rows) if isinstance(_listed(limit), float) else int(limit)


def _listed(array: Any) -> Any:
    """As Python's own lists and numbers."""
    for method in ("toarray", "to_numpy", "tolist"):
        array = getattr(array, method)() if hasattr(array, method) else array
    return array


def _text(value: object) -> str:
    return clean(str(_listed(value)))


def _name_of(y: Any) -> object:
    return next(iter(y.columns)) if hasattr(y, "columns") else getattr(y, "name", None)


def _encoded(name: str, model: Any, X: Any) -> tuple[Any, Sequence[object] | None]:
    """What the tree is handed, and the names of its columns if they are known."""
    names = list(X.columns) if hasattr(X, "columns") else None
    if names and (own := _listed(getattr(model, "feature_names_in_", None))) and own != names:
        if absent := [column for column in own if column not in names]:
            raise refusal("fitted.no_columns", name=name, columns=absent)
        X, names = X[own], own
    while hasattr(model, "steps"):
        before, model = model[:-1], model.steps[-1][1]
        if not any(hasattr(step, "transform") for _, step in before.steps):
            continue
        try:
            X = before.transform(X)
        except (ValueError, TypeError, KeyError) as error:
            raise refusal("fitted.pipeline", name=name, reason=str(error)) from error
        try:
            names = list(X.columns if hasattr(X, "columns") else before.get_feature_names_out())
        except AttributeError:  # not every transformer names its columns
            names = None
    short = [str(column).split("__", 1)[-1] for column in names or ()]  # without a ColumnTransformer's prefix
    return X, short if names and len(set(short)) == len(short) else names or getattr(model, "feature_names_in_", None)


def _rows(name: str, model: Any, X: Any, feature_names: Iterable[object] | None, y: Any = None) -> Rows:
    encoded, own_names = _encoded(name, model, X)
    lines, width = _listed(encoded), _tree_of(model).n_features_in_
    if (
        not isinstance(lines, Sequence)
        or not lines
        or {len(x) if isinstance(x, Sized) else 0 for x in lines} != {width}
    ):
        raise refusal("fitted.shape", name=name, n=width)
    wanted = next((names for names in (feature_names, own_names) if names is not None), None)
    names = [f"feature_{k}" for k in range(width)] if wanted is None else list(map(_text, wanted))
    if len(names) != width or len(set(names)) < width:
        raise refusal("fitted.names", n=width)
    columns = zip(names, zip(*lines, strict=True), strict=True)
    features = tuple(Column(column, True, _numbers(name, column, cells)) for column, cells in columns)
    index = next((source.index for source in (X, y) if hasattr(source, "iloc") and len(source) == len(lines)), None)
    seen: Counter[str] = Counter()
    labels = []
    for label in map(_text, range(len(lines)) if index is None else index):
        seen[label] += 1
        labels.append(label if seen[label] == 1 else f"{label}#{seen[label]}")
    return Rows(name, tuple(labels), _text(getattr(index, "name", None) or ""), features, None)


def _numbers(name: str, column: str, cells: Sequence[Any]) -> tuple[Value, ...]:
    read: dict[object, Value] = {}
    for cell in cells:
        try:
            if cell not in read:
                read[cell] = None if str(cell) in ("nan", "None", "<NA>") else as_seen(float(cell))
        except (ValueError, TypeError, OverflowError):
            raise refusal("fitted.not_number", name=name, column=column, value=repr(cell)) from None
    return tuple(map(read.__getitem__, cells))


def _column(name: str, values: Any, rows: int) -> list[Any]:
    items = _listed(values)
    if not isinstance(items, Sequence) or len(items) != rows:
        raise refusal("fitted.length", name=name, n=rows)
    return [_listed(item[0] if isinstance(item, list | tuple) and len(item) == 1 else item) for item in items]


def _exactly(name: str, number: Any) -> Fraction:
    if not isinstance(number, int | float) or not isfinite(number):
        raise refusal("fitted.not_numbers", name=name, value=repr(number))
    return Fraction(repr(float(number)))


def _target(name: str, values: list[Any], classes: Mapping[str, object]) -> Column:
    """Its classes are in the model's order, by which a tied vote is settled."""
    if not classes:
        return Column(name, True, tuple(_exactly("y", value) for value in values))
    texts = {value: text for text, value in classes.items()}
    if unknown := [value for value in values if isinstance(value, list) or value not in texts]:
        raise refusal("fitted.other_class", value=repr(unknown[0]), classes=list(classes))
    return Column(name, False, tuple(map(texts.__getitem__, values)), tuple(classes), as_declared=True)


def _weight(name: str, number: Any) -> Fraction:
    """A float that stands for a third is taken as one."""
    if (weight := _exactly(name, _listed(number))) < 0:
        raise refusal("fitted.negative", name=name)
    return simple if float(simple := weight.limit_denominator(100)) == number else weight


def _weights(tree: Any, targets: list[Any], sample_weight: Any) -> list[Fraction]:
    counts, by_class = Counter(targets), getattr(tree, "class_weight", None) or {}
    if by_class == "balanced":
        factors = {name: Fraction(len(targets), len(counts) * count) for name, count in counts.items()}
    else:
        factors = {name: _weight("class_weight", weight) for name, weight in by_class.items()}
    weights = [factors.get(value, Fraction(1)) for value in targets]
    if sample_weight is None:
        return weights
    own = [sample_weight] * len(targets) if isinstance(sample_weight, int | float) else sample_weight
    pairs = zip(weights, _column("sample_weight", own, len(targets)), strict=True)
    return [weight * _weight("sample_weight", more) for weight, more in pairs]


def _weighed(dataset: Dataset, weights: list[Fraction]) -> Dataset:
    """Without the rows that weigh nothing, which the model never saw."""
    if set(weights) == {1}:
        return dataset
    if not (kept := [row for row, weight in enumerate(weights) if weight]):
        raise refusal("fitted.negative", name="sample_weight")
    *features, target = (c.with_values(tuple(c.values[r] for r in kept)) for c in (*dataset.features, dataset.target))
    labels, are_decimal = tuple(dataset.labels[row] for row in kept), "/" not in "".join(map(decimal_text, weights))
    notices = (Message("fitted.weightless", n=len(weights) - len(kept)),) * (len(kept) < len(weights))
    name = "sample_weight" if any(column.name == "weight" for column in (*features, target)) else "weight"
    own = Weights(tuple(filter(None, weights)), (name,), labels, are_decimal)
    return replace(dataset, labels=labels, features=tuple(features), target=target, notices=notices, weights=own)
