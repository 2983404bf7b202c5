"""Marking in memory: an exam, its sheets, and the files that they give. Nothing here writes to disk."""

import os
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from pathlib import PurePath
from typing import Any

from tutor import books
from tutor.api.listener import SILENT, Listener
from tutor.document import templates
from tutor.document.wording import Wording
from tutor.exams.answers import read_decimal
from tutor.exams.key import Key, SectionKey
from tutor.exams.marking.analysis import Analysis
from tutor.exams.marking.results import Results
from tutor.exams.marking.script import Marker
from tutor.exams.marking.sheets.headings import is_header
from tutor.exams.marking.sheets.marks import is_our_own
from tutor.exams.marking.sheets.roster import read_roster
from tutor.exams.marking.sheets.whole_questions import in_whole_questions
from tutor.messages import Message, refusal
from tutor.pages.report.analysis import AnalysisPages
from tutor.pages.report.feedback import Feedback
from tutor.pages.report.folder import Report
from tutor.pages.report.marks import MarksBook, marks_rows
from tutor.stored.exams.record import read_exam
from tutor.stored.exams.tables import Stored, Tables
from tutor.table import File, Grid, Source, narrow, read_cells, read_file
from tutor.table.formats import is_workbook
from tutor.writers import gradebook
from tutor.writers.sheets import marks_csv

_USUAL_PASS = "60%"


class Marking:
    """An exam that is being marked. It remembers each script, so a sheet with one more student is marked at once.

    `options` are checked ones of GRADING.
    """

    def __init__(self, exam: Stored, options: Mapping[str, Any]) -> None:
        self.key, self.options = read_exam(exam), options
        lang, own = options.get("lang", "auto"), options.get("templates")
        self.templates = templates.load(own)
        self.wording = _wording(self.key, self.templates.wording(self.key.lang if lang == "auto" else lang), own)
        self.tables = Tables(exam, self.key)
        self.marker = Marker(self.key, self.tables.working, options.get("charge_once", True))

    def on_paper(self, header: Sequence[str]) -> "Marking":
        """For a sheet of marks alone, which may have one column for all the parts of a question."""
        marking = copy(self)
        marking.key = in_whole_questions(self.key, header)
        marking.marker = Marker(marking.key, self.tables.working)
        return marking

    def marks(self, answers: Source | None, marks: Source | None = None, roster: Source | None = None) -> "Marks":
        """`sheet` and `encoding` are those of the answers or, without any, of the teacher's marks."""
        reading: dict[str, Any] = {name: self.options.get(name) for name in ("sheet", "encoding")}
        sheet = None if answers is None else read_cells(answers, form=is_header, **reading)
        hers = None if marks is None else read_marks(marks, {} if sheet else reading)
        marking = self.on_paper(hers.header) if hers and not sheet else self
        return Marks(marking, sheet, hers, read_file(roster) if isinstance(roster, str | os.PathLike) else roster)


def read_marks(source: Source, reading: Mapping[str, Any]) -> Grid:
    """Our own workbook has further worksheets, which need no notice."""
    grid = read_cells(source, form=is_header, unused_formulas=True, **reading)
    return replace(grid, notices=()) if is_our_own(grid) and grid.separator is None else grid


