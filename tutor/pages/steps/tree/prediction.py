"""New rows walked down the tree, test by test."""

from fractions import Fraction

from markupsafe import Markup

from tutor.calculator.tree import predict
from tutor.calculator.tree.predict import Evaluation, Walk
from tutor.dataset import Count
from tutor.document.maths import decimals
from tutor.pages.steps.board import Board
from tutor.pages.steps.step import Entry, Flow, Step, Table, numbered
from tutor.pages.steps.tree.data import data_table
from tutor.pages.steps.tree.tree import accuracy


def _turn(board: Board, walk: Walk, step: predict.Step) -> Markup:
    t, split = board.t, step.node.chosen.split if step.node.chosen else None
    conditions = t.join(board.conditions(step.node), "and", board.plan.items)
    shared = step.forks and step in walk.ends and not board.settings.regression
    return t.paragraph(
        step.forks and t("predict.within", conditions=conditions, weight=decimals.weight(step.weight)),
        t(
            f"predict.turn.{step.turn}",
            column=split and split.source.column.name,
            value=decimals.cell(step.value),
            condition=split and step.branch is not None and split.condition(step.branch),
            outcome=board.outcome(step.node.prediction),
        ),
        shared and t("predict.shares", shares=board.shares(step.node.votes)),
    )


def _walk(board: Board, label: str, walk: Walk) -> Step:
    t, most = board.t, board.plan.items
    vote = walk.ends[1:] and t.paragraph(
        t("predict.mean") if board.settings.regression else t("predict.vote", shares=board.shares(walk.votes)),
        board.tied_classes(walk.votes) and t("conventions.vote"),
        t("predict.result", outcome=board.outcome(walk.prediction)),
    )
    more = t("predict.more_steps", n=len(walk.steps[most:])) if walk.steps[most:] else None
    turns = numbered([_turn(board, walk, step) for step in walk.steps[:most]])
    return Step("walk", heading=t("predict.row", row=label), turns=turns, more=more, vote=vote or None)


def score(board: Board, evaluation: Evaluation) -> Flow | Markup:
    t, classes = board.t, evaluation.classes[: board.plan.items]
    if board.settings.regression:
        return t("predict.error", error=decimals.about(evaluation.squared_error, board.settings.digits))
    cut = classes != evaluation.classes and t("predict.confusion_cut", n=len(classes))
    rows = [
        [actual, *(decimals.weight(evaluation.confusion[actual, guess]) for guess in classes)] for actual in classes
    ]
    matrix = Table([t("predict.corner"), *classes], [False] + [True] * len(classes), rows)
    return Flow(
        [
            t.paragraph(accuracy(board, evaluation), t("predict.confusion"), cut),
            matrix,
            _by_class(board, evaluation, classes),
        ]
    )


def _ratio(board: Board, part: Count, whole: Count) -> str:
    if not whole:
        return "—"
    value, digits = Fraction(part, whole), board.settings.digits
    if part.denominator == whole.denominator == 1:
        return decimals.equation(f"{part}/{whole}", value, digits)
    return decimals.about(value, digits)


def _by_class(board: Board, evaluation: Evaluation, classes: list[str]) -> Flow:
    t = board.t
    rows = [[name, *(_ratio(board, *ratio) for ratio in evaluation.score(name).ratios.values())] for name in classes]
    header = [t("scores.class"), t("scores.precision"), t("scores.recall"), "F1"]
    undefined = t("scores.undefined") if any("—" in row[1:] for row in rows) else None
    return Flow([t("scores.lead"), Table(header, [False, True, True, True], rows), undefined])


def predictions(board: Board, evaluation: Evaluation) -> Step:
    t, rows, most = board.t, evaluation.rows, board.plan.rows
    header = [rows.label_column or t("table.row"), t("predict.predicted")]
    columns = [
        rows.labels[:most],
        [decimals.about(value, board.settings.digits) for value in evaluation.predictions[:most]],
    ]
    if rows.target:
        header.append(t("predict.actual"))
        columns.append([decimals.cell(value) for value in rows.target.values[:most]])
    return Step(
        "predictions",
        "predictions",
        entry=Entry(0, t("predict.heading")),
        table=data_table(board, rows),
        walks=Flow(_walk(board, label, evaluation.walk(row)) for row, label in enumerate(rows.labels[:most])),
        results=Table(header, [False] * len(header), list(zip(*columns, strict=True))),
        more=t("predict.more", n=len(rows) - most) if len(rows) > most else None,
        score=score(board, evaluation) if evaluation.pairs else None,
    )
