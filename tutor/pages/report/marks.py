"""The marks as a table: marks.csv for programs, and the workbook for people."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from tutor.document.wording import Wording
from tutor.exams.key import Question
from tutor.exams.marking.entry import Entry
from tutor.exams.marking.results import Results
from tutor.exams.marking.sheets.marks import note_of
from tutor.pages.report.analysis import AnalysisPages
from tutor.pages.report.feedback import Feedback, numbers
from tutor.pages.report.labels import figure, section_name
from tutor.table.grid import column_letters
from tutor.writers.workbook import SheetCell, Worksheet, xlsx


def _her_columns(results: Results, ours: Collection[str], but: Collection[str | None]) -> dict[str, str]:
    """The headings of her sheet, each with the one that it is written under, since one of ours may have its name."""
    kept = (heading for heading in results.columns if heading not in but)
    return {heading: f"{heading} (2)" if heading in ours else heading for heading in kept}


def _repeats_the_names(results: Results) -> bool:
    """Whether the column `student` says only what her own columns say."""
    others = [heading for heading in results.register.naming if heading != "student"]
    rows = ((s.shown, "".join(map(s.cells.__getitem__, others))) for s in results.register.students)
    return all(word in cells for shown, cells in rows for word in shown.split())


def _comment(entry: Entry, results: Results) -> str:
    """One on the sheet of answers is carried over, and reaches the student once it comes back with her marks."""
    return entry.comment or entry.student.cells.get(results.comment_column or "", "")


def marks_rows(results: Results, feedback: Sequence[Feedback]) -> list[dict[str, Any]]:
    first = results.key.variants[0]
    ids, by_hand = [q.id for q in first.questions], [q.id for q in first.by_hand if q.id in results.with_column]
    ours = "variant", "total", "overall", "feedback", "status"
    hers = _her_columns(results, ours, but=[h for h in results.columns if h.casefold() == "student"])
    comment = results.comment_column or "comment" * any(entry.comment for entry in results.entries)

    def row(entry: Entry, said: Feedback) -> dict[str, Any]:
        cells: dict[str, Any] = {"student": entry.student.shown}
        cells |= {name: entry.student.cells[heading] for heading, name in hers.items()}
        cells |= {"variant": entry.variant_name} | {id: entry.earned.get(id) for id in ids}
        cells["total"] = round(sum(cells[id] or 0 for id in ids), 6) if entry.is_marked else None
        if by_hand:
            cells |= {id: entry.earned.get(id) for id in by_hand}
            cells["overall"] = entry.total if entry.is_marked else None
        cells |= {comment: _comment(entry, results)} if comment else {}
        return cells | {"feedback": said.text, "status": said.status}

    return list(map(row, results.entries, feedback))


class MarksBook:
    def __init__(self, results: Results, feedback: Sequence[Feedback], analysis: AnalysisPages, t: Wording) -> None:
        self._results, self._analysis, self._t = results, analysis, t
        order = {name: place for place, name in enumerate(results.classes)}
        self._feedback = sorted(feedback, key=lambda said: order[said.entry.student.group])
        self._last = self._headings("status", "comment", "feedback", "ours")
        left_out = results.comment_column, "student" * _repeats_the_names(results)
        self._hers = _her_columns(results, [*self._last, *self._headings("variant")], but=left_out)
        self._adds_class = any(results.classes) and not results.register.group
        self._first = [
            *(self._headings("student")[0] if name == "student" else name for name in self._hers.values()),
            *self._headings(*["class"] * self._adds_class, "variant"),
        ]
        self._subtotals = {n: own for n, own in results.sections.items() if own[1:]}
        self._letters = {q.id: column_letters(at) for at, q in enumerate(results.questions, start=len(self._first))}

    def xlsx(self) -> bytes:
        marks, review, analysis = (self._t.plain(f"report.book.{name}") for name in ("marks", "review", "analysis"))
        rows = [self._header(), *(self._row(line, said) for line, said in enumerate(self._feedback, start=2))]
        return xlsx(
            [
                Worksheet(marks, rows, frozen=min(len(self._first), 4), printed=len(rows[0]) - 3, hidden=1),
                Worksheet(review, list(self._reviews(marks)), frozen=0),
                Worksheet(analysis, list(self._figures())),
            ]
        )

    def _headings(self, *names: str) -> list[str]:
        return [self._t.plain(f"report.heading.{name}") for name in names]

    def _header(self) -> list[SheetCell]:
        results, t = self._results, self._t

        def out_of(name: str, questions: Sequence[Question]) -> str:
            marks = sum(question.marks for question in questions)
            return t.plain("report.book.out_of", name=name, n=marks, marks=figure(marks))

        subtotals = {
            t.plain("report.book.subtotal", name=section_name(results, n, t, False)): own
            for n, own in self._subtotals.items()
        }
        sums = {**subtotals, t.plain("report.heading.total"): results.questions}
        marks = [*(out_of(q.label, [q]) for q in results.questions), *map(out_of, sums, sums.values())]
        looks = (self._first, "header"), (marks, "header-right"), (self._last, "header")
        return [SheetCell(heading, look) for headings, look in looks for heading in headings]

    def _row(self, line: int, said: Feedback) -> list[SheetCell]:
        results, entry, student = self._results, said.entry, said.entry.student
        flagged = {question.id for review in said.reviews for question in review.questions}

        def mark(id: str) -> SheetCell:
            is_hers = id in entry.teachers and results.has_answers
            return SheetCell(entry.earned.get(id), "flagged" if id in flagged else "changed" * is_hers)

        def total(questions: Sequence[Question]) -> SheetCell:
            cells = f"{self._letters[questions[0].id]}{line}:{self._letters[questions[-1].id]}{line}"
            earned = [entry.earned[question.id] for question in questions if question.id in entry.earned]
            return SheetCell(round(sum(earned), 6) if earned else None, "total", f'=IF(COUNT({cells}),SUM({cells}),"")')

        about = [*map(student.cells.__getitem__, self._hers), *[student.group] * self._adds_class, entry.variant_name]
        status = said.status and self._t.plain(f"report.book.status.{'deferred' if entry.deferred else said.status}")
        return [
            *(SheetCell(cell, "text") for cell in about),
            *(mark(question.id) for question in results.questions),
            *map(total, (*self._subtotals.values(), results.questions)),
            SheetCell(status, "flagged-status" if said.reviews else "status"),
            SheetCell(_comment(entry, results), "text"),
            SheetCell(said.text),
            SheetCell(note_of(entry)),
        ]

    def _reviews(self, sheet: str) -> Iterator[list[SheetCell]]:
        t = self._t
        yield [SheetCell(name, "header") for name in self._headings("cell", "who", "question", "typed", "key", "why")]
        for line, said in enumerate(self._feedback, start=2):
            entry = said.entry
            for review in said.reviews:
                cell = f"{self._letters[review.questions[0].id] if review.questions else 'A'}{line}"
                id = review.questions[0].id if len(review.questions) == 1 else ""
                keys = [q.answer.shown for q in entry.variant.questions if q.id == id] if entry.variant else []
                texts = entry.student.in_full, numbers([*review.questions], t), entry.answers.get(id, ""), "".join(keys)
                link = SheetCell(cell, "link", f'=HYPERLINK("#\'{sheet}\'!{cell}","{cell}")')
                yield [link, *(SheetCell(text, "text") for text in texts), SheetCell(review.text, "wrapped")]
        yield from ([], *([SheetCell(t.plain(f"report.book.how.{name}"), "note")] for name in ("settle", "colours")))

    def _figures(self) -> Iterator[list[SheetCell]]:
        yield [SheetCell(self._analysis.title, "title")]
        yield from ([SheetCell(line)] for line in (*self._analysis.summary(), self._t.plain("report.book.how.figures")))
        for name, exhibits in self._analysis.parts:
            for exhibit in exhibits:
                title = self._t.plain("report.asks.about", asks=name, about=exhibit.title) if name else exhibit.title
                yield from ([], [SheetCell(title, "title")])
                if exhibit.rows:
                    yield list(map(SheetCell, exhibit.header, ("header" + "-right" * x for x in exhibit.numeric)))
                    yield from map(list, exhibit.rows)
                if exhibit.note:
                    yield [SheetCell(exhibit.note, "note")]
