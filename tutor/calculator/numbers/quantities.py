"""The textbook's quantities. Each knows its exact value and how it is written on the board."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import repeat
from math import gcd
from operator import mul
from typing import TYPE_CHECKING, ClassVar

from tutor.calculator.numbers import written as w
from tutor.calculator.numbers.exact import LogSum, Quotient, Real, fixed, round_half_up
from tutor.calculator.numbers.written import Form
from tutor.calculator.settings import Settings

if TYPE_CHECKING:
    from sympy import Expr


@dataclass(frozen=True, eq=False)
class Quantity:
    """A figure with its exact value and its written form. Like `Real`, it is no ABC."""

    settings: Settings
    carried_under: ClassVar[tuple[str, ...]] = ()
    """The rounding modes that work this figure out from the printed figures of its operands."""

    @property
    @abstractmethod
    def number(self) -> Real: ...

    @property
    def operands(self) -> Sequence[Quantity]:
        return ()

    @abstractmethod
    def formula(self, *operands: Form) -> Form:
        """The board form, with these forms standing for the operands."""

    def from_figures(self, *figures: Fraction) -> Fraction | None:
        """The formula's value with these numbers standing for the operands, where that has a meaning."""
        return None

    @property
    def form(self) -> Form:
        """What a teacher puts on the board."""
        return self.formula(*(operand.form for operand in self.operands))

    @property
    def written(self) -> Expr:
        """That form as an unevaluated sympy expression."""
        return w.as_sympy(self.form)

    @property
    def exact(self) -> Expr:
        """The value as a sympy expression."""
        return w.as_sympy(w.simplest(self.number)).doit()

    @property
    def value(self) -> float:
        """The nearest float."""
        return float(self.number)

    @property
    def shown(self) -> str:
        """The decimal that the solution prints."""
        return fixed(self.printed, self.settings.digits) if self.carried else self.number.fixed(self.settings.digits)

    @property
    def carried(self) -> bool:
        return self.settings.rounding in self.carried_under

    @cached_property
    def by_hand(self) -> Fraction | None:
        """What a calculator makes of the operands as printed."""
        return self.from_figures(*(operand.printed for operand in self.operands))

    @cached_property
    def printed(self) -> Fraction:
        if self.carried and self.by_hand is not None:
            return round_half_up(self.by_hand, self.settings.digits)
        return self.number.rounded(self.settings.digits)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.shown}>"


class Linear(Quantity):
    """Any quantity but a ratio, so that it can be added and scaled exactly."""

    @property
    @abstractmethod
    def number(self) -> LogSum: ...


@dataclass(frozen=True, eq=False)
class ClassImpurity(Linear):
    counts: tuple[int, ...]
    scale: int = 1
    """Weights are kept as integers: a class weighs count / scale."""

    def share(self, count: int) -> Form:
        return w.share(count, sum(self.counts), self.scale, self.settings.weights)


class Entropy(ClassImpurity):
    """H = −Σ p log p, with 0 log 0 = 0."""

    @cached_property
    def number(self) -> LogSum:
        return _entropy(self.counts, self.settings.log_base)

    def formula(self, *operands: Form) -> Form:
        shares = [self.share(count) for count in self.counts if count]
        return w.plus(w.minus(p, w.Log(p, self.settings.log_base)) for p in shares)


