"""The tree: its picture, its rules and how well it fits the table."""

from markupsafe import Markup

from tutor.calculator.tree.node import Node
from tutor.calculator.tree.predict import Evaluation
from tutor.document.maths import decimals
from tutor.document.maths.latex import inline
from tutor.document.pictures.boxes import outline
from tutor.pages.steps.board import Board
from tutor.pages.steps.step import Entry, Picture, Step, numbered
from tutor.pages.steps.tree.counts import counting
from tutor.pages.steps.tree.regions import plane, step_function


def legend(board: Board) -> Markup:
    numbers = "tree.legend_weights" if board.has_missing else "tree.legend_numbers"
    return board.t(numbers if board.settings.regression else "tree.legend")


def size(board: Board) -> Markup:
    return board.t("tree.size", n=len(board.leaves), depth=board.depth)


def tree_picture(board: Board, root: Node, *caption: Markup) -> Picture:
    boxes = outline(board, root, board.plan.leaves)
    return Picture(boxes, board.t.paragraph(*caption, any(b.kind == "more" for b in boxes) and board.t("picture.cut")))


def so_far(board: Board, node: Node, caption: Markup | None = None) -> Picture:
    """The tree as it stands once this node is decided."""
    boxes = outline(board, board.working.worked_root, board.plan.leaves, node)
    return Picture(boxes, caption or board.t("picture.so_far"))


def rules(board: Board) -> Step:
    t = board.t

    def rule(leaf: Node) -> Markup:
        conditions = t.join(board.conditions(leaf), "and", board.plan.items)
        return t(
            "tree.rule" if conditions else "tree.always", conditions=conditions, outcome=board.outcome(leaf.prediction)
        )

    return numbered(list(map(rule, board.ruled_leaves)))


def accuracy(board: Board, evaluation: Evaluation) -> Markup:
    correct, total, weights = evaluation.correct, evaluation.total, evaluation.rows.weights
    share = inline(decimals.percentage(correct, total, board.settings.digits))
    t = counting(board.t, evaluation.rows)
    if weights and not weights.whole:
        return t("tree.weighed_accuracy", accuracy=share)
    return t("tree.accuracy", correct=correct, n=total, accuracy=share)


def _fit(board: Board) -> Markup:
    t, fit, digits = board.t, board.working.fit, board.settings.digits
    if board.settings.regression:
        before, after = (decimals.about(n, digits) for n in (board.working.root.impurity.number, board.leaf_error))
        return t("tree.error", before=before, after=after)
    wrong = fit.wrong and t("tree.wrong", rows=board.label_list(board.dataset, fit.wrong))
    return t.paragraph(accuracy(board, fit), wrong, board.plan.ideas and t("tree.caution"))


def final_tree(board: Board) -> Step:
    t, most, root = board.t, board.plan.rules, board.working.root
    cases, graph = step_function(board, [root])
    about_rules = t.paragraph(t("tree.rules"), board.leaves[most:] and t("tree.rules_cut", n=most))
    return Step(
        "tree",
        "tree",
        entry=Entry(0, t("tree.heading")),
        picture=tree_picture(board, root, size(board), legend(board)),
        about_rules=None if cases else about_rules,
        rules=cases or rules(board),
        chart=graph or plane(board, root),
        fit=_fit(board),
    )
