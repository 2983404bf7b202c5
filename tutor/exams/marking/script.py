"""Marking one student's answers against the stored key."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from operator import is_

from tutor.exams.answers import Answer, Choice, Number, OwnWork, Split, Verdict
from tutor.exams.answers.remarks import without_nouns, without_remarks
from tutor.exams.answers.typed import Figure, read_figure, says_no_answer
from tutor.exams.key import Key, Question, VariantKey
from tutor.exams.marking.by_hand import HandMark, Workings, hand_mark
from tutor.exams.marking.copy_detection import Likeness
from tutor.exams.tolerance.slips import are_traceable

_EARNING = (Verdict.RIGHT, Verdict.FOLLOWS, Verdict.REPEATED)


@dataclass(frozen=True)
class Mark:
    question: Question
    typed: str
    verdict: Verdict
    mistakes: tuple[str, ...] = ()

    @property
    def earned(self) -> float | None:
        """None when a person has to decide."""
        if self.verdict is Verdict.UNREADABLE:
            return None
        return self.question.marks if self.verdict in _EARNING else 0

    def is_just(self, mistake: str) -> bool:
        """Whether the figure is the very one that the mistake gives, and not only near it."""
        answer = self.question.answer
        figure = isinstance(answer, Number) and read_figure(_meant(answer, self.typed))
        return any(figure and w.mistake == mistake and Fraction(w.answer) == figure.value for w in answer.mistakes)


@dataclass(frozen=True)
class Script:
    marks: tuple[Mark, ...]
    held: frozenset[str] = frozenset()
    """The questions whose follow-through a person has to decide on, as the figures cannot be traced to the table."""
    resembles: str | None = None
    """Another variant whose key such figures fit. It is for the lecturer alone, and changes no mark."""
    by_hand: tuple[HandMark, ...] = ()
    """Those that the sheet has a column for."""

    @property
    def all_marks(self) -> tuple[Mark | HandMark, ...]:
        return (*self.marks, *self.by_hand)

    @property
    def total(self) -> float:
        return sum(mark.earned or 0 for mark in self.marks)

    @property
    def overall(self) -> float:
        return round(self.total + sum(mark.earned or 0 for mark in self.by_hand), 6)

    @property
    def withheld(self) -> float:
        return sum(mark.question.marks for mark in self.marks if mark.question.id in self.held and not mark.earned)

    @cached_property
    def causes(self) -> dict[tuple[str, ...], list[Mark]]:
        """Each known mistake with its answers. Of several that give an answer, those that explain most of the sheet."""
        counts = Counter(mistake for mark in self.marks for mistake in mark.mistakes)
        found: dict[tuple[str, ...], list[Mark]] = {}
        for mark in (mark for mark in self.marks if mark.mistakes):
            most = max(counts[mistake] for mistake in mark.mistakes)
            likely = tuple(m for m in mark.mistakes if counts[m] == most)
            if likely[1:] and most == 1:
                likely = tuple(filter(mark.is_just, likely)) or likely
            found.setdefault(likely, []).append(mark)
        return found


class Marker:
    def __init__(self, key: Key, workings: Workings, charge_once: bool = False) -> None:
        self.key, self.workings, self.charge_once = key, workings, charge_once
        self._likeness = Likeness(key.variants)

    def mark(self, variant: VariantKey, answers: Mapping[str, str]) -> Script:
        script = self._by_either_root(variant, answers)
        by_hand = tuple(
            hand_mark(question, answers[question.id], variant, self.workings, self.key.by_steps)
            for question in variant.by_hand
            if question.id in answers
        )
        marks = tuple(_charged_once(script)) if self.charge_once else script.marks
        return replace(script, marks=marks, by_hand=by_hand)

    def _by_either_root(self, variant: VariantKey, answers: Mapping[str, str]) -> Script:
        """By the key or, if that earns more, by the questions as the student's own root makes them."""
        script, _ = self._marked(variant.questions, answers)
        hers = tuple(_under_her_root(question, variant, answers) for question in variant.questions)
        if all(map(is_, hers, variant.questions)):
            return script
        other, traceable = self._marked(hers, answers)
        if traceable and (more := _gained(script, other)):
            return Script(
                tuple(Mark(m.question, m.typed, Verdict.FOLLOWS) if m.question.id in more else m for m in script.marks)
            )
        return replace(script, held=script.held | _gained(script, other))

    def _marked(self, questions: Sequence[Question], answers: Mapping[str, str]) -> tuple[Script, bool]:
        """With whether the figures can be traced to the table."""
        numbers = {question.id: question.answer for question in questions if isinstance(question.answer, Number)}
        figures = {id: figure for id in numbers if (figure := read_figure(_meant(numbers[id], answers[id])))}
        values = {id: figure.value for id, figure in figures.items()}
        wrong = frozenset(id for id, value in values.items() if value not in numbers[id].range)
        own = OwnWork(values if len(set(values.values())) > 1 else {}, wrong)
        script = Script(tuple(_mark(question, answers[question.id], own) for question in questions))
        follows = frozenset(mark.question.id for mark in script.marks if mark.verdict is Verdict.FOLLOWS)
        # A gain that follows from her own entropy and the true remainder shows that she worked that remainder.
        worked = figures | {id: Figure(numbers[id].value, None) for id in follows if id in numbers}
        given = [(q, numbers[q.id], worked[q.id]) for q in questions if q.id in worked]
        if are_traceable([(q, number, x) for q, number, x in given if _is_first_hand(q, number)], self.key.settings):
            return script, True
        strict = (
            _mark(m.question, m.typed, OwnWork({}, wrong)) if m.question.id in follows else m for m in script.marks
        )
        return Script(tuple(strict), follows, self._likeness.closest(values, len(values) - len(wrong))), False


