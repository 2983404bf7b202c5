"""Each feature's share of the impurity that a model's splits remove, as in scikit-learn."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from tutor.calculator.numbers import written as w
from tutor.calculator.numbers.exact import LogSum, Quotient
from tutor.calculator.numbers.formula import PLACES, Formula, constant, total
from tutor.calculator.numbers.quantities import Linear, Quantity
from tutor.calculator.numbers.written import Form
from tutor.calculator.tree.node import Node


@dataclass(frozen=True, eq=False)
class ShareOfTotal(Quantity):
    part: Linear
    whole: Linear

    @property
    def operands(self) -> Sequence[Quantity]:
        return self.part, self.whole

    @cached_property
    def number(self) -> Quotient:
        return Quotient(self.part.number, self.whole.number)

    def from_figures(self, *figures: Fraction) -> Fraction | None:
        return figures[0] / figures[1] if figures[1] else None

    def formula(self, *operands: Form) -> Form:
        return w.Share(*operands)


@dataclass(frozen=True, eq=False)
class TreeImportance:
    root: Node

    def _sum(self, parts: Sequence[Formula]) -> Formula:
        value = total([part.number for part in parts])
        return Formula(self.root.sample.problem.settings, value, lambda *terms: w.plus(terms), tuple(parts))

    def _decrease(self, node: Node) -> Formula:
        """The node's gain times its share of the rows. A squared error is a sum over its rows already."""
        assert node.chosen
        settings, gain, whole = node.sample.problem.settings, node.chosen.gain, self.root.weight
        part = Fraction(1) if settings.regression else node.weight

        def write(figure: Form) -> Form:
            return w.times(w.Share(w.weight(part), w.weight(whole)), figure)

        return Formula(settings, gain.number.times(part / whole), write, (gain,))

    @cached_property
    def decreases(self) -> dict[Node, Formula]:
        return {node: self._decrease(node) for node in self.root.walk() if node.children}

    @cached_property
    def sums(self) -> dict[str, Formula]:
        """By column, so a one-hot column counts towards the one that it came from."""
        parts: dict[str, list[Formula]] = {column.name: [] for column in self.root.sample.problem.dataset.features}
        for node, decrease in self.decreases.items():
            assert node.chosen
            parts[node.chosen.split.source.column.name].append(decrease)
        return {name: self._sum(own) for name, own in parts.items()}

    @cached_property
    def whole(self) -> Formula:
        return self._sum([part for part in self.sums.values() if part.parts])

    @cached_property
    def shares(self) -> dict[str, Quantity]:
        """All 0 if the tree removes no impurity."""
        if not self.whole.number.sign:
            return dict.fromkeys(self.sums, constant(self.whole.settings, Fraction()))
        return {name: ShareOfTotal(part.settings, part, self.whole) for name, part in self.sums.items()}


@dataclass(frozen=True, eq=False)
class Importance:
    trees: tuple[TreeImportance, ...]

    @cached_property
    def counted(self) -> list[TreeImportance]:
        """A tree that removes no impurity has no shares to give."""
        return [tree for tree in self.trees if tree.whole.number.sign]

    @cached_property
    def shares(self) -> dict[str, Quantity]:
        """A forest's are the mean of its trees'."""
        if len(self.counted) < 2:
            return (self.counted or self.trees)[0].shares
        return {name: _mean([tree.shares[name] for tree in self.counted]) for name in self.trees[0].sums}


def _mean(shares: Sequence[Quantity]) -> Formula:
    """Quotients of logarithms have no short sum, so theirs is approximate."""
    exact = [share.number.rational for share in shares]
    values = (share.number.rounded(PLACES) if x is None else x for share, x in zip(shares, exact, strict=True))

    def write(*figures: Form) -> Form:
        return w.Share(w.plus(figures), len(shares))

    mean = LogSum.of(sum(values, Fraction()) / len(shares))
    return Formula(shares[0].settings, mean, write, tuple(shares), approximate=None in exact)
