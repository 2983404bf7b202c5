"""One answer, judged against its question and the student's own earlier figures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from tutor.exams.answers import Answer, Choice, ChosenSplit, Filled, Lettered, Number, OwnWork, Verdict
from tutor.exams.answers.remarks import without_nouns, without_remarks
from tutor.exams.answers.typed import Figure, is_cross, read_figure, says_no_answer
from tutor.exams.key import Question
from tutor.exams.questions import KINDS
from tutor.exams.tolerance.interval import Range

_EARNING = (Verdict.RIGHT, Verdict.TIED, Verdict.FOLLOWS, Verdict.REPEATED)


@dataclass(frozen=True, slots=True)
class Mark:
    question: Question
    typed: str
    verdict: Verdict
    mistakes: tuple[str, ...] = ()
    """Each known mistake that gives this answer. Only the sheet's cause is ever named."""
    figure: Figure | None = None

    @property
    def earned(self) -> float | None:
        """None when a person has to decide."""
        if self.verdict is Verdict.UNREADABLE:
            return None
        return self.question.marks if self.verdict in _EARNING else 0

    @property
    def places(self) -> int | None:
        return self.figure and self.figure.places

    @property
    def has_every_place(self) -> bool:
        answer = self.question.answer
        return isinstance(answer, Number) and (self.places is None or self.places >= answer.places)

    @property
    def shows_work(self) -> bool:
        """Not if it is a letter, which may be a guess, nor a figure so short that it would earn nothing if right."""
        answer = self.question.answer
        is_short = isinstance(answer, Number) and self.figure is not None and answer.is_short(self.figure)
        return not is_short and not isinstance(answer, Lettered)

    def could_show(self, mistake: str) -> bool:
        return any(wrong.mistake == mistake for wrong in self.question.answer.mistakes)

    def is_just(self, mistake: str) -> bool:
        """Whether it is the very answer that the mistake gives, to a unit of its last place, and not only near it."""
        answer = self.question.answer
        if not self.figure or not isinstance(answer, Number):
            return True
        near = Range.at(self.figure.value).widened(Fraction(1, 10 ** min(self.places or answer.places, answer.places)))
        return any(wrong.mistake == mistake and Fraction(wrong.answer) in near for wrong in answer.mistakes)


def judged(questions: Sequence[Question], answers: Mapping[str, str]) -> list[Mark]:
    numbers = {question.id: question.answer for question in questions if isinstance(question.answer, Number)}
    figures = {id: figure for id in numbers if (figure := read_figure(meant(numbers[id], answers[id])))}
    values = {id: figure.value for id, figure in figures.items()}
    wrong = frozenset(id for id, value in values.items() if value not in numbers[id].range)
    is_constant = all(one == other for one, other in pairwise(values.values()))
    own = OwnWork({} if is_constant else values, wrong)
    return [_mark(question, answers[question.id], figures.get(question.id), own) for question in questions]


def meant(answer: Answer, typed: str) -> str:
    """A name from the table may itself look like a remark, so it is tried whole first."""
    if isinstance(answer, Number):
        return without_remarks(typed, True)
    if isinstance(answer, Filled) and answer.offers(typed):
        return typed
    if isinstance(answer, Choice) and typed in answer.choices:
        return typed
    bare = without_remarks(typed, False)
    if not isinstance(answer, Choice):
        return bare
    texts = typed, bare, without_nouns(bare)
    return next((text for text in texts if text in answer.accepted or answer.read(text) is not None), bare)


def _mark(question: Question, typed: str, figure: Figure | None, own: OwnWork) -> Mark:
    answer = question.answer
    if says_no_answer(typed) and not answer.offers(typed):
        return Mark(question, typed, Verdict.BLANK)
    if is_cross(typed) and not answer.offers(typed):
        return Mark(question, typed, Verdict.WRONG)
    verdict, mistakes = answer.mark(meant(answer, typed), own)
    if verdict is Verdict.UNREADABLE:
        # A test that another child would offer, such as the root's own feature, is a wrong answer and no scribble.
        others = (other.answer for other in question.roots.values() if isinstance(other.answer, ChosenSplit))
        is_a_test = any(other.read(meant(other, typed)) is not None for other in others)
        is_crossed = typed in ("x", "X")  # only now, since a feature or a class may have that name
        return Mark(question, typed, Verdict.WRONG if is_a_test or is_crossed else verdict)
    if verdict is not Verdict.RIGHT and figure and isinstance(answer, Number):
        operands = answer.own_operands(figure.value, own)
        if operands and (reach := KINDS[question.asks].from_operands(answer, operands)) and figure.value in reach:
            verdict = Verdict.FOLLOWS
    return Mark(question, typed, verdict, mistakes, figure)
