"""A feature's importance in a tree."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any, Self

from markupsafe import Markup

from tutor.calculator.importance import TreeImportance
from tutor.calculator.tree.candidates import Branch
from tutor.calculator.tree.node import Node
from tutor.exams.answers import Number
from tutor.exams.paper.blueprint import EVERY, Request
from tutor.exams.paper.lookup import Lookup
from tutor.exams.questions.kind import MOST_LISTED, Asks, Credit, Effort, Needs, Page, TableAsk
from tutor.exams.tolerance.habits import Habit, habits
from tutor.exams.tolerance.interval import Range
from tutor.exams.tolerance.replay import Hand, reach

_USUAL_FEATURES = 4
_PLACES = 12


@dataclass(frozen=True, eq=False, kw_only=True)
class FeatureImportance(TableAsk):
    tree: TreeImportance
    feature: str

    name = "importance"
    keys = ("of",)
    needs = Needs.THE_TREE

    @classmethod
    def parts(cls, request: Request, lookup: Lookup) -> list[Self]:
        """The usual features are the table's first, since to pick those that the tree tests would give them away."""
        (tree,) = lookup.working.importance.trees
        names = list(tree.sums)[: None if request.of else _USUAL_FEATURES]
        if request.of not in ((), EVERY):
            names = [lookup.feature_name(request, "of", name) for name in request.of]
        return [cls(node=tree.root, tree=tree, feature=name) for name in names]

    def _is_own(self, node: Node) -> bool:
        return bool(node.chosen and node.chosen.split.source.column.name == self.feature)

    def answer(self, paper: Asks) -> Number:
        tree, digits = self.tree, self.node.sample.problem.settings.digits
        value = tree.shares[self.feature].number.rounded(_PLACES)
        gains = {node: node.chosen.gain.number.rounded(_PLACES) for node in tree.decreases if node.chosen}
        own = [node for node in gains if self._is_own(node)]
        if not value:
            return Number.reaching(value, Range.at(0), digits, {})
        mistakes = {
            "not-shared": tree.sums[self.feature].number.rounded(_PLACES),
            "nodes-unweighted": sum(map(gains.__getitem__, own), Fraction()) / sum(gains.values()),
        }

        def work(hand: Hand) -> Iterator[float]:
            for decreases in _decreases(tree, hand):
                yield sum(decreases[node] for node in own) / (sum(decreases.values()) or 1)

        return Number.reaching(value, reach(value, digits, work) & Range.between(0, 1), digits, mistakes)

    def effort(self, paper: Asks) -> Effort:
        """The first also pays for the decreases, which serve them all."""
        is_first = next((other for other in paper.values() if isinstance(other, FeatureImportance)), self) is self
        return Effort(3, 10) if is_first else Effort(1, 2)

    def facts(self) -> dict[str, Any]:
        return {"of": self.feature}

    @property
    def may_repeat(self) -> bool:
        return True

    def prompt(self, page: Page) -> Markup:
        return page.say("paper.ask.importance", self, test=self.feature)

    def scheme(self, page: Page, paper: Asks) -> list[Credit]:
        t, own = page.t, [decrease.shown for node, decrease in self.tree.decreases.items() if self._is_own(node)]
        step = t("key.step.decreases", values=t.join(own, limit=MOST_LISTED), total=self.tree.whole.shown)
        return [Credit(step if own else t("key.step.untested"))]


@lru_cache(maxsize=16)  # each feature's question needs them all
def _decreases(tree: TreeImportance, hand: Hand) -> list[dict[Node, float]]:
    """Each split's, under each habit of working an impurity."""
    settings = tree.root.sample.problem.settings

    def impurity(branch: Branch, habit: Habit) -> float:
        counts = [count / branch.sample.scale for count in branch.tally if count]
        if settings.regression or len(counts) < 2:
            return hand.result(branch.impurity.value)
        if settings.measure == "entropy":
            return hand.result(habit.entropy(counts, settings.log_base))
        return hand.result(habit.gini(counts) if settings.measure == "gini" else habit.error(counts))

    def decrease(node: Node, habit: Habit) -> float:
        assert node.chosen
        known, rows = node.chosen.known, float(tree.root.weight)
        shares = (1 if settings.regression else float(b.weight / known.weight) for b in node.chosen.branches)
        left = sum(hand.step(share * impurity(b, habit)) for share, b in zip(shares, node.chosen.branches, strict=True))
        gain = hand.result(float(known.weight / node.weight) * (impurity(known, habit) - left))
        return hand.result(gain * (1 / rows if settings.regression else hand.step(float(node.weight) / rows)))

    ways = habits(hand.cut, settings.log_base if settings.measure == "entropy" else None)
    # One who keeps her results whole has no reason to round on the way to them.
    ways = tuple(
        way for way in ways if hand.writes_results or not (way.cuts_shares or way.cuts_logarithms or way.cuts_terms)
    )
    return [{node: decrease(node, habit) for node in tree.decreases} for habit in ways]
