"""Gradient boosting, after Friedman: f = start + rate · Σ trees, each fitted to the residuals of those before it.

For two classes f is the log-odds of the positive one, and a residual is y − p.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import ClassVar, Self

from tutor.calculator.ensembles.boosting import check_two_classes, outcome, signs
from tutor.calculator.evaluation import Evaluation
from tutor.calculator.numbers import written as w
from tutor.calculator.numbers.exact import LogSum, round_half_up
from tutor.calculator.numbers.formula import PLACES, Formula, close, constant, mp, real
from tutor.calculator.settings import Settings
from tutor.calculator.single_tree import SingleTree
from tutor.calculator.tree.given import Given
from tutor.calculator.tree.grow import Progress, grow
from tutor.calculator.tree.limits import check_trees
from tutor.calculator.tree.measures import SquaredErrorMeasure, Tally
from tutor.calculator.tree.node import Node
from tutor.calculator.tree.predict import TreeEvaluation
from tutor.calculator.tree.problem import Problem
from tutor.dataset import Column, Dataset, Rows, decimal_text
from tutor.messages import Message, flag, refusal

_LONGEST = 10**400
"""Residuals with a longer common denominator give way to decimals."""
_CERTAIN = Fraction(200)
"""At these log-odds a probability is 1 to more places than are kept."""


class NewtonMeasure(SquaredErrorMeasure):
    """Splits by squared error. A leaf is Σr / (Σh + λ), where h is the loss's second derivative.

    A tally is (n, Σr, Σr², Σh). Counts are whole and no value is missing, so a sample's scale is 1.
    """

    zero = (0, 0, 0, 0)
    sorts_categories = False

    def __init__(self, residuals: Column, settings: Settings, hessians: Sequence[Fraction]) -> None:
        super().__init__(residuals, settings)
        self.ridge = settings.lambda_ or Fraction()
        self.unit_h = lcm(self.ridge.denominator, *{h.denominator for h in hessians})
        self.rows = [(*row, int(h * self.unit_h)) for row, h in zip(self.rows, hessians, strict=True)]

    def sums(self, tally: Tally) -> tuple[Fraction, Fraction]:
        """Σr and Σh."""
        return Fraction(tally[1], self.denominator), Fraction(tally[3], self.unit_h)

    def votes(self, tally: Tally) -> tuple[Fraction, ...]:
        residuals, hessians = self.sums(tally)
        return (residuals / (hessians + self.ridge) if hessians + self.ridge else Fraction(),)


def sums_at(node: Node, tally: Tally | None = None) -> tuple[Fraction, Fraction]:
    """Σr and Σh at a node of a round's tree, or in a branch that is tried there."""
    measure = node.sample.problem.measure
    assert isinstance(measure, NewtonMeasure)
    return measure.sums(tally or node.voters.tally)


def probability(score: Fraction) -> Fraction:
    return close(1 / (1 + mp.exp(-real(max(min(score, _CERTAIN), -_CERTAIN)))))


def targets_of(dataset: Dataset) -> tuple[Fraction, ...]:
    """y at each row: the number, or 1 for the positive class and 0 for the other."""
    sign = signs(dataset.target)
    return tuple(y if isinstance(y, Fraction) else Fraction(sign[str(y)] > 0) for y in dataset.target.values)


@dataclass(frozen=True)
class ModelSoFar:
    """The model so far, at each row of the table."""

    dataset: Dataset
    settings: Settings
    scores: tuple[Fraction, ...]
    """f(x)."""
    values: tuple[Fraction, ...]
    """What f predicts: itself, or the probability of the positive class."""

    @cached_property
    def residuals(self) -> tuple[Fraction, ...]:
        """The negative gradient of the loss."""
        return tuple(y - value for y, value in zip(targets_of(self.dataset), self.values, strict=True))

    @cached_property
    def hessians(self) -> tuple[Fraction, ...]:
        return tuple(Fraction(1) if self.settings.regression else p * (1 - p) for p in self.values)

    @cached_property
    def loss(self) -> Formula:
        """The sum of the squared residuals, or of the log losses, ln(1 + exp(∓f))."""
        if self.settings.regression:
            terms = [r * r for r in self.residuals]
        else:
            margins = (f if y else -f for y, f in zip(targets_of(self.dataset), self.scores, strict=True))
            terms = [close(mp.log(1 + mp.exp(-real(margin)))) for margin in margins]
        return constant(self.settings, sum((self.dataset.weight(row) * x for row, x in enumerate(terms)), Fraction()))

    def plus(self, outputs: Sequence[Fraction]) -> ModelSoFar:
        """With one more tree."""
        settings, rate = self.settings, self.settings.learning_rate
        assert rate
        scores = tuple(score + rate * output for score, output in zip(self.scores, outputs, strict=True))
        if settings.approximate or lcm(*{score.denominator for score in scores}) >= _LONGEST:
            settings, scores = replace(settings, approximate=True), tuple(round_half_up(x, PLACES) for x in scores)
        if settings.regression:
            return ModelSoFar(self.dataset, settings, scores, scores)
        known = {score: probability(score) for score in set(scores)}
        return ModelSoFar(self.dataset, settings, scores, tuple(map(known.__getitem__, scores)))

    def problem(self, measure: Callable[[Column, Settings, Sequence[Fraction]], NewtonMeasure]) -> Problem:
        """That of the next tree, whose target is the residuals."""
        residuals = Column("r", True, self.residuals)
        settings = replace(self.settings, criterion="squared-error")
        return Problem(replace(self.dataset, target=residuals), settings, measure(residuals, settings, self.hessians))


