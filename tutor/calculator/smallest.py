"""A tree with the fewest leaves that fits the table as well as the greedy one, by trying every tree."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod

from tutor.calculator.tree.candidates import Candidate
from tutor.calculator.tree.chooser import choose
from tutor.calculator.tree.given import Given, GivenTest
from tutor.calculator.tree.grow import grow
from tutor.calculator.tree.node import Node
from tutor.calculator.tree.problem import Problem, Sample
from tutor.calculator.tree.scan import scans
from tutor.calculator.tree.splits import SplitKind
from tutor.dataset import Column, Dataset
from tutor.messages import refusal

MOST_STEPS = 6_000_000
"""The sets of rows that tests can pick out, times the tests to try on each."""

Front = dict[int, int]
"""The least error with so many leaves, wherever that is less than with fewer."""


def leaf_count(root: Node) -> int:
    return sum(not node.children for node in root.walk())


@dataclass(frozen=True, eq=False)
class Smallest:
    greedy: Node
    root: Node
    """The greedy tree's own, if none is smaller."""

    def record(self) -> dict[str, object]:
        return {"smallest": self.root}

    @property
    def parting(self) -> tuple[Node, Node]:
        """The first place where the two differ and the greedy tree has more leaves: its node, and the other's."""
        greedy, small = self.greedy, self.root
        while greedy.chosen and small.chosen and greedy.chosen.split == small.chosen.split:
            pairs = zip(greedy.children, small.children, strict=True)
            greedy, small = next((one, other) for one, other in pairs if leaf_count(one) > leaf_count(other))
        return greedy, small


def check_size(dataset: Dataset, splits: str, widths: int = 1) -> None:
    """`widths` is how many trade-offs of leaves against errors a set of rows may have."""
    if missing := next((column for column in dataset.features if column.has_missing), None):
        raise refusal("logic.missing", column=missing.name)

    def ways(column: Column) -> tuple[int, int]:
        """The sets of its values that can reach a node, and its tests."""
        n = len(column.distinct)
        if column.numeric:
            return n * (n + 1) // 2, n - 1
        if splits == "multiway" or n < 3:
            return n + (n > 1), 1
        return 2**n - 1, 2 ** (n - 1) - 1 if splits == "subsets" else n

    rows = len(set(zip(*(column.values for column in dataset.features), strict=True)))
    sets, tests = zip(*map(ways, dataset.features), strict=True)
    if min(prod(sets), 2**rows) * sum(tests) * widths > MOST_STEPS:
        raise refusal("logic.too_large", table=dataset.name, most=f"{MOST_STEPS:,}")


def smallest(greedy: Node) -> Smallest:
    search = _Search(greedy)
    front = search.front(search.everything)
    leaves = min(front, default=None)
    if leaves is None:
        return Smallest(greedy, greedy)
    problem = greedy.sample.problem
    return Smallest(greedy, grow(problem, given=search.tree(problem.everything(), leaves, front[leaves])))


class _Search:
    """Rows that agree in every feature make one cell, and a set of cells is the bits of an integer.

    The limit on its size keeps the recursion some hundreds deep at most.
    """

    def __init__(self, greedy: Node) -> None:
        problem: Problem = greedy.sample.problem
        whole, cells = problem.everything(), dict[tuple[int, ...], int]()
        self._cell = [
            cells.setdefault(row, len(cells)) for row in zip(*(f.codes for f in problem.features), strict=True)
        ]
        self.everything = (1 << len(cells)) - 1
        weights = [[0] * len(cells) for _ in problem.measure.zero]
        for of_class, parts in zip(weights, whole.tallies(), strict=True):
            for cell, part in zip(self._cell, parts, strict=True):
                of_class[cell] += part
        self._planes = [
            [sum(1 << cell for cell, n in enumerate(own) if n >> bit & 1) for bit in range(max(own).bit_length())]
            for own in weights
        ]
        """For each class and each bit of a weight, the cells that have it."""
        self._keeps_empty = problem.settings.splits == "multiway" and problem.settings.empty_branches == "keep"
        self._tests = list(
            dict.fromkeys(self._parts(c) for scan in scans(whole, every=True) for c in scan.candidates())
        )
        self._fronts: dict[int, Front] = {}

        leaves = [node for node in greedy.walk() if not node.children]
        wrong = (leaf.weight - leaf.counts[str(leaf.prediction)] for leaf in leaves)
        self._allowed = int(sum(wrong) * whole.scale)
        self._most_leaves = len(leaves) - 1
        unavoidable = sum(sum(cell) - max(cell) for cell in zip(*weights, strict=True))
        check_size(problem.dataset, problem.settings.splits, min(self._allowed - unavoidable + 1, len(leaves)))
        self._spare = self._allowed - unavoidable

    def _parts(self, candidate: Candidate) -> tuple[int, ...]:
        parts = [0] * len(candidate.tallies)
        for row, side in zip(candidate.sample.rows, candidate.sides(), strict=True):
            parts[side or 0] |= 1 << self._cell[row]
        return tuple(parts)

    def _error(self, cells: int) -> int:
        """Of one leaf."""
        counts = [sum((cells & plane).bit_count() << bit for bit, plane in enumerate(own)) for own in self._planes]
        return sum(counts) - max(counts)

    def front(self, cells: int) -> Front:
        if (known := self._fronts.get(cells)) is not None:
            return known
        found = {1: self._error(cells)}
        for test in self._tests if found[1] else ():
            parts = [own for part in test if (own := part & cells) or self._keeps_empty]
            if cells not in parts:
                for leaves, error in self._together(parts).items():
                    found[leaves] = min(error, found.get(leaves, error))
        front, least = Front(), min(min(found.values()) + self._spare, self._allowed) + 1
        for leaves, error in sorted(found.items()):
            if error < least and leaves <= self._most_leaves:
                front[leaves] = least = error
        self._fronts[cells] = front
        return front

    def _together(self, parts: Sequence[int]) -> Front:
        joined = self.front(parts[0])
        for part in parts[1:]:
            pairs, joined = product(joined.items(), self.front(part).items()), {}
            for (leaves, error), (more, other) in pairs:
                joined[leaves + more] = min(error + other, joined.get(leaves + more, error + other))
        return joined

    def tree(self, sample: Sample, leaves: int, error: int) -> Given:
        """Of the trees with so many leaves and errors, the one that follows the greedy choice wherever it can."""
        if leaves == 1:
            return Given(outcome=sample.problem.measure.outcome(sample.tally) if sample.rows else None)
        choice = choose(sample)
        others = sorted((c for scan in scans(sample, every=True) for c in scan.candidates()), key=lambda c: -c.estimate)
        candidate, shares = next(
            (candidate, shares)
            for candidate in ([choice.winner] if choice else []) + others
            for shares in self._shares(self._parts(candidate), leaves, error)
        )
        split = candidate.split
        test = GivenTest(split.source.position, split.kind, split.threshold, split.categories)
        keys: Sequence[int | str] = split.categories if split.kind is SplitKind.MULTIWAY else (0, 1)
        branches = zip(keys, candidate.divide(), shares, strict=True)
        return Given(test, {key: self.tree(rows, *share) for key, rows, share in branches})

    def _shares(self, parts: Sequence[int], leaves: int, error: int) -> Iterator[list[tuple[int, int]]]:
        """Each way for the branches to have just these leaves and errors between them."""
        if not parts:
            yield from [[]] * (leaves == error == 0)
        elif self._together(parts).get(leaves) == error:
            for own, wrong in self.front(parts[0]).items():
                yield from ([(own, wrong), *rest] for rest in self._shares(parts[1:], leaves - own, error - wrong))
