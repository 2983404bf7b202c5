"""The ways of working an impurity by hand. A student keeps one habit throughout a paper.

Floats will do here, since every result is cut to a few places.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from itertools import product

BASES = {"2": 2, "e": math.e, "10": 10}
_NOISE = 1e-6
"""In units of the last place. It keeps 0.29 from being truncated to 0.28 because its float is a little less."""


@dataclass(frozen=True, slots=True)
class Rounding:
    places: int
    truncates: bool

    def units(self, number: float) -> int:
        """The number as it is written down, in units of its last place."""
        whole = int(abs(number) * 10**self.places + (_NOISE if self.truncates else 0.5 + _NOISE))
        return whole if number >= 0 else -whole

    def whole(self, figures: Iterable[float]) -> list[float]:
        """Figures that are in units of the last place already, as they are written down. None is far below 0."""
        up = _NOISE if self.truncates else 0.5 + _NOISE
        return [(figure + up) // 1 for figure in figures]

    def __call__(self, number: float, wanted: bool = True) -> float:
        """`wanted` is whether this is a step at which the student writes the number down."""
        return float(self.units(number) / 10**self.places) if wanted else number


def roundings(places: int) -> tuple[Rounding, Rounding]:
    return Rounding(places, truncates=False), Rounding(places, truncates=True)


class Form(Enum):
    DEFINITION = auto()
    """−Σ p log p, and 1 − Σ p²."""
    BY_SHARES = auto()
    """log n − Σ p log c, and Σ p(1 − p)."""
    SHORTEST = auto()
    """log n − (Σ c log c) / n, and 2pq for two classes."""


@dataclass(frozen=True, slots=True)
class Habit:
    cut: Rounding
    key: str | None
    """The base of the calculator's key that she presses for log₂ if it has none, or "table" for the paper's table."""
    converts_once: bool
    """Whether she changes the base once for each entropy, and not for each logarithm."""
    form: Form
    cuts_shares: bool
    cuts_logarithms: bool
    cuts_terms: bool

    def entropy(self, counts: Sequence[float], base: str) -> float:
        cut, n, table = self.cut, sum(counts), self.key == "table"
        key = BASES.get(str(self.key), BASES[base])
        divisor = cut(math.log(BASES[base], key), self.cuts_logarithms)

        def log(number: float) -> float:
            read = math.log(number, key)
            read = cut(round(read, cut.places + 1) if table else read, self.cuts_logarithms)
            return read if self.converts_once else cut(read / divisor, self.cuts_logarithms)

        shares = [(k, cut(k / n, self.cuts_shares) or k / n) for k in counts]
        if self.form is Form.DEFINITION:
            total = sum(cut(p * (log(n) - log(k) if table else -log(p)), self.cuts_terms) for k, p in shares)
        elif self.form is Form.BY_SHARES:
            total = log(n) - sum(cut(k / n * log(k), self.cuts_terms) for k in counts)
        else:
            total = log(n) - cut(sum(k * log(k) for k in counts) / n, self.cuts_terms)
        return total / divisor if self.converts_once else total

    def gini(self, counts: Sequence[float]) -> float:
        shares = [self.cut(k / sum(counts), self.cuts_shares) for k in counts]
        if self.form is Form.DEFINITION:
            return 1 - sum(self.cut(p * p, self.cuts_terms) for p in shares)
        if self.form is Form.SHORTEST and len(shares) == 2:
            return 2 * self.cut(shares[0] * shares[1], self.cuts_terms)
        return sum(self.cut(p * (1 - p), self.cuts_terms) for p in shares)

    def error(self, counts: Sequence[float]) -> float:
        return 1 - self.cut(max(counts) / sum(counts), self.cuts_shares)


@cache
def habits(cut: Rounding, base: str | None) -> tuple[Habit, ...]:
    """All that differ. `base` is None where no logarithm is taken."""
    either = False, True
    if base is None:
        ways = product(Form, either, either)
        return tuple(Habit(cut, None, False, form, shares, False, terms) for form, shares, terms in ways)
    sources = [(None, False), ("table", False), *(product(("10", "e"), either) if base == "2" else ())]
    return tuple(
        Habit(cut, key, once, form, shares, logarithms, terms)
        for (key, once), form, shares, logarithms, terms in product(sources, Form, either, either, either)
        if form is Form.DEFINITION or not shares
    )
