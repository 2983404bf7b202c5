"""Walking rows down a tree."""

from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from math import prod

from tutor.calculator.numbers.exact import Total
from tutor.calculator.tree.node import Node
from tutor.dataset import Count, Rows, Value


class Turn(StrEnum):
    BRANCH = "branch"
    UNSEEN = "unseen"
    """A category that the table never had, at a two-way test: it fails to match, like any other."""
    NO_BRANCH = "no-branch"
    """A multiway split has no branch for the category, so the node itself predicts."""
    MISSING = "missing"
    """The row goes down every branch, weighted as the training rows were."""
    LEAF = "leaf"


@dataclass(frozen=True)
class Visit:
    node: Node
    forks: tuple[tuple[int, int], ...]
    """For each missing value on the way here, the weight of the branch taken and of all the branches."""
    turn: Turn
    value: Value = None
    branch: int | None = None

    @property
    def weight(self) -> Fraction:
        return Fraction(prod(part for part, _ in self.forks), prod(whole for _, whole in self.forks))


@dataclass(frozen=True)
class Walk:
    steps: tuple[Visit, ...]

    @cached_property
    def ends(self) -> list[Visit]:
        return [step for step in self.steps if step.turn in (Turn.LEAF, Turn.NO_BRANCH)]

    @cached_property
    def votes(self) -> tuple[Fraction, ...]:
        shares = ([end.weight * vote for vote in end.node.votes] for end in self.ends)
        return tuple(sum(column, Fraction()) for column in zip(*shares, strict=True))

    @property
    def prediction(self) -> str | Fraction:
        problem = self.steps[0].node.sample.problem
        if self.ends[1:] and not problem.settings.regression and not any(end.node.outcome for end in self.ends):
            # Exact weights can run to thousands of digits, so floats decide all but the close votes.
            estimates = [0.0] * len(problem.measure.zero)
            for end in self.ends:
                weight, tally = prod(part / whole for part, whole in end.forks), end.node.voters.tally
                for k, count in enumerate(tally):
                    estimates[k] += weight * (count / sum(tally))
            first, second = sorted(estimates, reverse=True)[:2]
            if first - second > 1e-9:
                return problem.dataset.target.categories[estimates.index(first)]
        return self.ends[0].node.prediction if len(self.ends) == 1 else problem.measure.outcome(self.votes)


def walk(root: Node, rows: Rows, row: int, cut: Container[int] = ()) -> Walk:
    """Follow one row. The nodes whose numbers are in `cut` count as leaves."""
    steps = []
    pending: list[tuple[Node, tuple[tuple[int, int], ...]]] = [(root, ())]
    while pending:
        node, forks = pending.pop()
        chosen = node.chosen
        if chosen is None or node.number in cut:
            steps.append(Visit(node, forks, Turn.LEAF))
            continue
        source = chosen.split.source
        value = rows.features[source.position].values[row]
        if value is None and any(chosen.known.tally):
            steps.append(Visit(node, forks, Turn.MISSING))
            sizes = chosen.sizes[:-1]
            for child, size in zip(reversed(node.children), reversed(sizes), strict=True):
                if size:
                    pending.append((child, (*forks, (size, sum(sizes)))))
        elif value is None or (side := chosen.split.branch_of(value)) is None:
            steps.append(Visit(node, forks, Turn.NO_BRANCH, value))
        else:
            unseen = isinstance(value, str) and value not in source.code
            steps.append(Visit(node, forks, Turn.UNSEEN if unseen else Turn.BRANCH, value, side))
            pending.append((node.children[side], forks))
    return Walk(tuple(steps))


@dataclass(frozen=True)
class ClassScore:
    """One class against all the others."""

    right: Count
    predicted: Count
    actual: Count

    @property
    def ratios(self) -> dict[str, tuple[Count, Count]]:
        """Each as a part and a whole, which may be 0. F1 = 2PR / (P + R), with the fractions cleared."""
        return {
            "precision": (self.right, self.predicted),
            "recall": (self.right, self.actual),
            "f1": (2 * self.right, self.predicted + self.actual),
        }


@dataclass(frozen=True, eq=False)
class Evaluation:
    """A tree's predictions for some rows, set against their targets where they have them."""

    root: Node
    rows: Rows

    def walk(self, row: int) -> Walk:
        return walk(self.root, self.rows, row)

    @cached_property
    def predictions(self) -> list[str | Fraction]:
        # A training row that has all its weight in one leaf need not be walked there again.
        is_training = self.rows is self.root.sample.problem.dataset
        leaves = (node for node in self.root.walk() if is_training and not node.children)
        whole = {row: leaf for leaf in leaves for i, row in enumerate(leaf.sample.rows) if leaf.sample.is_whole(i)}
        return [(whole.get(row) or self.walk(row)).prediction for row in range(len(self.rows))]

    @cached_property
    def pairs(self) -> dict[int, tuple[Value, Value]]:
        """Actual and predicted, for each row that has a target."""
        actuals = self.rows.target.values if self.rows.target else ()
        return {row: (actual, self.predictions[row]) for row, actual in enumerate(actuals) if actual is not None}

    @property
    def wrong(self) -> list[int]:
        return [row for row, (actual, predicted) in self.pairs.items() if actual != predicted]

    @property
    def total(self) -> Count:
        return self.rows.count(self.pairs)

    @property
    def correct(self) -> Count:
        return self.total - self.rows.count(self.wrong)

    @cached_property
    def confusion(self) -> defaultdict[tuple[Value, Value], Count]:
        counts: defaultdict[tuple[Value, Value], Count] = defaultdict(int)
        for row, pair in self.pairs.items():
            counts[pair] += self.rows.weight(row)
        return counts

    @property
    def classes(self) -> list[str]:
        """The training table's, then any that only these rows have."""
        own = self.rows.target.categories if self.rows.target else ()
        return list(dict.fromkeys([*self.root.sample.problem.dataset.target.categories, *own]))

    def score(self, name: str) -> ClassScore:
        predicted = sum(self.confusion.get((other, name), 0) for other in self.classes)
        actual = sum(self.confusion.get((name, other), 0) for other in self.classes)
        return ClassScore(self.confusion.get((name, name), 0), predicted, actual)

    @property
    def squared_error(self) -> Total:
        return Total(
            self.rows.weight(row) * (a - b) ** 2
            for row, (a, b) in self.pairs.items()
            if isinstance(a, Fraction) and isinstance(b, Fraction)
        )
