"""Choosing a depth: the training and held-out error at one depth, and the best of all."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from statistics import fmean
from typing import ClassVar, Self

from markupsafe import Markup

from tutor.calculator.curve import Curve, Errors, HoldOut
from tutor.calculator.tree.node import cut_back
from tutor.calculator.tree.predict import TreeEvaluation
from tutor.dataset import Dataset
from tutor.document.maths import decimals
from tutor.exams.answers import Answer
from tutor.exams.key import Question
from tutor.exams.paper.blueprint import Request, UnaskableError
from tutor.exams.paper.lookup import Lookup
from tutor.exams.questions.kind import MOST_LISTED, Asks, Credit, Effort, Page, Wishes
from tutor.exams.questions.models.in_parts import AskInParts
from tutor.exams.tolerance.replay import Hand
from tutor.exams.variants.fairness import flaws
from tutor.messages import Message, flag


@dataclass(frozen=True, eq=False, kw_only=True)
class DepthAsk(AskInParts):
    curve: Curve

    name = "depth"
    keys = ("of", "depth")
    efforts: ClassVar[Mapping[str, Effort]] = {"training": Effort(2, 3), "held-out": Effort(2, 4), "best": Effort(3, 8)}

    @classmethod
    def parts(cls, request: Request, lookup: Lookup) -> list[Self]:
        if not (curve := lookup.working.curve):
            raise UnaskableError(request, "asks", Message("asking.needs", flag=flag("curve")))
        depth = request.own.get("depth", 1)
        if type(depth) is not int or depth not in curve.depths:
            raise UnaskableError(request, "depth", Message("asking.no_depth", n=curve.depths[-1]))
        names = cls.chosen(request, list(cls.efforts))
        return [cls(node=lookup.root, curve=curve, of=of, number=None if of == "best" else depth) for of in names]

    @classmethod
    def stored_request(cls, question: Question) -> Request:
        return Request(cls.name, (str(question.of),), own={"depth": question.round or 0})

    @classmethod
    def wishes(cls, request: Request, like: Dataset) -> Wishes:
        return Wishes(one_decision=True)

    @property
    def starts_from_tree(self) -> bool:
        return bool(self.curve.validation)

    @property
    def may_repeat(self) -> bool:
        """Shares of a few rows often agree."""
        return True

    def _errors(self, fold: HoldOut) -> Errors:
        return fold.training if self.of == "training" else fold.held_out

    def answer(self, paper: Asks) -> Answer:
        curve, depth = self.curve, self.number
        if depth is None:
            fits = [error.value for error in curve.training]
            return self.count(curve.best[0], {"by-training": fits.index(min(fits)), "other-tie": curve.best[-1]})
        own, other = (curve.training, curve.held_out) if self.of == "training" else (curve.held_out, curve.training)
        value = own[depth].number.rational_part
        mistakes = {f"not-{self.of}": other[depth].number.rational_part}
        if depth:
            mistakes["root-as-one"] = own[depth - 1].number.rational_part
        if not self.settings.regression:
            mistakes["accuracy-for-error"] = 1 - value

        def work(hand: Hand) -> float:
            return fmean(hand.result(self._by_hand(fold, depth, hand)) for fold in curve.folds)

        return self.figure(value, work, mistakes)

    def _by_hand(self, fold: HoldOut, depth: int, hand: Hand) -> float:
        """A squared error comes from the leaves' means as she wrote them."""
        errors = self._errors(fold)
        if not self.settings.regression:
            return float(errors.rate(depth))
        rows = (self.of == "held-out" and self.curve.validation) or fold.root.sample.problem.dataset
        tree = cut_back(fold.root, {node.number for node in fold.root.walk() if node.depth == depth})
        pairs = TreeEvaluation(tree, rows).pairs
        gaps = {row: float(pairs[row][0] or 0) - hand.result(float(pairs[row][1] or 0)) for row in errors.rows}
        return sum(float(rows.weight(row)) * hand.step(gap**2) for row, gap in gaps.items()) / float(errors.total)

    def flaws(self, answer: Answer, id: str) -> Iterator[Message]:
        """Each fold's tree is grown by hand, as far as the question goes."""
        for fold in () if self.curve.validation or self.of == "training" else self.curve.folds:
            yield from flaws(fold.root, self.number)

    def is_worth_drawing(self) -> bool:
        """The deepest tree would be the guess of one who looks only at the training error."""
        return self.of != "best" or 0 < self.curve.best[0] < self.curve.depths[-1] or not self.curve.validation

    def effort(self, paper: Asks) -> Effort:
        marks, lines = self.efforts[self.of]
        return (
            Effort(marks, lines) if self.curve.validation else Effort(2 * marks, min(lines * len(self.curve.folds), 30))
        )

    def prompt(self, page: Page) -> Markup:
        return page.say(f"paper.ask_depth.{self.of}", self, n=self.number)

    def scheme(self, page: Page, paper: Asks) -> list[Credit]:
        t, depth = page.t, self.number
        if depth is None:
            values = t.join((error.shown for error in self.curve.held_out), limit=2 * MOST_LISTED)
            return [Credit(t("key.step.curve", values=values), 2)]
        each = map(self._errors, self.curve.folds)
        shares = (f"{decimals.weight(Fraction(own.sum_at(depth)))}/{decimals.weight(own.total)}" for own in each)
        return [Credit(t("key.step.errors", values=t.join(shares, limit=MOST_LISTED)))]
