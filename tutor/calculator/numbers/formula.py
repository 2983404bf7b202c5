"""Quantities that a single pruning rule or round of boosting works out, each from its own formula."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import mpmath

from tutor.calculator.numbers import written as w
from tutor.calculator.numbers.exact import LogSum
from tutor.calculator.numbers.quantities import Linear, Quantity
from tutor.calculator.numbers.written import Form
from tutor.calculator.settings import Settings

PLACES = 50
"""The places kept of a value with no exact form, such as a quantile. A page prints at most 30."""
NOISE = Fraction(1, 10**40)
"""Approximate values that differ by less are equal."""

mp: Any = mpmath.mp.clone()
mp.dps = PLACES + 30


@dataclass(frozen=True, eq=False)
class Formula(Linear):
    result: LogSum
    write: Callable[..., Form]
    """The board form, given those of the parts."""
    parts: tuple[Quantity, ...] = ()
    symbol: str = ""
    """The key of its symbol in the wording."""
    about: object = None
    """The node that the symbol speaks of."""
    approximate: bool = False
    """Whether `result` is only the value to 50 places."""

    @property
    def number(self) -> LogSum:
        return self.result

    @property
    def operands(self) -> Sequence[Quantity]:
        return self.parts

    def formula(self, *operands: Form) -> Form:
        return self.write(*operands)

    def from_figures(self, *figures: Fraction) -> Fraction | None:
        value = w.as_sympy(self.write(*figures)).doit(places=mp.dps)
        if not value.is_finite:
            return None
        return Fraction(value.p, value.q) if value.is_Rational else close(mp.mpf(str(value.evalf(mp.dps))))

    def is_at_most(self, other: Formula, margin: Fraction = Fraction()) -> bool:
        noise = NOISE if self.approximate or other.approximate else 0
        return self.number.compare(other.number + LogSum.of(margin + noise)) <= 0


def constant(settings: Settings, number: Fraction) -> Formula:
    return Formula(settings, LogSum.of(number), lambda: w.amount(number))


def real(number: Fraction | int) -> Any:
    return mp.mpf(number.numerator) / number.denominator


def close(value: Any) -> Fraction:
    """An mpmath number to 50 places."""
    return Fraction(int(mp.nint(value * 10**PLACES)), 10**PLACES)


def total(numbers: Sequence[LogSum]) -> LogSum:
    return sum(numbers, LogSum.of(0))
