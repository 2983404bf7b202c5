"""A figure, which is right within a range."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from tutor.calculator.numbers.exact import fixed, round_half_up
from tutor.exams.answers.answer import Answer, Judgement, OwnWork, Verdict, Wrong
from tutor.exams.answers.typed import Figure, read_figure
from tutor.exams.tolerance.interval import Range
from tutor.exams.tolerance.ranges import logarithm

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
    """Those of a gain if there is a `known_share`, else those of a ratio. One alone is the error behind an α."""
    known_share: str | None = None

    @staticmethod
    def near(value: Fraction, places: int) -> "Number":
        """A figure that takes one division, and may then be rounded or truncated."""
        reach = Range.at(value).noted(places).out_to(places)
        shown, low, high = (fixed(round_half_up(x, places), places) for x in (value, reach.low, reach.high))
        return Number(shown=shown, low=low, high=high, places=places)

    @staticmethod
    def within(value: Fraction, units: Fraction, places: int, mistakes: Mapping[Any, Fraction]) -> "Number":
        """One that may be out by so many units of its last place. Mistakes that it cannot tell apart are left out."""
        unit = Fraction(1, 10**places)
        reach = Range.at(value).widened(units * unit).noted(places).out_to(places)
        wrong = (
            Wrong(name, fixed(round_half_up(x, places), places))
            for name, x in mistakes.items()
            if x not in reach.widened(unit)
        )
        low, high = fixed(reach.low, places), fixed(reach.high, places)
        return replace(Number.near(value, places), low=low, high=high, mistakes=tuple(wrong))

    @cached_property
    def range(self) -> Range:
        return Range.between(_value(self.low), _value(self.high))

    @property
    def value(self) -> Fraction:
        return _value(self.shown)

    @property
    def is_count(self) -> bool:
        """Every other figure is shown with its places."""
        return "." not in self.shown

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

    def mark(self, typed: str, own: OwnWork) -> Judgement:
        figure = read_figure(typed)
        if figure and figure.value in self.range:
            return Verdict.RIGHT, ()
        if figure is None or abs(figure.value) >= _DATE_SERIAL > self.range.high:
            return Verdict.UNREADABLE, ()
        names = self.explain(figure)
        verdict, mistakes = (Verdict.CLOSE, ()) if CLOSE in names else (Verdict.WRONG, names)
        if not self._follows(figure.value, own):
            return verdict, mistakes
        # Where it follows from a true operand too, a known mistake gives the same figure only by chance.
        return Verdict.FOLLOWS, mistakes if all(operand.question for operand in self.operands) else ()

    def _follows(self, number: Fraction, own: OwnWork) -> bool:
        asked = [operand.question for operand in self.operands if operand.question]
        if not asked or any(id not in own.figures for id in asked):
            return False
        # Accepted figures can lead outside a range that stops short of a known mistake.
        if len(asked) < len(self.operands) and not own.wrong.intersection(asked):
            return False
        if not number or all(own.figures[id] == number for id in asked):
            return False
        if not self.operands[1:]:
            error = Range.at(own.figures[asked[0]]).widened(self.unit / 2)
            alphas = (logarithm((1 - e) / e, "e") / 2 for e in (error.high, error.low))
            return error.low > 0 and error.high < 1 and number in Range.between(*alphas).widened(2 * self.unit)
        first, second = (
            _as_written(own.figures[operand.question], self.places)
            if operand.question
            else Range.between(_value(operand.low), _value(operand.high))
            for operand in self.operands
        )
        if self.known_share:
            gain = first - second if self.known_share == "1" else (first - second) * Range.at(_value(self.known_share))
            return number in gain.widened(self.unit / 2)
        return Fraction(0) not in second and number in (first / second).widened(self.unit)


@lru_cache(maxsize=4096)
def _as_written(figure: Fraction, places: int) -> Range:
    """All that rounds to it."""
    return Range.at(figure).widened(Fraction(1, 2 * 10**places))
