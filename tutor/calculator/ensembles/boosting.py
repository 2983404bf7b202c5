"""Boosting, as in 李航's chapter 8: AdaBoost for two classes, and for a number trees that each fit the residuals."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import count, islice
from math import lcm
from typing import ClassVar

from tutor.calculator.evaluation import Evaluation
from tutor.calculator.numbers import written as w
from tutor.calculator.numbers.exact import LogSum, round_half_up
from tutor.calculator.numbers.formula import NOISE, PLACES, Formula, constant, total
from tutor.calculator.numbers.written import Form
from tutor.calculator.settings import Settings
from tutor.calculator.single_tree import SingleTree
from tutor.calculator.tree.given import Given
from tutor.calculator.tree.grow import Progress, grow
from tutor.calculator.tree.limits import check_trees
from tutor.calculator.tree.node import Node
from tutor.calculator.tree.predict import TreeEvaluation
from tutor.calculator.tree.problem import Problem
from tutor.dataset import Column, Count, Dataset, Rows, Weights, decimal_text
from tutor.messages import Message, refusal

MAX_DIGITS = 4000
"""Past this length of their common denominator, weights or residuals are rounded. It can double in a round."""
_WEIGHT_PLACES = PLACES + 40
"""A round can halve a weight, and the smallest must still keep its figures after a hundred."""
_POSITIVE = {"yes", "y", "true", "t", "positive", "pos", "+", "是", "真", "对", "有", "正", "正例", "正类", "阳性"}
_NEGATIVE = {"no", "n", "false", "negative", "neg", "-", "−", "否", "假", "错", "无", "反例", "负例", "负类", "阴性"}
_SHORT = 10**4
"""A fraction with a smaller denominator is written out in a formula."""


@dataclass(frozen=True, slots=True)
class Round:
    root: Node
    """Its dataset has the round's weights or, as its target, the residuals."""
    outputs: tuple[Fraction, ...]
    """The tree's value at each row. A class is +1 or −1."""
    scores: tuple[LogSum, ...]
    """f(x) at each row, with this tree."""

    @property
    def table(self) -> Dataset:
        return self.root.sample.problem.dataset

    @property
    def approximate(self) -> bool:
        return self.root.sample.problem.settings.approximate

    def texts(self, numbers: Sequence[Fraction]) -> list[str]:
        return [decimal_text(round_half_up(x, _WEIGHT_PLACES)) if self.approximate else str(x) for x in numbers]

    @property
    def factor(self) -> LogSum:
        """What its outputs are multiplied by in f."""
        return LogSum.of(1)

    def record(self) -> dict[str, object]:
        return {"nodes": self.root}


@dataclass(frozen=True)
class Reweighting(Round):
    missed: tuple[int, ...]
    """The rows that the tree gets wrong."""
    error: Formula
    alpha: Formula | None
    """None when the error is 0 or at least ½."""
    weights: tuple[Fraction, ...]
    """For the next round."""
    wrong: Count
    """The rows that the vote so far gets wrong."""

    @property
    def factor(self) -> LogSum:
        return self.alpha.number if self.alpha else LogSum.of(1)

    @property
    def leaves_nothing(self) -> bool:
        return not self.missed

    def record(self) -> dict[str, object]:
        weights = self.texts(self.weights)
        return super().record() | {"error": self.error, "alpha": self.alpha, "weights": weights, "wrong": self.wrong}


@dataclass(frozen=True)
class Refitting(Round):
    residuals: tuple[Fraction, ...]
    """For the next round."""
    loss: Formula

    @property
    def leaves_nothing(self) -> bool:
        return not any(self.residuals)

    def record(self) -> dict[str, object]:
        return super().record() | {"loss": self.loss, "residuals": self.texts(self.residuals)}


