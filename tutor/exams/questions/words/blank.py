"""A sentence of the teacher's with blanks to fill. Each blank is a part."""

import re
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from tutor.document.wording import Wording
from tutor.exams.answers import Filled
from tutor.exams.key import Question
from tutor.exams.paper.blueprint import Request, UnaskableError
from tutor.exams.questions.kind import Asks, Effort, WordAsk
from tutor.messages import Message

_BLANK = re.compile("_{3,}|＿{2,}")


@dataclass(frozen=True, eq=False, kw_only=True)
class Blank(WordAsk):
    accepted: tuple[str, ...]
    place: int | None = None
    """Among the blanks of its sentence, from 1, if that has several."""
    reason: str = ""

    name = "blank"
    keys = ("answer", "reason")

    @classmethod
    def parts(cls, request: Request) -> list[WordAsk]:
        count, given = len(_BLANK.findall(request.wording)), request.own.get("answer")
        each = given if count > 1 and isinstance(given, list) else [given]
        answers = [request.texts("answer", words) for words in each if words is not None]
        if len(answers) != max(count, 1) or not all(words and all(words) for words in answers):
            raise UnaskableError(request, "answer", Message("asking.bad_blanks", n=max(count, 1)))
        text, reason = _BLANK.sub("_" * 10, request.wording), " ".join(request.texts("reason"))
        return [
            cls(text=text, accepted=words, place=place if count > 1 else None, reason=reason)
            for place, words in enumerate(answers, start=1)
        ]

    def answer(self, paper: Asks) -> Filled:
        return Filled(shown=self.accepted[0], accepted=self.accepted, reason=self.reason)

    def effort(self, paper: Asks) -> Effort:
        return Effort(1, 0 if _BLANK.search(self.text) else 1)

    def facts(self) -> dict[str, Any]:
        return super().facts() | {"of": self.place and str(self.place)}

    @classmethod
    def subject(cls, question: Question, t: Wording) -> str | None:
        return question.of and t.plain("paper.which.blank", n=question.of)

    @classmethod
    def which(cls, question: Question, t: Wording) -> Markup | None:
        return t("paper.which.blank", n=question.of)
