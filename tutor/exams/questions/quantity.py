"""A quantity of a node or of one of its candidates, by its name in the solution record."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from tutor.calculator.numbers.exact import fixed
from tutor.calculator.numbers.quantities import Gain, GainRatio, Quantity, SquaredError
from tutor.calculator.tree.candidates import Candidate
from tutor.calculator.tree.node import Node
from tutor.dataset import Dataset
from tutor.exams.answers import Answer, Number, Operand, Wrong
from tutor.exams.paper.blueprint import EVERY, Request, UnaskableError
from tutor.exams.paper.lookup import Scene, best_of, idle_split
from tutor.exams.questions.kind import Ask, Asked, Kind, Work
from tutor.exams.questions.split import named_split
from tutor.exams.tolerance.alike import once_for_alike
from tutor.exams.tolerance.interval import Range
from tutor.exams.tolerance.mistakes import mistaken_values
from tutor.exams.tolerance.ranges import honest
from tutor.messages import Message
from tutor.table.names import match_name


class Figure(Kind):
    def quantity(self, ask: Ask) -> Quantity:
        quantity: Quantity = getattr(ask.candidate or ask.node, ask.asks)
        return quantity

    def answer(self, ask: Ask, asked: Asked) -> Number:
        quantity, candidate = self.quantity(ask), ask.candidate

        def operand(of: Quantity) -> Operand:
            is_the_nodes = candidate and of is candidate.known.impurity and not candidate.has_missing
            return Operand(asked.get(ask.node.impurity if is_the_nodes else of), *_ends(of))

        low, high = _ends(quantity)
        return Number(
            shown=quantity.shown,
            low=low,
            high=high,
            places=quantity.settings.digits,
            mistakes=_wrongs(quantity),
            operands=tuple(map(operand, quantity.operands)) if isinstance(quantity, Gain | GainRatio) else (),
            known_share=str(Fraction(quantity.known, quantity.total)) if isinstance(quantity, Gain) else None,
        )

    def flaws(self, ask: Ask, answer: Answer, id: str) -> Iterator[Message]:
        assert isinstance(answer, Number)
        names = [] if is_idle(ask) else overlaps(self.quantity(ask), answer.range)
        if "zero" in names:
            yield Message("fairness.holds_zero", question=id)
        if mistakes := [Message(f"fairness.mistake.{name}") for name in names if name != "zero"]:
            yield Message("fairness.holds_mistake", question=id, mistake=mistakes)

    def counts(self, ask: Ask) -> tuple[tuple[int, ...], ...]:
        sample, candidate = ask.node.sample, ask.candidate
        if ask.asks in ("split_info", "average_gain") or sample.scale != 1 or sample.problem.settings.regression:
            return ()
        if candidate and candidate.has_missing and ask.asks != "remainder":
            return ()
        return candidate.tallies if candidate else (sample.tally,)


class NodeFigure(Figure):
    keys = ("at",)

    def parts(self, request: Request, scene: Scene) -> list[Ask]:
        (node, place), settings = scene.node(request), scene.working.settings
        if request.asks == "mean" and not settings.regression:
            raise UnaskableError(request, "asks", Message("asking.needs", flag="--criterion squared-error"))
        if request.asks == "average_gain" and not settings.average_gain:
            raise UnaskableError(request, "asks", Message("asking.needs", flag="--criterion gain-ratio --average-gain"))
        if request.asks == "average_gain" and not node.choice:
            raise UnaskableError(request, "at", Message("asking.leaf"))
        return [Ask(request.asks, node, at=place)]

    def quantity(self, ask: Ask) -> Quantity:
        node = ask.node
        if ask.asks == "mean" and isinstance(node.impurity, SquaredError):
            return node.impurity.mean
        return (ask.asks == "average_gain" and node.choice and node.choice.average) or node.impurity

    def work(self, ask: Ask, paper: Sequence[Ask]) -> Work:
        if ask.asks == "average_gain":
            scored = any(other.node is ask.node and other.asks == "gain" for other in paper)
            return Work(2, 3) if scored else Work(4, 12)
        return Work(1, 2) if ask.asks == "mean" else Work(2, 2)


class Score(Figure):
    """Of a split that is named, or of a column's best."""

    keys = ("of", "at")

    def parts(self, request: Request, scene: Scene) -> list[Ask]:
        (node, place), dataset = scene.node(request), scene.working.dataset
        if request.asks in ("split_info", "gain_ratio") and not scene.working.settings.by_ratio:
            raise UnaskableError(request, "asks", Message("asking.needs", flag="--criterion gain-ratio"))
        if not node.choice:
            raise UnaskableError(request, "at" if place else "asks", Message("asking.leaf"))
        columns, every, asks = [column.name for column in dataset.features], names_all(request, dataset), []
        for name in columns if request.of in ((), EVERY) else request.of:
            if not match_name(name, columns) and (candidate := named_split(request, node, name)):
                asks.append(Ask(request.asks, node, candidate, at=place))
                continue
            column = scene.feature_name(request, "of", name)
            if best := best_of(node, column):
                asks.append(Ask(request.asks, node, _first(node, best), at=place, of=column))
            elif every and place and place.hangs_on_root:  # to leave it out would name the root's feature
                asks.append(Ask(request.asks, node, idle_split(node, column), at=place, of=column))
            elif request.of not in ((), EVERY):
                raise UnaskableError(request, "of", Message("asking.parts_nothing", name=column))
        return asks

    def quantity(self, ask: Ask) -> Quantity:
        assert ask.candidate
        return ask.candidate.gain if is_idle(ask) and ask.asks == "gain_ratio" else super().quantity(ask)

    def work(self, ask: Ask, paper: Sequence[Ask]) -> Work:
        before = {other.asks for other in paper if other.node is ask.node and _subject(other) == _subject(ask)}
        if ask.asks == "split_info":
            return Work(2, 2)
        if (ask.asks == "gain" and "remainder" in before) or (ask.asks == "gain_ratio" and "gain" in before):
            return Work(1, 2) if ask.asks == "gain" or "split_info" in before else Work(2, 3)
        more, several = ask.asks == "gain_ratio", has_rivals(ask)
        return Work(3 + more + several, 4 + more + 4 * several)

    def flaws(self, ask: Ask, answer: Answer, id: str) -> Iterator[Message]:
        yield from super().flaws(ask, answer, id)
        if ask.of and ask.asks in ("split_info", "gain_ratio") and ask.candidate and not is_idle(ask):
            best, least = ask.candidate, honest(ask.candidate.gain, True).low
            own = (c for c in ask.node.candidates if c.split.source is best.split.source)
            if any(sorted(c.sizes) != sorted(best.sizes) and honest(c.gain, True).high >= least for c in own):
                yield Message("fairness.best_unclear", question=id, name=ask.of)


