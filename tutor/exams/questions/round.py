"""A round of boosting: its tree, and the error, α and weights or the residuals and loss that follow."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product

from tutor.calculator.ensembles.boosting import Boosted, Refitting, Reweighting
from tutor.exams.answers import Answer, ByHand, Number, Operand, Wrong
from tutor.exams.paper.blueprint import EVERY, Request, UnaskableError
from tutor.exams.paper.lookup import Scene
from tutor.exams.questions.kind import Ask, Asked, Kind, Work
from tutor.exams.questions.split import BestSplit
from tutor.exams.tolerance.mistakes import Mistake
from tutor.exams.tolerance.ranges import logarithm
from tutor.messages import Message

_WORK = {
    "split": Work(2, 5),
    "error": Work(1, 2),
    "alpha": Work(1, 2),
    "weight": Work(2, 3),
    "residual": Work(1, 2),
    "loss": Work(2, 4),
    "tree": Work(3, 7),
}


class BoostingRound(Kind):
    keys = ("of", "round")
    of_node = False
    boosted = True

    def parts(self, request: Request, scene: Scene) -> list[Ask]:
        if not isinstance(model := scene.working.model, Boosted):
            raise UnaskableError(request, "asks", Message("asking.needs", flag="--boost"))
        usual = (
            ("split", "residual", "loss")
            if scene.working.settings.regression
            else ("split", "error", "alpha", "weight")
        )
        if not set(chosen := () if request.of == EVERY else request.of) <= {*usual, "tree"}:
            raise UnaskableError(request, "of", Message("asking.one_of", names=[*usual, "tree"]))
        if (request.round or 1) > len(model.rounds):
            raise UnaskableError(request, "round", Message("asking.no_round", n=len(model.rounds)))
        asks = []
        for number, name in product(
            [request.round] if request.round else range(1, len(model.rounds) + 1), chosen or usual
        ):
            if answer := _answer(model, number, name):
                asks.append(Ask("round", model.rounds[number - 1].root, of=name, round=number, worked=answer))
            elif chosen:
                raise UnaskableError(request, "of", Message("asking.not_in_round", n=number, name=name))
        return asks

    def answer(self, ask: Ask, asked: Asked) -> Answer:
        assert ask.worked
        return ask.worked

    def linked(self, ask: Ask, answer: Answer, paper: Mapping[str, Ask]) -> Answer:
        """α follows from the student's own error."""
        for id, other in paper.items() if ask.of == "alpha" and isinstance(answer, Number) else ():
            if (other.round, other.of) == (ask.round, "error") and isinstance(error := other.worked, Number):
                assert isinstance(answer, Number)
                return replace(answer, operands=(Operand(id, error.low, error.high),))
        return answer

    def work(self, ask: Ask, paper: Sequence[Ask]) -> Work:
        """A round's first question also pays for the rounds before it that no question asks about."""
        assert ask.of and ask.round
        asked = {other.round or 0 for other in paper}
        is_first = next(other for other in paper if other.round == ask.round) is ask
        unasked = (ask.round - 1 - max(n for n in {0, *asked} if n < ask.round)) * is_first
        return Work(_WORK[ask.of].marks + 3 * unasked, min(_WORK[ask.of].lines + 8 * unasked, 40))


def _answer(model: Boosted, number: int, name: str) -> Answer | None:
    round = model.rounds[number - 1]
    if name == "tree":
        return ByHand(shown="")
    if name == "split":
        if not round.root.chosen:
            return None
        split, first = BestSplit().answer(Ask("split", round.root), {}), model.rounds[0].root.chosen
        stale = [str(first.split)] if first and str(first.split) in set(split.choices) - set(split.accepted) else []
        return replace(split, mistakes=tuple(Wrong(Mistake.FIRST_ROUND, text) for text in stale))
    if isinstance(round, Refitting):
        return _refitted(model, round, number, name)
    assert isinstance(round, Reweighting)
    return _reweighted(model, round, number, name) if round.alpha or name == "error" else None


