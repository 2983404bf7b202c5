"""XGBoost's round: gradients, similarities and gains, pruning by γ, and the leaves. The rest is gradient boosting's."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from markupsafe import Markup

from tutor.calculator.ensembles.gradient import sums_at
from tutor.calculator.ensembles.xgboost import pruning_decisions
from tutor.calculator.numbers import written as w
from tutor.calculator.numbers.written import Form
from tutor.calculator.tree.candidates import Candidate
from tutor.calculator.tree.measures import Tally
from tutor.calculator.tree.node import Node, Stop
from tutor.document.blocks import Table
from tutor.document.escape import bold
from tutor.document.maths import decimals
from tutor.document.maths.chains import Chain
from tutor.document.maths.latex import display, inline
from tutor.document.pictures.boxes import Box
from tutor.document.steps import Flow, bullets
from tutor.pages.steps.ensembles.gradient import GradientSteps
from tutor.pages.steps.ensembles.trees import tree_view
from tutor.pages.steps.parts import RowColumn, computed, figure, place_of
from tutor.pages.steps.tree.candidate import working
from tutor.pages.steps.tree.conventions import least_branch
from tutor.pages.steps.view import SolutionView

_MOST_CANDIDATES = 16


class XGBoostSteps(GradientSteps):
    def method(self) -> Flow:
        t, settings = self.view.t, self.view.settings
        values = {r"\lambda": settings.lambda_, r"\gamma": settings.gamma, r"\eta": settings.learning_rate}
        formulas = [
            r"S &= \frac{G^2}{H + \lambda}",
            r"\mathrm{Gain} &= S_L + S_R - S",
            r"c &= -\frac{G}{H + \lambda}",
            r"f_m(x) &= f_{m-1}(x) + \eta T_m(x)",
        ]
        given = t.join(inline(f"{name} = {decimals.cell(value)}") for name, value in values.items())
        lead = t.paragraph(t(f"xgboost.derivatives.{self.kind}"), t("xgboost.method"))
        return Flow([self.coding(), lead, display(formulas), t("xgboost.rules", settings=given)])

    def derivatives(self, number: int) -> list[RowColumn]:
        fitted = self.model.rounds[number - 2].after if number > 1 else self.model.rounds[0].before
        columns = [self.column(f"g_{{{number}}}", [-r for r in fitted.residuals])]
        return columns + ([] if self.view.settings.regression else [self.column(f"h_{{{number}}}", fitted.hessians)])

    def judged(self, node: Node) -> Fraction:
        assert node.chosen
        return node.chosen.gain.number.rational_part

    def leaf(self, node: Node) -> tuple[Callable[..., Form], Sequence[Fraction]]:
        residuals, hessians = sums_at(node)
        return lambda g, h: w.minus(w.Share(g, self._ridged(h))), (-residuals, hessians)

    def _ridged(self, hessians: Form) -> Form:
        return w.plus([hessians, w.amount(self.view.settings.lambda_ or 0)])

    def search(self, number: int) -> Flow:
        own = tree_view(self.view, grown := self.model.rounds[number - 1].grown)
        return Flow(self.node(own, node, number == 1) for node in own.nodes or [grown])

    def node(self, own: SolutionView, node: Node, is_first: bool) -> Flow:
        t, lines = own.t, [self._similarity("S", node, node.sample.tally)]
        title = bold(t("xgboost.node", place=place_of(own, node), rows=own.row_list(node.sample)))
        if not node.choice:
            return Flow([title, working(own, lines), t("xgboost.no_split")])
        winner, steps = node.choice.winner, Flow([title, working(own, lines)])
        if own.plan.thorough or (own.plan.worked and is_first and not node.depth):
            steps += [t("xgboost.example", test=winner.split), working(own, self._gain(node, winner))]
        is_whole = node.choice.size <= (own.plan.candidates if own.plan.thorough else _MOST_CANDIDATES)
        listed = node.candidates if is_whole else node.choice.leaders[: own.plan.items]
        fewer = () if is_whole else (t("node.candidates", n=node.choice.size), t("node.strongest", n=len(listed)))
        steps.append(t.paragraph(not node.depth and least_branch(own), *fewer))
        return Flow([*steps, self._candidates(node, listed), self._verdict(node)])

    def _similarity(self, name: str, node: Node, tally: Tally) -> Chain:
        value = node.sample.problem.measure.impurity(tally, 1).number.rational_part
        residuals, hessians = sums_at(node, tally)
        return computed(
            self.view, name, value, lambda g, h: w.Share(w.Square(g), self._ridged(h)), -residuals, hessians
        )

    def _gain(self, node: Node, candidate: Candidate) -> list[Chain]:
        sides = [
            self._similarity(name, node, tally) for name, tally in zip(("S_L", "S_R"), candidate.tallies, strict=True)
        ]
        numbers = (x.number.rational_part for x in (*candidate.remainder.parts, node.impurity))

        def write(left: Form, right: Form, whole: Form) -> Form:
            return w.plus([left, right, w.minus(whole)])

        return [*sides, computed(self.view, r"\mathrm{Gain}", candidate.gain.number.rational_part, write, *numbers)]

    def _candidates(self, node: Node, candidates: Sequence[Candidate]) -> Table:
        view, t, digits = self.view, self.view.t, self.view.settings.digits
        assert node.choice
        rows = []
        for candidate in candidates:
            sums = (sums_at(node, tally) for tally in candidate.tallies)
            is_best = candidate.index == node.choice.winner.index
            row: list[object] = [bold(candidate.split, is_best), bold(figure(view, candidate.gain.number), is_best)]
            for (residuals, hessians), branch in zip(sums, candidate.branches, strict=True):
                row += [decimals.rounded(x, digits)[1] for x in (-residuals, hessians, branch.impurity.number)]
            rows.append(row)
        header = [t("compare.candidate"), t("xgboost.gain"), *(inline(f"{x}_{side}") for side in "LR" for x in "GHS")]
        return Table(header, [False] + [True] * 7, rows, "candidates")

    def _verdict(self, node: Node) -> Markup:
        t = self.view.t
        assert node.choice
        if node.stop is Stop.ZERO_GAIN:
            return t("xgboost.no_gain")
        tied = node.tied and t("xgboost.tie", names=t.quoted((c.split for c in node.tied), self.view.plan.items))
        return t.paragraph(t("xgboost.best", test=node.choice.winner.split), tied)

    def leaves(self, number: int) -> Flow:
        """After the pruning, if there is any."""
        own, t = tree_view(self.view, grown := self.model.rounds[number - 1].grown), self.view.t
        decisions = pruning_decisions(grown)
        lines = [
            t(
                "xgboost.cut" if is_cut else "xgboost.keep",
                test=node.chosen and node.chosen.split,
                gain=figure(own, self.judged(node)),
            )
            for node, is_cut in list(decisions.items())[: own.plan.items]
        ]
        spared = any(node.children and node not in decisions for node in grown.walk()) and t("xgboost.spared")
        lead = t("xgboost.pruning", gamma=inline(rf"\gamma = {decimals.cell(own.settings.gamma)}"))
        return Flow([*([lead, bullets(lines), spared or None] if lines else []), super().leaves(number)])

    def tree_boxes(self, root: Node, most_leaves: int) -> list[Box]:
        boxes, digits = super().tree_boxes(root, most_leaves), self.view.settings.digits
        for box in boxes:
            if box.node:
                box.impurity = decimals.equation("S", box.node.impurity.number, digits)
            if box.node and box.node.chosen:
                box.lines.append(decimals.equation(self.view.t.plain("xgboost.gain"), self.judged(box.node), digits))
        return boxes
