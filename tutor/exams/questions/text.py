"""The teacher's own question, which she marks by hand against her own answer."""

from dataclasses import dataclass

from markupsafe import Markup

from tutor.exams.answers import ByHand
from tutor.exams.paper.blueprint import Request, UnaskableError
from tutor.exams.paper.lookup import Lookup
from tutor.exams.questions.kind import Ask, Asks, Effort, Needs, Page
from tutor.messages import Message


@dataclass(frozen=True, eq=False, kw_only=True)
class FreeText(Ask):
    model_answer: str

    name = "text"
    keys = ("answer",)
    needs = Needs.NOTHING
    any_model = True

    @classmethod
    def parts(cls, request: Request, lookup: Lookup) -> list[Ask]:
        if not request.text:
            raise UnaskableError(request, "text", Message("asking.no_text"))
        return [cls(node=lookup.root, model_answer=request.answer or "")]

    def answer(self, paper: Asks) -> ByHand:
        return ByHand(shown=self.model_answer)

    def effort(self, paper: Asks) -> Effort:
        return Effort(2, 4)

    def prompt(self, page: Page) -> Markup:
        """Her `text` is all of it."""
        return Markup()
