"""A practice question's hints. They are nested fold-outs, so they come in stages without any script."""

from dataclasses import replace
from functools import singledispatch

from tutor.calculator.numbers.quantities import SquaredError
from tutor.document.maths import decimals
from tutor.document.maths.chains import Chain
from tutor.document.maths.latex import display
from tutor.document.steps import Flow, Step
from tutor.exams.answers import Choice, Number
from tutor.exams.paper.exercise import Item
from tutor.exams.questions import Ask, TableAsk
from tutor.exams.questions.accuracy import Accuracy
from tutor.exams.questions.impurity import Impurity
from tutor.exams.questions.models.boosting_round import BoostingRound
from tutor.exams.questions.models.in_parts import AskInParts
from tutor.exams.questions.prediction import Prediction
from tutor.exams.questions.prune import Prune, PruningCost
from tutor.exams.questions.score import GainScore, RemainderScore, Score, SplitInfoScore
from tutor.exams.questions.split import BestSplit
from tutor.exams.questions.tree import WholeTree
from tutor.pages.site.charts import Charts
from tutor.pages.steps.detail import HAND_OUT
from tutor.pages.steps.ensembles.boosting import RoundSteps, one_sided
from tutor.pages.steps.ensembles.trees import tree_view
from tutor.pages.steps.pruning.costs import Costs
from tutor.pages.steps.pruning.rules import decision_step
from tutor.pages.steps.pruning.validation import pruning
from tutor.pages.steps.questions.prompt import TablePrompts
from tutor.pages.steps.questions.stated import method
from tutor.pages.steps.tree import tree
from tutor.pages.steps.tree.candidate import branch_table, stand_in, working
from tutor.pages.steps.tree.conventions import choosing_rule
from tutor.pages.steps.tree.node import contents
from tutor.pages.steps.view import SolutionView

Stages = dict[str, list[object]]
"""In order, by their names under `practice.hint`."""


def hints(charts: Charts, prompts: TablePrompts, item: Item) -> Step | None:
    t, answer = charts.view.t, item.question.answer
    stages = _stages(item.ask, charts)
    if list(stages) == ["rule"] and (steps := [step.text for step in item.ask.scheme(prompts, {})]):
        stages["numbers"] = [t("practice.steps", steps=t.join(steps, "semicolon"))]
    if isinstance(answer, Choice):
        said = t("feedback.wrong", answer=t.join(answer.accepted, "semicolon"))
        stages["answer"] = [*stages.get("answer", []), said]
    elif isinstance(answer, Number):
        accepted = t("practice.accepted", low=answer.low, high=answer.high) if answer.low != answer.high else None
        shown = None if item.ask.quantity else t("feedback.wrong", answer=answer.shown)
        stages["answer"] = [*stages.get("answer", []), t.paragraph(shown, accepted)]
    inner = None
    for name, body in reversed(stages.items()):
        inner = Step("fold", summary=t.plain(f"practice.hint.{name}"), body=Flow([*body, inner]))
    return inner


@singledispatch
def _stages(ask: Ask, charts: Charts) -> Stages:
    """A kind that has only its rule is given the steps of its mark scheme as well."""
    return {"rule": [charts.view.t(f"practice.how.{ask.of if isinstance(ask, AskInParts) else ask.name}")]}


def _worked(view: SolutionView, formula: str, facts: list[object], chain: Chain, lead: object = None) -> Stages:
    return {
        "formula": [display(view.notation.definition(formula))],
        "numbers": [*facts, view.t("practice.work_out"), display(chain.put_in)],
        "answer": [lead, display([chain.row])],
    }


@_stages.register
def _impurity(ask: Impurity, charts: Charts) -> Stages:
    view, node, facts = charts.view, ask.node, contents(charts.view, ask.node)
    if isinstance(error := ask.quantity, SquaredError):
        sums = {"sum": decimals.amount(error.sum_y), "squares": decimals.amount(error.sum_squares)}
        facts = view.t("practice.sums", n=decimals.weight(node.weight), **sums)
    return _worked(view, ask.name, [facts], view.impurity(node))


