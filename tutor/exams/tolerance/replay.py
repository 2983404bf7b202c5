"""A model worked again as a student works it, in floats that she writes down to a few places."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from tutor.calculator.ensembles.gradient import GradientBoosted, targets_of
from tutor.calculator.numbers.exact import half_up
from tutor.calculator.tree.candidates import Candidate
from tutor.calculator.tree.node import Node
from tutor.calculator.tree.predict import walk
from tutor.dataset import Rows
from tutor.exams.tolerance.habits import Rounding, roundings
from tutor.exams.tolerance.interval import Range


@dataclass(frozen=True, slots=True)
class Hand:
    """What a student writes down, and so rounds: the figures that have names, the steps between them, or both."""

    cut: Rounding
    writes_results: bool
    writes_steps: bool

    def result(self, number: float) -> float:
        return self.cut(number, self.writes_results)

    def step(self, number: float) -> float:
        return self.cut(number, self.writes_steps)


def hands(places: int) -> list[Hand]:
    return [Hand(*habit) for habit in product(roundings(places), (False, True), (False, True))]


def reach(value: Fraction, places: int, work: Callable[[Hand], Iterable[float]]) -> Range:
    """All that any hand makes of the value, and one unit more."""
    units = [hand.cut.units(figure) for hand in hands(places) for figure in work(hand)]
    units.append(half_up(value.numerator, value.denominator, places))
    return Range(min(units) - 1, max(units) + 1, 10**places)


@dataclass(frozen=True)
class RoundByHand:
    """A round of gradient boosting, from her scores before it."""

    hand: Hand
    model: GradientBoosted
    scores: Sequence[float]
    residuals: Sequence[float]
    hessians: Sequence[float]

    @staticmethod
    def of(model: GradientBoosted, number: int, hand: Hand) -> "RoundByHand":
        """She finds the same trees as the key."""
        first, targets = model.rounds[0].before, list(map(float, targets_of(model.dataset)))
        scores = [hand.result(float(score)) for score in first.scores]
        values = [hand.result(float(value)) for value in first.values]
        for done in range(1, number + 1):
            residuals = [y - value for y, value in zip(targets, values, strict=True)]
            hessians = [1.0 if first.settings.regression else hand.step(p * (1 - p)) for p in values]
            own = RoundByHand(hand, model, scores, residuals, hessians)
            if done < number:
                root = model.rounds[done - 1].root
                scores = [own.score(score, root, model.dataset, row) for row, score in enumerate(scores)]
                values = scores if first.settings.regression else [own.probability(score) for score in scores]
        return own

    def probability(self, score: float) -> float:
        return self.hand.result(1 / (1 + self.hand.step(math.exp(min(-score, 700)))))

    def sums(self, rows: Iterable[int]) -> tuple[float, float]:
        """Σr and Σh + λ."""
        weighed = [(float(self.model.dataset.weight(row)), row) for row in rows]
        ridge = float(self.model.rounds[0].before.settings.lambda_ or 0)
        return sum(n * self.residuals[r] for n, r in weighed), sum(n * self.hessians[r] for n, r in weighed) + ridge

    def leaf(self, node: Node) -> float:
        top, bottom = self.sums(node.voters.rows)
        return self.hand.result(top / bottom if bottom else 0)

    def score(self, before: float, root: Node, rows: Rows, row: int) -> float:
        rate = float(root.sample.problem.settings.learning_rate or 1)
        output = sum(float(end.weight) * self.leaf(end.node) for end in walk(root, rows, row).ends)
        return self.hand.result(before + self.hand.step(rate * output))

    def similarity(self, rows: Iterable[int]) -> float:
        top, bottom = self.sums(rows)
        return self.hand.result(self.hand.step(top * top) / bottom if bottom else 0)

    def gain(self, candidate: Candidate) -> float:
        return sum(map(self.similarity, candidate.partition())) - self.similarity(candidate.sample.rows)

    def squared_error(self, candidate: Candidate) -> float:
        """That which the split leaves."""

        def within(rows: Sequence[int]) -> float:
            mean = self.hand.result(self.sums(rows)[0] / self.model.dataset.count(rows))
            squares = (self.hand.step((self.residuals[row] - mean) ** 2) for row in rows)
            return sum(float(self.model.dataset.weight(row)) * x for row, x in zip(rows, squares, strict=True))

        return sum(map(within, candidate.partition()))


def predicted_score(model: GradientBoosted, rows: Rows, hand: Hand) -> float:
    """f(x) for the first of these rows."""
    score = hand.result(model.start.value)
    for number, root in enumerate(model.roots, 1):
        score = RoundByHand.of(model, number, hand).score(score, root, rows, 0)
    return score


def mean_by_hand(outputs: Sequence[Fraction], hand: Hand) -> float:
    """Of a forest's trees."""
    return hand.result(sum(hand.step(float(output)) for output in outputs) / len(outputs))