@dataclass(frozen=True)
class GradientRound:
    before: ModelSoFar
    grown: Node
    root: Node
    """Of the tree that is added, which XGBoost may have pruned."""
    outputs: tuple[Fraction, ...]
    """The tree's value at each row, before the learning rate."""
    after: ModelSoFar

    def record(self) -> dict[str, object]:
        write = decimal_text if self.after.settings.approximate else str
        record = {"nodes": self.root, "loss": self.after.loss, "residuals": [*map(write, self.after.residuals)]}
        return record | ({} if self.grown is self.root else {"unpruned": self.grown})


@dataclass(frozen=True, eq=False)
class GradientBoosted:
    name: ClassVar[str] = "gradient"

    dataset: Dataset
    start: Formula
    rounds: tuple[GradientRound, ...]

    @staticmethod
    def tree(fitted: ModelSoFar, given: Given | None) -> tuple[Node, Node]:
        """The next tree, as grown and as added."""
        root = grow(fitted.problem(NewtonMeasure), given=given)
        return root, root

    @classmethod
    def fit(
        cls,
        dataset: Dataset,
        settings: Settings,
        progress: Progress | None = None,
        given: Mapping[int, Given] | None = None,
    ) -> Self:
        assert settings.boost
        _check(dataset, settings)
        check_trees(dataset, settings.boost, "boost")
        value, start = _start(dataset, settings)
        score = start.number.rational_part if settings.regression else start.number.rounded(PLACES)
        own = replace(settings, approximate=not settings.regression)
        fitted = ModelSoFar(dataset, own, (score,) * len(dataset), (value,) * len(dataset))
        rounds: list[GradientRound] = []
        while len(rounds) < settings.boost:
            grown, root = cls.tree(fitted, (given or {}).get(len(rounds) + 1))
            outputs = _outputs(root, root.sample.problem.dataset)
            rounds.append(GradientRound(fitted, grown, root, outputs, fitted := fitted.plus(outputs)))
            if progress:
                progress(Message("progress.growing"), len(rounds) / settings.boost)
        return cls(dataset, start, tuple(rounds))

    @cached_property
    def first_tree(self) -> SingleTree:
        return SingleTree(self.rounds[0].root)

    @property
    def roots(self) -> tuple[Node, ...]:
        return tuple(round.root for round in self.rounds)

    def predict(self, rows: Rows) -> BoostedScores:
        return BoostedScores(self, rows)

    def record(self) -> dict[str, object]:
        about = {"signs": signs(self.dataset.target), "stop": None}
        return {"boosting": about, "start": self.start, "rounds": [round.record() for round in self.rounds]}


def _check(dataset: Dataset, settings: Settings) -> None:
    method = flag("boosting", settings.boosting)
    if not settings.regression:
        check_two_classes(dataset)
        if settings.start is not None and not 0 < settings.start < 1:
            raise refusal("models.start")
    if gaps := [column.name for column in dataset.features if column.has_missing]:
        raise refusal("models.missing", table=dataset.name, column=repr(gaps[0]), flag=method)
    if dataset.weights and not dataset.weights.whole:
        raise refusal("models.fractions", table=dataset.name, flag=method)


def _start(dataset: Dataset, settings: Settings) -> tuple[Fraction, Formula]:
    """The first prediction, which is the mean of y unless it is given, and the f₀ that makes it."""
    whole, given = Fraction(dataset.total), settings.start
    part = sum((dataset.weight(row) * y for row, y in enumerate(targets_of(dataset))), Fraction())
    value = part / whole if given is None else given
    if settings.regression:
        mean = Formula(settings, LogSum.of(value), lambda: w.Share(w.decimal(part), w.decimal(whole)))
        return value, mean if given is None else constant(settings, value)
    odds = w.Share(w.decimal(part), w.decimal(whole - part))
    if given is not None:
        odds = w.Share(w.decimal(given), w.plus([1, w.minus(w.decimal(given))]))
    number = LogSum.of_logs([(1, value.numerator), (-1, value.denominator - value.numerator)], 1, "e")
    return value, Formula(settings, number, lambda: w.Log(odds, "e"))


def _outputs(root: Node, rows: Rows) -> tuple[Fraction, ...]:
    return tuple(end.votes[0] for end in TreeEvaluation(root, rows).ends)


@dataclass(frozen=True, eq=False)
class BoostedScores(Evaluation):
    """The combined model's predictions."""

    model: GradientBoosted
    rows: Rows

    @property
    def training(self) -> Dataset:
        return self.model.dataset

    @cached_property
    def outputs(self) -> list[tuple[Fraction, ...]]:
        """Of each tree, for each row."""
        return [_outputs(root, self.rows) for root in self.model.roots]

    @cached_property
    def scores(self) -> Sequence[Fraction]:
        if self.rows is self.training:
            return self.model.rounds[-1].after.scores
        first = self.model.rounds[0].before
        rate = first.settings.learning_rate
        assert rate
        return [first.scores[0] + rate * sum(outputs) for outputs in zip(*self.outputs, strict=True)]

    @cached_property
    def predictions(self) -> list[str | Fraction]:
        return [outcome(self.training.target, LogSum.of(score)) for score in self.scores]

    def record(self, row: int) -> dict[str, object]:
        record = {"outputs": [decimal_text(tree[row]) for tree in self.outputs], "score": float(self.scores[row])}
        return record | ({} if self.training.target.numeric else {"probability": float(probability(self.scores[row]))})
