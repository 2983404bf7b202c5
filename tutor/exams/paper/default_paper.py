"""The paper that is set when the teacher asks for nothing in particular."""

from collections.abc import Iterator
from random import Random

from tutor.calculator.settings import RULES, Settings
from tutor.dataset import Dataset
from tutor.exams.paper.blueprint import Blueprint, Place, Request

_MOST_SCORED = 4
_MOST_ROUNDS = 3


def default_papers(dataset: Dataset, settings: Settings, by_remainder: bool, seed: int) -> Iterator[Blueprint]:
    """From the most to the least wanted. The features to score are picked before any tree is grown."""
    if settings.boost:
        for last in range(min(settings.boost, _MOST_ROUNDS), 0, -1):
            rounds = (Request("round", round=number) for number in range(1, last + 1))
            yield Blueprint.of(*rounds, *[Request("prediction")] * (last == settings.boost))
        return
    names = [column.name for column in dataset.features]
    score = "remainder" if by_remainder else "gain_ratio" if settings.by_ratio else "gain"
    shuffled = Random(f"{seed}/features").sample(names, len(names))
    below = [Request("impurity", at=Place()), Request("split", at=Place())]
    ending = [Request("prediction"), Request("tree")]
    if settings.prune in RULES:
        below, ending = [Request("prune", at=Place())], [Request("prune"), Request("tree")]
    elif settings.prune != "none":
        below, ending = [], [Request("accuracy", ("unpruned",)), Request("prune"), Request("tree")]
    for middle in [below, []] if below and settings.max_depth != 1 else [[]]:
        for count in dict.fromkeys(min(len(names), most) for most in (_MOST_SCORED, 2, 1)):
            scored = tuple(name for name in names if name in shuffled[:count])
            yield Blueprint.of(Request("impurity"), Request(score, scored), Request("split"), *middle, *ending)
