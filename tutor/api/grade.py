"""`tutor.grade`: a sheet of answers, marked against an exam's folder."""

import os
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from tutor import books
from tutor.api.files import previous_copy, recover, write_all
from tutor.api.keywords import naming_keywords
from tutor.api.listener import SILENT, Listener
from tutor.api.replacing import put_pages
from tutor.document import templates
from tutor.document.wording import Wording
from tutor.exams.answers import DrawnTree
from tutor.exams.key import Key, SectionKey
from tutor.exams.marking.moodle_responses import from_moodle
from tutor.exams.marking.results import Results
from tutor.exams.marking.script import Marker
from tutor.exams.marking.sheet import by_hand_columns, is_header, mark_sheet
from tutor.messages import Message
from tutor.options import checked
from tutor.pages.report.feedback import marks_row, reviews
from tutor.pages.report.folder import ReportFiles
from tutor.stored.exam import RECORD, read_exam
from tutor.stored.exam_tables import Tables
from tutor.stored.manifest import REPORT
from tutor.table import Source, read_cells
from tutor.writers.sheets import marks_csv


@naming_keywords()
def grade(
    folder: str | os.PathLike[str],
    answers: Source,
    *,
    report: str | os.PathLike[str] | None = None,
    charge_once: bool = True,
    lang: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    templates: str | os.PathLike[str] | None = None,
) -> list[dict[str, Any]]:
    """Mark a sheet of answers: a path, rows of dicts or a DataFrame. Gives the rows of marks.csv, with numbers.

    With `report`, the class's page and each student's are written to that folder.
    """
    options = {"lang": lang, "sheet": sheet, "encoding": encoding, "templates": templates}
    marks = Marks(Path(folder), answers, options, charge_once)
    if report is not None:
        marks.report(Path(report))
    return marks.rows


class Marks:
    def __init__(self, folder: Path, answers: Source, options: Mapping[str, Any], charge_once: bool = True) -> None:
        given = checked(options)
        recover(folder)
        self.key = key = read_exam(folder)
        lang, own = key.lang if given.get("lang", "auto") == "auto" else given["lang"], given.get("templates")
        self.templates = templates.load(own)
        self.wording = _wording(key, self.templates.wording(lang), own)
        grid = read_cells(answers, sheet=given.get("sheet"), encoding=given.get("encoding"), form=is_header)
        self.grid = from_moodle(key, grid) or grid
        self.tables = Tables(folder, key)
        self.entries = mark_sheet(Marker(key, self.tables.working, charge_once), self.grid)
        self.by_hand = by_hand_columns(key.variants[0], self.grid)
        self.results = Results(key, self.entries, tuple(self.by_hand))
        self.inputs = [folder / name for name in (RECORD, *key.files)]
        self.inputs += [Path(answers)] if isinstance(answers, str | os.PathLike) else []

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        ids = [question.id for question in self.key.variants[0].questions]
        return [marks_row(entry, ids, list(self.by_hand), self.wording) for entry in self.entries]

    def csv(self) -> bytes:
        return marks_csv(self.rows)

    @cached_property
    def _reviews(self) -> list[list[str]]:
        return [reviews(entry, self.wording) for entry in self.entries]

    def notices(self) -> list[str]:
        notes = (
            Message("grade.review", file=self.grid.name, row=entry.line, student=entry.student, note=note)
            for entry, found in zip(self.entries, self._reviews, strict=True)
            for note in found
        )
        by_hand = (
            Message(
                "grade.by_hand" if isinstance(q.answer, DrawnTree) else "grade.text_by_hand", id=q.id, marks=q.marks
            )
            for q in self.results.left_out
        )
        return [*self.key.notices, *self.grid.notices, *notes, *by_hand]

    def summary(self) -> str:
        total = f"{sum(question.marks for question in self.key.variants[0].questions):g}"
        slots = {"rows": len(self.entries), "reviews": sum(map(bool, self._reviews)), "total": total}
        return Message(
            "grade.overall" if self.by_hand else "grade.summary", **slots, overall=f"{self.results.out_of:g}"
        )

    def report(self, folder: Path, listener: Listener = SILENT) -> None:
        files = ReportFiles(self.results, self.tables.working, self.templates, self.wording, listener.progress)
        if lost := self.tables.lost:
            listener.notify([Message("report.no_working", files=lost[:3] + ["…"] * bool(lost[3:]))])
        listener.notify(put_pages(REPORT, folder, files, self.inputs))

    def write(self, path: Path) -> list[str]:
        """Returns notices. A file that holds anything that the new one lacks may have been edited, and is kept."""
        new, old = self.csv(), path.read_bytes() if path.is_file() else b""
        if set(old.splitlines()) <= set(new.splitlines()):
            write_all({path: new}, self.inputs)
            return []
        kept = previous_copy(path)
        write_all({kept: old, path: new}, self.inputs)
        return [Message("grade.kept", file=path, kept=kept)]


def _wording(key: Key, t: Wording, own: str | None) -> Wording:
    """With each section's own terms. A book that was in the teacher's templates may not be there now."""

    def of(section: SectionKey) -> Wording:
        book = books.load(section.book, own) if section.book and section.book in books.names(own) else books.default()
        return t.within(book).about(section.settings.get("criterion", "gain"))

    first = next((section for section in key.sections if section.settings), key.sections[0])
    return replace(of(first), sections={n: of(section) for n, section in enumerate(key.sections, start=1)})
