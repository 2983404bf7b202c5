"""The sheet for typing in the answers: a CSV with the questions' ids, and a workbook with the paper's own numbers."""

from collections.abc import Sequence

from tutor.document.wording import Wording
from tutor.exams.key import Question
from tutor.exams.marking.sheets.students import Student
from tutor.writers.sheets import plain_csv
from tutor.writers.workbook import SheetCell, Worksheet, xlsx

Dealt = Sequence[tuple[Student, str]]
"""Each student on the class list, with her variant."""


def answers_csv(questions: Sequence[Question], dealt: Dealt, columns: Sequence[str]) -> bytes:
    """`columns` are those of the class list that go with each student."""
    own = [heading for heading in columns if heading.casefold() != "student"]
    rows = ([s.name or s.shown, *map(s.cells.__getitem__, own), id, *[""] * len(questions)] for s, id in dealt)
    return plain_csv([["student", *own, "variant", *(question.id for question in questions)], *rows])


def answers_xlsx(questions: Sequence[Question], dealt: Dealt, columns: Sequence[str], t: Wording) -> bytes:
    about = [*(columns or [t.plain("report.heading.student")]), t.plain("report.heading.variant")]
    header = [SheetCell(heading, "header") for heading in (*about, *(question.label for question in questions))]
    cells = ([*map(student.cells.__getitem__, columns), id, *[""] * len(questions)] for student, id in dealt)
    rows = [[SheetCell(cell, "text") for cell in row] for row in cells]
    return xlsx([Worksheet(t.plain("report.book.answers"), [header, *rows], min(len(about), 4), typed_in=True)])
