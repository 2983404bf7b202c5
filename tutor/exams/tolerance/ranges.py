"""The range that honest work can reach.

At every step a student may keep all the digits, round, or truncate, to the paper's number of places or
more. Logarithms may come from a calculator or from the paper's table. Interval arithmetic covers every mix.
The `shortcuts` are change of base, log n − (Σ c log c) / n, and Gini as Σ p(1 − p).
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, partial
from math import gcd

from tutor.calculator.numbers.exact import LogSum, Real, round_half_up
from tutor.calculator.numbers.quantities import (
    Average,
    Entropy,
    Gain,
    GainRatio,
    Gini,
    Mean,
    Misclassification,
    Quantity,
    Remainder,
    SquaredError,
)
from tutor.exams.tolerance.alike import once_for_alike
from tutor.exams.tolerance.interval import Range, total

_ALL_DIGITS = 15


def _value(number: Real) -> Fraction:
    return number.rational if number.rational is not None else number.rounded(_ALL_DIGITS)


# Small tables have the same few counts over and over.
@lru_cache(maxsize=4096)
def logarithm(number: Fraction | int, base: str) -> Fraction:
    return _value(LogSum.of_logs([(1, number.numerator), (-1, number.denominator)], 1, base))


def table_logarithm(n: int, base: str, digits: int) -> Fraction:
    """As the paper prints it: with one place more than the answers need."""
    return round_half_up(logarithm(n, base), digits + 1)


@lru_cache(maxsize=4096)
def _looked_up(n: Fraction | int, base: str, digits: int) -> Range:
    return Range.at(logarithm(n, base)).noted(digits)


@lru_cache(maxsize=4096)
def _share(part: int, whole: int, digits: int) -> Range:
    return Range.at(Fraction(part, whole)).noted(digits)


@once_for_alike
def honest(quantity: Quantity, shortcuts: bool) -> Range:
    digits = quantity.settings.digits
    reach = _step_by_step(quantity, shortcuts) | Range.at(quantity.printed)
    number = quantity.number
    if isinstance(number, LogSum):
        reach |= _from_exact_form(number.rational_part, number.terms, number.base, digits)
    return (reach | Range.at(_value(number))).noted(digits)


def _from_exact_form(constant: Fraction, terms: list[tuple[Fraction, int]], base: str, digits: int) -> Range:
    """Simplify first, and only then look up the logarithms."""
    products = ((Range.at(c) * _looked_up(n, base, digits)).noted(digits) for c, n in terms)
    return total(products) + Range.at(constant).noted(digits)


def _step_by_step(quantity: Quantity, shortcuts: bool) -> Range:
    digits, base = quantity.settings.digits, quantity.settings.log_base
    operands = [_step_by_step(operand, shortcuts).noted(digits) for operand in quantity.operands]
    match quantity:
        case Entropy(counts=counts):
            return _entropy(tuple(sorted(filter(None, counts))), base, digits, shortcuts)
        case Gini(counts=counts):
            return _gini(tuple(sorted(filter(None, counts))), digits, shortcuts)
        case Misclassification(counts=counts):
            return Range.at(1) - _share(max(counts), sum(counts), digits)
        case Remainder(sizes=sizes) if sizes:
            weights = (_share(size, sum(sizes), digits) for size in sizes)
            return total((w * part).noted(digits) for w, part in zip(weights, operands, strict=True))
        case SquaredError(total=n):  # each row's square may be written down, and so may the mean
            return Range.at(_value(quantity.number)).widened((n + 1) / 10**digits if n > 1 else Fraction(0))
        case Mean():
            return Range.at(_value(quantity.number))
        case Remainder():
            return total(operands)
        case Gain():
            return (operands[0] - operands[1]) * _share(quantity.known, quantity.total, digits)
        case Average():
            return total(operands) / Range.at(len(operands))
        case GainRatio():
            return operands[0] / operands[1] if operands[1].low > 0 else Range.between(0, 1)
    raise TypeError(f"{quantity!r} is not asked for in exams")


@lru_cache(maxsize=4096)
def _gini(counts: tuple[int, ...], digits: int, shortcuts: bool) -> Range:
    n, one = sum(counts), Range.at(1)
    shares = [_share(k, n, digits) for k in counts]
    reach = one - total((p * p).noted(digits) for p in shares).noted(digits)
    products = [(p * (_share(n - k, n, digits) | (one - p))).noted(digits) for k, p in zip(counts, shares, strict=True)]
    if len(counts) == 2:
        products = [products[0] | products[1]] * 2
    return reach | total(products) if shortcuts else reach


@lru_cache(maxsize=4096)
def _entropy(counts: tuple[int, ...], base: str, digits: int, shortcuts: bool) -> Range:
    if len(counts) < 2:
        return Range.at(0)

    noted = partial(_looked_up, digits=digits)
    reach = _from_logarithms(counts, partial(noted, base=base), digits, shortcuts)
    for key in ("10", "e") if shortcuts and base == "2" else ():  # a calculator has no key for log₂
        reach |= _from_logarithms(counts, partial(_changed, base=key, digits=digits), digits, True)
        reach |= _from_logarithms(counts, partial(noted, base=key), digits, True).noted(digits) * _to_bits(key, digits)
    return reach


@lru_cache
def _to_bits(base: str, digits: int) -> Range:
    return Range.at(1) / _looked_up(2, base, digits) | Range.at(1 / logarithm(2, base)).noted(digits)


@lru_cache(maxsize=4096)
def _changed(number: Fraction | int, base: str, digits: int) -> Range:
    """log₂, by way of another base."""
    return (_looked_up(number, base, digits) * _to_bits(base, digits)).noted(digits)


def _from_logarithms(
    counts: tuple[int, ...], log: Callable[[Fraction | int], Range], digits: int, shortcuts: bool
) -> Range:
    n, terms = sum(counts), []
    for k in counts:
        p, common = _share(k, n, digits), gcd(k, n)
        keyed_in = Range.at(0) - (log(p.high) | log(p.low or Fraction(k, n)))
        surprise = keyed_in | (log(n) - log(k)) | (log(n // common) - log(k // common))
        terms.append((p * surprise).noted(digits))
    # The short form: log n − Σ (k/n) log k.
    taken = total((Range.at(Fraction(k, n)) * log(k)).noted(digits) for k in counts)
    if shortcuts:
        taken |= (total(Range.at(k) * log(k) for k in counts) / Range.at(n)).noted(digits)
    return total(terms) | (log(n) - taken)