@dataclass(frozen=True)
class Boosted:
    name: ClassVar[str] = "boost"

    dataset: Dataset
    rounds: tuple[Round, ...]
    stop: str | None
    """Why it ended early: `perfect`, for a tree with no error or no residual left, or `chance`."""
    rejected: Reweighting | None = None
    """The tree that was no better than chance."""

    @cached_property
    def first_tree(self) -> SingleTree:
        return SingleTree(self.tried[0].root)

    @property
    def roots(self) -> tuple[Node, ...]:
        return tuple(round.root for round in self.rounds)

    def predict(self, rows: Rows) -> Vote:
        return Vote(self, rows)

    def record(self) -> dict[str, object]:
        about = {"signs": signs(self.dataset.target), "stop": self.stop}
        return {"boosting": about, "rounds": [round.record() for round in self.rounds]}

    @property
    def tried(self) -> tuple[Round, ...]:
        return (*self.rounds, *filter(None, [self.rejected]))

    @property
    def voters(self) -> tuple[Round, ...]:
        """The rounds that make up f. A tree with no error has an infinite α, and decides alone."""
        return self.rounds[-1:] if self.stop == "perfect" and not self.dataset.target.numeric else self.rounds


def signs(target: Column) -> dict[str, int]:
    """+1 for the positive class: the one that says yes, the larger of two numbers, or else the first."""
    classes = list(target.categories)
    classes.sort(key=lambda name: (name.casefold() in _NEGATIVE) - (name.casefold() in _POSITIVE))
    with suppress(ValueError):
        classes.sort(key=lambda name: -float(name.replace("−", "-")))
    return dict(zip(classes, (1, -1), strict=False))


def outcome(target: Column, score: LogSum) -> str | Fraction:
    """A tied vote goes to the first class, as at a leaf."""
    if target.numeric:
        return score.rational_part
    return {sign: name for name, sign in signs(target).items()}.get(score.sign, target.categories[0])


def _outputs(root: Node, rows: Rows) -> tuple[Fraction, ...]:
    sign = signs(root.sample.problem.dataset.target)
    return tuple(Fraction(sign[x]) if isinstance(x, str) else x for x in TreeEvaluation(root, rows).predictions)


@dataclass(frozen=True, eq=False)
class Vote(Evaluation):
    """The combined model's predictions."""

    boosting: Boosted
    rows: Rows

    @property
    def training(self) -> Dataset:
        return self.boosting.dataset

    def record(self, row: int) -> dict[str, object]:
        return {"outputs": [decimal_text(tree[row]) for tree in self.outputs], "score": float(self.scores[row])}

    @cached_property
    def outputs(self) -> list[tuple[Fraction, ...]]:
        """Of each tree that votes, for each row."""
        if self.rows is self.boosting.dataset:
            return [round.outputs for round in self.boosting.voters]
        return [_outputs(round.root, self.rows) for round in self.boosting.voters]

    @cached_property
    def scores(self) -> list[LogSum]:
        if self.rows is self.boosting.dataset and self.boosting.rounds:
            return list(self.boosting.rounds[-1].scores)
        pairs = list(zip(self.boosting.voters, self.outputs, strict=True))
        return [total([round.factor.times(x[row]) for round, x in pairs]) for row in range(len(self.rows))]

    @cached_property
    def predictions(self) -> list[str | Fraction]:
        return [outcome(self.boosting.dataset.target, score) for score in self.scores]


def boost(
    dataset: Dataset, settings: Settings, progress: Progress | None = None, given: Mapping[int, Given] | None = None
) -> Boosted:
    if not settings.regression:
        check_two_classes(dataset)
    check_trees(dataset, settings.boost or 1, "boost")
    rounds: list[Round] = []
    fitted: Iterator[Reweighting | Refitting] = (_refit if settings.regression else _reweigh)(
        dataset, settings, given or {}
    )
    for round in islice(fitted, settings.boost):
        if isinstance(round, Reweighting) and round.missed and not round.alpha:
            return Boosted(dataset, tuple(rounds), "chance", round)
        rounds.append(round)
        if round.leaves_nothing:
            return Boosted(dataset, tuple(rounds), "perfect")
        if progress:
            progress(Message("progress.growing"), len(rounds) / (settings.boost or 1))
    return Boosted(dataset, tuple(rounds), None)


def check_two_classes(dataset: Dataset) -> None:
    if (classes := len(dataset.target.categories)) != 2:
        raise refusal("models.classes", table=dataset.name, target=repr(dataset.target.name), n=classes)


def _is_rounded(numbers: Sequence[Fraction], settings: Settings) -> bool:
    """Whether the next round starts from decimals in place of these."""
    return settings.approximate or lcm(*{number.denominator for number in numbers}) >= 10**MAX_DIGITS


