"""Pruning on a validation table: each decision with its two accuracies, and the tree before it."""

from markupsafe import Markup

from tutor.calculator.pruning.validation import Pruning
from tutor.calculator.tree.node import Node
from tutor.dataset import Count
from tutor.document.blocks import Table, TreeFigure
from tutor.document.maths import decimals
from tutor.document.maths.latex import inline
from tutor.document.steps import ContentsEntry, Step
from tutor.pages.steps.tree.counts import counting
from tutor.pages.steps.tree.data import data_table
from tutor.pages.steps.tree.tree import tree_picture
from tutor.pages.steps.view import SolutionView


def _accuracy(view: SolutionView, record: Pruning, correct: Count) -> Markup:
    return inline(decimals.percentage(correct, record.validation.total, view.settings.digits))


def check_before(view: SolutionView, node: Node) -> Markup | None:
    """Pre-pruning's check, which belongs in the node's own section."""
    t, record, decision = view.t, view.tree.pruning, view.decisions.get(node.number)
    if not record or not decision or view.settings.prune != "pre":
        return None
    as_leaf, as_split = (_accuracy(view, record, correct) for correct in (decision.as_leaf, decision.as_split))
    return t.paragraph(
        t("pruning.reach", name=inline(view.name(node)), rows=view.label_list(record.validation, decision.rows)),
        t("pruning.compare", outcome=node.prediction, as_leaf=as_leaf, as_split=as_split),
        t("pruning.pre.cut" if decision.cut else "pruning.pre.keep"),
    )


def validation_table(view: SolutionView, record: Pruning) -> Step:
    lead = view.t.paragraph(
        counting(view.t, record.validation)("pruning.validation", n=decimals.counted(record.validation.total)),
        view.t(f"conventions.prune.{view.settings.prune}"),
    )
    return Step("text", text=lead, more=data_table(view, record.validation))


def _decided_tree(view: SolutionView, record: Pruning, caption: Markup) -> TreeFigure:
    """The grown tree. Under post-pruning, each decision is written in its node, as 周志华 draws it."""
    t, total = view.t, decimals.counted(record.validation.total)
    if view.settings.prune != "post":
        return tree_picture(view, record.before, caption)
    picture = tree_picture(view, record.before, caption, t("pruning.post.legend"))
    turns = {decision.node.number: (turn, decision) for turn, decision in enumerate(record.decisions, start=1)}
    for box in picture.boxes:
        box.impurity = ""
        if box.node and box.kind == "test" and box.node.number in turns:
            turn, made = turns[box.node.number]
            change = " → ".join(f"{decimals.counted(correct)}/{total}" for correct in (made.as_split, made.as_leaf))
            box.lines = [
                change,
                t.plain(
                    "pruning.post.turn", n=turn, decision=t.plain("pruning.is_cut" if made.cut else "pruning.is_kept")
                ),
            ]
    return picture


def pruning(view: SolutionView, record: Pruning) -> Step:
    t, when, decisions = view.t, view.settings.prune, list(view.decisions.values())
    rows = [
        [
            t.join(view.conditions(decision.node), "and", view.plan.items) or t("node.the_root"),
            view.label_list(record.validation, decision.rows),
            decision.node.prediction,
            *(_accuracy(view, record, correct) for correct in (decision.as_split, decision.as_leaf)),
            t("pruning.is_cut" if decision.cut else "pruning.is_kept"),
        ]
        for decision in decisions
    ]
    accuracies = ("pre.as_split", "pre.as_leaf") if when == "pre" else ("as_split", "as_leaf")
    header = [t(f"pruning.{name}") for name in ("node", "rows", "class", *accuracies, "decision")]
    before, after = (_accuracy(view, record, correct) for correct in (record.correct_before, record.correct_after))
    unseen = len(record.decisions) - len(decisions)
    return Step(
        "pruning",
        "pruning",
        entry=ContentsEntry(0, t("pruning.heading")),
        # Pre-pruning has used it from the first node on.
        validation=validation_table(view, record) if when == "post" or not view.plan.tables else None,
        before=_decided_tree(view, record, t("pruning.before", accuracy=before)),
        order=t(f"pruning.{when}.order") if decisions else None,
        summary=Table(header, [False] * len(header), rows, "data") if decisions else None,
        after=t.paragraph(unseen and t("pruning.unseen", n=unseen), t("pruning.after", accuracy=after)),
    )
