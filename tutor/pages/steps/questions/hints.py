"""A practice question's hints. They are nested fold-outs, so they come in stages without any script."""

from collections.abc import Callable
from dataclasses import replace

from tutor.calculator.ensembles.boosting import Boosted
from tutor.calculator.numbers.quantities import SquaredError
from tutor.document.maths import decimals
from tutor.document.maths.latex import display
from tutor.document.steps import Flow, Step
from tutor.exams.answers import Choice, Number
from tutor.exams.paper.paper import Item
from tutor.exams.questions.accuracy import evaluation
from tutor.exams.questions.quantity import has_rivals
from tutor.pages.site.charts import Charts
from tutor.pages.steps.detail import HAND_OUT
from tutor.pages.steps.ensembles.boosting import RoundSteps, round_view
from tutor.pages.steps.pruning.costs import Costs
from tutor.pages.steps.pruning.rules import decision_step
from tutor.pages.steps.pruning.validation import pruning
from tutor.pages.steps.questions.stated import method
from tutor.pages.steps.tree import tree
from tutor.pages.steps.tree.candidate import branch_table, stand_in, working
from tutor.pages.steps.tree.conventions import choosing_rule
from tutor.pages.steps.tree.node import contents
from tutor.pages.steps.view import SolutionView

Stages = dict[str, list[object]]
"""In order, by their names under `practice.hint`."""


def hints(charts: Charts, item: Item) -> Step | None:
    t, answer = charts.view.t, item.question.answer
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
    view, t, asks, node = charts.view, charts.view.t, item.ask.asks, item.ask.node
    formula, chain = asks, view.impurity(node)
    facts: list[object] = [contents(view, node)]
    if candidate := item.ask.candidate:
        trial = view.comparison(node).trial(candidate)
        best = [t("practice.best_is", test=candidate.split)] * has_rivals(item.ask)
        formula, chain = "scaled_gain" if asks == "gain" and candidate.has_missing else asks, trial.scores[asks]
        facts = [*best, branch_table(view, trial) if asks in ("remainder", "split_info") else None]
        facts += [display([part.row for part in trial.impurities])] if asks == "remainder" else []
    elif isinstance(error := item.quantity, SquaredError):
        sums = {"sum": decimals.amount(error.sum_y), "squares": decimals.amount(error.sum_squares)}
        facts = [t("practice.sums", n=decimals.weight(node.weight), **sums)]
    return {
        "formula": [display(view.notation.definition(formula))],
        "numbers": [*facts, t("practice.work_out"), display(chain.put_in)],
        "answer": [candidate and stand_in(view, candidate.split), display([chain.row])],
    }


def _split(charts: Charts, item: Item) -> Stages:
    scores = ["gain", "score"] if charts.view.settings.by_ratio else ["score"]
    bars: list[object] = [charts.scores(item.ask.node, score, mark=False) for score in scores]
    return {"rule": [choosing_rule(charts.view)], "scores": bars}


def _tree(charts: Charts, item: Item) -> Stages:
    return {"tree": [tree.tree_picture(charts.view, item.ask.node, tree.legend(charts.view))]}


def _prediction(charts: Charts, item: Item) -> Stages:
    return {"rule": [charts.view.t("practice.walk")], **_tree(charts, item)}


def _accuracy(charts: Charts, item: Item) -> Stages:
    view, scored = charts.view, evaluation(item.ask)
    wrong = view.t("tree.wrong", rows=view.label_list(scored.rows, scored.wrong)) if scored.wrong else None
    answer: list[object] = [view.t.paragraph(tree.accuracy(view, scored), wrong)]
    return {"rule": [view.t("practice.accuracy")], **_tree(charts, item), "answer": answer}


def _prune(charts: Charts, item: Item) -> Stages:
    view = SolutionView(charts.view.working, replace(HAND_OUT, folded=0), charts.view.wording)
    t, ask, record = view.t, item.ask, view.tree.pruning
    grown: list[object] = [tree.tree_picture(charts.view, view.tree.grown, tree.legend(view))]
    if record:
        own = tuple(d for d in record.decisions if not ask.of or d.node.number == ask.node.number)
        model = replace(view.tree, pruning=replace(record, decisions=own))
        view = SolutionView(replace(view.working, model=model), view.plan, view.wording)
        table = pruning(view, record).parts["summary"]
        return {"rule": [t(f"conventions.prune.{view.settings.prune}")], "grown": grown, "answer": [table]}
    made = view.tree.passes[-1]
    costs = Costs(view, made.rule)
    if ask.formula:
        answer: list[object] = [working(view, costs.lines(ask.formula))]
    elif ask.of:
        answer = [decision_step(costs, d).parts["body"] for d in made.decisions if d.node.number == ask.node.number]
    else:
        answer = [tree.tree_picture(charts.view, made.after, tree.size(view))]
    return {"rule": [method(view)], "grown": grown, "answer": answer}


def _round(charts: Charts, item: Item) -> Stages:
    view, model, name = charts.view, charts.view.working.model, item.ask.of
    assert isinstance(model, Boosted) and item.ask.round
    own = charts.of(round_view(view, model.rounds[item.ask.round - 1]))
    if name == "tree":
        return _tree(own, item)
    rule: list[object] = [view.t(f"practice.round.{name}")]
    if name == "split":
        return {"rule": [*rule, choosing_rule(own.view)], "scores": [own.scores(item.ask.node, mark=False)]}
    steps = RoundSteps.of(view, model, item.ask.round)
    return {"rule": rule, **_tree(own, item), "answer": [steps.update if name == "weight" else steps.judgement]}


_STAGES: dict[str, Callable[[Charts, Item], Stages]] = {
    "split": _split,
    "prediction": _prediction,
    "tree": _tree,
    "accuracy": _accuracy,
    "prune": _prune,
    "round": _round,
}
