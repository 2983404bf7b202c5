"""Known mistakes, and the value that each one gives."""

from dataclasses import replace
from enum import StrEnum
from fractions import Fraction
from functools import cache

from tutor.calculator.numbers.quantities import Entropy, Gain, GainRatio, Gini, Linear, Quantity, Remainder
from tutor.exams.tolerance.alike import once_for_alike
from tutor.exams.tolerance.ranges import logarithm


class Mistake(StrEnum):
    NATURAL_LOG = "natural-log"
    BASE_10_LOG = "base-10-log"
    BASE_2_LOG = "base-2-log"
    UNWEIGHTED = "unweighted"
    REMAINDER_FOR_GAIN = "remainder-for-gain"
    GINI_FOR_ENTROPY = "gini-for-entropy"
    OVER_IMPURITY = "over-impurity"
    LOST_SIGN = "lost-sign"
    SMALLEST_GAIN = "smallest-gain"
    NOT_PRUNED = "not-pruned"
    EMPTY_LEAVES = "empty-leaves"
    OTHER_TIE = "other-tie"
    TRAINING_TABLE = "training-table"
    NO_PENALTY = "no-penalty"
    ONE_PENALTY = "one-penalty"
    TRAINING_ERRORS = "training-errors"
    RATE_FOR_COUNT = "rate-for-count"
    TREE_ALONE = "tree-alone"
    NODE_FOR_TABLE = "node-for-table"
    NOT_DIVIDED = "not-divided"
    EMPTY_CELLS = "empty-cells"
    WITHOUT_ROWS = "without-rows"
    ALL_LEAVES = "all-leaves"
    FIRST_ROUND = "first-round"
    NO_HALF = "no-half"
    NOT_NORMALISED = "not-normalised"
    LAST_TREE = "last-tree"
    MEAN_FOR_SUM = "mean-for-sum"
    NOT_SQUARED = "not-squared"


_BASES = {Mistake.NATURAL_LOG: "e", Mistake.BASE_10_LOG: "10", Mistake.BASE_2_LOG: "2"}
_PLACES = 12


@once_for_alike
def mistaken_values(quantity: Quantity) -> dict[Mistake, Fraction]:
    """Only the mistakes that change the value. Those that repeat a figure of the key repeat it as it is printed."""
    settings, value = quantity.settings, quantity.number.rounded(_PLACES)
    values: dict[Mistake, Fraction] = {}
    if settings.measure == "entropy" and not isinstance(quantity, GainRatio):  # the base cancels in a ratio
        values = {mistake: value * factor for mistake, factor in _other_bases(settings.log_base).items() if value}
    for mistake, redo in _REDONE.items():
        if (redone := redo(quantity)) and redone.number.rounded(_PLACES) != value:
            values[mistake] = redone.printed
    return values | ({Mistake.LOST_SIGN: -quantity.printed} if value else {})


@cache
def _other_bases(own: str) -> dict[Mistake, Fraction]:
    """What each multiplies an entropy by."""
    return {mistake: logarithm(2, base) / logarithm(2, own) for mistake, base in _BASES.items() if base != own}


def _unweighted(quantity: Quantity) -> Remainder | Gain | GainRatio | None:
    match quantity:
        case Remainder():
            return replace(quantity, sizes=(1,) * len(quantity.parts))
        case Gain() if isinstance(remainder := _unweighted(quantity.remainder), Remainder):
            return replace(quantity, remainder=remainder)
        case GainRatio() if isinstance(gain := _unweighted(quantity.gain), Gain):
            return replace(quantity, gain=gain)
    return None


def _remainder_for_gain(quantity: Quantity) -> Quantity | None:
    match quantity:
        case Gain():
            return quantity.remainder
        case GainRatio(gain=Gain() as gain):
            return replace(quantity, gain=gain.remainder)
    return None


def _as_gini(quantity: Linear) -> Linear:
    match quantity:
        case Entropy():
            return Gini(quantity.settings, quantity.counts, quantity.scale)
        case Remainder():
            return replace(quantity, parts=tuple(map(_as_gini, quantity.parts)))
        case Gain():
            return replace(quantity, impurity=_as_gini(quantity.impurity), remainder=_as_gini(quantity.remainder))
    return quantity


def _gini_for_entropy(quantity: Quantity) -> Quantity | None:
    if isinstance(quantity, GainRatio):
        return replace(quantity, gain=_as_gini(quantity.gain))
    return _as_gini(quantity) if isinstance(quantity, Linear) and quantity.settings.measure == "entropy" else None


def _over_impurity(quantity: Quantity) -> Quantity | None:
    match quantity:
        case GainRatio(gain=Gain(impurity=impurity)) if impurity.number.sign:
            return replace(quantity, split_info=impurity)
    return None


_REDONE = {
    Mistake.UNWEIGHTED: _unweighted,
    Mistake.REMAINDER_FOR_GAIN: _remainder_for_gain,
    Mistake.GINI_FOR_ENTROPY: _gini_for_entropy,
    Mistake.OVER_IMPURITY: _over_impurity,
}
