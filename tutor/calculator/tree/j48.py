"""Choosing a split as Weka's J48 does. It is written from the rules in docs/j48.md."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from tutor.calculator.numbers.quantities import Average
from tutor.calculator.tree.candidates import Candidate
from tutor.calculator.tree.choice import SplitChoice, Tie, best_by_gain, compare_scores, maxima
from tutor.calculator.tree.problem import Sample
from tutor.calculator.tree.scan import scans
from tutor.dataset import Column, Dataset

MANY_VALUES = Fraction(3, 10)
"""For each training row."""
SLACK = Fraction(1, 1000)
"""How far a gain may fall short of the average."""


class WekaChoice(SplitChoice):
    @cached_property
    def spent(self) -> list[Candidate]:
        """The best cuts whose gain does not pay for the number of cuts tried. Their columns drop out."""
        return [tie[0] for tie in self.column_bests if tie[0].cuts and tie[0].net_gain.number.sign <= 0]

    @cached_property
    def _live(self) -> list[Tie]:
        return [tie for tie in self.column_bests if tie[0] not in self.spent]

    @cached_property
    def many_valued(self) -> list[Candidate]:
        """Left out of the average, though they may still win."""
        dataset = self.sample.problem.dataset
        many = [not c.numeric and len(c.categories) >= MANY_VALUES * dataset.total for c in dataset.features]
        return [] if all(many) else [tie[0] for tie in self._live if many[tie[0].split.source.position]]

    @cached_property
    def average(self) -> Average | None:
        gains = tuple(tie[0].net_gain for tie in self._live if tie[0] not in self.many_valued)
        return Average(self.sample.problem.settings, gains) if gains else None

    @cached_property
    def competing(self) -> list[Tie]:
        if not self.average:
            return []
        return [tie for tie in self._live if not (tie[0].net_gain.number - self.average.number).is_below(-SLACK)]

    @cached_property
    def best(self) -> list[Candidate]:
        """Where none competes, the best of those that are turned down."""
        return maxima((tie[0] for tie in self.competing or self.column_bests), compare_scores)

    @property
    def gains_nothing(self) -> bool:
        return not self.competing or self.winner.net_gain.number.sign <= 0


def choose(sample: Sample) -> WekaChoice | None:
    """None when no split is admissible."""
    found = [(best_by_gain(scan), len(scan.tallies)) for scan in scans(sample)]
    return WekaChoice(tuple(tie for tie, _ in found), sum(size for _, size in found)) if found else None


def in_declared_order(dataset: Dataset) -> Dataset:
    """With the categories that an ARFF file declares, whether or not a row has them."""

    def ordered(columns: Sequence[Column]) -> tuple[Column, ...]:
        return tuple(replace(column, as_declared=bool(column.declared)) for column in columns)

    return replace(dataset, features=ordered(dataset.features), target=ordered([dataset.target])[0])
