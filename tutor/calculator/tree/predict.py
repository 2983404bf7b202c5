"""Walking rows down a tree."""

from collections.abc import Container
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from math import prod

from tutor.calculator.evaluation import Evaluation
from tutor.calculator.tree.node import Node
from tutor.dataset import Dataset, Rows, Value


class Turn(StrEnum):
    BRANCH = "branch"
    UNSEEN = "unseen"
    """A category that the table never had, at a two-way test: it fails to match, like any other."""
    NO_BRANCH = "no-branch"
    """A multiway split has no branch for the category, so the node itself predicts."""
    MISSING = "missing"
    """The row goes down every branch, weighted as the training rows were."""
    LEAF = "leaf"


@dataclass(frozen=True, slots=True)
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
        if value is None and (side := chosen.split.missing) is not None:
            steps.append(Visit(node, forks, Turn.BRANCH, value, side))
            pending.append((node.children[side], forks))
        elif value is None and any(chosen.known.tally):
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


@dataclass(frozen=True, eq=False)
class TreeEvaluation(Evaluation):
    root: Node
    rows: Rows

    @property
    def training(self) -> Dataset:
        return self.root.sample.problem.dataset

    @cached_property
    def ends(self) -> list[Node | Walk]:
        """Each row's leaf, or its walk. The table's own rows go down together, by their codes, which is far faster."""
        leaves: dict[int, Node] = {}
        pending = [(self.root, list(range(len(self.rows))))] if self.rows is self.training else []
        while pending:
            node, rows = pending.pop()
            if not node.chosen:
                leaves |= dict.fromkeys(rows, node)
                continue
            branches: dict[int | None, list[int]] = {}
            for row, side in zip(rows, node.chosen.split.branches_of(rows), strict=True):
                branches.setdefault(side, []).append(row)
            pending += [(node.children[side], own) for side, own in branches.items() if side is not None]
        return [leaves.get(row) or walk(self.root, self.rows, row) for row in range(len(self.rows))]

    @cached_property
    def predictions(self) -> list[str | Fraction]:
        return [end.prediction for end in self.ends]
