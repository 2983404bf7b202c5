"""Boosting: each round's tree, its error or loss, the next weights or residuals, and the combined model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from markupsafe import Markup

from tutor.calculator.ensembles.boosting import Boosted, Refitting, Reweighting, Round, Vote, outcome, signs
from tutor.calculator.numbers.formula import Formula
from tutor.calculator.tree.node import Node
from tutor.document.blocks import Table, TreeFigure
from tutor.document.escape import bold
from tutor.document.maths import decimals
from tutor.document.maths.chains import Chain
from tutor.document.maths.latex import display, inline, latex
from tutor.document.pictures.boxes import Box
from tutor.document.steps import ContentsEntry, Flow, Step
from tutor.pages.steps.ensembles.trees import TreeStage, abridged, side_by_side, tree_view
from tutor.pages.steps.parts import RowColumn, by_row, figure
from tutor.pages.steps.tree.boxes import outline
from tutor.pages.steps.tree.candidate import derivation, working
from tutor.pages.steps.tree.choice import choice, leaf
from tutor.pages.steps.tree.conventions import conventions, least_branch, rounding
from tutor.pages.steps.tree.data import data_table, the_table
from tutor.pages.steps.tree.listing import cut_points, listing
from tutor.pages.steps.tree.node import heading
from tutor.pages.steps.tree.prediction import score
from tutor.pages.steps.tree.regions import step_function
from tutor.pages.steps.tree.tree import accuracy, tree_picture
from tutor.pages.steps.view import SolutionView

_SHORT = 10**4
"""A weight with a smaller denominator is shown as a fraction."""
_MOST_TREES = 8
"""In a formula, or side by side in a table."""


@dataclass(frozen=True, slots=True)
class BoostingSteps:
    view: SolutionView
    model: Boosted

    def solution(self, work: Callable[[SolutionView, Node], object]) -> Flow:
        view, model = self.view, self.model
        t, plan, predicted = view.t, view.plan, view.working.predicted
        fewer = model.tried[plan.compared :] and t("boost.abridged", n=plan.compared, all=len(model.tried))
        steps = [
            abridged(view, [round.root for round in model.tried], fewer),
            plan.tables and the_table(view, None if plan.thorough else rounding(view)),
            plan.thorough and conventions(view),
            plan.tables and method(view),
            *rounds(view, model),
            final_model(view, model),
            isinstance(predicted, Vote) and votes(view, predicted),
        ]
        return Flow(filter(None, steps))

    def boxes(self, most_leaves: int) -> list[Box]:
        return forest(self.view, self.model, most_leaves)

    def stated(self) -> Flow:
        t, settings = self.view.t, self.view.settings
        size = t("paper.boost.stumps" if settings.max_depth == 1 else "paper.boost.trees", n=settings.boost)
        return Flow([size, method(self.view).parts["body"]])

    def key_picture(self, count: int) -> TreeFigure:
        return TreeFigure(first_trees(self.view, self.model, count), self.view.t("key.the_trees"))

    def stages(self, count: int) -> list[TreeStage]:
        view, t, model = self.view, self.view.t, self.model
        every = range(len(view.dataset)), t.plain("step.every_row")
        stages = [TreeStage(t("boost.method"), [method(view).parts["body"]], *every, "boosting")]
        for n, round in enumerate(model.tried[:count], 1):
            steps = RoundSteps.of(view, model, n)
            stages.append(TreeStage(steps.heading, [steps.judgement, steps.update], *every, f"round-{n}"))
            if isinstance(round, Reweighting):
                stages[-1] = stages[-1]._replace(rows=round.missed, label=t.plain("step.missed", n=n), mark="✗")
        last = TreeStage(t("boost.model"), [final_model(view, model).parts["body"]], *every, "tree")
        wrong = last._replace(rows=view.working.fit.wrong, label=t.plain("step.model"), mark="✗")
        return [*stages, last if view.settings.regression else wrong]


def _symbol(view: SolutionView, number: int | str) -> str:
    return f"{'T' if view.settings.regression else 'G'}_{{{number}}}(x)"


def method(view: SolutionView) -> Step:
    t, target = view.t, view.dataset.target
    if view.settings.regression:
        body = [t("boost.residuals"), display(r"f_m(x) = f_{m-1}(x) + T_m(x)")]
    else:
        plus, minus = signs(target)
        coded = (plus.lstrip("+"), minus.replace("−", "-")) != ("1", "-1") and t("boost.signs", plus=plus, minus=minus)
        start = t("boost.shares") if view.dataset.weights else t("boost.even", share=inline(f"1/{len(view.dataset)}"))
        body = [
            t.paragraph(coded, start, t("boost.weights")),
            display(
                [
                    r"\alpha_m &= \frac{1}{2} \ln \frac{1 - e_m}{e_m}",
                    r"w_{m+1} &= \frac{w_m}{Z_m} \exp(-\alpha_m y G_m(x))",
                ]
            ),
            t("boost.fractions"),
        ]
    title = t("boost.method")
    body.insert(0, t("boost.idea") if view.plan.ideas else Markup())
    return Step("section", "boosting", entry=ContentsEntry(0, title), heading=title, body=Flow(body))


@dataclass(frozen=True)
class RoundSteps:
    """The parts of a round, in order."""

    heading: Markup
    search: Flow
    """The candidates and the choice, at each node."""
    tree: TreeFigure
    judgement: Flow
    """The error and α, or the new residuals and their loss."""
    update: Flow
    """The next weights, and the model so far."""

    @staticmethod
    def of(view: SolutionView, boosting: Boosted, number: int) -> "RoundSteps":
        round, t = boosting.tried[number - 1], view.t
        own = tree_view(view, round.root)
        turns = round.approximate and not boosting.tried[number - 2].approximate
        found = Flow([t("boost.approximate") if turns else None, search(own, number)])
        tree = tree_picture(own, round.root, t("boost.tree", name=inline(_symbol(view, number))))
        tree = TreeFigure([replace(box, link="") for box in tree.boxes], tree.caption)
        if isinstance(round, Reweighting):
            parts = _judgement(view, round, number), _reweighted(view, boosting, round, number)
        else:
            assert isinstance(round, Refitting)
            parts = _refitted(view, round, number), Flow([t("boost.exact_fit")] * round.leaves_nothing)
        return RoundSteps(t("boost.round", n=number), found, tree, *parts)


def search(own: SolutionView, number: int) -> Flow:
    """The candidates and the choice at each node of a round's tree."""
    nodes: list[object] = [_node(own, node, number) for node in own.nodes] or [leaf(own, own.tree.root)]
    return Flow([least_branch(own) if number == 1 else None, *nodes])


