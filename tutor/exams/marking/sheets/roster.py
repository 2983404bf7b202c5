"""The class list: a registrar's sheet, or a gradebook from Moodle or Canvas."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import cycle
from typing import NamedTuple

from tutor.exams.marking.entry import Entry
from tutor.exams.marking.sheets.headings import meaning_of, names_students
from tutor.exams.marking.sheets.matching import Matcher, same_name
from tutor.exams.marking.sheets.students import POINTS_POSSIBLE, Register, Student
from tutor.messages import Message, refusal
from tutor.table import Grid, Source, fold, read_cells

_IDENTIFIER = "identifier", "标识符", "识别码", "識別碼"
_GRADE = "grade", "成绩", "评分", "成績"
_MAXIMUM = "maximum grade", "最高成绩", "最高分", "最高成績"
_ITEM = re.compile(r"(.+) \(\d+\)|[^:：]+[:：] ?(.+?) ?[(（](?:real|分数|实数)[)）]")
"""A graded item, as Canvas and Moodle head its column."""


class Joined(NamedTuple):
    entries: list[Entry]
    """With their classes from the list, where the sheet had none."""
    places: dict[int, int]
    """The place of each listed student's entry, by her row in the list."""
    notices: list[str]


class Roster:
    def __init__(self, grid: Grid) -> None:
        self.grid, self.register = grid, Register(grid)
        self.register.rows = [pair for pair in self.register.rows if _is_listed(pair[0])]
        self.students = self.register.students
        if not self.students:
            raise refusal("table.layout.one_row", file=grid.name)

    def dealt(self, variants: Sequence[str]) -> list[tuple[Student, str]]:
        """In turn within each class, so that each class, and the whole list, has them evenly."""
        seen: dict[tuple[str, ...], Student] = {}
        for student in (each for each in self.students if each.number or each.account):
            if (first := seen.setdefault(student.identity, student)) is not student:
                id, rows = student.number or student.account, [first.line, student.line]
                raise refusal("roster.same_id", file=self.grid.name, id=id, rows=rows)
        by_class = sorted(self.students, key=lambda student: student.group)
        hands = {student.line: variant for student, variant in zip(by_class, cycle(variants))}
        return [(student, hands[student.line]) for student in self.students]

    @property
    def own_columns(self) -> list[str]:
        """Those that say who a student is, and her class."""
        return [h for h in self.register.columns if h in self.register.naming or h == self.register.group]

    def join(self, register: Register, entries: Sequence[Entry]) -> Joined:
        """A listed student has an entry only if it can be nobody else's, and no other can be hers."""
        matcher, joined = Matcher(register, self.register), list(entries)
        found = [matcher.find(entry.student) for entry in entries]
        if not any(found):
            raise matcher.failure()
        claims, unknown, doubtful = defaultdict(list), list[Student](), list[Student]()
        for at, (entry, places) in enumerate(zip(entries, found, strict=True)):
            if len(places) == 1:
                claims[places[0]].append(at)
                joined[at] = _as_listed(entry, self.students[places[0]])
            else:
                (doubtful if places else unknown).append(entry.student)
        own = {}
        for place, rows in claims.items():
            if len(sat := [at for at in rows if not entries[at].absent] or rows[:1]) == 1:
                own[self.students[place].line] = sat[0]
            else:
                doubtful += [entries[at].student for at in sat]
        sought = {place for places in {id(places): places for places in found}.values() for place in places}
        missing = [student for place, student in enumerate(self.students) if place not in sought]
        lists = {"roster.only_sheet": unknown, "roster.doubtful": doubtful, "roster.only_list": missing}
        files = {"sheet": register.file, "file": self.grid.name}
        notices = [Message(key, students=_listed(each), n=len(each), **files) for key, each in lists.items() if each]
        return Joined(joined, own, [*notices])

    def column(self, wanted: str | None, title: str) -> str:
        """The heading for the totals: one of the list's own, if it has that item."""
        if wanted is None and self.is_worksheet:
            return str(self._heading(_GRADE))
        name, header = (wanted or title).strip(), self.grid.header
        items = (h for h in header if (item := _ITEM.fullmatch(fold(h))) and (item[1] or item[2]) == fold(name))
        found = [heading for heading in header if fold(heading) == fold(name)] or list(items)
        if found[1:]:
            raise refusal("roster.two_columns", file=self.grid.name, columns=found)
        if found and found[0] in self.own_columns:
            raise refusal("roster.naming_column", file=self.grid.name, column=found[0])
        return found[0] if found else name

    @property
    def points_possible(self) -> int | None:
        """Canvas's row of full marks."""
        rows = zip(self.grid.lines[:3], self.grid.rows, strict=False)
        return next((line for line, row in rows if POINTS_POSSIBLE.fullmatch(row[0])), None)

    def out_of(self, column: str) -> str:
        """What the list says that the column is out of, if it does."""
        if column == self._heading(_GRADE) and (maximum := self._heading(_MAXIMUM)):
            return self.students[0].cells[maximum]
        if self.points_possible and column in self.grid.header:
            return self.grid.column(column).texts[self.grid.lines.index(self.points_possible)]
        return ""

    @property
    def is_worksheet(self) -> bool:
        """Whether it is the grading worksheet of an assignment in Moodle."""
        return bool(self._heading(_IDENTIFIER) and self._heading(_GRADE))

    def feedback_names(self) -> Mapping[int, str]:
        """By row, what Moodle wants a student's file of feedback to be called, without its suffix."""
        identifier = self._heading(_IDENTIFIER) if self.is_worksheet else None
        numbers = ((s, re.search(r"\d+", s.cells[identifier])) for s in self.students) if identifier else ()
        named = ((s.line, " ".join(re.findall(r"[^\W_]+", s.name)) or n[0], n[0]) for s, n in numbers if n)
        return {line: f"{name}_{number}_assignsubmission_file_feedback" for line, name, number in named}

    def _heading(self, spellings: Sequence[str]) -> str | None:
        return next((heading for heading in self.grid.header if fold(heading) in spellings), None)


def read_roster(source: Source) -> Roster:
    """Short rows and notes beside them need no notice here, since no answer can be lost."""
    grid = read_cells(source, form=names_students, unused_formulas=True)
    notices = (notice for notice in grid.notices if getattr(notice, "key", "") not in ("sheet.short_row", "sheet.note"))
    return Roster(replace(grid, notices=tuple(notices)))


def _is_listed(student: Student) -> bool:
    """Not a line at the foot of the list, such as `Signed:` or 任课教师签字."""
    return (
        bool(student.shown)
        and not re.search("[:：]", student.shown)
        and (bool(student.name) or student.shown.isascii())
    )


def _as_listed(entry: Entry, listed: Student) -> Entry:
    own = entry.student
    student = replace(own, group=own.group or listed.group)
    return replace(entry, student=student, listed_as="" if same_name(own, listed) else listed.name)


def _listed(students: Sequence[Student]) -> list[Message]:
    return [Message("roster.student", student=student.in_full, row=student.line) for student in students]


def field_of(student: Student, heading: str) -> str:
    """What goes in the blank of a paper that is so named."""
    known = {"student": student.name, "name": student.name, "number": student.number, "group": student.group}
    own = {fold(name): cell for name, cell in student.cells.items()}
    return known.get(meaning_of(heading)) or own.get(fold(heading), "")
