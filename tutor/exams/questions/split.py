"""Which split is chosen at a node."""

from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction

from tutor.calculator.tree import splits
from tutor.calculator.tree.candidates import Candidate
from tutor.calculator.tree.choice import SplitChoice
from tutor.calculator.tree.node import Node
from tutor.dataset import decimal_text
from tutor.exams.answers import Option, Split, Wrong
from tutor.exams.paper.blueprint import Request, UnaskableError
from tutor.exams.paper.lookup import Scene
from tutor.exams.questions.kind import Ask, Asked, Kind, Work
from tutor.exams.tolerance.mistakes import Mistake
from tutor.messages import Message


class BestSplit(Kind):
    keys = ("at",)

    def parts(self, request: Request, scene: Scene) -> list[Ask]:
        node, place = scene.node(request)
        if not node.choice:
            raise UnaskableError(request, "at" if place else "asks", Message("asking.leaf"))
        return [Ask("split", node, at=place)]

    def work(self, ask: Ask, paper: Sequence[Ask]) -> Work:
        """The choice itself, and the features that no other question has had scored."""
        scored = {
            o.candidate.split.source for o in paper if o.node is ask.node and o.candidate and o.asks != "split_info"
        }
        rest = len(ask.node.sample.problem.features) - len(scored)
        return Work(1 + min(rest, 3), 2 + min(2 * rest, 10))

    def answer(self, ask: Ask, asked: Asked) -> Split:
        choice, candidates = ask.node.choice, ask.node.candidates
        assert choice
        best = {candidate.index for candidate in tied_for_best(choice)}
        competing = best | {tie[0].index for tie in choice.competing}
        options = tuple(_option(c, not c.gain_ratio or c.index in competing, asked) for c in candidates)
        accepted = tuple(options[index].text for index in dict.fromkeys([choice.winner.index, *sorted(best)]))
        losers = {str(c.split): c.score.value for c in candidates if c.index not in best}
        smallest = min(losers.values(), default=None)
        return Split(
            shown=accepted[0],
            choices=tuple(option.text for option in options),
            accepted=accepted,
            mistakes=tuple(Wrong(Mistake.SMALLEST_GAIN, text) for text, score in losers.items() if score == smallest),
            options=options,
            impurity=ask.node.impurity.number.fixed(12) if any(o.remainder for o in options) else None,
        )


def named_split(request: Request, node: Node, text: str) -> Candidate | None:
    """Spelt in any way that a student may. None if the text is no test at all."""
    options = tuple(_option(candidate, False, {}) for candidate in node.candidates)
    named = Split(shown="", choices=(), accepted=(), options=options).read(text)
    if named == set():
        raise UnaskableError(request, "of", Message("asking.no_split", name=text))
    return next((candidate for candidate in node.candidates if str(candidate.split) in (named or ())), None)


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


def _option(candidate: Candidate, competes: bool, asked: Asked) -> Option:
    split, column = candidate.split, candidate.split.source.column
    values = () if split.kind is splits.SplitKind.MULTIWAY else split.categories
    present = dict.fromkeys(column.values[row] for row in candidate.sample.rows) if values else {}
    by_remainder = asked and candidate.score not in asked and not candidate.gain_ratio and not candidate.has_missing
    return Option(
        str(split),
        column.name,
        split.feature,
        None if split.threshold is None else decimal_text(split.threshold),
        values,
        tuple(value for value in present if isinstance(value, str) and value not in values),
        candidate.score.number.fixed(12) if competes else None,
        asked.get(candidate.score),
        tuple(map(decimal_text, between(candidate))) if split.kind is splits.SplitKind.NUMERIC else (),
        asked.get(candidate.remainder) if by_remainder else None,
    )
