"""One row of the table read wrongly, and roughly what that does to a node's figures.

There are hundreds of ways to misread a table, so they are sifted in floats before any is worked exactly.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import permutations, product
from operator import attrgetter
from typing import NamedTuple

from tutor.calculator.settings import Settings
from tutor.calculator.tree.problem import Sample
from tutor.calculator.tree.splits import Split
from tutor.dataset import Column, Dataset, Value
from tutor.exams.tolerance.habits import BASES

Tallies = tuple[tuple[float, ...], ...]
"""The weight of each class in each branch."""
Conditions = Mapping[str, frozenset[object]]
"""The values that lead to a node, by column."""
Sides = tuple[int | None, ...]
"""A row's branch under each of some splits, or None where it lacks the value."""
Placing = tuple[Sides, int, float]
"""A row's branches, its class and its weight."""

_MOST_ROWS = 60
_MOST_VALUES = 12
"""In a column with more, a cell is misread only as the one above or below it."""


class Misreading(NamedTuple):
    row: int
    column: str | None
    """None if the row was skipped."""
    value: Value = None

    def of(self, dataset: Dataset) -> Dataset:
        """The table as the student saw it."""
        kept = [row for row in range(len(dataset)) if self.column or row != self.row]

        def seen(column: Column) -> Column:
            values = tuple(self.cell(column, row) for row in kept)
            return replace(column, values=values, declared=column.categories, as_declared=not column.numeric)

        if weights := dataset.weights:
            values, lines = tuple(weights.values[row] for row in kept), tuple(weights.lines[row] for row in kept)
            dataset = replace(dataset, weights=replace(weights, values=values, lines=lines))
        labels, features = tuple(dataset.labels[row] for row in kept), tuple(map(seen, dataset.features))
        return replace(dataset, labels=labels, features=features, target=seen(dataset.target))

    def cell(self, column: Column, row: int) -> Value:
        return self.value if row == self.row and column.name == self.column else column.values[row]


def misreadings(dataset: Dataset) -> Iterator[Misreading]:
    """The likelier first: a wrong class, a skipped row, and then a wrong value of a feature."""
    rows = range(len(dataset) if len(dataset) <= _MOST_ROWS else 0)

    def within(column: Column) -> Iterator[Misreading]:
        for row in rows:
            near = column.values[max(row - 1, 0) : row + 2] if column.distinct[_MOST_VALUES:] else column.distinct
            others = (value for value in dict.fromkeys(near) if value not in (None, column.values[row]))
            yield from (Misreading(row, column.name, value) for value in others)

    yield from within(dataset.target)
    yield from (Misreading(row, None) for row in rows)
    for column in dataset.features:
        yield from within(column)


class Scores(NamedTuple):
    """Under the names that questions ask for them by."""

    impurity: float
    remainder: float
    gain: float
    split_info: float
    gain_ratio: float


@lru_cache(maxsize=16384)
def _scores(tallies: Tallies, unknown: float, measure: str, base: str) -> Scores:
    def impurity(counts: Sequence[float], measure: str = measure) -> float:
        shares = [count / sum(counts) for count in counts if count > 0] or [1]
        if measure == "entropy":
            return -sum(p * math.log(p, BASES[base]) for p in shares)
        return 1 - (sum(p * p for p in shares) if measure == "gini" else max(shares))

    sizes = list(map(sum, tallies))
    known, before = sum(sizes) or 1, impurity(list(map(sum, zip(*tallies, strict=True))))
    after = sum(size * impurity(branch) for size, branch in zip(sizes, tallies, strict=True)) / known
    gain, split_info = (before - after) * known / (known + unknown), impurity([*sizes, unknown], "entropy")
    return Scores(before, after, gain, split_info, gain / (split_info or 1))


def scores(tallies: Tallies, settings: Settings, unknown: float = 0) -> Scores:
    """`unknown` is the weight of the rows without a value."""
    return _scores(tallies, unknown, settings.measure, settings.log_base)


