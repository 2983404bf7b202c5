"""The known mistakes in an impurity or a score, and the value that each gives. Their wording is `mistake.NAME`."""

from dataclasses import replace
from fractions import Fraction

from tutor.calculator.numbers.quantities import Entropy, Gain, GainRatio, Gini, Linear, Quantity, Remainder
from tutor.exams.tolerance.ranges import logarithm

LOST_SIGN = "lost-sign"
OTHER_BASES = {"natural-log": "e", "base-10-log": "10", "base-2-log": "2"}
_PLACES = 12


def mistaken_values(quantity: Quantity) -> dict[str, Fraction]:
    """Only the mistakes that change the value. Those that repeat a figure of the key repeat it as it is printed."""
    settings, value = quantity.settings, quantity.number.rounded(_PLACES)
    values: dict[str, Fraction] = {}
    if value and settings.measure == "entropy" and not isinstance(quantity, GainRatio):  # the base cancels in a ratio
        bits = value / logarithm(2, settings.log_base)
        values = {name: bits * logarithm(2, base) for name, base in OTHER_BASES.items() if base != settings.log_base}
    for name, redo in _REDONE.items():
        if (redone := redo(quantity)) and abs(redone.value - quantity.value) > 10**-_PLACES:
            values[name] = redone.printed
    return values | ({LOST_SIGN: -quantity.printed} if value else {})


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


def _without_known_share(quantity: Quantity) -> Quantity | None:
    match quantity:
        case Gain() if quantity.known != quantity.total:
            return replace(quantity, total=quantity.known)
        case GainRatio(gain=Gain() as gain) if gain.known != gain.total:
            return replace(quantity, gain=replace(gain, total=gain.known))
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
    "unweighted": _unweighted,
    "remainder-for-gain": _remainder_for_gain,
    "no-known-share": _without_known_share,
    "gini-for-entropy": _gini_for_entropy,
    "over-impurity": _over_impurity,
}
