"""Impurity measures, on tallies: tuples of integers that add up over rows."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import repeat
from math import lcm, log
from operator import add, mul, truediv

from tutor.calculator.numbers.quantities import (
    ClassImpurity,
    Entropy,
    Gain,
    Gini,
    Linear,
    Misclassification,
    SquaredError,
)
from tutor.calculator.settings import Settings
from tutor.dataset import Column

Tally = tuple[int, ...]
"""Each class's weight or, for a numeric target, (Σw, Σwy, Σwy²)."""
Tallies = Sequence[Sequence[int]]
"""Many tallies, as one list for each place in a tally."""


class Measure(ABC):
    rows: Sequence[Tally]
    """Each row's tally at weight 1."""
    zero: Tally
    averaged: bool
    """Whether the remainder weighs the branches by their size."""
    gain: type[Gain] = Gain
    sorts_categories = False
    """Whether the best groupings of categories all keep them in order of their votes (Breiman et al., 1984)."""

    @abstractmethod
    def weight(self, tally: Tally) -> int: ...

    def cover(self, tally: Tally) -> Fraction | int:
        """What the least size of a leaf is measured in."""
        return self.weight(tally)

    @abstractmethod
    def impurity(self, tally: Tally, scale: int) -> Linear: ...

    @abstractmethod
    def is_pure(self, tally: Tally) -> bool: ...

    @abstractmethod
    def votes(self, tally: Tally) -> tuple[Fraction, ...]:
        """What a leaf contributes to a prediction: the class shares, or the mean alone."""

    @abstractmethod
    def outcome(self, votes: Sequence[Fraction | int]) -> str | Fraction: ...

    @abstractmethod
    def unit(self, tally: Tally) -> int:
        """A divisor that brings the spreads at this node near 1, so that one error bound serves all."""

    @abstractmethod
    def spread(self, tally: Tally, unit: int) -> float:
        """A branch's term of the remainder in floats, up to a factor common to the node."""

    def remainders(self, below: Tallies, known: Tally, unit: int) -> Iterable[float]:
        """At each cut, the sum of the two sides' spreads."""
        above = [[whole - part for part in parts] for whole, parts in zip(known, below, strict=True)]
        return map(add, *(map(self.spread, zip(*side, strict=True), repeat(unit)) for side in (below, above)))


class ClassMeasure(Measure):
    averaged = True
    quantity: type[ClassImpurity]

    def __init__(self, target: Column, settings: Settings) -> None:
        self.settings = settings
        self.classes = target.categories
        self.zero = (0,) * len(self.classes)
        self.sorts_categories = len(self.classes) == 2 and self.quantity is not Misclassification
        ones: dict[object, Tally] = {
            name: (*self.zero[:k], 1, *self.zero[k + 1 :]) for k, name in enumerate(self.classes)
        }
        self.rows = [ones[value] for value in target.values]

    def weight(self, tally: Tally) -> int:
        return sum(tally)

    unit = weight

    def impurity(self, tally: Tally, scale: int) -> Linear:
        return self.quantity(self.settings, tally, scale)

    def is_pure(self, tally: Tally) -> bool:
        return max(tally) == sum(tally)

    def votes(self, tally: Tally) -> tuple[Fraction, ...]:
        total = sum(tally)
        return tuple(Fraction(count, total) for count in tally)

    def outcome(self, votes: Sequence[Fraction | int]) -> str:
        return self.classes[votes.index(max(votes))]


class EntropyMeasure(ClassMeasure):
    quantity = Entropy

    def spread(self, tally: Tally, unit: int) -> float:
        total = terms = 0.0
        for count in tally:
            if p := count / unit:
                total += p
                terms += p * log(p)
        return total * log(total) - terms if total else 0.0

    @cached_property
    def _n_log_n(self) -> list[float]:
        return [0.0, *(n * log(n) for n in range(1, len(self.rows) + 1))]

    def remainders(self, below: Tallies, known: Tally, unit: int) -> Iterable[float]:
        """The terms for whole counts come from a table, which makes a large dataset much faster."""
        if unit > len(self.rows):
            return super().remainders(below, known, unit)
        n_log_n, size = self._n_log_n, sum(known)
        if len(known) == 2:  # the usual case, in one pass
            (p, q), f, pairs = known, n_log_n, zip(*below, strict=True)
            return [(f[a + b] + f[size - a - b] - f[a] - f[p - a] - f[b] - f[q - b]) / unit for a, b in pairs]
        sizes: Iterable[int] = below[0]
        for counts in below[1:]:
            sizes = map(add, sizes, counts)
        terms = [n_log_n[n] + n_log_n[size - n] for n in sizes]
        for whole, counts in zip(known, below, strict=True):
            terms = [term - n_log_n[n] - n_log_n[whole - n] for term, n in zip(terms, counts, strict=True)]
        return map(truediv, terms, repeat(unit))


class GiniMeasure(ClassMeasure):
    quantity = Gini

    def spread(self, tally: Tally, unit: int) -> float:
        total = squares = 0.0
        for count in tally:
            p = count / unit
            total += p
            squares += p * p
        return total - squares / total if total else 0.0

    def remainders(self, below: Tallies, known: Tally, unit: int) -> Iterable[float]:
        """A whole column at a time, which makes a large dataset much faster."""
        above = [[whole - part for part in parts] for whole, parts in zip(known, below, strict=True)]
        terms = [sum(known) / unit] * len(below[0])
        for side in below, above:
            sizes, squares = (map(sum, zip(*x, strict=True)) for x in (side, [map(mul, c, c) for c in side]))
            terms = [term - s / (n * unit) if n else term for term, n, s in zip(terms, sizes, squares, strict=True)]
        return terms


class ErrorMeasure(ClassMeasure):
    quantity = Misclassification

    def spread(self, tally: Tally, unit: int) -> float:
        return (sum(tally) - max(tally)) / unit


class SquaredErrorMeasure(Measure):
    averaged = False
    zero: Tally = (0, 0, 0)
    sorts_categories = True

    def __init__(self, target: Column, settings: Settings) -> None:
        self.settings = settings
        values = [value for value in target.values if isinstance(value, Fraction)]
        self.denominator = lcm(*(value.denominator for value in values))
        self.rows = [(1, y, y * y) for y in (int(value * self.denominator) for value in values)]

    def weight(self, tally: Tally) -> int:
        return tally[0]

    def impurity(self, tally: Tally, scale: int) -> Linear:
        sums = (Fraction(total, scale * self.denominator**power) for power, total in enumerate(tally[:3]))
        return SquaredError(self.settings, *sums)

    def is_pure(self, tally: Tally) -> bool:
        n, total, squares = tally[:3]
        return n * squares == total * total

    def votes(self, tally: Tally) -> tuple[Fraction, ...]:
        return (Fraction(tally[1], tally[0] * self.denominator),)

    def outcome(self, votes: Sequence[Fraction | int]) -> Fraction:
        return Fraction(votes[0])

    def unit(self, tally: Tally) -> int:
        n, total, squares = tally[:3]
        return (n * squares - total * total) // n + 1

    def spread(self, tally: Tally, unit: int) -> float:
        n, total, squares = tally[:3]
        return (n * squares - total * total) / (n * unit) if n else 0.0


MEASURES: dict[str, type[EntropyMeasure | GiniMeasure | ErrorMeasure | SquaredErrorMeasure]] = {
    "entropy": EntropyMeasure,
    "gini": GiniMeasure,
    "error": ErrorMeasure,
    "squared-error": SquaredErrorMeasure,
}
