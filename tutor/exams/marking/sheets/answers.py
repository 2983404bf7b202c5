"""A sheet of answers, matched to the exam's variants and marked row by row."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tutor.exams.answers import ByHand, Choice, Filled
from tutor.exams.answers.typed import is_tick
from tutor.exams.key import Key, Question, VariantKey
from tutor.exams.marking.entry import Entry
from tutor.exams.marking.script import Marker
from tutor.exams.marking.sheets.headings import QuestionColumns, named, the_one
from tutor.exams.marking.sheets.moodle_responses import from_moodle
from tutor.exams.marking.sheets.students import Register, Student, says_absent, says_deferred
from tutor.exams.variants.names import bare_variant
from tutor.messages import TutorError, refusal
from tutor.table import Grid, as_typed


class Sheet:
    """A table of students and questions, whose cells are answers or marks."""

    def __init__(self, key: Key, grid: Grid) -> None:
        self.key, self.file, self.questions = key, grid.name, QuestionColumns(key, grid)
        self.register = Register(grid, set(self.questions.headings.values()))
        self.variant_column = the_one(grid, "variant", named(grid, "variant"))
        self.notices = [*grid.notices, *self.questions.notices]
        rows = [row for _, row in self.register.rows]
        self.filled = {id for id, at in self.questions.places.items() if any(row[at] for row in rows)}
        """The questions that anyone has a cell for."""
        self._variants = {bare_variant(variant.id): variant for variant in key.variants}

    def variant(self, student: Student) -> tuple[str, VariantKey | None]:
        """As it is typed, and the one that it names."""
        typed = student.cells[self.variant_column] if self.variant_column else ""
        is_alone = not typed and len(self._variants) == 1
        return typed, self.key.variants[0] if is_alone else self._variants.get(bare_variant(typed))

    def no_questions(self) -> TutorError:
        labels = [question.label for question in self.key.variants[0].all_questions]
        return refusal("sheet.no_questions", file=self.file, labels=labels, columns=self.register.columns)


class AnswerSheet(Sheet):
    def __init__(self, key: Key, grid: Grid) -> None:
        responses, first = from_moodle(key, grid), key.variants[0]
        super().__init__(key, responses or grid)
        if first.questions and not self.questions.places:
            raise self.no_questions()
        if key.variants[1:] and not self.variant_column:
            raise refusal("sheet.no_column", file=self.file, name="variant")
        self._takes_ticks = not responses  # what a student typed herself is never a tick
        self._by_hand = {question.id for question in first.by_hand}
        self.begun = self.questions.places.keys() - (self._by_hand - self.filled)
        """The questions that are being marked. An empty column for a mark by hand is not begun."""

    def entries(self, marker: Marker) -> list[Entry]:
        return [self._entry(marker, student, row) for student, row in self.register.rows]

    def _entry(self, marker: Marker, student: Student, row: Sequence[str]) -> Entry:
        typed, variant = self.variant(student)
        cells = {
            id: as_typed(row[at]) if id in self._by_hand else str(row[at]) for id, at in self.questions.places.items()
        }
        if student.is_called_absent or _is_absent(cells, variant or self.key.variants[0]):
            return Entry(student, typed, variant, absent=True, deferred=says_deferred(row))
        answers = {id: cell for id, cell in cells.items() if id in self.begun}
        return self.marked(marker, Entry(student, typed, variant, answers=answers))

    def marked(self, marker: Marker, entry: Entry) -> Entry:
        if not entry.variant:
            return entry
        answers = dict(entry.answers)
        if self._takes_ticks and any(map(is_tick, answers.values())):
            answers |= {q.id: _key(q) for q in entry.variant.all_questions if _is_ticked(q, answers.get(q.id, ""))}
        return replace(entry, script=marker.mark(entry.variant, answers))


def _is_ticked(question: Question, cell: str) -> bool:
    return is_tick(cell) and not question.answer.offers(cell)


def _key(question: Question) -> str:
    """What a tick stands for."""
    if isinstance(answer := question.answer, ByHand):
        return str(question.marks)
    if isinstance(answer, Choice | Filled) and answer.shown not in answer.accepted:
        return answer.accepted[0]
    return answer.shown


def _is_absent(answers: Mapping[str, str], variant: VariantKey) -> bool:
    """She has no answer at all, or a cell says so."""
    if answers and not any(map(str.strip, answers.values())):
        return True
    said = {id for id, cell in answers.items() if says_absent(cell)}
    return any(q.id in said and not q.answer.offers(answers[q.id]) for q in variant.all_questions)
