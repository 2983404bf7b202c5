"""A class's marks, from its answers, the teacher's own marks and her list."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from operator import attrgetter

from tutor.exams.key import Question
from tutor.exams.marking.entry import Entry
from tutor.exams.marking.script import Marker
from tutor.exams.marking.sheets.answers import AnswerSheet, Sheet
from tutor.exams.marking.sheets.headings import meaning_of
from tutor.exams.marking.sheets.marks import MarksSheet
from tutor.exams.marking.sheets.roster import Roster
from tutor.messages import refusal
from tutor.table import Grid


class Results:
    def __init__(self, marker: Marker, answers: Grid | None, marks: Grid | None, roster: Roster | None) -> None:
        self.key = key = marker.key
        ours, hers = answers and AnswerSheet(key, answers), marks and MarksSheet(key, marks)
        sheet: Sheet
        if ours:
            sheet, entries = ours, hers.laid_over(ours, marker) if hers else ours.entries(marker)
        elif hers:
            sheet, entries = hers, hers.alone()
        else:
            raise refusal("grade.nothing")
        self.register, self.has_answers = sheet.register, bool(ours)
        self.questions = key.variants[0].all_questions
        self.out_of = round(sum(question.marks for question in self.questions), 6)
        begun = (ours.begun if ours else set()) | (hers.filled if hers else set())
        self.begun = [question for question in self.questions if question.id in begun]
        self.pending = [question for question in self.questions if question.id not in begun]
        """The questions that are not marked yet, for anyone."""
        self.with_column = {id for each in (ours, hers) if each for id in each.questions.places}
        self.notices = [notice for each in (ours, hers) if each for notice in each.notices]
        # Of an earlier marks.csv, what was worked out is worked out again.
        stale = () if ours else ("total", "computed", "ours", "status")
        self.columns = [h for h in sheet.register.columns if h != sheet.variant_column and meaning_of(h) not in stale]
        """Those of her sheet that are no question."""
        self.comment_column = sheet.register.heading("comment")
        self.listed: dict[int, int] = {}
        """The place of each listed student's entry, by her row in the class list."""
        if roster:
            entries, self.listed, notices = roster.join(sheet.register, entries)
            self.notices += notices
        self.entries = _with_repeats(entries)

    @cached_property
    def sections(self) -> dict[int, list[Question]]:
        """Empty for a paper that is one section."""
        found = {number: list(questions) for number, questions in groupby(self.questions, attrgetter("section"))}
        return found if len(found) > 1 else {}

    @cached_property
    def classes(self) -> dict[str, list[Entry]]:
        """In the order of the sheet."""
        found = defaultdict(list)
        for entry in self.entries:
            found[entry.student.group].append(entry)
        return dict(found)

    def unmarked(self, entry: Entry) -> list[Question]:
        """The questions that others have a mark for, and she has not."""
        return [] if entry.absent else [question for question in self.begun if question.id not in entry.earned]


def _with_repeats(entries: Sequence[Entry]) -> list[Entry]:
    """A row without a mark, such as an attempt that she left, repeats no other."""
    found = defaultdict(list)
    for entry in entries:
        if entry.student.shown and not entry.absent:
            found[entry.student.identity].append(entry.student)
    repeats = {identity: tuple(students) for identity, students in found.items() if students[1:]}
    return [
        replace(entry, repeats=rows) if not entry.absent and (rows := repeats.get(entry.student.identity)) else entry
        for entry in entries
    ]