class Marks:
    """A class, marked."""

    def __init__(self, marking: Marking, answers: Grid | None, marks: Grid | None, roster: Source | None) -> None:
        self._marking, self._t, self._roster_source = marking, marking.wording, roster
        self.roster = None if roster is None else read_roster(roster)
        if "column" in marking.options and not self.roster:
            raise refusal("grade.column_alone")
        self.results = results = Results(marking.marker, answers, marks, self.roster)
        self.feedback = [Feedback(entry, results, self._t) for entry in results.entries]
        self._pass_mark = _pass_mark(marking.options.get("pass_mark", _USUAL_PASS), results.out_of)
        self.column = self.roster.column(marking.options.get("column"), results.key.title) if self.roster else ""

    @cached_property
    def analysis(self) -> Analysis:
        return Analysis(self.results, self.results.entries, self._pass_mark)

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        return marks_rows(self.results, self.feedback)

    def csv(self) -> bytes:
        return marks_csv(self.rows)

    def xlsx(self) -> bytes:
        return MarksBook(self.results, self.feedback, AnalysisPages(self.analysis, self._t), self._t).xlsx()

    def gradebook(self) -> File:
        """Her class list with the totals in it. The cell of a student who has no mark stays as it was."""
        assert self.roster
        roster, source, entries = self.roster, self._roster_source, self.results.entries
        by_row = {line: entries[at].total for line, at in self.results.listed.items() if entries[at].is_marked}
        if roster.points_possible and self.column not in roster.grid.header:
            by_row[roster.points_possible] = self.results.out_of
        totals, name = (
            gradebook.Totals(self.column, by_row),
            PurePath(source.name if isinstance(source, File) else "roster"),
        )
        if isinstance(source, File) and (data := gradebook.filled_in(source, roster.grid, totals)):
            return File(data, f"{name.stem}.marked{name.suffix}")
        as_workbook = isinstance(source, File) and is_workbook(source.data)
        data = gradebook.copied(roster.grid, totals, as_workbook)
        return File(data, f"{name.stem}.marked.{'xlsx' if as_workbook else 'csv'}")

    @cached_property
    def uploads(self) -> dict[int, str]:
        """For Moodle's zip of feedback: what each student's page is called there, by her entry's place."""
        names, entries = self.roster.feedback_names() if self.roster else {}, self.results.entries
        return {at: names[line] for line, at in self.results.listed.items() if line in names and entries[at].is_marked}

    def report(self, formats: Sequence[str] = ("html",), listener: Listener = SILENT) -> Iterator[tuple[str, bytes]]:
        """Each file, with its name in the report's folder."""
        marking, tables = self._marking, self._marking.tables
        looks = marking.templates, self._t, marking.options.get("font")
        report = Report(self.analysis, self.feedback, tables.working, *looks, self.uploads)
        yield from report.files(formats, listener.progress)
        if lost := tables.lost:
            listener.notify([Message("report.no_working", files=_first_few(lost, 3))])

    def notices(self) -> Iterator[str]:
        results, file = self.results, self.results.register.file
        yield from (*results.key.notices, *(self.roster.grid.notices if self.roster else ()))
        for said in self.feedback:
            student = said.entry.student
            for review in said.reviews:
                yield Message("grade.review", file=file, row=student.line, student=student.in_full, note=review.text)
        yield from results.notices
        if pending := results.pending:
            marks = f"{sum(question.marks for question in pending):g}"
            yield Message("grade.pending", numbers=[q.label for q in pending], n=len(pending), marks=marks)
        listed = map(results.entries.__getitem__, results.listed.values())
        if short := [entry.student.in_full for entry in listed if entry.is_marked and results.unmarked(entry)]:
            yield Message("roster.unfinished", students=_first_few(short), n=len(short))
        if self.roster and (most := read_decimal(self.roster.out_of(self.column))) and float(most) != results.out_of:
            slots = {"column": self.column, "most": f"{float(most):g}", "total": f"{results.out_of:g}"}
            yield Message("roster.out_of", file=self.roster.grid.name, **slots)

    def summary(self) -> Iterator[str]:
        results, reviews = self.results, sum(bool(said.reviews) for said in self.feedback)
        absent, total = sum(entry.absent for entry in results.entries), f"{results.out_of:g}"
        yield Message("grade.summary", rows=len(results.entries), absent=absent, reviews=reviews, total=total)
        hers = [
            Message("grade.her_mark", student=entry.student.in_full, number=question.label)
            for entry in results.entries
            for question in (results.questions if entry.teachers and results.has_answers else ())
            if question.id in entry.teachers
        ]
        if hers:
            yield Message("grade.teachers", n=len(hers), marks=_first_few(hers))
        if reviews:
            yield Message("grade.how_to_settle")


def _first_few(items: Sequence[str], most: int = 12) -> list[str]:
    return [*items[:most], *["…"] * bool(items[most:])]


def _pass_mark(typed: str, out_of: float) -> float:
    """In marks. A figure above the paper's total can only be a percentage."""
    text = narrow(typed).strip()
    if (figure := read_decimal(text.removesuffix("%"))) is not None:
        is_a_share = text.endswith("%") or figure > out_of
        if 0 <= figure <= (100 if is_a_share else out_of):
            return float(figure) * out_of / 100 if is_a_share else float(figure)
    raise refusal("grade.pass_mark", typed=typed, total=f"{out_of:g}")


def _wording(key: Key, t: Wording, own: str | None) -> Wording:
    """With each section's own terms. A book that was in the teacher's templates may not be there now."""

    def of(section: SectionKey) -> Wording:
        book = books.load(section.book, own) if section.book and section.book in books.names(own) else books.default()
        return t.within(book).about(section.settings.get("criterion", "gain"))

    first = next((section for section in key.sections if section.settings), key.sections[0])
    return replace(of(first), sections={n: of(section) for n, section in enumerate(key.sections, start=1)})
