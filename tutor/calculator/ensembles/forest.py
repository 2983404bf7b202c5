"""Bagging and random forests: trees on bootstrap samples, their vote, and the out-of-bag error."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from random import Random
from typing import ClassVar

from tutor.calculator.evaluation import Evaluation, row_error
from tutor.calculator.numbers.formula import Formula, constant
from tutor.calculator.settings import Settings
from tutor.calculator.single_tree import SingleTree
from tutor.calculator.tree.grow import Progress, grow
from tutor.calculator.tree.limits import check_trees
from tutor.calculator.tree.node import Node
from tutor.calculator.tree.predict import TreeEvaluation, Walk
from tutor.calculator.tree.problem import Feature, Problem, Sample
from tutor.dataset import Dataset, Rows, decimal_text
from tutor.messages import Message, flag, refusal


@dataclass(frozen=True)
class BaggedTree:
    sample: tuple[int, ...]
    """The rows as they were drawn, with their repeats."""
    root: Node

    @cached_property
    def left_out(self) -> list[int]:
        return sorted(set(range(len(self.root.sample.problem.dataset))) - set(self.sample))


@dataclass(frozen=True)
class Ballot:
    """What some of the trees say of one row."""

    problem: Problem
    ends: dict[int, Node | Walk]
    """Where the row ends in each tree, by the tree's number, from 1."""

    @cached_property
    def counts(self) -> tuple[int, ...]:
        """The number of trees for each class."""
        votes = Counter(end.prediction for end in self.ends.values())
        return tuple(votes[name] for name in self.problem.dataset.target.categories)

    @cached_property
    def means(self) -> tuple[Fraction, ...]:
        """Each class's share of the leaves or, alone, the leaves' value, averaged over the trees."""
        columns = zip(*(end.votes for end in self.ends.values()), strict=True)
        return tuple(sum(filter(None, column), Fraction()) / len(self.ends) for column in columns)

    def votes(self, rule: str | None = None) -> Sequence[Fraction | int]:
        return self.means if (rule or self.problem.settings.vote) == "mean" else self.counts

    def outcome(self, rule: str | None = None) -> str | Fraction:
        return self.problem.measure.outcome(self.votes(rule))

    @property
    def tied(self) -> bool:
        return self.votes().count(max(self.votes())) > 1


@dataclass(frozen=True, eq=False)
class Forest:
    name: ClassVar[str] = "forest"

    problem: Problem
    trees: tuple[BaggedTree, ...]

    @cached_property
    def first_tree(self) -> SingleTree:
        return SingleTree(self.trees[0].root)

    @property
    def roots(self) -> tuple[Node, ...]:
        return tuple(tree.root for tree in self.trees)

    def predict(self, rows: Rows) -> ForestVote:
        return self._fit if rows is self.problem.dataset else ForestVote(self, rows)

    @cached_property
    def _fit(self) -> ForestVote:
        return ForestVote(self, self.problem.dataset)

    @cached_property
    def out_of_bag(self) -> dict[int, Ballot]:
        """For each row that some sample lacks, the vote of the trees that never saw it."""
        ends: dict[int, dict[int, Node | Walk]] = {}
        for number, tree in enumerate(self.trees, 1):
            for row in tree.left_out:
                ends.setdefault(row, {})[number] = self._fit.ballots[row].ends[number]
        return {row: Ballot(self.problem, ends[row]) for row in sorted(ends)}

    @cached_property
    def out_of_bag_errors(self) -> dict[int, Fraction | int]:
        actual = self.problem.dataset.target.values
        return {row: row_error(actual[row], ballot.outcome()) for row, ballot in self.out_of_bag.items()}

    @cached_property
    def out_of_bag_error(self) -> Formula | None:
        """The share of those rows that are wrong, or their mean squared error."""
        errors = self.out_of_bag_errors.values()
        return constant(self.problem.settings, Fraction(sum(errors), len(errors))) if errors else None

    def record(self) -> dict[str, object]:
        labels = self.problem.dataset.labels
        trees = [{"sample": [labels[row] for row in tree.sample], "nodes": tree.root} for tree in self.trees]
        rows = [
            {"row": labels[row], "prediction": _text(ballot.outcome()), "trees": list(ballot.ends)}
            for row, ballot in self.out_of_bag.items()
        ]
        return {"trees": trees, "out_of_bag": {"rows": rows, "error": self.out_of_bag_error}}


def _text(value: str | Fraction) -> str:
    return value if isinstance(value, str) else decimal_text(value)


@dataclass(frozen=True, eq=False)
class ForestVote(Evaluation):
    forest: Forest
    rows: Rows

    @property
    def training(self) -> Dataset:
        return self.forest.problem.dataset

    @cached_property
    def ballots(self) -> list[Ballot]:
        by_tree = [TreeEvaluation(root, self.rows).ends for root in self.forest.roots]
        return [Ballot(self.forest.problem, dict(enumerate(ends, 1))) for ends in zip(*by_tree, strict=True)]

    @cached_property
    def predictions(self) -> list[str | Fraction]:
        return [ballot.outcome() for ballot in self.ballots]

    def record(self, row: int) -> dict[str, object]:
        ballot = self.ballots[row]
        shares = dict(zip(self.training.target.categories, map(float, ballot.means), strict=False))
        outputs = [_text(end.prediction) for end in ballot.ends.values()]
        return {"outputs": outputs} | ({"shares": shares} if shares else {})


def grow_forest(dataset: Dataset, settings: Settings, progress: Progress | None = None) -> Forest:
    assert settings.forest
    if dataset.weights:
        raise refusal("models.counted", table=dataset.name, flag=flag("forest"))
    if (settings.features or 0) > len(dataset.features):
        raise refusal("models.features", table=dataset.name, n=len(dataset.features))
    check_trees(dataset, settings.forest, "forest")
    problem = Problem(dataset, settings)
    trees: list[BaggedTree] = []
    for number in range(1, settings.forest + 1):
        drawn = _sample(dataset, settings, number)
        rows, repeats = zip(*sorted(Counter(drawn).items()), strict=True)
        draw = partial(_draw_features, Random(f"{settings.seed} features {number}")) if settings.features else None
        trees.append(BaggedTree(drawn, grow(problem, sample=Sample(problem, rows, repeats), draw=draw)))
        if progress:
            progress(Message("progress.growing"), number / settings.forest)
    return Forest(problem, tuple(trees))


def _below(random: Random, count: int) -> int:
    """Of Python's generator, only `random()` is promised to stay the same in every version."""
    return int(random.random() * count)


def _sample(dataset: Dataset, settings: Settings, number: int) -> tuple[int, ...]:
    if not settings.samples:
        random = Random(f"{settings.seed} rows {number}")
        return tuple(_below(random, len(dataset)) for _ in range(len(dataset)))
    places, labels = {label: row for row, label in enumerate(dataset.labels)}, settings.samples[number - 1]
    if unknown := [label for label in labels if label not in places]:
        raise refusal("models.no_row", n=number, row=repr(unknown[0]), table=dataset.name, rows=dataset.labels[:3])
    return tuple(places[label] for label in labels)


def _draw_features(random: Random, sample: Sample) -> Sample:
    """From those that vary among its rows, so that an unlucky draw does not end the branch."""
    problem = sample.problem
    if problem.measure.is_pure(sample.tally):
        return sample
    drawn: list[Feature] = []
    pool = list(problem.features)
    while pool and len(drawn) != problem.settings.features:
        feature = pool.pop(_below(random, len(pool)))
        if sample.varies(feature):
            drawn.append(feature)
    return replace(sample, drawn=tuple(sorted(drawn, key=lambda feature: feature.position)))
