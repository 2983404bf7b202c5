"""A figure of a node itself: its impurity, its mean, or C4.5's average of its features' gains."""

from functools import cached_property

from markupsafe import Markup

from tutor.calculator.numbers.quantities import Quantity, SquaredError
from tutor.document.maths import decimals
from tutor.exams.paper.blueprint import Request, UnaskableError
from tutor.exams.paper.lookup import Lookup
from tutor.exams.questions.figure import FigureAsk
from tutor.exams.questions.kind import MOST_LISTED, Asks, Credit, Effort, Needs, Page, TableAsk
from tutor.exams.questions.score import GainScore
from tutor.exams.tolerance.misreading import Recount
from tutor.messages import Message, flag


class Impurity(FigureAsk):
    name = "impurity"
    keys = ("at",)
    needs = Needs.MEASURING

    @classmethod
    def parts(cls, request: Request, lookup: Lookup) -> list[TableAsk]:
        node, place = lookup.node(request)
        return [cls(node=node, at=place)]

    @property
    def quantity(self) -> Quantity:
        return self.node.impurity

    @property
    def counts(self) -> tuple[tuple[int, ...], ...]:
        return (self.node.sample.tally,) if self.is_counted else ()

    def effort(self, paper: Asks) -> Effort:
        return Effort(2, 2)

    def prompt(self, page: Page) -> Markup:
        return page.say("paper.ask_impurity.named" if self.at else "paper.ask.impurity", self, symbol=page.symbol(self))

    def scheme(self, page: Page, paper: Asks) -> list[Credit]:
        t, node = page.t, self.node
        rows = self.at and t("key.step.rows", rows=t.join(node.rows, limit=2 * MOST_LISTED))
        if isinstance(error := node.impurity, SquaredError):
            facts = t("key.step.sums", n=decimals.weight(node.weight), sum=decimals.amount(error.sum_y))
        else:
            facts = t("key.step.counts", counts=" : ".join(decimals.weight(n) for n in node.counts.values() if n))
        return [Credit(t.join(filter(None, [rows, facts]), "clauses"))]

    def recounts(self, lookup: Lookup) -> list[Recount]:
        return lookup.recounts(self.node, self.at, ())


class NodeMean(Impurity):
    name = "mean"

    @classmethod
    def parts(cls, request: Request, lookup: Lookup) -> list[TableAsk]:
        if not lookup.working.settings.regression:
            raise UnaskableError(request, "asks", Message("asking.needs", flag=flag("criterion", "squared-error")))
        return super().parts(request, lookup)

    @cached_property
    def quantity(self) -> Quantity:
        assert isinstance(self.node.impurity, SquaredError)
        return self.node.impurity.mean

    def effort(self, paper: Asks) -> Effort:
        return Effort(1, 2)

    def prompt(self, page: Page) -> Markup:
        return page.say("paper.ask.mean", self)


class AverageGain(FigureAsk):
    name = "average_gain"
    keys = ("at",)
    needs = Needs.A_SCORE

    @classmethod
    def parts(cls, request: Request, lookup: Lookup) -> list[TableAsk]:
        if not lookup.working.settings.average_gain:
            raise UnaskableError(
                request,
                "asks",
                Message("asking.needs", flag=[flag("criterion", "gain-ratio"), flag("average_gain", True)]),
            )
        node, place = lookup.inner_node(request)
        return [cls(node=node, at=place)]

    @property
    def quantity(self) -> Quantity:
        assert self.node.choice and self.node.choice.average
        return self.node.choice.average

    def effort(self, paper: Asks) -> Effort:
        scored = any(isinstance(other, GainScore) and other.node is self.node for other in paper.values())
        return Effort(2, 3) if scored else Effort(4, 12)

    def prompt(self, page: Page) -> Markup:
        return page.say("paper.ask.average_gain", self)

    def scheme(self, page: Page, paper: Asks) -> list[Credit]:
        gains = page.t.join((gain.shown for gain in self.quantity.operands), limit=MOST_LISTED)
        return [Credit(page.t("key.step.gains", values=gains))]
