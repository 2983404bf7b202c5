"""A pruning rule's figures as answers: how far honest rounding can move each, and what the known mistakes give."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from tutor.calculator.numbers.formula import Formula
from tutor.calculator.pruning.chi_square import contingency
from tutor.calculator.pruning.cost_complexity import CostComplexity, Path
from tutor.calculator.pruning.rule import Pass, Rule, leaves
from tutor.calculator.pruning.weka import MARGIN
from tutor.calculator.tree.node import Node, Stop
from tutor.calculator.working import Working
from tutor.exams.answers import Number
from tutor.exams.tolerance.ranges import honest, logarithm
from tutor.exams.variants.fairness import some
from tutor.messages import Message

Tolerance = tuple[Fraction, dict[str, Fraction]]
"""The margin, in units of the last place, and the mistaken values."""

_PLACES = 12


def cost_answer(rule: Rule, formula: Formula) -> Number:
    """Of a cost, of χ², or of a link's strength."""
    assert isinstance(formula.about, Node)
    value, digits = formula.number.rounded(_PLACES), rule.settings.digits
    margin, mistakes = _TOLERANCES[rule.name](rule, formula.about, value)
    ends = leaves(formula.about)
    # A shared row's weight is rounded too, and an error may cost several bits.
    margin += 8 * sum(end.weight.denominator > 1 or end.sample.dilution > 1 for end in ends)
    return Number.within(value, margin, digits, mistakes)


def pruning_flaws(working: Working) -> Iterator[Message]:
    voters = [decision.node for decision in working.first_tree.pruning.decisions] if working.first_tree.pruning else []
    for made in working.first_tree.passes:
        yield from (Message("fairness.close_cut", rows=some(node.rows)) for node in _close_calls(made))
        voters += [leaf for leaf in made.after.walk() if leaf.stop is Stop.PRUNED]
    yield from (Message("fairness.tied_vote", rows=some(n.rows)) for n in voters if n.votes.count(max(n.votes)) > 1)


def _close_calls(made: Pass) -> Iterator[Node]:
    """The nodes whose fate honest rounding could change."""
    rule = made.rule
    if isinstance(made, Path):
        alpha = rule.settings.alpha
        for stage in made.stages[1:] if alpha is not None else ():
            if alpha and alpha != stage.alpha.number.rational and alpha in cost_answer(rule, stage.alpha).range:
                yield stage.links[0]
        return
    for decision in made.decisions if rule.name in _TOLERANCES else ():
        leaf, tree = decision.as_leaf, decision.as_subtree
        if not (leaf.is_at_most(tree) and tree.is_at_most(leaf)):
            other = (
                cost_answer(rule, tree)
                if tree.about
                else Number.within(tree.printed, Fraction(), rule.settings.digits, {})
            )
            gap = cost_answer(rule, leaf).range - other.range
            if (MARGIN if rule.settings.weka else 0) in gap:
                yield decision.node


def _impurity(node: Node) -> Fraction:
    return node.impurity.number.rounded(_PLACES) if node.weight else Fraction()


def _spread(node: Node) -> Fraction:
    """How many units its impurity may be out by."""
    if not _impurity(node):
        return Fraction()
    reach = honest(node.impurity)
    return Fraction(max(reach.high - _impurity(node), _impurity(node) - reach.low) * 10**node.impurity.settings.digits)


def _rows(rule: Rule, node: Node) -> Fraction:
    """A squared error is already a sum over the rows."""
    return node.weight if rule.problem.measure.averaged else Fraction(1)


def _priced(value: Fraction, price: Fraction, count: int) -> dict[str, Fraction]:
    return {"no-penalty": value - price * count, "one-penalty": value - price * (count - 1)}


def _pessimistic(rule: Rule, node: Node, value: Fraction) -> Tolerance:
    return Fraction(), _priced(value, rule.settings.penalty or Fraction(), rule.size(node).leaves)


def _error_based(rule: Rule, node: Node, value: Fraction) -> Tolerance:
    size = rule.size(node)
    margin = node.weight * 3 / 2 + 3 * size.leaves  # each limit is rounded, and so are z and the steps to it
    return margin, {"training-errors": size.errors, "rate-for-count": value / node.weight}


def _mdl(rule: Rule, node: Node, value: Fraction) -> Tolerance:
    errors = rule.size(node).errors
    tree = value - errors * logarithm(rule.problem.dataset.total, "2")
    return errors, {"tree-alone": tree, "node-for-table": tree + errors * logarithm(node.weight, "2")}


def _chi_square(rule: Rule, node: Node, value: Fraction) -> Tolerance:
    branches = [list(cells.values()) for cells in contingency(node).values()]
    cells = [cell for branch in branches for cell in branch]
    margin = sum((abs(1 - (c.observed / c.expected) ** 2) + 1 / c.expected + 1 for c in cells), Fraction())
    squares = sum(((c.observed - c.expected) ** 2 for c in cells), Fraction())
    seen = sum(((c.observed - c.expected) ** 2 / c.expected for c in cells if c.observed), Fraction())
    return margin, {"not-divided": squares, "empty-cells": seen}


def _loss(rule: Rule, node: Node, value: Fraction) -> Tolerance:
    ends, alpha = leaves(node), rule.settings.alpha or Fraction()
    margin = sum((_rows(rule, end) * _spread(end) + bool(_spread(end)) for end in ends), Fraction())
    plain = sum(map(_impurity, ends)) + alpha * len(ends)
    return margin, _priced(value, alpha, len(ends)) | {"without-rows": plain}


def _cost_complexity(rule: Rule, node: Node, value: Fraction) -> Tolerance:
    assert isinstance(rule, CostComplexity)
    ends, total = leaves(node), rule.problem.dataset.total
    margin = Fraction(2)
    if rule.settings.cost != "error":
        averaged = rule.problem.measure.averaged
        parts = (end for end in (node, *ends) if _impurity(end))
        margin += sum(_rows(rule, end) / total * _spread(end) + averaged * _impurity(end) + 1 for end in parts)
    fewer = max(len(ends) - 1, 1)
    return margin / fewer, {
        "all-leaves": value * fewer / len(ends),
        "node-for-table": value * total / node.weight,
    }


_TOLERANCES: dict[str, Callable[[Rule, Node, Fraction], Tolerance]] = {
    "pessimistic": _pessimistic,
    "error-based": _error_based,
    "weka": _error_based,
    "mdl": _mdl,
    "chi-square": _chi_square,
    "loss": _loss,
    "cost-complexity": _cost_complexity,
}
EXAMINED_RULES = tuple(_TOLERANCES)
