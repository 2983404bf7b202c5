"""A statement of the teacher's, which is true or false."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from markupsafe import Markup

from tutor.document.wording import Wording
from tutor.exams.answers import TrueOrFalse
from tutor.exams.paper.blueprint import Request, UnaskableError
from tutor.exams.questions.kind import Asks, Effort, WordAsk
from tutor.messages import Message, translated

if TYPE_CHECKING:
    from tutor.exams.paper.dealer import Dealer


@dataclass(frozen=True, eq=False, kw_only=True)
class Statement(WordAsk):
    is_true: bool
    reason: str = ""
    lang: str = "en"

    name = "true-false"
    keys = ("answer", "reason")

    @classmethod
    def parts(cls, request: Request) -> list[WordAsk]:
        if not isinstance(is_true := request.own.get("answer"), bool):
            raise UnaskableError(request, "answer", Message("asking.not_switch"))
        return [cls(text=request.wording, is_true=is_true, reason=" ".join(request.texts("reason")))]

    def dealt(self, dealer: "Dealer") -> WordAsk:
        return replace(self, lang=dealer.lang)

    def answer(self, paper: Asks) -> TrueOrFalse:
        words = tuple(translated(Message(f"asking.{word}"), self.lang) for word in ("true", "false"))
        right = words[not self.is_true]
        return TrueOrFalse(shown=right, accepted=(right,), choices=words, reason=self.reason)

    def effort(self, paper: Asks) -> Effort:
        return Effort(1, 0)

    def instruction(self, t: Wording) -> Markup | None:
        return t("paper.true_or_false")
