"""The steps of each answer, and the marks that each earns from a person who reads the working."""

from collections.abc import Callable

from markupsafe import Markup

from tutor.calculator.ensembles.boosting import Boosted, Reweighting, Vote
from tutor.calculator.numbers.exact import LogSum
from tutor.calculator.numbers.quantities import Quantity, SquaredError
from tutor.calculator.pruning.rule import leaves
from tutor.calculator.tree.candidates import Candidate
from tutor.calculator.tree.node import Node
from tutor.calculator.tree.predict import walk
from tutor.document.maths import decimals
from tutor.document.maths.latex import inline
from tutor.exams.answers import YesOrNo
from tutor.exams.paper.lookup import best_of
from tutor.exams.paper.marks import shared, tree_scheme
from tutor.exams.paper.paper import Item, Paper
from tutor.exams.questions.accuracy import evaluation
from tutor.exams.questions.quantity import has_rivals, is_idle
from tutor.pages.steps.questions.own_words import own_words
from tutor.pages.steps.view import SolutionView

Steps = list[tuple[Markup, int]]
"""Each with its weight. The result itself, which the key gives beside them, is not among them."""

_MOST = 6


def marks_by_step(view: SolutionView, paper: Paper, item: Item) -> Markup:
    t, marks = view.t, item.question.marks
    if item.ask.asks == "text":
        return own_words(item.question.answer.shown, " ")
    if item.ask.is_tree:
        return _tree(view, item)
    asked = {other.quantity for other in paper.items}
    steps = _STEPS.get(item.ask.asks, _score)(view, item, asked)
    if not steps:
        return Markup()
    if not (shares := shared(marks, [*(weight for _, weight in steps), 1])):
        return t.join((text for text, _ in steps), "semicolon")
    texts = [*(text for text, _ in steps), t("key.step.result")]
    return t.join((t("key.step.marks", step=text, n=n) for text, n in zip(texts, shares, strict=True)), "semicolon")


Asked = set[Quantity | None]


def _impurity(view: SolutionView, item: Item, asked: Asked) -> Steps:
    t, node = view.t, item.ask.node
    rows = item.ask.at and t("key.step.rows", rows=t.join(node.rows, limit=2 * _MOST))
    if isinstance(error := node.impurity, SquaredError):
        facts = t("key.step.sums", n=decimals.weight(node.weight), sum=decimals.amount(error.sum_y))
    else:
        facts = t("key.step.counts", counts=" : ".join(decimals.weight(n) for n in node.counts.values() if n))
    return [(t.join(filter(None, [rows, facts]), "clauses"), 1)]


def _score(view: SolutionView, item: Item, asked: Asked) -> Steps:
    t, asks, candidate = view.t, item.ask.asks, item.ask.candidate
    if not candidate or is_idle(item.ask):
        return []

    def figure(name: str, quantity: Quantity | None) -> Steps:
        return (
            [(t("key.step.figure", name=t.terms[name], value=quantity.shown), 1)]
            if quantity and quantity not in asked
            else []
        )

    best = [(t("key.step.best", test=candidate.split), 2)] if has_rivals(item.ask) else []
    if asks == "split_info":
        sizes = (decimals.weight(branch.weight) for branch in candidate.branches)
        return [(t("key.step.sizes", sizes=t.join(sizes, limit=_MOST)), 1)]
    if asks == "gain_ratio":
        return (
            best * (candidate.gain not in asked)
            + figure("gain", candidate.gain)
            + figure("split_info", candidate.split_info)
        )
    known = t("key.step.known", value=candidate.known.impurity.shown, share=_known_share(candidate))
    before = [(known, 1)] * (asks == "gain" and candidate.has_missing)
    if asks == "gain" and candidate.remainder in asked:
        return before
    parts = t.join((part.shown if part.number.sign else "0" for part in candidate.remainder.parts), limit=_MOST)
    branches = [(t("key.step.branches", values=parts), 2)]
    return best + before + branches + (figure("remainder", candidate.remainder) if asks == "gain" else [])


def _known_share(candidate: Candidate) -> str:
    return decimals.share(candidate.known.weight, candidate.sample.weight_of(candidate.sample.tally))


def _split(view: SolutionView, item: Item, asked: Asked) -> Steps:
    """The features that no other question has had scored."""
    t, node, scores = view.t, item.ask.node, []
    for column in view.dataset.features:
        for best in best_of(node, column.name)[:1]:
            score = best.remainder if view.minimises else best.score
            if score not in asked and best.score not in asked:
                scores.append(t("key.step.score", test=best.split, value=score.shown))
    return [(t.join(scores, "clauses", _MOST), len(scores))] if scores else []


def _average(view: SolutionView, item: Item, asked: Asked) -> Steps:
    gains = item.quantity.operands if item.quantity else ()
    return [(view.t("key.step.gains", values=view.t.join((gain.shown for gain in gains), limit=_MOST)), 1)]


