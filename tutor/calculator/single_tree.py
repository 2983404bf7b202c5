"""The model that is one tree, with its pruning."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from tutor.calculator.pruning import prune_by_rule
from tutor.calculator.pruning.collapse import Collapse
from tutor.calculator.pruning.rule import Pass
from tutor.calculator.pruning.validation import Pruning, prune
from tutor.calculator.settings import RULES, Settings
from tutor.calculator.tree.given import Given
from tutor.calculator.tree.grow import Progress, grow
from tutor.calculator.tree.node import Node
from tutor.calculator.tree.predict import TreeEvaluation
from tutor.calculator.tree.problem import Problem
from tutor.dataset import Dataset, Rows


@dataclass(frozen=True, eq=False)
class SingleTree:
    name: ClassVar[str] = "tree"

    root: Node
    """Of the final tree."""
    pruning: Pruning | None = None
    """Pre- or post-pruning on a validation table."""
    passes: tuple[Pass, ...] = ()
    """Those of the pruning rules over the grown tree, in order."""

    @property
    def first_tree(self) -> SingleTree:
        return self

    @property
    def roots(self) -> tuple[Node, ...]:
        return (self.root,)

    def predict(self, rows: Rows) -> TreeEvaluation:
        return TreeEvaluation(self.root, rows)

    def record(self) -> dict[str, object]:
        """Nothing more, since every record has the first tree's nodes and pruning."""
        return {}

    @property
    def validation(self) -> Rows | None:
        return self.pruning.validation if self.pruning else self.passes[-1].rule.validation if self.passes else None

    @property
    def grown(self) -> Node:
        """The root of the tree without any pruning."""
        return self.pruning.before if self.pruning else self.worked_root

    @property
    def worked_root(self) -> Node:
        """Of the tree that is grown step by step. Post-pruning first grows all of it."""
        if self.passes:
            return self.passes[0].before
        return self.pruning.before if self.pruning and self.root.sample.problem.settings.prune == "post" else self.root

    @cached_property
    def worked(self) -> list[Node]:
        """The nodes at which candidates are compared, in order."""
        return [node for node in self.worked_root.walk() if node.choice]

    @cached_property
    def candidate_count(self) -> int:
        return sum(node.choice.size for node in self.worked if node.choice)


def grow_and_prune(
    dataset: Dataset,
    settings: Settings,
    validation: Rows | None = None,
    progress: Progress | None = None,
    given: Given | None = None,
) -> SingleTree:
    root = grow(Problem(dataset, settings), progress, given)
    pruning, passes = None, []
    if settings.weka:
        passes.append(Collapse(root.sample.problem).prune(root))
        root = passes[-1].after
    if settings.prune in RULES:
        passes.append(prune_by_rule(root, validation))
        root = passes[-1].after
    elif validation:
        pruning = prune(root, validation, settings.prune)
        root = pruning.after
    return SingleTree(root, pruning, tuple(passes))
