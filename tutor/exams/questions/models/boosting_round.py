"""A round of boosting: its tree, and the error, α and weights or the residuals and loss that follow."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from typing import ClassVar

from markupsafe import Markup

from tutor.calculator.ensembles.boosting import Boosted, Refitting, Reweighting, Round
from tutor.document.maths import decimals
from tutor.exams.answers import Answer, DrawnTree, Number, Operand, Wrong
from tutor.exams.paper.blueprint import EVERY, Request, UnaskableError
from tutor.exams.paper.lookup import Lookup
from tutor.exams.questions.kind import MOST_LISTED, Asks, Credit, Effort, Page, TableAsk
from tutor.exams.questions.models.in_parts import AskInParts
from tutor.exams.questions.split import BestSplit
from tutor.exams.tolerance.habits import roundings
from tutor.exams.tolerance.interval import Range
from tutor.exams.tolerance.mistakes import LOST_SIGN
from tutor.exams.tolerance.ranges import logarithm
from tutor.messages import Message, flag


@dataclass(frozen=True, eq=False, kw_only=True)
class BoostingRound(AskInParts):
    model: Boosted
    number: int
    """Counted from 1."""

    name = "round"
    keys = ("of", "round")
    models = ("boost",)
    efforts: ClassVar[Mapping[str, Effort]] = {
        "split": Effort(2, 5),
        "error": Effort(1, 2),
        "alpha": Effort(1, 2),
        "weight": Effort(2, 3),
        "residual": Effort(1, 2),
        "loss": Effort(2, 4),
        "tree": Effort(3, 7),
    }

    @classmethod
    def parts(cls, request: Request, lookup: Lookup) -> list[TableAsk]:
        if not isinstance(model := lookup.working.model, Boosted):
            raise UnaskableError(request, "asks", Message("asking.needs", flag=flag("boost")))
        regression = lookup.working.settings.regression
        default = ("split", "residual", "loss") if regression else ("split", "error", "alpha", "weight")
        if not set(chosen := () if request.of == EVERY else request.of) <= {*default, "tree"}:
            raise UnaskableError(request, "of", Message("asking.one_of", names=[*default, "tree"]))
        if (request.round or 1) > len(model.rounds):
            raise UnaskableError(request, "round", Message("asking.no_round", n=len(model.rounds)))
        asks: list[TableAsk] = []
        numbers = [request.round] if request.round else range(1, len(model.rounds) + 1)
        for number, name in product(numbers, chosen or default):
            if _has(round := model.rounds[number - 1], name):
                asks.append(cls(node=round.root, model=model, number=number, of=name))
            elif chosen:
                raise UnaskableError(request, "of", Message("asking.not_in_round", n=number, name=name))
        return asks

    @property
    def round(self) -> Round:
        return self.model.rounds[self.number - 1]

    def answer(self, paper: Asks) -> Answer:
        if self.of == "tree":
            return DrawnTree(shown="")
        if self.of == "split":
            split, first = BestSplit(node=self.node).answer({}), self.model.rounds[0].root.chosen
            is_stale = first and str(first.split) in set(split.choices) - set(split.accepted)
            return replace(split, mistakes=(Wrong("first-round", str(first.split)),) if first and is_stale else ())
        if isinstance(self.round, Refitting):
            return self._refitted(self.round)
        assert isinstance(self.round, Reweighting)
        answer = self._reweighted(self.round)
        for id, other in paper.items() if self.of == "alpha" else ():
            if isinstance(other, BoostingRound) and (other.number, other.of) == (self.number, "error"):
                error = other._reweighted(self.round)
                return replace(answer, operands=(Operand(id, error.low, error.high),))
        return answer

    def _refitted(self, round: Refitting) -> Number:
        dataset, out = self.model.dataset, drift(self.number)
        if self.of == "residual":
            first = dataset.target.values[0]
            assert isinstance(first, Fraction)
            mistakes = {"last-tree": first - round.outputs[0], LOST_SIGN: -round.residuals[0]}
            return Number.within(round.residuals[0], Fraction(out), self.settings.digits, mistakes)
        loss, weights = round.loss.number.rational_part, [dataset.weight(row) for row in range(len(dataset))]
        sizes = sum((n * abs(r) for n, r in zip(weights, round.residuals, strict=True)), Fraction())
        mistakes = {"mean-for-sum": loss / dataset.total, "not-squared": sizes}
        return Number.within(loss, 2 * sizes * out + dataset.total, self.settings.digits, mistakes)

    def _reweighted(self, round: Reweighting) -> Number:
        dataset, error = self.model.dataset, round.error.number.rational_part
        if self.of == "error":
            value, mistakes = error, {"first-round": Fraction(dataset.count(round.missed), dataset.total)}
        elif self.of == "alpha":
            odds = (1 - error) / error
            value = logarithm(odds, "e") / 2
            mistakes = {"no-half": 2 * value, LOST_SIGN: -value}
            mistakes |= {"base-2-log": logarithm(odds, "2") / 2, "base-10-log": logarithm(odds, "10") / 2}
        else:
            value = max(round.weights)
            mistakes = {"not-normalised": value * Fraction(2 * math.sqrt(error * (1 - error)))}
        digits = self.settings.digits
        units = [cut.units(figures[self.of]) for figures in self._by_hand() for cut in roundings(digits)]
        return Number.reaching(value, Range(max(min(units) - 1, 0), max(units) + 1, 10**digits), digits, mistakes)

    def _by_hand(self) -> Iterator[dict[str, float]]:
        """The round's figures under each habit: what she writes down, and whether she updates by 2e or by exp(α)."""
        rounds, digits = self.model.rounds[: self.number], self.settings.digits
        least = 10.0**-digits
        for cut, (by_exp, results, steps) in product(roundings(digits), product((False, True), repeat=3)):
            weights = [cut(float(rounds[0].table.weight(row)), results) for row in range(len(self.model.dataset))]
            for round in rounds:
                assert isinstance(round, Reweighting)
                missed = set(round.missed)
                error = min(max(cut(sum(weights[row] for row in missed), results or steps), least * bool(missed)), 0.5)
                alpha = cut(math.log(cut((1 - error) / (error or least), steps)) / 2, results)
                if by_exp:
                    factors = [cut(math.exp(alpha if row in missed else -alpha), steps) for row in range(len(weights))]
                    raised = [cut(w * factor, steps) for w, factor in zip(weights, factors, strict=True)]
                    weights = [cut(w / (sum(raised) or 1), results) for w in raised]
                else:
                    shares = [error if row in missed else 1 - error for row in range(len(weights))]
                    weights = [cut(w / 2 / share, results) for w, share in zip(weights, shares, strict=True)]
            yield {"error": error, "alpha": alpha, "weight": max(weights)}

    def effort(self, paper: Asks) -> Effort:
        """A round's first question also pays for the rounds before it that no question asks about."""
        others = [other for other in paper.values() if isinstance(other, BoostingRound)]
        is_first = next((other for other in others if other.number == self.number), self) is self
        unasked = (self.number - 1 - max((o.number for o in others if o.number < self.number), default=0)) * is_first
        marks, lines = super().effort(paper)
        return Effort(marks + 3 * unasked, min(lines + 8 * unasked, 40))

    def prompt(self, page: Page) -> Markup:
        of_residuals = isinstance(self.round, Refitting) and self.of in ("split", "tree")
        key = f"paper.ask_round.{self.of}{'_of_residuals' * of_residuals}"
        return page.say(key, self, n=self.number, first=self.model.dataset.labels[0])

    def scheme(self, page: Page, paper: Asks) -> list[Credit]:
        t, round = page.t, self.round
        if self.of == "split" and self.node.chosen:
            return [Credit(t("key.step.figure", name=t.terms["remainder"], value=self.node.chosen.remainder.shown))]
        if isinstance(round, Reweighting):
            missed = t("key.step.missed", rows=page.labels(self.model.dataset, round.missed))
            return [Credit(missed)] if self.of in ("error", "weight") else []
        outputs = (decimals.rounded(x, self.settings.digits)[1] for x in dict.fromkeys(round.outputs))
        return [Credit(t("key.step.outputs", values=t.join(outputs, limit=MOST_LISTED)))]

    @classmethod
    def from_operands(cls, answer: Number, operands: Sequence[Range]) -> Range | None:
        """α, from her own error."""
        (error,) = operands
        if error.low <= 0 or error.high >= 1:
            return None
        return Range.between(*(logarithm((1 - e) / e, "e") / 2 for e in (error.high, error.low))).widened(
            2 * answer.unit
        )

    @classmethod
    def is_first_hand(cls, answer: Number) -> bool:
        return not answer.operands


def _has(round: Round, name: str) -> bool:
    if name == "split":
        return bool(round.root.chosen)
    return name not in ("alpha", "weight") or (isinstance(round, Reweighting) and bool(round.alpha))


def drift(rounds: int) -> int:
    """By how many units a residual may be out after so many rounds with rounded means."""
    return max(2 * rounds - 1, 0)