def _node(view: SolutionView, node: Node, number: int) -> Step:
    """A weighted error is only a sum of weights, so a hand-out derives none."""
    t, comparison, plan = view.t, view.comparison(node), view.plan
    worked = plan.thorough or (number == 1 and view.settings.measure != "error")
    worked &= not (view.settings.approximate and number > 1)  # whose sums have too many places to write out
    derived = [
        derivation(view, trial, t("candidate.alone", test=trial.candidate.split))
        for trial in view.derived(comparison)
        if worked
    ]
    cuts = cut_points(view, comparison)
    if number > 1 and not node.depth:  # the values are those of the first round
        cuts = [
            Step("column", lead=t("boost.cuts", name=step.parts["name"]), tables=step.parts["tables"]) for step in cuts
        ]
    told = number > 1 and cuts and not comparison.columns[1:]  # the cuts of a lone column say it all
    body: list[object] = [*derived, *cuts, None if told else listing(view, comparison), choice(view, comparison)]
    body += [] if node.children else [leaf(view, node)]
    title = bold(heading(view, node)) if view.nodes[1:] else None
    return Step("text", f"node-{node.number}" if number == 1 else "", text=title, more=Flow(body))


def _weight(view: SolutionView, weight: Fraction, both: bool = False) -> str:
    """Weights are small, so they get one more place."""
    decimal = decimals.equation("", weight, view.settings.digits + 1)
    if weight.denominator >= _SHORT:
        return decimal.removeprefix(" = ").strip()
    return f"{weight}{decimal}" if both else str(weight)


def one_sided(view: SolutionView, round: Round) -> Markup | None:
    """Why a split whose leaves agree is still of use."""
    is_idle = isinstance(round, Reweighting) and round.alpha and round.root.children and len(set(round.outputs)) == 1
    return view.t("boost.one_sided") if is_idle else None


def _judgement(view: SolutionView, round: Reweighting, number: int) -> Flow:
    t = view.t
    if not round.missed:
        return Flow([t("boost.perfect")])
    short = all(round.table.weight(row).denominator < _SHORT for row in round.missed)
    error = Chain(f"e_{{{number}}}", round.error, legible=short)
    lines = [error]
    if round.alpha:
        lines.append(Chain(rf"\alpha_{{{number}}}", round.alpha, (error,) * len(round.alpha.parts)))
    missed = t("boost.missed", rows=view.label_list(view.dataset, round.missed))
    return Flow(
        [t.paragraph(one_sided(view, round), missed), working(view, lines), None if round.alpha else t("boost.chance")]
    )


