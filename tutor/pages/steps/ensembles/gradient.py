"""Gradient boosting: the start, each round's residuals, tree and update, and the combined model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from markupsafe import Markup

from tutor.calculator.ensembles.boosting import signs
from tutor.calculator.ensembles.gradient import (
    BoostedScores,
    GradientBoosted,
    GradientRound,
    probability,
    sums_at,
    targets_of,
)
from tutor.calculator.numbers import written as w
from tutor.calculator.numbers.written import Form
from tutor.calculator.tree.node import Node
from tutor.dataset import decimal_text
from tutor.document.blocks import Table, TreeFigure
from tutor.document.maths import decimals
from tutor.document.maths.chains import Chain
from tutor.document.maths.latex import display, inline
from tutor.document.pictures.boxes import Box
from tutor.document.steps import Flow, Step
from tutor.pages.steps.ensembles.boosting import search
from tutor.pages.steps.ensembles.trees import TreeStage, abridged, side_by_side, tree_view
from tutor.pages.steps.parts import RowColumn, by_row, computed, figure, section
from tutor.pages.steps.tree.boxes import outline
from tutor.pages.steps.tree.candidate import working
from tutor.pages.steps.tree.conventions import conventions, rounding
from tutor.pages.steps.tree.data import data_table, the_table
from tutor.pages.steps.tree.prediction import score
from tutor.pages.steps.tree.tree import accuracy
from tutor.pages.steps.view import SolutionView

_MOST_TREES = 6
"""In a formula, or side by side in a table."""


@dataclass(frozen=True)
class GradientSteps:
    view: SolutionView
    model: GradientBoosted

    def solution(self, work: Callable[[SolutionView, Node], object]) -> Flow:
        view, rounds = self.view, self.model.rounds
        t, plan, predicted = view.t, view.plan, view.working.predicted
        fewer = rounds[plan.compared :] and t("boost.abridged", n=plan.compared, all=len(rounds))
        steps = [
            abridged(view, self.model.roots, fewer),
            plan.tables and the_table(view, None if plan.thorough else rounding(view)),
            plan.thorough and conventions(view),
            plan.tables and section("boosting", t("boost.method"), plan.ideas and t("boost.idea"), self.opening()),
            *map(self.round, range(1, len(rounds[: plan.compared]) + 1)),
            section("tree", t("boost.model"), self.combined()),
            isinstance(predicted, BoostedScores)
            and section("predictions", t("predict.heading"), self.predictions(predicted)),
        ]
        return Flow(filter(None, steps))

    def boxes(self, most_leaves: int, count: int | None = None) -> list[Box]:
        trees = ((f"× {self.rate}", self.tree_boxes(root, most_leaves)) for root in self.model.roots[:count])
        boxes = side_by_side("f(x)", trees)
        boxes[0].lines = [decimals.equation("f₀", self.model.start.number, self.view.settings.digits)]
        return boxes

    def stated(self) -> Flow:
        t, settings = self.view.t, self.view.settings
        start = t(f"gradient.start.{'mean' if settings.start is None else 'given'}.{self.kind}", start=self.given_start)
        return Flow([self.method(), t.paragraph(start, t("gradient.rounds", n=settings.boost))])

    def key_picture(self, count: int) -> TreeFigure:
        return TreeFigure(self.boxes(self.view.plan.leaves, count), self.view.t("key.the_trees"))

    def stages(self, count: int) -> list[TreeStage]:
        t, every, label = self.view.t, range(len(self.view.dataset)), self.view.t.plain("step.every_row")
        rounds = [
            TreeStage(
                t("boost.round", n=n), [self.residuals(n), self.leaves(n), self.update(n)], every, label, f"round-{n}"
            )
            for n in range(1, len(self.model.rounds[:count]) + 1)
        ]
        start = TreeStage(t("boost.method"), [self.opening()], every, label, "boosting")
        return [start, *rounds, TreeStage(t("boost.model"), [self.combined()], every, label, "tree")]

    @property
    def kind(self) -> str:
        return "numbers" if self.view.settings.regression else "classes"

    @property
    def rate(self) -> str:
        return decimals.cell(self.view.settings.learning_rate)

    @property
    def given_start(self) -> str:
        return decimals.cell(self.view.settings.start)

    def column(self, name: str, numbers: Sequence[Fraction]) -> RowColumn:
        return inline(name), [figure(self.view, number) for number in numbers[: self.view.plan.rows]]

    def coding(self) -> Flow:
        """How two classes become numbers."""
        if self.view.settings.regression:
            return Flow()
        plus, minus = signs(self.view.dataset.target)
        odds = display(r"p = \frac{1}{1 + \exp(-f(x))}")
        return Flow([self.view.t("gradient.coding", plus=plus, minus=minus), odds])

    def method(self) -> Flow:
        t, regression = self.view.t, self.view.settings.regression
        leaf = [] if regression else [r"c &= \frac{\sum r}{\sum p (1 - p)}"]
        formulas = display([*leaf, r"f_m(x) &= f_{m-1}(x) + \nu T_m(x)"])
        return Flow([self.coding(), t(f"gradient.method.{self.kind}", rate=inline(rf"\nu = {self.rate}")), formulas])

    def opening(self) -> Flow:
        view, is_given = self.view, self.view.settings.start is not None
        lead = view.t(f"gradient.start.{'given' if is_given else 'mean'}.{self.kind}", start=self.given_start)
        is_said = is_given and view.settings.regression
        return Flow(
            [self.method(), lead, None if is_said else working(view, [Chain("f_0", self.model.start, terse=True)])]
        )

    def round(self, number: int) -> Step:
        """A hand-out compares the candidates of the first round, and gives only the outcome of the others."""
        view, round = self.view, self.model.rounds[number - 1]
        is_worked = number == 1 or view.plan.thorough
        body = [self.residuals(number), self.search(number) if is_worked else self.choices(round.grown)]
        body += [self.leaves(number), self.picture(number) if is_worked else None, self.update(number)]
        return section(f"round-{number}", view.t("boost.round", n=number), *body, kind="round")

    def residuals(self, number: int) -> Flow:
        """Those of a later round stand in the table of the round before."""
        view, t, before = self.view, self.view.t, self.model.rounds[number - 1].before
        if number > 1:
            was_exact = not self.model.rounds[number - 2].before.settings.approximate
            return Flow([t("boost.approximate")] * (was_exact and before.settings.approximate))
        predicted = self.column("f_0" if view.settings.regression else "p_0", before.values)
        table = by_row(view, view.dataset, [self.targets(), predicted, *self.derivatives(1)])
        return Flow([t("gradient.residuals"), table])

    def targets(self) -> RowColumn:
        view = self.view
        return inline("y"), list(map(decimal_text, targets_of(view.dataset)[: view.plan.rows]))

    def derivatives(self, number: int) -> list[RowColumn]:
        """What the round of this number is fitted to."""
        fitted = self.model.rounds[number - 2].after if number > 1 else self.model.rounds[0].before
        return [self.column(f"r_{{{number}}}", fitted.residuals)]

    def search(self, number: int) -> object:
        return search(tree_view(self.view, self.model.rounds[number - 1].root), number)

    def choices(self, root: Node) -> Markup:
        own, t = tree_view(self.view, root), self.view.t
        splits = [
            t("gradient.choice", test=node.chosen.split, value=figure(own, self.judged(node)))
            for node in root.walk()
            if node.chosen
        ]
        return t("gradient.choices", splits=t.join(splits, "semicolon", own.plan.items)) if splits else Markup()

    def judged(self, node: Node) -> Fraction:
        assert node.chosen
        return node.chosen.remainder.number.rational_part

    def leaf(self, node: Node) -> tuple[Callable[..., Form], Sequence[Fraction]]:
        """Its value's formula, and the numbers to put in."""
        return w.Share, sums_at(node)

    def leaves(self, number: int) -> Flow:
        own, t = tree_view(self.view, self.model.rounds[number - 1].root), self.view.t
        rows = []
        for node in own.ruled_leaves:
            write, numbers = self.leaf(node)
            value = computed(own, "c", node.votes[0], write, *numbers).row.replace("&", "")
            conditions = t.join(own.conditions(node), "and", own.plan.items) or t("node.the_root")
            rows.append([conditions, own.row_list(node.sample), inline(value)])
        header = [t("gradient.leaf", tree=inline(f"T_{{{number}}}")), t("candidate.rows"), t("gradient.value")]
        cut = t("tree.rules_cut", n=len(rows)) if own.leaves[len(rows) :] else None
        return Flow([Table(header, [False] * 3, rows), cut])

    def tree_boxes(self, root: Node, most_leaves: int) -> list[Box]:
        boxes = outline(tree_view(self.view, root), root, most_leaves)
        for box in boxes:
            box.link = ""
        return boxes

    def picture(self, number: int) -> TreeFigure:
        boxes = self.tree_boxes(self.model.rounds[number - 1].root, self.view.plan.leaves)
        return TreeFigure(boxes, self.view.t("boost.tree", name=inline(f"T_{{{number}}}(x)")))

    def update(self, number: int) -> Flow:
        view, t, round = self.view, self.view.t, self.model.rounds[number - 1]
        columns = [self.targets(), self.column(f"T_{{{number}}}", round.outputs)]
        columns.append(self.column(f"f_{{{number}}}", round.after.scores))
        columns += [] if view.settings.regression else [self.column(f"p_{{{number}}}", round.after.values)]
        columns += self.derivatives(number + 1)
        loss = t(f"gradient.loss.{self.kind}", loss=round.after.loss.shown)
        example = [t("gradient.update", row=view.dataset.labels[0]), working(view, [self._updated(round, number)])]
        return Flow([*example * (number == 1 or view.plan.thorough), by_row(view, view.dataset, columns), loss])

    def _updated(self, round: GradientRound, number: int) -> Chain:
        def write(score: Form, output: Form) -> Form:
            return w.plus([score, w.times(w.amount(Fraction(self.rate)), output)])

        name = f"f_{{{number}}}"
        return computed(self.view, name, round.after.scores[0], write, round.before.scores[0], round.outputs[0])

    def combined(self) -> Flow:
        view, t, fit, digits = self.view, self.view.t, self.view.working.fit, self.view.settings.digits
        terms = [f"T_{{{number}}}(x)" for number in range(1, len(self.model.rounds) + 1)]
        terms = [*terms[:2], r"\ldots", terms[-1]] if terms[3:] else terms
        trees = f"({' + '.join(terms)})" if terms[1:] else terms[0]
        formula = display([f"f(x) &{decimals.ending(self.model.start.number, digits)} + {self.rate} {trees}"])
        if view.settings.regression:
            about = t("boost.error", error=decimals.about(fit.squared_error, digits))
        else:
            plus, minus = signs(view.dataset.target)
            wrong = fit.wrong and t("tree.wrong", rows=view.label_list(view.dataset, fit.wrong))
            tie = 0 in self.model.rounds[-1].after.scores and t("boost.tie", name=view.dataset.target.categories[0])
            about = t.paragraph(t("boost.sign", plus=plus, minus=minus), tie, accuracy(view, fit), wrong)
        unseen = len(self.model.rounds) > view.plan.compared  # then the page has not given every tree
        return Flow([formula, self.key_picture(_MOST_TREES) if unseen else None, about])

    def predictions(self, scores: BoostedScores) -> Flow:
        view, t, rows, most = self.view, self.view.t, scores.rows, self.view.plan.rows
        trees = enumerate(scores.outputs, 1) if len(scores.outputs) <= _MOST_TREES else ()
        columns = [*(self.column(f"T_{{{n}}}", outputs) for n, outputs in trees), self.column("f(x)", scores.scores)]
        if not view.settings.regression:
            columns.append(self.column("p", [probability(f) for f in scores.scores[:most]]))
            columns.append((t("predict.predicted"), scores.predictions[:most]))
        if rows.target:
            columns.append((t("predict.actual"), decimals.cells(rows.target, most)))
        summary = score(view, scores) if scores.pairs else None
        return Flow([t("boost.predict"), data_table(view, rows), by_row(view, rows, columns), summary])
