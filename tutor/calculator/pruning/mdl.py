"""Description length in bits: tests × ⌈log₂ features⌉ + leaves × ⌈log₂ classes⌉ + errors × log₂ rows."""

from fractions import Fraction

from tutor.calculator.numbers import written as w
from tutor.calculator.numbers.exact import LogSum
from tutor.calculator.numbers.formula import Formula
from tutor.calculator.numbers.written import Form
from tutor.calculator.pruning.rule import Rule
from tutor.calculator.tree.node import Node


def _bits(choices: int) -> int:
    return (choices - 1).bit_length()


class DescriptionLength(Rule):
    name = "mdl"

    @property
    def constants(self) -> dict[str, Formula | Fraction | int]:
        dataset = self.problem.dataset
        counts = {"features": len(dataset.features), "classes": len(dataset.target.categories)}
        return {**counts, "test": _bits(counts["features"]), "leaf": _bits(counts["classes"]), "rows": dataset.total}

    def cost(self, node: Node) -> Formula:
        dataset, (tests, leaves, errors) = self.problem.dataset, self.size(node)
        test, leaf, rows = _bits(len(dataset.features)), _bits(len(dataset.target.categories)), dataset.total
        row = LogSum.of_logs([(1, rows.numerator), (-1, rows.denominator)], 1, "2")

        def write() -> Form:
            tree = [w.times(w.amount(tests), w.amount(test)), w.times(w.amount(leaves), w.amount(leaf))]
            return w.plus([*tree, w.times(w.amount(errors), w.Log(w.amount(rows), "2"))])

        return self.formula("cost", node, LogSum.of(tests * test + leaves * leaf) + row.times(errors), write)


RULE = DescriptionLength
