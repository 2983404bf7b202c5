"""The Mark tab. Its `work` has the `exam`, the class's `sheet`, `options`, and any `roster` or `moodle` export."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from tutor.api.marking import Marking, Marks, read_marks
from tutor.browser import class_sheet
from tutor.browser.downloads import download, members, uploaded, zipped
from tutor.browser.request import PageRequest
from tutor.exams.answers.typed import is_cross, is_tick
from tutor.exams.key import Key, Question
from tutor.exams.marking.by_hand import read_mark
from tutor.exams.marking.sheets.headings import QuestionColumns, is_header, named
from tutor.exams.marking.sheets.marks import is_our_own
from tutor.exams.marking.sheets.moodle_responses import from_moodle
from tutor.exams.marking.sheets.roster import read_roster
from tutor.exams.marking.sheets.students import says_absent
from tutor.exams.marking.sheets.whole_questions import in_whole_questions
from tutor.messages import Message, TutorError, refusal
from tutor.options import GRADING, checked
from tutor.pages.report.labels import label
from tutor.stored.exams.marking import SAVED, read_work, work_files
from tutor.stored.exams.record import zipped_exam
from tutor.stored.manifest import RECORD
from tutor.table import File, Grid, read_cells

Work = dict[str, Any]


@lru_cache(1)
def _remembered(exam: File, options: str) -> Marking:
    """It remembers each script, so one more student costs little."""
    return Marking(zipped_exam(exam), checked(json.loads(options), GRADING))


def _exam(work: Work) -> Marking:
    options = {name: value for name, value in work["options"].items() if name != "column" or "roster" in work}
    return _remembered(uploaded(work["exam"]), json.dumps(options))


def _marking(work: Work) -> Marking:
    """With the questions as the work's sheet has them."""
    return _exam(work).on_paper(work["sheet"]["asked"]) if work["sheet"]["source"] == "marks" else _exam(work)


@lru_cache(1)
def _answers(file: File) -> Grid:
    return read_cells(file, form=is_header)


def _answers_of(work: Work, key: Key) -> Grid | None:
    source = work["sheet"]["source"]
    if source == "moodle":
        return _answers(uploaded(work["moodle"]))
    return class_sheet.answers_grid(work["sheet"], key) if source == "answers" else None


def _marks(work: Work) -> Marks:
    marking, roster = _marking(work), uploaded(work["roster"]) if "roster" in work else None
    return Marks(marking, _answers_of(work, marking.key), class_sheet.marks_grid(work["sheet"], marking.key), roster)


def open_marking(request: PageRequest, result: dict[str, Any]) -> None:
    """Tells the files apart by what they hold, unless their `role` is given. `replaces` if typed work would go."""
    work: Work = dict(request.fields.get("work", {}))
    found: dict[str, File] = {}

    def take(role: str, file: File) -> None:
        if role in found:
            raise refusal("browser.two_alike", files=[found[role].name, file.name], role=Message(f"browser.as.{role}"))
        found[role] = file
        request.listener.notify([Message("browser.read_as", file=file.name, role=Message(f"browser.as.{role}"))])

    tables = []
    for file in map(uploaded, request.fields["opened"]):
        inner = members(file)
        if SAVED in inner:
            take("exam", file)
            work = read_work(file.name, inner) | {"edited": True}
        elif file.name.lower().endswith(".zip") or any(name.split("/")[-1] == RECORD for name in inner):
            take("exam", file)
            work = {"exam": download(file.name, file.data), "options": {}}
        else:
            tables.append(file)
    if "exam" not in work:
        raise refusal("browser.exam_first")
    marking = _exam(work)
    for file in tables:
        take(request.fields.get("role") or _role(file, marking.key), file)
    if "roster" in found:
        read_roster(found["roster"])
        work["roster"] = download(found["roster"].name, found["roster"].data)
    request.listener.notify(_fill(work, marking, found))
    if work["sheet"]["rows"] and "roster" in found:
        _marks(work)  # A list that has none of these students is refused now, and not kept.
    result |= {"work": work, "replaces": bool(found.keys() - {"roster"})}


