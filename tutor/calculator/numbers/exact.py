"""Exact real numbers in plain integers.

Entropies and gains are a rational plus rational multiples of logarithms. The logarithms of pairwise
coprime integers are linearly independent, so equality is a matter of comparing coefficients. Everything
else (sign, rounding, the nearest float) is read from intervals that tighten until both ends agree.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import repeat
from math import gcd, inf, lcm, prod
from operator import mul, truediv
from typing import TypeVar

from mpmath.libmp import from_int, mpf_log, to_fixed

T = TypeVar("T")
Interval = tuple[int, int, int]
"""The numerators of its ends, and their positive denominator. Reducing them would cost more than it saves."""

# These factor any count up to 151², more rows than a table may have. Fractional weights go far beyond.
_SMALL_PRIMES = tuple(n for n in range(2, 150) if all(n % d for d in range(2, n)))
_PRIMORIAL = prod(_SMALL_PRIMES)
LONG = 10**12
"""Only missing values and boosting make such integers. They are factored only to settle a close call."""
_FIRST_BITS = 96
_LEADING_BITS = 10
_GUARD_BITS = 32
"""Enough while a logarithm is below 2²⁸, and the longest weight's is below 2²⁰."""


def half_up(numerator: int, denominator: int, digits: int) -> int:
    """The quotient in units of the last place, a half going away from zero."""
    units: int = (2 * abs(numerator) * 10**digits + denominator) // (2 * denominator)
    return -units if numerator < 0 else units


def round_half_up(number: Fraction, digits: int) -> Fraction:
    return Fraction(half_up(*number.as_integer_ratio(), digits), 10**digits)


def fixed(number: Fraction, digits: int) -> str:
    """The number rounded half up, with exactly that many decimals and never a negative zero."""
    return _decimal(half_up(*number.as_integer_ratio(), digits), digits)


def _decimal(units: int, digits: int) -> str:
    text = str(abs(units)).zfill(digits + 1)
    return ("-" if units < 0 else "") + (f"{text[:-digits]}.{text[-digits:]}" if digits else text)


class Real:
    """An exact real number. It is no ABC, since that makes `isinstance` several times slower."""

    is_long = False
    """Whether it has a logarithm that is not factored."""
    _bits = 0
    _tightest: Interval

    @property
    @abstractmethod
    def rational(self) -> Fraction | None:
        """The value, if it is rational."""

    @abstractmethod
    def _around(self, bits: int) -> Interval:
        """An interval around the value, which shrinks to nothing as `bits` grows."""

    def interval(self, bits: int = _FIRST_BITS) -> Interval:
        """An interval around the value, to at least this many bits."""
        if self._bits < bits:
            self._bits, self._tightest = bits, self._around(bits)
        return self._tightest

    def _settle(self, read: Callable[[int, int], T]) -> T:
        """Tightens the interval until `read`, such as a sign or a rounding, gives the same at both its ends."""
        low, high, scale = self.interval()
        answer = read(low, scale)
        while low != high and answer != read(high, scale):
            if self.rational is not None:
                return read(*self.rational.as_integer_ratio())
            low, high, scale = self.interval(2 * self._bits)
            answer = read(low, scale)
        return answer

    def equals(self, number: Fraction) -> bool:
        p, q = number.numerator, number.denominator
        return self._settle(lambda a, b: (a * q > p * b) - (a * q < p * b)) == 0

    def is_below(self, number: Fraction) -> bool:
        return self._settle(lambda a, b: a * number.denominator < number.numerator * b)

    @property
    def sign(self) -> int:
        return self._settle(lambda p, _: (p > 0) - (p < 0))

    def rounded(self, digits: int) -> Fraction:
        return Fraction(self._settle(lambda p, q: half_up(p, q, digits)), 10**digits)

    def fixed(self, digits: int) -> str:
        return _decimal(self._settle(lambda p, q: half_up(p, q, digits)), digits)

    def __float__(self) -> float:
        return self._nearest

    @cached_property
    def _nearest(self) -> float:
        return float(self._settle(truediv)) + 0.0  # adding 0.0 turns -0.0 into 0.0


