"""The figures that honest work gives, and the range that a key accepts."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import compress, product
from typing import NamedTuple

from tutor.calculator.numbers.exact import LogSum, Real, round_half_up
from tutor.calculator.numbers.quantities import (
    Average,
    ClassImpurity,
    Entropy,
    Gain,
    GainRatio,
    Gini,
    Mean,
    NetGain,
    Quantity,
    Remainder,
    SquaredError,
)
from tutor.exams.tolerance.habits import BASES, Habit, Rounding, habits, roundings
from tutor.exams.tolerance.interval import Range

_ALL_DIGITS = 15


class _Steps(NamedTuple):
    """What a student writes down between the impurities and her result. One who keeps those whole keeps all."""

    weights: bool = False
    terms: bool = False
    totals: bool = False


_WAYS = (
    _Steps(),
    _Steps(totals=True),
    _Steps(terms=True, totals=True),
    _Steps(weights=True, totals=True),
    _Steps(weights=True, terms=True, totals=True),
)


class _Calculation(NamedTuple):
    """A quantity as its kind and its numbers. Variants have the same ones over and over, so this is a cache's key."""

    kind: type[Quantity]
    numbers: tuple[float, ...]
    operands: tuple["_Calculation", ...] = ()

    @staticmethod
    def of(quantity: Quantity) -> "_Calculation":
        numbers: Iterable[float] = ()
        match quantity:
            case ClassImpurity(counts=counts, scale=scale):
                numbers = sorted(count / scale for count in counts if count)
            case Remainder(sizes=sizes) if sizes:
                numbers = (size / sum(sizes) for size in sizes)
            case NetGain():
                numbers = [math.log2(quantity.cuts) / quantity.rows]
            case Gain():
                numbers = [quantity.known / quantity.total]
        return _Calculation(type(quantity), tuple(numbers), tuple(map(_Calculation.of, quantity.operands)))

    def impurities(self) -> Iterator["_Calculation"]:
        yield from (impurity for part in self.operands for impurity in part.impurities()) if self.operands else [self]


def _value(number: Real) -> Fraction:
    return number.rational if number.rational is not None else number.rounded(_ALL_DIGITS)


@lru_cache(maxsize=4096)
def logarithm(number: Fraction | int, base: str) -> Fraction:
    return _value(LogSum.of_logs([(1, number.numerator), (-1, number.denominator)], 1, base))


def table_logarithm(n: int, base: str, digits: int) -> Fraction:
    """As the paper prints it: with one place more than the answers need."""
    return round_half_up(logarithm(n, base), digits + 1)


def _is_close(habit: Habit) -> bool:
    """A written log₁₀ is divided by 0.301, so that habit strays three times as far as the others."""
    return not (habit.key == "10" and habit.cuts_logarithms)


def honest(quantity: Quantity, among: Callable[[Habit], bool] | None = None) -> Range:
    """From the least to the most that the habits give, or some of them. It may hold what is impossible."""
    settings, digits = quantity.settings, quantity.settings.digits
    printed = Range.at(quantity.printed)
    if isinstance(quantity, Mean):
        return printed | Range.at(_value(quantity.number)).out_to(digits)
    if settings.regression:
        # Each row's square may be written down. One habit moves them all one way, so a gain is no further out.
        return printed.widened(Fraction(math.ceil(_rows(quantity)), 10**digits))
    base = settings.log_base if settings.measure == "entropy" else None
    some, every = _by_habit(_Calculation.of(quantity), digits, base, among or _is_close)
    return printed | (some if among else every)


def on_the_way(quantity: Quantity) -> Range:
    """What a figure that no question asks for may have come to. For a remainder a bound will do, and is quicker."""
    if not isinstance(quantity, Remainder) or not quantity.sizes:
        return honest(quantity)
    shares = (Range(size, size, sum(quantity.sizes)) for size in quantity.sizes)
    reach = sum((share * honest(part) for share, part in zip(shares, quantity.parts, strict=True)), Range.at(0))
    return reach.widened(Fraction(1, 10**quantity.settings.digits)).out_to(quantity.settings.digits)


def _rows(quantity: Quantity) -> Fraction:
    if isinstance(quantity, SquaredError):
        return quantity.total * (quantity.total > 1)
    return sum(map(_rows, quantity.operands[: 1 if isinstance(quantity, Gain) else None]), Fraction())


