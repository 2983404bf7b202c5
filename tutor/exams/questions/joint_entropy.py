"""H(X, Y), of a joint distribution."""

from functools import cached_property

from markupsafe import Markup

from tutor.calculator.numbers.quantities import Entropy, Quantity
from tutor.exams.paper.blueprint import Request, UnaskableError
from tutor.exams.paper.lookup import Lookup
from tutor.exams.questions.figure import FigureAsk
from tutor.exams.questions.kind import Asks, Effort, Needs, Page, TableAsk
from tutor.messages import Message


class JointEntropy(FigureAsk):
    name = "joint-entropy"
    needs = Needs.MEASURING

    @classmethod
    def parts(cls, request: Request, lookup: Lookup) -> list[TableAsk]:
        if not lookup.is_joint:
            raise UnaskableError(request, "asks", Message("asking.needs", flag="joint"))
        return [cls(node=lookup.root)]

    @cached_property
    def quantity(self) -> Quantity:
        sample, cells = self.node.sample, self.node.candidates[0].tallies
        return Entropy(sample.problem.settings, tuple(count for row in cells for count in row), sample.scale)

    def effort(self, paper: Asks) -> Effort:
        return Effort(2, 3)

    def prompt(self, page: Page) -> Markup:
        return page.say("paper.ask.joint-entropy", self)
