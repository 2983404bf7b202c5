"""Refusing, early, what could not finish. The limits count work, not seconds, so they are the same everywhere."""

from collections import Counter

from tutor.calculator.tree.candidates import Candidate
from tutor.calculator.tree.node import Node
from tutor.calculator.tree.problem import Problem, onehot_name
from tutor.dataset import Dataset
from tutor.messages import flag, refusal

MAX_CLASSES = 1000
MAX_SUBSET_VALUES = 12
MAX_NODES = 100_000
MAX_WEIGHT_WORK = 8000
MAX_CHAIN_WORK = 4_000_000
MAX_ROWS_IN_ALL_TREES = 200_000
MAX_CELLS_IN_ALL_TREES = 4_000_000
MAX_CLASS_WORK = 4_000_000
MAX_GROUPING_WORK = 40_000_000
_MANY_CLASSES = 50
_SHALLOW, _DEEP = 2, 8
_CHAIN_DEPTH = 12
_CHAIN_STEP = 4


def check_problem(problem: Problem) -> None:
    dataset, splits = problem.dataset, problem.settings.splits
    if (classes := len(dataset.target.categories)) > MAX_CLASSES:
        raise refusal(
            "limits.classes",
            table=dataset.name,
            target=repr(dataset.target.name),
            n=f"{classes:,}",
            most=f"{MAX_CLASSES:,}",
        )
    for column in dataset.features:
        if splits == "subsets" and (values := len(column.categories)) > MAX_SUBSET_VALUES:
            raise refusal(
                "limits.subsets", table=dataset.name, column=repr(column.name), n=f"{values:,}", most=MAX_SUBSET_VALUES
            )
    depth = problem.settings.max_depth
    if depth is None or depth > _SHALLOW:
        _check_breadth(problem)
    if splits == "onehot":
        names = Counter(column.name for column in dataset.features if column.numeric)
        names.update(onehot_name(column, value) for column in dataset.features for value in column.categories)
        for name, times in names.items():
            if times > 1:
                raise refusal("limits.onehot", table=dataset.name, name=repr(name))


def _check_breadth(problem: Problem) -> None:
    """Many classes, or groupings that must all be tried, multiply the work at every node."""
    dataset, cure = problem.dataset, flag("max_depth", _SHALLOW)
    classes = len(dataset.target.categories)
    if classes > _MANY_CLASSES and classes * len(dataset) * len(dataset.features) > MAX_CLASS_WORK:
        raise refusal("limits.many_classes", table=dataset.name, target=repr(dataset.target.name), n=classes, cure=cure)
    if problem.settings.splits == "subsets" and (problem.settings.min_leaf or not problem.measure.sorts_categories):
        groupings = sum(2 ** len(column.categories) // 2 for column in dataset.features)
        if groupings * len(dataset) > MAX_GROUPING_WORK:
            raise refusal("limits.groupings", table=dataset.name, cure=cure)


def check_trees(dataset: Dataset, count: int, option: str) -> None:
    """For a model that grows this many trees on the table."""
    most = min(MAX_ROWS_IN_ALL_TREES, MAX_CELLS_IN_ALL_TREES // max(len(dataset.features), 1)) // len(dataset)
    if count > most:
        raise refusal("limits.trees", table=dataset.name, n=count, cure=flag(option, most))


def weight_work(node: Node) -> float:
    """Of dividing rows whose weights have been shared, counted in nodes. Reducing long fractions takes the most."""
    sample = node.sample
    return 1 + sample.scale.bit_length() ** 2 * (4 + len(sample.rows)) / 3e8 if sample.dilution > 1 else 0


def check_growth(node: Node, chosen: Candidate, work: float) -> None:
    """`work` is the `weight_work` of the tree so far."""
    problem = node.sample.problem
    name = problem.dataset.name
    if node.number > MAX_NODES:
        raise refusal("limits.nodes", table=name, most=f"{MAX_NODES:,}")
    if work > MAX_WEIGHT_WORK + 6 * len(problem.dataset):
        raise refusal("limits.weights", table=name, cure=flag("max_depth", min(node.depth, _DEEP)))
    # A tree that sheds only a few rows a level takes time in the square of the table's length.
    rows = len(node.sample.rows)
    shed = max(len(problem.dataset) - rows, 1)
    if node.depth >= _CHAIN_DEPTH and shed <= _CHAIN_STEP * node.depth:
        levels = rows * node.depth // shed
        if problem.settings.max_depth is not None:
            levels = min(levels, problem.settings.max_depth - node.depth)
        if levels * rows * len(problem.features) // 2 > MAX_CHAIN_WORK:
            column = chosen.split.source.column.name
            raise refusal("limits.chain", table=name, levels=f"{levels:,}", column=column)