@lru_cache(maxsize=4096)
def _miscounts(tallies: Tallies, only_classes: bool) -> list[Tallies]:
    branches, classes = range(len(tallies)), range(len(tallies[0]))
    found: list[Tallies] = []
    moves = [((b, c), (b, read)) for b, (c, read) in product(branches, permutations(classes, 2))]
    if not only_classes:
        moves += [((b, c), (to, c)) for b, c, to in product(branches, classes, [*branches, -1]) if to != b]
    for (b, c), (to, read) in moves:
        if tallies[b][c] >= 1:
            counts = [*map(list, tallies), [0.0] * len(classes)]  # the last is for a row that is skipped
            counts[b][c] -= 1
            counts[to][read] += 1
            found.append(tuple(sorted(map(tuple, counts[:-1]))))
    return found


def miscounted(name: str, tallies: Tallies, settings: Settings, only_classes: bool = False) -> list[float]:
    """How a score changes when one row is given another class, or else is skipped or put in another branch."""
    tallies = tuple(sorted(tallies))
    right, *others = (getattr(scores(each, settings), name) for each in (tallies, *_miscounts(tallies, only_classes)))
    return [figure - right for figure in others if abs(figure - right) > 1e-9]


@dataclass(frozen=True)
class Recount:
    """A node's rows, counted again as a student counts them who has misread one."""

    sample: Sample
    conditions: Conditions
    splits: Sequence[Split]
    """Of one column. She scores the best of them, or with none the node itself."""

    def scores(self, misreadings: Sequence[Misreading]) -> list[Scores]:
        """Under each. Rows of one class and branch are misread to the same effect, which is scored once."""
        target = self.sample.problem.dataset.target
        bearing = {None, target.name, *self.conditions, *(split.source.column.name for split in self.splits[:1])}
        moves = [self._move(each) if each.column in bearing else None for each in misreadings]
        scored = {move: self._scored(move) for move in set(moves)}
        return [scored[move] for move in moves]

    @cached_property
    def _weights(self) -> dict[int, float]:
        return {row: w / self.sample.scale for row, w in zip(self.sample.rows, self.sample.weights, strict=True)}

    @cached_property
    def _sides(self) -> list[Sides]:
        """By row."""
        every = range(len(self.sample.problem.dataset))
        return list(zip(*(split.branches_of(every) for split in self.splits), strict=True)) or [(0,)] * len(every)

    @cached_property
    def _classes(self) -> list[int]:
        target = self.sample.problem.dataset.target
        return [target.categories.index(str(value)) for value in target.values]

    @cached_property
    def _counts(self) -> list[list[list[float]]]:
        """For each split, the weight of each class in each branch, and last among the rows that lack the value."""
        classes = len(self.sample.problem.dataset.target.categories)
        sizes = [len(split.labels) + 1 for split in self.splits] or [2]
        found = [[[0.0] * classes for _ in range(size)] for size in sizes]
        for row, weight in self._weights.items():
            _add(found, (self._sides[row], self._classes[row], weight))
        return found

    def _move(self, misreading: Misreading) -> tuple[Placing, Placing] | None:
        """What is taken out of the true counts, and what is put back as she read it."""
        dataset, (row, name, value) = self.sample.problem.dataset, misreading
        weight = seen = self._weights.get(row, 0)
        if name is None or name in self.conditions:
            tested = (column for column in dataset.features if column.name in self.conditions)
            is_inside = name and all(misreading.cell(c, row) in self.conditions[c.name] for c in tested)
            seen = float(dataset.weight(row)) if is_inside else 0
        if not weight and not seen:
            return None
        sides, own = self._sides[row], self._classes[row]
        out = sides, own, -weight
        if name == dataset.target.name:
            own = dataset.target.categories.index(str(value))
        elif self.splits and name == self.splits[0].source.column.name:
            assert isinstance(value, str | Fraction)
            sides = tuple([split.branch_of(value) for split in self.splits])
        return out, (sides, own, seen)

    def _scored(self, move: tuple[Placing, Placing] | None) -> Scores:
        found, settings = [list(map(list, counts)) for counts in self._counts], self.sample.problem.settings
        for placing in move or ():
            _add(found, placing)
        each = [scores(tuple(map(tuple, counts[:-1])), settings, sum(counts[-1])) for counts in found]
        return max(each, key=attrgetter("gain"))


def _add(found: list[list[list[float]]], placing: Placing) -> None:
    sides, own, weight = placing
    for counts, side in zip(found, sides, strict=True):
        counts[-1 if side is None else side][own] += weight
