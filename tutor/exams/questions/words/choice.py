"""A choice among the teacher's own options. With several right, it is a multiple choice."""

from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import TYPE_CHECKING

from markupsafe import Markup

from tutor.document.wording import Wording
from tutor.exams.answers import Lettered
from tutor.exams.paper.blueprint import Request, UnaskableError
from tutor.exams.questions.kind import Asks, Effort, WordAsk
from tutor.messages import Message

if TYPE_CHECKING:
    from tutor.exams.paper.dealer import Dealer

MOST_OPTIONS = 10


@dataclass(frozen=True, eq=False, kw_only=True)
class OwnChoice(WordAsk):
    options: tuple[str, ...]
    right: frozenset[int]
    reasons: tuple[str, ...] = ()
    shuffle: bool = True

    name = "choice"
    keys = ("options", "answer", "reasons", "shuffle")

    @classmethod
    def parts(cls, request: Request) -> list[WordAsk]:
        options, reasons, shuffle = request.texts("options"), request.texts("reasons"), request.own.get("shuffle", True)
        if not 2 <= len(options) <= MOST_OPTIONS or len(set(filter(None, options))) < len(options):
            raise UnaskableError(request, "options", Message("asking.bad_options", most=MOST_OPTIONS))
        letters = [x for x in "".join(request.texts("answer")).upper() if x not in " ,，、"]
        if not letters or not set(letters) <= set(known := ascii_uppercase[: len(options)]):
            raise UnaskableError(
                request, "answer", Message("asking.bad_letters", last=ascii_uppercase[len(options) - 1])
            )
        if reasons and len(reasons) != len(options):
            raise UnaskableError(request, "reasons", Message("asking.bad_reasons"))
        if not isinstance(shuffle, bool):
            raise UnaskableError(request, "shuffle", Message("asking.not_switch"))
        right = frozenset(map(known.index, letters))
        return [cls(text=request.wording, options=options, right=right, reasons=reasons, shuffle=shuffle)]

    def dealt(self, dealer: "Dealer") -> WordAsk:
        return self.in_order(dealer.order(self.text, len(self.options))) if self.shuffle else self

    def in_order(self, order: list[int]) -> "OwnChoice":
        options, reasons = (tuple(texts[k] for k in order) if texts else () for texts in (self.options, self.reasons))
        return replace(self, options=options, reasons=reasons, right=frozenset(map(order.index, self.right)))

    def answer(self, paper: Asks) -> Lettered:
        return Lettered.of(self.options, set(self.right), self.reasons)

    def effort(self, paper: Asks) -> Effort:
        return Effort(2, 0)

    def instruction(self, t: Wording) -> Markup | None:
        return t("paper.several") if len(self.right) > 1 else None
