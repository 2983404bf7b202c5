"""A figure, which is right within a range."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from tutor.calculator.numbers.exact import fixed, round_half_up
from tutor.exams.answers.answer import Answer, Judgement, OwnWork, Verdict, Wrong
from tutor.exams.answers.typed import Figure, read_figure
from tutor.exams.tolerance.interval import Range

CLOSE = Verdict.CLOSE.value
# No impurity comes near this, but the serial number that a spreadsheet keeps for a date does.
_DATE_SERIAL = 1000


@lru_cache(maxsize=8192)
def _value(text: str) -> Fraction:
    """The keys of many variants have the same few figures over and over."""
    return Fraction(text)


@dataclass(frozen=True)
class Operand:
    """A figure that a later one is worked from: the student's own if a question asked for it."""

    question: str | None
    low: str
    high: str


@dataclass(frozen=True, kw_only=True)
class Number(Answer):
    low: str
    high: str
    places: int
    operands: tuple[Operand, ...] = ()
    known_share: str | None = None
    """Of a gain: ρ, the share of the rows that have the value."""

    @staticmethod
    def within(value: Fraction, units: Fraction, places: int, mistakes: Mapping[str, Fraction]) -> "Number":
        """One that may be out by so many units of its last place before it is rounded or truncated."""
        reach = Range.at(value).widened(units / 10**places).noted(places).out_to(places)
        return Number.reaching(value, reach & Range.between(0, reach.high) if value > 0 else reach, places, mistakes)

    @staticmethod
    def reaching(value: Fraction, reach: Range, places: int, mistakes: Mapping[str, Fraction]) -> "Number":
        """Mistakes that it cannot tell from the right answer are left out."""
        near = reach.widened(Fraction(1, 10**places))
        wrong = tuple(Wrong(name, fixed(x, places)) for name, x in mistakes.items() if x not in near)
        shown, low, high = (fixed(x, places) for x in (value, reach.low, reach.high))
        return Number(shown=shown, low=low, high=high, places=places, mistakes=wrong)

    @cached_property
    def range(self) -> Range:
        return Range.between(_value(self.low), _value(self.high))

    @property
    def value(self) -> Fraction:
        return _value(self.shown)

    def is_beside(self, figure: str) -> bool:
        """Whether it is within a unit of the last place."""
        return _value(figure) in self._beside

    @cached_property
    def _beside(self) -> Range:
        return Range.at(self.value).widened(self.unit)

    @cached_property
    def unit(self) -> Fraction:
        return Fraction(1, 10**self.places)

    @cached_property
    def share(self) -> Range:
        """`known_share`, or else 1."""
        return Range.at(_value(self.known_share or "1"))

    @cached_property
    def margin(self) -> Fraction:
        answer = _value(self.shown)
        return max(self.range.high - answer, answer - self.range.low, self.unit)

    def range_of(self, wrong: Wrong) -> Range:
        """A mistaken value is reached with the same roundings as the right one."""
        return Range.at(_value(wrong.answer)).widened(self.margin)

    @cached_property
    def near_misses(self) -> list[tuple[str, int | None, Range]]:
        """CLOSE or a mistake, the places that a figure must have if it matters, and its range. The likeliest first."""
        fewer, answer = range(2, self.places), _value(self.shown)
        misses: list[tuple[str, int | None, Range]] = [(CLOSE, n, Range.at(answer).noted(n)) for n in fewer]
        for wrong in self.mistakes:
            reach = self.range_of(wrong)
            misses += [(wrong.mistake, None, reach), *((wrong.mistake, n, reach.noted(n)) for n in fewer[:1])]
        misses += [(CLOSE, n, self.range.noted(n)) for n in fewer]
        return misses + [(CLOSE, 1, Range.at(round_half_up(answer, 1)))] * (self.places > 1)

    def explain(self, figure: Figure) -> tuple[str, ...]:
        """CLOSE alone, or else the known mistakes that give this wrong figure."""
        fit = [name for name, n, reach in self.near_misses if n in (None, figure.places) and figure.value in reach]
        names = [CLOSE] if fit[:1] == [CLOSE] else [name for name in fit if name != CLOSE]
        return tuple(dict.fromkeys(names)) if figure.value else ()

    def is_short(self, figure: Figure) -> bool:
        """Whether it fits a known mistake only by having fewer places than were asked for."""
        fits = [
            n
            for name, n, reach in self.near_misses
            if name != CLOSE and n in (None, figure.places) and figure.value in reach
        ]
        return bool(fits) and None not in fits

    def mark(self, typed: str, own: OwnWork) -> Judgement:
        if typed not in self._judged:
            self._judged[typed] = self._judge(typed)
        return self._judged[typed]

    @cached_property
    def _judged(self) -> dict[str, Judgement]:
        """Most of a class types the same few figures."""
        return {}

    def _judge(self, typed: str) -> Judgement:
        figure = read_figure(typed)
        if figure and figure.value in self.range:
            return Verdict.RIGHT, ()
        if figure is None or abs(figure.value) >= _DATE_SERIAL > self.range.high:
            return Verdict.UNREADABLE, ()
        names = self.explain(figure)
        return (Verdict.CLOSE, ()) if CLOSE in names else (Verdict.WRONG, names)

    def own_operands(self, figure: Fraction, own: OwnWork) -> list[Range]:
        """Her figures for those that the paper asks for, and the true ones for the rest. Empty if none can follow."""
        asked = [operand.question for operand in self.operands if operand.question]
        if not asked or any(id not in own.figures for id in asked):
            return []
        # With a true operand beside hers, a right figure of hers leads to nothing that is not accepted already.
        if len(asked) < len(self.operands) and not own.wrong.intersection(asked):
            return []
        if not figure or all(own.figures[id] == figure for id in asked):
            return []
        return [
            _as_written(own.figures[o.question], self.places)
            if o.question
            else Range.between(_value(o.low), _value(o.high))
            for o in self.operands
        ]


class Count(Number):
    """A whole number of things, such as leaves."""


def _as_written(figure: Fraction, places: int) -> Range:
    """All that rounds to it."""
    return Range.at(figure) + Range(-1, 1, 2 * 10**places)
