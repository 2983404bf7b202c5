"""A tree that scikit-learn has fitted, worked again on its rows, with the reason for each of its decisions."""

from __future__ import annotations

import struct
import sys
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from math import isclose, isinf
from typing import Any

from tutor.calculator.tree.candidates import Candidate
from tutor.calculator.tree.choice import SplitChoice, choose
from tutor.calculator.tree.node import Node, Stop
from tutor.calculator.tree.problem import Problem
from tutor.calculator.tree.scan import scans
from tutor.calculator.tree.splits import Split, SplitKind
from tutor.dataset import Rows, Value
from tutor.messages import Message, TutorError, refusal

_CLOSEST = Fraction(2, 10**7)
"""scikit-learn does not cut between values that differ by 10⁻⁷ or less, as float32 works it out."""
_STOPS = {
    "max_depth": Stop.MAX_DEPTH,
    "min_samples_split": Stop.MIN_ROWS,
    "min_samples_leaf": Stop.MIN_LEAF,
    "min_weight_fraction_leaf": Stop.MIN_LEAF,
    "min_impurity_decrease": Stop.MIN_GAIN,
    "ccp_alpha": Stop.PRUNED,
    "pure": Stop.PURE,
    "inseparable": Stop.INSEPARABLE,
}


def single(number: float | Fraction) -> float:
    """As float32, in which the model holds every feature."""
    return float(struct.unpack("f", struct.pack("f", number))[0])


@lru_cache(maxsize=4096)
def as_seen(number: float) -> Fraction:
    """The shortest decimal that the model cannot tell from the number."""
    held = single(number)
    return Fraction(next(text for places in (6, 7, 8, 9) if single(float(text := f"{held:.{places}g}")) == held))


@dataclass(frozen=True)
class FittedNode:
    """What the model keeps of one node."""

    children: tuple[int, ...]
    position: int
    threshold: float
    missing_side: int
    rows: int
    weight: float
    value: Sequence[float]
    """The class shares, or the mean alone."""
    impurity: float


@dataclass(frozen=True, eq=False)
class Fitted:
    name: str
    parameters: Mapping[str, Any]
    """By scikit-learn's names, where they are not its defaults."""
    nodes: Sequence[FittedNode]
    least_to_split: int
    """In rows."""
    in_pipeline: bool = False
    samples_features: bool = False
    """Whether max_features leaves any out."""
    ids: list[int] = field(default_factory=list)
    """The model's own number for each of our nodes."""
    causes: dict[int, tuple[str, ...]] = field(default_factory=dict)
    """By node: what made it a leaf, or chose its split, if not the score alone. Several mean one of these."""

    def record(self) -> dict[str, object]:
        nodes = [{"id": id, "causes": self.causes[number]} for number, id in enumerate(self.ids)]
        parameters = {name: repr(value) for name, value in self.parameters.items()}
        return {"model": {"name": self.name, "parameters": parameters, "nodes": nodes}}

    @property
    def restrictions(self) -> tuple[str, ...]:
        """The parameters under which the model does not see every candidate."""
        names = ["max_features"] * self.samples_features
        return (*names, *(name for name in ("splitter", "monotonic_cst") if name in self.parameters))


def weighted_decrease(best: Candidate) -> Fraction:
    """What min_impurity_decrease is compared with, to 12 places."""
    problem = best.sample.problem
    weight = best.sample.weight_of(best.sample.tally) if problem.measure.averaged else 1
    return best.gain.number.rounded(12) * weight / Fraction(problem.dataset.total)


def rework(problem: Problem, fitted: Fitted, new_rows: Rows | None) -> Node:
    """Fills in the model's `ids` and `causes`. Refuses rows that do not give this tree."""
    nodes: list[Node] = []
    stack = [(0, problem.everything(), list(range(len(new_rows or ()))), tuple[str, ...]())]
    leaves = sum(not node.children for node in fitted.nodes)
    while stack:
        id, sample, reaching, path = stack.pop()
        step = _Step(fitted, id, Node(len(nodes), len(path), sample, sample, None, None, given=True), path)
        step.check_rows()
        own = fitted.nodes[id]
        values = new_rows.features[own.position].values if new_rows and own.children else ()
        node, causes = step.test([values[row] for row in reaching]) if own.children else step.leaf(leaves)
        nodes.append(node)
        fitted.ids.append(id)
        fitted.causes[node.number] = causes
        for side, branch in reversed(list(enumerate(node.dictated.divide()))) if node.dictated else ():
            assert node.dictated
            onward = [row for row in reaching if step.side(values[row]) == side]
            stack.append((own.children[side], branch, onward, (*path, node.dictated.split.condition(side))))
    made: dict[int, Node] = {}
    for id, node in reversed(list(zip(fitted.ids, nodes, strict=True))):
        made[id] = replace(node, children=tuple(made[child] for child in fitted.nodes[id].children))
    return made[0]


