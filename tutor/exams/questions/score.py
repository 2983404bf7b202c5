"""A score of one split: its remainder, gain, split information or gain ratio."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, ClassVar

from markupsafe import Markup

from tutor.calculator.numbers.exact import fixed
from tutor.calculator.numbers.quantities import Quantity
from tutor.calculator.tree.candidates import Candidate
from tutor.calculator.tree.splits import Split, SplitKind
from tutor.dataset import Dataset
from tutor.document.maths import decimals
from tutor.exams.answers import Answer, Number, Operand
from tutor.exams.key import Question
from tutor.exams.paper.blueprint import EVERY, Request, UnaskableError
from tutor.exams.paper.candidates import best_of, idle_split, named_splits
from tutor.exams.paper.lookup import Lookup
from tutor.exams.questions.figure import FigureAsk, asking_for
from tutor.exams.questions.kind import MOST_LISTED, Asks, Credit, Effort, Needs, Page, TableAsk, Wishes
from tutor.exams.tolerance.interval import Range
from tutor.exams.tolerance.misreading import Recount
from tutor.exams.tolerance.ranges import honest, on_the_way
from tutor.messages import Message, flag
from tutor.table.names import match_name


@dataclass(frozen=True, eq=False, kw_only=True)
class Score(FigureAsk):
    candidate: Candidate
    column: str | None = None
    """Where the paper names a column, and means its best split."""
    of_all: bool = False
    """Whether its request names every feature."""
    is_first: bool = False
    """Of its request's parts."""

    keys = ("of", "at")
    needs = Needs.A_SCORE
    by_ratio: ClassVar[bool] = False

    @classmethod
    def parts(cls, request: Request, lookup: Lookup) -> list[TableAsk]:
        if cls.by_ratio and not lookup.working.settings.by_ratio:
            raise UnaskableError(request, "asks", Message("asking.needs", flag=flag("criterion", "gain-ratio")))
        (node, place), columns = lookup.inner_node(request), [c.name for c in lookup.working.dataset.features]
        of_all = set(_named(request, columns)) >= set(columns)
        found: list[tuple[Candidate, str | None]] = []
        for name in columns if request.of in ((), EVERY) else request.of:
            if not match_name(name, columns) and (named := named_splits(node, name)) is not None:
                if not named:
                    raise UnaskableError(request, "of", Message("asking.no_split", name=name))
                found.append((named[0], None))
                continue
            column = lookup.feature_name(request, "of", name)
            if best := best_of(node, column):
                found.append(
                    (next((c for c in best if node.choice and c.index == node.choice.winner.index), best[0]), column)
                )
            elif of_all and place and place.hangs_on_root:  # to leave it out would name the root's feature
                found.append((idle_split(node, column), column))
            elif request.of not in ((), EVERY):
                raise UnaskableError(request, "of", Message("asking.parts_nothing", name=column))
        return [
            cls(node=node, at=place, candidate=candidate, column=column, of_all=of_all, is_first=not number)
            for number, (candidate, column) in enumerate(found)
        ]

    @classmethod
    def again(cls, question: Question, lookup: Lookup) -> TableAsk:
        node, place = lookup.node(Request(cls.name, at=question.at))
        if question.of and not best_of(node, question.of):
            return cls(node=node, at=place, candidate=idle_split(node, question.of), column=question.of)
        return super().again(question, lookup)

    @classmethod
    def wishes(cls, request: Request, like: Dataset) -> Wishes:
        return Wishes(scored=() if request.at else _named(request, [column.name for column in like.features]))

    @property
    def quantity(self) -> Quantity:
        quantity: Quantity = getattr(self.candidate, self.name) or self.candidate.gain
        return quantity

    @property
    def counts(self) -> tuple[tuple[int, ...], ...]:
        return self.candidate.tallies if self.is_counted and not self.candidate.has_missing else ()

    @property
    def is_idle(self) -> bool:
        """Whether its column has one value at this node, so that it scores 0."""
        return self.candidate.index < 0

    @property
    def has_rivals(self) -> bool:
        """Whether its column has several splits. This goes by the whole table, and so tells nothing."""
        column, splits = self.candidate.split.source.column, self.node.sample.problem.settings.splits
        return bool(self.column) and len(column.distinct) > 2 and (column.numeric or splits != "multiway")

    @property
    def is_of_known(self) -> bool:
        """Whether it is taken on the rows that have the value alone."""
        return False

    def facts(self) -> dict[str, Any]:
        return super().facts() | {"candidate": str(self.candidate.split), "of": self.column}

    def has_before(self, kind: type["Score"], paper: Asks) -> bool:
        """Whether the paper also asks for this other score of the same split."""
        others = (other for other in paper.values() if isinstance(other, kind) and other.node is self.node)
        return any((other.column or other.candidate) == (self.column or self.candidate) for other in others)

    def effort(self, paper: Asks) -> Effort:
        return Effort(3 + self.has_rivals, 4 + 4 * self.has_rivals)

    @property
    def may_repeat(self) -> bool:
        return self.is_idle

    def is_worth_drawing(self) -> bool:
        return self.is_idle or super().is_worth_drawing()

    def flaws(self, answer: Answer, id: str) -> Iterator[Message]:
        if self.is_idle:
            return
        yield from super().flaws(answer, id)
        if self.column and self.by_ratio:
            best, least = self.candidate, honest(self.candidate.gain).low
            own = (c for c in self.node.candidates if c.split.source is best.split.source)
            if any(sorted(c.sizes) != sorted(best.sizes) and honest(c.gain).high >= least for c in own):
                yield Message("fairness.best_unclear", question=id, name=self.column)

    def hints_at_root(self, id: str, tested: str, drawn: bool) -> Iterator[Message]:
        yield from super().hints_at_root(id, tested, drawn)
        split = self.candidate.split
        is_used_up = split.kind is SplitKind.MULTIWAY or len(split.source.column.distinct) == 2
        if self.at and self.at.hangs_on_root and not self.of_all and is_used_up:
            yield Message("fairness.rules_out", question=id, name=split.source.column.name)

    def prompt(self, page: Page) -> Markup:
        t, split, key = page.t, self.candidate.split, f"paper.ask.{self.name}"
        if self.has_rivals:
            key = "paper.best_by_gain" if self.node.sample.problem.settings.by_ratio else "paper.best"
        symbol = page.symbol(self, Split(split.source, SplitKind.MULTIWAY) if self.column else split, self.is_of_known)
        term = t.terms["score" if isinstance(self, RatioScore) else self.name]
        may_idle = self.is_first and self.of_all and self.at and self.at.hangs_on_root
        return t.paragraph(
            page.say(key, self, test=self.column or str(split), symbol=symbol, quantity=term),
            self.is_of_known and t("paper.known_only"),
            may_idle and not isinstance(self, RemainderScore) and t("paper.idle"),
        )

    def scheme(self, page: Page, paper: Asks) -> list[Credit]:
        return [] if self.is_idle else self.steps(page, paper)

    def steps(self, page: Page, paper: Asks) -> list[Credit]:
        parts = (part.shown if part.number.sign else "0" for part in self.candidate.remainder.parts)
        return [
            *self.finding_best(page),
            Credit(page.t("key.step.branches", values=page.t.join(parts, limit=MOST_LISTED)), 2),
        ]

    def finding_best(self, page: Page) -> list[Credit]:
        return [Credit(page.t("key.step.best", test=self.candidate.split), 2)] if self.has_rivals else []

    def recounts(self, lookup: Lookup) -> list[Recount]:
        """She may score the key's split, or what is now its column's best."""
        own = self.candidate.split
        rivals = [c.split for c in self.node.candidates if c.split.source is own.source and self.column]
        return [] if self.is_idle else lookup.recounts(self.node, self.at, [own], *[rivals] * bool(rivals[1:]))


