"""The figures of a test analysis (试卷分析), for the whole sheet or for one class."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from statistics import fmean, median, pvariance, stdev
from typing import NamedTuple

from tutor.exams.answers import Verdict
from tutor.exams.key import Question
from tutor.exams.marking.entry import Entry
from tutor.exams.marking.results import Results

BANDS = (0, 60, 70, 80, 90, 100)
"""Their edges, as percentages of the paper's marks."""
TENTHS = tuple(range(0, 101, 10))
_END_GROUP = 27
"""Kelley's percentage, for the top and the bottom of the class."""
_SLACK = 1e-9


class ItemFigures(NamedTuple):
    """Of a question or a section. The figures are None while nobody has a mark for it."""

    marks: float
    mean: float | None
    facility: float | None
    discrimination: float | None


class Analysis:
    """Absentees, and rows with no mark yet, are in no figure. A figure that has too few students is None."""

    def __init__(self, results: Results, entries: Sequence[Entry], pass_mark: float) -> None:
        self.results, self.pass_mark = results, pass_mark
        self.marked = [entry for entry in entries if entry.is_marked]
        self.absent = sum(entry.absent for entry in entries)
        self.present = len(entries) - self.absent
        self.totals = totals = [entry.total for entry in self.marked]
        self.mean = fmean(totals) if totals else None
        self.median = median(totals) if totals else None
        self.lowest, self.highest = min(totals, default=None), max(totals, default=None)
        self.deviation = stdev(totals) if totals[1:] else None
        self.pass_rate = fmean(total >= pass_mark - _SLACK for total in totals) if totals else None

    def of(self, entries: Sequence[Entry]) -> "Analysis":
        return Analysis(self.results, entries, self.pass_mark)

    @cached_property
    def classes(self) -> dict[str, "Analysis"]:
        """Empty unless there are several."""
        classes = self.results.classes
        return {name: self.of(entries) for name, entries in classes.items()} if len(classes) > 1 else {}

    @cached_property
    def variants(self) -> dict[str, "Analysis"]:
        """Those that anyone sat."""
        sat: dict[str, list[Entry]] = {variant.id: [] for variant in self.results.key.variants}
        for entry in self.marked:
            if entry.variant:
                sat[entry.variant.id].append(entry)
        return {id: self.of(entries) for id, entries in sat.items() if entries}

    def bands(self, edges: Sequence[int] = BANDS) -> list[int]:
        """The students in each. A band holds its lower edge, and the last one full marks too."""
        out_of = self.results.out_of
        counts = Counter(sum(100 * x >= edge * out_of - _SLACK for edge in edges[1:-1]) for x in self.totals)
        return [counts[band] for band in range(len(edges) - 1)]

    @cached_property
    def alpha(self) -> float | None:
        """Cronbach's: k/(k − 1) × (1 − Σ variance of a question ÷ variance of the totals)."""
        items = [[entry.earned.get(question.id, 0) for entry in self.marked] for question in self.results.begun]
        if len(items) < 2 or len(set(self.totals)) < 2:
            return None
        return len(items) / (len(items) - 1) * (1 - sum(map(pvariance, items)) / pvariance(self.totals))

    def item(self, questions: Sequence[Question]) -> ItemFigures:
        """Over the students who have a mark for it."""
        ids, marks = [question.id for question in questions], sum(question.marks for question in questions)

        def mean(group: Sequence[tuple[Entry, float]]) -> float | None:
            own = [([e.earned[id] for id in ids if id in e.earned], weight) for e, weight in group]
            own = [(earned, weight) for earned, weight in own if earned]
            return fmean([sum(earned) for earned, _ in own], [weight for _, weight in own]) if own else None

        whole, top, bottom = map(mean, ([(entry, 1.0) for entry in self.marked], *self._ends))
        facility = whole / marks if whole is not None and marks else None
        is_known = top is not None and bottom is not None and marks and self.marked[1:]
        return ItemFigures(marks, whole, facility, ((top or 0) - (bottom or 0)) / marks if is_known else None)

    @cached_property
    def questions(self) -> dict[str, ItemFigures]:
        return {question.id: self.item([question]) for question in self.results.questions}

    @cached_property
    def sections(self) -> dict[int, ItemFigures]:
        return {number: self.item(questions) for number, questions in self.results.sections.items()}

    @cached_property
    def _ends(self) -> list[list[tuple[Entry, float]]]:
        """The top group and the bottom one. Those who tie at a group's edge share its last places equally."""
        ranked, ends = sorted(self.marked, key=attrgetter("total")), []
        for order in ranked[::-1], ranked:
            places, group = max(1, (_END_GROUP * len(ranked) + 50) // 100), []
            for tied in (list(entries) for _, entries in groupby(order, attrgetter("total"))):
                group += [(entry, min(1, places / len(tied))) for entry in tied if places > 0]
                places -= len(tied)
            ends.append(group)
        return ends

    @cached_property
    def blanks(self) -> Counter[str]:
        marks = (mark for entry in self.marked if entry.script for mark in entry.script.marks)
        return Counter(mark.question.id for mark in marks if mark.verdict is Verdict.BLANK)

    @cached_property
    def causes(self) -> list[tuple[str, int]]:
        """With the sheets that show each, the commonest first."""
        scripts = (entry.script for entry in self.marked if entry.script)
        names = (name for script in scripts for name in dict.fromkeys(n for c in script.causes for n in c.names))
        return Counter(names).most_common()
