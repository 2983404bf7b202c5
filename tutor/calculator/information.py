"""Impurities of counts that come with no table: a distribution, splits of one node, or a joint distribution."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from tutor.calculator.numbers.quantities import (
    ClassImpurity,
    Entropy,
    Gain,
    GainRatio,
    Gini,
    Misclassification,
    Remainder,
)
from tutor.calculator.settings import Settings
from tutor.dataset import Column, Dataset

_IMPURITIES: dict[str, type[Entropy | Gini | Misclassification]] = {
    "entropy": Entropy,
    "gini": Gini,
    "error": Misclassification,
}


@dataclass(frozen=True)
class Division:
    """Each branch's count of each class. A distribution is one branch, and a joint table is a branch to a row."""

    settings: Settings
    name: str
    branches: tuple[str, ...]
    classes: tuple[str, ...]
    counts: tuple[tuple[int, ...], ...]
    scale: int = 1
    """A count stands for count / scale."""

    def _impurity(self, counts: tuple[int, ...]) -> ClassImpurity:
        return _IMPURITIES[self.settings.measure](self.settings, counts, self.scale)

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple(map(sum, self.counts))

    @cached_property
    def before(self) -> ClassImpurity:
        return self._impurity(tuple(map(sum, zip(*self.counts, strict=True))))

    @cached_property
    def parts(self) -> dict[int, ClassImpurity]:
        """By the branch's place, for those that are not empty."""
        return {side: self._impurity(counts) for side, counts in enumerate(self.counts) if any(counts)}

    @cached_property
    def remainder(self) -> Remainder:
        return Remainder(self.settings, tuple(self.parts.values()), tuple(filter(None, self.sizes)), self.scale)

    @cached_property
    def gain(self) -> Gain:
        return Gain(self.settings, self.before, self.remainder, 1, 1, self.scale)

    @cached_property
    def split_info(self) -> Entropy:
        return Entropy(self.settings, self.sizes, self.scale)

    @cached_property
    def gain_ratio(self) -> GainRatio:
        return GainRatio(self.settings, self.gain, self.split_info)


@dataclass(frozen=True)
class Joint:
    by_row: Division
    other: str
    """The name of the variable whose values head the columns."""

    @cached_property
    def by_column(self) -> Division:
        rows = self.by_row
        counts = tuple(zip(*rows.counts, strict=True))
        return Division(rows.settings, self.other, rows.classes, rows.branches, counts, rows.scale)

    @cached_property
    def entropy(self) -> Entropy:
        rows = self.by_row
        return Entropy(rows.settings, tuple(count for counts in rows.counts for count in counts), rows.scale)


Counted = Division | Joint | tuple[Division, ...]
"""A distribution, a joint one, or splits to compare."""


def divisions(counted: Counted) -> Sequence[Division]:
    return counted if isinstance(counted, tuple) else [counted.by_row if isinstance(counted, Joint) else counted]


def names_of(counted: Counted) -> Dataset:
    """A table with the names alone, which decide the language and the symbols."""
    features = tuple(Column(each.name, False, each.branches) for each in divisions(counted))
    return Dataset("", ("",), None, features, Column("", False, divisions(counted)[0].classes))


def best(splits: Sequence[Division]) -> list[Division]:
    """All that share the top score."""

    def beats(a: Division, b: Division) -> bool:
        if a.settings.by_ratio:
            return a.gain_ratio.number.compare(b.gain_ratio.number) > 0
        return a.gain.number.compare(b.gain.number) > 0

    return [split for split in splits if not any(beats(other, split) for other in splits)]