class RemainderScore(Score):
    name = "remainder"

    @property
    def counts(self) -> tuple[tuple[int, ...], ...]:
        return self.candidate.tallies if self.is_counted else ()

    @property
    def is_of_known(self) -> bool:
        return self.candidate.split.source.column.has_missing


class GainScore(Score):
    name = "gain"

    def answer(self, paper: Asks) -> Number:
        gain = self.candidate.gain
        before = gain.impurity if self.candidate.has_missing else self.node.impurity
        operands = _operand(before, paper), _operand(gain.remainder, paper)
        return replace(super().answer(paper), operands=operands, known_share=str(Fraction(gain.known, gain.total)))

    def effort(self, paper: Asks) -> Effort:
        return Effort(1, 2) if self.has_before(RemainderScore, paper) else super().effort(paper)

    def steps(self, page: Page, paper: Asks) -> list[Credit]:
        candidate, sample = self.candidate, self.node.sample
        share = decimals.share(candidate.known.weight, sample.weight_of(sample.tally))
        known = [Credit(page.t("key.step.known", value=candidate.known.impurity.shown, share=share))]
        known *= candidate.has_missing
        if asking_for(candidate.remainder, paper):
            return known
        *best, branches = super().steps(page, paper)
        return [*best, *known, branches, *_unasked(page, paper, remainder=candidate.remainder)]

    @classmethod
    def from_operands(cls, answer: Number, operands: Sequence[Range]) -> Range | None:
        before, after = operands
        return ((before - after) * answer.share).widened(answer.unit / 2)

    @classmethod
    def is_first_hand(cls, answer: Number) -> bool:
        return not (answer.operands and answer.operands[1].question)