def _gained(script: Script, other: Script) -> frozenset[str]:
    """The questions that earn their marks only in the other."""
    return frozenset(a.question.id for a, b in zip(script.marks, other.marks, strict=True) if b.earned and not a.earned)


def _charged_once(script: Script) -> Iterator[Mark]:
    """The first answer that a mistake makes wrong pays for it."""
    wrong = ([mark.question.id for mark in marks if mark.verdict is Verdict.WRONG] for marks in script.causes.values())
    later = {id for ids in wrong for id in ids[1:]}
    return (replace(mark, verdict=Verdict.REPEATED) if mark.question.id in later else mark for mark in script.marks)


def _under_her_root(question: Question, variant: VariantKey, answers: Mapping[str, str]) -> Question:
    root = next((q.answer for q in variant.questions if q.id == question.after), None)
    named = root.read(_meant(root, answers[str(question.after)])) if isinstance(root, Choice) else None
    return next((other for split, other in question.roots.items() if split in (named or ())), question)


def _is_first_hand(question: Question, number: Number) -> bool:
    """Whether a figure has to be worked from the table: a gain does, unless its remainder was asked for."""
    if not number.operands:
        return question.asks not in ("prediction", "accuracy", "prune")
    return not number.operands[question.asks == "gain"].question


def _meant(answer: Answer, typed: str) -> str:
    """A name from the table may itself look like a remark, so it is tried whole first."""
    bare = without_remarks(typed, isinstance(answer, Number))
    if not isinstance(answer, Choice):
        return bare
    texts = typed, bare, without_nouns(bare)
    return next((text for text in texts if text in answer.accepted or answer.read(text) is not None), bare)


def _mark(question: Question, typed: str, own: OwnWork) -> Mark:
    if says_no_answer(typed) and not question.answer.offers(typed):
        return Mark(question, typed, Verdict.BLANK)
    verdict, mistakes = question.answer.mark(_meant(question.answer, typed), own)
    # A test that another child would offer, such as the root's own feature, is a wrong answer and no scribble.
    others = (other.answer for other in question.roots.values() if isinstance(other.answer, Split))
    if verdict is Verdict.UNREADABLE and any(other.read(_meant(other, typed)) is not None for other in others):
        verdict = Verdict.WRONG
    return Mark(question, typed, verdict, mistakes)
