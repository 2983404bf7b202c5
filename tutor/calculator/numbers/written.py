"""Formulas that stay as a teacher writes them. Pages print these, and `as_sympy` gives each as a sympy expression."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from math import lcm
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from tutor.calculator.numbers.exact import LogSum, Quotient, Real
from tutor.dataset import decimal_text

if TYPE_CHECKING:
    from sympy import Expr


class Sum(NamedTuple):
    terms: tuple[Form, ...]


class Product(NamedTuple):
    factors: tuple[Form, ...]


class Share(NamedTuple):
    """A fraction that is not reduced: 4/10 says "four of the ten rows"."""

    part: Form
    whole: Form


class Weight(NamedTuple):
    """A fractional weight, written on one line because it stands inside a Share."""

    number: Fraction


class FixedDecimal(NamedTuple):
    """It stands for exactly what it says."""

    number: Fraction
    places: int


class Log(NamedTuple):
    argument: Form
    base: str


class Square(NamedTuple):
    base: Form


class Power(NamedTuple):
    base: Form
    exponent: Form


Form: TypeAlias = int | Fraction | str | Sum | Product | Share | Weight | FixedDecimal | Log | Square | Power
"""A string is a symbol, in TeX."""
HALF = Fraction(1, 2)


def as_sympy(form: Form) -> Expr:
    """Unevaluated: `doit` gives its ordinary value. Importing sympy takes as long as a small solution does."""
    from tutor.calculator.numbers.symbolic import expression

    return expression(form)


def log_command(base: str) -> str:
    return {"2": r"\log_2", "10": r"\log_{10}"}.get(base, r"\ln")


def weight(number: Fraction) -> Form:
    return number if number.denominator == 1 else Weight(number)


def decimal(number: Fraction) -> Form:
    """As a decimal if it has an end, as sums of cells do."""
    _, point, places = decimal_text(number).partition(".")
    return FixedDecimal(number, len(places)) if point else weight(number)


def amount(number: Fraction | int) -> Form:
    """A count or a setting that stands outside a Share: a short decimal, or else a fraction."""
    return decimal(Fraction(number)) if 10**12 % number.denominator == 0 else number


def share(part: int, whole: int, scale: int, style: str | None = None) -> Form:
    """`style` is that of a counted table. Its probabilities stand alone, and not over 1."""
    top, bottom = Fraction(part, scale), Fraction(whole, scale)
    if style and bottom == 1 and part != whole:
        return decimal(top) if style == "decimal" else top
    if style == "decimal":
        return Share(decimal(top), decimal(bottom))
    common = lcm(top.denominator, bottom.denominator)  # no book writes a fraction of fractions
    return Share(top * common, bottom * common)


def plus(terms: Iterable[Form]) -> Form:
    listed = tuple(terms) or (0,)
    return Sum(listed) if listed[1:] else listed[0]


def times(*factors: Form) -> Form:
    return Product(factors) if factors[1:] else factors[0]


def minus(*factors: Form) -> Form:
    return times(-1, *factors)


def root(number: Form) -> Form:
    return Power(number, HALF)


def simplest(number: Real) -> Form:
    """The canonical value, with its terms in reading order."""
    if number.rational is not None:
        return number.rational
    if isinstance(number, Quotient):
        return Share(simplest(number.top), simplest(number.bottom))
    assert isinstance(number, LogSum)
    terms = []
    for coefficient, n in number.terms:
        factors = [abs(coefficient)] if abs(coefficient) != 1 else []
        terms.append((times if coefficient > 0 else minus)(*factors, Log(n, number.base)))
    if constant := number.rational_part:
        terms.insert(0 if constant > 0 else len(terms), constant)
    return plus(terms)
