"""New rows walked down the tree, test by test."""

from fractions import Fraction

from markupsafe import Markup

from tutor.calculator.evaluation import Evaluation
from tutor.calculator.tree import predict
from tutor.calculator.tree.predict import Walk, walk
from tutor.dataset import Count
from tutor.document.blocks import Table
from tutor.document.maths import decimals
from tutor.document.steps import ContentsEntry, Flow, Step, numbered
from tutor.pages.steps.tree.data import data_table
from tutor.pages.steps.tree.tree import accuracy
from tutor.pages.steps.view import SolutionView


def _turn(view: SolutionView, walk: Walk, step: predict.Visit) -> Markup:
    t, split = view.t, step.node.chosen.split if step.node.chosen else None
    conditions = t.join(view.conditions(step.node), "and", view.plan.items)
    shared = step.forks and step in walk.ends and not view.settings.regression
    return t.paragraph(
        step.forks and t("predict.within", conditions=conditions, weight=view.weight(step.weight)),
        t(
            f"predict.turn.{step.turn}",
            column=split and split.source.column.name,
            value=decimals.cell(step.value),
            condition=split and step.branch is not None and split.condition(step.branch),
            outcome=view.outcome(step.node.prediction),
        ),
        shared and t("predict.shares", shares=view.shares(step.node.votes)),
    )


def walked(view: SolutionView, label: str, walk: Walk) -> Step:
    t, most = view.t, view.plan.items
    vote = walk.ends[1:] and t.paragraph(
        t("predict.mean") if view.settings.regression else t("predict.vote", shares=view.shares(walk.votes)),
        view.tied_classes(walk.votes) and t("conventions.vote"),
        t("predict.result", outcome=view.outcome(walk.prediction)),
    )
    more = t("predict.more_steps", n=len(walk.steps[most:])) if walk.steps[most:] else None
    turns = numbered([_turn(view, walk, step) for step in walk.steps[:most]])
    return Step("walk", heading=t("predict.row", row=label), turns=turns, more=more, vote=vote or None)


def score(view: SolutionView, evaluation: Evaluation) -> Flow | Markup:
    t, classes = view.t, evaluation.classes[: view.plan.items]
    if view.settings.regression:
        return t("predict.error", error=decimals.about(evaluation.squared_error, view.settings.digits))
    cut = classes != evaluation.classes and t("predict.confusion_cut", n=len(classes))
    rows = [[actual, *(view.weight(evaluation.confusion[actual, guess]) for guess in classes)] for actual in classes]
    matrix = Table([t("predict.corner"), *classes], [False] + [True] * len(classes), rows)
    return Flow(
        [
            t.paragraph(accuracy(view, evaluation), t("predict.confusion"), cut),
            matrix,
            _by_class(view, evaluation, classes),
        ]
    )


def _ratio(view: SolutionView, part: Count, whole: Count) -> str:
    if not whole:
        return "—"
    value, digits = Fraction(part, whole), view.settings.digits
    if part.denominator == whole.denominator == 1:
        return decimals.equation(f"{part}/{whole}", value, digits)
    return decimals.about(value, digits)


def _by_class(view: SolutionView, evaluation: Evaluation, classes: list[str]) -> Flow:
    t = view.t
    rows = [[name, *(_ratio(view, *ratio) for ratio in evaluation.score(name).ratios.values())] for name in classes]
    header = [t("scores.class"), t("scores.precision"), t("scores.recall"), "F1"]
    undefined = t("scores.undefined") if any("—" in row[1:] for row in rows) else None
    return Flow([t("scores.lead"), Table(header, [False, True, True, True], rows), undefined])


def predictions(view: SolutionView, evaluation: Evaluation) -> Step:
    t, rows, most = view.t, evaluation.rows, view.plan.rows
    header = [rows.label_column or t("table.row"), t("predict.predicted")]
    columns = [
        rows.labels[:most],
        [decimals.about(value, view.settings.digits) for value in evaluation.predictions[:most]],
    ]
    if rows.target:
        header.append(t("predict.actual"))
        columns.append([decimals.cell(value) for value in rows.target.values[:most]])
    return Step(
        "predictions",
        "predictions",
        entry=ContentsEntry(0, t("predict.heading")),
        table=data_table(view, rows),
        walks=Flow(
            walked(view, label, walk(view.tree.root, rows, row)) for row, label in enumerate(rows.labels[:most])
        ),
        results=Table(header, [False] * len(header), list(zip(*columns, strict=True))),
        more=t("predict.more", n=len(rows) - most) if len(rows) > most else None,
        score=score(view, evaluation) if evaluation.pairs else None,
    )
