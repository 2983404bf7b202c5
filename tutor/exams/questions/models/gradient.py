"""A round of gradient boosting: the start, a residual, the split, a leaf's value and the new score."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from typing import ClassVar, Self

from markupsafe import Markup

from tutor.calculator.ensembles.gradient import GradientBoosted, GradientRound, sums_at, targets_of
from tutor.calculator.numbers.exact import fixed
from tutor.calculator.tree.candidates import Candidate
from tutor.calculator.tree.node import Node
from tutor.calculator.tree.predict import walk
from tutor.dataset import decimal_text
from tutor.document.maths import decimals
from tutor.exams.answers import Answer, DrawnTree, Number, Operand, Wrong
from tutor.exams.key import Question
from tutor.exams.paper.blueprint import Request, UnaskableError
from tutor.exams.paper.lookup import Lookup
from tutor.exams.questions.kind import Asks, Credit, Effort, Page
from tutor.exams.questions.models.in_parts import AskInParts
from tutor.exams.questions.split import BestSplit
from tutor.exams.tolerance.interval import Range
from tutor.exams.tolerance.mistakes import LOST_SIGN
from tutor.exams.tolerance.ranges import logarithm
from tutor.exams.tolerance.replay import Hand, RoundByHand, hands
from tutor.exams.variants.fairness import some
from tutor.messages import Message, flag


@dataclass(frozen=True, eq=False, kw_only=True)
class GradientAsk(AskInParts):
    """A residual, a leaf and a score are those of the table's first row."""

    model: GradientBoosted
    number: int

    name = "gradient"
    keys = ("of", "round")
    models = ("gradient",)
    efforts: ClassVar[Mapping[str, Effort]] = {
        "start": Effort(1, 2),
        "residual": Effort(1, 2),
        "split": Effort(3, 7),
        "leaf": Effort(2, 3),
        "score": Effort(1, 2),
        "tree": Effort(3, 7),
    }

    @classmethod
    def default_parts(cls, model: GradientBoosted, number: int) -> list[str]:
        is_open = number == 1 and model.start.settings.start is None
        return [*["start"] * is_open, "residual", "split", "leaf", "score"]

    @classmethod
    def parts(cls, request: Request, lookup: Lookup) -> list[Self]:
        if not isinstance(model := lookup.working.model, GradientBoosted):
            raise UnaskableError(request, "asks", Message("asking.needs", flag=flag("boosting", cls.name)))
        if (number := request.round or 1) > len(model.rounds):
            raise UnaskableError(request, "round", Message("asking.no_round", n=len(model.rounds)))
        round, names = model.rounds[number - 1], cls.chosen(request, cls.default_parts(model, number))
        if not round.grown.chosen and (lacking := {"split", "gain"}.intersection(names)):
            raise UnaskableError(request, "of", Message("asking.not_in_round", n=number, name=min(lacking)))
        return [
            cls(node=round.root if of == "tree" else round.grown, model=model, number=number, of=of) for of in names
        ]

    @property
    def round(self) -> GradientRound:
        return self.model.rounds[self.number - 1]

    @cached_property
    def leaf(self) -> Node:
        return walk(self.round.root, self.model.dataset, 0).ends[0].node

    @cached_property
    def by_hand(self) -> dict[Hand, RoundByHand]:
        return {hand: RoundByHand.of(self.model, self.number, hand) for hand in hands(self.settings.digits)}

    def answer(self, paper: Asks) -> Answer:
        match self.of:
            case "tree":
                return DrawnTree(shown="")
            case "split":
                split = BestSplit(node=self.node).answer({})
                return replace(split, mistakes=tuple(Wrong("worst-split", wrong.answer) for wrong in split.mistakes))
            case "start":
                return self._start()
            case "residual":
                return self._residual()
            case "leaf":
                return self._leaf()
        return self._score(paper)

    def _start(self) -> Number:
        first, mistakes = self.model.rounds[0].before, {}
        value, odds = first.scores[0], None if first.settings.regression else first.values[0] / (1 - first.values[0])
        if odds:
            mistakes = {"probability-for-odds": first.values[0], LOST_SIGN: -value}
            mistakes |= {"base-10-log": logarithm(odds, "10"), "base-2-log": logarithm(odds, "2")}

        def work(hand: Hand) -> float:
            return float(logarithm(Fraction(hand.step(float(odds))) or odds, "e") if odds else value)

        return self.figure(value, work, mistakes)

    def _residual(self) -> Number:
        before, y = self.round.before, targets_of(self.model.dataset)[0]
        mistakes = {LOST_SIGN: -before.residuals[0], "odds-for-probability": y - before.scores[0]}
        mistakes["first-round"] = self.model.rounds[0].before.residuals[0]
        return self.figure(before.residuals[0], lambda hand: self.by_hand[hand].residuals[0], mistakes)

    def leaf_mistakes(self) -> dict[str, Fraction]:
        residuals, _ = sums_at(self.leaf)
        return {"mean-for-newton": residuals / self.leaf.weight, "sum-for-leaf": residuals}

    def _leaf(self) -> Number:
        value = self.leaf.votes[0]
        mistakes = self.leaf_mistakes() | {LOST_SIGN: -value}
        return self.figure(value, lambda hand: self.by_hand[hand].leaf(self.leaf), mistakes)

    def _score(self, paper: Asks) -> Number:
        """It follows from her own leaf, and from her own score before it."""
        before, output, rate = self.round.before.scores[0], self.round.outputs[0], self.settings.learning_rate
        assert rate

        def work(hand: Hand) -> float:
            own = self.by_hand[hand]
            return own.score(own.scores[0], self.round.root, self.model.dataset, 0)

        answer = self.figure(self.round.after.scores[0], work, {"no-rate": before + output, "no-start": rate * output})
        ids = {(x.number, x.of): id for id, x in paper.items() if isinstance(x, GradientAsk)}
        last, leaf = self.figure(before, lambda hand: self.by_hand[hand].scores[0], {}), self._leaf()
        operands = (
            Operand(ids.get((self.number - 1, "score") if self.number > 1 else (1, "start")), last.low, last.high),
            Operand(None, decimal_text(rate), decimal_text(rate)),
            Operand(ids.get((self.number, "leaf")), leaf.low, leaf.high),
        )
        return replace(answer, operands=operands)

    @classmethod
    def from_operands(cls, answer: Number, operands: Sequence[Range]) -> Range | None:
        before, rate, leaf = operands
        return (before + rate * leaf).widened(answer.unit)

    def merit(self, own: RoundByHand, candidate: Candidate) -> float:
        return -own.squared_error(candidate)

    def flaws(self, answer: Answer, id: str) -> Iterator[Message]:
        """Her rounded residuals may put another split first."""
        for node in self.round.grown.walk() if self.of in ("split", "tree") else ():
            if not node.chosen:
                continue
            best = {candidate.partition() for candidate in (node.chosen, *node.tied)}
            hers = (max(node.candidates, key=partial(self.merit, own)) for own in self.by_hand.values())
            if rival := next((candidate for candidate in hers if candidate.partition() not in best), None):
                splits = [Message("fairness.split", test=str(each.split)) for each in (node.chosen, rival)]
                yield Message("fairness.close_call", rows=some(node.rows), splits=splits)

    @property
    def may_repeat(self) -> bool:
        """A small learning rate keeps one round's figures near those of the last."""
        return self.of in ("start", "residual", "score") or len(self.leaf.rows) == 1

    def prompt(self, page: Page) -> Markup:
        kind = self.name if self.of not in ("split", "tree", "leaf", "score") else GradientAsk.name
        return page.say(f"paper.ask_{kind}.{self.of}", self, n=self.number, first=self.model.dataset.labels[0])

    def scheme(self, page: Page, paper: Asks) -> list[Credit]:
        t, digits, before = page.t, self.settings.digits, self.round.before
        if self.of == "split" and self.node.chosen:
            return [Credit(t("key.step.left", value=self.node.chosen.remainder.shown))]
        if self.of == "leaf":
            top, bottom = (decimals.rounded(x, digits)[1] for x in sums_at(self.leaf))
            rows = page.labels(self.model.dataset, self.leaf.sample.rows)
            return [Credit(t("key.step.leaf_sums", rows=rows, top=top, bottom=bottom))]
        if self.of == "score":
            return [
                Credit(
                    t(
                        "key.step.update",
                        before=fixed(before.scores[0], digits),
                        leaf=fixed(self.round.outputs[0], digits),
                    )
                )
            ]
        return [Credit(t("key.step.predicted", value=fixed(before.values[0], digits)))] * (self.of == "residual")

    @classmethod
    def title(cls, question: Question) -> str:
        return f"key.round.{question.of}"
