"""CART's pruning: the weakest links are cut in turn, which gives the best tree for every α.

R is a share of the whole table, as in scikit-learn, and a link's strength is g(t) = (R(t) − R(Tₜ)) / (leaves − 1).
"""

from __future__ import annotations

import heapq
from collections import defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, cmp_to_key
from itertools import count

from tutor.calculator.numbers import written as w
from tutor.calculator.numbers.exact import LogSum
from tutor.calculator.numbers.formula import Formula, total
from tutor.calculator.numbers.written import Form
from tutor.calculator.pruning.rule import Pass, Rule, Upwards, as_leaf, errors, leaves
from tutor.calculator.tree.node import Node
from tutor.calculator.tree.predict import walk
from tutor.dataset import Rows


@dataclass(frozen=True, slots=True)
class Stage:
    """A tree of the sequence. It is the best from its α up to the next."""

    alpha: Formula
    tree: Node
    leaves: int
    links: tuple[Node, ...]
    """The nodes of the tree before it that were cut to make it."""


@dataclass(frozen=True)
class Path(Pass):
    rule: CostComplexity
    stages: tuple[Stage, ...]
    """One for each distinct α, from 0."""
    chosen: int | None
    """The place of the stage that is taken. None, when nothing chooses, leaves the tree as it was grown."""
    scores: tuple[Fraction, ...]
    """Each stage's right rows on the validation table or, in a regression, its squared error."""

    @property
    def costs(self) -> tuple[Formula, Formula] | None:
        return None if self.chosen is None else super().costs


