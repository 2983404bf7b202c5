"""Finding what a request names in one solved table: its rows, its features and its splits."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random

from tutor.calculator.pruning.cost_complexity import Path
from tutor.calculator.tree.candidates import Candidate
from tutor.calculator.tree.choice import choose
from tutor.calculator.tree.node import Node
from tutor.calculator.tree.problem import Feature, Sample
from tutor.calculator.tree.splits import Split
from tutor.calculator.working import Working
from tutor.dataset import decimal_text
from tutor.exams.answers.typed import read_decimal, squeeze
from tutor.exams.paper.blueprint import Place, Request, UnaskableError
from tutor.exams.tolerance.misreading import Conditions, Recount
from tutor.messages import Message
from tutor.table import suggest
from tutor.table.names import match_name

_SIGN = re.compile(r"<=|>=|!=|==|[=≠≤≥<>∈∉＝＜＞]")
_AND = re.compile(r"\s+and\s+|\s*且\s*")
_UNNUMBERED = -1


class Lookup:
    """One solved table as a paper sees it. With `root_split`, as a student sees it who chose that root."""

    def __init__(
        self, working: Working, random: Random, lang: str, root_split: Candidate | None = None, is_joint: bool = False
    ) -> None:
        self.working, self.random, self.lang, self.is_joint = working, random, lang, is_joint
        self.root = working.first_tree.grown
        unchosen = any(isinstance(made, Path) and made.chosen is None for made in working.first_tree.passes)
        self.prunes = working.settings.prune != "none" and not unchosen
        """Cost-complexity pruning with nothing to choose its α only lists the trees."""
        self._root_split = root_split or self.root.chosen
        self._nodes: dict[object, Node] = {self._identity(node.sample): node for node in self.root.walk()}
        self._places: dict[Place, tuple[Node, Place]] = {}
        self._conditions: dict[Place | None, Conditions] = {}

    def node(self, request: Request) -> tuple[Node, Place | None]:
        """With the place as the paper words it."""
        if not (place := request.at):
            return self.root, None
        if place not in self._places:
            find = self._child if place.hangs_on_root else self._meeting if place.conditions else self._listed
            self._places[place] = find(request, place)
        return self._places[place]

    def inner_node(self, request: Request) -> tuple[Node, Place | None]:
        """One that has splits to compare."""
        node, place = self.node(request)
        if not node.choice:
            raise UnaskableError(request, "at" if place else "asks", Message("asking.leaf"))
        return node, place

    def recounts(self, node: Node, place: Place | None, *splits: Sequence[Split]) -> list[Recount]:
        conditions = self._conditions.get(place, {})
        return [] if self.working.settings.regression else [Recount(node.sample, conditions, each) for each in splits]

    @staticmethod
    def _identity(sample: Sample) -> object:
        return sample.rows, sample.weights, sample.scale

    def _node_of(self, sample: Sample, depth: int) -> Node:
        """The tree's own if it has these rows. A node that the tree left alone still has its candidates compared."""
        node = self._nodes.get(self._identity(sample)) or Node(_UNNUMBERED, depth, sample, sample, None, None)
        if not node.choice and not sample.problem.measure.is_pure(sample.tally):
            node = replace(node, choice=choose(sample))
        self._nodes[self._identity(sample)] = node
        return node

    def _child(self, request: Request, place: Place) -> tuple[Node, Place]:
        dataset, split = self.working.dataset, self._root_split
        if not split:
            raise UnaskableError(request, "at", Message("asking.no_child"))
        labels = dataset.weights.lines if dataset.weights else dataset.labels
        label = self._any_row(request) if place.row is None else match_name(place.row, list(dict.fromkeys(labels)))
        if label is None:
            cure = suggest(str(place.row), labels)
            raise UnaskableError(request, "at", Message("asking.no_row", row=place.row, cure=cure))
        if (side := split.sides()[labels.index(label)]) is None:
            raise UnaskableError(request, "at", Message("asking.shared_row", row=label))
        column, worded = split.split.source.column, Place(row=label)
        self._conditions[worded] = {
            column.name: frozenset(x for x in column.distinct if split.split.branch_of(x) == side)
        }
        return self._node_of(split.divide()[side], 1), worded

    def _listed(self, request: Request, place: Place) -> tuple[Node, Place]:
        if node := next((node for node in self.root.walk() if node.rows == place.rows), None):
            return node, place
        whole, labels = self.root.sample, self.working.dataset.labels
        members = [
            (row, weight) for row, weight in zip(whole.rows, whole.weights, strict=True) if labels[row] in place.rows
        ]
        if not members:
            raise UnaskableError(request, "at", Message("asking.no_rows", conditions=list(place.rows)))
        return self._node_of(Sample.reduced(whole.problem, members, whole.scale), 1), place

    def _any_row(self, request: Request) -> str:
        """Of the largest child that is split again. A row with a value missing would show that it is not tested."""
        dataset = self.working.dataset
        child = max((c for c in self.root.children if c.children), key=lambda c: c.weight, default=None)
        rows = [r for r in child.sample.rows if all(c.values[r] is not None for c in dataset.features)] if child else []
        if not rows:
            raise UnaskableError(request, "at", Message("asking.no_child"))
        return (dataset.weights.lines if dataset.weights else dataset.labels)[self.random.choice(rows)]

    def _meeting(self, request: Request, place: Place) -> tuple[Node, Place]:
        sample, worded = self.root.sample, []
        values: dict[str, frozenset[object]] = {}
        for text in place.conditions:
            whole = len(_SIGN.findall(text)) < 2  # a category may have "and" in its name
            for condition in [text] if whole else _AND.split(text):
                feature, kept, said = self._condition(request, condition)
                sample = _narrowed(sample, feature, kept)
                values[feature.column.name] = values.get(feature.column.name, frozenset(kept)) & kept
                worded.append(said)
        if not sample.rows:
            raise UnaskableError(request, "at", Message("asking.no_rows", conditions=worded))
        self._conditions[Place(tuple(worded))] = values
        return self._node_of(sample, len(worded)), Place(tuple(worded))

    def _condition(self, request: Request, text: str) -> tuple[Feature, set[object], str]:
        """Its feature, the values that meet it, and its tidy spelling."""
        features = {feature.column.name: feature for feature in self.root.sample.problem.features}
        signs = list(_SIGN.finditer(text))
        if not signs:
            raise UnaskableError(request, "at", Message("asking.no_condition", text=text))
        found = next((s for s in signs if match_name(text[: s.start()], list(features))), signs[0])
        name = self.feature_name(request, "at", text[: found.start()].strip())
        column, sign, rest = features[name].column, squeeze(found[0]), text[found.end() :].strip()
        if column.numeric and sign not in "∈∉" and (point := read_decimal(rest)) is not None:
            orders = {"=": (0,), "≠": (-1, 1), "≤": (-1, 0), "<": (-1,), "≥": (0, 1), ">": (1,)}[sign]
            kept: set[object] = {x for x in features[name].numbers if (x > point) - (x < point) in orders}
            return features[name], kept, f"{name} {sign} {decimal_text(point)}"
        if column.numeric or sign not in "=≠∈∉":
            raise UnaskableError(request, "at", Message("asking.no_condition", text=text))
        typed = re.split("[,，、]", rest.strip("{}")) if sign in "∈∉" else [rest]
        values = [self.category(request, "at", value.strip(), column.categories) for value in typed]
        kept = {value for value in column.categories if (value in values) == (sign in "=∈")}
        return features[name], kept, f"{name} {sign} " + ("{" + ", ".join(values) + "}" if sign in "∈∉" else values[0])

    def feature_name(self, request: Request, key: str, typed: str) -> str:
        names = [column.name for column in self.working.dataset.features]
        if (name := match_name(typed, names)) is None:
            raise UnaskableError(request, key, Message("asking.no_feature", name=typed, cure=suggest(typed, names)))
        return name

    @staticmethod
    def category(request: Request, key: str, typed: str, categories: tuple[str, ...]) -> str:
        if (name := match_name(typed, categories)) is None:
            raise UnaskableError(request, key, Message("asking.no_value", name=typed, cure=suggest(typed, categories)))
        return name


def _narrowed(sample: Sample, feature: Feature, kept: set[object]) -> Sample:
    """A row without the value keeps the branch's share of its weight, as it does in the tree."""
    members = [(row, w, feature.column.values[row]) for row, w in zip(sample.rows, sample.weights, strict=True)]
    known = sum(weight for _, weight, value in members if value is not None)
    share = Fraction(sum(weight for _, weight, value in members if value in kept), known or 1)
    factors = [(row, w * (share.numerator if x is None else share.denominator * (x in kept))) for row, w, x in members]
    return Sample.reduced(sample.problem, [pair for pair in factors if pair[1]], sample.scale * share.denominator)
