"""Whether a student's wrong figures were worked from the table at all."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import permutations, product
from math import log
from typing import Any, NamedTuple

from tutor.calculator.settings import MEASURE_OF
from tutor.exams.answers import Number
from tutor.exams.answers.number import CLOSE
from tutor.exams.answers.typed import Figure
from tutor.exams.key import Question

Counts = tuple[tuple[int, ...], ...]


class Measure(NamedTuple):
    name: str
    log_base: str


def are_traceable(figures: Sequence[tuple[Question, Number, Figure]], settings: Mapping[str, Any]) -> bool:
    """Whether at least half of these figures are right, close, or explained by one and the same slip."""
    wrong = [
        (question, answer, figure, mistakes)
        for question, answer, figure in figures
        if figure.value not in answer.range
        and (CLOSE not in (mistakes := answer.explain(figure)) or figure.places == 1)
    ]
    if 2 * len(wrong) <= len(figures):
        return True
    causes: Counter[object] = Counter()
    measure = Measure(MEASURE_OF[settings["criterion"]], settings["log_base"])
    for question, answer, figure, mistakes in wrong:
        # Too much rounds to one place for such a figure to show anything.
        places = min(max(figure.places or answer.places, 2), answer.places)
        value, reach = float(figure.value), float(answer.margin) + (places < answer.places) * 0.5 / 10**places
        misread = {cause for cause, x in _slips(question.asks, question.counts, measure) if abs(x - value) <= reach}
        causes.update(misread | set(mistakes) - {CLOSE})
    return 2 * (len(wrong) - max(causes.values(), default=0)) <= len(figures)


@lru_cache(maxsize=16384)
def _slips(asks: str, counts: Counts, measure: Measure) -> list[tuple[object, float]]:
    """Each misreading, with the figure that it gives."""
    return [(cause, _figure(asks, misread, measure)) for cause, misread in _misreadings(counts)]


def _misreadings(counts: Counts) -> Iterator[tuple[object, Counts]]:
    """The counts with one row given another class, put in another branch or skipped."""
    branches, classes = range(len(counts)), range(len(counts[0]) if counts else 0)

    def moved(source: tuple[int, int], to: tuple[int, int] | None) -> Counts:
        table = [list(branch) for branch in counts]
        table[source[0]][source[1]] -= 1
        if to:
            table[to[0]][to[1]] += 1
        return tuple(map(tuple, table))

    for branch, (actual, read) in product(branches, permutations(classes, 2)):
        if counts[branch][actual]:
            yield ("class", actual, read), moved((branch, actual), (branch, read))
    for branch, actual in product(branches, classes):
        if counts[branch][actual]:
            yield ("skipped", actual), moved((branch, actual), None)
            yield from ((("branch", actual), moved((branch, actual), (other, actual))) for other in branches)


def _figure(asks: str, counts: Counts, measure: Measure) -> float:
    sizes = tuple(map(sum, counts))
    remainder = sum(size * _impurity(branch, measure) for size, branch in zip(sizes, counts, strict=True))
    remainder /= sum(sizes) or 1
    if asks not in ("gain", "gain_ratio"):
        return remainder
    gain = _impurity(tuple(map(sum, zip(*counts, strict=True))), measure) - remainder
    return gain if asks == "gain" else gain / (_impurity(sizes, measure) or 1)


@lru_cache(maxsize=4096)
def _impurity(counts: tuple[int, ...], measure: Measure) -> float:
    """Floats will do, since this is only compared with hand work."""
    shares = [count / sum(counts) for count in counts if count] or [1]
    entropy = -sum(p * log(p) for p in shares) / (1 if measure.log_base == "e" else log(int(measure.log_base)))
    return {"entropy": entropy, "gini": 1 - sum(p * p for p in shares), "error": 1 - max(shares)}[measure.name]
