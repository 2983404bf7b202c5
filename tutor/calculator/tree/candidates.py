"""A split tried at a node, with its scores. They are worked out when first asked for."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import gcd

from tutor.calculator.numbers.quantities import Entropy, Gain, GainRatio, Linear, NetGain, Remainder
from tutor.calculator.tree.measures import Tally
from tutor.calculator.tree.problem import Sample
from tutor.calculator.tree.splits import Split, SplitKind


@dataclass(frozen=True, eq=False)
class Branch:
    """The rows with a known value that take one side of a candidate."""

    label: str
    sample: Sample
    tally: Tally

    @property
    def counts(self) -> dict[str, Fraction]:
        return self.sample.counts_of(self.tally)

    @cached_property
    def weight(self) -> Fraction:
        return self.sample.weight_of(self.tally)

    @cached_property
    def impurity(self) -> Linear:
        return self.sample.problem.measure.impurity(self.tally, self.sample.scale)


@dataclass(frozen=True)
class Candidate:
    sample: Sample
    split: Split
    tallies: tuple[Tally, ...]
    index: int
    """Its place among the node's candidates."""
    estimate: float
    """The gain in floats, up to a factor common to the node."""
    cuts: int = 0
    """How many cuts of its column J48 tried, for which it takes something off the gain."""

    def __repr__(self) -> str:
        return f"<Candidate {self.split}>"

    @property
    def feature(self) -> str:
        return self.split.feature

    @property
    def threshold(self) -> Fraction | None:
        return self.split.threshold

    @property
    def values(self) -> tuple[str, ...] | None:
        return self.split.categories if self.split.kind is SplitKind.SUBSET else None

    @cached_property
    def branches(self) -> tuple[Branch, ...]:
        pairs = zip(self.split.labels, self.tallies, strict=True)
        return tuple(Branch(label, self.sample, tally) for label, tally in pairs)

    @cached_property
    def known(self) -> Branch:
        """All the rows that have a value for this feature."""
        return Branch("", self.sample, self.sample.problem.total(self.tallies))

    @property
    def has_missing(self) -> bool:
        return self.known.tally != self.sample.tally

    @property
    def parts(self) -> bool:
        """Whether two branches have rows. Only a given test can fail to."""
        return sum(map(any, self.tallies)) > 1

    @cached_property
    def remainder(self) -> Remainder:
        problem = self.sample.problem
        filled = [branch for branch in self.branches if any(branch.tally)] or [self.known]
        sizes = tuple(filter(None, self.sizes[:-1])) or None if problem.measure.averaged else None
        return Remainder(problem.settings, tuple(branch.impurity for branch in filled), sizes, self.sample.scale)

    @cached_property
    def gain(self) -> Gain:
        sample, measure = self.sample, self.sample.problem.measure
        known, total = measure.weight(self.known.tally), measure.weight(sample.tally)
        return measure.gain(sample.problem.settings, self.known.impurity, self.remainder, known, total, sample.scale)

    @cached_property
    def net_gain(self) -> Gain | NetGain:
        if self.cuts < 2:
            return self.gain
        return NetGain(self.gain.settings, self.gain, self.cuts, self.sample.weight_of(self.sample.tally))

    @cached_property
    def sizes(self) -> Tally:
        """The weight of each branch and, last, of the rows without a value."""
        weight = self.sample.problem.measure.weight
        sizes = list(map(weight, self.tallies))
        return *sizes, weight(self.sample.tally) - sum(sizes)

    @cached_property
    def split_info(self) -> Entropy | None:
        settings = self.sample.problem.settings
        return Entropy(settings, self.sizes, self.sample.scale) if settings.by_ratio and self.parts else None

    @cached_property
    def gain_ratio(self) -> GainRatio | None:
        return GainRatio(self.gain.settings, self.net_gain, self.split_info) if self.split_info else None

    @property
    def score(self) -> Gain | GainRatio:
        return self.gain_ratio or self.gain

    def sides(self) -> list[int | None]:
        """The branch of each of the node's rows; None for a row without the value."""
        return self.split.branches_of(self.sample.rows)

    def partition(self) -> frozenset[tuple[int, ...]]:
        """How the known rows are parted, whatever the order of the branches."""
        groups: dict[int, list[int]] = {}
        for row, side in zip(self.sample.rows, self.sides(), strict=True):
            if side is not None:
                groups.setdefault(side, []).append(row)
        return frozenset(map(tuple, groups.values()))

    def divide(self) -> list[Sample]:
        """Each branch's rows. One without the value goes down every branch, in proportion to their weights."""
        sample = self.sample
        *sizes, unknown = self.sizes
        common = gcd(*sizes) or 1
        sizes = [size // common for size in sizes]
        known = (unknown and sum(sizes)) or 1
        members: list[list[tuple[int, int]]] = [[] for _ in sizes]
        for row, weight, side in zip(sample.rows, sample.weights, self.sides(), strict=True):
            if side is not None:
                members[side].append((row, weight * known))
                continue
            for branch, size in zip(members, sizes, strict=True):
                if size:
                    branch.append((row, weight * size))
        return [Sample.reduced(sample.problem, branch, sample.scale * known) for branch in members]