class SplitInfoScore(Score):
    name = "split_info"
    by_ratio = True

    @property
    def counts(self) -> tuple[tuple[int, ...], ...]:
        return ()

    def effort(self, paper: Asks) -> Effort:
        return Effort(2, 2)

    def steps(self, page: Page, paper: Asks) -> list[Credit]:
        sizes = (decimals.weight(branch.weight) for branch in self.candidate.branches)
        return [Credit(page.t("key.step.sizes", sizes=page.t.join(sizes, limit=MOST_LISTED)))]


class RatioScore(Score):
    name = "gain_ratio"
    by_ratio = True

    def answer(self, paper: Asks) -> Number:
        ratio = self.candidate.gain_ratio
        return replace(
            super().answer(paper), operands=tuple(_operand(x, paper) for x in ratio.operands) if ratio else ()
        )

    def effort(self, paper: Asks) -> Effort:
        if self.has_before(GainScore, paper):
            return Effort(1, 2) if self.has_before(SplitInfoScore, paper) else Effort(2, 3)
        marks, lines = super().effort(paper)
        return Effort(marks + 1, lines + 1)

    def steps(self, page: Page, paper: Asks) -> list[Credit]:
        gain, split_info = self.candidate.gain, self.candidate.split_info
        assert split_info
        best = [] if asking_for(gain, paper) else self.finding_best(page)
        return [*best, *_unasked(page, paper, gain=gain, split_info=split_info)]

    @classmethod
    def from_operands(cls, answer: Number, operands: Sequence[Range]) -> Range | None:
        gain, split_info = operands
        return None if 0 in split_info else (gain / split_info).widened(answer.unit)

    @classmethod
    def is_first_hand(cls, answer: Number) -> bool:
        return not (answer.operands and answer.operands[0].question)


def _named(request: Request, columns: list[str]) -> list[str]:
    names = {match_name(name, columns) for name in request.of}
    return [column for column in columns if column in names or request.of in ((), EVERY)]


def _operand(quantity: Quantity, paper: Asks) -> Operand:
    reach, digits = on_the_way(quantity), quantity.settings.digits
    return Operand(asking_for(quantity, paper), fixed(reach.low, digits), fixed(reach.high, digits))


def _unasked(page: Page, paper: Asks, **figures: Quantity) -> list[Credit]:
    """The figures on the way that no other question gives marks for."""
    return [
        Credit(page.t("key.step.figure", name=page.t.terms[name], value=quantity.shown))
        for name, quantity in figures.items()
        if not asking_for(quantity, paper)
    ]