def _reweighted(view: SolutionView, boosting: Boosted, round: Reweighting, number: int) -> Flow:
    if not round.alpha:
        return Flow()
    t, dataset, e = view.t, view.dataset, round.error.number.rational_part
    rows, missed, sign = range(len(dataset))[: view.plan.rows], set(round.missed), signs(dataset.target)

    def divisor(name: str, value: Fraction) -> Markup:
        exact = f"= {latex(value)}" if value.denominator < _SHORT else None
        return inline(f"{name} {exact or decimals.ending(value, view.settings.digits)}")

    wrong = [row for row, x in enumerate(round.scores) if outcome(dataset.target, x) != dataset.target.values[row]]
    columns: list[RowColumn] = [
        (inline("y"), [f"{sign[str(dataset.target.values[row])]:+}" for row in rows]),
        (inline(_symbol(view, number)), [bold(f"{int(round.outputs[row]):+}", row in missed) for row in rows]),
        (inline(f"w_{{{number}}}"), [_weight(view, Fraction(round.table.weight(row))) for row in rows]),
        (
            inline(f"w_{{{number + 1}}}"),
            [bold(_weight(view, round.weights[row], True), row in missed) for row in rows],
        ),
        (inline(f"f_{{{number}}}(x)"), [figure(view, round.scores[row]) for row in rows]),
    ]
    divisors = {"wrong": divisor(f"2 e_{{{number}}}", 2 * e), "right": divisor(f"2 (1 - e_{{{number}}})", 2 - 2 * e)}
    verdict = t.paragraph(
        any(not x.sign for x in round.scores) and t("boost.tie", name=dataset.target.categories[0]),
        t("boost.vote_wrong", rows=view.label_list(dataset, wrong)) if wrong else t("boost.vote_right"),
    )
    model = display(_model(view, boosting.rounds[:number], f"f_{{{number}}}(x)"))
    return Flow([t("boost.divide", **divisors), by_row(view, dataset, columns), t("boost.so_far"), model, verdict])


def _refitted(view: SolutionView, round: Refitting, number: int) -> Flow:
    dataset, most = view.dataset, view.plan.rows
    columns = [
        (inline("y"), decimals.cells(dataset.target, most)),
        (
            inline(f"r_{{{number}}}"),
            [figure(view, r) for r in round.table.target.values[:most] if isinstance(r, Fraction)],
        ),
        (inline(_symbol(view, number)), [figure(view, x) for x in round.outputs[:most]]),
        (inline(f"f_{{{number}}}(x)"), [figure(view, x) for x in round.scores[:most]]),
        (inline(f"r_{{{number + 1}}}"), [figure(view, r) for r in round.residuals[:most]]),
    ]
    loss = Chain(f"L_{{{number}}}", round.loss, tuple(Chain("r", part) for part in round.loss.parts))
    return Flow([view.t("boost.add"), by_row(view, dataset, columns), view.t("boost.loss"), working(view, [loss])])


def _alpha(round: Round) -> Formula | None:
    return round.alpha if isinstance(round, Reweighting) else None


def _model(view: SolutionView, rounds: Sequence[Round], name: str, start: int = 1) -> list[str]:
    """f as a sum of the trees. The middle of a long one is left out."""
    terms = [
        (f"{alpha.shown} " if (alpha := _alpha(round)) else "") + _symbol(view, number)
        for number, round in enumerate(rounds, start)
    ]
    terms[_MOST_TREES - 2 : -1] = [r"\ldots"] if terms[_MOST_TREES:] else terms[_MOST_TREES - 2 : -1]
    sign = r"\approx" if any(map(_alpha, rounds)) else "="
    return [f"{name} &{sign} {' + '.join(terms) or 0}"]


def rounds(view: SolutionView, boosting: Boosted) -> list[Step]:
    """The first of them, on a page that has no room for all."""
    steps = []
    for number in range(1, len(boosting.tried) + 1)[: view.plan.compared]:
        parts = RoundSteps.of(view, boosting, number)
        body = Flow([parts.search, parts.tree, parts.judgement, parts.update])
        steps.append(
            Step(
                "section", f"round-{number}", "round", ContentsEntry(0, parts.heading), heading=parts.heading, body=body
            )
        )
    return steps