def _first(node: Node, best: list[Candidate]) -> Candidate:
    winner = node.choice.winner.index if node.choice else None
    return next((candidate for candidate in best if candidate.index == winner), best[0])


def _subject(ask: Ask) -> object:
    return ask.of or ask.candidate


def names_all(request: Request, dataset: Dataset) -> bool:
    columns = [column.name for column in dataset.features]
    return request.of in ((), EVERY) or {match_name(name, columns) for name in request.of} >= set(columns)


def is_idle(ask: Ask) -> bool:
    return bool(ask.candidate and ask.candidate.index < 0)


def has_rivals(ask: Ask) -> bool:
    """Whether it is about the best of a column's several splits. This goes by the whole table, and so tells nothing."""
    if not ask.of or not ask.candidate:
        return False
    column = ask.candidate.split.source.column
    return len(column.distinct) > 2 and (column.numeric or ask.node.sample.problem.settings.splits != "multiway")


@once_for_alike
def _ends(quantity: Quantity) -> tuple[str, str]:
    accepted, digits = accepted_range(quantity), quantity.settings.digits
    return fixed(accepted.low, digits), fixed(accepted.high, digits)


@once_for_alike
def _wrongs(quantity: Quantity) -> tuple[Wrong, ...]:
    digits = quantity.settings.digits
    return tuple(Wrong(name, fixed(value, digits)) for name, value in mistaken_values(quantity).items())


def accepted_range(quantity: Quantity) -> Range:
    """All that honest work can reach, short of 0 and the known mistakes. The plain method is always in it."""
    digits = quantity.settings.digits
    widest = honest(quantity, True).out_to(digits)
    if not overlaps(quantity, widest):
        return widest
    plain, unit = honest(quantity, False).out_to(digits), Fraction(1, 10**digits)
    taken = [Range.at(value).out_to(digits).widened(unit) for value in mistaken_values(quantity).values()]
    taken.append(Range.at(0).widened(unit))
    low = max([widest.low, *(span.high + unit for span in taken if span.low < quantity.printed)])
    high = min([widest.high, *(span.low - unit for span in taken if span.high > quantity.printed)])
    return Range.between(min(low, plain.low), max(high, plain.high))


@once_for_alike
def is_telling(quantity: Quantity, shortcuts: bool) -> bool:
    """Whether no honest work can be taken for a guess of 0 or a known mistake."""
    return not overlaps(quantity, honest(quantity, shortcuts).out_to(quantity.settings.digits))


def overlaps(quantity: Quantity, accepted: Range) -> list[str]:
    """The known mistakes, and "zero" for a guess of 0, that the range cannot tell from the right answer."""
    # A mistaken value is written down rounded or truncated too.
    near = accepted + Range(-1, 1, 10**quantity.settings.digits)
    return ["zero"] * (0 in accepted) + [m for m, value in mistaken_values(quantity).items() if value in near]
