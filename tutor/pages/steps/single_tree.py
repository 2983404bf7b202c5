"""The order of the steps for one tree."""

from collections.abc import Callable
from dataclasses import dataclass

from tutor.calculator.tree.node import Node
from tutor.document.blocks import Note
from tutor.document.pictures.boxes import Box
from tutor.document.steps import Flow
from tutor.pages.steps.curve import choosing_depth
from tutor.pages.steps.fitted import the_model, why_it_stopped
from tutor.pages.steps.importance import importance
from tutor.pages.steps.pruning.rules import pruning_by_rules
from tutor.pages.steps.pruning.validation import pruning, validation_table
from tutor.pages.steps.smallest import smallest_tree
from tutor.pages.steps.tree.boxes import outline
from tutor.pages.steps.tree.conventions import conventions, rounding, tie_rule
from tutor.pages.steps.tree.data import the_table
from tutor.pages.steps.tree.ideas import Ideas
from tutor.pages.steps.tree.node import lone_root
from tutor.pages.steps.tree.prediction import predictions
from tutor.pages.steps.tree.tree import final_tree
from tutor.pages.steps.view import SolutionView


@dataclass(frozen=True, slots=True)
class TreeSteps:
    view: SolutionView

    def solution(self, work: Callable[[SolutionView, Node], object]) -> Flow:
        view = self.view
        t, plan, tree, predicted = view.t, view.plan, view.tree, view.working.predicted
        fewer = len(view.nodes) < len(tree.worked) and t("abridged.nodes", n=len(view.nodes), all=len(tree.worked))
        abridged = t.paragraph(t("abridged.intro", candidates=tree.candidate_count), fewer, t("abridged.rest"))
        checked_first = tree.pruning and view.settings.prune == "pre" and validation_table(view, tree.pruning)
        steps = [
            plan.abridged and Note(abridged),
            view.working.fitted and the_model(view, view.working.fitted),
            plan.ideas and Ideas(view).all(),
            plan.tables and the_table(view, checked_first or None, None if plan.thorough else rounding(view)),
            plan.thorough and conventions(view),
            *(work(view, node) for node in view.nodes),
            not tree.worked_root.choice and lone_root(view),
            *pruning_by_rules(view),
            tree.pruning and pruning(view, tree.pruning),
            final_tree(view),
            view.working.fitted and why_it_stopped(view, view.working.fitted),
            not plan.tables and view.has_ties and tie_rule(view),
            view.working.smallest and smallest_tree(view, view.working.smallest),
            view.working.curve and choosing_depth(view, view.working.curve),
            view.settings.importance and importance(view),
            predicted and predictions(view, predicted),
        ]
        return Flow(filter(None, steps))

    def boxes(self, most_leaves: int) -> list[Box]:
        return outline(self.view, self.view.tree.root, most_leaves)
