"""A marked sheet in words: its feedback, and what the teacher has to look at."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tutor.document.own_words import own_words
from tutor.document.text import text
from tutor.document.wording import Wording
from tutor.exams.answers import Filled, Lettered, Number, Verdict
from tutor.exams.key import Question
from tutor.exams.marking.by_hand import HandMark
from tutor.exams.marking.causes import Cause
from tutor.exams.marking.entry import Entry
from tutor.exams.marking.mark import Mark
from tutor.exams.marking.results import Results
from tutor.exams.marking.script import Script
from tutor.exams.marking.sheets.moodle_responses import CUT
from tutor.exams.marking.typed_tree import TreeMark
from tutor.messages import translated
from tutor.pages.quizzes.online import diagnosis
from tutor.writers.plain import line

_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d+/\d+/\d+|\d+-[A-Za-z]{3}|[A-Za-z]{3}-\d+|\d+月\d+日|^\d{5}$")
_MOST_NAMED = 6
SAID = {
    Verdict.BLANK: "feedback.blank",
    Verdict.TIED: "feedback.tied",
    Verdict.FOLLOWS: "feedback.follows",
    Verdict.REPEATED: "report.charged",
}


class Review(NamedTuple):
    """Something for the teacher to look at."""

    text: str
    questions: tuple[Question, ...] = ()
    """Those whose marks settle it. With none, it is about the whole row."""
    private: bool = False
    """Whether it is kept from the student."""


class Feedback:
    """On one entry."""

    def __init__(self, entry: Entry, results: Results, t: Wording) -> None:
        self.entry, self._results, self._t = entry, results, t
        self.reviews = [] if entry.absent else [*self._about_the_row(), *self._about_marks()]

    @property
    def status(self) -> str:
        return "absent" if self.entry.absent else "review" if self.reviews else ""

    @property
    def text(self) -> str:
        entry, t = self.entry, self._t
        notes = [review.text for review in self.reviews if not review.private]
        marks = {mark.question.id: mark for mark in entry.script.all_marks} if entry.script else {}
        for question in self._results.questions if entry.script else ():
            mark = marks.get(question.id)
            if question.id in entry.teachers:
                notes.append(self._item(question, t.plain("feedback.teachers")))
            elif isinstance(mark, Mark) and mark.verdict not in (Verdict.RIGHT, Verdict.UNREADABLE):
                notes.append(self._remark(mark))
            elif isinstance(mark, HandMark) and mark.tree and mark.tree.wrong_for:
                notes.append(self._item(question, tree_steps(mark.tree, t)))
            elif isinstance(mark, HandMark) and mark.tree and mark.tree.findings:
                first = t.plain("join.and").join(mark.tree.findings[0].path) or t.plain("report.tree.the_root")
                notes.append(self._item(question, tree_steps(mark.tree, t), t.plain("report.tree.first", place=first)))
        if entry.is_marked and (pending := self._results.pending):
            notes.append(t.plain("feedback.pending", numbers=numbers(pending, t), n=len(pending)))
        return " ".join(notes)

    def _about_the_row(self) -> Iterator[Review]:
        entry, t = self.entry, self._t
        if entry.settled:
            return
        if not entry.student.shown:
            yield Review(t.plain("feedback.nameless"))
        if others := entry.repeats[:_MOST_NAMED]:
            rows = t.plain("join.comma").join(
                [*(str(s.line) for s in others), *"…" * (len(entry.repeats) > len(others))]
            )
            if len({student.spellings[0] for student in (entry.student, *others)}) > 1:
                yield Review(t.plain("feedback.two_names", rows=rows))
            else:
                yield Review(t.plain("feedback.repeated", rows=rows))
        if entry.listed_as:
            yield Review(t.plain("feedback.listed_as", name=entry.listed_as), private=True)
        if entry.script and entry.script.resembles:
            yield Review(t.plain("feedback.likeness", id=entry.script.resembles), private=True)

    def _about_marks(self) -> Iterator[Review]:
        entry, t, unmarked = self.entry, self._t, self._results.unmarked(self.entry)
        if not entry.variant and (not entry.is_marked or (unmarked and entry.answers)):
            yield Review(t.plain("feedback.unknown_variant", typed=entry.typed_variant), tuple(unmarked))
            return
        if held := held_questions(entry):
            withheld = sum(question.marks for question in held)
            yield Review(t.plain("feedback.withheld", n=withheld, marks=f"{withheld:g}"), held)
        marks = {mark.question.id: mark for mark in entry.script.all_marks} if entry.script and unmarked else {}
        for question in unmarked:
            yield Review(self._item(question, *self._why_unmarked(marks.get(question.id))), (question,))

    def _why_unmarked(self, mark: Mark | HandMark | None) -> list[str]:
        t = self._t
        if isinstance(mark, Mark):
            if mark.typed == CUT:
                return [t.plain("feedback.cut")]
            is_a_date = isinstance(mark.question.answer, Number) and _DATE.search(mark.typed)
            return [t.plain("feedback.unreadable", typed=mark.typed), t.plain("feedback.date") if is_a_date else ""]
        if mark and mark.problem:
            return [t.plain("report.problem", problem=translated(mark.problem, t.lang, t.sentences.get("messages")))]
        return [t.plain("report.no_mark")]

    def _remark(self, mark: Mark) -> str:
        question, t, script = mark.question, self._t, self.entry.script
        assert isinstance(script, Script)
        shown = _bare(question.answer.shown) if isinstance(question.answer, Filled) else question.answer.shown
        right = t.plain("feedback.wrong", answer=shown)
        if mark.verdict is Verdict.CLOSE and isinstance(question.answer, Number):
            return self._item(question, t.plain("feedback.close", n=question.answer.places), right)
        if mark.verdict is Verdict.TIED:
            return self._item(question, t.plain(SAID[mark.verdict]))
        cause = script.cause_of(mark) if mark.verdict is Verdict.WRONG else None
        return self._item(
            question,
            t.plain(SAID[mark.verdict]) if mark.verdict in SAID else "",
            cause_sentence(cause, t.of_section(question.section)) if cause else "",
            right,
            *map(_bare, reasons(mark, t)),
        )

    def _item(self, question: Question, *remarks: str) -> str:
        said = self._t.plain("join.space").join(filter(None, remarks))
        return self._t.plain("feedback.item", id=question.label, remarks=said)


@lru_cache(maxsize=1024)  # a class makes the same few mistakes
def _bare(words: str) -> str:
    """A cell cannot set a formula."""
    return line(text(own_words(words, " ")).inlines)


def reasons(mark: Mark, t: Wording) -> list[str]:
    """For a wrong answer, where the question comes with any. They may have formulas between dollar signs."""
    if not isinstance(answer := mark.question.answer, Lettered):
        return list(answer.why())
    return [
        t.plain("feedback.option." + ("right" if letter in answer.shown else "wrong"), letter=letter, why=why)
        for letter, why in answer.misjudged(mark.typed)
    ]


def held_questions(entry: Entry) -> tuple[Question, ...]:
    """Those whose follow-through is still for the teacher to decide on."""
    if not entry.script or not entry.script.held or entry.settled:
        return ()
    return tuple(m.question for m in entry.script.marks if m.question.id in entry.script.held and not m.earned)


def numbers(questions: list[Question], t: Wording) -> str:
    return t.plain("join.comma").join(question.label for question in questions)


def tree_steps(tree: TreeMark, t: Wording) -> str:
    if tree.wrong_for:
        return t.plain("logic.wrong_for", row=tree.wrong_for)
    steps = [t.plain(f"report.tree.{p.name}", earned=f"{p.earned:g}", marks=f"{p.marks:g}") for p in tree.parts]
    return t.plain("report.tree.steps", steps=t.plain("join.semicolon").join(steps)) if steps else ""


def cause_sentence(cause: Cause, t: Wording) -> str:
    if not (row := cause.row):
        return diagnosis(list(cause.names), t)
    rows = t.plain("feedback.or_row").join(row.labels)
    return t.plain(
        "feedback.misread" if row.column else "feedback.skipped", row=rows, column=row.column, value=row.value
    )
