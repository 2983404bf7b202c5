"""Pruning on a validation table: each decision with its two accuracies, and the tree before it."""

from markupsafe import Markup

from tutor.calculator.pruning.validation import Pruning
from tutor.calculator.tree.node import Node
from tutor.dataset import Count
from tutor.document.maths import decimals
from tutor.document.maths.latex import inline
from tutor.pages.steps.board import Board
from tutor.pages.steps.step import Entry, Step, Table
from tutor.pages.steps.tree.counts import counting
from tutor.pages.steps.tree.data import data_table
from tutor.pages.steps.tree.tree import tree_picture


def _accuracy(board: Board, record: Pruning, correct: Count) -> Markup:
    return inline(decimals.percentage(correct, record.validation.total, board.settings.digits))


def check_before(board: Board, node: Node) -> Markup | None:
    """Pre-pruning's check, which belongs in the node's own section."""
    t, record, decision = board.t, board.working.pruning, board.decisions.get(node.number)
    if not record or not decision or board.settings.prune != "pre":
        return None
    as_leaf, as_split = (_accuracy(board, record, correct) for correct in (decision.as_leaf, decision.as_split))
    return t.paragraph(
        t("pruning.reach", name=inline(board.name(node)), rows=board.label_list(record.validation, decision.rows)),
        t("pruning.compare", outcome=node.prediction, as_leaf=as_leaf, as_split=as_split),
        t("pruning.pre.cut" if decision.cut else "pruning.pre.keep"),
    )


def validation_table(board: Board, record: Pruning) -> Step:
    lead = board.t.paragraph(
        counting(board.t, record.validation)("pruning.validation", n=decimals.counted(record.validation.total)),
        board.t(f"conventions.prune.{board.settings.prune}"),
    )
    return Step("text", text=lead, more=data_table(board, record.validation))


def pruning(board: Board, record: Pruning) -> Step:
    t, when, decisions = board.t, board.settings.prune, list(board.decisions.values())
    rows = [
        [
            t.join(board.conditions(decision.node), "and", board.plan.items) or t("node.the_root"),
            board.label_list(record.validation, decision.rows),
            decision.node.prediction,
            *(_accuracy(board, record, correct) for correct in (decision.as_split, decision.as_leaf)),
            t("pruning.is_cut" if decision.cut else "pruning.is_kept"),
        ]
        for decision in decisions
    ]
    header = [t(f"pruning.{name}") for name in ("node", "rows", "class", "as_split", "as_leaf", "decision")]
    before, after = (_accuracy(board, record, correct) for correct in (record.correct_before, record.correct_after))
    unseen = len(record.decisions) - len(decisions)
    return Step(
        "pruning",
        "pruning",
        entry=Entry(0, t("pruning.heading")),
        # Pre-pruning has used it from the first node on.
        validation=validation_table(board, record) if when == "post" or not board.plan.tables else None,
        before=tree_picture(board, record.before, t("pruning.before", accuracy=before)),
        order=t(f"pruning.{when}.order") if decisions else None,
        summary=Table(header, [False] * len(header), rows, "data") if decisions else None,
        after=t.paragraph(unseen and t("pruning.unseen", n=unseen), t("pruning.after", accuracy=after)),
    )