class _Step:
    """One node of the model, with the rows that reach it."""

    def __init__(self, fitted: Fitted, id: int, node: Node, path: tuple[str, ...]) -> None:
        self.fitted, self.id, self.own, self.node, self.path = fitted, id, fitted.nodes[id], node, path
        self.sample, self.problem = node.sample, node.sample.problem

    def disagrees(self, problem: Message) -> TutorError:
        place = list(self.path) or Message("fitted.root")
        return refusal("fitted.other_data", node=self.id, place=place, problem=problem)

    def check_rows(self) -> None:
        own, node, regression = self.own, self.node, self.problem.settings.regression
        if own.rows != len(self.sample.rows):
            raise self.disagrees(Message("fitted.rows", theirs=own.rows, ours=len(self.sample.rows)))
        if not isclose(own.weight, node.weight, rel_tol=1e-7):
            raise self.disagrees(Message("fitted.weight", theirs=f"{own.weight:g}", ours=f"{float(node.weight):g}"))
        noise = 1e-8 * self._scale
        pairs = zip(own.value, node.votes, strict=True)
        if "monotonic_cst" not in self.fitted.parameters and any(abs(a - b) > noise for a, b in pairs):
            theirs, ours = ([f"{float(vote):.8g}" for vote in votes] for votes in (own.value, node.votes))
            raise self.disagrees(Message("fitted.mean" if regression else "fitted.shares", theirs=theirs, ours=ours))
        impurity = float(node.impurity.number) / float(node.weight if regression else 1)
        if abs(impurity - own.impurity) > noise * self._scale:
            raise self.disagrees(Message("fitted.impurity", theirs=f"{own.impurity:.8g}", ours=f"{impurity:.8g}"))

    @property
    def _scale(self) -> float:
        """Of the target, to which the model's rounding errors are in proportion."""
        root = self.fitted.nodes[0]
        size = abs(root.value[0]) + abs(self.own.value[0]) + abs(root.impurity) ** 0.5 + abs(self.own.impurity) ** 0.5
        return float(size) if self.problem.settings.regression else 1.0

    def _is_noise(self, gain: float) -> bool:
        return gain / (1 if self.problem.measure.averaged else float(self.node.weight)) <= 1e-12 * self._scale**2

    def side(self, value: Value) -> int:
        return int(single(value) > self.own.threshold) if isinstance(value, Fraction) else self.own.missing_side

    def test(self, new_values: Sequence[Value]) -> tuple[Node, tuple[str, ...]]:
        split, choice = self._split(new_values), choose(self.sample)
        parts: list[list[int]] = [[], []]
        for row, side in zip(self.sample.rows, split.branches_of(self.sample.rows), strict=True):
            parts[side or 0].append(row)
        counts = [self.fitted.nodes[child].rows for child in self.own.children]
        if (sizes := list(map(len, parts))) != counts:
            raise self.disagrees(Message("fitted.sides", test=str(split), theirs=counts, ours=sizes))
        same = (
            other for other in self._likely_candidates(split, choice) if other.partition() == set(map(tuple, parts))
        )
        if not choice or not (twin := next(same, None)):
            raise self.disagrees(Message("fitted.cut", test=str(split)))
        is_turned = twin.sides() != split.branches_of(self.sample.rows)
        chosen = replace(twin, split=split, tallies=twin.tallies[:: -1 if is_turned else 1])
        return replace(self.node, choice=choice, dictated=chosen), self._why_chosen(chosen, choice)

    def _split(self, new_values: Sequence[Value]) -> Split:
        """With the exact midpoint in place of the model's float."""
        own, feature = self.own, self.problem.features[self.own.position]
        if isinf(own.threshold):
            return Split(feature, SplitKind.MISSING, missing=1)
        codes = set(map(feature.codes.__getitem__, self.sample.rows))
        missing = own.missing_side if -1 in codes or None in new_values else None
        split = Split(feature, SplitKind.NUMERIC, as_seen(own.threshold), missing=missing)
        values = [feature.numbers[code] for code in sorted(codes - {-1})]
        above = bisect_left(values, 1, key=self.side)
        if 0 < above < len(values) and "splitter" not in self.fitted.parameters:
            low, high = values[above - 1 : above + 1]
            if not isclose(single(low) / 2 + single(high) / 2, own.threshold, rel_tol=1e-6, abs_tol=1e-30):
                raise self.disagrees(Message("fitted.cut", test=str(split)))
            split = replace(split, threshold=(low + high) / 2)
        # float32 may put a value that lies on the cut on its upper side.
        for value in (*values[max(above - 1, 0) : above + 1], *new_values):
            if isinstance(value, Fraction) and split.branch_of(value) != self.side(value):
                split = replace(split, threshold=value, strict=bool(self.side(value)))
        return split

    def _likely_candidates(self, split: Split, choice: SplitChoice | None) -> Iterator[Candidate]:
        """The candidates that may be the model's: its column's best, and then any with branches of the same weight."""
        yield from (c for tie in (choice.column_bests if choice else ()) for c in tie if c.split.source is split.source)
        weights = [self.fitted.nodes[child].weight * self.sample.scale for child in self.own.children]
        for scan in (scan for scan in scans(self.sample) if scan.split(0).source is split.source):
            for i, (left, _) in enumerate(scan.tallies):
                if any(isclose(self.problem.measure.weight(left), weight, rel_tol=1e-6) for weight in weights):
                    yield scan.candidate(i)

    def _why_chosen(self, chosen: Candidate, choice: SplitChoice) -> tuple[str, ...]:
        if any(best.index == chosen.index for best in choice.best):
            return ("tie",) * bool(choice.tied)
        if self.fitted.restrictions:
            return self.fitted.restrictions
        if self._is_noise(float(choice.winner.gain.number - chosen.gain.number)) or self._is_close(choice.winner):
            return ("floats",)
        raise self.disagrees(Message("fitted.better", test=str(chosen.split), best=str(choice.winner.split)))

    def _is_close(self, candidate: Candidate) -> bool:
        cut, values = candidate.threshold, candidate.split.source.column.values
        near = (values[row] for row in self.sample.rows)
        return cut is not None and any(isinstance(x, Fraction) and 2 * abs(x - cut) <= _CLOSEST for x in near)

    def leaf(self, leaves: int) -> tuple[Node, tuple[str, ...]]:
        choice, causes = self._why_stopped(leaves)
        node, value = self.node, self.own.value
        outcome: str | Fraction | None
        if self.problem.settings.regression:
            outcome = Fraction(repr(value[0])) if abs(value[0] - node.votes[0]) > 1e-8 * self._scale else None
        else:
            outcome = self.problem.dataset.target.categories[value.index(max(value))]
            outcome = None if outcome == node.prediction else outcome
        stop = Stop.GIVEN if causes[1:] else _STOPS.get(causes[0], Stop.GIVEN)
        return replace(node, choice=choice, stop=stop, outcome=outcome), causes

    def _why_stopped(self, leaves: int) -> tuple[SplitChoice | None, tuple[str, ...]]:
        """In the order in which scikit-learn asks."""
        sample, given = self.sample, self.fitted.parameters
        if self.problem.measure.is_pure(sample.tally):
            return None, ("pure",)
        if self.node.depth >= given.get("max_depth", self.node.depth + 1):
            return None, ("max_depth",)
        if len(sample.rows) < self.fitted.least_to_split:
            return None, ("min_samples_split",)
        limits = tuple(name for name in ("min_samples_leaf", "min_weight_fraction_leaf") if name in given)
        if not (choice := choose(sample)):
            varies = any(len({feature.codes[row] for row in sample.rows}) > 1 for feature in self.problem.features)
            return None, limits if varies else ("inseparable",)
        if weighted_decrease(choice.winner) < given.get("min_impurity_decrease", 0):
            return choice, ("min_impurity_decrease",)
        is_full, causes = leaves == given.get("max_leaf_nodes"), list[str]()
        causes += ["max_leaf_nodes"] * (is_full or {"max_leaf_nodes", "ccp_alpha"} <= given.keys())
        causes += ["ccp_alpha"] * ("ccp_alpha" in given and not is_full)
        if limits or given.keys() & {"min_impurity_decrease", "monotonic_cst"}:  # what it saw may all have failed
            causes += self.fitted.restrictions
        elif "splitter" in given and any(column.has_missing for column in self.problem.dataset.features):
            causes.append("splitter")  # which draws no cut in a column with one known value
        if causes:
            return choice, tuple(causes)
        is_nearly_pure = self.own.impurity <= sys.float_info.epsilon
        if is_nearly_pure or self._is_noise(float(choice.winner.gain.number)) or self._is_close(choice.winner):
            return choice, ("floats",)
        raise self.disagrees(Message("fitted.stops", best=str(choice.winner.split)))