@_stages.register
def _score(ask: Score, charts: Charts) -> Stages:
    view, candidate = charts.view, ask.candidate
    trial = view.comparison(ask.node).trial(candidate)
    facts: list[object] = [view.t("practice.best_is", test=candidate.split)] * ask.has_rivals
    facts += [branch_table(view, trial)] if isinstance(ask, RemainderScore | SplitInfoScore) else []
    facts += [display([part.row for part in trial.impurities])] if isinstance(ask, RemainderScore) else []
    formula = "scaled_gain" if isinstance(ask, GainScore) and candidate.has_missing else ask.name
    return _worked(view, formula, facts, trial.scores[ask.name], stand_in(view, candidate.split))


@_stages.register
def _split(ask: BestSplit, charts: Charts) -> Stages:
    scores = ["gain", "score"] if charts.view.settings.by_ratio else ["score"]
    bars: list[object] = [charts.scores(ask.node, score, mark=False) for score in scores]
    return {"rule": [choosing_rule(charts.view)], "scores": bars}


@_stages.register(WholeTree)
def _tree(ask: TableAsk, charts: Charts) -> Stages:
    return {"tree": [tree.tree_picture(charts.view, ask.node, tree.legend(charts.view))]}


@_stages.register
def _prediction(ask: Prediction, charts: Charts) -> Stages:
    if charts.view.working.ensemble:
        return {"rule": [charts.view.t("practice.how.prediction")]}
    return {"rule": [charts.view.t("practice.walk")], **_tree(ask, charts)}


@_stages.register
def _accuracy(ask: Accuracy, charts: Charts) -> Stages:
    view, scored = charts.view, ask.scored
    wrong = view.t("tree.wrong", rows=view.label_list(scored.rows, scored.wrong)) if scored.wrong else None
    answer: list[object] = [view.t.paragraph(tree.accuracy(view, scored), wrong)]
    return {"rule": [view.t("practice.accuracy")], **_tree(ask, charts), "answer": answer}


@_stages.register
def _prune(ask: Prune, charts: Charts) -> Stages:
    view = SolutionView(charts.view.working, replace(HAND_OUT, folded=0), charts.view.wording)
    t, record = view.t, view.tree.pruning
    grown: list[object] = [tree.tree_picture(charts.view, view.tree.grown, tree.legend(view))]
    if record:
        own = replace(record, decisions=tuple(ask.decisions))
        table = pruning(
            SolutionView(replace(view.working, model=replace(view.tree, pruning=own)), view.plan, view.wording), record
        ).parts["summary"]
        return {"rule": [t(f"conventions.prune.{view.settings.prune}")], "grown": grown, "answer": [table]}
    made = view.tree.passes[-1]
    costs = Costs(view, made.rule)
    if isinstance(ask, PruningCost):
        answer: list[object] = [working(view, costs.lines(ask.formula))]
    elif ask.of:
        answer = [decision_step(costs, decision).parts["body"] for decision in ask.decisions]
    else:
        answer = [tree.tree_picture(charts.view, made.after, tree.size(view))]
    return {"rule": [method(view)], "grown": grown, "answer": answer}


@_stages.register
def _round(ask: BoostingRound, charts: Charts) -> Stages:
    view, own = charts.view, charts.of(tree_view(charts.view, ask.node))
    if ask.of == "tree":
        return {"tree": [*_tree(ask, own)["tree"], one_sided(view, ask.round)]}
    rule: list[object] = [view.t(f"practice.round.{ask.of}")]
    if ask.of == "split":
        return {"rule": [*rule, choosing_rule(own.view)], "scores": [own.scores(ask.node, mark=False)]}
    steps = RoundSteps.of(view, ask.model, ask.number)
    return {"rule": rule, **_tree(ask, own), "answer": [steps.update if ask.of == "weight" else steps.judgement]}
