"""Who each row of a sheet or a class list is."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from tutor.exams.marking.sheets.headings import meaning_of, named, the_one
from tutor.exams.variants.names import squeezed
from tutor.messages import refusal
from tutor.table import Grid

POINTS_POSSIBLE = re.compile("points possible|(可能的?)?满分", re.IGNORECASE)
"""Canvas's row below the header."""
_NO_STUDENT = re.compile(rf"{POINTS_POSSIBLE.pattern}|student, test|平均分?|合计|mean|average", re.IGNORECASE)
_POSTING = re.compile("manual posting|muted", re.IGNORECASE)
_ABSENT = re.compile(r"[(（]?(?:absent|deferred|缺考|缓考)[)）]?", re.IGNORECASE)
_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)
_LONGEST_NAME = 50
_HAN = re.compile("[\u3400-\u9fff]+")


@dataclass(frozen=True)
class Student:
    line: int
    shown: str
    """The `student` of marks.csv."""
    name: str
    number: str
    account: str
    group: str
    """Her class or section."""
    cells: Mapping[str, str]
    """All of her row that is no question, by heading."""

    @property
    def identity(self) -> tuple[str, ...]:
        """The same for two rows of one student."""
        own = self.number or self.account
        return (squeezed(own),) if own else (self.spellings[0], self.group)

    @property
    def in_full(self) -> str:
        """With her number, which tells her from a namesake."""
        return self.shown if self.number in self.shown else f"{self.number} {self.shown}".strip()

    @cached_property
    def spellings(self) -> tuple[str, ...]:
        """Her name without case or spaces, and then the other orders that it may be written in."""
        family, comma, given = unguarded(self.name or self.shown).partition(",")
        words = [*given.split(), *family.split()] if comma else family.split()
        orders = words, [*words[-1:], *words[:-1]], [*words[1:], *words[:1]], [unguarded(self.shown)]
        return tuple(dict.fromkeys(squeezed("".join(order)) for order in orders))

    @property
    def is_called_absent(self) -> bool:
        return any(says_absent(cell) and cell not in self.shown for cell in self.cells.values())


def says_absent(cell: str) -> bool:
    return bool(_ABSENT.fullmatch(cell))


def says_deferred(row: Sequence[str]) -> bool:
    return any(re.search("deferred|缓考", cell, re.IGNORECASE) for cell in filter(says_absent, row))


def unguarded(cell: str) -> str:
    """Without the mark that keeps a spreadsheet from running a cell of our CSV."""
    return cell[1:] if re.match("'[-+=@－＋＝＠]", cell) else cell


def full_name(given: str, family: str) -> str:
    return family + given if _HAN.fullmatch(family + given) else f"{given} {family}".strip()


class Register:
    """The students of a table, in its order. `questions` are the headings that say nothing about them."""

    def __init__(self, grid: Grid, questions: Collection[str] = ()) -> None:
        self.file = grid.name
        self.columns = [heading for heading in grid.header if heading not in questions]
        self._student = the_one(grid, "student", named(grid, "student"))
        self._name, self._given, self._family, self.group = (
            next(iter(named(grid, meaning)), None) for meaning in ("name", "given", "family", "group")
        )
        # In a gradebook from Canvas, ID is Canvas's own.
        self.numbers = sorted(named(grid, "number"), key=lambda heading: squeezed(heading) != "sisuserid")
        self.accounts = named(grid, "account")
        self.names = [heading for heading in (self._student, self._name, self._given, self._family) if heading]
        if not self.naming:
            raise refusal("sheet.no_students", file=grid.name, columns=list(grid.header[:8]))
        places = {heading: grid.header.index(heading) for heading in self.columns}
        cells = ({heading: str(row[at]) for heading, at in places.items()} for row in grid.rows)
        pairs = zip(map(self._read, grid.lines, cells), grid.rows, strict=True)
        self.rows: list[tuple[Student, Sequence[str]]] = [pair for pair in pairs if _is_a_student(*pair)]
        if not self.rows:
            raise refusal("table.layout.one_row", file=grid.name)

    @property
    def students(self) -> list[Student]:
        return [student for student, _ in self.rows]

    @property
    def naming(self) -> list[str]:
        """The columns that say who a student is."""
        return [*self.numbers, *self.accounts, *self.names]

    def heading(self, meaning: str) -> str | None:
        """The last with this meaning, since our own columns come after hers."""
        return next((heading for heading in reversed(self.columns) if meaning_of(heading) == meaning), None)

    def _read(self, line: int, cells: Mapping[str, str]) -> Student:
        own, name, given, family, group = (
            cells[heading] if heading else ""
            for heading in (self._student, self._name, self._given, self._family, self.group)
        )
        number, account = (next(filter(None, map(cells.get, each)), "") for each in (self.numbers, self.accounts))
        name = name or full_name(given, family)
        shown = own or f"{number} {name}".strip() or account
        return Student(line, shown, name or own, number, account, group, cells)


def _is_a_student(student: Student, row: Sequence[str]) -> bool:
    if not student.shown:
        return not any(map(_POSTING.fullmatch, row))
    return not _NO_STUDENT.fullmatch(student.shown)


def page_names(students: Sequence[Student]) -> list[str]:
    """Of letters and digits, fit for any system, and different even where case does not count."""
    names: dict[str, str] = {}
    counts = Counter(student.shown for student in students)
    for student in students:
        name = student.in_full if counts[student.shown] > 1 else student.shown
        stem = re.sub(r"[\W_]+", "-", name)[:_LONGEST_NAME].strip("-")
        while not stem or _DEVICE.fullmatch(stem) or stem.casefold() in names:
            stem = f"{stem}-row-{student.line}".lstrip("-")
        names[stem.casefold()] = stem
    return list(names.values())
