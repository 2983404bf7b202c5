"""Marking one student's answers against the stored key."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from operator import attrgetter, is_not

from tutor.exams.answers import ChosenSplit, Verdict
from tutor.exams.key import Key, Question, VariantKey
from tutor.exams.marking.by_hand import HandMark, Workings, hand_mark
from tutor.exams.marking.causes import Cause, Diagnosis
from tutor.exams.marking.copy_detection import CopyDetector
from tutor.exams.marking.mark import Mark, judged, meant
from tutor.exams.marking.reworking import Picks, Reworking, hangs_on_splits


@dataclass(frozen=True)
class Script:
    marks: tuple[Mark, ...]
    causes: tuple[Cause, ...] = ()
    """At most one for each section."""
    held: frozenset[str] = frozenset()
    """The questions whose follow-through a person has to decide on, as the figures cannot be traced to the table."""
    resembles: str | None = None
    """Another variant whose key such figures fit. It is for the lecturer alone, and changes no mark."""
    by_hand: tuple[HandMark, ...] = ()
    """Those that the sheet has a column for."""

    @property
    def all_marks(self) -> tuple[Mark | HandMark, ...]:
        return (*self.marks, *self.by_hand)

    def cause_of(self, mark: Mark) -> Cause | None:
        return next((cause for cause in self.causes if mark.question.id in cause.explained), None)


class Marker:
    def __init__(self, key: Key, workings: Workings, charge_once: bool = True) -> None:
        self.key, self.workings, self.charge_once = key, workings, charge_once
        self._copies = CopyDetector(key.variants)
        self._reworkings: dict[tuple[str, int], Reworking] = {}
        self._scripts: dict[tuple[object, ...], Script] = {}

    def mark(self, variant: VariantKey, answers: Mapping[str, str]) -> Script:
        """Of the questions that `answers` has. It is kept, so that a sheet which has grown is quickly marked again."""
        if (key := (variant.id, *answers, *answers.values())) not in self._scripts:
            self._scripts[key] = self._script(variant, answers)
        return self._scripts[key]

    def _script(self, variant: VariantKey, answers: Mapping[str, str]) -> Script:
        cells = {question.id: answers.get(question.id, "") for question in variant.questions}
        sections = groupby(variant.questions, attrgetter("section"))
        parts = [self._section(variant, list(questions), cells) for _, questions in sections]
        entered = (question for question in variant.by_hand if question.id in answers)
        script = Script(
            tuple(mark for part in parts for mark in part.marks if mark.question.id in answers),
            tuple(cause for part in parts for cause in part.causes),
            frozenset(id for part in parts for id in part.held),
            next((part.resembles for part in parts if part.resembles), None),
            tuple(hand_mark(question, answers[question.id], variant, self.workings) for question in entered),
        )
        return _charged_once(script) if self.charge_once and script.causes else script

    def _section(self, variant: VariantKey, questions: list[Question], answers: Mapping[str, str]) -> Script:
        marks = judged(questions, answers)
        if all(mark.verdict in (Verdict.RIGHT, Verdict.BLANK) for mark in marks):
            return Script(tuple(marks))
        hers = [_under_her_root(question, marks) for question in questions]
        if any(map(is_not, hers, questions)):
            marks = _followed(marks, judged(hers, answers))
        reworking = self._reworking(variant, questions)
        marks, picks = _under_her_splits(marks, hers, reworking, answers)
        diagnosis = Diagnosis(marks, reworking, picks)
        script = Script(tuple(marks), (diagnosis.cause,) if diagnosis.cause else ())
        return script if diagnosis.is_traceable else self._held_back(script)

    def _reworking(self, variant: VariantKey, questions: list[Question]) -> Reworking:
        section = questions[0].section
        if (variant.id, section) not in self._reworkings:
            solve = partial(self.workings, variant, section)
            self._reworkings[variant.id, section] = Reworking(questions, solve, self.key.lang)
        return self._reworkings[variant.id, section]

    def _held_back(self, script: Script) -> Script:
        held = frozenset(mark.question.id for mark in script.marks if mark.verdict is Verdict.FOLLOWS)
        marks = tuple(replace(m, verdict=Verdict.WRONG) if m.question.id in held else m for m in script.marks)
        figures = {mark.question.id: mark.figure.value for mark in marks if mark.figure}
        right = sum(mark.verdict is Verdict.RIGHT for mark in marks if mark.figure)
        return Script(marks, script.causes, held, self._copies.closest(figures, right))


def _charged_once(script: Script) -> Script:
    """The first answer that a cause spoils pays for it, and a known mistake pays for the later sections too."""
    later: set[str] = set()
    paid: set[str] = set()
    for cause in script.causes:
        later.update(cause.explained[0 if paid.intersection(cause.names) and not cause.row else 1 :])
        paid.update(cause.names)
    forgiven = {mark.question.id for mark in script.marks if mark.question.id in later and mark.shows_work}
    marks = (replace(mark, verdict=Verdict.REPEATED) if mark.question.id in forgiven else mark for mark in script.marks)
    return replace(script, marks=tuple(marks))


def _her_split(question: Question, typed: str) -> str | None:
    """The candidate that she names, unless it is the key's."""
    answer = question.answer
    if not isinstance(answer, ChosenSplit) or typed == answer.shown:
        return None
    if not (named := answer.read(meant(answer, typed))) or answer.shown in named:
        return None
    return next(text for text in (*answer.accepted, *answer.choices) if text in named)


def _under_her_root(question: Question, marks: Sequence[Mark]) -> Question:
    root = next((mark for mark in marks if mark.question.id == question.after), None)
    return question.roots.get(str(_her_split(root.question, root.typed)), question) if root else question


def _under_her_splits(
    marks: list[Mark], hers: Sequence[Question], reworking: Reworking, answers: Mapping[str, str]
) -> tuple[list[Mark], Picks]:
    """Each split of hers that earns its marks is taken as made, and all else is asked again after it."""
    picks: Picks = ()
    made: Picks = ()
    only_ties, latest = True, {question.id: question for question in hers}
    for place, id in enumerate(list(latest)):
        if not (text := _her_split(latest[id], answers[id])):
            continue
        picks += ((id, text),)
        at_stake = (mark for mark in marks if hangs_on_splits(mark.question))
        if marks[place].earned and any(m.verdict not in (Verdict.RIGHT, Verdict.TIED, Verdict.BLANK) for m in at_stake):
            made += ((id, text),)
            only_ties &= marks[place].verdict is not Verdict.FOLLOWS
            latest |= reworking.questions(made)
            marks = _followed(marks, judged(list(latest.values()), answers), only_ties)
    return marks, picks


def _followed(marks: Sequence[Mark], hers: Sequence[Mark], after_tie: bool = False) -> list[Mark]:
    """`hers` are the same answers, judged by the questions as her own splits make them."""

    def merged(mark: Mark, other: Mark) -> Mark:
        if mark.verdict in (Verdict.RIGHT, Verdict.TIED):
            return mark
        if after_tie:
            return replace(other, verdict=Verdict.TIED) if other.verdict is Verdict.RIGHT else other
        if other.earned:
            return replace(mark, verdict=Verdict.FOLLOWS, figure=other.figure)
        mistakes = tuple(dict.fromkeys([*other.mistakes, *(mark.mistakes if mark.figure else ())]))
        return mark if mistakes == mark.mistakes else replace(mark, mistakes=mistakes)

    return list(map(merged, marks, hers))