def _summary(view: SolutionView, round: Round, number: int) -> list[object]:
    t, own = view.t, tree_view(view, round.root)
    rules = (
        t(
            "boost.rule" if end.depth else "boost.always",
            conditions=t.join(own.conditions(end), "and", view.plan.items),
            outcome=end.prediction if isinstance(end.prediction, str) else figure(view, end.prediction),
        )
        for end in own.leaves
    )
    row: list[object] = [inline(_symbol(view, number)), t.join(rules, "semicolon", view.plan.rules)]
    if isinstance(round, Reweighting):
        return [*row, round.error.shown, round.alpha.shown if round.alpha else "∞", decimals.weight(round.wrong)]
    assert isinstance(round, Refitting)
    return [*row, round.loss.shown]


def final_model(view: SolutionView, boosting: Boosted) -> Step:
    t, regression, fit = view.t, view.settings.regression, view.working.fit
    figures = [t("boost.loss_column")] if regression else [inline("e"), inline(r"\alpha"), t("boost.wrong_column")]
    rows = [_summary(view, round, number) for number, round in enumerate(boosting.rounds, 1)]
    table = Table(
        [t("boost.tree_column"), t("boost.rules_column"), *figures], [False] * 2 + [True] * len(figures), rows
    )
    model = _model(view, boosting.voters, "f(x)", len(boosting.rounds) - len(boosting.voters) + 1)
    if regression:
        about = t("boost.error", error=figure(view, fit.squared_error.rational))
    else:
        plus, minus = signs(view.dataset.target)
        wrong = fit.wrong and t("tree.wrong", rows=view.label_list(view.dataset, fit.wrong))
        none = not rows and t("boost.tie", name=view.dataset.target.categories[0])
        about = t.paragraph(t("boost.sign", plus=plus, minus=minus), none, accuracy(view, fit), wrong)
    cases, graph = step_function(view, [round.root for round in boosting.voters])
    rounded = [number for number, round in enumerate(boosting.rounds, 1) if round.approximate]
    note = t("boost.approximate_from", n=rounded[0]) if rounded else None
    body = Flow([table if rows else None, note, display(model), cases, graph, about])
    return Step("section", "tree", entry=ContentsEntry(0, t("boost.model")), heading=t("boost.model"), body=body)


def votes(view: SolutionView, vote: Vote) -> Step:
    """New rows: each tree's value, their sum, and the prediction."""
    t, rows, most, boosting = view.t, vote.rows, view.plan.rows, vote.boosting
    start = len(boosting.rounds) - len(boosting.voters) + 1
    columns: list[RowColumn] = [
        (
            inline(_symbol(view, number)),
            [figure(view, x) if view.settings.regression else f"{int(x):+}" for x in outputs[:most]],
        )
        for number, outputs in enumerate(vote.outputs, start)
        if len(vote.outputs) <= _MOST_TREES
    ]
    columns.append((inline("f(x)"), [figure(view, x) for x in vote.scores[:most]]))
    if not view.settings.regression:
        columns.append((t("predict.predicted"), vote.predictions[:most]))
    if rows.target:
        columns.append((t("predict.actual"), decimals.cells(rows.target, most)))
    body = [t("boost.predict"), data_table(view, rows), by_row(view, rows, columns)]
    body += [score(view, vote)] if vote.pairs else []
    title = t("predict.heading")
    return Step("section", "predictions", entry=ContentsEntry(0, title), heading=title, body=Flow(body))


def forest(view: SolutionView, boosting: Boosted, most_leaves: int) -> list[Box]:
    """The trees side by side under f(x), each with its α on its branch."""
    trees = (
        (
            f"× {alpha.shown}" if (alpha := _alpha(round)) else "+",
            outline(tree_view(view, round.root), round.root, most_leaves),
        )
        for round in boosting.voters
    )
    return side_by_side("f(x)", trees)


def first_trees(view: SolutionView, boosting: Boosted, count: int) -> list[Box]:
    """The forest of the first rounds, with those that a perfect tree would put out of the vote."""
    boxes = forest(view, replace(boosting, rounds=boosting.rounds[:count], stop=None), view.plan.leaves)
    for root, round in zip(boxes[0].children, boosting.rounds, strict=False):
        root.edge = "× ∞" if isinstance(round, Reweighting) and not round.alpha else root.edge
    return boxes
