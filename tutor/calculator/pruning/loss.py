"""李航's loss (algorithm 5.4): Σ rows × impurity + α × leaves."""

from fractions import Fraction

from tutor.calculator.numbers import written as w
from tutor.calculator.numbers.exact import LogSum
from tutor.calculator.numbers.formula import Formula, total
from tutor.calculator.numbers.written import Form
from tutor.calculator.pruning.rule import Rule, leaves
from tutor.calculator.tree.node import Node


class Loss(Rule):
    name = "loss"
    only_twigs = True

    @property
    def constants(self) -> dict[str, Formula | Fraction | int]:
        return {"alpha": self.settings.alpha or 0}

    def cost(self, node: Node) -> Formula:
        ends, alpha, averaged = leaves(node), self.settings.alpha or 0, self.problem.measure.averaged
        filled = [leaf for leaf in ends if leaf.weight]
        # A squared error is already a sum over the rows.
        value = total([leaf.impurity.number.times(leaf.weight if averaged else 1) for leaf in filled])

        def write(*impurities: Form) -> Form:
            weighted = (w.times(w.amount(leaf.weight), x) for leaf, x in zip(filled, impurities, strict=True))
            return w.plus([*(weighted if averaged else impurities), w.times(w.amount(alpha), w.amount(len(ends)))])

        return self.formula("cost", node, value + LogSum.of(alpha * len(ends)), write, [*map(self.impurity, filled)])


RULE = Loss
