"""A tree that someone else made, and how each of its tests becomes a candidate at its node."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from tutor.calculator.tree.candidates import Candidate
from tutor.calculator.tree.choice import SplitChoice
from tutor.calculator.tree.chooser import choose
from tutor.calculator.tree.node import Node, Stop
from tutor.calculator.tree.problem import Sample
from tutor.calculator.tree.scan import FAR, Scan, scans
from tutor.calculator.tree.splits import Split, SplitKind
from tutor.messages import refusal


@dataclass(frozen=True, slots=True)
class GivenTest:
    """A test as the user wrote it, before it is matched to a node's candidates."""

    position: int
    kind: SplitKind | None = None
    """None stands for the column's best split."""
    threshold: Fraction | None = None
    categories: tuple[str, ...] = ()
    strict: bool = False
    slack: Fraction = Fraction(0)
    """How far rounding may have moved the threshold."""
    unlisted: frozenset[str] = frozenset()
    """The categories that neither side of a two-way test names."""


@dataclass(frozen=True, slots=True)
class Given:
    """A test with its branches, a leaf, or neither: a branch that is left to be grown."""

    test: GivenTest | None = None
    branches: Mapping[int | str, Given] = field(default_factory=dict)
    """By their category at a multiway test, and else by their side."""
    outcome: str | Fraction | None = None
    slack: Fraction = Fraction(0)
    """How far rounding may have moved a numeric outcome."""
    line: int | None = None

    def key(self, split: Split, side: int) -> int | str:
        return split.categories[side] if split.kind is SplitKind.MULTIWAY else side

    def below(self, split: Split, side: int) -> Given | None:
        return self.branches.get(self.key(split, side))

    def predicts(self, outcome: str | Fraction) -> bool:
        if isinstance(self.outcome, Fraction) and isinstance(outcome, Fraction):
            return abs(self.outcome - outcome) <= self.slack
        return self.outcome == outcome

    def tests_only(self) -> Given:
        return Given(self.test, {key: branch.tests_only() for key, branch in self.branches.items()}, line=self.line)


def dictate(node: Node, given: Given) -> Node:
    """The node with the user's test or leaf in place of the method's. It has no children yet."""
    if given.test:
        choice = node.choice or choose(node.sample)
        candidate = as_candidate(given.test, node.sample, choice)
        return replace(node, choice=choice if candidate.parts else None, stop=None, given=True, dictated=candidate)
    if given.outcome is None:
        return node
    outcome = None if given.predicts(node.prediction) else given.outcome
    return replace(node, stop=node.stop or Stop.GIVEN, given=True, outcome=outcome)


def as_candidate(test: GivenTest, sample: Sample, choice: SplitChoice | None) -> Candidate:
    """It takes the index of a candidate that parts the rows in the same way, or else comes after them all."""
    problem = sample.problem
    feature = problem.features[test.position]
    scan = next((scan for scan in scans(sample) if scan.split(0).source is feature), None)
    best = {candidate.index for candidate in choice.best} if choice else set()
    if test.kind is None and scan:
        return max(scan.candidates(), key=lambda c: (c.index in best, round(c.estimate, 10)))
    if test.kind is None:  # the method may have passed the column over, for too small a branch
        if not (unlimited := next(scans(sample, every=True, features=[feature]), None)):
            raise refusal("given.constant", column=feature.column.name)
        top = max(unlimited.candidates(), key=lambda c: round(c.estimate, 10)).split
        return as_candidate(GivenTest(test.position, top.kind, top.threshold, top.categories), sample, choice)

    split = Split(feature, test.kind, test.threshold, test.categories, test.strict)
    if test.kind is SplitKind.MULTIWAY:
        keeps = problem.settings.splits == "multiway" and problem.settings.empty_branches == "keep"
        named = {*test.categories, *(feature.column.values[row] for row in sample.rows)}
        split = replace(split, categories=tuple(c for c in feature.column.categories if keeps or c in named))
    tallies = tallies_of(split, sample)
    own = Scan(sample, problem.total(tallies), [tallies], lambda _: split, choice.size if choice else 0)
    candidate = own.candidate(0) if any(own.known) else Candidate(sample, split, tallies, own.start, 0.0)
    if not scan:
        return candidate

    sizes = sorted(filter(any, tallies))
    close = (i for i, estimate in enumerate(scan.estimates) if abs(estimate - candidate.estimate) < FAR)
    alike = (scan.candidate(i) for i in close if sorted(filter(any, scan.tallies[i])) == sizes)
    same = [other for other in alike if other.partition() == candidate.partition()]
    if test.slack and not any(other.index in best for other in same):
        near = list(map(scan.candidate, _rounding_to(test, scan)))
        if meant := [other for other in near if other.index in best] or ([] if set(near) & set(same) else near):
            return meant[0]
    twin = max(same, key=lambda other: (other.split == split, other.index in best), default=candidate)
    return replace(candidate, index=twin.index, cuts=scan.cuts)


def _rounding_to(test: GivenTest, scan: Scan) -> range:
    """The places of the cuts that the test's threshold may have been rounded from."""
    assert test.threshold is not None
    places, written = range(len(scan.tallies)), test.threshold

    def distance(place: int) -> Fraction:
        return (scan.split(place).threshold or 0) - written

    return places[bisect_left(places, -test.slack, key=distance) : bisect_right(places, test.slack, key=distance)]


def tallies_of(split: Split, sample: Sample) -> tuple[tuple[int, ...], ...]:
    groups: list[list[tuple[int, ...]]] = [[] for _ in split.labels]
    for row, tally in zip(sample.rows, zip(*sample.tallies(), strict=True), strict=True):
        if (value := split.source.column.values[row]) is not None and (side := split.branch_of(value)) is not None:
            groups[side].append(tally)
    return tuple(map(sample.problem.total, groups))
