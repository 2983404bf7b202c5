"""The tree: its picture, its rules and how well it fits the table."""

from markupsafe import Markup

from tutor.calculator.evaluation import Evaluation
from tutor.calculator.tree.node import Node
from tutor.document.blocks import TreeFigure
from tutor.document.maths import decimals
from tutor.document.maths.latex import inline
from tutor.document.steps import ContentsEntry, Step, numbered
from tutor.pages.steps.tree.boxes import outline
from tutor.pages.steps.tree.counts import counting
from tutor.pages.steps.tree.regions import plane, step_function
from tutor.pages.steps.view import SolutionView


def legend(view: SolutionView) -> Markup:
    numbers = "tree.legend_weights" if view.has_missing else "tree.legend_numbers"
    return view.t(numbers if view.settings.regression else "tree.legend")


def size(view: SolutionView) -> Markup:
    return view.t("tree.size", n=len(view.leaves), depth=view.depth)


def tree_picture(view: SolutionView, root: Node, *caption: Markup) -> TreeFigure:
    boxes = outline(view, root, view.plan.leaves)
    return TreeFigure(boxes, view.t.paragraph(*caption, any(b.kind == "more" for b in boxes) and view.t("picture.cut")))


def so_far(view: SolutionView, node: Node, caption: Markup | None = None) -> TreeFigure:
    """The tree as it stands once this node is decided."""
    boxes = outline(view, view.tree.worked_root, view.plan.leaves, node)
    return TreeFigure(boxes, caption or view.t("picture.so_far"))


def rules(view: SolutionView) -> Step:
    t = view.t

    def rule(leaf: Node) -> Markup:
        conditions = t.join(view.conditions(leaf), "and", view.plan.items)
        return t(
            "tree.rule" if conditions else "tree.always", conditions=conditions, outcome=view.outcome(leaf.prediction)
        )

    return numbered(list(map(rule, view.ruled_leaves)))


def accuracy(view: SolutionView, evaluation: Evaluation) -> Markup:
    correct, total, weights = evaluation.correct, evaluation.total, evaluation.rows.weights
    share = inline(decimals.percentage(correct, total, view.settings.digits))
    t = counting(view.t, evaluation.rows)
    if weights and not weights.whole:
        return t("tree.weighed_accuracy", accuracy=share)
    return t("tree.accuracy", correct=correct, n=total, accuracy=share)


def _fit(view: SolutionView) -> Markup:
    t, fit, digits = view.t, view.working.fit, view.settings.digits
    if view.settings.regression:
        before, after = (decimals.about(n, digits) for n in (view.tree.root.impurity.number, view.leaf_error))
        return t("tree.error", before=before, after=after)
    wrong = fit.wrong and t("tree.wrong", rows=view.label_list(view.dataset, fit.wrong))
    return t.paragraph(accuracy(view, fit), wrong, view.plan.ideas and t("tree.caution"))


def final_tree(view: SolutionView) -> Step:
    t, most, root = view.t, view.plan.rules, view.tree.root
    cases, graph = step_function(view, [root])
    about_rules = t.paragraph(t("tree.rules"), view.leaves[most:] and t("tree.rules_cut", n=most))
    return Step(
        "tree",
        "tree",
        entry=ContentsEntry(0, t("tree.heading")),
        picture=tree_picture(view, root, size(view), legend(view)),
        about_rules=None if cases else about_rules,
        rules=cases or rules(view),
        chart=graph or plane(view, root),
        fit=_fit(view),
    )
