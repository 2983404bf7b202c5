"""What the kinds share whose `of` names one of several things to ask about a model."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar

from markupsafe import Markup

from tutor.calculator.settings import Settings
from tutor.document.wording import Wording
from tutor.exams.answers import Count, Number, Wrong
from tutor.exams.key import Question
from tutor.exams.paper.blueprint import EVERY, Request, UnaskableError
from tutor.exams.paper.lookup import Lookup
from tutor.exams.questions.kind import Asks, Effort, Needs, TableAsk
from tutor.exams.tolerance.replay import Hand, reach
from tutor.messages import Message


@dataclass(frozen=True, eq=False, kw_only=True)
class AskInParts(TableAsk):
    """Its wording is `paper.ask_NAME.OF` and `key.NAME.OF`."""

    of: str
    number: int | None = None
    """Its round or its depth."""

    needs = Needs.THE_TREE
    efforts: ClassVar[Mapping[str, Effort]]
    """For each value of `of`."""

    @classmethod
    def chosen(cls, request: Request, default: Sequence[str]) -> Sequence[str]:
        if not set(request.of) <= {*cls.efforts, *EVERY}:
            raise UnaskableError(request, "of", Message("asking.one_of", names=list(cls.efforts)))
        return default if request.of in ((), EVERY) else request.of

    @classmethod
    def stored_request(cls, question: Question) -> Request:
        return Request(cls.name, (str(question.of),), round=question.round)

    @classmethod
    def again(cls, question: Question, lookup: Lookup) -> TableAsk:
        return cls.parts(cls.stored_request(question), lookup)[0]

    @property
    def settings(self) -> Settings:
        return self.node.sample.problem.settings

    def figure(self, value: Fraction, work: Callable[[Hand], float], mistakes: Mapping[str, Fraction]) -> Number:
        """`work` is how a student comes to it."""
        digits = self.settings.digits
        return Number.reaching(value, reach(value, digits, lambda hand: [work(hand)]), digits, mistakes)

    @staticmethod
    def count(value: int, mistakes: Mapping[str, int]) -> Count:
        wrong = tuple(Wrong(name, str(other)) for name, other in mistakes.items() if other != value)
        return Count(shown=str(value), low=str(value), high=str(value), places=0, mistakes=wrong)

    def effort(self, paper: Asks) -> Effort:
        return self.efforts[self.of]

    def facts(self) -> dict[str, Any]:
        return {"of": self.of, "round": self.number}

    @classmethod
    def title(cls, question: Question) -> str:
        return f"key.{cls.name}.{question.of}"

    @classmethod
    def subject(cls, question: Question, t: Wording) -> str | None:
        return None

    @classmethod
    def which(cls, question: Question, t: Wording) -> Markup | None:
        return t(cls.title(question), n=question.round)