def possible(quantity: Quantity) -> Range:
    """No figure is negative, no impurity is above that of even classes, and no ratio is above 1."""
    digits = quantity.settings.digits
    match quantity:
        case Mean():
            return honest(quantity).widened(Fraction(1))
        case GainRatio():
            return Range.between(0, 1)
        case Entropy(counts=counts):
            most = math.log(sum(map(bool, counts)) or 1, BASES[quantity.settings.log_base])
        case ClassImpurity(counts=counts):
            most = 1 - 1 / (sum(map(bool, counts)) or 1)
        case SquaredError():
            most = float(quantity.sum_squares) + 1
        case Remainder(sizes=None):
            return Range.between(0, sum(possible(part).high for part in quantity.parts))
        case _:
            return Range.between(0, max(possible(operand).high for operand in quantity.operands))
    return Range(0, Rounding(digits, truncates=False).units(most), 10**digits)


def accepted(quantity: Quantity, wrong: Sequence[float]) -> Range:
    """What the habits give, and a unit more beyond the close ones. That unit is dropped where wrong work gives it."""
    digits, reach = quantity.settings.digits, honest(quantity)
    spare = reach | honest(quantity, _is_close).widened(Fraction(1, 10**digits))
    taken = {0, *(cut.units(figure) for cut in roundings(digits) for figure in wrong)}
    low = reach.low if spare.low * 10**digits in taken else spare.low
    high = reach.high if spare.high * 10**digits in taken else spare.high
    return (Range.between(low, high) & possible(quantity)) | Range.at(quantity.printed)


@lru_cache(maxsize=8192)
def _by_habit(of: _Calculation, digits: int, base: str | None, among: Callable[[Habit], bool]) -> tuple[Range, Range]:
    """The range of some habits, and that of all."""
    some: list[float] = []
    every_end: list[float] = []
    parts = list(dict.fromkeys(of.impurities()))
    for cut, written in product(roundings(digits), (False, True)):
        # Many habits agree on every impurity, and then need not be followed apart.
        every = list(zip(*(_impurity(part, cut, base, written) for part in parts), strict=True))
        first = set(compress(every, _chosen(cut, base, among)))
        impurities = dict(zip(parts, zip(*first, *set(every) - first, strict=True), strict=True))
        for steps in _WAYS if written and of.operands else _WAYS[:1]:
            results = _worked(of, impurities, cut, steps)
            some += cut.whole([min(results[: len(first)]), max(results[: len(first)])])
            every_end += cut.whole([min(results), max(results)])
    ours, others = (Range(int(min(ends)), int(max(ends)), 10**digits) for ends in (some, every_end))
    return ours, others


@cache
def _chosen(cut: Rounding, base: str | None, among: Callable[[Habit], bool]) -> list[bool]:
    return list(map(among, habits(cut, base)))


@lru_cache(maxsize=8192)
def _impurity(of: _Calculation, cut: Rounding, base: str | None, written: bool) -> list[float]:
    """Under each habit in turn, in units of the last place."""
    if written:
        return cut.whole(_impurity(of, cut, base, False))
    if len(of.numbers) < 2:
        return [0.0] * len(habits(cut, base))
    if base:
        return [habit.entropy(of.numbers, base) * 10**cut.places for habit in habits(cut, base)]
    return [
        (habit.gini if of.kind is Gini else habit.error)(of.numbers) * 10**cut.places for habit in habits(cut, base)
    ]


def _worked(
    of: _Calculation, impurities: Mapping[_Calculation, Sequence[float]], cut: Rounding, steps: _Steps
) -> Sequence[float]:
    if not of.operands:
        return impurities[of]
    operands = [_worked(operand, impurities, cut, steps) for operand in of.operands]
    weights = [cut(share) for share in of.numbers] if steps.weights else of.numbers
    results: list[float]
    if of.kind is Remainder:
        terms = [[weight * x for x in part] for weight, part in zip(weights, operands, strict=True)]
        results = list(map(sum, zip(*(map(cut.whole, terms) if steps.terms else terms), strict=True)))
    elif of.kind is Gain:
        results = [weights[0] * (before - after) for before, after in zip(*operands, strict=True)]
    elif of.kind is NetGain:
        results = [gain - weights[0] * 10**cut.places for gain in operands[0]]
    elif of.kind is Average:
        results = [sum(gains) / len(gains) for gains in zip(*operands, strict=True)]
    else:
        assert of.kind is GainRatio
        results = [gain / (split_info or 1) * 10**cut.places for gain, split_info in zip(*operands, strict=True)]
    return cut.whole(results) if steps.totals else results
