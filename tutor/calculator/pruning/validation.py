"""Pruning on a validation table, as a pass over the grown tree.

A node's best split does not depend on the rest of the tree, so cutting the grown tree from the top gives
exactly the tree that checking each split while growing would give.
"""

from dataclasses import dataclass

from tutor.calculator.tree.node import Node, cut_back
from tutor.calculator.tree.predict import TreeEvaluation, walk
from tutor.dataset import Count, Rows


@dataclass(frozen=True, slots=True)
class ValidationDecision:
    node: Node
    rows: tuple[int, ...]
    """The validation rows that reach the node."""
    as_leaf: Count
    """How many of all the validation rows the whole tree gets right with this node as a leaf."""
    as_split: Count
    cut: bool


@dataclass(frozen=True, slots=True)
class Pruning:
    validation: Rows
    before: Node
    after: Node
    decisions: tuple[ValidationDecision, ...]

    @property
    def correct_before(self) -> Count:
        return TreeEvaluation(self.before, self.validation).correct

    @property
    def correct_after(self) -> Count:
        return TreeEvaluation(self.after, self.validation).correct


def prune(root: Node, validation: Rows, when: str) -> Pruning:
    """`pre` splits, and `post` cuts, only when the validation accuracy strictly rises."""
    assert validation.target
    actual = validation.target.values
    splits = [node for node in root.walk() if node.children]
    reaching: dict[int, list[int]] = {}
    for row in range(len(validation)):
        for step in walk(root, validation, row).steps:
            reaching.setdefault(step.node.number, []).append(row)

    def right(rows: list[int], leaves: set[int]) -> Count:
        return validation.count(row for row in rows if walk(root, validation, row, leaves).prediction == actual[row])

    pre = when == "pre"
    leaves = {node.number for node in splits} if pre else set()
    correct = right(list(range(len(validation))), leaves)
    reached = {root.number}
    decisions = []
    for node in splits if pre else sorted(splits, key=lambda node: -node.depth):
        if pre and node.number not in reached:
            continue
        rows = reaching.get(node.number, [])
        changed = leaves ^ {node.number}
        trial = correct + right(rows, changed) - right(rows, leaves)
        as_leaf, as_split = (correct, trial) if pre else (trial, correct)
        if trial > correct:
            leaves, correct = changed, trial
            reached.update(child.number for child in node.children)
        decisions.append(ValidationDecision(node, tuple(rows), as_leaf, as_split, node.number in leaves))
    return Pruning(validation, root, cut_back(root, leaves), tuple(decisions))
