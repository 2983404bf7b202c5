"""Everything that the calculator works out for one table."""

from dataclasses import dataclass
from functools import cached_property

from tutor.calculator.ensembles.boosting import Boosting, Vote, boost
from tutor.calculator.pruning import prune_by_rule
from tutor.calculator.pruning.collapse import Collapse
from tutor.calculator.pruning.rule import Pass
from tutor.calculator.pruning.validation import Pruning, prune
from tutor.calculator.settings import RULES, Settings
from tutor.calculator.tree.given import Given
from tutor.calculator.tree.grow import Progress, grow
from tutor.calculator.tree.node import Node
from tutor.calculator.tree.predict import Evaluation
from tutor.calculator.tree.problem import Problem
from tutor.dataset import Dataset, Rows


@dataclass(frozen=True, eq=False)
class Working:
    dataset: Dataset
    settings: Settings
    root: Node
    """Of the final tree."""
    pruning: Pruning | None = None
    """Pre- or post-pruning on a validation table."""
    predicted: Evaluation | None = None
    passes: tuple[Pass, ...] = ()
    """Those of the pruning rules over the grown tree, in order."""
    boosting: Boosting | None = None
    """With it, `root` is the first tree's, and the predictions are the combined model's."""

    @cached_property
    def fit(self) -> Evaluation:
        return Vote(self.root, self.dataset, self.boosting) if self.boosting else Evaluation(self.root, self.dataset)

    @property
    def validation(self) -> Rows | None:
        return self.pruning.validation if self.pruning else self.passes[-1].rule.validation if self.passes else None

    @property
    def grown(self) -> Node:
        """The root of the tree without any pruning."""
        return self.pruning.before if self.pruning else self.worked_root

    @property
    def worked_root(self) -> Node:
        """Of the tree that is grown on the board: post-pruning first grows all of it."""
        if self.passes:
            return self.passes[0].before
        return self.pruning.before if self.pruning and self.settings.prune == "post" else self.root

    @cached_property
    def worked(self) -> list[Node]:
        """The nodes at which candidates are compared, in order."""
        return [node for node in self.worked_root.walk() if node.choice]

    @cached_property
    def candidate_count(self) -> int:
        return sum(node.choice.size for node in self.worked if node.choice)


def work(
    dataset: Dataset,
    settings: Settings,
    validation: Rows | None = None,
    new_rows: Rows | None = None,
    progress: Progress | None = None,
    given: Given | None = None,
) -> Working:
    if settings.boost:
        boosting = boost(dataset, settings, progress)
        first = boosting.tried[0].root
        return Working(
            dataset, settings, first, None, Vote(first, new_rows, boosting) if new_rows else None, (), boosting
        )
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
    return Working(dataset, settings, root, pruning, Evaluation(root, new_rows) if new_rows else None, tuple(passes))
