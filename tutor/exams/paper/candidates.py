"""A node's candidates, as questions name them and answers offer them."""

from bisect import bisect_right
from fractions import Fraction

from tutor.calculator.tree import splits
from tutor.calculator.tree.candidates import Candidate
from tutor.calculator.tree.choice import SplitChoice
from tutor.calculator.tree.node import Node
from tutor.dataset import decimal_text
from tutor.exams.answers import ChosenSplit, SplitOption


def best_of(node: Node, column: str) -> list[Candidate]:
    """The column's candidates that gain most. None, if all the node's rows have one value in it."""
    ties = node.choice.column_bests if node.choice else ()
    own = [candidate for tie in ties for candidate in tie if candidate.split.source.column.name == column]
    top = [c for c in own if all(c is other or c.gain.number.compare(other.gain.number) >= 0 for other in own)]
    return [node.candidates[candidate.index] for candidate in top]


def idle_split(node: Node, column: str) -> Candidate:
    """The split that parts nothing, for a column that is asked about where it has one value."""
    feature = next(feature for feature in node.sample.problem.features if feature.column.name == column)
    split = splits.Split(feature, splits.SplitKind.MULTIWAY, categories=("",))
    return Candidate(node.sample, split, (node.sample.tally,), -1, 0)


def named_splits(node: Node, text: str) -> list[Candidate] | None:
    """Spelt in any way that a student may. None if the text is no test at all."""
    named = ChosenSplit(shown="", choices=(), accepted=(), options=tuple(map(as_option, node.candidates))).read(text)
    return None if named is None else [candidate for candidate in node.candidates if str(candidate.split) in named]


def tied_for_best(choice: SplitChoice) -> list[Candidate]:
    """The best, and under gain ratio also those whose gain ties with one of the best in its own column."""
    best = {candidate.index for candidate in choice.best}
    return [candidate for tie in choice.column_bests if tie[0].index in best for candidate in tie]


def between(candidate: Candidate) -> tuple[Fraction, Fraction]:
    """The node's values on either side of a numeric cut."""
    source, cut = candidate.split.source, candidate.threshold
    assert cut is not None
    numbers = [source.numbers[code] for code in sorted({source.codes[row] for row in candidate.sample.rows} - {-1})]
    above = bisect_right(numbers, cut)
    return numbers[above - 1], numbers[above]


def as_option(candidate: Candidate) -> SplitOption:
    """Without a score."""
    split, column = candidate.split, candidate.split.source.column
    values = () if split.kind is splits.SplitKind.MULTIWAY else split.categories
    present = dict.fromkeys(column.values[row] for row in candidate.sample.rows) if values else {}
    return SplitOption(
        str(split),
        column.name,
        split.feature,
        None if split.threshold is None else decimal_text(split.threshold),
        values,
        tuple(value for value in present if isinstance(value, str) and value not in values),
        between=tuple(map(decimal_text, between(candidate))) if split.kind is splits.SplitKind.NUMERIC else (),
    )
