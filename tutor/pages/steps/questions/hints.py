"""A practice question's hints. They are nested fold-outs, so they come in stages without any script."""

from collections.abc import Callable
from dataclasses import replace

from tutor.calculator.numbers.quantities import SquaredError
from tutor.document.maths import decimals
from tutor.document.maths.latex import display
from tutor.document.pictures.charts import Charts
from tutor.exams.answers import Choice, Number
from tutor.exams.paper.paper import Item
from tutor.exams.questions.accuracy import evaluation
from tutor.exams.questions.quantity import has_rivals
from tutor.pages.steps.board import Board
from tutor.pages.steps.detail import HAND_OUT
from tutor.pages.steps.ensembles.boosting import RoundSteps, round_board
from tutor.pages.steps.pruning.costs import Costs
from tutor.pages.steps.pruning.rules import decision_step
from tutor.pages.steps.pruning.validation import pruning
from tutor.pages.steps.questions.stated import method
from tutor.pages.steps.step import Flow, Step
from tutor.pages.steps.tree import tree
from tutor.pages.steps.tree.candidate import branch_table, stand_in, working
from tutor.pages.steps.tree.conventions import choosing_rule
from tutor.pages.steps.tree.node import contents

Stages = dict[str, list[object]]
"""In order, by their names under `practice.hint`."""


def hints(charts: Charts, item: Item) -> Step | None:
    t, answer = charts.board.t, item.question.answer
    stages = _STAGES.get(item.ask.asks, _figure)(charts, item)
    if isinstance(answer, Choice):
        said = t("feedback.wrong", answer=t.join(answer.accepted, "semicolon"))
        stages["answer"] = [*stages.get("answer", []), said]
    elif isinstance(answer, Number):
        accepted = t("practice.accepted", low=answer.low, high=answer.high) if answer.low != answer.high else None
        shown = None if item.quantity else t("feedback.wrong", answer=answer.shown)
        stages["answer"] = [*stages.get("answer", []), t.paragraph(shown, accepted)]
    inner = None
    for name, body in reversed(stages.items()):
        inner = Step("fold", summary=t.plain(f"practice.hint.{name}"), body=Flow([*body, inner]))
    return inner


def _figure(charts: Charts, item: Item) -> Stages:
    board, t, asks, node = charts.board, charts.board.t, item.ask.asks, item.ask.node
    formula, chain = asks, board.impurity(node)
    facts: list[object] = [contents(board, node)]
    if candidate := item.ask.candidate:
        trial = board.comparison(node).trial(candidate)
        best = [t("practice.best_is", test=candidate.split)] * has_rivals(item.ask)
        formula, chain = "scaled_gain" if asks == "gain" and candidate.has_missing else asks, trial.scores[asks]
        facts = [*best, branch_table(board, trial) if asks in ("remainder", "split_info") else None]
        facts += [display([part.row for part in trial.impurities])] if asks == "remainder" else []
    elif isinstance(error := item.quantity, SquaredError):
        sums = {"sum": decimals.amount(error.sum_y), "squares": decimals.amount(error.sum_squares)}
        facts = [t("practice.sums", n=decimals.weight(node.weight), **sums)]
    return {
        "formula": [display(board.notation.definition(formula))],
        "numbers": [*facts, t("practice.work_out"), display(chain.put_in)],
        "answer": [candidate and stand_in(board, candidate.split), display([chain.row])],
    }


def _split(charts: Charts, item: Item) -> Stages:
    scores = ["gain", "score"] if charts.board.settings.by_ratio else ["score"]
    bars: list[object] = [charts.scores(item.ask.node, score, mark=False) for score in scores]
    return {"rule": [choosing_rule(charts.board)], "scores": bars}


def _tree(charts: Charts, item: Item) -> Stages:
    return {"tree": [tree.tree_picture(charts.board, item.ask.node, tree.legend(charts.board))]}


def _prediction(charts: Charts, item: Item) -> Stages:
    return {"rule": [charts.board.t("practice.walk")], **_tree(charts, item)}


def _accuracy(charts: Charts, item: Item) -> Stages:
    board, scored = charts.board, evaluation(item.ask)
    wrong = board.t("tree.wrong", rows=board.label_list(scored.rows, scored.wrong)) if scored.wrong else None
    answer: list[object] = [board.t.paragraph(tree.accuracy(board, scored), wrong)]
    return {"rule": [board.t("practice.accuracy")], **_tree(charts, item), "answer": answer}


def _prune(charts: Charts, item: Item) -> Stages:
    board = Board(charts.board.working, replace(HAND_OUT, folded=0), charts.board.wording)
    t, ask, record = board.t, item.ask, board.working.pruning
    grown: list[object] = [tree.tree_picture(charts.board, board.working.grown, tree.legend(board))]
    if record:
        own = tuple(d for d in record.decisions if not ask.of or d.node.number == ask.node.number)
        board = Board(replace(board.working, pruning=replace(record, decisions=own)), board.plan, board.wording)
        table = pruning(board, record).parts["summary"]
        return {"rule": [t(f"conventions.prune.{board.settings.prune}")], "grown": grown, "answer": [table]}
    made = board.working.passes[-1]
    costs = Costs(board, made.rule)
    if ask.formula:
        answer: list[object] = [working(board, costs.lines(ask.formula))]
    elif ask.of:
        answer = [decision_step(costs, d).parts["body"] for d in made.decisions if d.node.number == ask.node.number]
    else:
        answer = [tree.tree_picture(charts.board, made.after, tree.size(board))]
    return {"rule": [method(board)], "grown": grown, "answer": answer}


def _round(charts: Charts, item: Item) -> Stages:
    board, model, name = charts.board, charts.board.working.boosting, item.ask.of
    assert model and item.ask.round
    own = charts.of(round_board(board, model.rounds[item.ask.round - 1]))
    if name == "tree":
        return _tree(own, item)
    rule: list[object] = [board.t(f"practice.round.{name}")]
    if name == "split":
        return {"rule": [*rule, choosing_rule(own.board)], "scores": [own.scores(item.ask.node, mark=False)]}
    steps = RoundSteps.of(board, model, item.ask.round)
    return {"rule": rule, **_tree(own, item), "answer": [steps.update if name == "weight" else steps.judgement]}


_STAGES: dict[str, Callable[[Charts, Item], Stages]] = {
    "split": _split,
    "prediction": _prediction,
    "tree": _tree,
    "accuracy": _accuracy,
    "prune": _prune,
    "round": _round,
}
