"""Russell and Norvig's χ² pruning: a split goes unless its branches differ in class by more than chance would give."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from tutor.calculator.numbers import written as w
from tutor.calculator.numbers.formula import Formula, close, mp, real
from tutor.calculator.numbers.written import Form
from tutor.calculator.pruning.rule import Decision, Rule, as_leaf
from tutor.calculator.tree.node import Node


@dataclass(frozen=True, slots=True)
class Cell:
    observed: Fraction
    expected: Fraction


@dataclass(frozen=True, slots=True)
class ChiSquareTest(Decision):
    """`as_leaf` is Pearson's statistic, which is what the leaf would lose, and `as_subtree` is the critical value."""

    cells: dict[int, dict[str, Cell]]
    """By branch and by class, for those that have rows."""
    freedom: int

    @property
    def costs(self) -> dict[str, Formula]:
        return {"as_leaf": self.as_leaf, "as_subtree": self.as_subtree}


def contingency(node: Node) -> dict[int, dict[str, Cell]]:
    classes = {name: count for name, count in node.counts.items() if count}
    return {
        side: {name: Cell(child.counts[name], child.weight * count / node.weight) for name, count in classes.items()}
        for side, child in enumerate(node.children)
        if child.weight
    }


def critical_value(freedom: int, significance: Fraction) -> Fraction:
    """Bisection brackets it, and Newton's method finishes."""
    k, chance = mp.mpf(freedom) / 2, real(significance)

    def excess(x: object) -> object:
        return mp.gammainc(k, x, mp.inf, regularized=True) - chance

    with mp.workdps(20):
        low, high = mp.mpf(-400), mp.log(2 * k + 100)  # logarithms, since the value can be tiny
        for _ in range(40):
            middle = (low + high) / 2
            low, high = (middle, high) if mp.sign(excess(mp.exp(middle))) > 0 else (low, middle)
    x = mp.exp(low)
    for _ in range(5):
        x += excess(x) * mp.gamma(k) * mp.exp(x) / x ** (k - 1)
    return close(2 * x)


class ChiSquare(Rule):
    name = "chi-square"
    costs_trees = False
    only_twigs = True

    @property
    def constants(self) -> dict[str, Formula | Fraction | int]:
        return {"significance": self.settings.significance or 0}

    def cost(self, node: Node) -> Formula:
        """Σ (observed − expected)² / expected."""
        cells = [cell for branch in contingency(node).values() for cell in branch.values()]

        def term(cell: Cell) -> Form:
            gap = w.plus([w.amount(cell.observed), w.minus(w.amount(cell.expected))])
            return w.Share(w.Square(gap), w.amount(cell.expected))

        statistic = sum(((cell.observed - cell.expected) ** 2 / cell.expected for cell in cells), Fraction())
        return self.formula("statistic", node, statistic, lambda: w.plus(map(term, cells)))

    @cached_property
    def _critical(self) -> dict[int, Formula]:
        return {}

    def decide(self, node: Node) -> Decision:
        cells = contingency(node)
        freedom = len(list(cells)[1:]) * (sum(map(bool, node.sample.tally)) - 1)
        if freedom not in self._critical:
            value = critical_value(freedom, self.settings.significance or Fraction()) if freedom else Fraction()
            self._critical[freedom] = self.formula("critical", None, value, lambda: "c", approximate=True)
        statistic, critical = self.cost(node), self._critical[freedom]
        result = as_leaf(node) if statistic.is_at_most(critical) else node
        return ChiSquareTest(node, statistic, critical, result, cells, freedom)


RULE = ChiSquare
