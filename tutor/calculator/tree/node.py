"""The tree is the trace: a node keeps its rows, its candidates, the winner and why it stopped."""

from __future__ import annotations

from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property

from tutor.calculator.numbers.quantities import Linear
from tutor.calculator.tree.candidates import Candidate
from tutor.calculator.tree.choice import SplitChoice
from tutor.calculator.tree.problem import Sample
from tutor.calculator.tree.scan import scans


class Stop(StrEnum):
    EMPTY = "empty"
    PURE = "pure"
    MAX_DEPTH = "max-depth"
    MIN_ROWS = "min-rows"
    MIN_LEAF = "min-leaf"
    INSEPARABLE = "inseparable"
    ZERO_GAIN = "zero-gain"
    MIN_GAIN = "min-gain"
    MIN_IMPURITY = "min-impurity"
    PRUNED = "pruned"
    COLLAPSED = "collapsed"
    GIVEN = "given"


@dataclass(frozen=True, eq=False)
class Node:
    number: int
    """Its place in the unpruned tree, root first. Pruning keeps it."""
    depth: int
    sample: Sample
    voters: Sample
    """The rows that decide its prediction: its own or, when it has none, its parent's."""
    choice: SplitChoice | None
    """The comparison made here. A leaf has one too when the best split was turned down."""
    stop: Stop | None
    children: tuple[Node, ...] = ()
    given: bool = False
    """Whether the user's tree has it, as a test or as a leaf."""
    dictated: Candidate | None = None
    """A test that the method did not choose: the user gave it, or pruning raised it from below."""
    outcome: str | Fraction | None = None
    """The prediction of a user's leaf, where it differs from that of its rows."""

    def __repr__(self) -> str:
        return f"<Node of {len(self.sample.rows)} rows: {self.chosen or self.prediction}>"

    @property
    def raised(self) -> bool:
        """Whether pruning has moved its test up from below."""
        return bool(self.dictated) and not self.given

    @property
    def rows(self) -> tuple[str, ...]:
        labels = self.sample.problem.dataset.labels
        return tuple(labels[row] for row in self.sample.rows)

    @property
    def counts(self) -> dict[str, Fraction]:
        return self.sample.counts_of(self.sample.tally)

    @property
    def weight(self) -> Fraction:
        return self.sample.weight_of(self.sample.tally)

    @cached_property
    def impurity(self) -> Linear:
        return self.sample.problem.measure.impurity(self.sample.tally, self.sample.scale)

    @cached_property
    def votes(self) -> tuple[Fraction, ...]:
        if isinstance(self.outcome, str):
            return tuple(Fraction(name == self.outcome) for name in self.counts)
        return self.sample.problem.measure.votes(self.voters.tally) if self.outcome is None else (self.outcome,)

    @cached_property
    def prediction(self) -> str | Fraction:
        problem = self.sample.problem
        by_count = self.outcome is None and not problem.settings.regression  # then no share need be reduced
        return problem.measure.outcome(self.voters.tally if by_count else self.votes)

    def list_candidates(self) -> Iterator[Candidate]:
        """Every candidate. Most are made again here, since a big tree cannot keep them all."""
        choice, own = self.choice, self.dictated
        kept = {candidate.index: candidate for tie in (choice.column_bests if choice else ()) for candidate in tie}
        if choice and not own and len(kept) == choice.size:
            yield from kept.values()
            return
        kept |= {own.index: own} if own else {}
        for scan in scans(self.sample) if choice or own else ():
            yield from (kept.get(scan.start + i) or scan.candidate(i) for i in range(len(scan.tallies)))
        if own and own.index == sum(len(scan.tallies) for scan in scans(self.sample)):
            yield own

    @cached_property
    def candidates(self) -> tuple[Candidate, ...]:
        return tuple(self.list_candidates())

    @property
    def chosen(self) -> Candidate | None:
        return (self.dictated or (self.choice.winner if self.choice else None)) if self.children else None

    @property
    def tied(self) -> tuple[Candidate, ...]:
        if self.choice and self.children and self.dictated:
            others = tuple(candidate for candidate in self.choice.best if candidate.index != self.dictated.index)
            return others if len(others) < len(self.choice.best) else ()
        return self.choice.tied if self.choice and self.children else ()

    def walk(self) -> Iterator[Node]:
        """This node and all below it, each before its children."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending += reversed(node.children)


def cut_back(root: Node, cut: Container[int]) -> Node:
    """The tree in which the nodes with these numbers are leaves."""
    made: dict[Node, Node] = {}
    for node in reversed(list(root.walk())):
        if node.number in cut and node.children:
            made[node] = replace(node, children=(), stop=Stop.PRUNED)
        else:
            made[node] = replace(node, children=tuple(made[child] for child in node.children))
    return made[root]
