"""The teacher's own marks: an edited marks.csv or marks.xlsx, or any table of students and questions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from tutor.exams.answers import read_decimal
from tutor.exams.answers.typed import is_tick
from tutor.exams.key import Key
from tutor.exams.marking.by_hand import read_mark
from tutor.exams.marking.entry import Entry
from tutor.exams.marking.script import Marker
from tutor.exams.marking.sheets.answers import AnswerSheet, Sheet
from tutor.exams.marking.sheets.matching import Matcher
from tutor.exams.marking.sheets.students import Student, says_absent, says_deferred, unguarded
from tutor.exams.variants.names import squeezed
from tutor.messages import Message, refusal
from tutor.table import Grid, fold
from tutor.table.grid import place

_STILL_FLAGGED = ("review", "待复核")


class MarksSheet(Sheet):
    def __init__(self, key: Key, grid: Grid) -> None:
        super().__init__(key, grid)
        self._comment, self._status = map(self.register.heading, ("comment", "status"))
        self._is_ours = is_our_own(grid)
        if not self.questions.places and not self._comment:
            raise self.no_questions()
        self._rows = [self._read(student, row) for student, row in self.register.rows]

    def alone(self) -> list[Entry]:
        """For marking that was done on paper."""
        for row in (row for row in self._rows if row.student.is_called_absent and any(row.teachers.values())):
            self.notices.append(Message("sheet.absent_with_marks", file=self.file, row=row.student.line))
        if not self._is_ours and (wrong := list(self._other_totals())):
            self.notices.append(Message("sheet.other_totals", file=self.file, students=wrong, n=len(wrong)))
        return [_absent(row, row) if row.student.is_called_absent or not row.teachers else row for row in self._rows]

    def _other_totals(self) -> Iterator[Message]:
        """Those of hers that are not the sum of the marks, as after a slip in typing."""
        heading = self.register.heading("total")
        for row in self._rows:
            if heading and (hers := read_decimal(typed := row.student.cells[heading])) and abs(hers - row.total) > 0.01:
                yield Message("sheet.other_total", student=row.student.in_full, hers=typed, sum=f"{row.total:g}")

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
            entries[at] = (
                _absent(entry, row) if self._makes_absent(row, entry) else _overruled(entry, self._edited(row))
            )
        return entries

    def _edited(self, row: Entry) -> Entry:
        """Without the marks that our workbook gave and she left, so that a corrected answer is marked afresh."""
        ours = self._noted.get(_owner(row.student), ())
        return replace(row, teachers={id: mark for id, mark in row.teachers.items() if f"{id}={mark:g}" not in ours})

    @cached_property
    def _noted(self) -> dict[str, list[str]]:
        """Each note names its student, since the rows may be sorted without it. Two with one name tell nothing."""
        heading = self.register.heading("ours")
        notes = [words for row in self._rows if heading and (words := row.student.cells[heading].split())]
        owners = Counter(owner for owner, *_ in notes)
        return {owner: marks for owner, *marks in notes if owners[owner] == 1}

    def _makes_absent(self, row: Entry, entry: Entry) -> bool:
        """A file that we wrote may call her absent only because her answers came later."""
        if row.absent or entry.absent or not row.student.is_called_absent:
            return row.absent
        if row.teachers or not self._is_ours:
            return True
        self.notices.append(
            Message("sheet.sat_late", file=self.file, row=row.student.line, student=row.student.in_full)
        )
        return False

    def _read(self, student: Student, row: Sequence[str]) -> Entry:
        typed, variant = self.variant(student)
        cells = {id: unguarded(row[at]) for id, at in self.questions.places.items() if row[at]}
        comment, status = (unguarded(student.cells.get(heading or "", "")) for heading in (self._comment, self._status))
        if any(map(says_absent, cells.values())):
            return Entry(student, typed, variant, absent=True, deferred=says_deferred(row), comment=comment)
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


def is_our_own(grid: Grid) -> bool:
    """Whether `grade` wrote it."""
    return any(heading.casefold() in ("feedback", "批改说明") for heading in grid.header)


def note_of(entry: Entry) -> str:
    """For the workbook's hidden column: the marks that are ours."""
    ours = (f"{id}={mark:g}" for id, mark in entry.earned.items() if id not in entry.teachers)
    return " ".join([_owner(entry.student), *ours])


def _owner(student: Student) -> str:
    return f"[{squeezed(''.join(student.identity))}]"


def _changes(entry: Entry, row: Entry) -> dict[str, float]:
    """Her marks that are not ours too. A mark that our CSV rounded is still ours."""
    return {id: mark for id, mark in row.teachers.items() if abs(mark - entry.earned.get(id, -1)) > 1e-4}


def _overruled(entry: Entry, row: Entry) -> Entry:
    """Marks for an absentee stand, since she may have sat the exam later."""
    changes = _changes(entry, row)
    if entry.absent and not changes:
        return _absent(entry, row)
    settled = row.settled or bool(changes)
    return replace(entry, absent=False, deferred=False, teachers=changes, comment=row.comment, settled=settled)


def _absent(entry: Entry, row: Entry) -> Entry:
    deferred = entry.deferred or row.deferred or says_deferred([*row.student.cells.values()])
    return Entry(entry.student, entry.typed_variant, entry.variant, absent=True, deferred=deferred, comment=row.comment)
