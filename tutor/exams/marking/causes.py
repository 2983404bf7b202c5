"""The one cause that explains most of a sheet's wrong answers: a known mistake, or a misread row."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from tutor.document.maths.decimals import cell
from tutor.exams.answers import ChosenSplit, Number, Verdict
from tutor.exams.marking.mark import Mark, judged
from tutor.exams.marking.reworking import Picks, Reworking
from tutor.exams.questions import KINDS

MISREAD = "misread-row"
_MOST_REWORKED = 8


class MisreadRow(NamedTuple):
    labels: tuple[str, ...]
    """Of each row that would give the same answers."""
    column: str | None
    """None if it was skipped."""
    value: str


@dataclass(frozen=True)
class Cause:
    names: tuple[str, ...]
    """Those that fit the sheet equally well."""
    explained: tuple[str, ...]
    """The ids of the wrong answers that it gives, in the paper's order."""
    against: int
    """The answers that are not what it would give."""
    row: MisreadRow | None = None
    exact: int = 0
    """How many of the answers are its very values, and not only near them."""

    @property
    def fit(self) -> tuple[int, int]:
        return len(self.explained) - self.against, self.exact


class Diagnosis:
    """`picks` are the splits that the student chose in place of the key's."""

    def __init__(self, marks: Sequence[Mark], reworking: Reworking, picks: Picks) -> None:
        self.marks, self.reworking, self.picks = marks, reworking, picks
        self._agreements: dict[str, set[int]] = {}
        self.lost = [mark for mark in marks if mark.verdict is Verdict.WRONG]
        self.figures = [mark for mark in marks if mark.figure and mark.verdict is not Verdict.CLOSE]
        self.wrong = [mark for mark in self.figures if mark.verdict is Verdict.WRONG]

    @cached_property
    def cause(self) -> Cause | None:
        known = _best(list(self._known_mistakes()))
        if len(self.wrong) < 2 or (known and not known.against):
            return known
        return max(filter(None, [known, self._misread_row()]), key=lambda cause: cause.fit, default=None)

    @property
    def is_traceable(self) -> bool:
        """Whether half of the figures that come from the table are right, or most of them fit one slip."""
        given = [mark for mark in self.marks if mark.figure and _is_first_hand(mark)]
        # Too much rounds to one place for such a figure to show anything.
        wrong = [m for m in given if m.verdict is Verdict.WRONG or (m.verdict is Verdict.CLOSE and m.places == 1)]
        right = len(given) - len(wrong)
        if 2 * right >= len(given):
            return True
        by_mistake = (right + sum(name in mark.mistakes for mark in wrong) for m in wrong for name in m.mistakes)
        by_cause = right + sum(mark.question.id in self.cause.explained for mark in wrong) if self.cause else 0
        by_row = self._tally(given).values()
        # Some misreading gives nearly any one figure, so a row must fit more of them than a mistake.
        return 2 * max([by_cause, *by_mistake]) > len(given) or 3 * max(by_row, default=0) > 2 * len(given)

    def _known_mistakes(self) -> Iterator[Cause]:
        """A figure can meet some mistake's value by chance, so each must account for the sheet."""
        for name in dict.fromkeys(name for mark in self.lost for name in mark.mistakes):
            fits = [mark for mark in self.lost if name in mark.mistakes]
            unexplained = sum(name not in mark.mistakes for mark in self.wrong)
            avoided = sum(m.verdict is Verdict.RIGHT and m.could_show(name) for m in self.figures)
            exact = sum(mark.is_just(name) for mark in fits)
            if len(fits) >= unexplained + bool(avoided) and (exact or fits[1:] or not avoided):
                yield Cause((name,), tuple(mark.question.id for mark in fits), unexplained + avoided, exact=exact)

    def _misread_row(self) -> Cause | None:
        """One figure alone shows nothing, since some misreading gives nearly any."""
        causes = [cause for place in self._likely_misreadings() if (cause := self._under(place))]
        best = max(causes, key=lambda cause: cause.fit, default=None)
        if not best or not best.row:
            return None
        rows = (cause.row for cause in causes if cause.row and replace(cause, row=best.row) == best)
        return replace(best, row=best.row._replace(labels=tuple(r.labels[0] for r in rows if r[1:] == best.row[1:])))

    def _likely_misreadings(self) -> list[int]:
        """Their places in the list, by rough figures. Where there are none, each misread class and skipped row."""
        if not (sifted := self._sifted) and self.reworking.misreadings:
            columns = None, self.reworking.dataset.target.name
            return [place for place, each in enumerate(self.reworking.misreadings) if each.column in columns]
        fits, explains = self._tally(sifted), self._tally(mark for mark in sifted if mark.verdict is Verdict.WRONG)
        least = 2 if len(sifted) == len(self.figures) else 1
        against = ((len(sifted) - fits[place], place) for place in explains)
        likely = sorted((n, place) for n, place in against if explains[place] >= max(least, 2 * n + 1))
        return [place for _, place in likely[:_MOST_REWORKED]]

    @cached_property
    def _sifted(self) -> list[Mark]:
        """The figures that take no more than counting again."""
        return [mark for mark in self.figures if self.reworking.rough_figures(mark.question, self.picks)]

    def _tally(self, marks: Iterable[Mark]) -> Counter[int]:
        """How many of these figures each misreading gives."""
        return Counter(chain.from_iterable(map(self._agreeing, marks)))

    def _agreeing(self, mark: Mark) -> set[int]:
        """The places of the misreadings that give about this figure."""
        answer, id = mark.question.answer, mark.question.id
        assert mark.figure and isinstance(answer, Number)
        if id not in self._agreements:
            places, figure = min(max(mark.places or answer.places, 2), answer.places), float(mark.figure.value)
            reach = float(answer.margin) + (places < answer.places) * 0.5 / 10**places
            rough = self.reworking.rough_figures(mark.question, self.picks)
            self._agreements[id] = {place for x in rough if abs(x - figure) <= reach for place in rough[x]}
        return self._agreements[id]

    def _under(self, place: int) -> Cause | None:
        misreading, sifted = self.reworking.misreadings[place], self._sifted
        questions = self.reworking.questions(self.picks if sifted else (), misreading)
        again = judged(list(questions.values()), self._typed)
        gives = {mark.question.id for mark in again if mark.verdict is Verdict.RIGHT}
        gives |= {mark.question.id for mark in sifted if mark.has_every_place and place in self._agreeing(mark)}
        shown = [*self.figures, *(mark for mark in self.lost if isinstance(mark.question.answer, ChosenSplit))]
        against = sum(mark.question.id not in gives and mark.verdict is not Verdict.FOLLOWS for mark in shown)
        if sum(mark.question.id in gives for mark in self.wrong) <= max(2 * against, 1):
            return None
        row = MisreadRow((self.reworking.dataset.labels[misreading.row],), misreading.column, cell(misreading.value))
        return Cause((MISREAD,), tuple(m.question.id for m in self.lost if m.question.id in gives), against, row)

    @cached_property
    def _typed(self) -> dict[str, str]:
        return {mark.question.id: mark.typed for mark in self.marks}


def _best(causes: list[Cause]) -> Cause | None:
    best = max(causes, key=lambda cause: cause.fit, default=None)
    return best and replace(best, names=tuple(c.names[0] for c in causes if replace(c, names=best.names) == best))


def _is_first_hand(mark: Mark) -> bool:
    assert isinstance(mark.question.answer, Number)
    return KINDS[mark.question.asks].is_first_hand(mark.question.answer)