def _reweigh(dataset: Dataset, settings: Settings, given: Mapping[int, Given]) -> Iterator[Reweighting]:
    target, rows, sign = dataset.target, range(len(dataset)), signs(dataset.target)
    lines = dataset.weights.lines if dataset.weights else dataset.labels
    weights = tuple(Fraction(dataset.weight(row), dataset.total) for row in rows)
    scores = (LogSum.of(0),) * len(rows)
    for done in count(1):
        table = replace(dataset, weights=Weights(weights, ("w",), lines, decimal=False))
        root = grow(Problem(table, settings), given=given.get(done))
        outputs = _outputs(root, table)
        missed = tuple(row for row in rows if outputs[row] != sign[str(target.values[row])])
        error = _error([weights[row] for row in missed], settings)
        e, alpha = error.number.rational_part, None
        if 0 < 2 * e < 1 - NOISE * settings.approximate:
            alpha, wrongs = _alpha(error), set(missed)
            scores = tuple(score + alpha.number.times(x) for score, x in zip(scores, outputs, strict=True))
            # With this α, w · exp(∓α) / Z comes to a fraction.
            weights = tuple(weights[row] / (2 * (e if row in wrongs else 1 - e)) for row in rows)
        elif not e:
            scores = tuple(map(LogSum.of, outputs))
        wrong = dataset.count(row for row in rows if outcome(target, scores[row]) != target.values[row])
        yield Reweighting(root, outputs, scores, missed, error, alpha, weights, wrong)
        if _is_rounded(weights, settings):
            settings = replace(settings, approximate=True)
            weights = tuple(round_half_up(weight, _WEIGHT_PLACES) for weight in weights)
            scores = tuple(LogSum.of(score.rounded(PLACES)) for score in scores)


def _error(weights: list[Fraction], settings: Settings) -> Formula:
    """e = Σ w over the rows that are wrong. Equal weights are taken together."""

    def write() -> Form:
        groups = Counter(weights).items()
        return w.plus(w.times(*[times] * (times > 1), weight) for weight, times in groups)

    return Formula(settings, LogSum.of(sum(weights, Fraction())), write)


def _alpha(error: Formula) -> Formula:
    """α = ½ ln((1 − e) / e)."""
    e = error.number.rational_part
    value = LogSum.of_logs([(1, e.denominator - e.numerator), (-1, e.numerator)], 2, "e")
    value = LogSum.of(value.rounded(PLACES)) if error.settings.approximate else value

    def write(*figure: Form) -> Form:
        rate = figure[0] if figure else w.weight(e)
        return w.times(w.HALF, w.Log(w.Share(w.plus([1, w.minus(rate)]), rate), "e"))

    return Formula(error.settings, value, write, () if e.denominator < _SHORT else (error,))


def _refit(dataset: Dataset, settings: Settings, given: Mapping[int, Given]) -> Iterator[Refitting]:
    targets = residuals = tuple(value for value in dataset.target.values if isinstance(value, Fraction))
    for done in count(1):
        table = replace(dataset, target=replace(dataset.target, values=residuals))
        root = grow(Problem(table, settings), given=given.get(done))
        outputs = _outputs(root, table)
        residuals = tuple(r - x for r, x in zip(residuals, outputs, strict=True))
        scores = tuple(LogSum.of(y - r) for y, r in zip(targets, residuals, strict=True))
        yield Refitting(root, outputs, scores, residuals, _loss(residuals, dataset, settings))
        if _is_rounded(residuals, settings):
            settings = replace(settings, approximate=True)
            residuals = tuple(round_half_up(residual, PLACES) for residual in residuals)


def _loss(residuals: Sequence[Fraction], dataset: Dataset, settings: Settings) -> Formula:
    """L = Σ r²."""
    counts = [dataset.weight(row) for row in range(len(dataset))]

    def write(*figures: Form) -> Form:
        return w.plus(w.times(*[w.amount(n)] * (n != 1), w.Square(r)) for n, r in zip(counts, figures, strict=True))

    value = sum((n * r**2 for n, r in zip(counts, residuals, strict=True)), Fraction())
    return Formula(settings, LogSum.of(value), write, tuple(constant(settings, r) for r in residuals))
