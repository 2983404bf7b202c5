"""A tree with no table. A stand-in table, with one row for each leaf, lets it be a tree of ordinary nodes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import count

from tutor.calculator.settings import Settings
from tutor.calculator.single_tree import SingleTree
from tutor.calculator.tree.candidates import Candidate
from tutor.calculator.tree.given import Given
from tutor.calculator.tree.node import Node, Stop
from tutor.calculator.tree.problem import Problem, Sample
from tutor.calculator.tree.regions import tested_columns
from tutor.calculator.tree.splits import Split, SplitKind
from tutor.calculator.working import Working
from tutor.dataset import Dataset, Rows, Value, truth_of


@dataclass(frozen=True)
class Route:
    """One row's way down."""

    turns: tuple[tuple[Split, Value, int], ...]
    end: Node
    """A leaf, or a test that has no branch for the row."""
    value: Value = None
    """What the row has for that test."""

    @property
    def prediction(self) -> str | Fraction | None:
        return None if self.end.children else self.end.prediction

    @property
    def conditions(self) -> list[str]:
        return [split.condition(side) for split, _, side in self.turns]


@dataclass(frozen=True, eq=False)
class BareTree:
    given: Given
    """Whole: each of its tests is written out, and each branch ends in a leaf."""
    columns: Dataset
    """The features and the target, whose rows do not matter."""
    settings: Settings
    rows: Rows | None = None
    """To predict."""

    @cached_property
    def working(self) -> Working:
        outcomes = tuple(leaf.outcome for leaf in _leaves(self.given))
        features = tuple(column.with_values((None,) * len(outcomes)) for column in self.columns.features)
        labels = tuple(map(str, range(len(outcomes))))
        dataset = replace(
            self.columns, labels=labels, features=features, target=self.columns.target.with_values(outcomes)
        )
        problem, numbers, rows = Problem(dataset, self.settings), count(), count()

        def node(given: Given, depth: int) -> Node:
            number, test = next(numbers), given.test
            if not test or not test.kind:
                sample = Sample(problem, (next(rows),), (1,))
                return Node(number, depth, sample, sample, None, Stop.GIVEN, given=True)
            split = Split(problem.features[test.position], test.kind, test.threshold, test.categories, test.strict)
            children = tuple(node(branch, depth + 1) for branch in _branches(given))
            below = tuple(row for child in children for row in child.sample.rows)
            sample = Sample(problem, below, (1,) * len(below))
            chosen = Candidate(sample, split, tuple(child.sample.tally for child in children), 0, 0.0)
            return Node(number, depth, sample, sample, None, None, children, True, chosen)

        return Working(dataset, self.settings, SingleTree(node(self.given, 0)))

    @property
    def root(self) -> Node:
        return self.working.first_tree.root

    @cached_property
    def routes(self) -> list[Route]:
        return [self.route(self.rows, row) for row in range(len(self.rows))] if self.rows else []

    def route(self, rows: Rows, row: int) -> Route:
        node, turns = self.root, list[tuple[Split, Value, int]]()
        while node.chosen:
            split = node.chosen.split
            value = rows.features[split.source.position].values[row]
            if value is None or (side := split.branch_of(value)) is None:
                return Route(tuple(turns), node, value)
            turns.append((split, value, side))
            node = node.children[side]
        return Route(tuple(turns), node)

    @property
    def has_regions(self) -> bool:
        return len(tested_columns([self.root])) == 2

    @cached_property
    def formula(self) -> str | None:
        """The paths to the true leaves, joined by ∨. None unless every test and leaf is Boolean."""
        if not self.root.children:
            return None
        terms, pending = [], [(self.root, dict[str, bool]())]
        while pending:
            node, known = pending.pop()
            if not node.chosen:
                if (holds := truth_of(str(node.prediction))) is None or self.settings.regression:
                    return None
                terms += [" ∧ ".join("¬" * (not on) + name for name, on in known.items()) or "1"] * holds
                continue
            split = node.chosen.split
            if set(sides := branch_truths(split)) != {False, True}:
                return None
            branches = zip(node.children[::-1], sides[::-1], strict=True)
            name = split.feature
            pending += [(child, known | {name: bool(on)}) for child, on in branches if known.get(name, on) == on]
        return " ∨ ".join(f"({term})" if terms[1:] and "∧" in term else term for term in terms) or "0"


def branch_truths(split: Split) -> list[bool | None]:
    """What each branch says of its column."""
    if split.kind is SplitKind.NUMERIC:
        return [False, True] if split.threshold == Fraction(1, 2) else []
    first, *rest = map(truth_of, split.categories)
    if split.kind is SplitKind.MULTIWAY:
        return [first, *rest]
    return [] if rest or first is None else [first, not first]


def _branches(given: Given) -> list[Given]:
    assert given.test
    keys = given.test.categories if given.test.kind is SplitKind.MULTIWAY else (0, 1)
    return [given.branches[key] for key in keys]


def _leaves(given: Given) -> Iterator[Given]:
    if not given.test:
        yield given
    for branch in _branches(given) if given.test else ():
        yield from _leaves(branch)
