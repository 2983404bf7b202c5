"""A class as the Mark tab keeps it, and as the two sheets that `grade` takes. So the page's marks are the command's.

A sheet is plain data: its `name`, its `source`, the `columns` about a student, the questions that it has `asked`, and
`rows`. A row has its `line`, `name`, `cells`, `variant`, `answers` and the teacher's `marks`, all as typed. It may have
a `comment`, be `absent` (true, or `deferred`), or have marks of ours that she has `accepted`.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tutor.api.marking import Marking, Marks
from tutor.exams.key import Key
from tutor.exams.marking.entry import Entry
from tutor.exams.marking.results import Results
from tutor.exams.marking.sheets.answers import AnswerSheet
from tutor.exams.marking.sheets.headings import meaning_of
from tutor.exams.marking.sheets.roster import Roster
from tutor.exams.marking.sheets.students import Student
from tutor.table import Grid, as_typed, clean

Row = dict[str, Any]
ClassSheet = dict[str, Any]
"""Its source is `answers`; `moodle`, whose answers stay in the export; or `marks`, where there are no answers."""
_MATCHED_BY = ("student", "name", "given", "family", "number", "account", "group")


def _row(student: Student, columns: Sequence[str], variant: str = "") -> Row:
    cells = [student.cells[heading] for heading in columns]
    return {
        "line": student.line,
        "name": student.in_full,
        "cells": cells,
        "variant": variant,
        "answers": {},
        "marks": {},
    }


def blank_sheet(key: Key, roster: Roster | None = None) -> ClassSheet:
    columns = roster.own_columns if roster else ["student"]
    rows = [_row(student, columns) for student in roster.students] if roster else []
    asked = [question.id for question in key.variants[0].all_questions]
    return _sheet(key.title, "answers", columns, asked, rows)


def _sheet(name: str, source: str, columns: Sequence[str], asked: Sequence[str], rows: Sequence[Row]) -> ClassSheet:
    """`name_column` takes the name of a student whom she adds."""
    named = next(heading for meaning in _MATCHED_BY for heading in columns if meaning_of(heading) == meaning)
    return {"name": str(name), "source": source, "columns": columns, "name_column": named, "asked": asked, "rows": rows}


def sheet_of(marking: Marking, answers: Grid | None, marks: Grid | None, source: str) -> ClassSheet:
    results = Results(marking.marker, answers, None if answers else marks, None)
    columns = [heading for heading in results.columns if answers or heading != results.comment_column]
    rows = [_row(entry.student, columns, entry.variant_name) for entry in results.entries]
    if answers:
        sheet = AnswerSheet(marking.key, answers)
        for row, (_, cells), entry in zip(rows, sheet.register.rows, results.entries, strict=True):
            row["answers"] = {id: as_typed(cells[at]) for id, at in sheet.questions.places.items() if cells[at]}
            row["locked"] = source == "moodle" and bool(entry.variant)
    else:
        for row, entry in zip(rows, results.entries, strict=True):
            row |= _hers(entry) | ({"absent": "deferred"} if entry.deferred else {})
    asked = [question.id for question in results.questions if question.id in results.with_column]
    return _sheet(results.register.file, source, columns, asked, rows)


def with_marks(sheet: ClassSheet, marking: Marking, answers: Grid, marks: Grid) -> tuple[ClassSheet, list[str]]:
    """With those of a file in place of all that she has given, and the file's notices."""
    ours, hers = (Results(marking.marker, answers, each, None) for each in (None, marks))
    by_line = {entry.student.line: (own, entry) for own, entry in zip(ours.entries, hers.entries, strict=True)}

    def overruled(row: Row, own: Entry, entry: Entry) -> Row:
        accepted = entry.earned if entry.settled and not entry.teachers else {}
        absent = "deferred" if entry.deferred and not own.deferred else entry.absent and not own.absent
        changes = {"variant": entry.variant_name, "absent": absent, "accepted": accepted}
        return row | _hers(entry) | changes

    rows = [overruled(row, *by_line[row["line"]]) if row["line"] in by_line else row for row in sheet["rows"]]
    return sheet | {"rows": rows}, [notice for notice in hers.notices if notice not in ours.notices]


def _hers(entry: Entry) -> Row:
    return {"marks": {id: f"{mark:g}" for id, mark in entry.teachers.items()}, "comment": entry.comment}


def _grid(sheet: Mapping[str, Any], header: Iterable[str], rows: Iterable[Iterable[str]]) -> Grid:
    lines = tuple(row["line"] for row in sheet["rows"])
    return Grid(sheet["name"], tuple(header), tuple(map(tuple, rows)), lines)


def answers_grid(sheet: ClassSheet, key: Key) -> Grid:
    used = {*sheet["asked"], *(id for row in sheet["rows"] for id in row["answers"])}
    ids, by_hand = (
        [q.id for q in key.variants[0].all_questions if q.id in used],
        {q.id for q in key.variants[0].by_hand},
    )

    def cells(row: Row) -> Iterable[str]:
        typed = ((id, row["answers"].get(id, "")) for id in ids)
        # A typed tree needs its lines and their indentation.
        return (*row["cells"], row["variant"], *(text if id in by_hand else text and clean(text) for id, text in typed))

    return _grid(sheet, (*sheet["columns"], "variant", *ids), map(cells, sheet["rows"]))


def _given(row: Row, first: str) -> dict[str, Any]:
    if absent := row.get("absent"):
        return {first: "deferred" if absent == "deferred" else "absent"}
    return dict(row.get("accepted", {}) | row["marks"])


def marks_grid(sheet: ClassSheet, key: Key) -> Grid | None:
    """None while she has changed nothing."""
    first, is_alone = key.variants[0].all_questions, sheet["source"] == "marks"
    given = [_given(row, first[0].id) for row in sheet["rows"]]
    if sheet["source"] == "answers" and not any(given) and not any(row.get("comment") for row in sheet["rows"]):
        return None
    used = {*(sheet["asked"] if is_alone else ()), *(id for marks in given for id in marks)}
    ids = [question.id for question in first if question.id in used]
    own = [at for at, heading in enumerate(sheet["columns"]) if is_alone or meaning_of(heading) in _MATCHED_BY]

    def cells(row: Row, marks: Mapping[str, Any]) -> Iterable[str]:
        typed = (clean(str(text)) for text in (*(marks.get(id, "") for id in ids), row.get("comment", "")))
        return *(row["cells"][at] for at in own), row["variant"], *typed, "" if row.get("accepted") else "review"

    labels = (question.label for question in first if question.id in used)
    header = *(sheet["columns"][at] for at in own), "variant", *labels, "comment", "status"
    return _grid(sheet, header, map(cells, sheet["rows"], given))


def marked(marks: Marks, line: int | None) -> dict[str, Any]:
    """Each student's marks by her line, and the feedback of the one who is open."""
    rows = {}
    for said in marks.feedback:
        entry = said.entry
        reviews = [{"text": one.text, "questions": [q.id for q in one.questions]} for one in said.reviews]
        row = {"status": said.status, "earned": entry.earned, "reviews": reviews, "total": entry.total}
        rows[str(entry.student.line)] = row | ({"feedback": said.text} if entry.student.line == line else {})
    return rows