@lru_cache(maxsize=4096)  # a fifth off the record of 1,000 rows
def _entropy(counts: tuple[int, ...], base: str) -> LogSum:
    """The same proportions recur all over a tree."""
    common = gcd(*counts)
    if (lowest := tuple(sorted([count // common for count in counts if count]))) != counts:
        return _entropy(lowest, base)
    n = sum(counts) or 1
    return LogSum.of_logs([(n, n), *((-count, count) for count in counts)], n, base)


class Gini(ClassImpurity):
    """Gini = 1 − Σ p²."""

    @cached_property
    def number(self) -> LogSum:
        n = sum(self.counts)
        return LogSum.of(n * n - sum(count * count for count in self.counts)) / (n * n or 1)

    def formula(self, *operands: Form) -> Form:
        squares = [w.minus(w.Square(self.share(count))) for count in self.counts if count]
        return w.plus([1, *squares]) if squares else 0


class Misclassification(ClassImpurity):
    """Err = 1 − max p."""

    @cached_property
    def number(self) -> LogSum:
        n = sum(self.counts)
        return LogSum.of(n - max(self.counts)) / (n or 1)

    def formula(self, *operands: Form) -> Form:
        n = sum(self.counts)
        return w.plus([1, w.minus(self.share(max(self.counts)))]) if n else 0


def _total(weight: Fraction, settings: Settings) -> Form:
    return w.decimal(weight) if settings.weights == "decimal" else w.weight(weight)


@dataclass(frozen=True, eq=False)
class Mean(Linear):
    """ȳ = Σy / n."""

    total: Fraction
    sum_y: Fraction

    @cached_property
    def number(self) -> LogSum:
        return LogSum.of(self.sum_y / self.total)

    def formula(self, *operands: Form) -> Form:
        return w.Share(w.decimal(self.sum_y), _total(self.total, self.settings))


@dataclass(frozen=True, eq=False)
class SquaredError(Linear):
    """SSE = Σ(y − ȳ)² = Σy² − (Σy)² / n."""

    total: Fraction
    sum_y: Fraction
    sum_squares: Fraction

    @property
    def mean(self) -> Mean:
        return Mean(self.settings, self.total, self.sum_y)

    @cached_property
    def number(self) -> LogSum:
        return LogSum.of(self.sum_squares - self.sum_y**2 / (self.total or 1))

    def formula(self, *operands: Form) -> Form:
        if not self.total:
            return 0
        correction = w.Share(w.Square(w.decimal(self.sum_y)), _total(self.total, self.settings))
        return w.plus([w.decimal(self.sum_squares), w.minus(correction)])


@dataclass(frozen=True, eq=False)
class Remainder(Linear):
    """The impurity that a split leaves: Σ share · part. Under entropy it is the conditional entropy."""

    parts: tuple[Linear, ...]
    sizes: tuple[int, ...] | None
    """None for a plain sum."""
    scale: int
    carried_under = ("stepwise",)

    @property
    def operands(self) -> Sequence[Quantity]:
        return self.parts

    @cached_property
    def number(self) -> LogSum:
        numbers = [part.number for part in self.parts]
        return LogSum.weighted(tuple(zip(self.sizes or repeat(1), numbers, strict=False)), sum(self.sizes or [1]))

    def from_figures(self, *figures: Fraction) -> Fraction:
        return sum(map(mul, self.sizes or repeat(1), figures), Fraction()) / sum(self.sizes or [1])

    def formula(self, *operands: Form) -> Form:
        if self.sizes is None:
            return w.plus(operands)
        shares = [w.share(size, sum(self.sizes), self.scale, self.settings.weights) for size in self.sizes]
        return w.plus(map(w.times, shares, operands))


@dataclass(frozen=True, eq=False)
class Average(Linear):
    parts: tuple[Linear, ...]

    @property
    def operands(self) -> Sequence[Quantity]:
        return self.parts

    @cached_property
    def number(self) -> LogSum:
        return LogSum.weighted(tuple((1, part.number) for part in self.parts), len(self.parts))

    def from_figures(self, *figures: Fraction) -> Fraction:
        return sum(figures, Fraction()) / len(figures)

    def formula(self, *operands: Form) -> Form:
        return w.Share(w.plus(operands), len(operands))


@dataclass(frozen=True, eq=False)
class Gain(Linear):
    """ρ · (impurity − remainder), both taken on the known rows, whose share of the weight is ρ."""

    impurity: Linear
    remainder: Linear
    known: int
    total: int
    scale: int
    carried_under = ("totals", "stepwise")

    @property
    def operands(self) -> Sequence[Quantity]:
        return self.impurity, self.remainder

    @cached_property
    def number(self) -> LogSum:
        known, total = (1, 1) if self.known == self.total else (self.known, self.total)
        return LogSum.weighted(((known, self.impurity.number), (-known, self.remainder.number)), total)

    def from_figures(self, *figures: Fraction) -> Fraction:
        drop = figures[0] - figures[1]
        return drop if self.known == self.total else drop * self.known / self.total

    def formula(self, *operands: Form) -> Form:
        drop = w.plus([operands[0], w.minus(operands[1])])
        if self.known == self.total:
            return drop
        return w.times(w.share(self.known, self.total, self.scale, self.settings.weights), drop)


@dataclass(frozen=True, eq=False)
class Scaled(Linear):
    """A gain with missing values, in two steps: ρ times the gain on the known rows."""

    gain: Gain
    known: int
    total: int
    scale: int
    carried_under = Gain.carried_under

    @staticmethod
    def of(gain: Gain) -> Scaled:
        return Scaled(gain.settings, replace(gain, total=gain.known), gain.known, gain.total, gain.scale)

    @property
    def operands(self) -> Sequence[Quantity]:
        return (self.gain,)

    @cached_property
    def number(self) -> LogSum:
        return self.gain.number * self.known / self.total

    def from_figures(self, *figures: Fraction) -> Fraction:
        return figures[0] * self.known / self.total

    def formula(self, *operands: Form) -> Form:
        return w.times(w.share(self.known, self.total, self.scale, self.settings.weights), *operands)


@dataclass(frozen=True, eq=False)
class NetGain(Linear):
    """J48's gain of a numeric cut: Gain − log₂(cuts) / rows."""

    gain: Linear
    cuts: int
    rows: Fraction

    @property
    def operands(self) -> Sequence[Quantity]:
        return (self.gain,)

    @property
    def _charge(self) -> LogSum:
        return LogSum.of_logs([(1, self.cuts)], 1, "2").times(1 / self.rows)

    @cached_property
    def number(self) -> LogSum:
        return self.gain.number - self._charge

    def from_figures(self, *figures: Fraction) -> Fraction:
        charge = self._charge
        return figures[0] - (charge.rounded(80) if charge.rational is None else charge.rational)

    def formula(self, *operands: Form) -> Form:
        return w.plus([operands[0], w.minus(w.Share(w.Log(self.cuts, "2"), w.weight(self.rows)))])


@dataclass(frozen=True, eq=False)
class GainRatio(Quantity):
    """Gain / SplitInfo."""

    gain: Linear
    split_info: Linear

    @property
    def operands(self) -> Sequence[Quantity]:
        return self.gain, self.split_info

    @cached_property
    def number(self) -> Quotient:
        return Quotient(self.gain.number, self.split_info.number)

    def from_figures(self, *figures: Fraction) -> Fraction | None:
        return figures[0] / figures[1] if figures[1] else None

    def formula(self, *operands: Form) -> Form:
        return w.Share(*operands)
