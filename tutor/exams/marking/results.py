"""What a class's marks come to."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from statistics import fmean, median
from typing import NamedTuple

from tutor.exams.answers import Verdict
from tutor.exams.key import Key, Question
from tutor.exams.marking.script import Script
from tutor.exams.marking.sheet import Entry

_MOST_BANDS = 12


class Spread(NamedTuple):
    sheets: int
    low: float
    median: float
    mean: float
    high: float

    @staticmethod
    def of(marks: Sequence[float]) -> "Spread":
        return Spread(len(marks), min(marks), median(marks), fmean(marks), max(marks))


class Difficulty(NamedTuple):
    question: Question
    share: float | None
    """Of its marks, earned on the sheets where it is marked. None if there are none."""
    blank: int


def in_order(question: Question) -> tuple[int, str]:
    return int(re.sub(r"\D", "", question.id) or 0), question.id


@dataclass(frozen=True)
class Results:
    """A sheet's mark is its `overall`. Absentees and sheets of an unknown variant have none, and are left out."""

    key: Key
    entries: Sequence[Entry]
    by_hand: tuple[str, ...]
    """The questions marked by hand that the sheet has a column for."""

    @cached_property
    def scripts(self) -> list[Script]:
        return [entry.script for entry in self.entries if entry.script]

    @cached_property
    def questions(self) -> list[Question]:
        first = self.key.variants[0]
        return sorted([*first.questions, *(q for q in first.by_hand if q.id in self.by_hand)], key=in_order)

    @property
    def left_out(self) -> list[Question]:
        return [question for question in self.key.variants[0].by_hand if question.id not in self.by_hand]

    @cached_property
    def out_of(self) -> float:
        return sum(question.marks for question in self.questions)

    @property
    def spread(self) -> Spread | None:
        return Spread.of([script.overall for script in self.scripts]) if self.scripts else None

    @property
    def absent(self) -> int:
        return sum(entry.absent for entry in self.entries)

    def bands(self) -> tuple[int, list[int]]:
        """Their width, and the sheets in each. A band holds its lower end, and the last one full marks too."""
        width = next(w for w in (1, 2, 3, 5, 10, 20, 50, 100, ceil(self.out_of)) if self.out_of <= w * _MOST_BANDS)
        last = max(int(self.out_of / width + 0.5) - 1, 0)  # a sliver at the end joins the band before it
        counts = Counter(min(int(script.overall // width), last) for script in self.scripts)
        return width, [counts[band] for band in range(last + 1)]

    def difficulties(self) -> list[Difficulty]:
        shares = defaultdict(list)
        for mark in (mark for script in self.scripts for mark in script.all_marks):
            if mark.earned is not None and mark.question.marks:
                shares[mark.question.id].append(mark.earned / mark.question.marks)
        blank = Counter(m.question.id for script in self.scripts for m in script.marks if m.verdict is Verdict.BLANK)
        return [Difficulty(q, fmean(shares[q.id]) if shares[q.id] else None, blank[q.id]) for q in self.questions]

    def variants(self) -> dict[str, Spread]:
        """Those that anyone sat."""
        marks = defaultdict(list)
        for entry in self.entries:
            if entry.variant and entry.script:
                marks[entry.variant.id].append(entry.script.overall)
        return {variant.id: Spread.of(marks[variant.id]) for variant in self.key.variants if variant.id in marks}

    def mistakes(self) -> list[tuple[str, int]]:
        """With the sheets that show each, the commonest first."""
        return Counter(
            name for script in self.scripts for name in dict.fromkeys(n for c in script.causes for n in c.names)
        ).most_common()
