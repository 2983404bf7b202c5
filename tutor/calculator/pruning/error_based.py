"""C4.5's pruning as Witten and Frank teach it: a leaf costs its rows × the upper confidence limit of its error rate."""

from fractions import Fraction
from functools import cached_property

from tutor.calculator.numbers import written as w
from tutor.calculator.numbers.exact import LogSum
from tutor.calculator.numbers.formula import Formula, close, mp, real, total
from tutor.calculator.numbers.written import Form
from tutor.calculator.pruning.rule import Rule, Upwards, errors
from tutor.calculator.tree.node import Node

_Estimate = tuple[LogSum, list[tuple[Fraction, Formula]]]
"""A subtree's cost, and the weight and the limit of each of its leaves."""


class ErrorBased(Rule):
    name = "error-based"

    @cached_property
    def z(self) -> Formula:
        """The z that a standard normal variable exceeds with probability `confidence`."""
        z = close(mp.sqrt(2) * mp.erfinv(1 - 2 * real(self.settings.confidence or 0)))
        return self.formula("z", None, z, lambda: "z", approximate=True)

    @property
    def constants(self) -> dict[str, Formula | Fraction | int]:
        return {"confidence": self.settings.confidence or 0, "z": self.z}

    def wilson(self, node: Node, wrong: Fraction) -> Formula:
        """U = (E + z²/2 + z √(E(N − E)/N + z²/4)) / (N + z²)."""
        rows = node.weight
        e, n, z = real(wrong), real(rows), real(self.z.number.rational_part)
        limit = (e + z**2 / 2 + z * mp.sqrt(e * (n - e) / n + z**2 / 4)) / (n + z**2)

        def write(z: Form) -> Form:
            spread = w.Share(w.times(w.amount(wrong), w.amount(rows - wrong)), w.amount(rows))
            root = w.root(w.plus([spread, w.Share(w.Square(z), w.amount(4))]))
            top = w.plus([w.amount(wrong), w.Share(w.Square(z), w.amount(2)), w.times(z, root)])
            return w.Share(top, w.plus([w.amount(rows), w.Square(z)]))

        return self.formula("limit", node, close(limit), write, [self.z])

    def limit(self, node: Node) -> Formula:
        """Of a leaf that has rows."""
        return self.wilson(node, errors(node))

    def _gather(self, node: Node, below: list[_Estimate]) -> _Estimate:
        if below or not node.weight:
            return total([value for value, _ in below]), [leaf for _, leaves in below for leaf in leaves]
        limit = self.limit(node)
        return limit.number.times(node.weight), [(node.weight, limit)]

    @cached_property
    def _estimates(self) -> Upwards[_Estimate]:
        return Upwards(self._gather)

    def cost(self, node: Node) -> Formula:
        value, leaves = self._estimates(node)
        sizes, limits = [size for size, _ in leaves], [limit for _, limit in leaves]
        return self.formula("cost", node, value, lambda *u: w.plus(map(w.times, map(w.amount, sizes), u)), limits)


RULE = ErrorBased