class LogSum(Real):
    """(constant + Σ coefficient · log n) / denominator, with `logs` mapping each n to its coefficient."""

    def __init__(self, constant: int, denominator: int, logs: dict[int, int], base: str) -> None:
        self.constant = constant
        self.denominator = denominator
        self.logs = logs if all(logs.values()) else {n: coefficient for n, coefficient in logs.items() if coefficient}
        self.base = base
        self.is_long = bool(logs) and max(logs) >= LONG

    @staticmethod
    def of(number: Fraction | int) -> LogSum:
        return LogSum(number.numerator, number.denominator, {}, "")

    @staticmethod
    def of_logs(terms: Iterable[tuple[int, int]], denominator: int, base: str, long: float = LONG) -> LogSum:
        """Σ coefficient · log n / denominator, from pairs (coefficient, n). From `long` up, n is left whole."""
        logs: dict[int, int] = {}
        for coefficient, n in terms:
            for factor, power in _factors(n) if n < long else ((n, 1),):
                logs[factor] = logs.get(factor, 0) + coefficient * power
        constant = 0
        if base == "2":
            constant = logs.pop(2, 0)
        elif base == "10":  # log 5 = 1 - log 2
            constant = logs.pop(5, 0)
            logs[2] = logs.get(2, 0) - constant
        return LogSum(constant, denominator, logs, base)

    @staticmethod
    @lru_cache(maxsize=1024)  # small nodes share their remainders and gains: a sixth off the record of 1,000 rows
    def weighted(terms: tuple[tuple[int, LogSum], ...], divisor: int = 1) -> LogSum:
        """Σ weight · number / divisor, from pairs (weight, number). The divisor is positive."""
        pairs = [(weight // (common := gcd(weight, x.denominator)), x.denominator // common, x) for weight, x in terms]
        denominator = lcm(*[under for _, under, _ in pairs])
        logs: dict[int, int] = {}
        constant, base = 0, ""
        for over, under, number in pairs:
            factor, base = over * (denominator // under), base or number.base
            constant += number.constant * factor
            for n, coefficient in number.logs.items():
                logs[n] = logs.get(n, 0) + coefficient * factor
        return LogSum(constant, denominator * divisor, logs, base)

    def __add__(self, other: LogSum) -> LogSum:
        return LogSum.weighted(((1, self), (1, other)))

    def __mul__(self, factor: int) -> LogSum:
        common = gcd(factor, self.denominator)
        factor //= common
        logs = {n: coefficient * factor for n, coefficient in self.logs.items()}
        return LogSum(self.constant * factor, self.denominator // common, logs, self.base)

    def times(self, factor: Fraction | int) -> LogSum:
        return self * factor.numerator / factor.denominator

    def __truediv__(self, divisor: int) -> LogSum:
        """The divisor is positive."""
        return LogSum(self.constant, self.denominator * divisor, self.logs, self.base)

    def __sub__(self, other: LogSum) -> LogSum:
        return LogSum.weighted(((1, self), (-1, other)))

    def compare(self, other: LogSum) -> int:
        return (self - other).sign

    @property
    def _factored(self) -> LogSum:
        """The same number, in which a small prime divides no argument but itself."""
        return self._long_factored if self.is_long else self

    @cached_property
    def _long_factored(self) -> LogSum:
        logs = LogSum.of_logs(((c, n) for n, c in self.logs.items()), self.denominator, self.base, long=inf)
        return LogSum(self.constant + logs.constant, self.denominator, logs.logs, self.base)

    def coefficients(self, basis: list[int]) -> list[int]:
        """The coefficient of each log in a coprime basis that generates all our arguments."""
        return [sum(c * _multiplicity(factor, n) for n, c in self.logs.items()) for factor in basis]

    @cached_property
    def terms(self) -> list[tuple[Fraction, int]]:
        """Pairs (coefficient, n) of independent logarithms, the positive ones first."""
        logs = self._factored.logs
        if any(n > _SMALL_PRIMES[-1] ** 2 for n in logs):
            basis = _coprime_basis(logs)
            logs = dict(zip(basis, self._factored.coefficients(basis), strict=True))
        ordered = sorted(logs, key=lambda n: (logs[n] < 0, n))
        return [(Fraction(logs[n], self.denominator), n) for n in ordered if logs[n]]

    @property
    def rational_part(self) -> Fraction:
        return Fraction(self._factored.constant, self.denominator)

    @property
    def rational(self) -> Fraction | None:
        logs = self._factored.logs
        return None if logs and (not logs.keys().isdisjoint(_SMALL_PRIMES) or self.terms) else self.rational_part

    def multiple_of(self, other: LogSum) -> Fraction | None:
        """The rational r with self = r · other, if there is one. `other` is not zero."""
        if (self.constant, self.logs) == (other.constant, other.logs):  # as when a split's branches are pure
            return Fraction(other.denominator, self.denominator)
        a, b = self._factored, other._factored
        # The small primes are in no other argument, so they rule most pairs out before any gcd is taken.
        small = [(a.logs.get(n, 0), c) for n, c in b.logs.items() if n <= _SMALL_PRIMES[-1]]
        if small and not _proportion([(a.constant, b.constant), *small]):
            return None
        basis = _coprime_basis([*a.logs, *b.logs])
        mine, theirs = ([x.constant, *x.coefficients(basis)] for x in (a, b))
        found = _proportion(list(zip(mine, theirs, strict=True)))
        return Fraction(found[0] * other.denominator, found[1] * self.denominator) if found else None

    def _around(self, bits: int) -> Interval:
        if not self.logs:
            return self.constant, self.constant, self.denominator
        logs = map(_fixed_point_log, self.logs, repeat(self.base), repeat(bits))
        middle = sum(map(mul, self.logs.values(), logs), self.constant << bits)
        error = 2 * sum(map(abs, self.logs.values()))
        return (middle - error) // self.denominator, (middle + error) // self.denominator + 1, 1 << bits


class Quotient(Real):
    """A gain ratio: a sum of logarithms over one that is positive."""

    def __init__(self, top: LogSum, bottom: LogSum) -> None:
        self.top = top
        self.bottom = bottom
        self.is_long = top.is_long or bottom.is_long

    @cached_property
    def rational(self) -> Fraction | None:
        return self.top.multiple_of(self.bottom)

    def _around(self, bits: int) -> Interval:
        while (below := self.bottom.interval(bits))[0] <= 0:
            bits *= 2
        (low, high, scale), (least, most, below_scale) = self.top.interval(bits), below
        low, high = min(low * least, low * most), max(high * least, high * most)
        return low * below_scale, high * below_scale, scale * least * most

    def compare(self, other: Quotient) -> int:
        bits = _FIRST_BITS
        while True:
            (low, high, scale), (other_low, other_high, other_scale) = self.interval(bits), other.interval(bits)
            order = (low * other_scale > other_high * scale) - (high * other_scale < other_low * scale)
            if order or (bits == _FIRST_BITS and self._equals(other)):
                return order
            bits *= 2

    def _equals(self, other: Quotient) -> bool:
        """The cross-products agree as polynomials in the logs only if their linear factors pair up."""
        if self.rational is not None or other.rational is not None:
            return self.rational == other.rational
        factor = self.top.multiple_of(other.top)
        return factor is not None and factor == self.bottom.multiple_of(other.bottom)


class Total(Real):
    """A sum of fractions, added up only if need be: their common denominator can have millions of digits."""

    def __init__(self, terms: Iterable[Fraction]) -> None:
        self.terms = list(terms)

    @cached_property
    def rational(self) -> Fraction:
        return sum(self.terms, Fraction())

    def _around(self, bits: int) -> Interval:
        low = sum((term.numerator << bits) // term.denominator for term in self.terms)
        return low, low + len(self.terms), 1 << bits


def _proportion(pairs: list[tuple[int, int]]) -> tuple[int, int] | None:
    """p : q, if all the pairs are in that one proportion. Some second number is not zero."""
    p, q = next(pair for pair in pairs if pair[1])
    return (p, q) if all(a * q == b * p for a, b in pairs) else None


def _factors(n: int) -> tuple[tuple[int, int], ...]:
    """The small primes in n with their powers, then whatever is left."""
    factors = []
    small = gcd(n, _PRIMORIAL)
    for prime in _SMALL_PRIMES:
        if prime > small:
            break
        if small % prime == 0:
            power = _multiplicity(prime, n)
            factors.append((prime, power))
            n, small = n // prime**power, small // prime
    return (*factors, (n, 1)) if n > 1 else tuple(factors)


def _multiplicity(factor: int, n: int) -> int:
    power = 0
    while n % factor == 0:
        n //= factor
        power += 1
    return power


def _coprime_basis(numbers: Iterable[int]) -> list[int]:
    """Pairwise coprime integers of which each given one is a product, found by gcd alone."""
    basis: list[int] = []
    pending = list(set(numbers))
    while pending:
        n = pending.pop()
        for known in basis:
            if (common := gcd(n, known)) > 1:
                basis.remove(known)
                pending += {common, n // common, known // common} - {1}
                break
        else:
            basis.append(n)
    return basis


@lru_cache(maxsize=1 << 15)  # 7% off the record of 1,000 rows
def _fixed_point_log(n: int, base: str, bits: int) -> int:
    """log n · 2^bits, to within 2."""
    fine = bits + _GUARD_BITS
    natural = _natural_log(n, fine)
    return natural >> _GUARD_BITS if base == "e" else (natural << bits) // _short_log(int(base), fine)


def _natural_log(n: int, bits: int) -> int:
    """ln n = ln a + 2 artanh((n − a) / (n + a)), where a is n's leading bits. mpmath takes four times as long."""
    shift = max(n.bit_length() - _LEADING_BITS, 0)
    a = n >> shift << shift
    term = ((n - a) << bits) // (n + a)
    square, artanh, odd = term * term >> bits, 0, 1
    while term:
        artanh, term, odd = artanh + term // odd, term * square >> bits, odd + 2
    return _short_log(n >> shift, bits) + shift * _short_log(2, bits) + 2 * artanh


@lru_cache(maxsize=4096)  # 4% off the record of 300 rows with missing values
def _short_log(n: int, bits: int) -> int:
    """ln n · 2^bits, to within 2."""
    return int(to_fixed(mpf_log(from_int(n), bits + _GUARD_BITS), bits))
