"""Wrong figures to offer beside the right one."""

from fractions import Fraction
from itertools import chain, count, islice
from random import Random

from tutor.calculator.numbers.exact import fixed
from tutor.exams.answers.number import Count, Number
from tutor.exams.tolerance.mistakes import LOST_SIGN

WRONG_OPTIONS = 3


def wrong_figures(answer: Number, draw: Random, step: Fraction | None = None) -> list[str]:
    """The known mistakes' first, and then others as far off, in multiples of `step`. None is within another's range.

    Most mistakes give too little, so it is drawn how many are larger. A lost sign would repeat the key's digits.
    """
    key, counted = answer.value, isinstance(answer, Count)
    places, gap = (0, Fraction(1)) if counted else (answer.places, answer.margin + answer.unit)
    right = round(key / step) * step if step else key
    apart = step or (gap if counted else max(3 * gap, abs(right) / 6))

    def others(reach: int) -> list[Fraction]:
        steps = [sign * (WRONG_OPTIONS * reach + n) for sign in (1, -1) for n in (1, 2, 3)]
        return [Fraction(fixed(right + k * apart, places)) for k in draw.sample(steps, len(steps))]

    def is_possible(value: Fraction) -> bool:
        return (value >= counted or right < 0) and (value <= 1 or right > 1 or counted)

    mistakes = [Fraction(wrong.answer) for wrong in answer.mistakes if wrong.mistake != LOST_SIGN]
    found, known = [key], draw.sample(mistakes, len(mistakes))
    likely = [*known, *filter(is_possible, others(0) + others(1))]
    for values, wanted in (
        (known, 1),
        ((value for value in likely if value > key), draw.randint(1, WRONG_OPTIONS)),
        (chain(sorted(likely, key=key.__lt__), chain.from_iterable(map(others, count(2)))), WRONG_OPTIONS),
    ):
        for value in islice((x for x in values if all(abs(x - y) >= gap for y in found)), wanted + 1 - len(found)):
            found.append(value)
    return [fixed(value, places) for value in found[1:]]
