"""A solution as its steps see it: which nodes are shown, under what names, and the facts worth a sentence."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, reduce

from tutor.calculator.numbers.exact import Total
from tutor.calculator.pruning.validation import ValidationDecision
from tutor.calculator.pruning.weka import Raising
from tutor.calculator.tree.node import Node
from tutor.calculator.tree.problem import Sample
from tutor.calculator.tree.splits import Split, SplitKind
from tutor.calculator.working import Working
from tutor.dataset import Count, Rows
from tutor.document.maths import decimals
from tutor.document.maths.chains import Chain
from tutor.document.maths.latex import inline
from tutor.document.maths.notation import Notation, RowSet
from tutor.document.wording import Wording
from tutor.messages import laid_over
from tutor.pages.steps.detail import Plan
from tutor.pages.steps.tree.comparison import Comparison, Trial
from tutor.pages.steps.tree.conditions import conditions
from tutor.pages.steps.tree.counts import counting

_MOST_FOLDED_CELLS = 40


class SolutionView:
    def __init__(self, working: Working, plan: Plan, wording: Wording) -> None:
        self.working = working
        self.tree = working.first_tree
        self.dataset = working.dataset
        self.settings = working.settings
        self.plan = plan
        self.wording = wording
        self.book = wording.book
        self.notation = Notation(self.settings, self.book, self.dataset)
        self.minimises = self.settings.measure != "entropy" and not self.book.decrease and not self.has_missing
        """Whether splits are judged by the impurity that they leave. Missing values scale a decrease, so need one."""
        terms = wording.about(self.settings.criterion).terms
        symbols = {name: inline(tex) for name, tex in self.notation.general().items()}
        self.t = _for_method(counting(wording, self.dataset), working).about(
            self.settings.criterion, criterion=terms["impurity" if self.minimises else "score"], **symbols
        )

        ranked = sorted(self.tree.worked, key=_heaviest_first)[: plan.compared]
        self._ranks = {node.number: rank for rank, node in enumerate(ranked)}
        self.nodes = sorted(ranked, key=lambda node: node.number)
        self._comparisons: dict[Node, Comparison] = {}

    def is_shown(self, node: Node) -> bool:
        """Whether it has a section."""
        return node.number in self._ranks

    def rank(self, node: Node) -> int:
        return self._ranks[node.number]

    @cached_property
    def _parents(self) -> dict[Sample, tuple[Node, int]]:
        """By a node's rows, which it keeps through pruning. A raised branch has new ones."""
        decisions = (decision for made in self.tree.passes for decision in made.decisions)
        raised = (tree for d in decisions if isinstance(d, Raising) and d.branch.children for tree in d.raised_trees)
        nodes = (node for tree in (self.tree.worked_root, *raised) for node in tree.walk())
        return {child.sample: (node, branch) for node in nodes for branch, child in enumerate(node.children)}

    def _path(self, node: Node) -> list[tuple[Split, int, int]]:
        """Each split on the way from the root, the branch taken, and the number of the node that it leads to."""
        path = []
        while node.sample in self._parents:
            number, (node, branch) = node.number, self._parents[node.sample]
            assert node.chosen
            path.append((node.chosen.split, branch, number))
        return path[::-1]

    def _rows(self, node: Node) -> RowSet:
        return reduce(lambda rows, turn: self.notation.node(rows, *turn), self._path(node), RowSet())

    def name(self, node: Node) -> str:
        """The symbol of its rows."""
        return self.notation.set(self._rows(node))

    @cached_property
    def _has_idle_test(self) -> bool:
        return any(node.dictated and not node.dictated.parts for node in self.tree.worked_root.walk())

    def conditions(self, node: Node) -> list[str]:
        if self._has_idle_test:  # then a later test need not be tighter than an earlier one
            return [split.condition(side) for split, side, _ in self._path(node)]
        return conditions([(split, side) for split, side, _ in self._path(node)])

    def comparison(self, node: Node) -> Comparison:
        """Kept, since several steps ask for it."""
        if node not in self._comparisons:
            self._comparisons[node] = Comparison(node, self._rows(node), self.notation, self.plan, self.minimises)
        return self._comparisons[node]

    def impurity(self, node: Node) -> Chain:
        symbol = self.notation.symbol("impurity", self.name(node), counts=[list(node.counts.values())])
        return Chain(symbol, node.impurity, legible=node.sample.dilution <= decimals.LONGEST_WEIGHT)

    def derived(self, comparison: Comparison) -> list[Trial]:
        """A hand-out works one candidate at the root, and one more where weights first come in."""
        if self.plan.thorough:
            return comparison.trials
        weighed = next((node for node in self.nodes if node.sample.dilution > 1), None)
        return [comparison.example] if self.plan.worked and comparison.node in (self.nodes[0], weighed) else []

    def folded(self, comparison: Comparison) -> list[Trial]:
        """Those that open to a derivation on a screen. One with many branches or classes would swell the page."""
        node = comparison.node
        trials = comparison.trials if self.rank(node) < self.plan.folded else []
        return [
            trial for trial in trials if len(trial.candidate.tallies) * len(node.sample.tally) <= _MOST_FOLDED_CELLS
        ]

    def anchor(self, trial: Trial, node: Node) -> str:
        return f"node-{node.number}-{trial.candidate.index}"

    @cached_property
    def first_with_cuts(self) -> Node | None:
        """Where cut points are explained."""

        def has_cuts(comparison: Comparison) -> bool:
            numeric = (column for column in comparison.columns if column[0].candidate.split.kind is SplitKind.NUMERIC)
            return any(map(comparison.stands_by_its_best, numeric))

        return next((node for node in self.nodes if has_cuts(self.comparison(node))), None)

    def weight(self, total: Count) -> str:
        """Where missing values share rows out, 1/5 stands beside 7/15 as a fraction too."""
        is_shared = self.has_missing and self.settings.weights != "decimal" and not self.settings.weka
        return (
            str(total)
            if is_shared and total.denominator <= 100 and decimals.is_short(total)
            else decimals.weight(total)
        )

    def class_name(self, name: str) -> str:
        """A class called 1 must not be taken for a count."""
        return self.t.plain("table.class", name=name) if re.match(r"[-+−.]?\d", name) else name

    @cached_property
    def leaves(self) -> list[Node]:
        return [node for node in self.tree.root.walk() if not node.children]

    @property
    def ruled_leaves(self) -> list[Node]:
        """Those that are written out as rules."""
        largest = sorted(self.leaves, key=_heaviest_first)[: self.plan.rules]
        return sorted(largest, key=lambda leaf: leaf.number)

    @property
    def depth(self) -> int:
        return max(leaf.depth for leaf in self.leaves)

    @property
    def leaf_error(self) -> Total:
        def error(leaf: Node) -> Fraction:
            """A given leaf may be off its mean."""
            off = leaf.votes[0] - leaf.sample.problem.measure.votes(leaf.voters.tally)[0] if leaf.given else 0
            return leaf.impurity.number.rational_part + leaf.weight * off**2

        return Total(map(error, self.leaves))

    @cached_property
    def decisions(self) -> dict[int, ValidationDecision]:
        """Pruning's decisions at the nodes that are shown, in the order that they were made."""
        made = self.tree.pruning.decisions if self.tree.pruning else ()
        listed = (x for x in made if self.plan.every_decision or x.node.number in self._ranks)
        return {decision.node.number: decision for decision in listed}

    def row_list(self, sample: Sample, only: Iterable[int] | None = None) -> str:
        """Row labels, each with its weight if a missing value has shared it out. A long list gives way to a count."""
        places = list(range(len(sample.rows)) if only is None else only)
        if len(places) > self.plan.rows:
            count = self.dataset.count(sample.rows[place] for place in places)
            return self.t(
                "rows.count", n=decimals.counted(sum(sample.weights[k] for k in places) if sample.scale == 1 else count)
            )
        lines = self.dataset.weights.lines if self.dataset.weights else self.dataset.labels

        def label(place: int) -> str:
            name, weight = self.dataset.labels[sample.rows[place]], sample.weights[place]
            if sample.is_whole(place):
                return lines[sample.rows[place]]
            return self.t("rows.weighted", row=name, weight=self.weight(Fraction(weight, sample.scale)))

        return self.t.join(dict.fromkeys(map(label, places))) or self.t("rows.none")

    def label_list(self, rows: Rows, indexes: Sequence[int]) -> str:
        if len(indexes) > self.plan.rows:
            return self.t("rows.count", n=decimals.counted(rows.count(indexes)))
        return self.t.join(rows.labels[row] for row in indexes) or self.t("rows.none")

    def classes_at(self, sample: Sample) -> list[str]:
        """The columns of a table of counts: every class if there are few, else those that are present."""
        counts = zip(self.dataset.target.categories, sample.tally, strict=False)
        return [name for name, count in counts if count or len(sample.tally) <= 4][: self.plan.items]

    def outcome(self, prediction: str | Fraction) -> str:
        return decimals.equation(self.dataset.target.name, prediction, self.settings.digits)

    def vote(self, node: Node) -> str:
        counts = sorted(filter(None, node.voters.counts_of(node.voters.tally).values()), reverse=True)
        return " : ".join(map(self.weight, counts[: self.plan.items]))

    def shares(self, votes: tuple[Fraction, ...]) -> str:
        pairs = zip(self.dataset.target.categories, votes, strict=True)
        shares = (self.t("predict.share", name=name, share=self.weight(vote)) for name, vote in pairs if vote)
        return self.t.join(shares, "clauses", self.plan.items)

    def tied_classes(self, votes: tuple[Fraction, ...]) -> list[str]:
        """The classes that share the top vote, if there are several."""
        top = max(votes)
        tied = [name for name, vote in zip(self.dataset.target.categories, votes, strict=False) if vote == top]
        return tied if len(tied) > 1 else []

    @property
    def has_categories(self) -> bool:
        return not all(column.numeric for column in self.dataset.features)

    @property
    def has_numbers(self) -> bool:
        return any(column.numeric for column in self.dataset.features)

    @cached_property
    def has_missing(self) -> bool:
        """Whether rows are shared out among branches, which a fitted model never does."""
        return not self.working.fitted and any(column.has_missing for column in self.dataset.features)

    def lacks_values(self, node: Node) -> bool:
        return any(column.values[row] is None for column in self.dataset.features for row in node.sample.rows)

    @property
    def has_long_weights(self) -> bool:
        return any(not decimals.is_short(Fraction(1, node.sample.scale)) for node in self.tree.worked_root.walk())

    @property
    def has_zero_gain(self) -> bool:
        return any(node.choice and node.choice.gains_nothing for node in self.tree.worked)

    @property
    def has_ties(self) -> bool:
        return any(node.tied or (node.stop and self.tied_classes(node.votes)) for node in self.tree.root.walk())

    def stops(self) -> set[str]:
        return {node.stop.value for node in self.tree.worked_root.walk() if node.stop}


def _for_method(wording: Wording, working: Working) -> Wording:
    """With the sentences that take the place of the usual ones."""
    tables = {
        "j48.instead": working.settings.weka,
        "j48.declared": working.dataset.target.as_declared,
        f"{working.model.name}.instead": working.ensemble,
        "logic.instead": working.formula,
        "fitted.instead": working.fitted,
        "boost.adaboost": working.model.name == "boost" and not working.settings.regression,
    }
    for name in filter(tables.get, tables):
        wording = replace(wording, sentences=laid_over(wording.sentences, wording.find(name)))
    return wording


def _heaviest_first(node: Node) -> tuple[float, int]:
    return -sum(node.sample.weights) / node.sample.scale, node.number
