"""A marked sheet in words: its row of marks, its feedback, and what the lecturer has to look at."""

import re
from collections.abc import Sequence
from typing import Any

from tutor.document.wording import Wording
from tutor.exams.answers import Number, Verdict
from tutor.exams.marking.by_hand import HandMark
from tutor.exams.marking.causes import Cause
from tutor.exams.marking.mark import Mark
from tutor.exams.marking.moodle_responses import CUT
from tutor.exams.marking.script import Script
from tutor.exams.marking.sheet import Entry
from tutor.exams.marking.typed_tree import TreeMark
from tutor.messages import translated
from tutor.pages.quizzes.online import diagnosis

_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d+/\d+/\d+|\d+-[A-Za-z]{3}|[A-Za-z]{3}-\d+|\d+月\d+日|^\d{5}$")
SAID = {
    Verdict.BLANK: "feedback.blank",
    Verdict.TIED: "feedback.tied",
    Verdict.FOLLOWS: "feedback.follows",
    Verdict.REPEATED: "report.charged",
}


def marks_row(entry: Entry, questions: Sequence[str], by_hand: Sequence[str], t: Wording) -> dict[str, Any]:
    """`by_hand` are those that the sheet has a column for."""
    script = entry.script
    earned = {mark.question.id: mark.earned for mark in script.all_marks} if script else {}
    row: dict[str, Any] = {
        "student": entry.student,
        "variant": entry.variant.id if entry.variant else entry.typed_variant,
    }
    row |= {id: earned.get(id) for id in questions} | {"total": script and script.total}
    if by_hand:
        row |= {id: earned.get(id) for id in by_hand} | {"overall": script and script.overall}
    status = "absent" if entry.absent else "review" if reviews(entry, t) else ""
    return row | {"feedback": feedback(entry, t), "status": status}


def reviews(entry: Entry, t: Wording) -> list[str]:
    """What the lecturer has to look at."""
    resembles = entry.script and entry.script.resembles
    return _open_points(entry, t) + ([t.plain("feedback.likeness", id=resembles)] if resembles else [])


def _open_points(entry: Entry, t: Wording) -> list[str]:
    """What a student may be told of that."""
    if entry.absent:
        return []
    notes = []
    if not entry.student:
        notes.append(t.plain("feedback.nameless"))
    if entry.repeats:
        notes.append(t.plain("feedback.repeated", rows=t.plain("join.comma").join(map(str, entry.repeats))))
    if not entry.script:
        return [*notes, t.plain("feedback.unknown_variant", typed=entry.typed_variant)]
    if entry.script.withheld:
        notes.append(t.plain("feedback.withheld", n=entry.script.withheld, marks=f"{entry.script.withheld:g}"))
    notes += [_remark(mark, entry.script, t) for mark in entry.script.marks if mark.verdict is Verdict.UNREADABLE]
    return notes + [_by_hand(mark, t) for mark in entry.script.by_hand if mark.earned is None]


def feedback(entry: Entry, t: Wording) -> str:
    notes = _open_points(entry, t)
    if entry.variant and entry.script:
        remarked = (mark for mark in entry.script.marks if mark.verdict not in (Verdict.RIGHT, Verdict.UNREADABLE))
        notes += [_remark(mark, entry.script, t) for mark in remarked]
        notes += [_by_hand(mark, t) for mark in entry.script.by_hand if mark.tree and mark.tree.findings]
        entered = {mark.question.id for mark in entry.script.by_hand}
        if ids := [question.id for question in entry.variant.by_hand if question.id not in entered]:
            notes.append(t.plain("feedback.by_hand", ids=", ".join(ids)))
    return " ".join(notes)


def _by_hand(mark: HandMark, t: Wording) -> str:
    if mark.tree:
        first = t.plain("join.and").join(mark.tree.findings[0].path) or t.plain("report.tree.the_root")
        remarks = [tree_steps(mark.tree, t), t.plain("report.tree.first", place=first)]
    elif mark.problem:
        remarks = [t.plain("report.problem", problem=translated(mark.problem, t.lang, t.sentences.get("messages")))]
    else:
        remarks = [t.plain("report.no_mark")]
    return t.plain("feedback.item", id=mark.question.id, remarks=t.plain("join.space").join(filter(None, remarks)))


def tree_steps(tree: TreeMark, t: Wording) -> str:
    steps = [t.plain(f"report.tree.{p.name}", earned=f"{p.earned:g}", marks=f"{p.marks:g}") for p in tree.parts]
    return t.plain("report.tree.steps", steps=t.plain("join.semicolon").join(steps)) if steps else ""


def cause_sentence(cause: Cause, t: Wording) -> str:
    if not (row := cause.row):
        return diagnosis(list(cause.names), t)
    rows = t.plain("feedback.or_row").join(row.labels)
    return t.plain(
        "feedback.misread" if row.column else "feedback.skipped", row=rows, column=row.column, value=row.value
    )


def _remark(mark: Mark, script: Script, t: Wording) -> str:
    question = mark.question
    if mark.typed == CUT:
        remarks = [t.plain("feedback.cut")]
    elif mark.verdict is Verdict.UNREADABLE:
        date = isinstance(question.answer, Number) and _DATE.search(mark.typed)
        remarks = [t.plain("feedback.unreadable", typed=mark.typed), t.plain("feedback.date") if date else ""]
    elif mark.verdict is Verdict.CLOSE and isinstance(question.answer, Number):
        remarks = [
            t.plain("feedback.close", n=question.answer.places),
            t.plain("feedback.wrong", answer=question.answer.shown),
        ]
    elif mark.verdict is Verdict.TIED:
        remarks = [t.plain(SAID[mark.verdict])]
    else:
        cause = script.cause_of(mark) if mark.verdict is Verdict.WRONG else None
        remarks = [
            t.plain(SAID[mark.verdict]) if mark.verdict in SAID else "",
            cause_sentence(cause, t.of_section(question.section)) if cause else "",
            t.plain("feedback.wrong", answer=question.answer.shown),
            *question.answer.why(mark.typed),
        ]
    return t.plain("feedback.item", id=question.id, remarks=t.plain("join.space").join(filter(None, remarks)))