class CostComplexity(Rule):
    name = "cost-complexity"
    alpha: Formula
    """The price of a leaf, once it is chosen."""

    def _risk(self, node: Node, parts: list[LogSum]) -> LogSum:
        if parts:
            return total(parts)
        rows = self.problem.dataset.total
        if self.settings.cost == "error":
            return LogSum.of(errors(node) / rows)
        return node.impurity.number.times((node.weight if self.problem.measure.averaged else Fraction(1)) / rows)

    @cached_property
    def _risks(self) -> Upwards[LogSum]:
        return Upwards(self._risk)

    def risk(self, node: Node) -> Formula:
        """R, summed over the leaves."""
        rows, value = self.problem.dataset.total, self._risks(node)
        if self.settings.cost == "error":
            return self.formula("cost", node, value, lambda: w.Share(w.amount(self.size(node).errors), w.amount(rows)))
        filled = [leaf for leaf in leaves(node) if leaf.weight]

        def write(*impurities: Form) -> Form:
            if not self.problem.measure.averaged:
                return w.Share(w.plus(impurities), w.amount(rows))
            return w.plus(map(w.times, (w.Share(w.amount(x.weight), w.amount(rows)) for x in filled), impurities))

        return self.formula("cost", node, value, write, [*map(self.impurity, filled)])

    def _strength(self, node: Node) -> LogSum:
        # A given test may have one branch, which gains nothing and is no leaf more.
        return (self._risk(node, []) - self._risks(node)) / max(self.size(node).leaves - 1, 1)

    def strength(self, node: Node) -> Formula:
        fewer = w.plus([w.amount(self.size(node).leaves), w.minus(w.amount(1))])
        fewer = fewer if self.size(node).leaves > 1 else w.amount(1)
        return self.formula(
            "strength",
            node,
            self._strength(node),
            lambda leaf, tree: w.Share(w.plus([leaf, w.minus(tree)]), fewer),
            [self.risk(as_leaf(node)), self.risk(node)],
        )

    def cost(self, node: Node) -> Formula:
        """R + α × leaves."""
        size = self.size(node).leaves
        return self.formula(
            "priced_tree" if node.children else "priced_leaf",
            node,
            self._risks(node) + self.alpha.number * size,
            lambda risk, alpha: w.plus([risk, w.times(alpha, w.amount(size))]),
            [self.risk(node), self.alpha],
        )

    def _constant(self, alpha: Fraction) -> Formula:
        return self.formula("alpha", None, alpha, lambda: w.amount(alpha))

    def _stages(self, root: Node) -> list[Stage]:
        """A cut changes only the strengths above it, so the others wait in a heap."""
        standing = {node.number: node for node in root.walk() if node.children}
        parents = {child.number: node.number for node in standing.values() for child in node.children}
        order = count()
        heap = [(float(self._strength(node)), next(order), node) for node in standing.values()]
        heapq.heapify(heap)
        stages = [Stage(self._constant(Fraction()), root, self.size(root).leaves, ())]
        while standing:
            # Each float is the nearest to its value, so the least value has the least float.
            near: list[tuple[float, int, Node]] = []
            while heap and (not near or heap[0][0] == near[0][0]):
                if standing.get((entry := heapq.heappop(heap))[2].number) is entry[2]:
                    near.append(entry)
            least = min((self._strength(node) for *_, node in near), key=cmp_to_key(LogSum.compare))
            links, changed = [], set()
            for entry in sorted(near, key=lambda entry: entry[2].number):
                node = entry[2]
                if self._strength(node).compare(least):
                    heapq.heappush(heap, entry)
                elif node.number in standing:  # and has not gone with a link above it
                    links.append(node)
                    for below in node.walk():
                        standing.pop(below.number, None)
                    root = as_leaf(node)
                    while root.number in parents:
                        parent = standing[parents[root.number]]
                        children = tuple(root if child.number == root.number else child for child in parent.children)
                        standing[parent.number] = root = replace(parent, children=children)
                        changed.add(root.number)
            for number in sorted(changed):
                heapq.heappush(heap, (float(self._strength(standing[number])), next(order), standing[number]))
            if least.sign > 0:
                stages.append(Stage(self.strength(links[0]), root, self.size(root).leaves, tuple(links)))
            else:
                stages[0] = Stage(stages[0].alpha, root, self.size(root).leaves, (*stages[0].links, *links))
        return stages

    def prune(self, root: Node) -> Path:
        stages, alpha = self._stages(root), self.settings.alpha
        scores = _scores(root, stages, self.validation) if self.validation else []
        if alpha is not None:
            self.alpha = self._constant(alpha)
            chosen = sum(stage.alpha.number.compare(self.alpha.number) <= 0 for stage in stages) - 1
        elif scores:  # of equals, the smallest tree
            best = min(scores) if self.settings.regression else max(scores)
            chosen = max(place for place, score in enumerate(scores) if score == best)
            self.alpha = replace(stages[chosen].alpha, symbol="alpha", about=None, parts=())
        else:
            return Path(self, root, root, (), tuple(stages), None, ())
        decisions = tuple(self.decide(link) for stage in stages[: chosen + 2] for link in stage.links)
        return Path(self, root, stages[chosen].tree, decisions, tuple(stages), chosen, tuple(scores))


def _scores(root: Node, stages: list[Stage], validation: Rows) -> list[Fraction]:
    """Only the rows that reach a cut are walked again."""
    assert validation.target
    actuals, reaching = validation.target.values, defaultdict(list)
    for row in range(len(validation)):
        for step in walk(root, validation, row).steps:
            reaching[step.node.number].append(row)

    def score(tree: Node, row: int) -> Fraction:
        actual, predicted = actuals[row], walk(tree, validation, row).prediction
        if isinstance(actual, Fraction) and isinstance(predicted, Fraction):
            return validation.weight(row) * (actual - predicted) ** 2
        return Fraction(validation.weight(row) * (actual == predicted))

    rows = [score(root, row) for row in range(len(validation))]
    running, scores = sum(rows, Fraction()), []
    for stage in stages:
        for row in {row for link in stage.links for row in reaching[link.number]}:
            old, rows[row] = rows[row], score(stage.tree, row)
            running += rows[row] - old
        scores.append(running)
    return scores


RULE = CostComplexity
