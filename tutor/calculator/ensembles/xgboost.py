"""XGBoost's exact greedy tree: splits by the gain in similarity, then pruning by γ.

G = Σg is minus the sum of the residuals, and H = Σh. The gain has no ½, as in the library.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import ClassVar

from tutor.calculator.ensembles.gradient import GradientBoosted, ModelSoFar, NewtonMeasure
from tutor.calculator.numbers import written as w
from tutor.calculator.numbers.exact import LogSum
from tutor.calculator.numbers.quantities import Gain, Linear
from tutor.calculator.numbers.written import Form
from tutor.calculator.tree.given import Given
from tutor.calculator.tree.grow import grow
from tutor.calculator.tree.measures import Tally
from tutor.calculator.tree.node import Node, cut_back


@dataclass(frozen=True, eq=False)
class Similarity(Linear):
    """G² / (H + λ)."""

    gradients: Fraction
    hessians: Fraction
    ridge: Fraction

    @cached_property
    def number(self) -> LogSum:
        below = self.hessians + self.ridge
        return LogSum.of(self.gradients**2 / below if below else 0)

    def formula(self, *operands: Form) -> Form:
        below = w.plus([w.decimal(self.hessians), w.decimal(self.ridge)])
        return w.Share(w.Square(w.decimal(self.gradients)), below)


class SimilarityGain(Gain):
    """The branches' similarities, less the node's."""

    @cached_property
    def number(self) -> LogSum:
        return self.remainder.number - self.impurity.number

    def from_figures(self, *figures: Fraction) -> Fraction:
        return figures[1] - figures[0]

    def formula(self, *operands: Form) -> Form:
        return w.plus([operands[1], w.minus(operands[0])])


class SimilarityMeasure(NewtonMeasure):
    gain = SimilarityGain

    def impurity(self, tally: Tally, scale: int) -> Similarity:
        residuals, hessians = self.sums(tally)
        return Similarity(self.settings, -residuals, hessians, self.ridge)

    def cover(self, tally: Tally) -> Fraction:
        return Fraction(tally[3], self.unit_h)

    def unit(self, tally: Tally) -> int:
        return tally[2] + 1

    @cached_property
    def _whole_ridge(self) -> int:
        return int(self.ridge * self.unit_h)

    def spread(self, tally: Tally, unit: int) -> float:
        below = tally[3] + self._whole_ridge
        return -tally[1] * tally[1] * self.unit_h / (below * unit) if below else 0.0


class XGBoosted(GradientBoosted):
    name: ClassVar[str] = "xgboost"

    @staticmethod
    def tree(fitted: ModelSoFar, given: Given | None) -> tuple[Node, Node]:
        problem = replace(fitted, settings=replace(fitted.settings, zero_gain="stop")).problem(SimilarityMeasure)
        grown = grow(problem, given=given)
        cut = {node.number for node, is_cut in pruning_decisions(grown).items() if is_cut}
        return grown, cut_back(grown, cut) if cut else grown


def pruning_decisions(grown: Node) -> dict[Node, bool]:
    """From the bottom up, each split that has only leaves below it, and whether its gain falls short of γ."""
    gamma, decisions = grown.sample.problem.settings.gamma, dict[Node, bool]()
    for node in sorted(grown.walk(), key=lambda node: -node.depth):
        if gamma and node.chosen and all(decisions.get(child, not child.children) for child in node.children):
            decisions[node] = node.chosen.gain.number.is_below(gamma)
    return decisions
