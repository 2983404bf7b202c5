"""The teacher's own marks: an edited marks.csv or marks.xlsx, or any table of students and questions."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tutor.exams.answers.typed import is_tick
from tutor.exams.key import Key
from tutor.exams.marking.by_hand import read_mark
from tutor.exams.marking.entry import Entry
from tutor.exams.marking.script import Marker
from tutor.exams.marking.sheets.answers import AnswerSheet, Sheet
from tutor.exams.marking.sheets.matching import Matcher
from tutor.exams.marking.sheets.students import Student, says_absent, unguarded
from tutor.messages import Message, refusal
from tutor.table import Grid, fold
from tutor.table.grid import place

_STILL_FLAGGED = ("review", "待复核")


class MarksSheet(Sheet):
    def __init__(self, key: Key, grid: Grid) -> None:
        super().__init__(key, grid)
        self._comment, self._status = map(self.register.heading, ("comment", "status"))
        if not self.questions.places and not self._comment:
            raise self.no_questions()
        self._rows = [self._read(student, row) for student, row in self.register.rows]

    def alone(self) -> list[Entry]:
        """For marking that was done on paper."""
        for row in (row for row in self._rows if row.student.is_called_absent and any(row.teachers.values())):
            self.notices.append(Message("sheet.absent_with_marks", file=self.file, row=row.student.line))
        return [
            replace(row, absent=True, teachers={}) if row.student.is_called_absent or not row.teachers else row
            for row in self._rows
        ]

    def laid_over(self, sheet: AnswerSheet, marker: Marker) -> list[Entry]:
        """The sheet's entries, with each mark of hers in place of ours."""
        entries = sheet.entries(marker)
        for at, row in self._matched(sheet, entries).items():
            entry = entries[at]
            if row.variant and not entry.variant:
                entry = replace(entry, variant=row.variant)
                entry = entry if entry.absent else sheet.marked(marker, entry)
            elif row.variant and entry.script and row.variant is not entry.variant and row.teachers:
                slots = {"variant": row.variant_name, "other": entry.variant_name, "sheet": sheet.file}
                raise refusal("sheet.other_variant", file=self.file, row=row.student.line, **slots)
            entries[at] = _overruled(entry, row)
        return entries

    def _read(self, student: Student, row: Sequence[str]) -> Entry:
        typed, variant = self.variant(student)
        cells = {id: unguarded(row[at]) for id, at in self.questions.places.items() if row[at]}
        comment, status = (unguarded(student.cells.get(heading or "", "")) for heading in (self._comment, self._status))
        if any(map(says_absent, cells.values())):
            return Entry(student, typed, variant, absent=True, comment=comment)
        marks = {}
        for question in (q for q in (variant or self.key.variants[0]).all_questions if q.id in cells):
            cell = cells[question.id]
            if (mark := question.marks if is_tick(cell) else read_mark(cell, question.marks)) is None:
                problem = Message("grade.no_mark", typed=cell, marks=f"{question.marks:g}")
                where = place(self.file, student.line, self.questions.headings[question.id])
                raise refusal("sheet.bad_mark", place=where, problem=problem)
            marks[question.id] = mark
        settled = bool(marks and fold(status) not in _STILL_FLAGGED)
        return Entry(student, typed, variant, teachers=marks, comment=comment, settled=settled)

    def _matched(self, sheet: AnswerSheet, entries: Sequence[Entry]) -> dict[int, Entry]:
        """Her rows, by their entries' places. Rows that nothing tells apart go in order, if both have as many."""
        matcher = Matcher(self.register, sheet.register)
        found = [matcher.find(row.student) for row in self._rows]
        if not any(found):
            raise matcher.failure()
        wanted, taken, matched = Counter(places[0] for places in found if places), Counter[int](), {}
        for row, places in zip(self._rows, found, strict=True):
            slots = {"file": self.file, "row": row.student.line, "student": row.student.in_full, "sheet": sheet.file}
            if places and wanted[places[0]] == len(places):
                at = places[taken[places[0]]]
                taken[places[0]] += 1
                if at in matched:
                    raise refusal("sheet.not_one", **slots)
                matched[at] = row
                if places[1:2] and _changes(entries[at], row):
                    self.notices.append(Message("sheet.in_order", other=entries[at].student.line, **slots))
            elif row.teachers or row.comment or row.absent:
                raise refusal("sheet.not_one" if places else "sheet.unknown_student", **slots)
        return matched


def _changes(entry: Entry, row: Entry) -> dict[str, float]:
    """Her marks that are not ours too. A mark that our CSV rounded is still ours."""
    return {id: mark for id, mark in row.teachers.items() if abs(mark - entry.earned.get(id, -1)) > 1e-4}


def _overruled(entry: Entry, row: Entry) -> Entry:
    """Marks for an absentee stand, since she may have sat the exam later."""
    changes = _changes(entry, row)
    if row.absent or (entry.absent and not changes) or (row.student.is_called_absent and not entry.absent):
        return Entry(entry.student, entry.typed_variant, entry.variant, absent=True, comment=row.comment)
    return replace(entry, absent=False, teachers=changes, comment=row.comment, settled=row.settled or bool(changes))