def drift(number: int) -> int:
    """By how many units a residual may be out after so many rounds with rounded means."""
    return max(2 * number - 1, 0)


def _refitted(model: Boosted, round: Refitting, number: int, name: str) -> Number:
    dataset, digits = model.dataset, round.loss.settings.digits
    pairs = zip(dataset.target.values, round.outputs, strict=True)
    alone = [y - output for y, output in pairs if isinstance(y, Fraction)]
    if name == "residual":
        mistakes = {Mistake.LAST_TREE: alone[0], Mistake.LOST_SIGN: -round.residuals[0]}
        return Number.within(round.residuals[0], Fraction(drift(number)), digits, mistakes)
    loss, weights = round.loss.number.rational_part, [dataset.weight(row) for row in range(len(dataset))]
    margin = sum(
        (n * (2 * abs(r) * drift(number) + 1) for n, r in zip(weights, round.residuals, strict=True)), Fraction()
    )
    sizes = sum((n * abs(r) for n, r in zip(weights, round.residuals, strict=True)), Fraction())
    return Number.within(loss, margin, digits, {Mistake.MEAN_FOR_SUM: loss / dataset.total, Mistake.NOT_SQUARED: sizes})


def _reweighted(model: Boosted, round: Reweighting, number: int, name: str) -> Number:
    dataset, digits, error = model.dataset, round.error.settings.digits, round.error.number.rational_part
    mistakes: dict[Mistake, Fraction]
    if name == "error":
        value = error
        mistakes = {Mistake.FIRST_ROUND: Fraction(dataset.count(round.missed), dataset.total)}
    elif name == "alpha":
        odds = (1 - error) / error
        value = logarithm(odds, "e") / 2
        mistakes = {Mistake.NO_HALF: 2 * value, Mistake.LOST_SIGN: -value}
        mistakes |= {Mistake.BASE_2_LOG: logarithm(odds, "2") / 2, Mistake.BASE_10_LOG: logarithm(odds, "10") / 2}
    else:
        value = max(round.weights)
        mistakes = {Mistake.NOT_NORMALISED: value * Fraction(2 * math.sqrt(error * (1 - error)))}
    # Intervals would double in every round, so the margin is twice the worst of several ways of rounding.
    worst = max(abs(figures[name] - value) for figures in _by_hand(model, number, digits))
    return Number.within(value, 2 * Fraction(worst) * 10**digits + 1, digits, mistakes)


def _by_hand(model: Boosted, number: int, digits: int) -> Iterator[dict[str, float]]:
    """The round's figures for students who round or truncate every step, and update by 2e or by exp(α)."""
    cuts: list[Callable[[float], int]] = [lambda x: math.floor(x + 0.5), lambda x: math.floor(x + 1e-9)]
    for cut, by_exp in product(cuts, (False, True)):

        def noted(x: float, cut: Callable[[float], int] = cut) -> float:
            return float(cut(x * 10**digits) / 10**digits)

        weights = [noted(float(model.rounds[0].table.weight(row))) for row in range(len(model.dataset))]
        for round in model.rounds[:number]:
            assert isinstance(round, Reweighting)
            missed, least = set(round.missed), 10.0**-digits
            error = min(max(sum(weights[row] for row in missed), least * bool(missed)), 0.5)
            alpha = noted(math.log(noted((1 - error) / (error or least))) / 2)
            if by_exp:
                raised = [
                    noted(w * noted(math.exp(alpha if row in missed else -alpha))) for row, w in enumerate(weights)
                ]
                weights = [noted(w / (sum(raised) or 1)) for w in raised]
            else:
                weights = [noted(w / 2 / (error if row in missed else 1 - error)) for row, w in enumerate(weights)]
        yield {"error": error, "alpha": alpha, "weight": max(weights)}