def _role(file: File, key: Key) -> str:
    """A table holds marks if it has totals, or if each cell under a question is a whole or half mark."""
    try:
        grid = read_marks(file, {})
    except TutorError:  # A class list may have titles above it, which only its own reader passes over.
        read_roster(file)
        return "roster"
    if from_moodle(key, grid):
        return "answers"
    key = in_whole_questions(key, grid.header)
    if not (places := QuestionColumns(key, grid).places):
        return "marks" if any(any(grid.column(h).texts) for h in named(grid, "comment")) else "roster"
    worth = {question.id: question.marks for question in key.variants[0].all_questions}
    cells = ((id, row[at]) for id, at in places.items() for row in grid.rows if row[at])
    marks = [read_mark(c, worth[id]) for id, c in cells if not (is_tick(c) or is_cross(c) or says_absent(c))]
    if None in marks:
        return "marks" if is_our_own(grid) else "answers"
    are_halves = all(mark is not None and 2 * mark % 1 == 0 for mark in marks)
    return "marks" if marks and (are_halves or named(grid, "total", "computed")) else "answers"


def _fill(work: Work, marking: Marking, found: Mapping[str, File]) -> list[str]:
    """Gives the work its sheet, and returns the files' notices."""
    key, notices = marking.key, list[str]()
    if file := found.get("answers"):
        answers = _answers(file)
        is_moodle = bool(from_moodle(key, answers))
        work["sheet"] = class_sheet.sheet_of(marking, answers, None, "moodle" if is_moodle else "answers")
        work.pop("moodle", None)
        work |= {"moodle": download(file.name, file.data)} if is_moodle else {}
        notices += answers.notices
    elif not work.get("sheet", {}).get("rows"):
        work["sheet"] = _students(work, marking)
    if file := found.get("marks"):
        marks = read_marks(file, {})
        if (given := _answers_of(work, key)) and any(row["answers"] for row in work["sheet"]["rows"]):
            work["sheet"], more = class_sheet.with_marks(work["sheet"], marking, given, marks)
            return notices + more
        work["sheet"] = class_sheet.sheet_of(marking.on_paper(marks.header), None, marks, "marks")
        notices += marks.notices
    return notices


def _students(work: Work, marking: Marking) -> class_sheet.ClassSheet:
    """Those who were dealt the papers, or else those of the class list."""
    dealt = zipped_exam(uploaded(work["exam"])) / "answers.csv"
    if dealt.is_file() and len((data := dealt.read_bytes()).strip().splitlines()) > 1:
        return class_sheet.sheet_of(marking, _answers(File(data, marking.key.title)), None, "answers")
    return class_sheet.blank_sheet(marking.key, read_roster(uploaded(work["roster"])) if "roster" in work else None)


def mark(request: PageRequest, result: dict[str, Any]) -> None:
    """The key is given even when a mark is at fault, so that she can mend it."""
    work = request.fields["work"]
    if request.fields.get("with_key"):
        result["key"] = _key(_marking(work | {"options": {}}))
    if work["sheet"]["rows"]:
        marks = _marks(work)
        result["rows"] = class_sheet.marked(marks, request.fields.get("line"))
        told_beside = ("grade.review", "grade.how_to_settle")
        notices = (*marks.summary(), *marks.notices())
        request.listener.notify(notice for notice in notices if getattr(notice, "key", "") not in told_beside)


def _key(marking: Marking) -> dict[str, Any]:
    def shown(question: Question, by_hand: bool) -> dict[str, Any]:
        answer = "" if by_hand else question.answer.shown
        return {
            "id": question.id,
            "label": question.label,
            "asks": label(question, marking.wording),
            "marks": question.marks,
            "answer": answer,
            "by_hand": by_hand,
            "right": answer if question.answer.offers("✓") else "✓",  # in true or false, a tick is an answer
        }

    variants = [
        {"id": variant.id, "questions": [shown(q, q in variant.by_hand) for q in variant.all_questions]}
        for variant in marking.key.variants
    ]
    return {"title": marking.key.title, "variants": variants}


def save_marks(request: PageRequest, result: dict[str, Any]) -> None:
    work, what = request.fields["work"], request.fields["format"]
    if what == "work":
        result["file"] = zipped(f"{work['exam']['name'].removesuffix('.zip')}-marking", work_files(work))
        return
    marks = _marks(work)
    if what == "gradebook":
        data, name = marks.gradebook()
        result["file"] = download(name, data)
    elif what in ("xlsx", "csv"):
        result["file"] = download(f"marks.{what}", marks.xlsx() if what == "xlsx" else marks.csv())
    else:
        result["file"] = zipped("results", marks.report(sorted({"html", what}, reverse=True), request.listener))
