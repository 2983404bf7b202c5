"""A forest: the first tree's sample, root and shape, and the out-of-bag error. The paper gives the other trees."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from statistics import fmean
from typing import ClassVar, Self

from markupsafe import Markup

from tutor.calculator.ensembles.forest import Forest
from tutor.calculator.evaluation import row_error
from tutor.calculator.tree.choice import choose
from tutor.calculator.tree.node import Node
from tutor.calculator.tree.problem import Sample
from tutor.document.maths import decimals
from tutor.exams.answers import Answer, ChosenSplit, DrawnTree, Number, Wrong
from tutor.exams.paper.blueprint import Request, UnaskableError
from tutor.exams.paper.lookup import Lookup
from tutor.exams.questions.impurity import Impurity
from tutor.exams.questions.kind import MOST_LISTED, Asks, Credit, Effort, Page
from tutor.exams.questions.models.in_parts import AskInParts
from tutor.exams.questions.split import BestSplit
from tutor.exams.tolerance.replay import Hand, mean_by_hand
from tutor.messages import Message, flag


@dataclass(frozen=True, eq=False, kw_only=True)
class ForestAsk(AskInParts):
    model: Forest

    name = "forest"
    keys = ("of",)
    models = ("forest",)
    efforts: ClassVar[Mapping[str, Effort]] = {
        "impurity": Effort(2, 3),
        "split": Effort(3, 8),
        "tree": Effort(3, 9),
        "out-of-bag": Effort(4, 10),
    }

    @classmethod
    def parts(cls, request: Request, lookup: Lookup) -> list[Self]:
        if not isinstance(model := lookup.working.model, Forest):
            raise UnaskableError(request, "asks", Message("asking.needs", flag=flag("forest")))
        names = cls.chosen(request, [of for of in cls.efforts if of != "out-of-bag" or model.out_of_bag])
        if "out-of-bag" in names and not model.out_of_bag:
            raise UnaskableError(request, "of", Message("asking.none_out"))
        lookup.inner_node(request)
        return [cls(node=model.roots[0], model=model, of=of) for of in names]

    def answer(self, paper: Asks) -> Answer:
        match self.of:
            case "impurity":
                return self._impurity()
            case "split":
                return self._split()
            case "out-of-bag":
                return self._out_of_bag()
        return DrawnTree(shown="")

    def _node_of(self, sample: Sample) -> Node:
        return Node(0, 0, sample, sample, choose(sample), None)

    def _misreadings(self) -> dict[str, Sample]:
        sample = self.node.sample
        whole = replace(sample.problem.everything(), drawn=sample.drawn)
        return {"repeats-once": replace(sample, weights=(1,) * len(sample.rows)), "whole-table": whole}

    def _impurity(self) -> Number:
        answer = Impurity(node=self.node).answer({})
        measure, near = self.model.problem.measure, answer.range.widened(answer.unit)
        others = {name: measure.impurity(sample.tally, 1) for name, sample in self._misreadings().items()}
        more = (Wrong(name, other.shown) for name, other in others.items() if other.printed not in near)
        return replace(answer, mistakes=(*answer.mistakes, *more))

    def _split(self) -> ChosenSplit:
        """Any feature's split can be read, so that one which was not drawn is wrong and not unreadable."""
        own, every = BestSplit(node=self.node).answer({}), self._node_of(replace(self.node.sample, drawn=()))
        nodes = {"all-features": every} | {name: self._node_of(x) for name, x in self._misreadings().items()}
        answer = BestSplit(node=every).answer({})
        picks = {name: str(node.choice.winner.split) for name, node in nodes.items() if node.choice}
        wrong = tuple(
            Wrong(name, text) for name, text in picks.items() if text in set(answer.choices) - set(own.accepted)
        )
        return replace(answer, shown=own.shown, accepted=own.accepted, mistakes=wrong)

    def _out_of_bag(self) -> Number:
        model, dataset, error = self.model, self.model.problem.dataset, self.model.out_of_bag_error
        assert error
        actual, everyone = dataset.target.values, model.predict(dataset).predictions
        total = Fraction(sum(model.out_of_bag_errors.values()))
        seen = Fraction(sum(row_error(actual[row], everyone[row]) for row in model.out_of_bag), len(model.out_of_bag))
        mistakes = {"all-trees": seen, "all-rows": total / len(dataset)}
        if not self.settings.regression:
            mistakes["accuracy-for-error"] = 1 - error.number.rational_part

        def work(hand: Hand) -> float:
            if not self.settings.regression:
                return error.value
            means = {
                row: mean_by_hand([end.votes[0] for end in b.ends.values()], hand)
                for row, b in model.out_of_bag.items()
            }
            return fmean(hand.step((float(actual[row] or 0) - mean) ** 2) for row, mean in means.items())

        return self.figure(error.number.rational_part, work, mistakes)

    def flaws(self, answer: Answer, id: str) -> Iterator[Message]:
        return Impurity(node=self.node).flaws(answer, id) if self.of == "impurity" else iter(())

    def is_worth_drawing(self) -> bool:
        return self.of != "out-of-bag" or any(self.model.out_of_bag_errors.values())

    def prompt(self, page: Page) -> Markup:
        numbers = "_of_numbers" * (self.of == "out-of-bag" and self.settings.regression)
        return page.say(f"paper.ask_forest.{self.of}{numbers}", self)

    def scheme(self, page: Page, paper: Asks) -> list[Credit]:
        t, model = page.t, self.model
        if self.of == "impurity":
            return Impurity(node=self.node).scheme(page, {})
        if self.of == "split":
            return BestSplit(node=self.node).scheme(page, {})
        labels, digits = model.problem.dataset.labels, self.settings.digits
        pairs = (
            t("picture.count", name=labels[row], n=decimals.about(ballot.outcome(), digits))
            for row, ballot in model.out_of_bag.items()
        )
        return [Credit(t("key.step.out_of_bag", votes=t.join(pairs, "semicolon", 3 * MOST_LISTED)), 2)]
