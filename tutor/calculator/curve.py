"""Which depth? The error on the training rows and on held-out rows, as a tree is allowed to grow deeper."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from tutor.calculator.evaluation import row_error
from tutor.calculator.numbers.formula import Formula, constant
from tutor.calculator.tree.grow import Progress, grow
from tutor.calculator.tree.limits import check_trees
from tutor.calculator.tree.node import Node
from tutor.calculator.tree.predict import walk
from tutor.calculator.tree.problem import Sample
from tutor.dataset import Count, Rows
from tutor.messages import Message, flag, refusal


@dataclass(frozen=True)
class Errors:
    """Of one tree on some rows."""

    rows: Sequence[int]
    total: Count
    """How many rows they stand for."""
    sums: tuple[Fraction, ...]
    """The number of wrong rows, or the squared error, with the tree cut at each depth."""

    def sum_at(self, depth: int) -> Fraction:
        return self.sums[min(depth, len(self.sums) - 1)]

    def rate(self, depth: int) -> Fraction:
        return self.sum_at(depth) / self.total


@dataclass(frozen=True)
class HoldOut:
    """A tree with the rows that it was grown on and those that it is tried on."""

    root: Node
    training: Errors
    held_out: Errors


@dataclass(frozen=True)
class Curve:
    folds: tuple[HoldOut, ...]
    """Only one, with a validation table."""
    validation: Rows | None

    @property
    def depths(self) -> range:
        return range(max(len(fold.training.sums) for fold in self.folds))

    def _mean(self, errors: Sequence[Errors], depth: int) -> Formula:
        mean = sum((own.rate(depth) for own in errors), Fraction()) / len(errors)
        return constant(self.folds[0].root.sample.problem.settings, mean)

    @cached_property
    def training(self) -> list[Formula]:
        return [self._mean([fold.training for fold in self.folds], depth) for depth in self.depths]

    @cached_property
    def held_out(self) -> list[Formula]:
        return [self._mean([fold.held_out for fold in self.folds], depth) for depth in self.depths]

    @cached_property
    def best(self) -> list[int]:
        """The depths with the least held-out error. The first is the one to choose."""
        errors = [error.number.rational_part for error in self.held_out]
        return [depth for depth, error in enumerate(errors) if error == min(errors)]

    def record(self) -> dict[str, object]:
        points = [{"depth": d, "training": self.training[d], "held_out": self.held_out[d]} for d in self.depths]
        return {"curve": points, "best_depth": self.best[0]}


def curve(root: Node, validation: Rows | None, progress: Progress | None = None) -> Curve:
    """A greedy tree of a lesser depth is the top of a deeper one, so each fold grows only one."""
    problem = root.sample.problem
    dataset, count = problem.dataset, problem.settings.folds
    if validation:
        return Curve((_hold_out(root, validation, range(len(validation))),), validation)
    assert count
    if dataset.weights:
        raise refusal("models.counted", table=dataset.name, flag=flag("folds"))
    if count > len(dataset):
        raise refusal("models.folds", table=dataset.name, n=len(dataset))
    check_trees(dataset, count, "folds")
    folds: list[HoldOut] = []
    for held in _folds(len(dataset), count):
        rest = tuple(row for row in range(len(dataset)) if row not in held)
        folds.append(_hold_out(grow(problem, sample=Sample(problem, rest, (1,) * len(rest))), dataset, held))
        if progress:
            progress(Message("progress.growing"), len(folds) / count)
    return Curve(tuple(folds), None)


def _folds(rows: int, count: int) -> list[range]:
    """In the table's order. The first folds take the rows that are over, as in scikit-learn's KFold."""
    size, over = divmod(rows, count)
    starts = [fold * size + min(fold, over) for fold in range(count + 1)]
    return list(map(range, starts, starts[1:]))


def _hold_out(root: Node, rows: Rows, held: Sequence[int]) -> HoldOut:
    return HoldOut(root, _errors(root, root.sample.problem.dataset, root.sample.rows), _errors(root, rows, held))


def _errors(root: Node, table: Rows, rows: Sequence[int]) -> Errors:
    assert table.target
    levels: dict[int, set[int]] = {}
    for node in root.walk():
        levels.setdefault(node.depth, set()).add(node.number)
    sums: list[Count] = [0] * len(levels)
    rows = [row for row in rows if table.target.values[row] is not None]
    for row in rows:
        steps = walk(root, table, row).steps
        for depth, level in levels.items():
            # Only a row with a missing value takes more than one path.
            end = walk(root, table, row, level) if steps[-1].forks else steps[min(depth, len(steps) - 1)].node
            sums[depth] += table.weight(row) * row_error(table.target.values[row], end.prediction)
    return Errors(rows, table.count(rows), tuple(map(Fraction, sums)))
