"""sympy expressions that stay as a teacher writes them. `doit` gives their ordinary sympy value."""

from collections.abc import Iterable
from fractions import Fraction
from math import lcm
from typing import Any

from sympy import Add, E, Expr, Integer, Mul, Pow, Rational, S, log

from tutor.calculator.numbers.exact import LogSum, Quotient, Real, fixed
from tutor.dataset import decimal_text


class _Unevaluated(Expr):  # type: ignore[misc]  # sympy is untyped
    is_commutative = True

    def _eval_evalf(self, precision: int) -> Expr:
        return self.doit()._eval_evalf(precision)


class Share(_Unevaluated):
    """A fraction that is not reduced: 4/10 says "four of the ten rows"."""

    def doit(self, **hints: Any) -> Expr:
        part, whole = self.args
        return part.doit(**hints) / whole.doit(**hints)

    def _sympystr(self, printer: Any) -> str:
        return "/".join(str(x) if x.is_Integer else f"({printer._print(x)})" for x in self.args)

    def _latex(self, printer: Any) -> str:
        part, whole = map(printer._print, self.args)
        return rf"\frac{{{part}}}{{{whole}}}"


class Weight(_Unevaluated):
    """A fractional weight, written on one line because it stands inside a Share."""

    def doit(self, **hints: Any) -> Expr:
        return self.args[0]

    def _sympystr(self, printer: Any) -> str:
        return str(self.args[0])

    _latex = _sympystr


class Log(_Unevaluated):
    """A logarithm that keeps its base."""

    def doit(self, **hints: Any) -> Expr:
        argument, base = self.args
        return log(argument.doit(**hints)) / log(base)

    def _sympystr(self, printer: Any) -> str:
        return "log({}, {})".format(*map(printer._print, self.args))

    def _latex(self, printer: Any) -> str:
        argument, base = self.args
        return f"{log_command(str(base))} {printer._print(argument)}"


class Power(_Unevaluated):
    """A power whose exponent is not a whole number."""

    def doit(self, **hints: Any) -> Expr:
        """The hint `places` asks for a decimal, which spares the factoring of an exact root."""
        base, exponent = (part.doit(**hints) for part in self.args)
        return (base.evalf(hints["places"]) if "places" in hints else base) ** exponent

    def _latex(self, printer: Any) -> str:
        base, exponent = map(printer._print, self.args)
        return rf"\sqrt{{{base}}}" if self.args[1] is S.Half else f"{base}^{{{exponent}}}"


class FixedDecimal(_Unevaluated):
    """A decimal with a fixed number of places, standing for exactly what it says."""

    def doit(self, **hints: Any) -> Expr:
        return self.args[0]

    def _sympystr(self, printer: Any) -> str:
        value, places = self.args
        return fixed(Fraction(value.p, value.q), int(places))

    _latex = _sympystr


def log_command(base: str) -> str:
    return {"2": r"\log_2", "10": r"\log_{10}"}.get(base, r"\ln")


def rational(number: Fraction | int) -> Expr:
    return Rational(number.numerator, number.denominator)


def figure(number: Fraction, places: int) -> Expr:
    return FixedDecimal(rational(number), Integer(places))


def weight(number: Fraction) -> Expr:
    return rational(number) if number.denominator == 1 else Weight(rational(number))


def decimal(number: Fraction) -> Expr:
    """As a decimal if it has an end, as sums of cells do."""
    _, point, places = decimal_text(number).partition(".")
    return figure(number, len(places)) if point else weight(number)


def amount(number: Fraction | int) -> Expr:
    """A count or a setting that stands outside a Share: a short decimal, or else a fraction."""
    return decimal(Fraction(number)) if 10**12 % number.denominator == 0 else rational(number)


def share(part: int, whole: int, scale: int, style: str | None = None) -> Expr:
    """`style` is that of a counted table. Its probabilities stand alone, and not over 1."""
    top, bottom = Fraction(part, scale), Fraction(whole, scale)
    if style and bottom == 1 and part != whole:
        return decimal(top) if style == "decimal" else rational(top)
    if style == "decimal":
        return Share(decimal(top), decimal(bottom))
    common = lcm(top.denominator, bottom.denominator)  # no book writes a fraction of fractions
    return Share(rational(top * common), rational(bottom * common))


def logarithm(argument: Expr, base: str) -> Expr:
    return Log(argument, E if base == "e" else Integer(base))


def plus(terms: Iterable[Expr]) -> Expr:
    return Add(*terms, evaluate=False)


def times(*factors: Expr) -> Expr:
    return Mul(*factors, evaluate=False)


def minus(*factors: Expr) -> Expr:
    return times(S.NegativeOne, *factors)


def squared(number: Expr) -> Expr:
    return Pow(number, 2, evaluate=False)


def root(number: Expr) -> Expr:
    return Power(number, S.Half)


def simplest(number: Real) -> Expr:
    """The canonical value, with its terms in reading order."""
    if number.rational is not None:
        return rational(number.rational)
    if isinstance(number, Quotient):
        return Share(simplest(number.top), simplest(number.bottom))
    assert isinstance(number, LogSum)
    terms = []
    for coefficient, n in number.terms:
        factors = [rational(abs(coefficient))] if abs(coefficient) != 1 else []
        terms.append((times if coefficient > 0 else minus)(*factors, logarithm(Integer(n), number.base)))
    if constant := number.rational_part:
        terms.insert(0 if constant > 0 else len(terms), rational(constant))
    return plus(terms)
