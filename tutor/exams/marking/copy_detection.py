"""Whether a sheet's figures fit another variant's key. A sheet is compared with all the variants at once."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from operator import or_

from tutor.exams.answers import Number
from tutor.exams.key import VariantKey


class _Ranges:
    """One question's. A set of variants is an integer with a bit for each. Floats keep the order of decimals."""

    def __init__(self, numbers: Mapping[int, Number]) -> None:
        lows, highs = (
            sorted((float(getattr(number.range, end)), 1 << place) for place, number in numbers.items())
            for end in ("low", "high")
        )
        self.lows, self.highs = ([value for value, _ in ends] for ends in (lows, highs))
        self.begun, self.ended = ([0, *accumulate((bit for _, bit in ends), or_)] for ends in (lows, highs))

    def holding(self, value: float) -> int:
        return self.begun[bisect_right(self.lows, value)] & ~self.ended[bisect_left(self.highs, value)]


class CopyDetector:
    def __init__(self, variants: Sequence[VariantKey]) -> None:
        self.variants = variants

    @cached_property
    def _ranges(self) -> dict[str, _Ranges]:
        numbers: dict[str, dict[int, Number]] = defaultdict(dict)
        for place, variant in enumerate(self.variants):
            for question in variant.questions:
                if isinstance(question.answer, Number):
                    numbers[question.id][place] = question.answer
        return {id: _Ranges(by_place) for id, by_place in numbers.items()}

    def closest(self, figures: Mapping[str, Fraction], right: int) -> str | None:
        """The variant that accepts most of the figures, if that is clearly more than are right on her own."""
        at_least = [-1]  # the variants that accept at least 0, 1, 2 … figures
        for id in figures.keys() & self._ranges.keys():
            fits = self._ranges[id].holding(float(figures[id]))
            at_least = [-1, *(more | (fewer & fits) for fewer, more in zip(at_least, [*at_least[1:], 0], strict=True))]
        most, best = max((count, variants) for count, variants in enumerate(at_least) if variants)
        clearly = most >= max(right + 2, 3) and 3 * most >= 2 * len(figures)
        return self.variants[(best & -best).bit_length() - 1].id if clearly else None
