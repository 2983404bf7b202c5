"""The teacher's own question, which she marks by hand against her own answer."""

from dataclasses import dataclass

from tutor.exams.answers import ByHand
from tutor.exams.paper.blueprint import Request
from tutor.exams.questions.kind import Asks, Effort, WordAsk


@dataclass(frozen=True, eq=False, kw_only=True)
class FreeText(WordAsk):
    model_answer: str

    name = "text"
    keys = ("answer",)

    @classmethod
    def parts(cls, request: Request) -> list[WordAsk]:
        return [cls(text=request.wording, model_answer="\n".join(request.texts("answer")))]

    def answer(self, paper: Asks) -> ByHand:
        return ByHand(shown=self.model_answer)

    def effort(self, paper: Asks) -> Effort:
        return Effort(2, 4)
