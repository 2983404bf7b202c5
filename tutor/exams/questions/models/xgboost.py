"""A round of XGBoost: the root's similarity, the best gain and the pruning, and then as in gradient boosting."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import ClassVar

from tutor.calculator.ensembles.gradient import GradientBoosted, sums_at
from tutor.calculator.ensembles.xgboost import pruning_decisions
from tutor.calculator.pruning.rule import leaves
from tutor.calculator.tree.candidates import Candidate
from tutor.calculator.tree.measures import Tally
from tutor.document.maths import decimals
from tutor.exams.answers import Answer, Number
from tutor.exams.questions.kind import Asks, Credit, Effort, Page
from tutor.exams.questions.models.gradient import GradientAsk
from tutor.exams.tolerance.replay import RoundByHand
from tutor.exams.variants.fairness import some
from tutor.messages import Message


class XGBoostAsk(GradientAsk):
    name = "xgboost"
    models = ("xgboost",)
    efforts: ClassVar[Mapping[str, Effort]] = {
        "similarity": Effort(2, 4),
        "gain": Effort(2, 3),
        "leaves": Effort(2, 6),
        **{of: GradientAsk.efforts[of] for of in ("split", "leaf", "score", "tree")},
    }

    @classmethod
    def default_parts(cls, model: GradientBoosted, number: int) -> list[str]:
        return ["similarity", "split", "gain", *["leaves"] * bool(model.start.settings.gamma), "leaf", "score"]

    def answer(self, paper: Asks) -> Answer:
        match self.of:
            case "similarity":
                return self._similarity()
            case "gain":
                return self._gain()
            case "leaves":
                return self.count(len(leaves(self.round.root)), {"not-pruned": len(leaves(self.round.grown))})
        return super().answer(paper)

    def _unshrunk(self, tally: Tally) -> Fraction:
        residuals, hessians = sums_at(self.node, tally)
        return residuals**2 / (hessians or 1)

    def _similarity(self) -> Number:
        node, residuals = self.node, self.round.before.residuals
        squares = sum(weight * residuals[row] ** 2 for row, weight in node.sample.members())
        below = sums_at(node)[1] + (self.settings.lambda_ or 0)
        mistakes = {"no-lambda": self._unshrunk(node.sample.tally), "squares-summed": squares / (below or Fraction(1))}
        value = node.impurity.number.rational_part
        return self.figure(value, lambda hand: self.by_hand[hand].similarity(node.sample.rows), mistakes)

    def _gain(self) -> Number:
        best = self.node.chosen
        assert best
        value = best.gain.number.rational_part
        mistakes = {"no-parent": best.remainder.number.rational_part, "with-half": value / 2}
        mistakes["no-lambda"] = sum(map(self._unshrunk, best.tallies)) - self._unshrunk(self.node.sample.tally)
        return self.figure(value, lambda hand: self.by_hand[hand].gain(best), mistakes)

    def leaf_mistakes(self) -> dict[str, Fraction]:
        residuals, hessians = sums_at(self.leaf)
        return {"no-lambda": residuals / (hessians or 1), "sum-for-leaf": residuals}

    def merit(self, own: RoundByHand, candidate: Candidate) -> float:
        return own.gain(candidate)

    def flaws(self, answer: Answer, id: str) -> Iterator[Message]:
        """Her rounded gain may also fall on the other side of γ."""
        yield from super().flaws(answer, id)
        for node, is_cut in pruning_decisions(self.round.grown).items() if self.of in ("leaves", "leaf") else ():
            gains = (own.gain(node.chosen) for own in self.by_hand.values() if node.chosen)
            if any((gain < float(self.settings.gamma or 0)) != is_cut for gain in gains):
                yield Message("fairness.close_stop", rows=some(node.rows))

    @property
    def may_repeat(self) -> bool:
        return self.of in ("leaves", "score")

    def scheme(self, page: Page, paper: Asks) -> list[Credit]:
        t, digits, best = page.t, self.settings.digits, self.node.chosen
        if self.of in ("similarity", "leaf"):
            residuals, hessians = sums_at(self.leaf if self.of == "leaf" else self.node)
            g, h = (decimals.rounded(x, digits)[1] for x in (-residuals, hessians))
            return [Credit(t("key.step.g_and_h", g=g, h=h))]
        if self.of in ("gain", "split") and best:
            return [Credit(t("key.step.similarities", values=t.join(part.shown for part in best.remainder.parts)))]
        if self.of == "leaves":
            gains = t.join(node.chosen.gain.shown for node in self.round.grown.walk() if node.chosen)
            return [Credit(t("key.step.gains", values=gains))] if gains else []
        return super().scheme(page, paper)
