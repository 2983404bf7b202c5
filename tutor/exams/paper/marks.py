"""Scaling the marks of a paper to the total that the lecturer wants, and sharing a question's among its steps."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import permutations
from math import floor
from typing import NamedTuple

from tutor.calculator.tree.node import Node
from tutor.exams.paper.exercise import tidy
from tutor.exams.paper.paper import Paper
from tutor.messages import refusal

MAX_MARKS = 1000
_REACH = 4
"""In units: how far from its exact share a task's marks are looked for."""


def out_of(paper: Paper, total: int) -> Paper:
    """Like tasks keep like marks, and each keeps some. Halves appear only where whole marks cannot follow the work."""
    tasks = [(item.question.asks, Fraction(item.question.marks)) for item in paper.items]
    least = (len(tasks) + 1) // 2
    if not least <= total <= MAX_MARKS:
        raise refusal("paper.marks", least=least, most=MAX_MARKS, n=len(tasks))
    counts = Counter(tasks)
    schemes = [scheme for unit in (Fraction(1), Fraction(1, 2)) if (scheme := _nearest(counts, total, unit))]
    if not schemes:
        raise refusal("asking.uneven_marks", marks=total, n=len(tasks))
    scheme = min(schemes, key=lambda s: any(a[1] < b[1] and s[a] > s[b] for a, b in permutations(s, 2)))
    pairs = zip(paper.items, tasks, strict=True)
    return paper.with_questions(replace(item.question, marks=tidy(scheme[task])) for item, task in pairs)


Task = tuple[str, Fraction]


def _nearest(counts: Counter[Task], total: int, unit: Fraction) -> dict[Task, Fraction] | None:
    """The marks, in multiples of the unit, that add up and are nearest to the exact shares by least squares."""
    scale = total / unit / sum(weight * count for (_, weight), count in counts.items())
    best: dict[int, tuple[float, tuple[int, ...]]] = {0: (0, ())}
    for (_, weight), count in counts.items():
        share, before, best = float(weight * scale), best, {}
        for units in range(max(1, round(share) - _REACH), round(share) + _REACH + 1):
            for used, (error, chosen) in before.items():
                option, reached = (error + count * (units - share) ** 2, (*chosen, units)), used + count * units
                best[reached] = min(best.get(reached, option), option)
    found = best.get(int(total / unit))
    return {task: units * unit for task, units in zip(counts, found[1], strict=True)} if found else None


def shared(marks: float, weights: Sequence[int]) -> list[float] | None:
    """Whole marks for each step if there are enough, or else halves. None if there are too few even for that."""
    per_mark = 1 if marks >= len(weights) and marks == int(marks) else 2
    units = [1] * len(weights)
    if marks * per_mark < len(units):
        return None
    for _ in range(int(marks * per_mark) - len(units)):
        # Sainte-Laguë: the next unit goes to the step that is furthest below its share.
        units[max(range(len(units)), key=lambda i: weights[i] / (2 * units[i] + 1))] += 1
    return [tidy(unit / per_mark) for unit in units]


class TreeScheme(NamedTuple):
    root: float
    tests: float
    """For all the other tests, of which there are `others`."""
    leaves: float
    others: int
    each: float = 0
    """For one of those tests, if there are marks enough."""


def tree_scheme(marks: float, root: Node) -> TreeScheme | None:
    """None if the marks are too few to share."""
    count = sum(bool(node.children) for node in root.walk()) - 1
    each = floor(2 * marks / (count + 2)) / 2 if count > 0 else 0
    if (each or not count) and (ends := shared(marks - count * each, [1, 1])):
        return TreeScheme(ends[0], tidy(count * each), ends[1], count, tidy(each))
    thirds = shared(marks, [1, 2, 1]) if count > 0 else None
    return TreeScheme(thirds[0], thirds[1], thirds[2], count) if thirds else None
