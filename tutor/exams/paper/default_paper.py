"""The paper that is set when the teacher asks for nothing in particular."""

from collections.abc import Iterator
from random import Random

from tutor.calculator.settings import RULES, Settings
from tutor.calculator.tree.given import Given
from tutor.dataset import Dataset
from tutor.exams.paper.blueprint import Blueprint, Place, Request

_MOST_SCORED = 4
_MOST_ROUNDS = 3
_MOST_GRADIENT_ROUNDS = 2


def default_papers(
    dataset: Dataset, settings: Settings, by_remainder: bool, seed: int, given: Given | None = None
) -> Iterator[Blueprint]:
    """From the most to the least wanted. The features to score are picked before any tree is grown."""
    if papers := list(model_papers(settings)):
        yield from papers
        return
    if settings.boost:
        for last in range(min(settings.boost, _MOST_ROUNDS), 0, -1):
            rounds = (Request("round", round=number) for number in range(1, last + 1))
            yield Blueprint.of(*rounds, *[Request("prediction")] * (last == settings.boost))
        return
    if given and given.branches:
        yield Blueprint.of(
            *_on_a_given_tree(settings, any(not node.test and node.outcome is None for node in _nodes(given)))
        )
        return
    names = [column.name for column in dataset.features]
    score = "remainder" if by_remainder else "gain_ratio" if settings.by_ratio else "gain"
    shuffled = Random(f"{seed}/features").sample(names, len(names))
    below = [Request("impurity", at=Place()), Request("split", at=Place())]
    ending = [Request("prediction"), Request("tree")]
    # A tree that is pruned afterwards is shown on the paper, and would give its root away.
    root = [Request("split")] * (not given and (settings.weka or settings.prune in ("none", "pre")))
    if settings.weka:
        below = []
    elif settings.prune in RULES:
        below, ending = [Request("prune", at=Place())], [Request("prune"), Request("tree")]
    elif settings.prune != "none":
        below, ending = [], [Request("accuracy", ("unpruned",)), Request("prune"), Request("tree")]
    for middle in [below, []] if below and settings.max_depth != 1 else [[]]:
        for count in dict.fromkeys(min(len(names), most) for most in (_MOST_SCORED, 2, 1)):
            scored = tuple(name for name in names if name in shuffled[:count])
            yield Blueprint.of(Request("impurity"), Request(score, scored), *root, *middle, *ending)


def model_papers(settings: Settings) -> Iterator[Blueprint]:
    """For a model that has a kind of question to itself."""
    if settings.boosting and settings.boost:
        for last in range(min(settings.boost, _MOST_GRADIENT_ROUNDS), 0, -1):
            rounds = (Request(settings.boosting, round=number) for number in range(1, last + 1))
            yield Blueprint.of(*rounds, *[Request("prediction")] * (last == settings.boost))
    elif settings.forest:
        yield Blueprint.of(Request("forest"), Request("prediction"))
    elif settings.curve:
        # Cross-validating every depth by hand would take hours.
        errors, best = Request("depth", ("training", "held-out")), Request("depth", ("best",))
        if not settings.folds:
            yield Blueprint.of(errors, Request("depth", ("held-out",), own={"depth": 2}), best)
        yield Blueprint.of(errors, *[best] * (not settings.folds or settings.max_depth == 1))
    elif settings.importance:
        yield Blueprint.of(Request("impurity"), Request("split"), Request("tree"), Request("importance"))


def _nodes(given: Given) -> Iterator[Given]:
    yield given
    for branch in given.branches.values():
        yield from _nodes(branch)


def _on_a_given_tree(settings: Settings, is_unfinished: bool) -> Iterator[Request]:
    if settings.prune != "none":
        yield from (Request("prune"), Request("tree"))
        return
    yield from [Request("tree")] * is_unfinished
    yield Request("prediction")
    yield from [Request("accuracy", ("training",))] * (not settings.regression)
