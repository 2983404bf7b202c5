"""J48's pruning: error-based, with its own upper limit, a margin for the smaller tree, and subtree raising."""

from dataclasses import dataclass, replace
from fractions import Fraction

from tutor.calculator.numbers import written as w
from tutor.calculator.numbers.formula import Formula, close, real
from tutor.calculator.numbers.written import Form
from tutor.calculator.pruning.error_based import ErrorBased
from tutor.calculator.pruning.rule import Decision, as_leaf, errors
from tutor.calculator.tree.candidates import Candidate
from tutor.calculator.tree.given import tallies_of
from tutor.calculator.tree.node import Node, Stop
from tutor.calculator.tree.problem import Sample
from tutor.calculator.tree.scan import scans

MARGIN = Fraction(1, 10)
_HALF = Fraction(1, 2)


@dataclass(frozen=True)
class Raising(Decision):
    side: int
    """Which branch is the largest. A tie goes to the last."""
    branch: Node
    """That branch's subtree in the node's place, with all the node's rows."""
    as_branch: Formula

    @property
    def verdict(self) -> str:
        return "raise" if self.result is not self.node and not self.cut else super().verdict

    @property
    def raised_trees(self) -> tuple[Node, ...]:
        """The subtrees that were given new rows for this decision."""
        return (self.branch, self.result) if self.verdict == "raise" else (self.branch,)

    @property
    def costs(self) -> dict[str, Formula]:
        return super().costs | {"as_branch": self.as_branch}


def dealt(subtree: Node, place: Node, listed: bool = False) -> Node:
    """The subtree's tests, put to the rows of `place`. `listed` makes each the last of its node's candidates."""
    nodes = [replace(subtree, depth=place.depth, sample=place.sample, voters=place.sample)]
    tests: list[Candidate | None] = []
    starts = []
    for node in nodes:
        starts.append(len(nodes))
        tests.append(test := _test(node, listed))
        for child, rows in zip(node.children, test.divide() if test else (), strict=True):
            nodes.append(replace(child, depth=node.depth + 1, sample=rows, voters=rows if rows.rows else node.voters))
    for k, node in reversed(list(enumerate(nodes))):
        children = tuple(nodes[starts[k] : starts[k] + len(node.children)])
        nodes[k] = replace(
            node,
            choice=None,
            outcome=None,
            given=False,
            dictated=tests[k],
            children=children,
            stop=None if children else _stop(node.sample),
        )
    return nodes[0]


def _test(node: Node, listed: bool) -> Candidate | None:
    if not node.chosen:
        return None
    index = sum(len(scan.tallies) for scan in scans(node.sample)) if listed else 0
    return Candidate(node.sample, node.chosen.split, tallies_of(node.chosen.split, node.sample), index, 0.0)


def _stop(sample: Sample) -> Stop:
    return Stop.EMPTY if not sample.rows else Stop.PURE if sample.problem.measure.is_pure(sample.tally) else Stop.PRUNED


class Weka(ErrorBased):
    name = "weka"

    def limit(self, node: Node) -> Formula:
        wrong = errors(node)
        if not wrong:
            return self._without_errors(node)
        if wrong >= 1:
            return self._corrected(node, wrong)
        # Missing values leave a part of an error, which lies on the straight line between none and one.
        ends = (
            replace(self._without_errors(node), symbol="none"),
            replace(self._corrected(node, Fraction(1)), symbol="one"),
        )

        def write(none: Form, one: Form) -> Form:
            return w.plus([w.times(w.amount(1 - wrong), none), w.times(w.amount(wrong), one)])

        return self.formula("limit", node, ends[0].number.times(1 - wrong) + ends[1].number.times(wrong), write, ends)

    def _without_errors(self, node: Node) -> Formula:
        """U = 1 − confidence^(1/N)."""
        rows, confidence = node.weight, self.settings.confidence or 0
        limit = close(1 - real(confidence) ** real(1 / rows))

        def write() -> Form:
            return w.plus([1, w.minus(w.Power(w.amount(confidence), w.weight(1 / rows)))])

        return self.formula("limit", node, limit, write, approximate=True)

    def _corrected(self, node: Node, wrong: Fraction) -> Formula:
        """Half an error is added. Where that leaves no row right, every row counts as wrong."""
        if wrong + _HALF < node.weight:
            return self.wilson(node, wrong + _HALF)
        limit = max(wrong / node.weight, Fraction(1))
        return self.formula("limit", node, limit, lambda: w.amount(limit))

    def _of_raised(self, branch: Node) -> Formula:
        cost = self.cost(branch)
        limits = (replace(part, symbol="raised_limit") for part in cost.parts if isinstance(part, Formula))
        return replace(cost, symbol="branch", parts=tuple(limits))

    def decide(self, node: Node) -> Decision:
        side = max(range(len(node.children)), key=lambda side: (node.children[side].weight, side))
        largest, leaf = node.children[side], as_leaf(node)
        branch = dealt(largest, node) if largest.children else leaf
        cut, kept = self.cost(leaf), self.cost(node)
        raised = self._of_raised(branch) if largest.children else cut
        result = node
        if cut.is_at_most(kept, MARGIN) and cut.is_at_most(raised, MARGIN):
            result = leaf
        elif raised.is_at_most(kept, MARGIN):
            result = dealt(largest, node, listed=True)
        return Raising(node, cut, kept, result, side, branch, raised)


RULE = Weka