def _cut_points(view: SolutionView, item: Item, asked: Asked) -> Steps:
    column = next(column for column in view.dataset.features if column.name == item.ask.of)
    values = sorted(value for value in {column.values[row] for row in item.ask.node.sample.rows} if value is not None)
    return [(view.t("key.step.sorted", values=view.t.join(map(decimals.cell, values), limit=2 * _MOST)), 1)]


def _prediction(view: SolutionView, item: Item, asked: Asked) -> Steps:
    assert item.ask.row
    if isinstance(vote := evaluation(item.ask), Vote):
        return [(inline(f"f(x) {decimals.ending(vote.scores[0], view.settings.digits)}"), 1)]
    turns = [step for step in walk(item.ask.node, item.ask.row, 0).steps if step.branch is not None]
    path = (step.node.chosen.split.condition(step.branch or 0) for step in turns if step.node.chosen)
    return [(view.t.join(path, "and", _MOST), 1)] if turns else []


def _accuracy(view: SolutionView, item: Item, asked: Asked) -> Steps:
    scored = evaluation(item.ask)
    wrong = view.t.join((scored.rows.labels[row] for row in scored.wrong), limit=_MOST) or view.t("rows.none")
    return [
        (
            view.t(
                "key.step.wrong", rows=wrong, share=f"{decimals.weight(scored.correct)}/{decimals.weight(scored.total)}"
            ),
            1,
        )
    ]


def _prune(view: SolutionView, item: Item, asked: Asked) -> Steps:
    t, pruning = view.t, view.tree.pruning
    if not pruning:
        return _by_rule(view, item)
    decisions = [d for d in pruning.decisions if not item.ask.of or d.node.number == item.ask.node.number]
    said = (
        t(
            "key.step.cut" if d.cut else "key.step.kept",
            node=t.join(view.conditions(d.node)[-1:]) or t("node.the_root"),
            as_split=decimals.weight(d.as_split),
            as_leaf=decimals.weight(d.as_leaf),
        )
        for d in decisions
    )
    return [(t("key.step.decisions", decisions=t.join(said, "clauses", _MOST)), len(decisions))]


def _by_rule(view: SolutionView, item: Item) -> Steps:
    t, made, formula = view.t, view.tree.passes[-1], item.ask.formula

    def place(node: Node) -> Markup:
        return t.join(view.conditions(node)[-1:]) or t("node.the_root")

    if formula:
        assert isinstance(formula.about, Node)
        if item.ask.of == "alpha":
            leaf, tree = (part.shown for part in formula.parts)
            return [(t("key.step.link", node=place(formula.about), leaf=leaf, tree=tree), 1)]
        ends = leaves(formula.about)
        if view.settings.regression:
            errors = (end.impurity.shown for end in ends if end.rows)
            return [(t("key.step.branches", values=t.join(errors, limit=_MOST)), 1)]
        counts = (" : ".join(map(decimals.weight, end.counts.values())) for end in ends)
        return [(t("key.step.leaves", counts=t.join(counts, limit=_MOST)), 1)]
    said = [
        t(
            "key.step.cut" if d.cut else "key.step.kept",
            node=place(d.node),
            as_split=d.as_subtree.shown,
            as_leaf=d.as_leaf.shown,
        )
        for d in made.decisions
        if not item.ask.of or d.node.number == item.ask.node.number
    ]
    key = "key.step.costs" if made.rule.costs_trees else "key.step.tests"
    costed = isinstance(item.question.answer, YesOrNo) and item.question.answer.operands
    return [(t(key, decisions=t.join(said, "clauses", _MOST)), len(said))] if said and not costed else []


def _round(view: SolutionView, item: Item, asked: Asked) -> Steps:
    t, model, node = view.t, view.working.model, item.ask.node
    assert isinstance(model, Boosted) and item.ask.round
    round = model.rounds[item.ask.round - 1]
    if item.ask.of == "split" and node.chosen:
        return [(t("key.step.figure", name=t.terms["remainder"], value=node.chosen.remainder.shown), 1)]
    if isinstance(round, Reweighting) and item.ask.of in ("error", "weight"):
        return [(t("key.step.missed", rows=view.label_list(view.dataset, round.missed)), 1)]
    outputs = (decimals.rounded(LogSum.of(x), view.settings.digits)[1] for x in dict.fromkeys(round.outputs))
    return [(t("key.step.outputs", values=t.join(outputs, limit=_MOST)), 1)] if view.settings.regression else []


def _tree(view: SolutionView, item: Item) -> Markup:
    if not (scheme := tree_scheme(item.question.marks, item.ask.node)):
        return view.t("key.step.whole_tree")
    key = "tree" if scheme.each else "large_tree" if scheme.others else "stump"
    return view.t(f"key.step.{key}", **scheme._asdict(), inner=scheme.tests, n=scheme.others)


_STEPS: dict[str, Callable[[SolutionView, Item, Asked], Steps]] = {
    "impurity": _impurity,
    "mean": _impurity,
    "average_gain": _average,
    "split": _split,
    "cut-points": _cut_points,
    "prediction": _prediction,
    "accuracy": _accuracy,
    "prune": _prune,
    "round": _round,
}
