"""A question as a few options of which just one is right, for systems that can mark nothing else fairly."""

from fractions import Fraction
from itertools import chain, count, islice, pairwise
from random import Random
from typing import NamedTuple

from tutor.calculator.numbers.exact import fixed
from tutor.dataset import decimal_text
from tutor.document.wording import Wording
from tutor.exams.answers import Choice, Number, Points
from tutor.exams.paper.paper import Item
from tutor.exams.tolerance.mistakes import Mistake
from tutor.pages.quizzes.online import offered

_WRONG = 3
"""Figures, or lists of cut points, beside the right one."""


class Options(NamedTuple):
    texts: list[str]
    right: int


def options(item: Item, t: Wording, most: int | None = None) -> Options:
    """`most` limits a list of splits or classes."""
    answer, question = offered(item.question), item.question
    # The same input gives the same file, but a question's number does not tell the right option's place.
    draw = Random(f"{question.id} {answer.shown} {question.rows} {question.counts}")
    if isinstance(answer, Choice):
        texts = _choices(answer, t, most, draw)
        return Options(texts, texts.index(answer.shown))
    if isinstance(answer, Number):
        texts = _figures(item, answer, draw)
    else:
        assert isinstance(answer, Points)
        texts = _lists(item, answer, draw)
    shuffled = draw.sample(texts, len(texts))
    return Options(shuffled, shuffled.index(texts[0]))


def _choices(answer: Choice, t: Wording, most: int | None, draw: Random) -> list[str]:
    """Of answers that tie, only the key's is listed. To join them in one option would point it out."""
    wrong = [text for text in answer.choices if text not in answer.accepted]
    known = {mistake.answer for mistake in answer.mistakes}
    kept = {
        answer.shown,
        *sorted(draw.sample(wrong, len(wrong)), key=lambda text: text not in known)[: most and most - 1],
    }
    texts = [text for text in answer.choices if text in kept]
    return texts if wrong else [*texts, t.plain("paper.no_split")]


def _figures(item: Item, answer: Number, draw: Random) -> list[str]:
    """The key's first, then the known mistakes', then others as far off. No two are within each other's range.

    Most mistakes give too little, so it is drawn how many are larger. A lost sign would repeat the key's digits.
    """
    right, counted = Fraction(answer.shown), answer.is_count
    places, gap = (0, Fraction(1)) if counted else (answer.places, answer.margin + answer.unit)
    mistakes = [Fraction(wrong.answer) for wrong in answer.mistakes if wrong.mistake != Mistake.LOST_SIGN]
    step = gap if counted else max(3 * gap, abs(right) / 6)
    if item.ask.asks == "accuracy" and item.ask.row and (rows := item.ask.row.total) >= _WRONG:
        right, step = Fraction(round(right * rows), rows), Fraction(1, rows)  # or only the key's is a share of the rows

    def others(reach: int) -> list[Fraction]:
        steps = draw.sample([sign * (_WRONG * reach + n) for sign in (1, -1) for n in (1, 2, 3)], 2 * _WRONG)
        return [Fraction(fixed(right + k * step, places)) for k in steps]

    def is_possible(value: Fraction) -> bool:
        return (value >= counted or right < 0) and (value <= 1 or right > 1 or counted)

    found, known = [key := Fraction(answer.shown)], draw.sample(mistakes, len(mistakes))
    likely = [*known, *filter(is_possible, others(0) + others(1))]
    for values, wanted in (
        (known, 1),
        ((value for value in likely if value > key), draw.randint(1, _WRONG)),
        (chain(sorted(likely, key=key.__lt__), chain.from_iterable(map(others, count(2)))), _WRONG),
    ):
        for value in islice((x for x in values if all(abs(x - y) >= gap for y in found)), wanted + 1 - len(found)):
            found.append(value)
    return [fixed(value, places) for value in found]


def _lists(item: Item, answer: Points, draw: Random) -> list[str]:
    """The key's first, then what other ways to cut would give."""
    sample = item.ask.node.sample
    column = next(column for column in sample.problem.dataset.features if column.name == item.ask.of)
    values = sorted({value for row in sample.rows if isinstance(value := column.values[row], Fraction)})
    middles = [(a + b) / 2 for a, b in pairwise(values)]
    lists = middles, values[:-1], values[1:], values, [values[0], *middles, values[-1]]
    wrong = [text for text in dict.fromkeys(", ".join(map(decimal_text, x)) for x in lists) if text != answer.shown]
    return [answer.shown, *draw.sample(wrong, min(len(wrong), _WRONG))]
