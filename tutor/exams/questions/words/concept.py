"""A question from the bank. Each variant is dealt one, which is then a choice, a statement or a blank."""

from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING

from tutor.exams.answers import ByHand
from tutor.exams.bank import BankQuestion, in_turn
from tutor.exams.paper.blueprint import Request, UnaskableError
from tutor.exams.questions.kind import Asks, Effort, WordAsk
from tutor.exams.questions.words.blank import Blank
from tutor.exams.questions.words.choice import OwnChoice
from tutor.exams.questions.words.true_false import Statement
from tutor.messages import Message
from tutor.table import suggest

if TYPE_CHECKING:
    from tutor.exams.paper.dealer import Dealer

_BALANCED = 8
"""In so many questions, each letter is right equally often."""
BANK_KINDS: dict[str, type[WordAsk]] = {kind.name: kind for kind in (OwnChoice, Statement, Blank)}


@dataclass(frozen=True, eq=False, kw_only=True)
class Concept(WordAsk):
    request: Request

    name = "concept"
    keys = ("topic", "count", "kind")

    @classmethod
    def parts(cls, request: Request) -> list[WordAsk]:
        if request.text:
            raise UnaskableError(request, "text", Message("asking.foreign_key", asks=cls.name))
        if not set(request.texts("kind")) <= set(BANK_KINDS):
            raise UnaskableError(request, "kind", Message("asking.one_of", names=list(BANK_KINDS)))
        return [cls(text="", request=request)]

    def dealt(self, dealer: "Dealer") -> WordAsk:
        variant = dealer.variant or 0 if dealer.afresh else 0
        pool = in_turn(self._suitable(dealer), dealer.seed, variant)
        if not (question := next((question for question in pool if question not in dealer.asked), None)):
            raise UnaskableError(self.request, "count", Message("asking.bank_used_up", n=len(pool)))
        dealer.asked.add(question)
        draw = Random(f"{dealer.seed}/{question.request.text}/{variant}")
        ask = from_the_bank(question, draw).dealt(dealer)
        if not (isinstance(ask, OwnChoice) and ask.shuffle):
            return ask
        # Chance alone often gives a run of one letter, which makes a student doubt her answers.
        count, (block, place) = len(ask.options), divmod(len(dealer.asked) - 1, _BALANCED)
        letter = Random(f"{dealer.seed}/{dealer.variant}/{block}").sample(range(_BALANCED), _BALANCED)[place] % count
        return ask.in_order([(k + min(ask.right) - letter) % count for k in range(count)])

    def _suitable(self, dealer: "Dealer") -> list[BankQuestion]:
        bank, topics, kinds = dealer.bank(), self.request.texts("topic"), self.request.texts("kind") or BANK_KINDS
        known = list(dict.fromkeys(question.topic for question in bank))
        if unknown := [topic for topic in topics if topic not in known]:
            raise UnaskableError(self.request, "topic", Message("asking.no_topic", cure=suggest(unknown[0], known)))
        wanted = (q for q in bank if q.topic in (topics or known) and q.request.asks in kinds)
        return [question for question in wanted if not question.told_by & dealer.conventions]

    def answer(self, paper: Asks) -> ByHand:
        """There is none until it is dealt."""
        return ByHand(shown="")

    def effort(self, paper: Asks) -> Effort:
        return Effort(2, 0)


def from_the_bank(question: BankQuestion, draw: Random) -> WordAsk:
    """Its options are shuffled even for a lone paper, since the built-in ones all have the right one first."""
    ask = BANK_KINDS[question.request.asks].parts(question.filled(draw))[0]
    if isinstance(ask, OwnChoice) and ask.shuffle:
        return ask.in_order(draw.sample(range(len(ask.options)), len(ask.options)))
    return ask
