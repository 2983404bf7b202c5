"""An exercise on bare counts. A small weighted table that has those counts lets the usual kinds ask about them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, pairwise
from math import gcd
from random import Random

from tutor.calculator.information import Counted, Division, Joint, divisions
from tutor.calculator.working import Working, work
from tutor.dataset import Column, Dataset, Weights
from tutor.exams.paper.blueprint import Blueprint, Request, UnaskableError
from tutor.exams.paper.exercise import Exercise
from tutor.exams.paper.giveaways import paper_flaws
from tutor.exams.paper.lookup import Lookup
from tutor.exams.paper.setting import answered, parts_of
from tutor.exams.questions import KINDS, Needs
from tutor.messages import Message, refusal

_TRIES = 2000
_FUSSY_TRIES = 300
"""For this long, a variant's counts must differ from all before it, and later only from the last."""


def default_questions(counted: Counted) -> Blueprint:
    if isinstance(counted, Division):
        return Blueprint.of(Request("impurity"))
    if isinstance(counted, Joint):
        return Blueprint.of(*map(Request, ("impurity", "remainder", "gain")))
    score = "gain_ratio" if counted[0].settings.by_ratio else "gain"
    return Blueprint.of(Request("impurity"), Request(score), *[Request("split")] * bool(counted[1:]))


def counted_exercise(counted: Counted, blueprint: Blueprint, lang: str) -> Exercise:
    for request in blueprint.requests:
        if request.at or Needs.GROWING in KINDS[request.asks].needs:
            raise UnaskableError(request, "at" if request.at else "asks", Message("asking.no_table"))
    working = _as_table(counted)
    return answered(
        "", parts_of(blueprint, Lookup(working, Random(0), lang, is_joint=isinstance(counted, Joint))), working
    )


def counted_variants(like: Counted, blueprint: Blueprint, lang: str, seed: str) -> Iterator[tuple[Counted, Exercise]]:
    """Without end, each with fair counts of the same total and shape."""
    counted_exercise(like, blueprint, lang)
    random, used = Random(seed), [[each.counts for each in divisions(like)]]
    while True:
        for attempt in range(_TRIES):
            counted = _redrawn(like, random)
            counts = [each.counts for each in divisions(counted)]
            if counts not in (used if attempt < _FUSSY_TRIES else used[-1:]) and (
                made := _fair(counted, blueprint, lang)
            ):
                used.append(counts)
                yield counted, replace(made, drawn=True)
                break
        else:
            raise refusal("asking.no_fair_counts")


def _fair(counted: Counted, blueprint: Blueprint, lang: str) -> Exercise | None:
    totals = divisions(counted)[0].before.counts
    if 2 * len(totals) * min(totals) < sum(totals) or not all(all(each.sizes) for each in divisions(counted)):
        return None
    exercise = counted_exercise(counted, blueprint, lang)
    is_fit = all(not ask.is_trivial and ask.is_worth_drawing() for ask in exercise.asks.values())
    return exercise if is_fit and not any(paper_flaws(exercise)) else None


def _redrawn(like: Counted, random: Random) -> Counted:
    def parted(total: int, parts: int) -> list[int]:
        return [b - a for a, b in pairwise([0, *sorted(random.randint(0, total) for _ in range(parts - 1)), total])]

    first = divisions(like)[0]
    scale = gcd(*(each.scale for each in divisions(like)))
    totals = parted(sum(first.sizes) * scale // first.scale, len(first.classes))

    def redrawn(old: Division) -> Division:
        by_class = [parted(total * old.scale // scale, len(old.branches)) for total in totals]
        return replace(old, counts=tuple(zip(*by_class, strict=True)))

    if isinstance(like, Joint):
        return Joint(redrawn(like.by_row), like.other)
    return redrawn(like) if isinstance(like, Division) else tuple(map(redrawn, like))


def _as_table(counted: Counted) -> Working:
    """Each class's weight is laid along a line, which every split cuts into its branches. Each piece is a row."""
    every, rows = divisions(counted), list[tuple[tuple[str, ...], str, Fraction]]()
    first, splits = every[0], () if isinstance(counted, Division) else every
    for k, name in enumerate(first.classes):
        ends = [list(accumulate(Fraction(branch[k], each.scale) for branch in each.counts)) for each in every]
        for low, high in pairwise(sorted({Fraction(), *(end for own in ends for end in own)})):
            sides = (each.branches[sum(end < high for end in own)] for each, own in zip(splits, ends, strict=False))
            rows.append((tuple(sides), name, high - low))
    cells, classes, weights = zip(*rows, strict=True)
    labels = tuple(map(str, range(1, len(rows) + 1)))
    features = tuple(
        _column(each.name or "X", each.branches, [row[k] for row in cells]) for k, each in enumerate(splits)
    )
    counts = Weights(weights, ("n",), labels, first.settings.weights != "fraction")
    dataset = Dataset("", labels, None, features, _column("", first.classes, classes), weights=counts)
    # H(X) is the split information, which only the gain ratio works out.
    criterion = "gain-ratio" if isinstance(counted, Joint) else first.settings.criterion
    return work(
        dataset, replace(first.settings, criterion=criterion, splits="multiway", average_gain=False, max_depth=1)
    )


def _column(name: str, categories: tuple[str, ...], values: Sequence[str]) -> Column:
    return Column(name, False, tuple(values), categories, as_declared=True)
